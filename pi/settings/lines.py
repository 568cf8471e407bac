"""Splits a settings file into its statements.

tomllib tells no key's line, and stops at the first error. Parsing each statement alone gives every
complaint its line, and lets the table start with the lines that are good.
"""

import codecs
import contextlib
import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

#: A list or a text may run over this many lines.
_LONGEST_STATEMENT = 12
_ODD_SPACE = re.compile(r"[^\S\n]|[\u200b\ufeff]")
_KEY = re.compile(r"""\s*["']?([\w.-]+)""")


class Statement(NamedTuple):
    #: Its lines, as indices from 0.
    lines: range
    key: str
    #: None where the line is not TOML, which has no such value itself.
    value: object


def decode(data: bytes) -> str:
    """Text from any of Notepad's encodings."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def split(text: str) -> list[str]:
    return re.split(r"\r*\n|\r", text.rstrip("\r\n\x1a"))


def statements(lines: list[str]) -> Iterator[Statement]:
    start = 0
    while start < len(lines):
        opens = any(mark in lines[start] for mark in ("[", '"""', "'''"))
        last = min(start + (_LONGEST_STATEMENT if opens else 1), len(lines))
        for end in range(start + 1, last + 1):
            if (found := _parse("\n".join(lines[start:end]))) is not None:
                yield from (Statement(range(start, end), *pair) for pair in found.items())
                break
        else:
            end, key = start + 1, _KEY.match(lines[start])
            yield Statement(range(start, end), key[1] if key else "", None)
        start = end


def comment_on(line: str) -> str:
    """The comment at the end of a one-line statement, with the space before it."""
    marks = re.finditer(r"(?<!\s)\s*#", line)
    return next((line[mark.start() :] for mark in marks if _parse(line[: mark.start()])), "")


def _parse(text: str) -> dict[str, object] | None:
    # Text copied from a web page may hold invisible spaces that TOML does not know.
    for attempt in dict.fromkeys((text, _ODD_SPACE.sub(" ", text))):
        with contextlib.suppress(ValueError, RecursionError):
            return tomllib.loads(attempt)
    return None
