"""Every throw counts exactly once. The real reader reads every frame here."""

import numpy as np
import pytest

from hardware.mock import MISHAPS, MockCamera
from tests.vision.drawing import WOOD, hand
from tests.vision.showing import Film, smeared, values

pytestmark = pytest.mark.slow

A, B, C = (3, 120, 100), (5, 330, 240), (2, 380, 80)


def test_a_roll_counts_once_within_a_third_of_a_second():
    film = Film().show(0.1, A, B)
    assert film.rolls == []
    assert film.show(0.2, A, B).rolls == [[3, 5]]
    assert film.show(3, A, B).rolls == [[3, 5]]
    assert (film.tray.waiting, len(film.tray.spent)) == ("throw", 2)


def test_dice_that_lay_there_at_the_start_are_no_roll():
    assert Film(start=(A, B)).show(2, A, B).rolls == []


def test_dice_found_when_the_light_comes_on_are_no_roll():
    film = Film()
    film.light = (0, 0, 0)
    film.tracker.spend()
    film.show(1, A, B).light = (1, 1, 1)
    assert film.show(2, A, B).rolls == []


def test_dice_laid_during_a_menu_are_no_roll():
    film = Film().show(0.1, A, B)
    film.tracker.spend()
    assert film.show(2, A, B).rolls == []


def test_the_same_values_count_again_even_in_the_same_places():
    film = Film().show(1, A, B).show(1).show(1, (3, 300, 90), (5, 100, 260))
    assert film.show(1.2).show(1, (3, 300, 90), (5, 100, 260)).rolls == [[3, 5]] * 3


def test_a_quick_new_throw_counts_though_a_die_tumbles_in_with_its_old_face():
    film = Film().show(1, A, B).show(0.3).show(0.15, (3, 200, 120), (6, 260, 280, 48, 30))
    assert film.show(1, (3, 250, 110), C).rolls == [[3, 5], [2, 3]]


def test_a_quick_new_throw_counts_though_it_tumbles_unreadably_to_the_old_face():
    film = Film(1).show(1, (5, 120, 100)).show(0.35).show(0.14, (5, 240, 200))
    for x in range(246, 330, 6):
        film.show(1 / 30, (5, x, 200), over=smeared(x, 200))
    assert film.show(1, (5, 340, 200)).rolls == [[5], [5]]


@pytest.mark.parametrize("frames", range(11, 18))
def test_a_die_that_lands_in_an_old_ones_place_just_as_that_is_forgotten_counts(frames):
    film = Film(1).show(1, A).show(frames / 30).show(0.1, (1, 200, 150))
    assert film.show(1, (6, 120, 100)).rolls == [[3], [6]]


def test_new_dice_count_beside_old_ones():
    film = Film(1).show(1, A).show(1, A, (3, 300, 200))
    assert film.rolls == [[3], [3]]


def test_a_rolling_die_that_lingers_on_a_face_does_not_count_with_it():
    assert Film(1, die_size=48).show(4 / 30, A).show(1, (2, 170, 100)).rolls == [[2]]


def test_a_spinning_die_is_waited_for():
    film = Film()
    for frame in range(60):
        film.show(1 / 30, A, (5, 330, 240, 48, 30 * frame))
    assert film.rolls == []
    assert film.show(0.5, A, B).rolls == [[3, 5]]


def test_a_spinning_third_die_makes_too_many():
    film = Film()
    for frame in range(30):
        film.show(1 / 30, A, B, (2, 380, 80, 48, 17 * frame))
    assert film.show(1, A, B, C).tray.waiting == "too-many"
    assert film.show(1, A, B).rolls == []
    assert film.show(1).show(1, A, C).rolls == [[2, 3]]


@pytest.mark.parametrize("known", [False, True], ids=["first-throw", "later"])
def test_dice_held_above_the_glass_are_no_roll(known):
    film = Film().show(1, A, B).show(2) if known else Film().show(2)
    film.rolls.clear()
    film.show(2, (1, 200, 170, 41), (4, 250, 190, 41), behind=(220, 180))
    assert (film.rolls, film.tray.waiting) == ([], "throw")
    assert film.show(0.5).show(1, A, C).rolls == [[2, 3]]


def test_held_dice_are_no_roll_though_the_hand_is_there_most_of_the_time():
    film = Film().show(1, A, B).show(2)
    for _ in range(4):
        film.show(3, (1, 200, 170, 41), (4, 250, 190, 41), behind=(220, 180)).show(1.2)
    assert film.rolls == [[3, 5]]


def test_held_dice_stay_held_however_long_the_hand_was_there_before():
    film = Film().show(1, A, B).show(4).show(7, behind=(220, 180))
    assert film.show(3, (1, 200, 170, 41), (4, 250, 190, 41), behind=(220, 180)).rolls == [[3, 5]]


def test_a_held_die_stays_held_though_it_sinks_a_little():
    film = Film(1).show(1, A).show(2)
    film.states.clear()
    for seconds, size in ((0.6, 46), (2.5, 48.5)):
        film.show(seconds, (5, 220, 180, size), behind=(220, 180), over=smeared(220, 180))
    assert film.states == ["throw"]


def test_a_held_die_is_no_roll_though_one_read_misses_the_hand():
    film, held = Film(1).show(1, A).show(2), (5, 220, 180, 41)
    for _ in range(2):
        film.show(1, held, behind=(220, 180)).show(0.2, held)
    assert film.rolls == [[3]]


def test_held_dice_are_no_roll_though_the_lamp_has_just_been_switched_off():
    film = Film(1, mock=MockCamera(2), die_size=52)
    film.watch(film.mock.throw(1, film.t))
    film.until(film.mock.switch_lamp(film.until(10).t) + 2)
    assert len(film.watch(film.mock.throw(1, film.t, "held"))) == 1


def test_a_wooden_ceiling_is_no_hand():
    film = Film(ceiling=WOOD).show(1, A, B).show(2).show(2, behind=(220, 180)).show(1)
    assert film.show(0.35, (1, 200, 170, 41), (4, 270, 190, 41)).rolls == [[3, 5], [1, 4]]


def test_a_room_that_has_just_turned_beige_is_no_hand():
    film = Film().show(1, A, B).show(3)
    film.ceiling = WOOD
    assert film.show(0.35, (1, 200, 170, 41), (4, 270, 190, 41)).rolls == [[3, 5], [1, 4]]


def test_a_hand_overhead_does_not_hold_up_a_roll():
    film = Film().show(1, A, B).show(2)
    assert film.show(0.35, (1, 200, 170), (4, 270, 190), behind=(220, 180)).rolls[1:] == [[1, 4]]


def test_taking_dice_out_one_by_one_is_no_roll():
    film = Film().show(1, A, B)
    film.states.clear()
    film.show(1, A, B, behind=(300, 240)).show(2, A).show(1, A, behind=(100, 100)).show(2)
    assert (film.rolls, film.states) == ([[3, 5]], ["throw"])


def test_a_bump_is_no_roll_even_if_a_die_tips_over():
    film = Film().show(1, A, B).show(0.2).show(2, (3, 135, 110, 48, 20), (6, 360, 250))
    assert (film.rolls, film.tray.waiting) == ([[3, 5]], "throw")


def test_a_slid_die_is_no_roll():
    film = Film(1).show(1, A)
    for step in range(15):
        film.show(1 / 30, (3, 120 + 16 * step, 100 + 9 * step))
    assert film.show(2, (3, 360, 235)).rolls == [[3]]


@pytest.mark.parametrize("seconds", [1, 4])
def test_a_die_that_cannot_be_read_while_it_slides_is_no_roll(seconds):
    film = Film(1).show(1, (5, 120, 100))
    for step in range(30 * seconds):
        x = 120 + round(8 * step / seconds)
        film.show(1 / 30, (5, x, 100), over=smeared(x, 100))
    assert film.show(1, (5, 360, 100)).rolls == [[5]]


def test_a_die_pushed_slowly_about_is_no_roll_at_a_low_frame_rate():
    film = Film(1).show(1, A)
    for step in range(20):
        film.t += 4 / 30
        film.show(1 / 30, (3, 120 + 12 * step, 100 + 7 * step, 48, 20 * step))
    assert film.show(1, (3, 360, 240)).rolls == [[3]]


def test_a_throw_after_an_unreadable_slide_counts():
    film = Film(1).show(1, (5, 120, 100))
    for x in range(120, 300, 6):
        film.show(1 / 30, (5, x, 100), over=smeared(x, 100))
    assert film.show(0.7).show(1, (5, 310, 110)).rolls == [[5], [5]]


@pytest.mark.parametrize("dimmed", [(0.4, 0.5, 0.7), (0, 0, 0)], ids=["dim", "black"])
def test_switching_the_lamp_is_no_roll(dimmed):
    film = Film().show(1, A, B)
    film.light = dimmed
    film.show(3, A, B).light = (1, 1, 1)
    assert film.show(2, A, B).rolls == [[3, 5]]


def test_from_above_a_hand_that_hides_the_dice_makes_no_roll():
    film = Film(view="above").show(1, A, (5, 200, 140))
    film.show(12, A, (5, 200, 140), over=lambda picture: hand(picture, 160, 120))
    assert film.show(2, A, (5, 200, 140)).rolls == [[2, 4]]
    assert film.show(1.5).show(1, A, B).rolls == [[2, 4]] * 2


@pytest.mark.parametrize("view", ["below", "above"])
@pytest.mark.parametrize("seen_first", [True, False])
def test_what_an_arm_uncovers_was_not_thrown(view, seen_first):
    film = Film(1, view, lead_in=0).show(0.6 * seen_first, A)
    film.show(3, A, over=lambda picture: hand(picture, 110, 90))
    assert film.show(1.5, A).rolls == []
    assert len(film.show(0.5, A, B).rolls) == 1


def test_a_lamp_that_looks_like_a_huge_die_does_not_hide_the_first_throw():
    mock = MockCamera(57)
    film = Film(6, mock=mock)
    assert len(film.watch(mock.throw(6, film.t))) == 1


def test_a_die_of_another_size_that_lay_there_does_not_hide_the_first_throw():
    big = (6, 330, 200, 130)
    assert Film(1, start=[big]).show(1, big, (3, 90, 90, 34)).rolls == [[3]]


def test_a_phone_that_is_turned_makes_no_roll():
    film = Film().show(0.5, A, B)
    film.camera = lambda frame, _: np.ascontiguousarray(np.rot90(frame))
    assert film.show(1, A, B).rolls == [[3, 5]]


def test_a_missing_die_is_waited_for():
    film = Film(3).show(1, A)
    assert (film.tray.waiting, film.tray.missing) == ("too-few", 2)
    assert film.show(1, A, B).show(1, A, B, C).rolls == [[2, 3, 5]]


def test_the_count_can_change_while_dice_lie_there():
    film = Film(3).show(1, A, B)
    film.tracker.expect(2)
    assert film.show(0.1, A, B).rolls == [[3, 5]]
    with pytest.raises(ValueError, match="at least one"):
        film.tracker.expect(0)


def test_only_the_doubtful_die_needs_throwing_again():
    film = Film().show(1, A, B, over=smeared(*B[1:]))
    assert film.tray.waiting == "doubt"
    assert [die.value for die in film.tray.arrived] == [3, None]
    assert film.show(1, A).show(1, A, C).rolls == [[2, 3]]


def test_dice_snatched_before_they_are_read():
    film = Film(die_size=48).show(0.2, A)
    while len(film.tracker._scene.tracks) < 2 and film.t < 2:
        film.show(1 / 30, A, B)
    film.show(1.5)
    assert (film.rolls, film.tray.waiting) == ([], "snatched")
    assert film.show(1, A, C).rolls == [[2, 3]]
    assert film.tray.waiting == "throw"


def test_dice_of_a_very_different_size_are_found():
    film = Film(1).show(1, (3, 120, 100, 30)).show(11)
    assert film.show(1.5, (4, 240, 180, 110)).rolls == [[3], [4]]


@pytest.mark.parametrize(
    ("mishap", "view"),
    [(mishap, "below") for mishap in MISHAPS] + [(mishap, "above") for mishap in MISHAPS],
)
def test_each_of_the_mock_cameras_mishaps_counts_once(mishap, view):
    count = 2 + MISHAPS.index(mishap) % 5
    film = Film(count, mock=MockCamera(seed=5, view=view))
    for staged in (None, mishap):
        throw = film.mock.throw(count, film.t, staged)
        assert [values(roll.dice) for roll in film.watch(throw)] == [values(throw.faces)]
