"""Leaving, joining and starting terms, and how a written game holds them."""

import json

import pytest

from rules import GAMES, Match, RulesError, Terms, read_game, write_game
from tests.rules.playing import NAMES, play

NOTHING = "2 2 3 3 4 6"


def test_play_goes_on_without_a_leaver_who_can_come_back():
    match = play("pig", "3 4", 3).leave(0)
    assert (match.state.scores, match.state.last.text) == ((7, 0, 0), "Ann leaves the game.")
    match = match.play_all(["roll 1 2", "roll 1 2"])
    assert match.state.turn == 1
    assert match.come_back(0).play_all(["roll 1 2", "roll 1 2"]).state.turn == 0


@pytest.mark.parametrize(
    ("moves", "players", "reason"),
    [
        ("leave 0", 2, "Pig needs 2 players"),
        ("leave 0, leave 0", 4, "Ann is not playing just now"),
        ("join 1", 2, "Ben is playing already"),
        ("leave 5", 3, "no such player"),
        ("pass 1", 2, "Ben does not have the dice"),
        ("pass", 2, "cannot play 'pass'"),
    ],
)
def test_a_change_of_seats_that_cannot_be_is_refused(moves, players, reason):
    with pytest.raises(RulesError, match=reason):
        play("pig", moves, players)


def test_a_latecomer_sits_last_and_undo_unseats_them():
    match = play("pig", "1 2, 3 4").join("Cal")
    assert match.play("hold").state.turn == 2
    assert match.undo().state.unseated == (2,)
    assert match.undo().play("hold").state.turn == 0


def test_nobody_joins_a_full_table():
    match = play("target-twelve")
    with pytest.raises(RulesError, match="exactly 2 players"):
        match.join("Cal")


def test_missed_turns_are_made_up_at_the_end():
    match = play("shut-the-box", "1 1, 1 1", 1, rounds=2).join("Ben")
    match = match.play_all(["roll 1 1"] * 6)
    assert [state.turn for state in match.states[3::2]] == [0, 1, 1, None]
    assert match.state.winners == (0, 1)


def test_leaving_is_no_way_to_the_lowest_score():
    assert play("shut-the-box", "1 1, 1 1, leave 1", rounds=1).state.winners == (0,)


def test_the_last_round_ends_though_its_last_player_has_left():
    assert play("sequences", "1 2 3 4 5 6, 1 2 2 2 2 2, leave 2", 3, target=30).state.winners == (
        0,
    )
    moves = f"1 2 3 4 5 6, hold, leave 0, {NOTHING}, {NOTHING}"
    assert play("farkle", moves, 3, target=1000).state.winners == (0,)


def test_only_those_at_the_table_pay_chips():
    assert play("rainbow", "6, 1, 1, leave 2, 1 1 1", 3).state.chips == (51, 48, 50)
    state = play("nine-patch", "6, 1").join("Cal").state
    assert (state.chips, state.pot) == ((49, 49, 49), 3)


def test_the_start_passes_on_and_everyone_still_throws_equally_often():
    terms = Terms(first=1)
    match = play("sequences", f"1 2 3 4 5 6, {NOTHING}", 3, terms, target=30)
    assert [state.turn for state in match.states] == [1, 2, 0]
    assert match.play(f"roll {NOTHING}").state.winners == (1,)
    assert play("target-twelve", terms=Terms(first=1)).state.leader == 1


def test_chips_and_the_pot_can_be_carried_into_another_game():
    before = play("rainbow", "6, 1, 1 1 1").state
    state = play("nine-patch", terms=Terms(chips=before.chips, pot=before.pot)).state
    assert (state.chips, state.pot) == ((50, 47), 3)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_each_step_of_a_head_start_is_one_more_help_and_wins_nothing_yet(game):
    starts = [game.start(NAMES[:2], {}, Terms(head_starts=(steps, 0))) for steps in range(4)]
    if starts[0].head_start_label(1):
        assert len(set(starts)) == 4
    assert not any(state.over or state.scores[1] for state in starts)


def test_a_head_start_in_bug_and_in_shut_the_box():
    terms = Terms(head_starts=(0, 1))
    assert play("bug", "3, 3", terms=terms).state.scores == (0, 3)
    assert play("shut-the-box", "1 1, 1 1", terms=terms).state.open == tuple(range(1, 9))


def test_only_a_game_that_needs_it_is_written_in_format_2():
    def written(match):
        return json.loads(write_game(match))

    assert written(play("yatzy", "1 2 3 4 5"))["format"] == 1
    assert written(play("nine-patch", terms=Terms(first=1)))["format"] == 1
    assert written(play("pig", terms=Terms(chips=(1, 2), head_starts=(0, 0))))["format"] == 1
    assert written(play("pig", "leave 1", 3))["format"] == 2
    line = written(play("pig", terms=Terms(first=1)))
    assert (line["format"], line["terms"]) == (2, {"first": 1})


def test_terms_are_read_back():
    match = Match.start("rainbow", NAMES[:3], {}, Terms(0, (0, 2, 0), (-3, 60, 9), 1, (2,)))
    assert read_game(write_game(match)) == match
    assert read_game(write_game(match).replace('"pot": 1', '"pot": 1.0')) == match


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"format": 1, "terms": {"first": 1}}, 'needs "format": 2'),
        ({"format": 1, "moves": ["pass 0"]}, 'needs "format": 2'),
        ({"terms": [1]}, "must be an object"),
        ({"terms": {"last": 1}}, "no term 'last'"),
        ({"terms": {"first": True}}, "whole number"),
        ({"terms": {"first": 2}}, "seats of this game are 0 to 1"),
        ({"terms": {"late": [0]}}, "cannot start"),
        ({"terms": {"late": [1]}}, "2 to 8 players, not 1"),
        ({"terms": {"head_starts": [1]}}, "each of the 2 seats"),
        ({"terms": {"head_starts": [4, 0]}}, "0 to 3 steps"),
        ({"terms": {"chips": ["1", 2]}}, "list of whole numbers"),
        ({"terms": {"pot": -1}}, "never in debt"),
    ],
)
def test_bad_terms_are_refused_with_the_cause(changed, cause):
    with pytest.raises(RulesError, match=cause):
        read_game(json.dumps({"format": 2, "game": "pig", "players": ["Ann", "Ben"]} | changed))
