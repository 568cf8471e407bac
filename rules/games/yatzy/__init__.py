"""Yatzy: three throws to make a hand, and a card of boxes to fill."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from random import Random
from typing import Any, ClassVar, Self

from rules.face import Face
from rules.game import Game, Option, Variant
from rules.games import credits
from rules.games.yatzy.card import (
    BONUS,
    BONUS_AT,
    BOX_LABELS,
    BOXES,
    DICE,
    EXTRA,
    UPPER,
    YATZY_POINTS,
    addends,
    joker_boxes,
    most_in,
)
from rules.keeping import KeepingState, Values, values_of
from rules.messages import briefly, joined, listed, msg, msg_in, plural, sentences
from rules.moves import Move, quoted
from rules.state import Kind, RunningTotal, Sum, put

__all__ = ["BONUS_AT", "BOX_LABELS", "GAME", "THROWS", "UPPER", "Yatzy"]

THROWS = 3
#: Points for each step of a head start.
_STEP = 25
#: Roughly what a lower box is worth while it stays open. Scoring less in it feels like a loss.
_PAR = {
    "scandinavian": {
        "one-pair": 10,
        "two-pairs": 16,
        "three-alike": 13,
        "four-alike": 8,
        "small-straight": 5,
        "large-straight": 7,
        "full-house": 14,
        "chance": 26,
        "yatzy": 11,
    },
    "american": {
        "three-alike": 21,
        "four-alike": 12,
        "small-straight": 25,
        "large-straight": 22,
        "full-house": 17,
        "chance": 26,
        "yatzy": 13,
    },
}
#: The boxes that a sensible player fills as soon as the hand fits.
_MADE = ("yatzy", "large-straight", "full-house", "small-straight")
_SCORE = {box: Move.score(box) for box in BOX_LABELS}


@dataclass(frozen=True, kw_only=True)
class Yatzy(KeepingState):
    whole_hand: ClassVar[bool] = True

    card: str
    #: For each seat, the points in each of `boxes`; None where it is open.
    cards: tuple[tuple[int | None, ...], ...]
    #: For each seat, what its jokers have earned.
    extras: tuple[int, ...]
    #: The throws of this turn so far.
    thrown: int = 0
    #: The seat and the box that the last move filled.
    filled: tuple[int, str] | None = None

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        blank, seats = (None,) * len(BOXES[fields["card"]]), len(players)
        return super().opening(players, cards=(blank,) * seats, extras=(0,) * seats, **fields)

    @property
    def boxes(self) -> tuple[str, ...]:
        return BOXES[self.card]

    @property
    def bonus(self) -> int:
        return BONUS[self.card]

    def upper(self, seat: int) -> int:
        return sum(filter(None, self.cards[seat][: len(UPPER)]))

    def bonus_of(self, seat: int) -> int:
        return self.bonus if self.upper(seat) >= BONUS_AT else 0

    def open_boxes(self, seat: int) -> tuple[str, ...]:
        card = zip(self.boxes, self.cards[seat], strict=True)
        return tuple(box for box, points in card if points is None)

    @property
    def earns_extras(self) -> bool:
        """Whether a joker would earn the mover 100 more."""
        return self.card == "american" and self.cards[self.seat][-1] == YATZY_POINTS

    @property
    def joker(self) -> bool:
        if self.card != "american" or not self.hand or self.cards[self.seat][-1] is None:
            return False
        return len({face.value for face in self.hand}) == 1

    @property
    def throws_left(self) -> int:
        return THROWS - self.thrown

    @property
    def throw(self) -> int:
        return DICE if self.throws_left else 0

    def to_throw(self, kept: Sequence[Face]) -> int:
        return DICE - len(kept)

    def may_keep(self, kept: Values) -> bool:
        return len(kept) < DICE

    def keeping_rule(self, kept: Values) -> str:
        return msg("To keep all five dice, choose a box.")

    @property
    def offers(self) -> tuple[Move, ...]:
        if not self.hand:
            return ()
        boxes = self.open_boxes(self.seat)
        if self.joker:
            boxes = joker_boxes(self.hand[0].value, boxes)
        return tuple(_SCORE[box] for box in boxes)

    def label_of(self, choice: Move) -> str:
        return BOX_LABELS.get(choice.box) or super().label_of(choice)

    def points_for(self, choice: Move) -> int:
        """What goes in the box, without any bonus."""
        return sum(addends(self.card, choice.box, values_of(self.hand), self.joker))

    @property
    def likely_choices(self) -> tuple[Move, ...]:
        return tuple(sorted(self.choices, key=self._above_par, reverse=True))

    @property
    def how_to_win(self) -> str:
        return msg("When every card is full, the highest score wins.")

    @property
    def hint(self) -> str:
        if not self.hand:
            return ""
        if not self.throws_left:
            return msg("Choose a box")
        return plural(
            "{n} throw left, or choose a box", "{n} throws left, or choose a box", self.throws_left
        )

    def why_not(self, move: Move) -> str:
        if move.is_roll:
            return msg("{name} has thrown three times, and must choose a box.", name=self.name)
        if move.box and move.box not in self.boxes:
            return msg("This card has no box called {box}.", box=quoted(move.box))
        if not self.hand:
            return msg("{name} must throw the dice first.", name=self.name)
        if not move.box:
            return msg("{name} cannot play {move} now.", name=self.name, move=quoted(str(move)))
        if move.box not in self.open_boxes(self.seat):
            return msg("This box is filled already: {box}.", box=BOX_LABELS[move.box])
        boxes = listed(map(self.label_of, self.choices), "or")
        return msg("These five alike are a joker, which must go here: {boxes}.", boxes=boxes)

    def after(self, move: Move) -> Self:
        if not move.is_roll:
            return self._scored(move)
        hand = (*move.kept, *move.faces)
        state = replace(self, hand=hand, last_hand=hand, thrown=self.thrown + 1, filled=None)
        values = values_of(hand)
        kind: Kind = "plain"
        text = msg("{name} has {dice}.", name=self.name, dice=listed(values))
        if len(set(values)) == 1:
            kind, text = "score", sentences(briefly(text), msg("Five alike!"))
        else:
            text = briefly(text, joined(", ", map(str, values)))
        last = self.event(move, kind, text, names_dice=True, tally=RunningTotal(0, move.values))
        return replace(state, last=last)

    def turn_passed(self) -> Self:
        """Whoever has missed turns makes them up at the end."""
        waiting = (seat for seat in self.seats_in_turn if None in self.cards[seat])
        state = replace(self, turn=next(waiting, None), hand=(), thrown=0)
        return state.ended() if state.over else state

    def with_head_start(self, seat: int, steps: int) -> Self:
        return replace(self, scores=put(self.scores, seat, steps * _STEP))

    def head_start_label(self, steps: int) -> str:
        return plural("{n} point", "{n} points", steps * _STEP)

    def beginners_choice(self, random: Random) -> Move | None:
        """Collect the commonest face, and take the most points that there are."""
        if not self.hand:
            return None
        values = values_of(self.hand)
        boxes = self.open_boxes(self.seat)
        useful = [v for v in values if boxes[-1] not in UPPER or UPPER[v - 1] in boxes]
        alike = tuple(value for value in useful if value == max(useful, key=useful.count))
        if self.throws_left and len(alike) < DICE:
            return Move.keep(alike)
        return max(self.choices, key=self.points_for)

    def is_hopeless(self, choice: Move | None) -> bool:
        """Whether the best of luck from here on would still leave the mover behind someone."""
        others = (seat for seat in range(len(self.players)) if seat != self.seat)
        needed = max((self._least(seat) for seat in others if self.can_win(seat)), default=0)
        if choice and not choice.is_keep:
            return self._scored(choice)._most(self.seat) < needed
        # Before the last throw, any keep can still become any hand.
        kept = choice.kept if choice and self.throws_left == 1 else ()
        if self._most(self.seat) < needed:
            return True
        hands = (
            replace(self, hand=(*kept, *map(Face, thrown)))
            for thrown in combinations_with_replacement(range(6, 0, -1), DICE - len(kept))
        )
        ends = (hand._scored(box) for hand in hands for box in hand.offers)
        return bool(kept) and all(end._most(self.seat) < needed for end in ends)

    def _least(self, seat: int) -> int:
        """The lowest score that a seat can end on. Only Chance cannot be filled with 0."""
        sure = seat in self.present and "chance" in self.open_boxes(seat)
        return self.scores[seat] + DICE * sure

    def _most(self, seat: int) -> int:
        """The highest score that a seat can end on."""
        best = {box: most_in(self.card, box) for box in self.open_boxes(seat)}
        upper = self.upper(seat) + sum(best.get(box, 0) for box in UPPER)
        bonus = self.bonus * (upper >= BONUS_AT) - self.bonus_of(seat)
        jokers = len(best.keys() - {"yatzy"})
        extras = EXTRA * jokers if self.card == "american" and self.cards[seat][-1] != 0 else 0
        return self.scores[seat] + sum(best.values()) + bonus + extras

    def rule_of_thumb(self) -> Move | None:
        """Fill a hard box that fits; else try for a straight, a full house or more alike."""
        if not self.hand:
            return None
        values, boxes = values_of(self.hand), self.open_boxes(self.seat)
        if not self.throws_left or len(set(values)) == 1:
            return max(self.choices, key=self._above_par)
        made = next((b for b in _MADE if b in boxes and addends(self.card, b, values)), None)
        run = self._run_to_finish(values, boxes)
        if made and not (made == "small-straight" and self.card == "american" and run):
            return _SCORE[made]
        counts = Counter(values)
        pairs = sorted(face for face, count in counts.items() if count == 2)
        if run or (len(pairs) == 2 and ("full-house" in boxes or "two-pairs" in boxes)):
            return Move.keep(run or pairs * 2)
        for_any_face = any(box.endswith(("alike", "pair", "pairs", "yatzy")) for box in boxes)
        useful = [face for face in counts if for_any_face or UPPER[face - 1] in boxes]
        if not useful:
            return Move.keep([v for v in values if v > 4][: DICE - 1] if "chance" in boxes else ())
        face = max(useful, key=lambda f: (counts[f] + (UPPER[f - 1] in boxes), f))
        return Move.keep([face] * counts[face])

    def _run_to_finish(self, values: Values, boxes: tuple[str, ...]) -> Values:
        """Four dice that a fifth would make into an open straight of five."""
        for low, box in ((2, "large-straight"), (1, "small-straight")):
            run = tuple(value for value in range(low, low + DICE) if value in values)
            if (
                len(run) == DICE - 1
                and ("large-straight" if self.card == "american" else box) in boxes
            ):
                return run
        return ()

    def _above_par(self, choice: Move) -> int:
        points = self.points_for(choice)
        if choice.box not in UPPER:
            return points - _PAR[self.card][choice.box]
        # Three of each face make the bonus exactly, so a point over or under counts double.
        return 2 * (points - 3 * (UPPER.index(choice.box) + 1)) + 4

    def _scored(self, move: Move) -> Self:
        seat, box = self.seat, move.box
        parts = addends(self.card, box, values_of(self.hand), self.joker)
        points, extra = sum(parts), EXTRA if self.joker and self.earns_extras else 0
        card = put(self.cards[seat], self.boxes.index(box), points)
        state = replace(self, cards=put(self.cards, seat, card), filled=(seat, box))
        bonus = state.bonus_of(seat) - self.bonus_of(seat)
        # Translators: {box} is a box of the score card, such as "Full house".
        filled = plural(
            "{box}: {name} scores {n} point.",
            "{box}: {name} scores {n} points.",
            points,
            box=BOX_LABELS[box],
            name=self.name,
        )
        text = sentences(
            briefly(filled, msg("{name} scores {points}.", name=self.name, points=points)),
            msg("That earns the bonus of {points}!", points=bonus) if bonus else "",
            msg("Another Yatzy earns {points} more!", points=extra) if extra else "",
        )
        tally = RunningTotal(self.scores[seat], parts)
        if box in UPPER and self.bonus and not self.bonus_of(seat):
            tally = RunningTotal(self.upper(seat), parts, BONUS_AT)
        kind: Kind = "bank" if points or extra else "miss"
        return replace(
            state,
            scores=put(self.scores, seat, self.scores[seat] + points + bonus + extra),
            extras=put(self.extras, seat, self.extras[seat] + extra),
            last=self.event(move, kind, text, Sum.of(*parts), tally=tally),
        ).turn_passed()


_EACH_TURN = (
    msg("Throw five dice. Leave the ones you like, and throw the others again."),
    msg("You have up to three throws. Then choose a box on your card."),
)
_THREE_THROWS = (
    ("roll 3 3 1 2 6", msg("Throw five dice.")),
    ("roll 3 5 6 keep 3 3", msg("Leave the ones you like, and throw the others again.")),
    ("roll 5 keep 3 3 3 5", msg("You may throw a third time.")),
)
_THEN_A_BOX = msg("Then choose a box. Each box is filled only once.")

GAME = Game(
    name="yatzy",
    title=msg_in("game", "Yatzy"),
    state=Yatzy,
    dice=DICE,
    blurb=msg("Three throws to fill each box of your card."),
    how_to_play=(
        *_EACH_TURN,
        msg("Each box is filled once. If the dice do not fit it, it gets 0."),
        msg("Get 63 in the boxes from Ones to Sixes, and you earn a bonus."),
    ),
    lesson=(*_THREE_THROWS, ("score full-house", _THEN_A_BOX)),
    variants=(
        Variant(
            "card",
            "upper",
            (*_EACH_TURN, msg("Each box is filled once, and scores the dice of its number.")),
            (*_THREE_THROWS, ("score threes", _THEN_A_BOX)),
        ),
    ),
    short={"card": "upper"},
    options=(
        Option(
            "card",
            msg("Score card"),
            "scandinavian",
            (
                ("scandinavian", msg_in("score card", "Scandinavian")),
                ("american", msg_in("score card", "American")),
                ("upper", msg_in("score card", "Ones to Sixes")),
            ),
        ),
    ),
    ages=msg("8 and up"),
    credit=credits.TRADITIONAL,
)
