"""The kinds of value that a setting can take."""

import os
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Item

from hardware.address import is_stream
from rules.messages import listed, msg

#: The tray is at least this share of the picture's width and height.
SMALLEST_TRAY = 0.1
_NO_LETTER = re.compile("[\0-\x1f\x7f\ufeff\ud800-\udfff]")
_CAMERA_NAMES = r"auto|pi|mock|usb(:[0-9]{1,3})?"


class ValueKind(NamedTuple):
    #: What a value may be, in words.
    wanted: str
    accepts: Callable[[object], bool]
    #: A pattern for the words that are read in any letter case.
    words: str = ""

    def tidy(self, value: object) -> object:
        """`"ABOVE"` as `"above"`. Names and paths are left as they are."""
        word = value.strip().lower() if isinstance(value, str) else ""
        return word if word and re.fullmatch(self.words, word) else value


def as_toml(value: Any) -> Item:
    if isinstance(value, tuple | list):
        return tomlkit.item([as_toml(part) for part in value])
    return tomlkit.item(round(float(value), 4) if isinstance(value, float) else value)


def spell(value: object) -> str:
    return as_toml(value).as_string()


def _is_number(value: object, least: float, most: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= most


def one_of(*choices: object) -> ValueKind:
    return ValueKind(
        listed(map(spell, choices), last="or"),
        lambda value: any(type(value) is type(choice) and value == choice for choice in choices),
        "|".join(choice for choice in choices if isinstance(choice, str)),
    )


def number(least: float, most: float) -> ValueKind:
    return ValueKind(
        msg("a number from {least} to {most}", least=least, most=most),
        lambda value: _is_number(value, least, most),
    )


def whole(least: int, most: int) -> ValueKind:
    return ValueKind(
        # Translators: what a setting may be, here and in the texts nearby.
        msg("a whole number from {least} to {most}", least=least, most=most),
        lambda value: isinstance(value, int) and _is_number(value, least, most),
    )


def _is_text(value: object) -> bool:
    return isinstance(value, str) and len(value) <= 1000 and not _NO_LETTER.search(value)


def _is_camera(value: object) -> bool:
    if not isinstance(value, str) or not _is_text(value):
        return False
    return bool(re.fullmatch(_CAMERA_NAMES, value)) or is_stream(value) or os.access(value, os.R_OK)


def _is_area(value: object) -> bool:
    if not isinstance(value, list | tuple) or len(value) != 4:
        return False
    if not all(_is_number(edge, 0, 1) for edge in value):
        return False
    left, top, right, bottom = value
    return bool(round(min(right - left, bottom - top), 6) >= SMALLEST_TRAY)


SWITCH = one_of(True, False)
TEXT = ValueKind(msg("text in straight double quotes"), _is_text)
CAMERA = ValueKind(
    msg('"auto", "pi", "usb", "usb:N", "mock", an http:// or rtsp:// address, or a recording'),
    _is_camera,
    _CAMERA_NAMES,
)
AREA = ValueKind(
    msg(
        "[left, top, right, bottom], each from 0 to 1, at least {least} wide and high",
        least=str(SMALLEST_TRAY),
    ),
    _is_area,
)
PIN = ValueKind(msg("a GPIO (BCM) number from 2 to 27"), whole(2, 27).accepts)
SPARE_PIN = ValueKind(
    msg("a GPIO (BCM) number from 2 to 27, or false"),
    lambda value: value is False or PIN.accepts(value),
)
