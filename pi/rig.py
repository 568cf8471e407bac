"""Opens the camera and the buttons that the settings describe."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path

from hardware import board, usb_camera
from hardware.address import is_stream, without_secrets
from hardware.camera import Camera, CameraError, Picture
from hardware.file_camera import FileCamera
from hardware.live_camera import LiveCamera
from hardware.mock import MockCamera
from hardware.panel import Button, Panel, Wiring
from hardware.pi_camera import PiCamera
from hardware.pins import open_pins
from hardware.stream_camera import StreamCamera
from hardware.usb_camera import UsbCamera
from pi.problems import BadInput
from pi.settings import Settings
from rules.messages import msg
from vision import clips, pictures
from vision.reader import Reader

_CAMERAS = "auto, pi, usb, usb:N, mock, a stream's address or a file"
#: Seconds between the pictures of a folder, when it stands in for a camera.
_SLIDE = 1.0
#: The frames that a webcam takes to find its exposure, before dice are looked for.
_WAKING = 15


def open_camera(settings: Settings, name: str | None = None, seed: int | None = None) -> Camera:
    """The camera `name`, or else the one in the settings. On a Pi, `auto` is never the mock.

    A real camera opens at its first capture, so only a bad name or file raises (BadInput).
    """
    name = settings.camera if name is None else name

    def module(focus_cm: float | None) -> Camera:
        return PiCamera(focus_cm or settings.focus_cm, settings.mains_hz)

    def webcam(number: int | None = None) -> Camera:
        return UsbCamera(_webcam_with_dice() if number is None else number, settings.mains_hz)

    if is_stream(name):
        return LiveCamera(lambda _: StreamCamera(name))
    if name.partition(":")[0] == "usb":
        usb_camera.ask_permission()
    match name.split(":", 1):
        case ["auto"] if board.is_pi():
            return LiveCamera(module, lambda _: webcam())
        case ["auto"] | ["mock"]:
            return MockCamera(seed)
        case ["pi"]:
            return LiveCamera(module)
        case ["usb"]:
            return LiveCamera(lambda _: webcam())
        case ["usb", number] if number.isdecimal() and len(number) <= 3:
            return LiveCamera(lambda _: webcam(int(number)))
    if not name or not Path(name).exists():
        shown = without_secrets(name) or repr(name)
        raise BadInput(f"{shown}: no such file or camera; choose {_CAMERAS}")
    try:
        return FileCamera(name, _frames(Path(name)))
    except (clips.ClipError, pictures.PictureError) as error:
        raise BadInput(str(error)) from None


def count_dice(picture: Picture) -> int:
    """The dice that can be read. The view changes only their values, so either will do."""
    return sum(die.doubt is None for die in Reader("above").read(picture).dice)


def open_panel(
    settings: Settings, clock: Callable[[], float] = time.monotonic, mock: bool = False
) -> Panel:
    """The Pi's buttons, or mock ones on any other computer. A failure is left in `fault`."""
    real = board.is_pi() and not mock
    return Panel(wiring(settings), open_pins if real else None, settings.long_press, clock)


def wiring(settings: Settings) -> Wiring:
    lamps: dict[Button, int] = {
        "roll": settings.roll_lamp_pin,
        "stay": settings.stay_lamp_pin,
        "hold": settings.hold_lamp_pin,
    }
    return Wiring(
        {"roll": settings.roll_pin, "stay": settings.stay_pin, "hold": settings.hold_pin},
        {button: pin for button, pin in lamps.items() if pin},
        settings.tray_light_pin or None,
    )


def _webcam_with_dice() -> int:
    """The one that shows most dice. One that may be a laptop's own must show a die to be taken."""
    numbers, plugged_in = usb_camera.webcams(), usb_camera.plugged_in()
    if len(numbers) == 1 and plugged_in:
        return plugged_in[0]
    dice, faults = {}, []
    for number in numbers:
        try:
            with closing(UsbCamera(number)) as webcam:
                frames = [webcam.capture(0.0) for _ in range(_WAKING)]
            dice[number] = count_dice(frames[-1].picture)
        except CameraError as fault:
            faults.append(fault)
    if likely := [number for number in dice if dice[number] or number in plugged_in]:
        return max(likely, key=dice.__getitem__)
    if dice:
        raise CameraError(
            msg("No camera shows any dice."), msg("Point a camera down at a die in the tray.")
        )
    if faults:
        raise faults[-1]
    raise CameraError(
        msg("No USB camera was found."), msg("Plug it in, or try another USB socket.")
    )


def _frames(path: Path) -> Generator[tuple[float, Picture], None, None]:
    if not path.is_dir() and path.suffix.lower() not in pictures.SUFFIXES:
        yield from clips.frames(path)
        return
    files = list(pictures.pictures_in(path)) if path.is_dir() else [path]
    if not files:
        raise pictures.PictureError(f"{path}: no pictures in this folder")
    for index, file in enumerate(files):
        yield index * _SLIDE, pictures.load_picture(file).pixels
