"""Thrown or only set down, and the hands and part throws that Yatzy and Farkle ask for."""

import pytest

from hardware.mock import KEEPING, MockCamera
from rules.face import Face
from tests.vision.drawing import hand
from tests.vision.showing import Film, smeared, values
from vision.tray import Wanted

pytestmark = pytest.mark.slow

VIEWS = ("below", "above")
A, B, C, D = (3, 120, 100), (5, 330, 240), (2, 380, 80), (6, 100, 270)


def after_a_throw(faces, view="below", seed=1):
    film = Film(len(faces), mock=MockCamera(seed, view=view), die_size=52)
    assert len(film.watch(film.mock.throw(len(faces), film.t, faces=faces))) == 1
    return film


def in_brief(rolls):
    return [(values(roll.thrown), values(roll.kept)) for roll in rolls]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("view", VIEWS)
def test_a_die_that_is_set_down_is_no_roll_and_one_thrown_to_the_same_face_is(view, seed):
    film = after_a_throw([4], view, seed)
    film.until(film.mock.lift(film.t) + 1.5)
    assert film.rolls == [[4]]
    film.watch(film.mock.throw(1, film.t, faces=[4]))
    assert film.rolls == [[4], [4]]


@pytest.mark.parametrize("view", VIEWS)
def test_the_same_face_from_under_a_cup_is_a_roll(view):
    film = after_a_throw([4], view)
    film.watch(film.mock.throw(1, film.t, "cup", [4]))
    assert film.rolls == [[4], [4]]


def test_from_above_a_die_that_rolls_under_a_hand_was_thrown():
    film = Film(1, "above").show(1, A).show(0.6).show(0.1, (1, 200, 200)).show(0.1, (6, 260, 200))
    film.show(1, over=lambda picture: hand(picture, 300, 200))
    assert film.show(1, (3, 320, 200)).rolls == [[4], [4]]


def test_a_die_that_is_taken_right_out_and_brought_back_is_no_roll():
    film = Film(1).show(1, A).show(4)
    for x in range(60, 300, 16):
        film.show(1 / 30, (3, x, 200, 44), behind=(x - 40, 200))
    film.show(0.3, (3, 300, 200), behind=(260, 200))
    assert film.show(2, (3, 300, 200)).rolls == [[3]]


def test_from_above_a_die_pushed_along_under_a_hand_is_no_roll():
    film = Film(1, "above").show(1, A)
    for x in range(120, 300, 30):
        film.show(0.2, over=lambda picture, x=x: hand(picture, x, 120))
    assert film.show(2, (3, 300, 140)).rolls == [[4]]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("way", [way for way in KEEPING if way != "away"])
def test_a_hand_counts_once_however_its_dice_are_kept(way, view):
    film = after_a_throw([3, 3, 1, 2, 6], view)
    film.tracker.expect(Wanted(5, "hand"))
    # Two of the thrown dice show faces that were picked up, and one a face that is kept.
    rolls = film.watch(film.mock.throw_again(3, film.t, [3, 3], way, faces=[1, 2, 3]))
    assert in_brief(rolls) == [([1, 2, 3], [3, 3])]
    assert values(rolls[0].dice) == [1, 2, 3, 3, 3]


@pytest.mark.parametrize("view", VIEWS)
def test_a_kept_die_that_is_knocked_over_keeps_its_face_until_it_is_turned_back(view):
    film = after_a_throw([1, 5, 2, 3], view)
    film.tracker.expect(Wanted(4, "up-to"))
    (roll,) = film.watch(film.mock.throw_again(2, film.t, [1, 5], "topple", [4, 6], True))
    on_top = film.mock.showing[0]
    assert on_top != Face(1)
    for dice in (roll.kept, film.tray.spent):
        assert [(die.value, die.showing) for die in dice if die.showing] == [(1, on_top)]
    film.until(film.mock.turn_back(film.t) + 0.6)
    assert (len(film.rolls), values(film.tray.spent)) == (2, [1, 4, 5, 6])
    assert not any(die.showing for die in film.tray.spent)


@pytest.mark.parametrize("view", VIEWS)
def test_a_knock_with_no_throw_is_no_roll(view):
    film = after_a_throw([6], view)
    film.tracker.expect(Wanted(1, "up-to"))
    film.until(film.mock.knock_over(film.t) + 1)
    assert (film.rolls, film.tray.waiting) == ([[6]], "throw")
    assert [(die.value, die.showing) for die in film.tray.spent] == [(6, *film.mock.showing)]


@pytest.mark.parametrize("pause", [0.4, 0.9])
def test_a_kept_die_that_the_throw_knocks_along_is_still_kept(pause):
    film = Film(Wanted(2, "hand"), die_size=48).show(1, A, B).show(pause, B)
    film.show(0.17, (1, 290, 250, 48, 30)).show(0.17, (4, 330, 160, 48, 60))
    film.show(1, (5, 360, 120), D)
    assert in_brief(film.counted[1:]) == [([6], [5])]


def test_a_die_that_paused_in_the_air_on_its_way_out_is_not_taken_for_a_knocked_one():
    film = Film(Wanted(3, "hand"), "above", die_size=48).show(1, A, B, C).show(0.6, B, C)
    film.show(0.3, (5, 340, 250, 62), C).show(0.2, C)
    film.show(0.17, (1, 290, 250, 48, 30), C).show(0.17, (4, 250, 200, 48, 60), C)
    film.show(1, (5, 220, 140), C, D)
    assert in_brief(film.counted[1:]) == [([1, 2], [5])]


def test_a_die_that_was_set_down_is_kept_for_good_though_another_is_on_the_move():
    film = Film(Wanted(2, "hand"), die_size=48).show(1, A, B)
    for y in range(110, 280, 6):
        film.show(1 / 30, (3, 120, y, 40), B, behind=(80, y))
    for step in range(33):
        film.show(1 / 30, (3, 120, 280), (5, 330, 40 + abs(14 * step - 200)))
    assert in_brief(film.show(1, (3, 120, 280), (6, 400, 100)).counted[1:]) == [([6], [3])]


def test_a_thrown_die_that_seems_carried_does_not_rob_a_kept_one_of_its_face():
    film = Film(Wanted(3, "hand"), die_size=48).show(1, A, B, C).show(2)
    for x in range(300, 140, -16):
        film.show(1 / 30, (3, x, 100, 44), behind=(x - 40, 100))
    film.show(2, (3, 140, 100), D)
    for y in range(80, 260, 16):
        film.show(1 / 30, (3, 140, 100), D, (3, 400, y, 44), behind=(360, y))
    film.show(1, (3, 140, 100), D, (3, 400, 260))
    assert in_brief(film.counted[1:]) == [([3, 6], [3])]


def test_thrown_dice_that_a_hand_hides_at_once_are_not_taken_for_kept_ones():
    film = Film(Wanted(2, "hand"), "above").show(1, A, B).show(1)
    film.show(1.5, C, over=lambda picture: hand(picture, 200, 240)).show(1, C, (5, 220, 240))
    assert in_brief(film.counted[1:]) == [([2, 5], [])]


def test_two_dice_that_one_hand_sets_down_in_turn_are_no_throw():
    film = Film(Wanted(2, "hand"), "above").show(1, A, B)
    film.show(1, over=lambda at: hand(hand(at, 110, 100), 320, 240))
    film.show(0.25, over=lambda at: hand(at, 200, 90))
    film.show(0.55, (3, 200, 90), over=lambda at: hand(at, 120, 270))
    assert film.show(2, (3, 200, 90), (5, 130, 270)).rolls == [[2, 4]]


def test_a_kept_die_stays_kept_while_a_hand_hides_the_thrown_one():
    film = Film(Wanted(3, "hand"), "above").show(1, A, B, C).show(1).show(1, D)
    film.show(0.3, D, (2, 380, 150)).show(0.4, (2, 380, 150), over=lambda at: hand(at, 90, 270))
    film.show(0.5, over=lambda at: hand(hand(at, 90, 270), 370, 150))
    film.show(1, D, (2, 380, 150), (3, 230, 80))
    assert in_brief(film.counted[1:]) == [([1], [4, 5])]


def test_kept_dice_that_stay_outside_are_waited_for():
    film = after_a_throw([3, 3, 1, 2, 6])
    film.tracker.expect(Wanted(5, "hand"))
    assert film.watch(film.mock.throw_again(3, film.t, [3, 3], "away", faces=[4, 5, 6])) == []
    assert (film.tray.waiting, film.tray.missing) == ("kept", 2)
    film.until(film.mock.put_back(film.t) + 0.5)
    assert in_brief(film.counted[1:]) == [([4, 5, 6], [3, 3])]


def test_after_a_restart_the_dice_on_the_glass_are_the_hand():
    film = Film(Wanted(3, "hand"), start=(A, B, C)).show(1, A, B).show(1, A, B, D)
    assert in_brief(film.counted) == [([6], [3, 5])]


def test_after_a_restart_the_games_hand_may_be_put_back_on_an_empty_glass():
    film = Film(Wanted(3, "hand", (Face(3), Face(5), Face(2))), mock=MockCamera(2), die_size=52)
    rolls = film.watch(film.mock.throw_again(1, film.t, [3, 5], faces=[2]))
    assert in_brief(rolls) == [([2], [3, 5])]


def test_a_kept_die_that_was_entered_by_hand_does_not_hold_up_the_hand():
    finger = smeared(*B[1:])
    film = Film(Wanted(2, "hand"), start=(A,)).show(1, A, B, over=finger)
    assert film.tray.waiting == "doubt"
    film.tracker.spend()
    film.tracker.expect(Wanted(2, "hand", (Face(3), Face(5))))
    film.show(0.3, A, B, over=finger).show(1, B, over=finger).show(1, B, D, over=finger)
    (roll,) = film.counted
    assert (values(roll.thrown), [die.value for die in roll.kept]) == ([6], [None])


def test_a_sixth_die_is_too_many_for_a_hand():
    film = Film(Wanted(2, "hand")).show(1, A, B).show(1, A, B, C)
    assert (film.rolls, film.tray.waiting) == ([[3, 5]], "too-many")


@pytest.mark.parametrize("way", KEEPING)
def test_any_number_of_dice_counts_and_those_on_the_glass_are_told(way):
    film = after_a_throw([1, 5, 2, 3, 4, 4])
    film.tracker.expect(Wanted(5, "up-to"))
    rolls = film.watch(film.mock.throw_again(4, film.t, [1, 5], way, [1, 2, 6, 6], True))
    assert in_brief(rolls) == [([1, 2, 6, 6], [] if way in ("outside", "away") else [1, 5])]


def test_dice_kept_from_earlier_throws_are_told_apart():
    film = Film(Wanted(3, "up-to")).show(3, A, B).show(1, A).show(3, A, C, (1, 230, 170))
    film.show(1, A, C).show(1, A, C, D)
    last = film.counted[-1]
    assert (values(last.dice), values(last.kept), values(last.older)) == ([6], [2], [3])


@pytest.mark.parametrize(("wait", "rolls"), [(1.5, [[3], [3, 5]]), (3, [[3], [5]])])
def test_a_die_that_lands_within_two_seconds_joins_the_throw(wait, rolls):
    film = Film(Wanted(3, "up-to")).show(wait, A)
    film.tracker.expect(Wanted(1))
    assert film.show(1, A, B).rolls == rolls
    assert film.counted[1].joins == (wait < 2)


def test_no_die_joins_a_throw_that_is_full_or_partly_picked_up_or_spent():
    assert Film(Wanted(1, "up-to")).show(1, A).show(1, A, B).rolls == [[3], [5]]
    assert Film(Wanted(4, "up-to")).show(0.7, A, B).show(0.8, A).show(1, A, D).rolls[1:] == [[6]]
    film = Film(Wanted(4, "up-to")).show(1, A)
    film.tracker.spend()
    assert film.show(0.2, A).show(1, A, B).rolls == [[3], [5]]


@pytest.mark.parametrize("arguments", [(0,), (2, "some")])
def test_an_impossible_request_is_refused(arguments):
    with pytest.raises(ValueError, match=r"must be|at least"):
        Wanted(*arguments)
