"""Bug: each number draws a part, and the first whole bug wins."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Self
from zlib import crc32

from rules.game import PLAY_TO, Game, Option, Variant
from rules.games import credits
from rules.messages import briefly, listed, msg, msg_in, plural, sentences
from rules.moves import Move
from rules.state import RunningTotal, State, put


@dataclass(frozen=True)
class Part:
    count: int
    #: The faces whose parts must be drawn before this one.
    needs: tuple[int, ...]


BODY, HEAD, EYE, ANTENNA, LEG, TAIL = range(1, 7)

#: By the face that draws it.
PARTS = {
    BODY: Part(1, ()),
    HEAD: Part(1, (BODY,)),
    EYE: Part(2, (BODY, HEAD)),
    ANTENNA: Part(2, (BODY, HEAD)),
    LEG: Part(6, (BODY,)),
    TAIL: Part(1, (BODY,)),
}
WHOLE = sum(part.count for part in PARTS.values())

#: How many of each part are drawn; the part of face k is at index k - 1.
Drawing = tuple[int, ...]
BLANK: Drawing = (0,) * len(PARTS)
#: For each part, the number that picks its shape and colour; 0 for a part that has none yet.
Looks = tuple[int, ...]
#: By the steps of a head start: the body and the head, and then legs too.
_HEAD_STARTS = (BLANK, (1, 1, 0, 0, 0, 0), (1, 1, 0, 0, 2, 0), (1, 1, 0, 0, 4, 0))


def _lacks(bug: Drawing, value: int) -> int | None:
    """The part that must be drawn before this one can be."""
    return next((needed for needed in PARTS[value].needs if not bug[needed - 1]), None)


def _draws(bug: Drawing, value: int) -> bool:
    return bug[value - 1] < PARTS[value].count and not _lacks(bug, value)


def _drawn(name: str, value: int) -> str:
    if value == BODY:
        return msg("{name} draws a body.", name=name)
    if value == HEAD:
        return msg("{name} draws a head.", name=name)
    if value == EYE:
        return msg("{name} draws an eye.", name=name)
    if value == ANTENNA:
        return msg("{name} draws an antenna.", name=name)
    if value == LEG:
        return msg("{name} draws a leg.", name=name)
    return msg("{name} draws a tail.", name=name)


def _all_drawn(name: str, values: tuple[int, ...]) -> str:
    if len(values) == 1:
        return _drawn(name, values[0])
    parts = (_parts_named(value, count) for value, count in Counter(values).items())
    # Translators: {parts} is a list such as "a body, a head and an eye".
    drawn = listed(parts)
    return briefly(msg("{name} draws {parts}.", name=name, parts=drawn), drawn)


def _parts_named(value: int, count: int) -> str:
    # Translators: these all follow "Ann draws".
    return {
        (BODY, 1): msg_in("drawn", "a body"),
        (HEAD, 1): msg_in("drawn", "a head"),
        (EYE, 1): msg_in("drawn", "an eye"),
        (EYE, 2): msg_in("drawn", "both eyes"),
        (ANTENNA, 1): msg_in("drawn", "an antenna"),
        (ANTENNA, 2): msg_in("drawn", "both antennae"),
        (LEG, 1): msg_in("drawn", "a leg"),
        (LEG, 2): msg_in("drawn", "two legs"),
        (LEG, 3): msg_in("drawn", "three legs"),
        (TAIL, 1): msg_in("drawn", "a tail"),
    }[value, count]


def _not_drawn(name: str, bug: Drawing, values: tuple[int, ...]) -> str:
    value = min(values)
    if len(set(values)) > 1 and bug[BODY - 1]:
        return msg("These dice make nothing that {name} needs.", name=name)
    if lacking := _lacks(bug, value):
        if lacking == BODY:
            return msg("{name} needs a body first.", name=name)
        return msg("{name} needs a head first.", name=name)
    if value == BODY:
        return msg("{name} has drawn the body already.", name=name)
    if value == HEAD:
        return msg("{name} has drawn the head already.", name=name)
    if value == EYE:
        return msg("{name} has drawn both eyes already.", name=name)
    if value == ANTENNA:
        return msg("{name} has drawn both antennae already.", name=name)
    if value == LEG:
        return msg("{name} has drawn all six legs already.", name=name)
    return msg("{name} has drawn the tail already.", name=name)


@dataclass(frozen=True, kw_only=True)
class Bug(State):
    points: bool
    target: int
    #: The option `dice`.
    dice_a_turn: int
    bugs: tuple[Drawing, ...]
    #: How each seat's bug looks. A part's look comes from all the throws before it was drawn, so
    #: bugs differ, and a replay draws the same ones. After a round, these are of `finished`.
    looks: tuple[Looks, ...]
    #: A checksum of the throws so far.
    history: int = 0
    #: What each seat's new bug starts with.
    fresh: tuple[Drawing, ...]
    #: The faces whose parts the last roll drew.
    drew: tuple[int, ...] = ()
    #: Everyone's bugs as they stood when the last roll ended a round for points.
    finished: tuple[Drawing, ...] | None = None

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        blanks = (BLANK,) * len(players)
        fields["dice_a_turn"] = fields.pop("dice")
        return super().opening(players, bugs=blanks, looks=blanks, fresh=blanks, **fields)

    @property
    def throw(self) -> int:
        return self.dice_a_turn

    def wanted(self, seat: int) -> tuple[int, ...]:
        """The faces that would draw something for this seat."""
        return tuple(value for value in PARTS if _draws(self.bugs[seat], value))

    @property
    def how_to_win(self) -> str:
        if not self.points:
            return msg("The first whole bug wins.")
        return plural(
            "When a bug is whole, every part is a point. Play until someone has {n} point.",
            "When a bug is whole, every part is a point. Play until someone has {n} points.",
            self.target,
        )

    @property
    def hint(self) -> str:
        return (
            "" if self.over else msg("Roll a {faces}", faces=listed(self.wanted(self.seat), "or"))
        )

    def turn_passed(self) -> Self:
        return replace(self, turn=self.next_seat, drew=(), finished=None)

    def with_head_start(self, seat: int, steps: int) -> Self:
        bugs = put(self.bugs, seat, _HEAD_STARTS[steps])
        scores = self.scores if self.points else tuple(map(sum, bugs))
        return replace(self, bugs=bugs, fresh=bugs, scores=scores)

    def head_start_label(self, steps: int) -> str:
        return plural("{n} part drawn", "{n} parts drawn", sum(_HEAD_STARTS[steps]))

    def after(self, move: Move) -> Self:
        history = crc32(bytes(move.values), self.history)
        before = bug = self.bugs[self.seat]
        drew: tuple[int, ...] = ()
        for value in sorted(move.values):
            if _draws(bug, value):
                bug, drew = put(bug, value - 1, bug[value - 1] + 1), (*drew, value)
        if not drew:
            last = self.event(move, "miss", _not_drawn(self.name, bug, move.values))
            return replace(self.turn_passed(), history=history, last=last)
        # The parts of a head start get their looks with the first part that is thrown for.
        looks = tuple(
            crc32(bytes([part]), history) if bug[part] and not (before[part] and look) else look
            for part, look in enumerate(self.looks[self.seat])
        )
        bugs = put(self.bugs, self.seat, bug)
        parts = tuple(map(sum, bugs))
        whole = sum(bug) == WHOLE
        text = sentences(_all_drawn(self.name, drew), msg("The bug is whole!") if whole else "")
        last = self.event(move, "score", text, tally=RunningTotal(sum(before), (len(drew),), WHOLE))
        state = replace(
            self.turn_passed(),
            bugs=bugs,
            looks=put(self.looks, self.seat, looks),
            history=history,
            drew=drew,
            last=last,
        )
        if not self.points:
            state = replace(state, scores=parts)
            return state.finished_by(self.seat) if whole else state
        if not whole:
            return state
        # Whoever is away banks nothing, and finds their bug as they left it.
        playing = [seat in self.present for seat in range(len(bugs))]
        scores = tuple(score + parts[s] * playing[s] for s, score in enumerate(self.scores))
        if max(scores) >= self.target:
            return replace(state, scores=scores).ended()
        last = self.event(move, "round", sentences(text, msg("Every part is a point.")))
        fresh = tuple(self.fresh[s] if playing[s] else old for s, old in enumerate(bugs))
        return replace(state, scores=scores, bugs=fresh, finished=bugs, last=last)


_THE_PARTS = (
    msg("1 is the body, 2 the head, 3 an eye, 4 an antenna, 5 a leg and 6 the tail."),
    msg("The body comes first. Eyes and antennae need a head."),
    msg("A bug has two eyes, two antennae and six legs."),
)
_THROW_THREE = msg("Throw three dice. Each number draws a part of your bug.")

GAME = Game(
    name="bug",
    title=msg_in("game", "Bug"),
    state=Bug,
    dice=1,
    blurb=msg("Roll a bug together, part by part."),
    how_to_play=(msg("Throw one die. Each number draws a part of your bug."), *_THE_PARTS),
    lesson=(
        ("roll 5", msg("Throw one die. Each number is a part of your bug.")),
        ("roll 1", msg("A 1 is the body.")),
        ("roll 5", msg("A 5 is a leg. A bug has six.")),
        ("roll 2", msg("A 2 is the head.")),
        ("roll 3", msg("A 3 is an eye, a 4 is an antenna and a 6 is the tail.")),
    ),
    variants=(
        Variant(
            "dice",
            3,
            how_to_play=(_THROW_THREE, *_THE_PARTS),
            lesson=(
                ("roll 3 5 6", _THROW_THREE),
                ("roll 1 5 5", msg("A 1 is the body, and a 5 is a leg.")),
                ("roll 2 3 6", msg("A 2 is the head, a 3 is an eye and a 6 is the tail.")),
                ("roll 4 4 1", msg("A 4 is an antenna.")),
            ),
        ),
    ),
    short={"dice": 3, "points": False},
    options=(
        Option("dice", msg("Dice"), 1, ((1, "1"), (3, "3")), added_later=True),
        Option.switch("points", msg("Many bugs, for points")),
        Option.number("target", PLAY_TO, 51, (26, 51, 100), needs="points"),
    ),
    credit=credits.WEBLOG,
    best="rolls",
)
