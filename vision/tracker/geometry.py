"""Places in the picture, and how two dice lie to each other."""

from dataclasses import replace

from vision.reading import Die
from vision.tracker.limits import LIFTED, PARALLEL

#: A place or a step in pixels, as x + yj, so that steps add up and `abs` gives a distance.
Point = complex


def place_of(die: Die) -> Point:
    return complex(die.x, die.y)


def moved(die: Die, step: Point) -> Die:
    return replace(die, x=die.x + step.real, y=die.y + step.imag) if step else die


def widths_apart(one: Die, other: Die) -> float:
    return abs(place_of(one) - place_of(other)) / one.size


def lie_parallel(one: Die, other: Die) -> bool:
    return abs((one.angle - other.angle + 45) % 90 - 45) < PARALLEL


def lie_as_low(one: Die, other: Die) -> bool:
    """A die that pauses in the air has another size. One in doubt is measured less well."""
    slack = LIFTED ** (4 if one.doubt or other.doubt else 2)
    return 1 / slack < other.size / one.size < slack


def show_alike(one: Die, other: Die) -> bool:
    """Whether both were read, and as the same face."""
    return one.value is not None and (one.value, one.colour) == (other.value, other.colour)


def may_show_alike(one: Die, other: Die) -> bool:
    return bool(one.doubt or other.doubt) or show_alike(one, other)
