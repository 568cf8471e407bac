"""Set-up's steps for the camera: the way round, the tray and focus, and the light and glass."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from display.events import Button
from display.views import Buttons, Check, PageView, Tone, View
from pi.doctor.picture import Finding, check_picture, find_tray
from pi.scenes.set_up.choose import ChooseCamera
from pi.scenes.set_up.course import Course, Step
from pi.scenes.set_up.panel import TURNING, turned
from pi.table.camera.feed import WHOLE, Area, ReadingSettings
from pi.table.camera.live import LARGE
from pi.table.menu import GO_ON
from rules.messages import msg
from vision.reader import Reader
from vision.reader.small_dice import MOVE_CLOSER, too_small
from vision.reading import Picture

#: Seconds between two checks of the light and the glass.
CHECK_TIME = 1.0
#: Seconds between two searches of a bare tray for tiny dice, during which the picture stands still.
SIZE_TIME = 6.0

_LOOKING = msg("Looking…")
_TOO_SMALL = Finding("focus", False, MOVE_CLOSER, msg("Leave the dice in the tray."))
_CHECKS = {
    "light": msg("Light"),
    "glare": msg("Glare"),
    "glass": msg("Glass"),
    "focus": msg("Focus"),
}


class _CameraStep(Step):
    def live_page(self, buttons: Buttons, *words: str) -> PageView:
        """A page with the live picture, or with what is wrong if there is none."""
        if fault := self._camera.fault:
            return self.page(buttons, fault.problem, fault.fix, art="camera")
        return replace(self.page(buttons, *words), live=self._camera.live(LARGE, self.stage.now))


class _WholePicture(_CameraStep):
    def reading_settings(self, usual: ReadingSettings) -> ReadingSettings:
        return replace(usual, area=WHOLE)


class WayRound(_WholePicture):
    title = msg("This is what the camera sees")

    def view(self) -> View:
        words = [
            msg("Put a die in the tray, on the side nearest to you."),
            msg("Turn the picture until that die is at the bottom."),
        ]
        if not self._course.cameras.on_a_desk:
            return self.live_page(TURNING, *words)
        buttons = replace(TURNING, stay=msg("Other camera"))
        return self.live_page(buttons, msg("Point the camera straight down at the tray."), *words)

    def press(self, button: Button) -> None:
        cameras = self._course.cameras
        if button == "roll":
            self._course.go_on()
        elif button == "stay" and cameras.on_a_desk:
            self.stage.push(ChooseCamera(self.stage, self._camera, cameras, self._preferences))
        else:
            self._preferences.change(camera_turn=turned(self._preferences.now.camera_turn, button))


class FindTray(_WholePicture):
    title = msg("Find the tray and the focus")
    _whole = False
    _focusing = False
    _looking: Future[Area | str] | None = None
    _complaint = ""

    def shown(self) -> None:
        super().shown()
        self._camera.feed.forget_size()
        self._camera.thrower.lay_corners(self.stage.now)

    def view(self) -> View:
        status = msg("Focusing…") if self._focusing else _LOOKING if self._looking else ""
        page = self.live_page(
            Buttons() if status else Buttons(msg("They are there"), "", msg("Use it all")),
            msg("Push two dice into opposite corners of the tray."),
            msg('If the picture shows nothing but tray, choose "Use it all".'),
        )
        tone: Tone = "warn" if self._complaint else "plain"
        return replace(page, status=status or self._complaint, tone=tone)

    def press(self, button: Button) -> None:
        if button != "stay" and self._camera.frame and not self._focusing and not self._looking:
            self._complaint, self._focusing, self._whole = "", True, button == "hold"
            self._camera.feed.camera.find_focus()

    def tick(self) -> None:
        camera = self._camera.feed.camera
        if self._focusing and not camera.focusing:
            self._focusing = False
            if camera.focus_cm:
                self._preferences.change(focus_cm=round(camera.focus_cm, 1))
            self._looking = self._camera.feed.ask(self._find)
        if self._looking and self._looking.done():
            found, self._looking = self._looking.result(), None
            if isinstance(found, str):
                self._complaint = found
                self.stage.cue("ask")
            else:
                self._preferences.change(tray=found)
                self._course.go_on()

    def _find(self, picture: Picture, reader: Reader) -> Area | str:
        """The tray, or why it cannot be found."""
        if self._whole:
            return WHOLE
        dice = reader.read(picture, any_size=True).dice
        self._camera.feed.expose_for(picture, dice)
        if area := find_tray(dice, picture.shape):
            return area
        if too_small(picture, reader.view, dice):
            return MOVE_CLOSER
        return msg("I cannot see two dice in opposite corners.")


class Conditions(_CameraStep):
    """Checks again and again, so that wiping the glass or moving a lamp shows at once."""

    _findings: tuple[Finding, ...] = ()
    _looking: Future[tuple[Finding, ...]] | None = None
    _finding_flicker = False
    _due = _size_due = 0.0

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self._under_glass = self._preferences.now.view == "below"
        self.title = msg("Light and glass") if self._under_glass else msg("Light and focus")

    def shown(self) -> None:
        super().shown()
        self._find_flicker()

    def view(self) -> View:
        faults = [(each.said, each.fix) for each in self._findings if each.ok is False]
        if (hindrance := self._camera.tray.hindrance) and self._findings:
            faults.insert(0, (hindrance.problem, hindrance.advice))
        good = msg("All is well.") if self._findings else _LOOKING
        status, words = faults[0] if faults else (good, msg("Leave the dice in the tray."))
        buttons = Buttons(msg("Go on anyway") if faults else GO_ON, "", msg("Set the light"))
        return replace(
            self.live_page(Buttons() if self._finding_flicker else buttons, words),
            checks=tuple(Check(_CHECKS[each.name], each.ok) for each in self._findings),
            status=status,
            tone="warn" if faults else "good" if self._findings else "plain",
        )

    def press(self, button: Button) -> None:
        if self._finding_flicker:
            return
        if button == "roll":
            self._course.go_on()
        elif button == "hold":
            self._camera.feed.camera.settle()
            self._find_flicker()

    def tick(self) -> None:
        camera = self._camera.feed.camera
        if self._finding_flicker:
            self._finding_flicker = camera.finding_flicker and not self._camera.fault
            if not self._finding_flicker and camera.flicker_hz:
                self._preferences.change(mains_hz=camera.flicker_hz)
        elif self._looking and self._looking.done():
            self._findings, self._looking = self._looking.result(), None
            self._due = self.stage.now + CHECK_TIME
        elif not self._looking and self.stage.now >= self._due:
            of_size = _TOO_SMALL in self._findings or self.stage.now >= self._size_due
            if of_size:
                self._size_due = self.stage.now + SIZE_TIME
            self._looking = self._camera.feed.ask(partial(self._check, of_size))

    def _find_flicker(self) -> None:
        self._camera.feed.camera.find_flicker()
        self._finding_flicker, self._findings, self._looking = True, (), None
        self._size_due = 0.0

    def _check(self, of_size: bool, picture: Picture, reader: Reader) -> tuple[Finding, ...]:
        dice = reader.read(picture).dice
        self._camera.feed.expose_for(picture, dice)
        findings = check_picture(picture, dice, self._under_glass)
        if of_size and too_small(picture, reader.view, dice):
            return tuple(_TOO_SMALL if each.name == "focus" else each for each in findings)
        return findings
