"""Set-up's test throws, which teach the dice's size and which side the camera is on."""

from dataclasses import replace

from display.events import Button
from display.views import Buttons, Dice, View
from pi.scenes.common.waiting import trouble
from pi.scenes.set_up.course import Course, Step
from pi.table.camera.feed import TrackedFrame
from pi.table.camera.live import LARGE
from rules import Face
from rules.messages import msg, plural

TRIAL_THROWS = 3
#: What the opposite faces of a die add up to.
OPPOSITES = 7

_USUAL_ADVICE = msg("Use dice with pips.")


class TrialThrows(Step):
    """The family checks each throw against the real dice. After a No, the undersides are tried."""

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self._count = min(2, self._preferences.now.dice_owned)
        #: The throw being asked about, and whether these are its undersides.
        self._faces: tuple[Face, ...] = ()
        self._turned_over = False
        #: Whether a throw that would look otherwise from the other side has been agreed to.
        self._view_is_sure = False
        self._ask_for_throw(0)

    def shown(self) -> None:
        super().shown()
        self._camera.spend()

    def dice_wanted(self) -> int | None:
        return self._count

    def rolled(self, frame: TrackedFrame) -> None:
        if frame.roll and len(frame.roll.faces) == self._count:
            self._faces, self._turned_over = frame.roll.faces, False
            self.stage.cue("plain")

    def view(self) -> View:
        return self._question() if self._faces else self._waiting()

    def press(self, button: Button) -> None:
        if self._faces:
            self.stage.cue("tick")
            (self._agreed if button == "roll" else self._denied)()
        elif button == "roll":
            self._camera.throw(self._count, False, self.stage.now)

    def _waiting(self) -> View:
        ask = plural("Throw {n} die into the tray.", "Throw {n} dice into the tray.", self._count)
        buttons = Buttons(msg("Throw") if self._camera.thrower.by_button else "")
        status = trouble(self._camera.tray, self._count, can_enter=False)
        return replace(
            self.page(buttons, ask, self._advice),
            live=self._camera.live(LARGE, self.stage.now),
            status=status,
            tone="warn" if status else "plain",
        )

    def _question(self) -> View:
        """With no live picture: the family must look at the real dice."""
        buttons = Buttons(msg("Yes"), msg("No"), msg("No"))
        page = self.page(buttons, msg("Look at the dice in the tray."), art=Dice(self._faces))
        if self._turned_over:
            return replace(page, status=msg("Are these on top, then?"))
        return replace(page, status=msg("Are these the faces on top?"))

    def _agreed(self) -> None:
        if self._turned_over:
            self._change_sides()
            self._ask_for_throw(1)
            return
        self._view_is_sure |= self._tells_the_side
        if self._good + 1 < TRIAL_THROWS:
            self._ask_for_throw(self._good + 1)
        elif not self._view_is_sure:
            self._ask_for_throw(self._good, msg("Once more, please."))
        else:
            size = round(self._camera.feed.die_size or 0.0, 1)
            self._preferences.change(die_size=size, view=self._preferences.now.view)
            self._course.go_on()

    def _denied(self) -> None:
        if self._turned_over or not self._tells_the_side:
            self._ask_for_throw(0, msg("If it goes on, wipe the glass and set the table up again."))
        else:
            self._faces, self._turned_over = self._undersides, True

    @property
    def _undersides(self) -> tuple[Face, ...]:
        return tuple(Face(OPPOSITES - face.value) for face in self._faces)

    @property
    def _tells_the_side(self) -> bool:
        """A 3 and a 4 are a 4 and a 3 from the other side."""
        return {face.value for face in self._faces} != {face.value for face in self._undersides}

    def _change_sides(self) -> None:
        now, self._view_is_sure = self._preferences.now, False
        # The view from below is mirrored before it is turned; the near side must stay in front.
        turn = -now.camera_turn % 360
        self._preferences.change(view="above" if now.view == "below" else "below", camera_turn=turn)

    def _ask_for_throw(self, good: int, advice: str = _USUAL_ADVICE) -> None:
        self._good, self._faces, self._advice = good, (), advice
        self.title = msg("Test throw {number} of {all}", number=good + 1, all=TRIAL_THROWS)
