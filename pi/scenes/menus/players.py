"""Choosing who plays, from a row of faces."""

from collections.abc import Callable
from functools import partial

from display.views import ANIMALS
from pi.record_book import Editor
from pi.scenes.common.naming import Naming
from pi.scenes.menus import seating
from pi.scenes.menus.animals import NewPlayers
from pi.scenes.menus.one_player import STRENGTH_LABELS, PlayerMenu, rename
from pi.store import Player
from pi.table.lineup import Lineup, drawn, is_ready_made
from pi.table.menu import Action, Entry, Menu
from pi.table.stage import Scene, Stage
from rules import Game
from rules.game import MAX_PLAYERS
from rules.messages import msg

_FULL = msg("The table is full. Switch someone off first.")


class Players(Menu):
    """ROLL switches a face on or off and moves to the next, so one pass along the row is enough."""

    title = msg("Who is playing?")
    layout = "faces"

    def __init__(
        self,
        stage: Stage,
        lineup: Lineup,
        editor: Editor,
        game: Game,
        start: Action,
        head_start: Callable[[int], str],
    ) -> None:
        super().__init__(stage)
        self._lineup, self._editor, self._game, self._start = lineup, editor, game, start
        self._player_menu = partial(PlayerMenu, stage, lineup, editor, head_start)
        if not any(face.computer for face in lineup.faces):
            lineup.spare_computer()

    def entries(self) -> list[Entry]:
        lineup = self._lineup
        seats = seating.fitted(self._game, lineup.seats)
        misfit, room = seating.misfit(self._game, seats), len(lineup.playing) < MAX_PLAYERS
        self.note = misfit or seating.who_plays(seats)
        computers_on = all(lineup.is_playing(face) for face in lineup.faces if face.computer)
        another = Entry(msg("Another computer"), self._another, "computer")
        add = self.add_players if room else None
        detail = msg("Spell a name for everyone who is called after their animal.")
        names = Entry(msg("Names"), self._spell_names, "pencil", detail=detail)
        return [
            *(self._face(face, room) for face in lineup.faces),
            Entry(msg("Start"), None if misfit else self._start, "play", verb=msg("Start")),
            *([names] if self._nameless() else []),
            Entry(msg("New player"), add, "add", detail="" if room else _FULL),
            *([another] if computers_on and room else []),
            Entry(
                msg("Change a player"),
                lambda: self.stage.push(WhomToChange(self.stage, lineup, self._player_menu)),
                "settings",
                detail=msg("A name, an animal, a head start, or Say it first."),
            ),
            self.back(),
        ]

    def _face(self, player: Player, room: bool) -> Entry:
        playing = self._lineup.is_playing(player)
        return Entry(
            player.name,
            partial(self._switch, player) if playing or room else None,
            drawn(player),
            STRENGTH_LABELS[player.computer] if player.computer else "",
            "" if playing or room else _FULL,
            ticked=playing,
            verb=msg("Sit out") if playing else msg("Join in"),
        )

    def _switch(self, player: Player) -> None:
        lineup = self._lineup
        if lineup.is_playing(player):
            lineup.unseat(player, no_room=len(lineup.playing) > self._game.max_players)
        else:
            lineup.seat(player)
        self.selected += 1

    def _nameless(self) -> list[Player]:
        return [one for one in self._lineup.playing if one.id and is_ready_made(one)]

    def _spell_names(self) -> None:
        """The screens lie one on another, so each leads to the next."""
        for one in reversed(self._nameless()):
            accept = partial(rename, self.stage, self._lineup, self._editor, one)
            self.stage.push(Naming(self.stage, msg("Your name"), "", drawn(one), accept))
        self._point_at_start()

    def _another(self) -> None:
        self._lineup.seat(self._lineup.spare_computer())
        self._point_at_start()

    def add_players(self) -> None:
        if len(self._lineup.people) < len(ANIMALS):
            self.stage.push(NewPlayers(self.stage, self._lineup, self._point_at_start))
        else:
            self.stage.push(Naming(self.stage, msg("Your name"), "", "players", self._add_by_name))

    def _add_by_name(self, name: str) -> str:
        """Once every animal is taken, only a name can tell a newcomer from the others."""
        if name:
            self._lineup.seat(self._lineup.named(name) or self._lineup.add(name))
            self._point_at_start()
        return ""

    def _point_at_start(self) -> None:
        self.selected = len(self._lineup.faces)


class WhomToChange(Menu):
    title = msg("Change a player")
    layout = "faces"

    def __init__(
        self, stage: Stage, lineup: Lineup, player_menu: Callable[[Player], Scene]
    ) -> None:
        super().__init__(stage)
        self._lineup, self._player_menu = lineup, player_menu

    def entries(self) -> list[Entry]:
        faces = [Entry(p.name, partial(self._open, p), drawn(p)) for p in self._lineup.faces]
        return [*faces, self.back()]

    def _open(self, player: Player) -> None:
        self.stage.swap(self._player_menu(player))
