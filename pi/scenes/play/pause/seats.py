"""Leaving, coming back, handing a seat to the computer, and joining late."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from display.views import Art
from pi.scenes.play.in_play import InPlay
from pi.store import Player
from pi.table.lineup import Lineup, drawn
from pi.table.menu import Action, Entry, Menu
from rules import Match, RulesError, State
from rules.messages import msg

#: How well the computer plays for someone who has gone.
STAND_IN = "fair"


class Seats(Menu):
    title = msg("Who is playing?")

    def __init__(self, play: InPlay, lineup: Lineup, done: Action) -> None:
        super().__init__(play.stage)
        self._play, self._lineup, self._done = play, lineup, done
        self._closed = ""
        try:
            play.session.match.join("")
        except RulesError:
            self._closed = msg("Nobody can join this game now.")

    def entries(self) -> list[Entry]:
        everyone = (
            self._entry(seat, person)
            for seat, player in enumerate(self._play.session.players)
            for person in range(len(player.members))
        )
        join = Entry(
            msg("Someone joins"),
            None if self._closed else self._join,
            "players",
            detail=self._closed,
        )
        return [*everyone, join, self.back()]

    def _entry(self, seat: int, person: int) -> Entry:
        session = self._play.session
        player, away = session.players[seat], _is_away(session.state, seat, person)
        one = replace(player.members[person], computer=player.computer)
        return Entry(
            one.name,
            lambda: self.stage.push(Seat(self._play, seat, person, self._done)),
            replace(drawn(one), away=away),
            msg("Away") if away else msg("Computer") if one.computer else "",
        )

    def _join(self) -> None:
        latecomers = self._lineup.latecomers(self._play.session.players)
        self.stage.push(Latecomers(self._play, latecomers, self._done))


class Seat(Menu):
    """One person: the `person`-th of the side in `seat`, or 0 for someone who plays alone."""

    def __init__(self, play: InPlay, seat: int, person: int, done: Action) -> None:
        super().__init__(play.stage)
        self._session, self._seat, self._done = play.session, seat, done
        self._player = play.session.players[seat]
        self._one = replace(self._player.members[person], computer=self._player.computer)
        self._person = person if self._player.people else None
        self._away = _is_away(play.session.state, seat, person)
        self.title = self._one.name

    def art(self) -> tuple[Art, ...]:
        return (drawn(self._one),)

    def entries(self) -> list[Entry]:
        match, player = self._session.match, self._player
        if self._away:
            entries = [self._move(msg("Come back"), match.come_back, "play", "")]
        else:
            kept = msg("The score is kept, and the others play on.")
            entries = [self._move(msg("Stop playing"), match.leave, "bed", kept)]
        if player.computer and self._one.id:
            take_back = partial(self._play_by, None)
            entries.insert(0, Entry(msg("Take the seat back"), take_back, "hand"))
        elif not player.computer and not self._has_partners():
            detail = msg("The seat can be taken back at any time.")
            hand_over = partial(self._play_by, STAND_IN)
            entries.append(Entry(msg("The computer plays on"), hand_over, "computer", "", detail))
        return [*entries, self.back()]

    def _has_partners(self) -> bool:
        """Whether others of the side are still there to throw for it."""
        state, others = self._session.state, {*range(len(self._player.people))} - {self._person}
        return any(not _is_away(state, self._seat, other) for other in others)

    def _move(
        self, label: str, make: Callable[[int, int | None], Match], art: str, detail: str
    ) -> Entry:
        try:
            after = make(self._seat, self._person)
        except RulesError as error:
            return Entry(label, None, art, detail=str(error))
        return Entry(label, partial(self._become, after), art, detail=detail)

    def _become(self, match: Match) -> None:
        self._session.become(match)
        self._done()

    def _play_by(self, computer: str | None) -> None:
        match, players = self._session.match, list(self._session.players)
        players[self._seat] = replace(self._player, computer=computer)
        if self._away:
            match = match.come_back(self._seat, self._person)
        self._session.become(match, players)
        self._done()


def _is_away(state: State, seat: int, person: int) -> bool:
    return seat in state.away or person not in state.rotation.staying(seat)


class Latecomers(Menu):
    title = msg("Who is joining?")
    layout = "faces"

    def __init__(self, play: InPlay, latecomers: list[Player], done: Action) -> None:
        super().__init__(play.stage)
        self._session, self._latecomers, self._done = play.session, latecomers, done

    def entries(self) -> list[Entry]:
        faces = (Entry(one.name, partial(self._join, one), drawn(one)) for one in self._latecomers)
        return [*faces, self.back()]

    def _join(self, player: Player) -> None:
        session = self._session
        session.become(
            session.match.join(player.name, player.head_start), (*session.players, player)
        )
        self._done()
