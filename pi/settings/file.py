"""Reads the settings file, and changes values in it without disturbing the rest."""

import difflib
import os
import re
import shutil
import stat
import textwrap
from pathlib import Path
from typing import Any

from pi import paths
from pi.settings import kinds, lines
from pi.settings.keys import KEYS, Settings
from pi.settings.kinds import spell
from pi.settings.lines import Statement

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
        return _interpret(path, lines.split(_read(path)))
    except SettingsError as error:
        return Settings(), [str(error)]


def change(path: Path | None = None, **values: object) -> Settings:
    """Write these values into the file, which is created if need be and is never left half done."""
    path = path or paths.settings_file()
    before = _read(path) or template()
    text = lines.split(before)
    for key, value in values.items():
        if mistake := _mistake(Statement(range(0), key, value)):
            raise SettingsError(f"{path}: {mistake}")
        _put(text, key, spell(value))
    ending = "\r\n" if "\r\n" in before else "\n"
    _write(path, (ending.join(text) + ending).encode(errors="replace"))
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


def _read(path: Path) -> str:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise SettingsError(f"{path}: not a file")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise SettingsError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    text = lines.decode(data)
    if len(data) > MOST_BYTES or len(lines.split(text)) > MOST_LINES:
        raise SettingsError(f"{path}: over the limit of {MOST_BYTES} bytes or {MOST_LINES} lines")
    for number, line in enumerate(lines.split(text), 1):
        if len(line) > LONGEST_LINE:
            raise SettingsError(f"{path}, line {number}: over {LONGEST_LINE} characters long")
    return text


def _interpret(path: Path, text: list[str]) -> tuple[Settings, list[str]]:
    values: dict[str, Any] = {}
    line_of: dict[str, int] = {}
    mistakes = []
    for statement in lines.statements(text):
        key, value, line = statement.key, statement.value, statement.lines.start + 1
        if mistake := _mistake(statement):
            mistakes.append((line, mistake))
        elif key in values:
            mistakes.append((line, f"{key} is already set on line {line_of[key]}"))
        else:
            values[key], line_of[key] = _in_type_of(KEYS[key].default, value), line
    mistakes += _part_pins(values, line_of)
    return Settings(**values), [f"{path}, line {line}: {text}" for line, text in sorted(mistakes)]


def _in_type_of(default: object, value: Any) -> object:
    if isinstance(default, tuple):
        return tuple(map(float, value))
    return float(value) if isinstance(default, float) else value


def _mistake(statement: Statement) -> str | None:
    key, value = statement.key, statement.value
    if isinstance(value, dict):
        return "this file has no [sections] or dotted keys; write each setting as key = value"
    if not key:
        return "not a setting; write key = value, or start a comment with #"
    if key not in KEYS:
        nearest = difflib.get_close_matches(key.lower()[:40], KEYS, n=1, cutoff=0)[0]
        return f"unknown key {key[:40]!r}; the nearest is {nearest!r}"
    kind, default = KEYS[key].kind, KEYS[key].default
    if value is None:
        hint = "; double any backslash" if kind in (kinds.TEXT, kinds.CAMERA) else ""
        return f"{key} must be {kind.wanted}, written like {key} = {spell(default)}{hint}"
    if key == "format" and type(value) is int and value > Settings.format:
        return "a newer dice-table wrote this file; upgrade this one"
    if not kind.accepts(value):
        return f"{key} must be {kind.wanted}, not {_shown(value)}"
    return None


def _shown(value: object) -> str:
    try:
        text = spell(value)
    except (TypeError, ValueError, RecursionError):  # a date, or something absurd
        return "that"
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
            cure = "" if key in buttons else f", or set {key} = false"
            mistakes.append((line, f"{other} and {key} are both {pin(key)}; change one{cure}"))
            values.update({k: KEYS[k].default for k in buttons} if key in buttons else {key: False})
    return mistakes


def _put(text: list[str], key: str, value: str) -> None:
    """Replace the key's statements, or else its commented default, or else add it at the end."""
    line = f"{key} = {value}"
    if found := [each.lines for each in lines.statements(text) if each.key == key]:
        first, *repeats = found
        for repeat in reversed(repeats):
            del text[repeat.start : repeat.stop]
        text[first.start : first.stop] = [line + lines.comment_on(text[first.start])]
        return
    commented = (n for n, each in enumerate(text) if re.match(rf"#\s*{key}\s*=", each))
    index = next(commented, len(text))
    text[index : index + 1] = [line]


def _write(path: Path, data: bytes) -> None:
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
