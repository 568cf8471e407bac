"""The top face of one die."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Face:
    """What the players see on a die: 1 to 6 and, on quilt dice, a colour's name."""

    value: int
    colour: str | None = None

    def __str__(self) -> str:
        return f"{self.value}:{self.colour}" if self.colour else str(self.value)
