"""Reads the settings file, and changes values in it without disturbing the rest."""

import difflib
import os
import stat
import textwrap
from pathlib import Path
from typing import Any

from hardware.address import without_secrets
from pi import paths
from pi.settings import kinds, lines
from pi.settings.keys import KEYS, Settings
from pi.settings.kinds import spell
from rules.messages import joined, msg
from vision.files import NOT_TEXT, text_lines, write_whole
from vision.reading import Viewpoint

#: A larger file is refused unread. The one that the table writes has about 100 lines.
MOST_BYTES, MOST_LINES, LONGEST_LINE = 100_000, 1000, 2000

_PREAMBLE = """\
# Settings of the dice table. Restart the table after changing them.
# A line that starts with # shows the default: take the # away to change it.
"""


class SettingsError(ValueError):
    """The text names the file, the line and the cause."""


def load(path: Path | None = None) -> Settings:
    """The settings, or the defaults if there is no file. Any mistake raises SettingsError."""
    settings, complaints = load_what_is_good(path)
    if complaints:
        raise SettingsError(complaints[0])
    return settings


def load_what_is_good(path: Path | None = None) -> tuple[Settings, list[str]]:
    """The settings with defaults in place of mistakes, and a complaint for each of those."""
    path = path or paths.settings_file()
    try:
        return _interpret(path, _read(path))
    except SettingsError as error:
        return Settings(), [str(error)]


def stated_view(path: Path | None = None) -> Viewpoint | None:
    """The camera's view, if set-up or a person has given it. The key's default is no answer."""
    path = path or paths.settings_file()
    try:
        values = _values(_read(path))[0]
    except SettingsError:
        return None
    return values.get("view", Settings.view if values.get("set_up") else None)


def change(path: Path | None = None, **values: object) -> Settings:
    """Write these values into the file, which is created if need be and is never left half done."""
    path = path or paths.settings_file()
    text = _read(path) or template().splitlines()
    for key, value in values.items():
        if mistake := _mistake(key, value):
            raise SettingsError(_about(path, mistake))
        lines.put(text, key, value)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, "".join(line + os.linesep for line in text).encode())
    return _interpret(path, text)[0]


def template() -> str:
    """The file as the table first writes it. Defaults are comments, so a release can mend one."""
    parts = [_PREAMBLE]
    for name, key in KEYS.items():
        if key.heading:
            parts.append(f"\n## {key.heading}\n")
        plain = key.kind in (kinds.TEXT, kinds.SWITCH) or name == "format"
        comment = key.meaning if plain else f"{key.meaning} It may be {key.kind.wanted}."
        parts.append(textwrap.fill(comment, 78, initial_indent="## ", subsequent_indent="## "))
        parts.append(f"{'' if name == 'format' else '#'}{name} = {spell(key.default)}\n")
    return "\n".join(parts)


def _read(path: Path) -> list[str]:
    """The file's lines. Raises for a file that must be neither used nor rewritten."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise SettingsError(_about(path, msg("not a file")))
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise SettingsError(_about(path, (error.strerror or str(error)).lower())) from None
    too_large = msg(
        "over the limit of {size} bytes or {lines} lines", size=MOST_BYTES, lines=MOST_LINES
    )
    if len(data) > MOST_BYTES:
        raise SettingsError(_about(path, too_large))
    rows = list(text_lines([data], MOST_BYTES))
    if len(rows) > MOST_LINES:
        raise SettingsError(_about(path, too_large))
    for number, row in enumerate(rows, 1):
        if NOT_TEXT in row:
            not_text = msg("this is not UTF-8 text; save the file as UTF-8")
            raise SettingsError(_about(path, not_text, number))
        if len(row) > LONGEST_LINE:
            too_long = msg("over the limit of {most} characters on a line", most=LONGEST_LINE)
            raise SettingsError(_about(path, too_long, number))
    for where, key, value in lines.statements(rows):
        if key == "format" and type(value) is int and value > Settings.format:
            newer = msg("a newer dice-table wrote this file; upgrade this one")
            raise SettingsError(_about(path, newer, where.start + 1))
    return rows


def _about(path: Path, mistake: str, line: int | None = None) -> str:
    place = str(path)
    if line:
        place = msg("{file}, line {line}", file=place, line=str(line))
    return joined(": ", (place, mistake))


def _interpret(path: Path, text: list[str]) -> tuple[Settings, list[str]]:
    values, mistakes = _values(text)
    return Settings(**values), [_about(path, text, line) for line, text in sorted(mistakes)]


def _values(text: list[str]) -> tuple[dict[str, Any], list[tuple[int, str]]]:
    """The good values that the file gives, and each mistake with its line."""
    values: dict[str, Any] = {}
    line_of: dict[str, int] = {}
    mistakes = []
    for statement in lines.statements(text):
        key, line = statement.key, statement.lines.start + 1
        value = KEYS[key].kind.tidy(statement.value) if key in KEYS else statement.value
        if mistake := _mistake(key, value):
            mistakes.append((line, mistake))
        elif key in values:
            twice = msg("{key} is already set on line {line}", key=key, line=line_of[key])
            mistakes.append((line, twice))
        else:
            values[key], line_of[key] = _in_type_of(KEYS[key].default, value), line
    return values, mistakes + _part_pins(values, line_of)


def _in_type_of(default: object, value: Any) -> object:
    if isinstance(default, tuple):
        return tuple(map(float, value))
    return float(value) if isinstance(default, float) else value


def _mistake(key: str, value: object) -> str | None:
    """`value` is None for a line that is not TOML."""
    if isinstance(value, dict):
        return msg("this file has no [sections] or dotted keys; write each setting as key = value")
    if not key:
        return msg("not a setting; write key = value, or start a comment with #")
    if key not in KEYS:
        nearest = difflib.get_close_matches(key[:40], KEYS, n=1, cutoff=0)[0]
        return msg(
            "unknown key {key}; the nearest is {nearest}",
            key=repr(without_secrets(key)[:40]),
            nearest=repr(nearest),
        )
    kind = KEYS[key].kind
    if value is None:
        example = f"{key} = {spell(KEYS[key].default)}"
        # Translators: {wanted} is such as "a number from 0 to 5". A colon may go before it.
        said = msg(
            "{key} must be {wanted}, written like {example}",
            key=key,
            wanted=kind.wanted,
            example=example,
        )
        if kind in (kinds.TEXT, kinds.CAMERA):
            return joined("; ", (said, msg("double any backslash")))
        return said
    if not kind.accepts(value):
        return msg(
            "{key} must be {wanted}, not {value}", key=key, wanted=kind.wanted, value=_shown(value)
        )
    return None


def _shown(value: object) -> str:
    try:
        text = without_secrets(spell(value))
    except (TypeError, ValueError, RecursionError):  # a date, or something absurd
        return "..."
    return text if len(text) <= 40 else text[:40] + "..."


def _part_pins(values: dict[str, Any], line_of: dict[str, int]) -> list[tuple[int, str]]:
    """Where two things share a pin, a light gives way, and buttons go back to their defaults."""

    def pin(key: str) -> object:
        return values.get(key, KEYS[key].default)

    buttons = [key for key in KEYS if KEYS[key].kind is kinds.PIN]
    keys = buttons + [key for key in KEYS if KEYS[key].kind is kinds.SPARE_PIN]
    mistakes = []
    for index, key in enumerate(keys):
        other = next((each for each in keys[:index] if pin(key) and pin(each) == pin(key)), None)
        if other:
            line = max(line_of.get(key, 0), line_of.get(other, 0))
            names = {"other": other, "key": key, "pin": pin(key)}
            if key in buttons:
                said = msg("{other} and {key} are both {pin}; change one", **names)
            else:
                said = msg(
                    "{other} and {key} are both {pin}; change one, or set {key} = false", **names
                )
            mistakes.append((line, said))
            values.update({k: KEYS[k].default for k in buttons} if key in buttons else {key: False})
    return mistakes
