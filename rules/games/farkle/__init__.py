"""Farkle: set scoring dice aside and throw the rest, or hold before a throw scores nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, ClassVar, Self

from rules.face import Face
from rules.game import PLAY_TO, Game, Option
from rules.games import credits
from rules.games.farkle.scoring import DICE, UNIT, Lines, most, points, scoring_keeps
from rules.keeping import KeepingState, Values, values_of
from rules.messages import briefly, listed, msg, msg_in, plural, sentences
from rules.moves import HOLD, Move
from rules.state import RunningTotal, Sum, put

#: With `three_farkles`: this many in a row cost this much.
FARKLES_RUNNING, PENALTY = 3, 1000
#: The rule of thumb holds on this much, by how many dice it would throw next.
_ENOUGH = {1: 300, 2: 300, 3: 400, 4: 1000, 5: 2000, 6: 10_000}


@dataclass(frozen=True, kw_only=True)
class Farkle(KeepingState):
    """`scores` are the banked points, and `hand` is the last throw."""

    whole_hand: ClassVar[bool] = False

    lines: Lines
    target: int
    #: The option `opening`.
    first_hold: int
    three_farkles: bool
    #: For each seat, how many turns running have ended in a farkle; after three it starts again.
    farkles: tuple[int, ...]
    #: The points of all the dice kept in this turn.
    kept_points: int = 0
    #: The points that the last move lost.
    lost: int = 0
    #: The seat that reached the target. The game ends when the dice come round to it.
    closer: int | None = None

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        return super().opening(
            players,
            lines=Lines(fields["scoring"] == "simple", fields["three_ones"], fields["doubling"]),
            target=fields["target"],
            first_hold=fields["opening"],
            three_farkles=fields["three_farkles"],
            farkles=(0,) * len(players),
        )

    @property
    def at_risk(self) -> int:
        """What a hold would bank."""
        return self.kept_points + self.merit(self._most)

    @property
    def to_open(self) -> int:
        """The least that the mover may hold."""
        return 0 if self.over or self.scores[self.seat] else self.first_hold

    @property
    def to_lead(self) -> int:
        """In the last round, the least that puts the mover ahead; before it, 0."""
        if self.closer is None or self.over:
            return 0
        return max(self.scores) - self.scores[self.seat] + UNIT

    @property
    def penalty(self) -> int:
        """What a farkle would now take from the mover's bank."""
        third = self.three_farkles and self.farkles[self.seat] == FARKLES_RUNNING - 1
        return min(PENALTY, self.scores[self.seat]) if third else 0

    @property
    def scoring_dice(self) -> tuple[bool, ...]:
        places = self.places(self._most)
        return tuple(place in places for place in range(len(self.hand)))

    @property
    def throw(self) -> int:
        return max((self._next(len(kept)) for kept in self._keeps), default=DICE)

    def to_throw(self, kept: Sequence[Face]) -> int:
        return self._next(len(kept))

    def may_keep(self, kept: Values) -> bool:
        return kept in self._keeps

    def merit(self, kept: Values) -> int:
        return points(self.lines, kept) or 0

    def keeping_rule(self, kept: Values) -> str:
        if not kept:
            return msg("Keep at least one die that scores.")
        idle = list(kept)
        for value in most(self.lines, kept):
            idle.remove(value)
        return msg(
            "Every die that is kept must score. No points come from {dice}.", dice=listed(idle)
        )

    @property
    def offers(self) -> tuple[Move, ...]:
        return (HOLD,) if self.hand and self.at_risk >= self.to_open else ()

    def points_for(self, choice: Move) -> int:
        return self.at_risk

    @property
    def how_to_win(self) -> str:
        return plural(
            "When someone has {n:,} point, the others get one more turn. The highest score wins.",
            "When someone has {n:,} points, the others get one more turn. The highest score wins.",
            self.target,
        )

    @property
    def hint(self) -> str:
        if self.over:
            return ""
        if self.at_risk < self.to_lead:
            return msg("Last round: {score} to beat", score=max(self.scores))
        if not self.hand:
            return ""
        if self.at_risk < self.to_open:
            return msg("Throw on: the first hold needs {points}", points=self.to_open)
        return msg("Roll again, or hold {points}", points=self.at_risk)

    def why_not(self, move: Move) -> str:
        if move != HOLD:
            return super().why_not(move)
        if not self.hand:
            return msg("{name} must throw the dice first.", name=self.name)
        return msg(
            "{name} needs {least} for a first hold, and has only {points}.",
            name=self.name,
            least=self.to_open,
            points=self.at_risk,
        )

    def after(self, move: Move) -> Self:
        if move == HOLD:
            return self._held()
        kept_points = self.kept_points + self.merit(values_of(move.kept))
        aside = () if len(move.faces) == DICE else (*self.aside, *move.kept)
        state = replace(
            self,
            hand=move.faces,
            last_hand=move.faces,
            aside=aside,
            kept_points=kept_points,
            lost=0,
        )
        gained = state.at_risk - kept_points
        if not gained:
            return state._farkled(move)
        text = sentences(
            msg("These dice score {points}.", points=gained),
            msg("That is {points} this turn.", points=state.at_risk) if kept_points else "",
        )
        if all(state.scoring_dice):
            text = sentences(briefly(text), msg("All six have scored!"))
        else:
            text = briefly(text, plural("{n} point.", "{n} points.", state.at_risk))
        tally = RunningTotal(kept_points, (gained,))
        last = self.event(move, "score", text, Sum.of(kept_points, gained), tally=tally)
        return replace(state, last=last)

    def turn_passed(self) -> Self:
        state = replace(self, turn=self.next_seat, hand=(), aside=(), kept_points=0)
        closed = self.closer is not None and self.comes_round_to(self.closer)
        return state.ended() if closed else state

    def with_head_start(self, seat: int, steps: int) -> Self:
        return replace(self, scores=put(self.scores, seat, self._head_start(steps)))

    def head_start_label(self, steps: int) -> str:
        return plural("{n} point", "{n} points", self._head_start(steps))

    def is_hopeless(self, choice: Move | None) -> bool:
        """In the last round, a hold that leaves the mover behind."""
        behind = self.scores[self.seat] + self.at_risk < max(self.scores)
        return choice == HOLD and self.closer is not None and behind

    def beginners_choice(self, random: Random) -> Move | None:
        """Keep all that scores, and hold on a toss of a coin."""
        return HOLD if self.stop and random.random() < 0.5 else Move.keep(self._most)

    def rule_of_thumb(self) -> Move | None:
        """Keep a lone 1 or 5 while many dice are left, and hold when few are."""
        if not self.hand:
            return None
        kept = self._most
        reaches = self.scores[self.seat] + self.at_risk >= self.target
        enough = reaches or self.at_risk >= _ENOUGH[self._next(len(kept))]
        if self.stop and enough and self.at_risk >= self.to_lead:
            return HOLD
        if len(kept) < len(self.hand) > 4 and self.merit(kept) < _ENOUGH[1]:
            return Move.keep(self.best_keep(1) or kept)
        return Move.keep(kept)

    @property
    def _keeps(self) -> dict[Values, int]:
        return scoring_keeps(self.lines, values_of(self.hand))

    @property
    def _most(self) -> Values:
        return most(self.lines, values_of(self.hand))

    def _next(self, kept: int) -> int:
        """Once all six have been kept, six are thrown again."""
        return len(self.hand) - kept or DICE

    def _head_start(self, steps: int) -> int:
        """A tenth of the way for each step."""
        return self.target * steps // (10 * UNIT) * UNIT

    def _held(self) -> Self:
        seat, before, points = self.seat, self.scores[self.seat], self.at_risk
        closes = self.closer is None and before + points >= self.target
        score = before + points
        banks = msg(
            "{name} banks {points} and has {score}.", name=self.name, points=points, score=score
        )
        text = sentences(
            briefly(banks, msg("{name} has {score}.", name=self.name, score=score)),
            msg("Everyone else has one more turn.") if closes and len(self.present) > 1 else "",
        )
        tally = RunningTotal(before, (points,), self.target)
        return replace(
            self,
            scores=put(self.scores, seat, before + points),
            farkles=put(self.farkles, seat, 0),
            closer=seat if closes else self.closer,
            last=self.event(HOLD, "bank", text, tally=tally),
        ).turn_passed()

    def _farkled(self, move: Move) -> Self:
        seat, penalty = self.seat, self.penalty
        text = msg("Farkle! {name} gets nothing this turn.", name=self.name)
        if self.kept_points:
            text = msg(
                "Farkle! {name} loses the {points} from this turn.",
                name=self.name,
                points=self.kept_points,
            )
        text = briefly(text, msg("Farkle! No points."))
        if penalty:
            text = sentences(text, msg("Three farkles in a row cost {points}.", points=penalty))
        return replace(
            self,
            scores=put(self.scores, seat, self.scores[seat] - penalty),
            farkles=put(self.farkles, seat, (self.farkles[seat] + 1) % FARKLES_RUNNING),
            lost=self.kept_points + penalty,
            last=self.event(move, "bust", text),
        ).turn_passed()


GAME = Game(
    name="farkle",
    title=msg_in("game", "Farkle"),
    state=Farkle,
    dice=DICE,
    blurb=msg("Keep what scores, and risk the rest."),
    how_to_play=(
        msg("Throw six dice. A 1 scores 100 and a 5 scores 50. Three or more alike score too."),
        msg("Leave at least one die that scores, and throw the others again."),
        msg("Press HOLD to put your points in the bank."),
        msg("If a throw scores nothing, that is a farkle: you lose this turn's points."),
        msg("When all six dice have scored, you may throw all six again."),
    ),
    lesson=(
        ("roll 1 5 2 3 3 6", msg("Throw six dice. A 1 scores 100, and a 5 scores 50.")),
        (
            "roll 4 4 4 2 keep 1 5",
            msg("Leave dice that score, and throw the others again. Three alike score too."),
        ),
        ("hold", msg("Press HOLD to put your points in the bank.")),
        ("roll 2 2 3 4 6 6", msg("If a throw scores nothing, you lose the turn's points.")),
    ),
    short={"target": 2000},
    options=(
        Option(
            "scoring",
            msg("Scoring"),
            "standard",
            (("standard", msg("Standard")), ("simple", msg_in("scoring", "Simple"))),
        ),
        Option(
            "opening",
            # Translators: an option, followed by the points that a player's first hold must have.
            msg("First hold needs"),
            500,
            tuple((n, str(n)) for n in (500, 0, 250, 350, 750, 1000)),
            also=range(0, 1001, UNIT),
        ),
        Option.number("target", PLAY_TO, 10_000, (2000, 5000, 10_000)),
        Option.switch("three_ones", msg("Three 1s score 1,000")),
        Option.switch("doubling", msg("Each more die alike doubles")),
        Option.switch("three_farkles", msg("Three farkles cost 1,000")),
    ),
    ages=msg("8 and up"),
    credit=credits.TRADITIONAL,
)
