"""A camera that shakes, flickers or stalls counts each roll once, or names its trouble."""

from random import Random

import cv2
import numpy as np
import pytest

from hardware.mock import ROUGH, MockCamera
from tests.vision.showing import Film, values

pytestmark = pytest.mark.slow

A, B, C = (3, 120, 100), (5, 330, 240), (2, 380, 80)
BEIGE = (150, 180, 215)


def shifted(frame, x, y, turn=0):
    move = cv2.getRotationMatrix2D((240, 180), turn, 1) + np.array([[0, 0, x], [0, 0, y]])
    return cv2.warpAffine(frame, move, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(("view", "dice"), [("below", "quilt"), ("above", "pip")])
@pytest.mark.parametrize("kind", ROUGH)
def test_each_roll_counts_once_and_promptly(kind, view, dice):
    count = 1 + ROUGH.index(kind)
    film = Film(count, mock=MockCamera(6, dice, view), die_size=52)
    film.mock.rough = kind
    for mishap in (None, "same"):
        throw = film.mock.throw(count, film.t, mishap)
        (roll,) = film.watch(throw)
        assert values(roll.dice) == values(throw.faces)
        assert roll.t - throw.rest < 0.4
        assert film.tray.hindrance is None


@pytest.mark.parametrize("seconds", [0.7, 30])
@pytest.mark.parametrize("knock", [0, 20, 70])
def test_time_without_frames_forgets_no_die(seconds, knock):
    film = Film().show(1, A, B)
    film.t += seconds
    film.camera = lambda frame, _: shifted(frame, knock, knock / 2)
    assert film.show(2, A, B).rolls == [[3, 5]]


def test_a_throw_made_while_no_frames_came_counts():
    film = Film().show(1, A, B)
    film.t += 2
    assert film.show(1, (3, 250, 110), C).rolls == [[3, 5], [2, 3]]


def test_a_lone_die_on_a_blank_tray_counts_under_a_swaying_camera():
    film = Film(1)
    film.camera = lambda frame, t: shifted(frame, 8 * np.sin(12 * t), 4 * np.cos(9 * t))
    assert film.show(0.5).show(0.5, A).rolls == [[3]]
    assert film.show(3, A).rolls == [[3]]


def test_dice_on_plain_cloth_count_though_the_picture_never_stops_drifting():
    mock, film = MockCamera(1, view="above"), Film(view="above", lead_in=0, die_size=52)
    mock.lay([3, 6], 2)
    film.camera = lambda _, t: shifted(mock.capture(t).picture[99:-99, 99:-99], 110 * (t - 2.5), 0)
    assert film.show(2.8).rolls == [[3, 6]]


def test_an_arm_over_plain_cloth_is_not_taken_for_the_camera_moving():
    film = Film(1, mock=MockCamera(2, view="above"), die_size=52)
    for mishap in (None, "held", "hover", "slide"):
        assert len(film.watch(film.mock.throw(1, film.t, mishap))) == 1
        assert abs(film.tracker._offset) < 10


def test_beige_cloth_is_no_hand_when_the_camera_has_been_shifted():
    def check(picture):
        squares = np.indices(picture.shape[:2]) // 40
        cloth = (np.abs(picture.astype(int) - BEIGE).max(axis=2) < 35) & (
            squares.sum(axis=0) % 2 > 0
        )
        return np.where(cloth[..., None], picture * 0.8, picture).astype(np.uint8)

    film = Film(view="above", ceiling=BEIGE, lead_in=0, die_size=48).show(2, over=check)
    film.camera = lambda frame, _: shifted(frame, 30, 10)
    assert film.show(0.5, over=check).show(0.35, A, B, over=check).rolls == [[2, 4]]


@pytest.mark.parametrize(("kind", "cause"), [("vibration", "shaking"), ("flicker", "flicker")])
def test_a_camera_past_coping_with_is_named_until_it_is_well_again(kind, cause):
    film = Film(2, mock=MockCamera(7), die_size=52)
    film.mock.rough, film.mock.roughness = kind, 25
    film.until(2.5).mock.throw(2, film.t)
    for tenth in range(25, 55):
        assert film.until(tenth / 10).tray.hindrance.cause == cause
    assert "snatched" not in film.states
    film.mock.rough = None
    assert film.until(9).tray.hindrance is None


def test_a_picture_that_turns_to_and_fro_is_shaking():
    frame = MockCamera().capture(0).picture
    film = Film(lead_in=0, die_size=52)
    film.camera = lambda _, t: shifted(frame, 0, 0, Random(t).uniform(-6, 6))
    assert film.show(3).tray.hindrance.problem == "The picture is shaking."


def test_a_blank_picture_is_dark_and_a_dim_one_is_not():
    assert Film(light=(0.01,) * 3).show(2).tray.hindrance.cause == "dark"
    assert Film(light=(0.15,) * 3).show(2).tray.hindrance is None


def test_a_camera_that_keeps_stopping_is_named():
    film = Film()
    for _ in range(3):
        assert film.tray.hindrance is None
        film.t += 2
        film.show(0.1)
    assert film.tray.hindrance.cause == "stalling"


def test_dice_in_a_hand_are_not_taken_for_the_camera_moving_though_the_rim_is_dim():
    film = Film(3, mock=MockCamera(2, view="above"), die_size=52)
    film.mock.switch_lamp(film.t)
    for mishap in (None, "held"):
        assert len(film.watch(film.mock.throw(3, film.t + 0.2, mishap))) == 1
        assert abs(film.tracker._offset) < 10
