"""Teaching logo and picture dice in six placings, and reading them afterwards."""

import json
from functools import cache

import cv2
import numpy as np
import pytest

from rules.face import Face
from tests.vision import symbols
from tests.vision.drawing import INKS, WHITE, lay_pips, photo, room
from tests.vision.symbols import LOGO, WEATHER, CustomDie
from vision.reader import Reader
from vision.taught.memory import FaceMemory
from vision.taught.storage import TaughtSets
from vision.teaching import CustomLesson, PlacingError, teach

pytestmark = pytest.mark.slow


@cache
def taught(marks, view="below"):
    return teach(CustomDie(marks).placings(view), view)


def throw(die, tops, view="below", **look):
    rng, picture = np.random.default_rng(tops), room((190, 150, 120))
    for place, top in enumerate(tops):
        die.lay(picture, top, 90 + 150 * place, rng.integers(70, 290), rng.integers(360), view)
    return photo(picture, **look)


def values(reader, picture):
    return [die.value or die.doubt for die in reader.read(picture).dice]


@pytest.mark.parametrize(("marks", "view"), [(WEATHER, "below"), (LOGO, "below"), (LOGO, "above")])
def test_every_die_of_the_design_is_read(marks, view):
    reader, red = Reader(view, taught(marks, view)), CustomDie(marks, INKS["red"], WHITE)
    for tops in ([1, 2, 3], [4, 5, 6]):
        assert values(reader, throw(CustomDie(marks), tops, view, light=(0.4, 0.5, 0.6))) == tops
        assert values(reader, throw(red, tops, view)) == tops


@pytest.mark.parametrize("ink", [(66, 72, 76), (67, 74, 74)], ids=["faint", "fainter"])
def test_faint_pips_do_not_make_a_face_of_a_logo_die_blank(ink):
    def logo(face, _):
        symbols.house(face, (*WHITE, 255))

    die = CustomDie((logo, 2, 3, 4, 5, 6), (70, 80, 70), ink)
    assert values(Reader("below", teach(die.placings())), throw(die, [6])) == [6]


def test_faces_that_differ_only_in_colour_are_told_apart():
    def spot(colour):
        return lambda face, _: symbols.star(face, (*INKS[colour], 255))

    marks = tuple(map(spot, ("red", "yellow", "green", "blue", "purple", "black")))
    reader = Reader("below", teach(CustomDie(marks).placings()))
    for tops in ([1, 2, 3], [4, 5, 6]):
        assert values(reader, throw(CustomDie(marks), tops, light=(0.7, 0.8, 0.9))) == tops


def test_pip_dice_are_still_read_and_other_pictures_are_still_unknown():
    picture = lay_pips(lay_pips(room(), 6, 100, 100, 56), 3, 230, 250, 56)
    CustomDie((symbols.times,) * 6).lay(picture, 1, 380, 120)
    assert values(Reader("below", quilt=taught(WEATHER)), photo(picture)) == [6, 3, "unknown"]


def test_a_logo_is_unknown_until_it_is_answered_and_then_read(tmp_path):
    die, reader, memory = CustomDie(LOGO), Reader("below"), FaceMemory(TaughtSets(tmp_path))
    picture = throw(die, [1, 6])
    assert values(reader, picture) == [1, "unknown"]
    memory.learn(picture, reader.read(picture).dice[1], Face(6), "below")
    reader.custom = memory.known
    assert values(reader, throw(die, [6, 1, 6])) == [6, 1, 6]


def test_a_logo_die_whose_opposite_faces_do_not_add_up_to_seven():
    # Beneath 1 to 6 lie 2, the logo, 4, 3, 6 and 5.
    die = CustomDie((5, 6, 3, 4, symbols.star, 2))
    reader = Reader("below", quilt=teach(die.placings()))
    assert values(reader, throw(die, [1, 2, 5])) == [1, 2, 5]
    usual = CustomDie((1, 2, 3, 4, 5, 6), INKS["red"], WHITE)
    assert values(reader, throw(usual, [1, 3, 5])) == [1, 3, 5]


def test_pips_that_go_against_the_number_asked_for_are_refused():
    pictures = CustomDie(LOGO).placings()
    pictures[1], pictures[2] = pictures[2], pictures[1]
    with pytest.raises(PlacingError, match="picture 2: That did not look like 2 on top"):
        teach(pictures)


def test_pip_dice_need_no_teaching():
    with pytest.raises(PlacingError, match="need no teaching"):
        teach(CustomDie((1, 2, 3, 4, 5, 6)).placings())


def test_a_repeated_face_is_refused_and_then_traced_back():
    die, lesson = CustomDie(WEATHER), CustomLesson()
    with pytest.raises(PlacingError, match="can't see the die"):
        lesson.offer(photo(room()))
    lesson.offer(die.placing(2))
    with pytest.raises(PlacingError, match="seen this face already, as number 1") as refused:
        lesson.offer(die.placing(2))
    assert refused.value.suspects[0][:2] == pytest.approx((230, 170), abs=4)
    with pytest.raises(PlacingError, match="Show me 1 again"):
        lesson.offer(die.placing(2))
    while lesson.wanted:
        lesson.offer(die.placing(lesson.wanted))
    assert values(Reader("below", quilt=lesson.finish("x")), throw(die, [1, 2])) == [1, 2]


def test_the_commands_teach_read_and_check_custom_dice(dice_table, tmp_path):
    die, names = CustomDie(WEATHER), [f"teach-{top}.png" for top in range(1, 7)]
    for name, picture in zip(names, die.placings(), strict=True):
        cv2.imwrite(str(tmp_path / name), picture)
    (made,) = dice_table("teach", "weather", tmp_path, "--view", "below", "--json").json
    assert made["custom"] == [1, 2, 3, 4, 5, 6]

    cv2.imwrite(str(thrown := tmp_path / "a.png"), throw(die, [2, 5]))
    (untaught,) = dice_table("read", thrown, "--view", "below", "--json").json
    assert [(die["value"], die["doubt"]) for die in untaught["dice"]] == [(None, "unknown")] * 2
    assert dice_table("read", thrown, "--view", "below", "--quilt", "weather").out.endswith(
        ": 2 5\n"
    )

    (tmp_path / "set.toml").write_text(f'dice = "custom"\nteach = {json.dumps(names)}')
    (tmp_path / "labels.jsonl").write_text('{"file": "a.png", "values": [2, 5]}')
    assert dice_table("check", tmp_path, "--json").json[0]["right"] == 1


@pytest.mark.parametrize("name", ["logo-one", "symbols-weather"])
def test_ray_traced_dice_are_taught_from_one_die(dice_table, shared, name):
    folder = shared / "image-sets" / "below" / name
    assert dice_table("check", folder, "--min-right", 97, "--max-wrong", 0).status == 0
