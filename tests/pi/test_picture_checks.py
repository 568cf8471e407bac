"""Each fault of the light or the glass is put into a drawn picture, and must be the one named."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from hardware.mock import MockCamera
from hardware.mock.scene import DIE_PIXELS, HEIGHT, WIDTH
from pi.doctor.picture import check_picture, find_tray
from vision.reading import Die


def seen(camera, t):
    dice = [
        Die(
            pose.top,
            None,
            WIDTH / 2 + pose.x * DIE_PIXELS,
            HEIGHT / 2 + pose.y * DIE_PIXELS,
            DIE_PIXELS,
        )
        for _, pose in camera.scene(t).cubes
    ]
    return camera.capture(t).picture.copy(), dice


def faults(picture, dice):
    found = [finding for finding in check_picture(picture, dice, True) if finding.ok is False]
    assert all(finding.fix for finding in found)
    return [finding.said for finding in found]


def grainy(picture):
    grain = np.random.default_rng(1).normal(0, 6, picture.shape)
    return np.clip(picture + grain, 0, 255).astype(np.uint8)


def dotted(picture, count, radius, level):
    for x, y in np.random.default_rng(2).uniform((20, 20), (WIDTH - 20, HEIGHT - 20), (count, 2)):
        cv2.circle(picture, (int(x), int(y)), radius, (level,) * 3, -1)
    return picture


@pytest.mark.parametrize("kind", ["pip", "quilt"])
@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda p: p, []),
        (grainy, []),
        (lambda p: p // 5, ["It is too dark."]),
        (
            lambda p: cv2.circle(p, (600, 150), 90, (255,) * 3, -1),
            ["A lamp shines into the camera."],
        ),
        (lambda p: dotted(p, 16, 4, 255), ["Lights are mirrored in the glass."]),
        (lambda p: dotted(p, 150, 2, 40), ["The glass is dirty."]),
        (lambda p: cv2.GaussianBlur(p, (0, 0), 3), ["The dice are blurred."]),
    ],
)
def test_each_fault_is_named_alone(kind, spoil, said):
    camera = MockCamera(seed=1, dice=kind)
    camera.lay([1, 3, 5], 0)
    picture, dice = seen(camera, 0)
    assert faults(spoil(picture), dice) == said


def test_washed_out_and_tiny_dice_are_told():
    camera = MockCamera(seed=1)
    camera.lay([1, 3, 5], 0)
    picture, dice = seen(camera, 0)
    assert "The dice are washed out." in faults(cv2.add(picture, np.full_like(picture, 150)), dice)
    small = [replace(die, x=die.x * 0.4, y=die.y * 0.4, size=die.size * 0.4) for die in dice]
    picture = cv2.resize(picture, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    assert faults(picture, small) == ["The dice are only 21 pixels wide."]


def test_an_empty_tray_leaves_light_and_focus_open_unless_it_is_black():
    picture, _ = seen(MockCamera(), 0)
    assert [finding.ok for finding in check_picture(picture, (), True)] == [None, True, True, None]
    assert faults(np.zeros((8, 8, 3), np.uint8), []) == ["It is too dark."]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("harsh-glare", "Lights are mirrored in the glass."),
        ("white-lamp", "A lamp shines into the camera."),
    ],
)
def test_ray_traced_glare_is_told(shared, name, said):
    folder = shared / "image-sets/below" / name
    label = json.loads((folder / "labels.jsonl").read_text().splitlines()[3])
    dice = [Die(die["value"], None, die["x"], die["y"], 64) for die in label["dice"]]
    assert faults(cv2.imread(str(folder / label["file"])), dice) == [said]


def test_the_tray_holds_the_corner_dice_with_a_margin():
    corners = [Die(1, None, 250, 200, 40), Die(2, None, 750, 600, 40)]
    assert find_tray(corners, (800, 1000, 3)) == (0.16, 0.138, 0.84, 0.863)
    assert find_tray([Die(1, None, 30, 30, 40), corners[1]], (640, 800, 3)) == (0, 0, 1, 1)
    assert find_tray(corners[:1], (800, 1000, 3)) is None
    assert find_tray([corners[0], replace(corners[1], y=230)], (800, 1000, 3)) is None
