"""Triple: three dice, one second chance, and a choice of how to score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from rules.face import Face
from rules.game import Game
from rules.keeping import KeepingState, Values, values_of
from rules.moves import Move
from rules.state import put

LABELS = {Move.score("sum"): "The sum", Move.score("triple"): "A triple"}


@dataclass(frozen=True, kw_only=True)
class Triple(KeepingState):
    whole_hand: ClassVar[bool] = True  # kept dice stay in the hand; in Farkle they are set aside
    thrown: int = 0

    @property
    def throws_left(self) -> int:
        return 2 - self.thrown

    @property
    def throw(self) -> int:
        return 3 if self.throws_left else 0

    def to_throw(self, kept: Sequence[Face]) -> int:
        return 3 - len(kept)

    def may_keep(self, kept: Values) -> bool:
        return len(kept) < 3

    def keeping_rule(self, kept: Values) -> str:
        return "To keep all three dice, choose how to score."

    @property
    def offers(self) -> tuple[Move, ...]:
        return tuple(LABELS) if self.hand else ()

    def label_of(self, choice: Move) -> str:
        return LABELS.get(choice) or super().label_of(choice)

    def points_for(self, choice: Move) -> int:
        values = values_of(self.hand)
        return sum(values) if choice.box == "sum" else 25 * (len(set(values)) == 1)

    def rule_of_thumb(self) -> Move | None:
        return max(self.offers, key=self.points_for, default=None)

    def turn_passed(self) -> Self:
        return replace(self, turn=self.next_seat, hand=(), thrown=0)

    def after(self, move: Move) -> Self:
        if move.is_roll:
            last = self.event(move, "plain", f"{self.name} throws.")
            return replace(self, hand=move.kept + move.faces, thrown=self.thrown + 1, last=last)
        score = self.scores[self.seat] + self.points_for(move)
        last = self.event(move, "bank", f"{self.name} has {score}.")
        state = replace(self.turn_passed(), scores=put(self.scores, self.seat, score), last=last)
        return state.ended() if score >= 50 else state


GAME = Game(
    name="triple",
    title="Triple",
    state=Triple,
    dice=3,
    blurb="Three dice and a second chance.",
    how_to_play=("Throw three dice, and any of them once more.", "50 points win."),
)
