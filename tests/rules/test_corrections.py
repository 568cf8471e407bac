"""Changing a die: each throw stays with its thrower, and kept dice follow the change."""

from random import Random

import pytest

from rules import Move, parse_move
from rules.advice import computer
from tests.rules.playing import play, played_out

SPLITS = {"order": "any", "each_die_once": True}
FULL_HOUSE = "3 3 1 2 6, 3 5 6 keep 3 3, 5 keep 3 3 3 5, score chance, 1 1 1 1 1"


def corrected(match, index, roll, answers=()):
    return match.correction(index, parse_move(f"roll {roll}"), answers)


def test_bens_throws_stay_his_when_anns_bust_turns_out_to_be_none():
    match = play("pig", "1 4, 6 6, 5 5, hold")
    correction = corrected(match, 0, "2 4")
    assert correction.match == play("pig", "2 4, hold, 6 6, 5 5, hold")
    assert correction.match.state.scores == (6, 22)
    assert correction.notes == ("Ann now has one more move: Hold.",)
    assert corrected(correction.match, 0, "1 4").match == match


def test_throws_after_what_turns_out_a_bust_go_to_nobody():
    correction = corrected(play("pig", "2 4, 6 6, 5 5, hold, 3 3, hold"), 0, "1 4")
    assert correction.match == play("pig", "1 4, 3 3, hold")
    assert correction.notes == ("Ann made 2 throws that no longer count.",)


def test_the_latest_turn_is_left_for_its_player_to_go_on_with():
    assert corrected(play("pig", "1 4"), 0, "2 4").match == play("pig", "2 4")


def test_a_choice_that_nobody_made_is_asked_for():
    match = play("cross-out", "1 2 4, take 7, 1 2 5", **SPLITS)
    asked = corrected(match, 0, "1 2 3")
    assert (asked.asks.name, asked.match.state.turn) == ("Ann", 1)
    answered = corrected(match, 0, "1 2 3", [Move.take([1, 5])])
    assert answered.asks is None
    assert answered.match == play("cross-out", "1 2 3, take 1 5, 1 2 5", **SPLITS)


@pytest.mark.parametrize(
    ("game", "moves", "index", "roll", "becomes"),
    [
        ("nine-patch", "6, 1, 1 2 3, 4 4 4", 2, "2 2 3", "6, 1, 2 2 3, pass 0, 4 4 4"),
        ("nine-patch", "6, 3, 1 2 3, 4 4 4", 0, "1", "1, 3, pass 1, 1 2 3, 4 4 4"),
        ("nine-patch", "3, 3, 6, 1, 4 4 4", 0, "5", "5, 3, 4 4 4"),
        ("rainbow", "6, 3, 1 2 3", 0, "3", "3, 3, pass 0, pass 1, 1 2 3"),
        ("target-twelve", "4 4, 3 3, 2 2", 1, "1 1", "4 4, 1 1, stay, pass 1, 2 2"),
        ("target-twelve", "4 4, 1 1, stay, 5 6, stay, 2 2", 1, "3 3", "4 4, 3 3, 2 2"),
        ("shut-the-box", "1 1, 1 1, 6 6", 1, "1 3", "1 1, 1 3, take 4, pass 0, 6 6"),
        ("farkle", "2 2 3 3 4 6, 1 1 1 2 2 3", 0, "2 2 3 3 4 4", "2 2 3 3 4 4, hold, 1 1 1 2 2 3"),
        (
            "farkle",
            "2 2 3 3 4 6, 1 1 1 2 2 3",
            0,
            "2 2 3 3 4 1",
            "2 2 3 3 4 1, pass 0, 1 1 1 2 2 3",
        ),
    ],
)
def test_turns_are_kept_in_step(game, moves, index, roll, becomes):
    assert corrected(play(game, moves), index, roll).match.moves == play(game, becomes).moves


@pytest.mark.parametrize(
    ("index", "roll"), [(0, "3 4 1 2 6"), (1, "3 5 6 keep 3 4")], ids=["as thrown", "as kept"]
)
def test_a_misread_die_changes_wherever_it_was_kept(index, roll):
    match = corrected(play("yatzy", FULL_HOUSE), index, roll).match
    assert [sorted(face.value for face in state.hand) for state in match.states[1:4]] == [
        [1, 2, 3, 4, 6],
        [3, 3, 4, 5, 6],
        [3, 3, 4, 5, 5],
    ]
    assert (len(match.moves), match.state.scores) == (5, (20, 0))


def test_a_die_kept_twice_is_changed_back_to_its_first_throw():
    match = play("yatzy", "3 3 1 2 6, 5 5 6 keep 3 3, 5 keep 3 3 5 5")
    expected = play("yatzy", "4 3 1 2 6, 5 5 6 keep 4 3, 5 keep 3 4 5 5")
    assert corrected(match, 2, "5 keep 3 4 5 5").match == expected


def test_in_farkle_a_keep_follows_the_die_or_falls_back_on_another_that_scores():
    match = play("farkle", "1 5 2 3 3 4, 4 4 4 2 3 keep 1, hold")
    assert str(corrected(match, 0, "6 5 2 3 3 4").match.moves[1]) == "roll 4 4 4 2 3 keep 5"
    match = play("farkle", "1 6 2 3 3 4, 6 6 6 2 3 keep 1, hold")
    assert corrected(match, 1, "6 6 6 2 3 keep 5").match == play(
        "farkle", "5 6 2 3 3 4, 6 6 6 2 3 keep 5, hold"
    )


@pytest.mark.slow
@pytest.mark.parametrize("card", ["scandinavian", "american"])
def test_no_change_of_one_yatzy_die_drops_a_move(card):
    random = Random(1)
    match = played_out(play("yatzy", card=card), random, "fair")
    for index, move in enumerate(match.moves):
        if move.is_roll:
            dice = [*move.faces, *move.kept]
            dice[random.randrange(5)] = computer.throw(1, random).faces[0]
            roll = Move.roll(dice[: len(move.faces)], kept=dice[len(move.faces) :])
            corrected = match.correct(index, roll)
            assert corrected.moves[index] == roll
            assert (len(corrected.moves), corrected.state.over) == (len(match.moves), True)


def test_a_player_who_left_has_still_left():
    match = play("pig", "1 4, 3 3, leave 0, hold, 2 2", 3)
    assert corrected(match, 0, "2 4").match == play("pig", "2 4, hold, 3 3, leave 0, hold, 2 2", 3)


def test_a_farkle_throw_of_six_can_be_handed_to_the_next_player():
    match = play("farkle", "1 2 3 4 5 6, 2 2 3 3 4 6 keep 1 2 3 4 5 6")
    assert match.hand_over() == play("farkle", "1 2 3 4 5 6, hold, 2 2 3 3 4 6")
    assert play("farkle", "6 6 6 2 3 4, 1 2 3 keep 6 6 6").whose_throw() is None
