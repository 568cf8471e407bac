"""Correcting a game, and the sum behind a roll."""

from random import Random

import pytest

from rules import Move, RulesError, Sum
from tests.rules.playing import play

THIRTY_BANKED = "5 5, 5 5, 5 5, hold, 1 2"


def test_a_correction_and_its_reverse_are_the_same_as_fresh_replays():
    match = play("pig", f"{THIRTY_BANKED}, 3 4")
    corrected = match.correct(match.last_roll, Move.roll([1, 1]))
    assert corrected == play("pig", f"{THIRTY_BANKED}, 1 1")
    assert corrected.state.scores == (0, 0)
    assert corrected.correct(match.last_roll, Move.roll([3, 4])) == match


def test_a_hold_after_a_roll_that_turns_out_a_bust_is_left_out():
    assert play("pig", "3 4, hold, 5 5").correct(0, Move.roll([1, 4])) == play("pig", "1 4, 5 5")


def test_a_correction_keeps_where_the_roll_came_from():
    match = play("bug").play(Move.roll([3], "dice"))
    assert match.correct(0, Move.roll([1])).moves[0].source == "dice"


def test_a_throw_is_handed_to_the_next_player_by_putting_in_the_missing_press():
    match = play("pig", "3 4, 1 5")
    assert match.whose_throw() == 1
    assert match.hand_over() == play("pig", "3 4, hold, 1 5")


def test_a_turns_first_throw_cannot_be_handed_over():
    with pytest.raises(RulesError, match="anyone else's"):
        play("pig", "3 4").hand_over()


def test_the_winning_move_can_be_taken_back():
    assert play("pig", "6 6, hold, undo", target=10).state.turn == 0


@pytest.mark.parametrize(
    ("game", "moves", "asked"),
    [
        ("pig", "3 4", "3 + 4"),
        ("pig", "1 4", None),
        ("target-twelve", "3 4, 2 2", "7 + 2 + 2"),
        ("target-twelve", "3 4, stay", None),
        ("cross-out", "1 2 4", "1 + 2 + 4"),
        ("sequences", "1 1 2 2 3 4", "20 + 10"),
        ("nine-patch", "6, 1, 2 2 2, 1 1 3", "10 + 1"),
        ("rainbow", "6, 1, 1 2 2, 1 1 3", "1 + 2"),
        ("bug", "1", None),
    ],
)
def test_the_sum_behind_a_roll(game, moves, asked):
    found = play(game, moves).state.last.sum
    assert (found and str(found)) == asked


@pytest.mark.parametrize("parts", [(1, 1), (3, 4), (5, 5), (5, 10), (20, 10)])
def test_the_right_answer_is_under_each_button_sometimes(parts):
    question, random = Sum(parts), Random(1)
    offered = [question.answers(random) for _ in range(30)]
    assert {answers.index(sum(parts)) for answers in offered} == {0, 1, 2}
    assert all(len(set(answers)) == 3 and min(answers) >= 0 for answers in offered)
