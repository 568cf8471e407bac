from collections import Counter
from pathlib import Path

import pytest

from rules.face import Face
from tools.gate.verdicts import is_worse, verdict_on
from vision.image_set import Label
from vision.reading import Die, Reading


def reading(*dice):
    return Reading(
        tuple(
            Die(die, None, 0, 0, 40) if isinstance(die, int) else Die(None, None, 0, 0, 40, 0, die)
            for die in dice
        )
    )


@pytest.mark.parametrize(
    ("read", "unknown", "verdict"),
    [
        (reading(3), 0, "right"),
        (reading(4), 0, "wrong"),
        (reading(), 0, "miscounted"),
        (reading("unreadable"), 0, "asked"),
        (None, 0, "asked"),
        (reading(3, "unknown"), 1, "right"),
        (reading(3, "cocked"), 1, "asked"),
        (reading(3), 1, "miscounted"),
        (reading(3, 3), 1, "wrong"),
        (reading(5, "unknown"), 1, "wrong"),
    ],
)
def test_verdicts_on_a_three_and_so_many_dice_with_no_value(read, unknown, verdict):
    assert verdict_on(read, Label(Path(), (Face(3),)), unknown) == verdict


def test_a_cocked_die_must_be_asked_about():
    cocked = Label(Path(), (Face(3),), cocked=True)
    assert [verdict_on(reading(die), cocked) for die in ("cocked", 3)] == ["right", "unasked"]


@pytest.mark.parametrize(
    ("new", "worse"),
    [
        ({"right": 7, "asked": 2, "miscounted": 1}, False),
        ({"right": 7, "asked": 3}, False),
        ({"right": 6, "asked": 4}, True),
        ({"right": 8, "miscounted": 2}, True),
        ({"right": 9, "wrong": 1}, True),
    ],
)
def test_more_right_pictures_do_not_pay_for_a_silent_fault(new, worse):
    assert is_worse(Counter(new), Counter(right=7, asked=2, miscounted=1)) == worse
