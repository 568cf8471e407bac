"""Every setting: its default, what it may be, and the comment that the file gives it."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from pi.settings import kinds
from pi.settings.kinds import AREA, CAMERA, PIN, SPARE_PIN, SWITCH, TEXT, number, one_of, whole

BUTTON_COLOURS = ("green", "yellow", "red", "blue", "white", "orange", "purple", "pink", "black")
COLOUR = one_of(*BUTTON_COLOURS)


class Key(NamedTuple):
    default: object
    kind: kinds.ValueKind
    meaning: str
    #: Starts a new part of the file.
    heading: str


def _key(default: object, kind: kinds.ValueKind, meaning: str, heading: str = "") -> Any:
    return field(default=default, metadata={"key": Key(default, kind, meaning, heading)})


@dataclass(frozen=True)
class Settings:
    format: int = _key(1, one_of(1), "The version of this file's format.")

    camera: str = _key("auto", CAMERA, "Where the pictures come from.", "Camera")
    view: Literal["below", "above"] = _key(
        "below", one_of("below", "above"), "Where the camera sees the dice from."
    )
    camera_turn: int = _key(
        0, one_of(0, 90, 180, 270), "Turns the live view clockwise, to match the tray."
    )
    focus_cm: float = _key(
        0.0, number(0, 200), "From a Camera Module 3 to the glass; 0 is the build guide's distance."
    )
    mains_hz: int = _key(50, one_of(50, 60), "The mains frequency, at which room lamps flicker.")
    tray: tuple[float, float, float, float] = _key(
        (0.0, 0.0, 1.0, 1.0), AREA, "The part of the picture that is tray. Set-up finds it."
    )
    die_size: float = _key(
        0.0, number(0, 2000), "A die's width in pixels, which the table learns; 0 is unknown."
    )
    set_up: bool = _key(False, SWITCH, "Whether the first-boot set-up has been done.")
    welcomed: bool = _key(False, SWITCH, "Whether the language and the caller have been offered.")

    count: Literal["auto", "button"] = _key(
        "auto", one_of("auto", "button"), "Count dice when they rest, or wait for ROLL.", "Play"
    )
    dice_owned: int = _key(6, whole(1, 6), "Larger rolls are gathered over several throws.")
    quilt_set: str = _key("", TEXT, "The taught quilt dice in use; empty for pip or sticker dice.")
    coach: bool = _key(False, SWITCH, "Show the chances before a choice.")
    keep_corrections: bool = _key(
        True, SWITCH, "Keep a picture of the dice of each corrected roll."
    )
    corrections_mb: int = _key(100, whole(1, 100_000), "Megabytes that those pictures may fill.")

    language: str = _key(
        "en",
        one_of("en", "de", "es", "fr", "ru"),
        "The language of the screen and the caller.",
        "Screen and sound",
    )
    rotation: Literal["auto"] | int = _key(
        "auto",
        one_of("auto", 0, 90, 180, 270),
        'Turns the screen clockwise; "auto" turns an upright one by 90.',
    )
    fullscreen: Literal["auto"] | bool = _key(
        "auto", one_of("auto", True, False), 'Fill the screen; "auto" does on a Pi.'
    )
    dim_minutes: float = _key(
        5.0, number(0, 1440), "Idle minutes before the screen dims; 0 is never."
    )
    animations: bool = _key(True, SWITCH, "Animate rolls, busts and wins.")
    sound: bool = _key(True, SWITCH, "Play chimes.")
    volume: int = _key(80, whole(0, 100), "Loudness, in percent.")
    sound_device: str = _key(
        "auto", TEXT, """ALSA's name for the sound card; "auto" tries USB, HDMI, then the jack."""
    )
    caller: bool = _key(False, SWITCH, "Say the turns and rolls aloud.")
    voice: str = _key("", TEXT, "The caller's voice or model file; empty for the best one found.")

    long_press: float = _key(
        0.8, number(0.3, 5), "Seconds that make a long press of ROLL.", "Buttons and lights"
    )
    roll_colour: str = _key("green", COLOUR, "The colour of ROLL, for the screen and the caller.")
    stay_colour: str = _key("yellow", COLOUR, "The colour of STAY.")
    hold_colour: str = _key("red", COLOUR, "The colour of HOLD.")
    roll_pin: int = _key(5, PIN, "The ROLL button.")
    stay_pin: int = _key(6, PIN, "The STAY button.")
    hold_pin: int = _key(16, PIN, "The HOLD button.")
    roll_lamp_pin: int | Literal[False] = _key(12, SPARE_PIN, "The lamp in ROLL.")
    stay_lamp_pin: int | Literal[False] = _key(13, SPARE_PIN, "The lamp in STAY.")
    hold_lamp_pin: int | Literal[False] = _key(26, SPARE_PIN, "The lamp in HOLD.")
    tray_light_pin: int | Literal[False] = _key(17, SPARE_PIN, "The switch for the tray's LEDs.")


KEYS: dict[str, Key] = {each.name: each.metadata["key"] for each in fields(Settings)}

#: What set-up finds out about a real camera.
OF_THE_CAMERA = ("view", "camera_turn", "focus_cm", "tray", "die_size", "set_up")
#: What describes this machine and not the family, and so is left as it is by a restore.
OF_THE_MACHINE = (
    *OF_THE_CAMERA,
    *("camera", "mains_hz", "rotation", "fullscreen", "sound_device"),
    *(key for key in KEYS if key.endswith(("_pin", "_colour"))),
)
