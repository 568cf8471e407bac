"""Shut the Box: shut tiles that add up to each throw, and leave as little as you can."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Any, ClassVar, Self

from rules.game import Game, Option
from rules.games import credits
from rules.messages import briefly, listed, msg, msg_in, plural, sentences
from rules.moves import Move
from rules.state import Event, RunningTotal, State, Sum, put

#: Tiles, in rising order.
Tiles = tuple[int, ...]

#: Once the open tiles add up to no more than this, one die is thrown.
ONE_DIE_AT = 6
#: 1 + 2 + 3 + 4 + 5 is more than two dice can make.
_MOST_TILES_AT_ONCE = 4
#: Every position of a game is kept, so none may grow with the game's length.
_TURNS_KEPT = 50


@cache
def _making(total: int) -> tuple[Tiles, ...]:
    sizes = range(1, _MOST_TILES_AT_ONCE + 1)
    groups = (group for size in sizes for group in combinations(range(1, total + 1), size))
    return tuple(group for group in groups if sum(group) == total)


def ways(open_tiles: Tiles, total: int) -> tuple[Tiles, ...]:
    """The groups of open tiles that add up to `total`: the fewest tiles first, then the highest."""
    return tuple(filter(set(open_tiles).issuperset, _making(total)))


def dice_for(open_tiles: Tiles) -> int:
    return 1 if sum(open_tiles) <= ONE_DIE_AT else 2


def shutting(open_tiles: Tiles, shut: Tiles) -> Tiles:
    return tuple(tile for tile in open_tiles if tile not in shut)


@dataclass(frozen=True, kw_only=True)
class ShutTheBox(State):
    lowest_wins: ClassVar[bool] = True

    tiles: int
    rounds: int
    #: For each seat, what its latest turns each left open, added up; and how many it has had.
    turns: tuple[tuple[int, ...], ...]
    taken: tuple[int, ...]
    #: For each seat, how many of the highest tiles are shut before each of its turns.
    head_starts: tuple[int, ...]
    #: The mover's open tiles.
    open: Tiles
    #: The throw that waits for a choice of tiles; 0 if there is none.
    total: int = 0
    #: The tiles that the last move shut.
    shut: Tiles = ()
    #: The tiles left open by the turn that the last move ended, if it ended one.
    left: Tiles | None = None

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        seats, tiles = len(players), tuple(range(1, fields["tiles"] + 1))
        return super().opening(
            players,
            turns=((),) * seats,
            taken=(0,) * seats,
            head_starts=(0,) * seats,
            open=tiles,
            **fields,
        )

    @property
    def round(self) -> int:
        """The mover's round, from 1."""
        return self.rounds if self.over else self.taken[self.seat] + 1

    @property
    def throw(self) -> int:
        return 0 if self.total else dice_for(self.open)

    @property
    def offers(self) -> tuple[Move, ...]:
        return tuple(map(Move.take, ways(self.open, self.total)))

    @property
    def mid_turn(self) -> bool:
        return not self.over and (bool(self.total) or self.open != self._fresh(self.seat))

    def label_of(self, choice: Move) -> str:
        return msg("Shut {tiles}", tiles=listed(choice.numbers))

    def rule_of_thumb(self) -> Move | None:
        """Shut the highest tile that can be shut."""
        return max(self.offers, key=lambda move: move.numbers[::-1], default=None)

    @property
    def how_to_win(self) -> str:
        return plural(
            "After {n} turn each, the lowest score wins.",
            "After {n} turns each, the lowest score wins.",
            self.rounds,
        )

    @property
    def hint(self) -> str:
        if self.total:
            return msg("Choose tiles that make {total}", total=self.total)
        if not self.mid_turn:
            return ""
        return msg("Throw just one die now") if self.dice == 1 else msg("Throw again")

    def why_not(self, move: Move) -> str:
        if move.verb != "take" or not move.numbers or not self.total:
            return super().why_not(move)
        if gone := sorted(set(move.numbers) - set(self.open)):
            return msg("There is no open tile {tile}.", tile=gone[0])
        if len(set(move.numbers)) < len(move.numbers):
            return msg("A tile can be shut only once.")
        return msg(
            "The tiles must add up to {total}, not {sum}.", total=self.total, sum=sum(move.numbers)
        )

    def after(self, move: Move) -> Self:
        if not move.is_roll:
            return self._shut(move, move.numbers)
        total = sum(move.values)
        offered = ways(self.open, total)
        if len(offered) == 1:
            return self._shut(move, offered[0])
        if not offered:
            return self._stuck(move)
        text = plural(
            "There is {n} way to make {total}.",
            "There are {n} ways to make {total}.",
            len(offered),
            total=total,
        )
        return replace(self, total=total, shut=(), left=None, last=self._thrown(move, text))

    def turn_passed(self) -> Self:
        """A turn that has begun counts as it stands. Missed turns are made up at the end."""
        state = self
        if self.mid_turn:
            seat, points = self.seat, sum(self.open)
            turns = put(self.turns, seat, (*self.turns[seat], points)[-_TURNS_KEPT:])
            taken = put(self.taken, seat, self.taken[seat] + 1)
            scores = put(self.scores, seat, self.scores[seat] + points)
            state = replace(self, turns=turns, taken=taken, scores=scores, left=self.open, total=0)
        turn = next((s for s in self.seats_in_turn if state.taken[s] < self.rounds), None)
        return state.ended() if turn is None else replace(state, turn=turn, open=self._fresh(turn))

    def can_win(self, seat: int) -> bool:
        """A missed turn adds nothing to a score, so only those who took every turn can win."""
        return self.taken[seat] == self.rounds

    def with_head_start(self, seat: int, steps: int) -> Self:
        state = replace(self, head_starts=put(self.head_starts, seat, steps))
        return replace(state, open=state._fresh(self.seat))

    def head_start_label(self, steps: int) -> str:
        return plural("{n} tile shut", "{n} tiles shut", steps)

    def _fresh(self, seat: int) -> Tiles:
        return tuple(range(1, self.tiles + 1 - self.head_starts[seat]))

    def _thrown(self, move: Move, text: str) -> Event:
        tally = RunningTotal(0, move.values, sum(self.open))
        return self.event(move, "plain", text, Sum.of(*move.values), tally=tally)

    def _shut(self, move: Move, tiles: Tiles) -> Self:
        text = msg("{name} shuts {tiles}.", name=self.name, tiles=listed(tiles))
        last = replace(self._thrown(move, text), kind="score")
        state = replace(self, open=shutting(self.open, tiles), total=0, shut=tiles, left=None)
        if state.open:
            return replace(state, last=last)
        text = sentences(text, msg("The box is shut!"))
        return replace(state, last=replace(last, kind="bank", text=text)).turn_passed()

    def _stuck(self, move: Move) -> Self:
        total, points = sum(move.values), sum(self.open)
        text = sentences(
            msg("No tiles make {total}.", total=total),
            plural(
                "{name} is left with {n} point.",
                "{name} is left with {n} points.",
                points,
                name=self.name,
            ),
        )
        text = briefly(text, msg("No tiles make {total}.", total=total))
        tally = RunningTotal(self.scores[self.seat], (points,))
        last = self.event(move, "miss", text, Sum.of(*move.values), tally=tally)
        return replace(self, total=total, shut=(), last=last).turn_passed()


GAME = Game(
    name="shut-the-box",
    title=msg_in("game", "Shut the Box"),
    state=ShutTheBox,
    dice=2,
    blurb=msg("Add up the dice, and shut the tiles."),
    how_to_play=(
        msg("Throw two dice and add them up."),
        msg("Shut any open tiles that make the same number. Then throw again."),
        msg("When the open tiles make 6 or less, throw just one die."),
        msg("When no tiles make your throw, the open ones are your points. Few points are good!"),
    ),
    lesson=(
        ("roll 1 2", msg("Throw two dice and add them up.")),
        ("take 1 2", msg("Shut tiles that make the same number.")),
        ("roll 1 3", msg("Then throw again.")),
        ("roll 1 1", msg("When no tiles make your throw, the open ones are your points.")),
    ),
    short={"rounds": 2},
    options=(
        Option("tiles", msg("Tiles"), 9, ((9, "9"), (12, "12"))),
        Option.number("rounds", msg("Rounds"), 3, (1, 2, 3, 5)),
    ),
    credit=credits.TRADITIONAL,
    best="lowest",
)
