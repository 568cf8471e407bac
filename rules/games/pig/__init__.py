"""Pig: keep rolling for more, or hold before a 1 takes it away."""

from dataclasses import dataclass, replace
from typing import Any, Self

from rules.game import PLAY_TO, Game, Option, Variant
from rules.games import credits
from rules.messages import briefly, msg, msg_in, plural, sentences
from rules.moves import HOLD, Move
from rules.state import RunningTotal, State, Sum, put


@dataclass(frozen=True, kw_only=True)
class Pig(State):
    """`scores` are the banked points."""

    target: int
    #: The option `dice`.
    dice_a_throw: int
    #: This turn's points, not yet banked.
    at_risk: int = 0

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        return super().opening(players, dice_a_throw=fields.pop("dice"), **fields)

    @property
    def throw(self) -> int:
        return self.dice_a_throw

    @property
    def offers(self) -> tuple[Move, ...]:
        return (HOLD,) if self.at_risk else ()

    @property
    def hold_wins(self) -> bool:
        return not self.over and self.scores[self.seat] + self.at_risk >= self.target

    @property
    def how_to_win(self) -> str:
        return plural(
            "The first to bank {n} point wins.", "The first to bank {n} points wins.", self.target
        )

    @property
    def hint(self) -> str:
        if self.hold_wins:
            return msg("HOLD to finish") if self.playing_on else msg("HOLD to win")
        return msg("Roll again, or hold {points}", points=self.at_risk) if self.at_risk else ""

    def rule_of_thumb(self) -> Move | None:
        return HOLD if self.hold_wins or self.at_risk >= 20 else None

    def turn_passed(self) -> Self:
        return replace(self, turn=self.next_seat, at_risk=0)

    def with_head_start(self, seat: int, steps: int) -> Self:
        return replace(self, scores=put(self.scores, seat, self._head_start(steps)))

    def head_start_label(self, steps: int) -> str:
        return plural("{n} point", "{n} points", self._head_start(steps))

    def _head_start(self, steps: int) -> int:
        """A fifth of the way for each step."""
        return self.target * steps // 5

    def after(self, move: Move) -> Self:
        banked = self.scores[self.seat]
        if move == HOLD:
            tally = RunningTotal(banked, (self.at_risk,), self.target)
            banked += self.at_risk
            text = msg(
                "{name} banks {points} and has {score}.",
                name=self.name,
                points=self.at_risk,
                score=banked,
            )
            text = briefly(text, msg("{name} has {score}.", name=self.name, score=banked))
            scores = put(self.scores, self.seat, banked)
            held = replace(
                self.turn_passed(), scores=scores, last=self.event(move, "bank", text, tally=tally)
            )
            return held.finished_by(self.seat) if self.hold_wins else held
        ones = move.values.count(1)
        if ones == 2:
            if banked:
                text = msg("Two ones! {name} goes back to zero.", name=self.name)
            else:
                text = msg("Two ones! {name} stays on zero.", name=self.name)
            text = briefly(text, msg("Two ones! Back to zero."))
            scores = put(self.scores, self.seat, 0)
            return replace(self.turn_passed(), scores=scores, last=self.event(move, "bust", text))
        if ones:
            if self.at_risk:
                text = msg(
                    "A one! {name} loses the {points} from this turn.",
                    name=self.name,
                    points=self.at_risk,
                )
            else:
                text = msg("A one! {name} gets nothing this turn.", name=self.name)
            text = briefly(text, msg("A one! No points."))
            return replace(self.turn_passed(), last=self.event(move, "bust", text))
        thrown = sum(move.values)
        at_risk = self.at_risk + thrown
        if self.dice_a_throw == 1:
            text = msg("{name} throws a {face}.", name=self.name, face=thrown)
            asked = Sum.of(self.at_risk, thrown)
        else:
            first, second = move.values
            text = msg(
                "{first} and {second} make {total}.", first=first, second=second, total=thrown
            )
            asked = Sum.of(first, second)
        if self.at_risk:
            text = sentences(briefly(text), msg("That is {points} this turn.", points=at_risk))
        tally = RunningTotal(self.at_risk, move.values)
        last = self.event(move, "score", text, asked, names_dice=True, tally=tally)
        return replace(self, at_risk=at_risk, last=last)


GAME = Game(
    name="pig",
    title=msg_in("game", "Pig"),
    state=Pig,
    dice=2,
    min_players=2,
    blurb=msg("Roll for more, or hold before a 1 comes."),
    how_to_play=(
        msg("Throw two dice and add them up. Throw again as often as you dare."),
        msg("Press HOLD to put your points in the bank."),
        msg("Throw a 1 and you lose this turn's points."),
        msg("Throw two 1s and you lose your bank too!"),
    ),
    lesson=(
        ("roll 3 4", msg("Throw two dice and add them up.")),
        ("roll 6 2", msg("Throw again as often as you dare.")),
        ("hold", msg("Press HOLD to put your points in the bank.")),
        ("roll 5 5", msg("Now the next player throws.")),
        ("roll 1 6", msg("Throw a 1 and you lose this turn's points. Two 1s empty your bank too!")),
    ),
    variants=(
        Variant(
            "dice",
            1,
            how_to_play=(
                msg("Throw one die. Throw again as often as you dare, and add it up."),
                msg("Press HOLD to put your points in the bank."),
                msg("Throw a 1 and you lose this turn's points."),
            ),
            lesson=(
                ("roll 4", msg("Throw one die.")),
                ("roll 6", msg("Throw again as often as you dare.")),
                ("hold", msg("Press HOLD to put your points in the bank.")),
                ("roll 5", msg("Now the next player throws.")),
                ("roll 1", msg("Throw a 1 and you lose this turn's points.")),
            ),
        ),
    ),
    short={"target": 50},
    options=(
        Option.number("target", PLAY_TO, 100, (30, 50, 100, 150)),
        Option("dice", msg("Dice"), 2, ((2, "2"), (1, "1")), added_later=True),
    ),
    ages=msg("8 and up"),
    credit=credits.BURNS,
    best="lead",
)
