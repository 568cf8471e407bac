"""Numerals are read like pips, and no other mark is ever given a value."""

import cv2
import pytest

from tests.vision.drawing import (
    BLACK,
    INKS,
    WHITE,
    lay,
    lay_octahedron,
    lay_pips,
    lettered,
    photo,
    room,
    star,
)
from vision.reader import Reader


def read(picture, view="above"):
    """Each die's value, or else its doubt."""
    return [die.value or die.doubt for die in Reader(view).read(photo(picture)).dice]


def in_a_row(faces, turn=0):
    picture = room()
    for at, face in enumerate(faces):
        lay(picture, face, 65 + 70 * at, 100 + 150 * (at % 2), 52, turn + 7 * at)
    return picture


@pytest.mark.parametrize("turn", range(0, 360, 50))
def test_numerals_at_any_turn(turn):
    assert read(in_a_row([lettered(text) for text in "123456"], turn)) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    "look",
    [
        {"body": BLACK, "ink": WHITE, "weight": "Black"},
        {"body": INKS["red"], "ink": WHITE, "points": 70},
        {"body": INKS["yellow"], "points": 110},
    ],
    ids=["heavy-on-black", "small-on-red", "large-on-yellow"],
)
def test_from_below_a_numeral_gives_the_opposite_face(look):
    picture = in_a_row([lettered(text, **look) for text in "123456"], 20)
    assert read(picture, "below") == [6, 5, 4, 3, 2, 1]


def test_numeral_dice_beside_pip_dice():
    picture = lay_pips(lay(room(), lettered("2"), 200, 180, turn=200), 2, 250, 185)
    assert read(picture, "below") == [5, 2]


@pytest.mark.parametrize("view", ["below", "above"])
def test_letters_and_other_numbers_are_found_and_unknown(view):
    faces = [lettered(text) for text in "A?78K"] + [lettered("16", points=70)]
    assert read(in_a_row(faces, 30), view) == ["unknown"] * 6


def underlined(text):
    face = lettered(text, points=80)
    cv2.line(face, (42, 99), (78, 99), (*BLACK, 255), 5)
    return face


@pytest.mark.parametrize("turn", [0, 100, 200, 300])
def test_a_line_or_a_dot_tells_a_9_from_a_6(turn):
    faces = [underlined("6"), underlined("9"), lettered("9.", points=80)]
    assert read(in_a_row(faces, turn)) == [6, "unknown", "unknown"]


@pytest.mark.parametrize("radius", [0.25, 0.33, 0.42])
@pytest.mark.parametrize("points", [4, 5, 6])
def test_a_logo_in_place_of_the_one_is_unknown_and_the_pips_beside_it_are_read(points, radius):
    picture = lay(room(), star(points, radius, BLACK, WHITE), 160, 180, turn=10)
    picture = lay_pips(lay_pips(picture, 6, 260, 120), 3, 340, 250, body=BLACK, ink=WHITE)
    assert read(picture, "below") == ["unknown", 6, 3]


def test_the_reading_says_why_it_is_unsure():
    reading = Reader("below").read(photo(lay(room(), star(), 200, 180)))
    assert (reading.status, reading.reason) == ("unsure", "a die has a face that is not known")


@pytest.mark.parametrize("view", ["below", "above"])
@pytest.mark.parametrize("number", range(1, 7))
def test_a_die_that_is_no_cube_gets_no_value(number, view):
    picture = lay_octahedron(room(), number, 240, 180, turn=25 * number)
    assert read(picture, view) in ([], ["unknown"])
