"""One person's bugs, quilts and badges, found by going through their games."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from display.screens.shelf.keepsakes import Badge, Bug, Keepsake, Quilt
from pi.record_book import GameEntry, RecordBook
from pi.shelf.badges import AWARDS, EXPLORED, EXPLORER, FIRST_GAME, FOR_SUMS, SIDE, Award
from pi.store import Player, Saved, StoreError
from rules import Move, State
from rules.games import bug
from rules.games.nine_patch import NinePatch
from rules.messages import msg


class Collection:
    """Replaying years of games takes seconds, so it is done one game at a time, by `work`.

    A side's bug or quilt is kept by all its people. A badge for a throw is the thrower's alone.
    """

    def __init__(self, book: RecordBook, person: Player, in_words: Callable[[date], str]) -> None:
        """`in_words` writes a day. Raises StoreError if the book cannot be read."""
        self._book, self._id, self._in_words = book, person.id, in_words
        self._games = [game for game in book.games() if person.id in game.player_ids]
        #: Newest first.
        self.bugs: list[Keepsake] = []
        self.quilts: list[Keepsake] = []
        self._earned: dict[Award, date] = {}
        self._count_games()
        self._slices = self._go_through(person.name)

    @property
    def badges(self) -> list[Keepsake]:
        """Those that have been earned, newest first, and then the rest."""
        earned = sorted(self._earned.items(), key=lambda pair: pair[1], reverse=True)
        return [
            *(Keepsake(Badge(a.picture), a.title, self._in_words(day)) for a, day in earned),
            *(
                Keepsake(Badge(award.picture), award.title, award.how, owned=False)
                for award in AWARDS
                if award not in self._earned
            ),
        ]

    def work(self) -> bool:
        """Look at one more game. True once none is left."""
        return next(self._slices, True) is True

    def finish(self) -> "Collection":
        while not self.work():
            pass
        return self

    def _count_games(self) -> None:
        kinds = set()
        for game in reversed(self._games):
            place = game.player_ids.index(self._id)
            if place not in game.counted:
                continue
            kinds.add(game.game)
            self._earn(FIRST_GAME, game)
            if len(game.side_of(place)) > 1:
                self._earn(SIDE, game)
            if len(kinds) == EXPLORED:
                self._earn(EXPLORER, game)

    def _go_through(self, name: str) -> Iterator[None]:
        for game in self._games:
            if game.game in ("bug", "nine-patch"):
                self._replay(game, self._find_bugs if game.game == "bug" else self._find_quilt)
                yield
        with suppress(StoreError):
            right = [one for one in self._book.attempts(name) if one.right]
            for count, award in FOR_SUMS.items():
                if len(right) >= count:
                    self._earned[award] = right[count - 1].started
        for game in reversed(self._games):
            if self._to_earn(game):
                self._replay(game, self._find_feats)
                yield

    def _replay(self, game: GameEntry, find: Callable[[GameEntry, Saved], None]) -> None:
        # A game that cannot be read must not hide what the others hold.
        with suppress(StoreError):
            find(game, self._book.saved(game.number))

    def _find_bugs(self, game: GameEntry, saved: Saved) -> None:
        for before, _, after in reversed(self._moves(saved, of_the_side=True)):
            assert isinstance(after, bug.Bug)
            if sum((after.finished or after.bugs)[before.seat]) == bug.WHOLE:
                thing = Bug(after.looks[before.seat])
                self.bugs.append(Keepsake(thing, msg("A whole bug"), self._in_words(game.started)))

    def _find_quilt(self, game: GameEntry, saved: Saved) -> None:
        end = saved.match.state
        assert isinstance(end, NinePatch)
        for seat in {before.seat for before, _, _ in self._moves(saved, of_the_side=True)}:
            if end.sewn[seat]:
                quilt = Quilt(end.squares, end.sewn[seat])
                title = msg("A quilt worth {points}", points=sum(end.patches[seat]))
                self.quilts.append(Keepsake(quilt, title, self._in_words(game.started)))

    def _find_feats(self, game: GameEntry, saved: Saved) -> None:
        moves = self._moves(saved, of_the_side=False)
        for award in self._to_earn(game):
            if award.feat and any(award.feat(*move) for move in moves):
                self._earn(award, game)

    def _to_earn(self, game: GameEntry) -> list[Award]:
        return [a for a in AWARDS if game.game in a.games and a not in self._earned]

    def _earn(self, award: Award, game: GameEntry) -> None:
        self._earned.setdefault(award, game.started)

    def _moves(self, saved: Saved, of_the_side: bool) -> list[tuple[State, Move, State]]:
        """The person's own moves, or all that their side made while they were in it."""
        match, found = saved.match, []
        for before, move, after in zip(match.states, match.moves, match.states[1:], strict=False):
            if move.is_seating or move.source == "computer":
                continue
            seat, rotation = before.seat, before.rotation
            people = rotation.staying(seat) if of_the_side else (rotation.thrower(seat),)
            if any(saved.players[seat].members[person].id == self._id for person in people):
                found.append((before, move, after))
        return found
