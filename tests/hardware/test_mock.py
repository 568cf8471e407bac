"""The mock camera: fair, repeatable, and drawn as it says."""

import collections
import itertools
import math

import cv2
import numpy as np
import pytest

from hardware.errors import CameraError
from hardware.mock import KEEPING, MISHAPS, ROUGH, MockCamera
from hardware.mock.scene import DIE_PIXELS, HEIGHT, WIDTH
from rules.blocks import STICKER_COLOURS, STICKER_DICE
from rules.face import Face


def values(camera, count, throws):
    """Each throw's values, with nothing drawn."""
    found, t = [], 0.0
    for _ in range(throws):
        throw = camera.throw(count, t)
        found.append([face.value for face in throw.faces])
        camera.scene(t := throw.until)
    return found


def face_seen(picture, pose):
    """The face that the camera sees, cut out and set square."""
    centre = (WIDTH / 2 + pose.x * DIE_PIXELS, HEIGHT / 2 + pose.y * DIE_PIXELS)
    turn = cv2.getRotationMatrix2D(centre, math.degrees(pose.yaw), 1)
    side = round(0.88 * DIE_PIXELS)
    return cv2.getRectSubPix(cv2.warpAffine(picture, turn, (WIDTH, HEIGHT)), (side, side), centre)


def lying(camera, t):
    return [cube.pose for cube in camera.scene(t).cubes if cube.pose.lift == cube.pose.tilt == 0]


def test_600_throws_show_all_faces_evenly_and_the_dice_are_independent():
    throws = values(MockCamera(seed=1), 2, 600)

    def chi_square(counts, kinds):
        expected = counts.total() / kinds
        assert len(counts) == kinds
        return sum((count - expected) ** 2 / expected for count in counts.values())

    # The limits are the 99th percentiles for 5 and 35 degrees of freedom.
    assert chi_square(collections.Counter(itertools.chain(*throws)), 6) < 15.09
    assert chi_square(collections.Counter(map(tuple, throws)), 36) < 57.34


def test_a_seed_repeats_the_values_and_the_pixels():
    assert (
        values(MockCamera(7), 3, 20) == values(MockCamera(7), 3, 20) != values(MockCamera(8), 3, 20)
    )
    first, second = MockCamera(7), MockCamera(7)
    for camera in (first, second):
        camera.throw(3, 0)
    assert np.array_equal(first.capture(0.3).picture, second.capture(0.3).picture)


def test_the_face_on_the_glass_is_the_one_opposite_the_truth():
    camera = MockCamera(seed=2)
    throw = camera.throw(6, 0, faces=[1, 2, 3, 4, 5, 6])
    picture = camera.capture(throw.rest).picture
    pips = [
        cv2.connectedComponents((face_seen(picture, pose)[..., 1] < 100).astype(np.uint8))[0] - 1
        for pose in lying(camera, throw.rest)
    ]
    assert pips == [7 - face.value for face in throw.faces] == [6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize("top", range(1, 7))
def test_a_row_for_teaching_has_the_sticker_dice_in_order(top):
    camera = MockCamera(dice="quilt")
    camera.throw(2, 0)
    camera.lay([top] * 3, 5)
    assert camera.showing == tuple(Face(top, die[top]) for die in STICKER_DICE)
    poses = lying(camera, 5)
    assert poses == sorted(poses, key=lambda pose: pose.x)
    for pose, die in zip(poses, STICKER_DICE, strict=True):
        face = face_seen(camera.capture(5).picture, pose)[..., ::-1]
        assert (
            np.abs(face - np.array(STICKER_COLOURS[die[7 - top]])).max(axis=2) < 12
        ).mean() > 0.1


def test_side_faces_show_toward_the_middle():
    camera = MockCamera()
    empty = camera.capture(0).picture
    camera.lay_corners(1)
    changed = cv2.absdiff(camera.capture(1).picture, empty).max(axis=2) > 8
    for pose in lying(camera, 1):
        x, y = round(WIDTH / 2 + pose.x * DIE_PIXELS), round(HEIGHT / 2 + pose.y * DIE_PIXELS)
        inward = -round(math.copysign(0.7 * DIE_PIXELS, pose.x))
        assert changed[y, x + inward] and not changed[y, x - inward]


def test_dice_move_until_they_rest_and_then_it_is_one_read_only_array():
    camera = MockCamera(seed=3)
    throw = camera.throw(2, 0)
    last = [camera.capture(throw.rest - back / 30).picture for back in (2, 1, 0)]
    assert all(cv2.absdiff(*pair).max() > 40 for pair in itertools.pairwise(last))
    assert camera.capture(100).picture is last[-1]
    assert not last[-1].flags.writeable
    assert camera.busy(throw.rest - 0.01) and not camera.busy(throw.rest)


@pytest.mark.parametrize("count", [1, 3, 6])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_every_mishap_ends_with_its_faces_flat_and_still(mishap, count):
    camera = MockCamera(seed=4, dice="quilt")
    before = camera.throw(count, 0)
    throw = camera.throw(count, before.until, mishap)
    poses = lying(camera, throw.rest + 0.5)
    assert [pose.top for pose in poses] == [face.value for face in throw.faces]
    assert poses == lying(camera, throw.rest) != lying(camera, throw.rest - 0.02)
    assert len(throw.faces) == count
    assert not camera.busy(throw.until)
    assert mishap != "same" or throw.faces == before.faces


def staged(mishap):
    camera = MockCamera(seed=5)
    throw = camera.throw(3, 0, mishap)
    moments = [(t / 10, camera.scene(t / 10)) for t in range(round(throw.until * 10))]
    before = [scene for t, scene in moments if t < throw.rest]
    return before, [scene for t, scene in moments if t >= throw.rest]


def tenths(scenes, flat, others):
    """For how long just so many dice lie flat, beside so many that do not."""
    kinds = ([c.pose.lift == c.pose.tilt == 0 for c in scene.cubes] for scene in scenes)
    return sum((kind.count(True), kind.count(False)) == (flat, others) for kind in kinds)


@pytest.mark.parametrize(
    ("mishap", "flat", "others", "least"),
    [
        ("held", 0, 3, 20),
        ("late", 2, 0, 10),
        ("missing", 2, 0, 19),
        ("spin", 2, 1, 28),
        ("cocked", 2, 1, 20),
    ],
)
def test_mishaps_before_the_rest_last_long_enough_to_tempt(mishap, flat, others, least):
    assert tenths(staged(mishap)[0], flat, others) >= least


def test_mishaps_after_the_rest_do_what_they_say():
    for mishap, moved in (("bump", 3), ("slide", 1)):
        first, *_, last = staged(mishap)[1]
        pairs = list(zip(first.cubes, last.cubes, strict=True))
        assert sum(a != b for a, b in pairs) == moved
        assert all(a.pose.top == b.pose.top for a, b in pairs)
    assert [scene.lamp for scene in staged("lamp")[1][::15]] == [True, False]
    assert all(tenths(staged("tidy")[1], left, 0) >= 7 for left in (3, 2, 1, 0))
    for mishap, kind in (("hover", "hand"), ("people", "head")):
        figures = [scene.figures[0] for scene in staged(mishap)[1][:10]]
        assert {figure.kind for figure in figures} == {kind} and len(set(figures)) == 10


def test_a_throw_cuts_short_whatever_was_going_on():
    camera = MockCamera(seed=6)
    for t, mishap in enumerate(["missing", "held", "tidy", "cocked", "late"]):
        camera.throw(3, t / 2, mishap)
    throw = camera.throw(2, 2.5)
    for t in range(30):
        assert [c.pose.top for c in camera.scene(throw.rest + t / 3).cubes] == [
            face.value for face in throw.faces
        ]


def test_dice_never_overlap_and_nothing_piles_up():
    camera, t = MockCamera(seed=7), 0.0
    for mishap in MISHAPS * 10:
        t = camera.throw(6, t, mishap).until
        places = [(pose.x, pose.y) for pose in lying(camera, t)]
        assert all(math.dist(*pair) > 1.41 for pair in itertools.combinations(places, 2))
    camera.scene(t + 2)
    assert len(camera._dice) <= 6 and not camera._people and not camera._switches


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"count": 0}, "at least one"),
        ({"count": 17}, "0 to 16"),
        ({"count": 2, "faces": [1]}, "1 faces"),
        ({"count": 1, "faces": [7]}, "no mock die"),
        ({"count": 1, "faces": [Face(1, "green")]}, "no mock die"),
        ({"count": 1, "mishap": "flood"}, "choose from hover"),
    ],
)
def test_an_impossible_throw_is_refused_and_changes_nothing(arguments, complaint):
    camera = MockCamera()
    throw = camera.throw(2, 0)
    with pytest.raises(ValueError, match=complaint):
        camera.throw(t=5, **arguments)
    assert camera.showing == throw.faces


def test_it_can_be_unplugged():
    camera = MockCamera()
    camera.plugged_in = False
    with pytest.raises(CameraError):
        camera.capture(0)


def tops(poses):
    return sorted(pose.top for pose in poses)


def test_a_toppled_die_shows_a_side_face_until_it_is_turned_back():
    camera = MockCamera(seed=1)
    first = camera.throw(2, 0, faces=[3, 1])
    throw = camera.throw_again(1, first.until, [3], "topple", faces=[4])
    assert (throw.faces, throw.kept) == ((Face(4),), (Face(3),))
    assert tops(lying(camera, throw.rest)) in ([1, 4], [2, 4], [4, 5], [4, 6])
    assert tops(lying(camera, camera.turn_back(throw.until))) == [3, 4]


@pytest.mark.parametrize("way", [way for way in KEEPING if way != "topple"])
def test_each_way_of_keeping_does_what_it_says(way):
    camera = MockCamera(seed=1)
    first = camera.throw(5, 0, faces=[3, 3, 1, 2, 6])
    before = {pose for pose in lying(camera, first.rest) if pose.top == 3}
    throw = camera.throw_again(3, first.until, [3, Face(3)], way, faces=[4, 5, 6])
    assert (throw.faces, throw.kept) == ((Face(4), Face(5), Face(6)), (Face(3), Face(3)))
    after = lying(camera, throw.rest)
    assert tops(after) == ([4, 5, 6] if way == "away" else [3, 3, 4, 5, 6])
    assert len(before & set(after)) == {"leave": 2, "knock": 1}.get(way, 0)
    assert not camera.busy(throw.until)
    assert tops(lying(camera, camera.put_back(throw.until))) == [3, 3, 4, 5, 6]


def test_dice_kept_from_earlier_throws_can_be_left_alone():
    camera = MockCamera(seed=1)
    t = camera.throw(4, 0, faces=[1, 2, 3, 4]).until
    t = camera.throw_again(3, t, [1], faces=[1, 5, 6], leave_older=True).until
    t = camera.throw_again(2, t, [1], faces=[2, 2], leave_older=True).until
    assert tops(lying(camera, t)) == [1, 1, 2, 2]


def test_a_kept_face_that_no_die_shows_is_set_down_after_the_throw():
    camera = MockCamera(seed=1)
    throw = camera.throw_again(1, 0, [4, 4], faces=[2])
    assert tops(lying(camera, 1)) == [2]
    assert tops(lying(camera, throw.rest)) == [2, 4, 4]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [({"count": 0}, "at least one"), ({"way": "hide"}, "choose from"), ({"keep": [7]}, "no mock")],
)
def test_an_impossible_keep_is_refused_and_changes_nothing(arguments, complaint):
    camera = MockCamera()
    throw = camera.throw(2, 0)
    with pytest.raises(ValueError, match=complaint):
        camera.throw_again(**{"count": 1, "t": 5, **arguments})
    assert camera.showing == throw.faces


def test_from_above_the_top_faces_show():
    camera = MockCamera(seed=2, view="above")
    throw = camera.throw(6, 0, faces=[1, 2, 3, 4, 5, 6])
    picture = camera.capture(throw.rest).picture
    dark = [face_seen(picture, pose)[..., 1] < 80 for pose in lying(camera, throw.rest)]
    assert [cv2.connectedComponents(each.astype(np.uint8))[0] - 1 for each in dark] == [
        *range(1, 7)
    ]


@pytest.mark.parametrize(("view", "hidden"), [("above", True), ("below", False)])
def test_a_cup_hides_the_dice_from_above_only(view, hidden):
    camera = MockCamera(seed=2, view=view)
    camera.add_by_cup(5, 0)
    picture = camera.capture(1.2).picture
    ivory = [face_seen(picture, pose)[..., 0].max() > 200 for pose in lying(camera, 1.2)]
    assert ivory == [not hidden] * 5


@pytest.mark.parametrize("kind", [kind for kind in ROUGH if kind != "stall"])
def test_a_rough_camera_changes_the_picture_of_a_still_tray(kind):
    camera = MockCamera()
    camera.rough = kind
    first, *later = (camera.capture(frame / 30).picture for frame in range(0, 30, 4))
    assert max(cv2.absdiff(first, each).max() for each in later) > 20


def test_a_stall_repeats_a_frame_and_ends_with_the_picture_shifted():
    camera = MockCamera(seed=1)
    camera.rough = "stall"
    throw = camera.throw(2, 0)
    last = camera.capture(throw.rest + 0.4)
    assert camera.capture(throw.rest + 1) is last
    after = camera.capture(throw.until)
    assert after.t == throw.until
    assert np.array_equal(after.picture[:-9, 18:], last.picture[9:, :-18])
