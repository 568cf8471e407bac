"""Which graphics card has a screen, and which sound cards could be heard, on a Linux console.

Left to themselves, SDL and ALSA both often take the wrong card on a Pi.
"""

import contextlib
import re
from pathlib import Path
from typing import Literal, NamedTuple, get_args

DRM, SOUND = Path("/sys/class/drm"), Path("/proc/asound")

#: From the likeliest to have a speaker to the least. A `board` is a sound card on the Pi's pins.
Socket = Literal["usb", "board", "hdmi", "jack"]


class Connector(NamedTuple):
    #: The N of /dev/dri/cardN.
    card: int
    #: Such as DSI-1 or HDMI-A-2.
    name: str


class SoundCard(NamedTuple):
    #: ALSA's name for it, which unlike its number is the same after every boot.
    name: str
    socket: Socket

    @property
    def device(self) -> str:
        """`plughw` would not do: the Pi's HDMI takes samples only in a format of its own."""
        return f"sysdefault:CARD={self.name}"


def screens() -> list[Connector]:
    """The connectors that have a screen, a touch display first."""
    found = []
    for status in DRM.glob("card*-*/status"):
        # A writeback connector draws into memory, and may call itself connected.
        named = re.fullmatch(r"card(\d+)-(?!Writeback)(.+)", status.parent.name)
        with contextlib.suppress(OSError):
            if named and status.read_text().strip() == "connected":
                found.append(Connector(int(named[1]), named[2]))
    return sorted(found, key=lambda each: (not each.name.startswith("DSI"), each))


def display_index(screen: Connector) -> int:
    """SDL's number for a screen, among those that are connected to its card.

    SDL takes them in the kernel's order, in which a Pi 4 has its HDMI sockets before DSI.
    """

    def order(each: Connector) -> tuple[int, bool, str]:
        number = 0
        with contextlib.suppress(OSError, ValueError):  # Older kernels do not give it.
            number = int((DRM / f"card{each.card}-{each.name}" / "connector_id").read_text())
        return number, not each.name.startswith("HDMI"), each.name

    before = (each for each in screens() if each.card == screen.card and each != screen)
    return sum(order(each) < order(screen) for each in before)


def sound_cards() -> list[SoundCard]:
    """Those that play sound, best first. HDMI with no screen refuses it, and is left out."""
    found, in_use = [], {screen.name for screen in screens()}
    for folder in sorted(SOUND.glob("card[0-9]*")):
        with contextlib.suppress(OSError):
            name = (folder / "id").read_text().strip()
            port = re.fullmatch(r"vc4hdmi(\d?)", name)
            unplugged = port and f"HDMI-A-{int(port[1] or 0) + 1}" not in in_use
            if any(folder.glob("pcm*p")) and not unplugged:
                found.append(SoundCard(name, _socket(folder, name)))
    return sorted(found, key=lambda card: get_args(Socket).index(card.socket))


def _socket(folder: Path, name: str) -> Socket:
    if (folder / "usbid").exists():
        return "usb"
    if "hdmi" in name.lower():
        return "hdmi"
    return "jack" if name == "Headphones" else "board"
