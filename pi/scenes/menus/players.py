"""Choosing who plays, from a row of faces."""

from collections.abc import Callable
from functools import partial

from pi.scenes.common.naming import Naming
from pi.scenes.menus.one_player import STRENGTH_LABELS
from pi.store import Player
from pi.table.party import Party, drawn, is_same
from pi.table.scene import Action, Entry, Menu, Scene
from pi.table.stage import Stage
from rules import Game
from rules.game import MAX_PLAYERS
from rules.messages import listed, msg, plural, sentences


def misfit(game: Game, count: int) -> str:
    """Why this many cannot play, or nothing."""
    if count < game.min_players:
        needs = plural(
            "{game} needs {n} player.",
            "{game} needs {n} players.",
            game.min_players,
            game=game.title,
        )
        return sentences(needs, msg("Switch on a person or a computer."))
    if count > game.max_players:
        is_for = plural(
            "{game} is for {n} player.",
            "{game} is for {n} players.",
            game.max_players,
            game=game.title,
        )
        return sentences(is_for, msg("Choose who sits out."))
    return ""


def who_plays(game: Game, party: Party) -> str:
    names = listed(player.name for player in party.seats)
    return misfit(game, len(party.seats)) or msg("Playing: {names}.", names=names)


class Players(Menu):
    """ROLL switches a face on or off and moves to the next, so one pass along the row is enough."""

    title = msg("Who is playing?")
    layout = "faces"

    def __init__(
        self,
        stage: Stage,
        party: Party,
        game: Game,
        start: Action,
        player_menu: Callable[[Player], Scene],
    ) -> None:
        super().__init__(stage)
        self._party, self._game, self._start, self._player_menu = party, game, start, player_menu
        party.refresh()
        party.offer_a_computer()

    def entries(self) -> list[Entry]:
        party = self._party
        self.note = who_plays(self._game, party)
        fits, room = not misfit(self._game, len(party.seats)), len(party.seats) < MAX_PLAYERS
        computers_on = all(party.is_seated(face) for face in party.faces if face.computer)
        return [
            *map(self._face, party.faces),
            Entry(msg("Start"), self._start if fits else None, "play", verb=msg("Start")),
            Entry(msg("New player"), self._spell_newcomer, "add"),
            *(
                [Entry(msg("Another computer"), self._another, "computer")]
                * (computers_on and room)
            ),
            Entry(
                msg("Change a player"),
                lambda: self.stage.push(WhomToChange(self.stage, party, self._player_menu)),
                "pencil",
                detail=msg("A name, an animal, a head start, or Say it first."),
            ),
            self.back(),
        ]

    def _face(self, player: Player) -> Entry:
        seats = self._party.seats
        turn = next((n for n, seated in enumerate(seats, 1) if is_same(seated, player)), 0)
        full = not turn and len(seats) >= MAX_PLAYERS
        return Entry(
            player.name,
            None if full else partial(self._switch, player),
            drawn(player),
            STRENGTH_LABELS[player.computer] if player.computer else "",
            msg("The table is full. Switch someone off first.") if full else "",
            ticked=bool(turn),
            verb=msg("Sit out") if turn else msg("Join in"),
        )

    def _switch(self, player: Player) -> None:
        party = self._party
        party.unseat(player) if party.is_seated(player) else party.seat(player)
        self.selected += 1

    def _another(self) -> None:
        self._party.offer_a_computer()
        self._seat(self._party.faces[-1])
        self.selected = len(self._party.faces)

    def _spell_newcomer(self) -> None:
        face = drawn(self._party.newcomer())
        self.stage.push(Naming(self.stage, msg("Your name"), "", face, self._add))

    def _add(self, name: str) -> str:
        """A name that the table knows is that person, however it is written.

        With no name the newcomer is a guest, so idle presses leave no new people behind.
        """
        party = self._party
        self._seat((party.named(name) or party.add(name)) if name else party.newcomer())
        self.selected = len(party.faces) + 1
        return ""

    def _seat(self, player: Player) -> None:
        if not self._party.is_seated(player) and len(self._party.seats) < MAX_PLAYERS:
            self._party.seat(player)


class WhomToChange(Menu):
    title = msg("Change a player")
    layout = "faces"

    def __init__(self, stage: Stage, party: Party, player_menu: Callable[[Player], Scene]) -> None:
        super().__init__(stage)
        self._party, self._player_menu = party, player_menu

    def entries(self) -> list[Entry]:
        faces = [Entry(p.name, partial(self._open, p), drawn(p)) for p in self._party.faces]
        return [*faces, self.back()]

    def _open(self, player: Player) -> None:
        self.stage.swap(self._player_menu(player))
