"""Nine Patch and Rainbow!, ruling by ruling."""

import pytest

from tests.rules.playing import play

ANN_STARTS = "6:red, 1:blue"
NOTHING = "2:red 3:blue 4:red"


def test_those_level_in_the_roll_off_throw_again_and_the_last_die_gives_the_colour():
    match = play("rainbow", "5:red, 2:red, 5:blue, 5:red, 4:green, 4:red, 1:red", 4)
    assert (match.state.turn, match.state.dice, match.state.colour) == (0, 1, None)
    state = match.play_all(["roll 1:red", "roll 2:yellow"]).state
    assert (state.turn, state.dice, state.colour) == (2, 3, "yellow")


@pytest.mark.parametrize(
    ("roll", "added", "best"),
    [
        ("4:red 4:blue 1:red", 1, 1),
        ("4:red 4:red 1:red", 6, 5),
        ("4:red 4:red 4:red", 15, 10),
        ("1:blue 2:blue 3:blue", 5, 5),
        ("4 4 4", 10, 10),
    ],
)
def test_nine_patch_lines(roll, added, best):
    for bonuses, points in (("add", added), ("best", best)):
        match = play("nine-patch", f"{ANN_STARTS}, {roll}", bonuses=bonuses)
        assert (match.state.scores, match.state.turn) == ((0, 0), 0)
        assert match.play(f"roll {NOTHING}").state.patches == ((points,), ())


def test_nine_patch_ends_at_a_full_quilt_but_the_highest_score_wins():
    poor_turns = ", ".join(["1 2 3, 1 1 2, 1 2 3"] * 4)
    state = play("nine-patch", f"6, 1, 5 5 5, {poor_turns}", squares=4, chips=0).state
    assert (state.scores, state.winners, state.chips, state.pot) == ((10, 4), (0,), (1, -1), 0)


def test_joint_winners_split_the_pot_and_the_odd_chip_stays():
    turn, miss = "1 1 2, 1 2 3", "1 2 3"
    first = f"{turn}, 1 1 2, {turn}, {miss}"
    rest = ", ".join([f"{turn}, {turn}, {miss}"] * 2)
    state = play("nine-patch", f"6, 1, 1, {first}, {rest}, {turn}", 3, squares=4).state
    assert (state.winners, state.chips, state.pot) == ((0, 1), (50, 50, 49), 1)


@pytest.mark.parametrize(
    ("roll", "added", "best"),
    [
        ("1:blue 2:red 3:red", (1, 0), (1, 0)),
        ("1:red 1:blue 3:red", (3, 0), (3, 0)),
        ("1:red 1:red 3:red", (9, 1), (5, 1)),
        ("2:red 3:red 4:red", (5, 1), (5, 1)),
        ("4:red 4:blue 4:red", (5, 1), (5, 1)),
        ("4:red 4:red 4:red", (10, 2), (5, 1)),
        ("1:red 1:red 1:blue", (10, 2), (10, 2)),
        ("1:red 1:red 1:red", (15, 3), (10, 2)),
        ("2:blue 3:blue 4:blue", (0, 0), (0, 0)),
    ],
)
def test_rainbow_lines_give_points_and_chips(roll, added, best):
    for bonuses, (points, each) in (("add", added), ("best", best)):
        state = play("rainbow", f"{ANN_STARTS}, 1:red, {roll}", 3, bonuses=bonuses).state
        assert state.scores == (points, 0, 0)
        assert (state.chips, state.pot) == ((49 + 2 * each, 50 - each, 50 - each), 1)


def test_nothing_scores_for_colour_with_pip_dice():
    assert play("rainbow", "6, 1, 1 1 2").state.scores == (2, 0)
    assert play("rainbow", "6, 1, 2 3 4").state.turn == 1


def test_a_rainbow_round_ends_at_ten_over_several_turns_and_each_turn_costs_a_chip():
    state = play("rainbow", "6, 1, 4 4 4, 2 3 4, 1 2 3, 2 3 4, 5 5 5").state
    assert (state.round, state.turn, state.scores, state.pot) == (2, 1, (10, 1), 3)


def test_rainbow_ends_after_six_rounds():
    state = play("rainbow", "6, 1, 1 1 1, 2 2 2, 3 3 3, 4 4 4, 5 5 5, 6 1 2, 6 6 6").state
    assert (state.scores, state.winners, state.chips, state.pot) == ((30, 31), (1,), (47, 53), 0)
