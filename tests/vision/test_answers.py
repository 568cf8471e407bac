"""What the table learns from answers and corrections, and what it must not."""

import math
import os

import numpy as np
import pytest

from rules.face import Face
from tests.vision import symbols
from tests.vision.drawing import INKS, WHITE, QuiltDice, Style, in_turn, lay_pips, photo, room
from tests.vision.symbols import WEATHER, CustomDie
from tests.vision.test_quilt import SETS, faces, taught
from vision.pose import Pose
from vision.reader import Reader
from vision.reading import Die
from vision.taught import memory as memory_module
from vision.taught.custom import CustomFace, CustomSet
from vision.taught.memory import FaceMemory
from vision.taught.sample import Sample
from vision.taught.storage import TaughtSets


def thrown(mark, seed=0, doubt="unknown", light=(1, 1, 1), **colours):
    """A picture with this mark on the glass, and the die as a reader would place it: roughly."""
    rng = np.random.default_rng(seed)
    x, y, turn = *rng.uniform(70, 130, 2), rng.uniform(0, 360)
    picture = CustomDie((mark,) * 6, **colours).lay(room(shape=(200, 200)), 1, x, y, turn)
    x, y, size, angle = rng.normal((x, y, 56, turn), (1, 1, 2, 2))
    return photo(picture, seed, light), Die(None, None, x, y, size, angle % 90, doubt)


@pytest.fixture
def sets(tmp_path):
    return TaughtSets(tmp_path / "sets")


@pytest.fixture
def memory(sets):
    return FaceMemory(sets)


def recalled(memory, mark, seeds=(1, 2, 3), view="below", **look):
    tops = (memory.recall(*thrown(mark, seed, **look), view) for seed in seeds)
    return {top and top.value for top in tops}


def test_one_answer_holds_at_any_turn_in_any_light_and_after_a_restart(memory, sets):
    assert recalled(memory, symbols.star) == {None}
    memory.learn(*thrown(symbols.star), Face(6), "below")
    assert recalled(memory, symbols.star, range(1, 9)) == {6}
    assert recalled(FaceMemory(sets), symbols.star, light=(0.3, 0.4, 0.5)) == {6}
    assert sets.names() == []


@pytest.mark.parametrize("known", [*WEATHER, symbols.times])
@pytest.mark.slow
def test_a_learnt_face_gives_no_value_to_any_other(memory, known):
    memory.learn(*thrown(known), Face(3), "below")
    for mark in (*WEATHER, symbols.times, symbols.blank, 1, 5):
        assert recalled(memory, mark, (1, 2)) == {3 if mark is known else None}


def test_a_design_is_known_on_another_body_but_another_ink_is_another_face(memory):
    memory.learn(*thrown(symbols.star, ink=INKS["red"]), Face(6), "below")
    assert recalled(memory, symbols.star, body=INKS["blue"], ink=WHITE) == {6}
    assert recalled(memory, symbols.star, ink=INKS["green"]) == {None}
    memory.learn(*thrown(symbols.star, ink=INKS["green"]), Face(3), "below")
    assert recalled(memory, symbols.star, ink=INKS["red"]) == {6}
    assert recalled(memory, symbols.star, ink=INKS["green"]) == {3}


def test_what_was_learnt_from_below_says_nothing_from_above(memory):
    memory.learn(*thrown(symbols.star), Face(6), "below")
    assert recalled(memory, symbols.star, view="above") == {None}


def test_only_a_flat_face_that_shows_something_is_learnt_and_only_once(memory):
    assert memory.learn(*thrown(symbols.star, doubt="cocked"), Face(6), "below") is None
    assert memory.learn(*thrown(symbols.blank), Face(6), "below") is None
    assert memory.learn(*thrown(symbols.star), Face(6), "below")
    assert memory.learn(*thrown(symbols.star, 1), Face(6), "below") is None
    assert len(memory.learnt) == 1


def test_an_answer_can_be_taken_back_and_put_back(memory, sets):
    face = memory.learn(*thrown(symbols.star), Face(4), "below")
    memory.take_back(face)
    assert recalled(memory, symbols.star) == recalled(FaceMemory(sets), symbols.star) == {None}
    memory.restore(face)
    assert recalled(memory, symbols.star) == recalled(FaceMemory(sets), symbols.star) == {4}
    assert memory.learnt_sets.forgotten.names() == []


def test_a_correction_takes_back_only_the_answer_that_it_contradicts(memory):
    star = memory.learn(*thrown(symbols.star), Face(4), "below")
    memory.learn(*thrown(symbols.house), Face(2), "below")
    memory.learn(*thrown(symbols.star, 1, None), Face(4), "below")
    memory.learn(*thrown(3, 1, None), Face(6), "below")
    assert memory.forgotten == []
    memory.learn(*thrown(symbols.star, 1, None), Face(6), "below")
    assert [face.name for face in memory.forgotten] == [star.name]
    assert (recalled(memory, symbols.star), recalled(memory, symbols.house)) == ({6}, {2})


@pytest.mark.parametrize("answer", [Face(6), None])
def test_a_wrong_answer_about_plain_pips_is_not_learnt_and_would_change_nothing(memory, answer):
    picture, die = thrown(3, doubt=None)
    assert memory.learn(picture, die, answer, "below") is None
    pose = Pose(die.x, die.y, die.size, math.radians(die.angle))
    planted = CustomSet("", [CustomFace(answer, "below", Sample.at(picture, pose), alone=True)])
    assert faces(Reader("below", custom=planted), picture) == [Face(4)]


@pytest.mark.parametrize("answer", [Face(6, "red"), Face(1, "green"), Face(1), None])
def test_a_wrong_answer_about_a_taught_quilt_face_changes_nothing(memory, answer):
    quilt, picture = taught("rainbow"), photo(SETS["rainbow"].lay(room(), 0, 1, 200, 200))
    (die,) = Reader("below", quilt).read(picture).dice
    memory.learn(picture, die, answer, "below", quilt)
    assert faces(Reader("below", quilt, custom=memory.known), picture) == [Face(1, "red")]


def test_a_thing_that_is_no_die_is_passed_over_until_that_is_forgotten(memory, sets):
    def tray(x, turn):
        picture = lay_pips(room(), 2, 100, 100, 56)
        CustomDie((symbols.star,) * 6).lay(picture, 1, 380, 90)
        return photo(
            CustomDie((symbols.house,) * 6, INKS["blue"], WHITE).lay(picture, 1, x, 250, turn)
        )

    def read():
        dice = Reader("below", custom=FaceMemory(sets).known).read(tray(260, 110)).dice
        return [die.value or die.doubt for die in dice]

    learnt = memory.learn(tray(220, 0), Reader("below").read(tray(220, 0)).dice[1], None, "below")
    assert read() == [2, "unknown"]
    memory.take_back(learnt)
    assert read() == [2, "unknown", "unknown"]


def test_an_answer_about_another_makers_quilt_die_holds_for_that_face_alone(memory):
    dice = QuiltDice(in_turn("green", "red", "blue"), Style(0.9, inverted=(3,)))

    def alone(die, x, turn):
        return photo(dice.lay(room(), die, 4, x, 200, turn))

    (die,) = Reader("below").read(alone(0, 200, 0)).dice
    assert die.doubt == "untaught"
    memory.learn(alone(0, 200, 0), die, Face(4, "red"), "below")
    reader = Reader("below", custom=memory.known)
    assert [faces(reader, alone(die, 300, 70)) for die in range(3)] == [
        [Face(4, "red")],
        [None],
        [None],
    ]


def test_plain_pip_dice_cost_no_look_at_any_stored_face(memory, monkeypatch):
    memory.learn(*thrown(symbols.star), Face(6), "below")
    picture = photo(lay_pips(lay_pips(room(), 2, 100, 100), 4, 300, 200))
    reader = Reader("below", taught("rainbow"), custom=memory.known)
    monkeypatch.delattr(Sample, "look")
    monkeypatch.delattr(Sample, "outlines")
    assert faces(reader, picture) == [Face(2), Face(4)]


def test_answers_about_faces_that_are_much_alike_do_not_take_each_other_back(memory):
    marks = {1: symbols.cloud, 2: symbols.umbrella, 3: symbols.rain}
    for top, mark in marks.items():
        memory.learn(*thrown(mark), Face(top), "below")
    assert [recalled(memory, mark) for mark in marks.values()] == [{1}, {2}, {3}]


def test_a_second_answer_replaces_the_first(memory):
    memory.learn(*thrown(symbols.star), Face(4), "below")
    memory.learn(*thrown(symbols.star, 5), Face(6), "below")
    assert recalled(memory, symbols.star) == {6}


def test_a_full_disk_costs_no_answer(memory, sets, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        memory.learn(*thrown(symbols.star), Face(6), "below")
        memory.reload()
    assert "could not save" in memory.fault and recalled(memory, symbols.star) == {6}
    memory.learn(*thrown(symbols.house), Face(1), "below")
    assert not memory.fault and recalled(FaceMemory(sets), symbols.star) == {6}


def test_past_the_limit_faces_are_asked_about_and_none_is_lost(memory, monkeypatch):
    monkeypatch.setattr(memory_module, "MOST_LEARNT", 1)
    memory.learn(*thrown(symbols.star), Face(6), "below")
    assert memory.learn(*thrown(symbols.house), Face(1), "below") is None
    assert recalled(memory, symbols.star) == {6}
