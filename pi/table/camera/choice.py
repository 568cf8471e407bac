"""On a desktop: changing between the mock's pretend dice and a camera's real ones."""

from functools import partial

from hardware.address import is_stream
from pi.table.camera.tray_camera import TrayCamera
from pi.table.menu import Action, Entry
from pi.table.preferences import Preferences
from pi.table.stage import Stage
from rules.messages import msg

MOCK = "mock"
REAL_DICE, PRETEND_DICE = msg("Real dice"), msg("Pretend dice")
PRETENDING = msg("Play with no camera. ROLL throws dice on the screen.")


class CameraChoice:
    """Choosing a camera stops the table, which is then opened again with `wanted`.

    `name` is the camera in use, as the settings name one. `picked` says that it was chosen here.
    Unless `can_change`, as on a Pi, nothing is offered.
    """

    def __init__(
        self,
        stage: Stage,
        camera: TrayCamera,
        preferences: Preferences,
        name: str,
        *,
        can_change: bool,
        picked: bool = False,
    ) -> None:
        self.name, self.picked = name, picked
        self.wanted: str | None = None
        self._real = camera.real
        #: Whether this is a webcam or a phone on a desk, with no box, buttons or screen of its own.
        self.on_a_desk = can_change and (name.partition(":")[0] == "usb" or is_stream(name))
        self._stage, self._preferences, self._can_change = stage, preferences, can_change

    @property
    def is_new(self) -> bool:
        """Whether the settings are known to describe some other camera than this one."""
        known = self._preferences.now.camera
        named = self.picked or is_stream(self.name) or is_stream(known)
        return self._real and named and self.name != known

    @property
    def needs_set_up(self) -> bool:
        return self._real and (self.is_new or not self._preferences.now.set_up)

    def offers(self, choose: Action) -> list[Entry]:
        """For the first screen. `choose` opens the scene that shows each camera."""
        detail = msg("Throw your own dice under a webcam or a phone.")
        return [Entry(REAL_DICE, choose, "camera", detail=detail)] if self._can_change else []

    def pretend(self) -> list[Entry]:
        """The way from a real camera back to the mock."""
        entry = Entry(PRETEND_DICE, partial(self.change_to, MOCK), "dice", detail=PRETENDING)
        return [entry] if self.on_a_desk else []

    def change_to(self, name: str) -> None:
        self.wanted, self._stage.running = name, False
