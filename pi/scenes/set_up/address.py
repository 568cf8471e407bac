"""Typing the address of a phone's stream. Only a desktop offers this, so there is a keyboard."""

import re
from collections.abc import Callable

from display.events import ENTER, ERASE, Button
from display.screens.cameras import AddressView
from display.views import Buttons, View
from hardware.address import is_stream
from pi.table.menu import BACK
from pi.table.stage import Scene, Stage
from rules.messages import msg

LONGEST = 500
_EXAMPLE, _WITH_PASSWORD = (
    "http://192.168.1.23:8080/video",
    "rtsp://NAME:PASSWORD@192.168.1.23/live",
)
#: What cannot be a password, even in half an address: its kind, a host's number, a port, a path.
_PLAIN = re.compile(r"(\w+:/+)?\d+(\.\d+){3}(:\d*)?(/[^=@]*)?")


class TypeAddress(Scene):
    def __init__(self, stage: Stage, text: str, accept: Callable[[str], None]) -> None:
        super().__init__(stage)
        self._text, self._accept, self._complaint = text, accept, ""

    def view(self) -> View:
        return AddressView(
            title=msg("Type the address of the phone's stream"),
            text=masked(self._text),
            keys=(),
            paragraphs=(
                msg("Start an IP camera app on the phone, on the same Wi-Fi as this computer."),
                msg("It shows an address such as {address}", address=_EXAMPLE),
                msg("With a password, it is like {address}", address=_WITH_PASSWORD),
            ),
            note=self._complaint or msg("Then press Enter."),
            buttons=Buttons(msg("Try it"), "", "", BACK),
        )

    def press(self, button: Button) -> None:
        if button == "roll":
            self.typed(ENTER)

    def typed(self, text: str) -> None:
        self._complaint = ""
        if text == ERASE:
            self._text = self._text[:-1]
        elif text != ENTER:
            self._text = (self._text + text.strip())[:LONGEST]
        elif is_stream(address := self._text if ":/" in self._text else f"http://{self._text}"):
            self._accept(address)
            self.stage.pop()
        else:
            self._complaint = msg("An address begins with http:// or rtsp://")


def masked(text: str) -> str:
    """With dots for all that may be a password: from a colon to an @, and after an equals sign."""
    if _PLAIN.fullmatch(text):
        return text
    kind = found[0] if (found := re.match(r"(?i)(https?|rtsp):/*", text)) else ""
    login, at, place = text.removeprefix(kind).rpartition("@")
    if not at and not _PLAIN.match(place):
        login, place = place, ""
    if "=" in login:  # The @ may itself be part of a password in the query.
        login, at, place = login + at + place, "", ""
    return kind + _dotted(login, "[:=]") + at + _dotted(place, "=")


def _dotted(text: str, after: str) -> str:
    return re.sub(rf"(?<={after}).*", lambda secret: "•" * len(secret[0]), text)
