"""From above, a die is cocked if it tilts unlike the others, now or in earlier throws."""

import numpy as np

from vision.look import CLASSES, Look
from vision.pose import Pose
from vision.reader.cocked import CockedDice
from vision.reader.detection import Detection
from vision.reader.overlaps import without_overlaps

PICTURE = np.zeros((400, 600, 3), np.uint8)


def cocked(dice, *tilts, y=100, evidence=10):
    chances = np.eye(CLASSES, dtype=np.float32)[3]
    poses = (Pose(80 * at, y, 50, 0) for at in range(len(tilts)))
    seen = [Look(pose, chances, 0.1, t) for pose, t in zip(poses, tilts, strict=True)]
    return dice.among(PICTURE, [Detection(each, evidence) for each in seen])


def test_one_die_leans_among_flat_ones():
    assert cocked(CockedDice("above"), 0.02, 0.4j, -0.01j) == [False, True, False]
    assert cocked(CockedDice("above"), 0.02, 0.45j) == [False, True]


def test_two_faces_that_slant_away_from_each_other_are_one_die():
    chances = np.eye(CLASSES, dtype=np.float32)[3]

    def dice(*tilts):
        seen = [Look(Pose(45 * at, 0, 50, 0), chances, 0.3, t) for at, t in enumerate(tilts)]
        return len(without_overlaps(Detection(each, evidence=8) for each in seen))

    assert (dice(0.5, -0.8), dice(0.5, 0.45)) == (1, 2)


def test_a_slanting_camera_tilts_them_all_alike():
    assert cocked(CockedDice("above"), 0.45j, 0.55j, 0.1 + 0.35j) == [False] * 3


def test_a_lone_die_is_compared_with_earlier_throws_and_never_vouches_for_itself():
    dice = CockedDice("above")
    assert cocked(CockedDice("above"), 0.4) == [False]
    cocked(dice, 0.02, y=100)
    cocked(dice, 0.01j, y=200)
    assert [cocked(dice, 0.4, y=300 + 20 * (sway % 2)) for sway in range(30)] == [[True]] * 30


def test_a_die_that_a_hand_left_in_doubt_as_it_went_is_remembered_too():
    dice = CockedDice("above")
    cocked(dice, 0.02)
    cocked(dice, 0.3, evidence=2)
    assert cocked(dice, 0.5, y=300) == [True]
