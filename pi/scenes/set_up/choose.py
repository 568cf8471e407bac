"""Real dice: the picture of each camera that can be found, with the one that has dice picked."""

import math
from functools import partial
from typing import NamedTuple

from display.events import Button
from display.screens.cameras import CameraCard, CamerasView
from display.views import Buttons, View
from hardware import usb_camera
from hardware.address import is_stream, without_secrets
from hardware.camera import Picture
from pi import rig
from pi.scenes.set_up.address import TypeAddress
from pi.scenes.set_up.preview import Preview
from pi.table.camera.choice import MOCK, PRETEND_DICE, PRETENDING, REAL_DICE, CameraChoice
from pi.table.camera.feed import TrackedFrame
from pi.table.camera.live import LARGE, live_view
from pi.table.camera.tray_camera import TrayCamera
from pi.table.menu import BACK, NEXT, PREVIOUS
from pi.table.preferences import Preferences
from pi.table.stage import Scene, Stage
from rules.messages import msg, sentences
from vision.tray import Tray

#: Seconds between two looks for a webcam that has just been plugged in, and between two pictures.
LOOK_TIME, PICTURE_TIME = 1.0, 0.1
#: The card that leads to typing an address. Every other is known by its camera's name.
_TYPING = ""

_AS_A_WEBCAM = msg(
    "A phone can be the camera. Plug in an Android phone and choose Webcam in its USB menu, or "
    "lock an iPhone and stand it near a Mac."
)


class _Choice(NamedTuple):
    card: CameraCard
    paragraphs: tuple[str, ...]
    dice: int = 0
    can_be_chosen: bool = True


class ChooseCamera(Scene):
    """The pointer follows the dice until somebody moves it."""

    def __init__(
        self, stage: Stage, camera: TrayCamera, cameras: CameraChoice, preferences: Preferences
    ) -> None:
        super().__init__(stage)
        self._camera, self._cameras, self._preferences = camera, cameras, preferences
        self._previews: dict[str, Preview] = {}
        known = preferences.now.camera
        self._address = known if is_stream(known) else ""
        self._choices: dict[str, _Choice] = {}
        self._pointed_at: str | None = None
        self._looked = self._pictured = -math.inf
        usb_camera.ask_permission()

    def shown(self) -> None:
        self._looked = self._pictured = -math.inf
        self.tick()
        self.stage.say(REAL_DICE)

    def tick(self) -> None:
        now = self.stage.now
        if now - self._looked >= LOOK_TIME:
            self._looked, self._previews = now, {name: self._preview(name) for name in self._find()}
        for preview in self._previews.values():
            preview.keep_open()
        if now - self._pictured >= PICTURE_TIME:
            self._pictured, self._choices = now, self._gather()

    def view(self) -> View:
        choice = self._choices[self._selected]
        verb = msg("Choose") if choice.can_be_chosen else ""
        return CamerasView(
            title=REAL_DICE,
            cards=tuple(each.card for each in self._choices.values()),
            selected=list(self._choices).index(self._selected),
            paragraphs=choice.paragraphs,
            buttons=Buttons(verb, PREVIOUS, NEXT, BACK),
        )

    def press(self, button: Button) -> None:
        self.stage.cue("tick")
        names = list(self._choices)
        if button == "roll":
            self._choose(self._selected)
        else:
            place = names.index(self._selected) + (1 if button == "hold" else -1)
            self._pointed_at = names[place % len(names)]

    def pick(self, index: int) -> None:
        if 0 <= index < len(self._choices):
            self._pointed_at = list(self._choices)[index]
            self.press("roll")

    def long_press(self) -> None:
        self._close()
        self.stage.pop()

    @property
    def _selected(self) -> str:
        if self._pointed_at is not None and self._pointed_at in self._choices:
            return self._pointed_at
        best = max(self._choices, key=lambda name: self._choices[name].dice)
        return best if self._choices[best].dice else _TYPING

    def _choose(self, name: str) -> None:
        if name == _TYPING:
            self.stage.push(TypeAddress(self.stage, self._address, self._try_address))
        elif name == self._cameras.name:
            self.long_press()
        elif self._choices[name].can_be_chosen:
            self._close()
            self._cameras.change_to(name)

    def _try_address(self, address: str) -> None:
        self._address = self._pointed_at = address

    def _close(self) -> None:
        previews, self._previews, self._looked = self._previews.values(), {}, math.inf
        for preview in previews:
            preview.close()
        for preview in previews:
            preview.wait()

    def _find(self) -> list[str]:
        """All but the camera that the table has open, which could not be opened twice."""
        in_use = self._camera.feed.camera.name
        names = [f"usb:{n}" for n in usb_camera.webcams() if usb_camera.name_of(n) != in_use]
        return [name for name in (*names, self._address) if name not in ("", self._cameras.name)]

    def _preview(self, name: str) -> Preview:
        opener = partial(rig.open_camera, self._preferences.now, name)
        return self._previews.get(name) or Preview(opener)

    def _gather(self) -> dict[str, _Choice]:
        choices = {}
        if self._cameras.on_a_desk and (frame := self._camera.frame):
            dice = len(frame.tray.spent) + len(frame.tray.arrived)
            choices[self._cameras.name] = _seeing(msg("In use"), frame.picture, dice)
        for name, preview in self._previews.items():
            label = without_secrets(name).partition("//")[2]
            if (picture := preview.picture) is not None:
                label = label or msg("Camera {number}", number=name.partition(":")[2])
                choices[name] = _seeing(label, picture, preview.dice)
            elif is_stream(name):
                words = str(preview.fault) if preview.fault else msg("Opening the camera…")
                card = CameraCard(label, art="warning" if preview.fault else "camera")
                choices[name] = _Choice(card, (words,), can_be_chosen=False)
        phone = msg("Or start a camera app that streams, and choose this to type its address.")
        choices[_TYPING] = _Choice(
            CameraCard(msg("A phone")), (self._search(bool(choices)), _AS_A_WEBCAM, phone)
        )
        if self._cameras.on_a_desk:
            choices[MOCK] = _Choice(CameraCard(PRETEND_DICE, art="dice"), (PRETENDING,))
        return choices

    def _search(self, any_found: bool) -> str:
        """How the search for a camera stands."""
        if any_found:
            return msg("Point a camera down at a die, and I will pick that camera.")
        if any(not preview.fault for preview in self._previews.values()):
            return msg("Opening the camera…")
        none = msg("I have found no camera yet.")
        return sentences(none, usb_camera.permission() if self._previews else "")


def _seeing(label: str, picture: Picture, dice: int) -> _Choice:
    live = live_view(TrackedFrame(0.0, picture, Tray()), "above", 0, LARGE)
    words = msg("I can see dice with this camera.") if dice else msg("I see no dice here yet.")
    return _Choice(CameraCard(label, live, has_dice=bool(dice)), (words,), dice)
