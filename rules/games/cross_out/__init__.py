"""Cross-Out: make 1 up to 12 and back down again from three dice."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, Self

from rules.game import Game, Option, Variant
from rules.games import credits
from rules.messages import briefly, listed, msg, msg_in, plural
from rules.moves import Move
from rules.state import RunningTotal, State, Sum, put

STRIP: tuple[int, ...] = (*range(1, 13), *range(12, 0, -1))
#: By the option `strip`: how many of those numbers are played.
_LENGTHS = {"there-and-back": len(STRIP), "one-way": len(STRIP) // 2}

#: Some of the roll's dice, by their places in it.
Group = tuple[int, ...]
#: The seven groups of three dice, smallest first, and the five ways to split the dice into groups.
GROUPS: tuple[Group, ...] = tuple(g for size in (1, 2, 3) for g in combinations(range(3), size))
SPLITS: tuple[tuple[Group, ...], ...] = (
    ((0,), (1,), (2,)),
    ((0, 1), (2,)),
    ((0, 2), (1,)),
    ((1, 2), (0,)),
    ((0, 1, 2),),
)

#: For each place on the strip, whether it is crossed out.
Strip = tuple[bool, ...]


@dataclass(frozen=True)
class Cross:
    """One number crossed out: its place on the strip, and the dice that made it."""

    place: int
    dice: Group

    @property
    def number(self) -> int:
        return STRIP[self.place]


Crosses = tuple[Cross, ...]


def _total(values: tuple[int, ...], group: Group) -> int:
    return sum(values[die] for die in group)


def in_order(strip: Strip, values: tuple[int, ...], groups: tuple[Group, ...]) -> Crosses:
    """The next numbers, for as long as one of the groups makes each."""
    makers = {_total(values, group): group for group in reversed(groups)}
    crosses: list[Cross] = []
    for place in range(sum(strip), len(strip)):
        if STRIP[place] not in makers:
            break
        crosses.append(Cross(place, makers[STRIP[place]]))
    return tuple(crosses)


def in_order_once(strip: Strip, values: tuple[int, ...]) -> Crosses:
    """The longest run of next numbers that separate groups make."""
    # A split's run ends where it would use a group twice. That loses nothing: a run that
    # repeats a number holds both 12s, and three dice cannot make two separate 12s.
    runs = (in_order(strip, values, split) for split in SPLITS)
    return max((_until_repeat(run) for run in runs), key=len)


def _until_repeat(run: Crosses) -> Crosses:
    groups = [cross.dice for cross in run]
    return run[: next((i for i, group in enumerate(groups) if group in groups[:i]), len(run))]


def any_order(strip: Strip, values: tuple[int, ...], groups: tuple[Group, ...]) -> Crosses:
    """One open copy of each group's number."""
    open_places = [place for place, crossed in enumerate(strip) if not crossed]
    crosses = []
    for group in groups:
        number = _total(values, group)
        place = next((place for place in open_places if STRIP[place] == number), None)
        if place is not None:
            open_places.remove(place)
            crosses.append(Cross(place, group))
    return tuple(sorted(crosses, key=lambda cross: cross.number))


def splits_worth_taking(strip: Strip, values: tuple[int, ...]) -> tuple[Crosses, ...]:
    """What each split offers, without the offers that another one contains."""
    kept: list[Crosses] = []
    for offer in sorted((any_order(strip, values, s) for s in SPLITS), key=len, reverse=True):
        if offer and not any(Counter(numbers(offer)) <= Counter(numbers(k)) for k in kept):
            kept.append(offer)
    return tuple(sorted(kept, key=lambda offer: (-len(offer), numbers(offer))))


def numbers(crosses: Crosses) -> tuple[int, ...]:
    return tuple(cross.number for cross in crosses)


@dataclass(frozen=True, kw_only=True)
class CrossOut(State):
    order: str
    each_die_once: bool
    #: The numbers of a strip: STRIP, or its first half.
    path: tuple[int, ...]
    strips: tuple[Strip, ...]
    #: The last roll, which the `dice` of every Cross below point into.
    rolled: Move | None = None
    #: What the last move crossed out.
    crossed: Crosses = ()
    #: The splits that the mover must choose from, in the order of `choices`.
    splits: tuple[Crosses, ...] = ()

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        path = STRIP[: _LENGTHS[fields.pop("strip")]]
        return super().opening(
            players, path=path, strips=((False,) * len(path),) * len(players), **fields
        )

    @property
    def throw(self) -> int:
        return 0 if self.splits else 3

    @property
    def offers(self) -> tuple[Move, ...]:
        return tuple(Move.take(numbers(split)) for split in self.splits)

    def needs(self, seat: int) -> tuple[int, ...]:
        """The next number in strict order; otherwise every number still open."""
        left = [n for n, crossed in zip(self.path, self.strips[seat], strict=True) if not crossed]
        return tuple(left[:1] if self.order == "strict" else sorted(set(left)))

    @property
    def how_to_win(self) -> str:
        return msg("The first to cross out the whole strip wins.")

    @property
    def hint(self) -> str:
        if self.over:
            return ""
        if self.splits:
            return msg("Choose what to cross out")
        needs = self.needs(self.seat)
        if len(needs) > 4:
            return ""
        return msg("{name} needs {numbers}", name=self.name, numbers=listed(needs))

    def label_of(self, choice: Move) -> str:
        return msg("Cross out {numbers}", numbers=listed(choice.numbers))

    def rule_of_thumb(self) -> Move | None:
        """Take the split with the biggest number in it."""
        return max(self.offers, key=lambda move: max(move.numbers), default=None)

    def turn_passed(self) -> Self:
        return replace(self, turn=self.next_seat, splits=())

    def with_head_start(self, seat: int, steps: int) -> Self:
        strip = tuple(place < self._head_start(steps) for place in range(len(self.path)))
        scores = put(self.scores, seat, sum(strip))
        return replace(self, strips=put(self.strips, seat, strip), scores=scores)

    def head_start_label(self, steps: int) -> str:
        return plural("{n} number crossed out", "{n} numbers crossed out", self._head_start(steps))

    def _head_start(self, steps: int) -> int:
        """A sixth of the way for each step."""
        return len(self.path) * steps // 6

    def after(self, move: Move) -> Self:
        if not move.is_roll:
            return self._cross(move, self.splits[self.offers.index(move)])
        strip, values = self.strips[self.seat], move.values
        state = replace(self, rolled=move)
        if not self.each_die_once:
            rule = in_order if self.order == "strict" else any_order
            return state._cross(move, rule(strip, values, GROUPS))
        if self.order == "strict":
            return state._cross(move, in_order_once(strip, values))
        splits = splits_worth_taking(strip, values)
        if len(splits) < 2:
            return state._cross(move, splits[0] if splits else ())
        text = plural(
            "{name} can split the dice in {n} way.",
            "{name} can split the dice in {n} ways.",
            len(splits),
            name=self.name,
        )
        last = self.event(move, "plain", text, Sum.of(*values))
        return replace(state, splits=splits, crossed=(), last=last)

    def _cross(self, move: Move, crosses: Crosses) -> Self:
        places = {cross.place for cross in crosses}
        strip = tuple(done or place in places for place, done in enumerate(self.strips[self.seat]))
        if crosses:
            # The sum to ask for is one that crossed something out: the one with the most dice.
            group = max((cross.dice for cross in crosses), key=len) if move.is_roll else ()
            asked = Sum.of(*(move.values[die] for die in group))
            text = msg(
                "{name} crosses out {numbers}.", name=self.name, numbers=listed(numbers(crosses))
            )
            if (n := len(crosses)) > 2:
                many = plural("{n} number crossed out!", "{n} numbers crossed out!", n)
                text = briefly(text, many)
            tally = RunningTotal(self.scores[self.seat], (len(crosses),), len(strip))
            last = self.event(move, "score", text, asked, tally=tally)
        elif self.order == "strict":
            text = msg("These dice make no {number}.", number=self.needs(self.seat)[0])
            last = self.event(move, "miss", text)
        else:
            text = msg("These dice make nothing that {name} needs.", name=self.name)
            last = self.event(move, "miss", text)
        state = replace(
            self,
            strips=put(self.strips, self.seat, strip),
            scores=put(self.scores, self.seat, sum(strip)),
            turn=self.next_seat,
            crossed=crosses,
            splits=(),
            last=last,
        )
        return state.finished_by(self.seat) if all(strip) else state


_EACH_TURN = (
    msg("Throw three dice, once."),
    msg("Make a number with one die, or by adding two or three."),
    msg("If it is the number you need, cross it out. Then try for the next one!"),
)
_LESSON = (
    (
        "roll 1 1 2",
        msg("Throw three dice. Make numbers with one die, or by adding two or three."),
    ),
    ("take 1 3", msg("Choose which numbers to cross out.")),
    ("roll 2 3 5", msg("Each turn is one throw. Cross out the numbers that you need.")),
    ("take 3 7", ""),
)

GAME = Game(
    name="cross-out",
    title=msg_in("game", "Cross-Out"),
    state=CrossOut,
    dice=3,
    blurb=msg("Count up to 12 and back down again."),
    how_to_play=(msg("Your strip goes from 1 up to 12, and back down to 1."), *_EACH_TURN),
    lesson=_LESSON,
    variants=(
        Variant(
            "strip", "one-way", (msg("Your strip goes from 1 up to 12."), *_EACH_TURN), _LESSON
        ),
    ),
    short={"strip": "one-way"},
    options=(
        Option(
            "order",
            msg("Order"),
            "strict",
            (("strict", msg("1, 2, 3 in order")), ("any", msg("Any order"))),
        ),
        Option(
            "strip",
            msg("Strip"),
            "there-and-back",
            (("there-and-back", msg("To 12 and back")), ("one-way", msg("Only to 12"))),
            added_later=True,
        ),
        Option.switch("each_die_once", msg("Use each die only once")),
    ),
    credit=credits.WEBLOG,
    best="rolls",
)
