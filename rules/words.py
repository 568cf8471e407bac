"""Small pieces of English, written so that they can be both shown and spoken."""

from collections.abc import Iterable


def listed(things: Iterable[object], last: str = "and") -> str:
    """`1, 2 and 5`."""
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, one: str, many: str | None = None) -> str:
    """`1 point`, `2 points`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
