"""Saying with the buttons which dice of the hand are kept."""

from collections.abc import Callable
from functools import partial

from display.views import Art, Dice
from pi.scenes.play.throw.request import Keep
from pi.table.menu import Entry, Menu
from pi.table.stage import Stage
from rules.keeping import KeepingState
from rules.messages import msg, plural


def kept_before(state: KeepingState) -> set[int]:
    """The places in the hand of the dice that its last throw left lying."""
    if not state.whole_hand or not state.last:
        return set()
    return set(range(len(state.last.move.kept)))


def scoring_places(state: KeepingState) -> set[int]:
    return {place for place, scores in enumerate(state.scoring_dice) if scores}


class SayKept(Menu):
    """Each die of the hand is ticked or not. It opens with the likeliest ones ticked."""

    layout = "cards"
    title = msg("Which dice do you keep?")

    def __init__(
        self, stage: Stage, state: KeepingState, quilt: bool, done: Callable[[Keep], None]
    ) -> None:
        super().__init__(stage)
        self._state, self._done, self._quilt = state, done, quilt
        self._places = kept_before(state)
        if not state.whole_hand:
            self._places, self.selected = scoring_places(state), len(state.hand)

    @property
    def _keep(self) -> Keep:
        return tuple(self._state.hand[place] for place in sorted(self._places))

    def art(self) -> tuple[Art, ...]:
        return (Dice(self._keep, self._quilt),) if self._places else ()

    def entries(self) -> list[Entry]:
        refusal = self._state.why_not_keep(self._keep)
        self.note = refusal or plural(
            "That leaves {n} die to throw.",
            "That leaves {n} dice to throw.",
            self._state.to_throw(self._keep),
        )
        dice = (
            Entry(
                str(face.value),
                partial(self._places.symmetric_difference_update, {place}),
                Dice((face,), self._quilt),
                ticked=place in self._places,
                verb=msg("Don't keep") if place in self._places else msg("Keep"),
            )
            for place, face in enumerate(self._state.hand)
        )
        done = Entry(msg("Done"), None if refusal else self._finish, "tick", verb=msg("Done"))
        return [*dice, done, self.back()]

    def _finish(self) -> None:
        self.stage.close(self)
        self._done(self._keep)
