"""A settings file, statement by statement.

A TOML parser tells no key's line, and stops at the first error. Parsing each statement alone gives
every complaint its line, and lets the table start with the lines that are good.
"""

import contextlib
import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

import tomlkit

from pi.settings.kinds import as_toml

#: A list or a text may run over this many lines.
_LONGEST_STATEMENT = 12
_ODD_SPACE = re.compile(r"[^\S\n]|\u200b")
_SWITCH = re.compile(r"(?i)^[^=#]+=\s*(true|false)\b")
_KEY = re.compile(r"""\s*["']?([\w.-]+)""")


class Statement(NamedTuple):
    #: Its lines, as indices from 0.
    lines: range
    key: str
    #: None where the line is not TOML, which has no such value itself.
    value: object


def statements(lines: list[str]) -> Iterator[Statement]:
    start = 0
    while start < len(lines):
        opens = any(mark in lines[start] for mark in ("[", '"""', "'''"))
        last = min(start + (_LONGEST_STATEMENT if opens else 1), len(lines))
        for end in range(start + 1, last + 1):
            if (text := _as_toml("\n".join(lines[start:end]))) is not None:
                found = tomllib.loads(text)
                yield from (Statement(range(start, end), k.lower(), v) for k, v in found.items())
                break
        else:
            end, key = start + 1, _KEY.match(lines[start])
            yield Statement(range(start, end), key[1].lower() if key else "", None)
        start = end


def put(lines: list[str], key: str, value: object) -> None:
    """Change the key's statement, or else its commented default, or else add it at the end."""
    found = [
        each.lines
        for each in statements(lines)
        if each.key == key and not isinstance(each.value, dict)
    ]
    commented = (n for n, line in enumerate(lines) if re.match(rf"(?i)#\s*{key}\s*=", line))
    start = found[0].start if found else next(commented, len(lines))
    stop = found[0].stop if found else start + 1
    for repeat in reversed(found[1:]):
        del lines[repeat.start : repeat.stop]
    statement = tomlkit.document()
    if found:
        with contextlib.suppress(ValueError, RecursionError):  # a mistake is simply replaced
            statement = tomlkit.parse(_as_toml("\n".join(lines[start:stop])) or "")
    statement[next(iter(statement), key)] = as_toml(value)
    lines[start:stop] = statement.as_string().rstrip("\n").split("\n")


def _as_toml(text: str) -> str | None:
    """TOML knows neither the invisible spaces of text from a web page, nor True with a capital."""
    tidied = _SWITCH.sub(lambda switch: switch[0].lower(), _ODD_SPACE.sub(" ", text))
    for attempt in dict.fromkeys((text, tidied)):
        with contextlib.suppress(ValueError, RecursionError):
            tomllib.loads(attempt)
            return attempt
    return None
