"""From above, a die is cocked if it tilts unlike the others, now or in earlier throws."""

import numpy as np
import pytest

from hardware.mock import MockCamera
from vision.look import CLASSES, Look
from vision.pose import Pose
from vision.reader import Reader
from vision.reader.detection import Detection
from vision.reader.overlaps import without_overlaps
from vision.reader.slant import Slant


def face(x, y=100, tilt=0, cocked=0.1, centre=None):
    chances, middle = np.eye(CLASSES, dtype=np.float32)[3], complex(centre or x, y)
    return Look(Pose(x, y, 50, 0), chances, cocked, tilt, middle, np.zeros(64, np.float32))


def test_a_die_that_leans_is_outvoted():
    assert Slant().with_dice([face(0, tilt=0.02), face(80, tilt=0.4j), face(160)]) == 0


def test_of_two_dice_the_one_that_looks_flatter_gives_the_slant():
    assert Slant().with_dice([face(0, tilt=0.45j, cocked=0.4), face(80, tilt=0.02)]) == 0.02


def test_a_lone_die_is_compared_with_earlier_throws_and_never_vouches_for_itself():
    slant = Slant()
    swaying = [[face(0, 300 + 20 * (step % 2), 0.4)] for step in range(30)]
    assert {slant.with_dice(dice) for dice in swaying} == {None}
    slant.with_dice([face(100, tilt=0.02), face(200, tilt=0.02)])
    assert {slant.with_dice(dice) for dice in swaying} == {0.02}


@pytest.mark.parametrize(("centres", "dice"), [((120, 125), 1), ((100, 145), 2)])
def test_two_faces_that_point_to_one_middle_are_one_die(centres, dice):
    faces = [face(x, centre=centre) for x, centre in zip((100, 145), centres, strict=True)]
    assert len(without_overlaps(map(Detection, faces))) == dice


@pytest.mark.slow
def test_a_die_that_leans_among_flat_ones_gets_no_value():
    camera, reader, t = MockCamera(seed=3, view="above"), Reader("above"), 0.0
    for _ in range(8):
        t = camera.add(3, camera.clear(t + 1), cocked=True).rest
        dice = reader.read(camera.capture(t).picture).dice
        flat = sorted(face.value for face in camera.showing[:2])
        assert sorted(die.value for die in dice if die.value) == flat
