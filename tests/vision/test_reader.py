"""The ways in which dice readers are known to fail, each as a small drawing."""

import math
from collections import Counter
from importlib import resources

import cv2
import numpy as np
import pytest

from hardware.mock import MockCamera, scene
from hardware.mock.room import draw
from tests.vision.drawing import (
    BLACK,
    INKS,
    WHITE,
    WOOD,
    Style,
    block,
    hand,
    lay,
    lay_on_edge,
    lay_pips,
    photo,
    pips,
    room,
    washed_out,
)
from vision.reader import Reader


def values(picture, **look):
    return [die.value for die in Reader("below").read(photo(picture, **look)).dice]


@pytest.mark.parametrize("top", range(1, 7))
def test_the_value_is_the_top_face_from_either_side(top):
    picture = photo(lay_pips(room(), top, 200, 150, turn=top * 13))
    (below,), (above,) = Reader("below").read(picture).dice, Reader("above").read(picture).dice
    assert (below.value, above.value, below.colour) == (top, 7 - top, None)
    assert math.hypot(below.x - 200, below.y - 150) < 3
    assert below.size == pytest.approx(48, rel=0.12)
    assert below.angle == pytest.approx(top * 13, abs=5)


@pytest.mark.parametrize(
    "look",
    [
        {"body": BLACK, "ink": WHITE},
        {"body": BLACK, "ink": INKS["red"]},
        {"body": (90, 30, 20), "ink": (60, 180, 220)},
        {"body": WOOD},
        {"body": INKS["green"], "ink": WHITE},
        {"ink": INKS["red"], "one": 0.19},
    ],
    ids=["black", "red-on-black", "gold-on-navy", "wood", "green", "big-red-one"],
)
def test_dice_of_many_kinds_and_of_12_to_19_mm(look):
    picture = room()
    for top in range(1, 7):
        lay_pips(picture, top, top * 70 - 5, 90 + 170 * (top % 2), 36 + 4 * top, top * 20, **look)
    assert values(picture) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("ink", ["red", "blue"])
def test_a_very_big_one_is_read_once_other_faces_have_shown_that_these_are_pip_dice(ink):
    reader, big = Reader("below"), lay_pips(room(), 6, 240, 180, 60, 20, ink=INKS[ink], one=0.24)

    def read(picture):
        return [die.value for die in reader.read(photo(picture)).dice]

    assert read(big) == [None]
    assert read(lay_pips(big.copy(), 3, 90, 90, 60)) == [3, 6]
    assert read(big) == [6]
    assert read(lay(big.copy(), block(4, "green", Style()), 90, 90, 60)) == [None, None]


def test_a_white_spot_in_every_pip():
    assert values(lay_pips(room(), 2, 240, 180, glint=True)) == [2]


@pytest.mark.parametrize("top", range(1, 7))
def test_a_face_in_a_glare_is_read_by_the_rims_of_its_pips(top):
    sides = [pips(5, INKS["blue"], WHITE)] * 4
    picture = lay(room((60, 80, 110)), washed_out(7 - top), 300, 150, 64, top * 17, sides)
    assert values(picture) == [top]


def test_a_face_that_glare_has_wiped_clean_is_given_no_value():
    sides = [pips(5, INKS["blue"], WHITE)] * 4
    picture = lay(room((60, 80, 110)), pips(3, WHITE, WHITE), 400, 90, 64, 20, sides)
    assert values(picture) in ([], [None])


def test_four_dice_round_a_gap_the_size_of_a_pip():
    picture = room((30, 30, 30))
    for top, (x, y) in enumerate([(-19, -29), (29, -19), (19, 29), (-29, 19)], 1):
        lay(picture, pips(7 - top), 240 + x, 180 + y)
    assert sorted(values(picture)) == [1, 2, 3, 4]


def test_crumbs_a_chip_a_hand_and_a_chandelier_are_no_dice():
    picture = hand(room(), 20, 330)
    for x, y in np.random.default_rng(1).integers(20, 340, (25, 2)).tolist():
        cv2.circle(picture, (x, y), 1 + x % 3, (50, 70, 90), -1, cv2.LINE_AA)
    cv2.circle(picture, (400, 290), 28, INKS["red"], -1, cv2.LINE_AA)
    for x, y in [(-22, -22), (22, -22), (22, 22), (-22, 22), (0, 0)]:
        cv2.line(picture, (250, 100), (250 + x, 100 + y), (80, 80, 80), 4, cv2.LINE_AA)
        cv2.circle(picture, (250 + x, 100 + y), 8, (255, 255, 255), -1, cv2.LINE_AA)
    assert Reader("below").read(photo(picture)).status == "ok"
    assert values(picture) == []
    assert values(lay_pips(picture, 3, 400, 90)) == [3]


def test_a_picture_of_a_die_on_the_ceiling_is_told_by_the_bare_tray():
    bare = lay_pips(room(), 3, 240, 180)
    thrown = photo(lay_pips(bare.copy(), 5, 100, 100), seed=1, light=(0.6, 0.7, 0.8))
    assert [die.value for die in Reader("below").read(thrown).dice] == [5, 3]
    assert [die.value for die in Reader("below", empty=photo(bare)).read(thrown).dice] == [5]
    assert len(Reader("below", empty=bare[:100]).read(thrown).dice) == 2


def test_touching_dice():
    sixes, ell = room(), room()
    for x in (216, 264):
        lay(sixes, pips(6), x, 180, turn=90)
    for seen, x, y in [(4, 216, 156), (5, 216, 204), (2, 264, 204)]:
        lay(ell, pips(seen), x, y)
    assert values(sixes) == [1, 1]
    assert sorted(values(ell)) == [2, 3, 5]


def test_a_soft_six_25_pixels_wide():
    assert values(lay_pips(room(), 1, 240, 180, 25, 20), blur=1.1) in ([1], [None])


def test_a_side_face_is_not_read():
    assert values(lay(room(), pips(1), 45, 45, turn=35, sides=[pips(5)] * 4)) == [6]


def test_a_white_one_under_a_white_ceiling():
    assert values(lay_pips(room(WHITE), 6, 330, 120, turn=15)) == [6]


def test_a_hard_shadow_across_a_die():
    picture = lay_pips(room(), 2, 240, 180, turn=25)
    picture[:, 244:] //= 2
    assert values(picture) == [2]


def test_a_dark_room():
    picture = lay_pips(lay_pips(room((8, 8, 8)), 4, 150, 100), 6, 300, 250, turn=30)
    assert values(picture, light=(0.25, 0.3, 0.4)) == [4, 6]


def test_only_the_unreadable_die_is_asked_about():
    picture = room()
    for top in range(1, 7):
        lay_pips(picture, top, top * 70 - 5, 90 + 170 * (top % 2))
    cv2.line(picture, (205 + 12, 260), (205 + 40, 350), (90, 120, 190), 34, cv2.LINE_AA)
    reading = Reader("below").read(photo(picture))
    assert [die.value for die in reading.dice] == [1, 2, None, 4, 5, 6]
    assert reading.status == "unsure"


def test_a_die_cut_off_by_the_edge_is_never_given_a_value():
    for x in (2, 6, 10):
        assert values(lay(room(), pips(6), x, 180)) in ([], [None])


def test_a_cocked_die_is_one_doubtful_die():
    camera, reader, t = MockCamera(seed=3), Reader("below"), 0.0
    for _ in range(8):
        t = camera.add(3, camera.clear(t + 1), cocked=True).rest
        doubts = [die.doubt for die in reader.read(camera.capture(t).picture).dice]
        assert Counter(doubts) == {None: 2, "cocked": 1}


@pytest.mark.parametrize(("left", "right"), [(1, 2), (2, 3), (3, 1), (4, 1), (5, 3), (6, 2)])
def test_a_die_on_its_edge_is_one_cocked_die(left, right):
    picture = photo(lay_on_edge(room(), pips(left), pips(right), 240, 180))
    assert [die.doubt for die in Reader("below").read(picture).dice] == ["cocked"]


def leaning(top, x, y, yaw, tilt, lamp=True):
    """Six noisy pictures of one of the mock's dice, cocked."""
    cube = scene.Cube(None, scene.DiePose(top, x, y, yaw, tilt, heading=yaw))
    picture = draw(scene.MockScene((cube,), lamp=lamp))
    return [photo(picture, seed, blur=0.3) for seed in range(6)]


def test_a_cocked_die_that_looks_flat_at_the_first_look_is_asked_about():
    for picture in leaning(4, -0.6, 2.54, 4.83, 0.476):
        assert [die.doubt for die in Reader("below", die_size=55).read(picture).dice] == ["cocked"]


@pytest.mark.parametrize(
    "pose", [(6, -2.155, 3.99, 0.106, 0.624), (6, -1.337, 3.786, 6.181, 0.604)]
)
@pytest.mark.slow
def test_two_faces_of_a_cocked_die_are_not_read_as_one_where_flat_dice_have_been_plain(pose):
    camera, reader = MockCamera(seed=1), Reader("below")
    for t in range(0, 10, 2):
        reader.read(camera.capture(camera.throw(6, t).rest).picture)
    doubts = [die.doubt for each in leaning(*pose, lamp=False) for die in reader.read(each).dice]
    assert set(doubts) == {"cocked"}


def test_the_size_is_learnt_and_other_sizes_are_found_on_request():
    reader = Reader("below")
    assert reader.die_size is None
    reader.read(photo(lay_pips(room(), 3, 200, 150, 30)))
    assert reader.die_size == pytest.approx(30, rel=0.12)
    large = photo(lay_pips(room(), 5, 240, 180, 120))
    assert [die.value for die in reader.read(large, any_size=True).dice] == [5]
    assert reader.die_size == pytest.approx(120, rel=0.12)


def test_a_picture_of_another_shape_is_searched_afresh():
    reader = Reader("below")
    reader.read(photo(lay_pips(room(), 3, 200, 150, 30)))
    large = photo(lay_pips(room(shape=(400, 400)), 5, 200, 200, 120))
    assert [die.value for die in reader.read(large).dice] == [5]


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (900, 3, 3), (40, 40)])
def test_odd_shapes_hold_no_dice(shape):
    assert Reader("below").read(np.full(shape, 90, np.uint8)).dice == ()


@pytest.mark.parametrize(
    "picture", [None, np.zeros((0, 4, 3), np.uint8), np.zeros((9, 9, 3)), np.zeros((9, 9, 2), "u1")]
)
def test_what_is_no_picture_is_refused(picture):
    with pytest.raises(ValueError, match="a picture must be"):
        Reader("below").read(picture)


def test_bad_settings_are_refused():
    with pytest.raises(ValueError, match="view"):
        Reader("sideways")
    with pytest.raises(ValueError, match="size"):
        Reader("below", die_size=-3)


def test_the_weights_are_under_10_mb():
    models = (resources.files("vision") / "models").iterdir()
    assert 0 < sum(len(model.read_bytes()) for model in models) < 10_000_000


def test_plain_dice_of_very_different_sizes_are_all_read():
    picture = room(shape=(480, 640))
    for top, size in enumerate((30, 30, 30, 30, 90, 90), 1):
        lay_pips(picture, top, top * 95 - 30, 120 + 220 * (top % 2), size, top * 20)
    assert values(picture) == [1, 2, 3, 4, 5, 6]


def test_a_one_that_fills_the_picture_is_read_or_asked_about():
    picture = lay_pips(room((40, 40, 40), shape=(400, 400)), 6, 200, 200, 300)
    assert values(picture) == [6]
