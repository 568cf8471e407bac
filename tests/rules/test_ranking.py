"""One ranking for a game, and playing on for the next places."""

import json
from dataclasses import replace

import pytest

from rules import GAMES, Match, Move, RulesError, Terms, read_game, write_game
from rules.games.pig import Pig
from tests.rules.playing import play

#: Pig to 10, for three: Ann wins at once.
WON = "5 5, hold"


def test_the_lowest_score_ranks_first_and_a_leaver_last():
    moves = "leave 2, 1 1, 1 1, 4 5, take 9, 4 4, take 8, 1 1, 1 1"
    state = play("shut-the-box", moves, 3, rounds=1).state
    assert state.scores == (43, 26, 0)
    assert state.ranking == ((1, 1, False), (0, 2, False), (2, 3, True))


def test_a_winner_who_had_left_is_first_and_not_marked():
    state = play("sequences", "1 2 3 4 5 6, leave 0, 1 3 3 3 3 4, 1 3 3 3 3 4", 3, target=30).state
    assert state.ranking == ((0, 1, False), (1, 2, False), (2, 2, False))


def test_those_who_are_level_share_a_place_and_the_next_is_skipped():
    state = play("sequences", "1 3 3 3 3 4, 1 2 3 4 5 6, 1 2 3 4 5 6", 3, target=30).state
    assert state.ranking == ((1, 1, False), (2, 1, False), (0, 3, False))


def test_a_seat_that_never_joined_has_no_place():
    state = play("pig", WON, 3, Terms(late=(2,)), target=10).state
    assert [placing.seat for placing in state.ranking] == [0, 1]


def test_playing_on_passes_over_those_who_have_finished_and_ranks_them_in_order():
    won = play("pig", WON, 3, target=10)
    match = won.play_on()
    assert (match.state.turn, match.state.winners, match.state.playing_on) == (1, (0,), True)
    match = match.play_all(["roll 1 2", "roll 5 6", "hold"])
    assert match.state.last.text == "Cal banks 11 and has 11. Cal has finished too!"
    match = match.play("roll 1 2")
    assert match.state.turn == 1
    match = match.play_all(["roll 6 6", "hold"])
    assert (match.state.over, match.state.can_play_on, match.state.winners) == (True, False, (0,))
    assert match.state.ranking == ((0, 1, False), (2, 2, False), (1, 3, False))
    assert match.until_won == won
    assert json.loads(write_game(match))["format"] == 3
    assert read_game(write_game(match)) == match


def test_a_child_finishes_her_bug_alone():
    parts = [1, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 6]
    won = play("bug", ", 6, ".join(map(str, parts)))
    match = won.play_on().play_all(f"roll {part}" for part in parts)
    assert (match.state.scores, match.state.winners, match.state.over) == ((13, 13), (0,), True)


def test_playing_on_can_be_stopped_or_left_and_the_win_stands():
    match = play("pig", f"{WON}, continue, 1 2, 2 2, hold, 3 3", 3, target=10)
    stopped = match.stop_playing_on()
    assert stopped.state.ranking == ((0, 1, False), (2, 2, False), (1, 3, False))
    assert (stopped.state.over, stopped.play_on().state.turn) == (True, 1)
    left = match.leave(1).leave(2).state
    assert (left.over, left.ranking) == (True, ((0, 1, False), (1, 2, True), (2, 3, True)))
    with pytest.raises(RulesError, match="over"):
        match.join("Dot")


@pytest.mark.parametrize(
    ("game", "moves", "players", "options", "reason"),
    [
        ("pig", "continue", 2, {}, "not over"),
        ("pig", "adjourn", 2, {}, "not over"),
        ("pig", f"{WON}, continue, continue", 2, {"target": 10}, "not over"),
        ("sequences", "1 2 3 4 5 6, 1 3 3 3 3 4, continue", 2, {"target": 30}, "is over"),
        (
            "cross-out",
            "1 2 4, 4 4 1, 4 5 6, 6 6 1, 4 5 6, 4 4 1, 1 2 4, continue",
            1,
            {},
            "is over",
        ),
    ],
)
def test_only_a_race_that_has_been_won_is_played_on(game, moves, players, options, reason):
    with pytest.raises(RulesError, match=f"'(continue|adjourn)'.*{reason}"):
        play(game, moves, players, **options)


def test_an_added_game_keeps_a_choice_of_its_own_called_continue():
    class Onwards(Pig):
        offers = (Move("continue"),)

        def after(self, move):
            return self.turn_passed()

    match = Match.start(replace(GAMES["pig"], state=Onwards), ["Ann", "Ben"]).play("continue")
    assert (match.state.turn, json.loads(write_game(match))["format"]) == (1, 1)


def test_a_correction_may_move_the_win_and_the_others_still_play_on():
    match = play("pig", "2 2, hold, 3 3, hold, 4 4, hold, continue, 2 2, hold", target=10)
    sooner = match.correct(0, Move.roll([6, 6]))
    assert (sooner.state.scores, sooner.state.finishers) == ((12, 10), (0, 1))
    never = match.correct(4, Move.roll([2, 2]))
    assert (never.state.scores, never.state.winners) == ((8, 10), (1,))
