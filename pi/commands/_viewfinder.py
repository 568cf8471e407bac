"""Taking single pictures with a person at the keyboard, for `record` and `teach`."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from hardware.errors import HardwareError
from hardware.mock import MockCamera
from pi import settings
from pi.commands import complain
from pi.commands._reading import camera_view
from pi.problems import BadInput
from pi.rig import open_camera, open_panel
from pi.table.camera.feed import WHOLE, cut
from vision.reader import Reader
from vision.reading import Picture, Viewpoint

#: Seconds of frames to pass over: drivers queue old ones, and exposure takes a while at first.
_FIRST_WAIT, _LATER_WAIT = 2.0, 0.4


class Dialogue:
    """Questions and answers. With `--json` they keep off standard output."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json

    def say(self, text: str, end: str = "\n") -> None:
        print(text, end=end, file=sys.stderr if self._as_json else sys.stdout, flush=True)

    def ask(self, question: str) -> str | None:
        """The answer in lower case, or None for `q` or the end of the input."""
        self.say(question, end=" ")
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except UnicodeError:
            line = "\ufffd"
        answer = line.strip().lstrip("\ufeff").lower()
        if not line or not sys.stdin.isatty():  # no terminal has ended the line for us
            self.say("")
        return None if not line or answer in ("q", "quit") else answer


class Viewfinder:
    """A live camera or the mock, as the settings describe it and cut down to the tray."""

    def __init__(self, name: str | None, seed: int | None, view: Viewpoint | None) -> None:
        try:
            table = settings.load()
        except settings.SettingsError as error:
            raise BadInput(error) from None
        self._camera = open_camera(table, name, seed)
        # The panel switches the tray's light on, and without it the dice are in shadow.
        self._panel = open_panel(table) if self._camera.paced else None
        if self._panel and self._panel.fault:
            complain(f"the tray's light may be off: {self._panel.fault}")
        self._mock = self._camera if isinstance(self._camera, MockCamera) else None
        self._tray = WHOLE if self._mock else table.tray
        self._wait, self._mock_time = _FIRST_WAIT, 0.0
        self._exposed = False
        self.name = self._camera.name
        self._view = view
        #: Set if the camera is a file or folder, whose frames do not wait for a person.
        self.file = None if self._camera.paced or self._mock else Path(name or table.camera)

    @property
    def view(self) -> Viewpoint:
        """Of a camera that is no file. Raises BadInput if nobody has said."""
        return (self._view or "below") if self._mock else camera_view(self._view)

    def throw(self, count: int, dice: Literal["pip", "quilt"]) -> None:
        """On the mock, do what the person has been asked to."""
        if self._mock:
            self._mock.dice = dice
            self._mock_time = self._mock.throw(count, self._mock_time).until

    def lay(self, faces: Sequence[int], dice: Literal["pip", "quilt"]) -> None:
        """On the mock, lay dice in a row."""
        if self._mock:
            self._mock.dice = dice
            self._mock.lay(faces, self._mock_time)
            self._mock_time += 1

    def take(self) -> Picture:
        """The tray as it is now. Raises BadInput if the camera fails."""
        picture = self._capture()
        if (
            self._camera.paced
            and not self._exposed
            and (dice := Reader(self.view).read(picture).dice)
        ):
            # Exposure was locked on the ceiling. It is set once, so that colours stay comparable.
            self._camera.expose_for(picture, [(die.x, die.y, die.size) for die in dice])
            self._exposed = True
            picture = self._capture()
        return picture

    def _capture(self) -> Picture:
        try:
            picture = self._camera.capture(self._mock_time).picture
            until = time.monotonic() + self._wait
            while self._camera.paced and (now := time.monotonic()) < until:
                picture = self._camera.capture(now).picture
        except HardwareError as error:
            raise BadInput(error) from None
        self._wait = _LATER_WAIT
        return cut(picture, self._tray)

    def close(self) -> None:
        self._camera.close()
        if self._panel:
            self._panel.close()
