"""The hint for dice that are too small to read."""

import cv2
import pytest

from tests.vision.drawing import hand, lay_pips, photo, room
from vision.reader import Reader
from vision.reader.small_dice import too_small


def tray(size):
    picture = lay_pips(lay_pips(room(), 3, 100, 100, size, 20), 2, 400, 290, size, 50)
    return photo(picture, blur=0.4)


@pytest.mark.parametrize(("size", "hint"), [(8, True), (10, True), (24, False), (48, False)])
def test_only_dice_too_small_to_be_found_get_the_hint(size, hint):
    picture = tray(size)
    assert too_small(picture, "below", Reader("below").read(picture).dice) == hint


def test_a_bare_tray_a_hand_and_crumbs_get_none():
    crumbs = room()
    for x in range(30, 450, 37):
        cv2.circle(crumbs, (x, x * 7 % 330 + 15), 1 + x % 4, (40, 60, 90), -1, cv2.LINE_AA)
    for picture in (room(), hand(room(), 150, 200), crumbs, room(shape=(2, 3))):
        assert not too_small(photo(picture), "below")


def test_read_says_why_nothing_was_read(dice_table, tmp_path):
    cv2.imwrite(str(path := tmp_path / "far.png"), tray(8))
    (read,) = dice_table("read", path, "--view", "below", "--json").json
    assert (read["status"], read["dice"]) == ("unsure", [])
    assert "move the camera closer" in read["reason"]
