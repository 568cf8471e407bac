"""The sums of Say it first, the worked turns, and words that must not mislead."""

from dataclasses import replace

import pytest

from rules import GAMES
from rules.lesson import worked_turn
from rules.sums import LEVELS, next_level, sum_for
from tests.rules.playing import NAMES, play


@pytest.mark.parametrize(
    ("game", "moves", "by_level"),
    [
        ("pig", "3 4, 6 2", ["6 + 2", "6 + 2", "7 + 6 + 2", "7 + 6 + 2"]),
        ("pig", "3 4, hold, 1 2, 6 2, hold", ["None", "None", "7 + 8", "100 − 15"]),
        ("target-twelve", "3 4, 1 2", ["1 + 2", "1 + 2", "7 + 1 + 2", "12 − 10"]),
        ("target-twelve", "3 4, 5 2", ["5 + 2", "5 + 2", "7 + 5 + 2", "7 + 5 + 2"]),
        ("bug", "1, 1, 5", ["5", "5", "1 + 1", "13 − 2"]),
        ("sequences", "1 1 2 2 3 4", ["1 + 1", "1 + 1 + 2", "1 + 1 + 2", "100 − 30"]),
        ("cross-out", "1 2 4", ["1 + 2", "1 + 2 + 4", "1 + 2 + 4", "24 − 7"]),
        ("rainbow", "6, 1, 1 2 2, 1 1 3", ["1 + 1", "1 + 1 + 3", "1 + 2", "10 − 3"]),
        ("shut-the-box", "4 5", ["4 + 5", "4 + 5", "4 + 5", "45 − 9"]),
        ("yatzy", "3 3 3 1 2, score threes", ["None", "None", "None", "63 − 9"]),
        ("farkle", "6 6 6 2 3 4, hold", ["None", "None", "None", "10000 − 600"]),
    ],
)
def test_the_sum_at_each_level(game, moves, by_level):
    event = play(game, moves).state.last
    assert [str(sum_for(event, level)) for level in LEVELS] == by_level


def test_dice_without_pips_are_in_no_sum():
    event = play("rainbow", "6, 1, 1 2 2, 1 1 3").state.last
    sums = [sum_for(event, level, pips=False) for level in LEVELS]
    assert [(str(each), each.faces) for each in sums[1:3]] == [("1 + 2", ())] * 2
    assert sums[0] is None


@pytest.mark.parametrize(
    ("level", "results", "then"),
    [
        ("add", [("add", True)] * 4, "add"),
        ("add", [("add", False)] + [("add", True)] * 5, "total"),
        ("add", [("count", True)] * 9, "add"),
        ("add", [("add", False), ("add", True), ("add", False)], "add"),
        ("total", [("total", False), ("add", False)], "add"),
        ("count", [("count", False)] * 2, "count"),
        ("take", [("take", True)] * 5, "take"),
    ],
)
def test_the_level_follows_the_answers(level, results, then):
    assert next_level(level, results) == then


def test_a_sum_is_shown_with_signs_and_spoken_in_words():
    event = play("target-twelve", "3 4, 1 2").state.last
    total, take, count = (sum_for(event, level) for level in ("total", "take", "count"))
    assert (total.start, len(total.faces), total.spoken) == (7, 2, "What is 7 plus 1 plus 2?")
    assert (take.solved, take.spoken_solved) == ("12 − 10 = 2", "12 minus 10 makes 2.")
    assert (count.question, count.total) == ("How many dots?", 3)


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.lesson], ids=lambda game: game.name
)
def test_every_roll_of_a_lesson_is_played(game):
    played = [str(page.move) for page in worked_turn(game, NAMES) if page.move]
    assert [m for m in played if "roll" in m] == [m for m, _ in game.lesson if "roll" in m]


def test_a_game_with_no_lesson_gets_its_rules_and_a_throw():
    game = replace(GAMES["pig"], lesson=())
    *rules, throw, goal = worked_turn(game, NAMES, {"target": 50})
    assert tuple(page.text for page in rules) == game.how_to_play
    assert throw.move.is_roll
    assert goal.text == "The first to bank 50 points wins."


def test_the_goal_is_told_in_its_real_number():
    assert GAMES["target-twelve"].explained()[-1] == "The first to have 5 points wins."


def test_nobody_leads_at_nought_all():
    assert play("target-twelve").state.hint == "Ann throws first"


def test_pip_dice_are_not_given_quilt_names():
    pips, quilt = (
        play("rainbow", m).state for m in ("6, 1, 2 3 4", "6:red, 1:red, 2:red 3:blue 4:red")
    )
    assert (pips.hint, pips.last.text[:5]) == ("This round: Number 1", "No 1.")
    assert "Circle-in-a-Square" in quilt.hint


def test_a_square_keeps_the_throws_behind_it():
    state = play("nine-patch", "6, 1, 2 2 3, 4 4 4, 1 2 3").state
    (square,) = state.sewn[0]
    assert [[face.value for face in throw] for throw in square] == [[2, 2, 3], [4, 4, 4]]
    assert state.turn_throws == ()
