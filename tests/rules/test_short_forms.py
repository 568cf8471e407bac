"""Short forms and house rules, and how long games take."""

import json
from random import Random

import pytest

from rules import GAMES, Match, RulesError, Terms, length, read_game, write_game
from rules.advice import coach, odds
from rules.lesson import worked_turn
from tests.rules.playing import NAMES, play, played_out

WITH_A_SHORT_FORM = [game for game in GAMES.values() if game.short]
FORMS = [(game.name, game.short) for game in WITH_A_SHORT_FORM]
FORMS += [("pig", {"dice": 1, "target": 30}), ("farkle", {"opening": 350, "target": 2000})]


def test_every_recorded_case(shared):
    for line in (shared / "rule-cases-short.jsonl").read_text().splitlines():
        assert read_game(line).state.result() == json.loads(line)["expect"]


def test_three_dice_draw_from_the_lowest_up():
    assert play("bug", "3 2 1", dice=3).state.last.text == "Ann draws a body, a head and an eye."
    state = play("bug", "5 1 5, 2 3 6, 3 4 1", dice=3).state
    assert (state.scores, state.last.text) == ((3, 0), "These dice make nothing that Ann needs.")


def test_a_part_of_a_bug_keeps_its_look_and_other_throws_give_other_looks():
    match = play("bug", "4, 1, 5, 5, 2", 1)
    assert len({state.looks[0][0] for state in match.states[2:]}) == 1
    assert match.states[3].looks == match.states[4].looks
    assert match.state.looks[0][0] != play("bug", "6, 1", 1).state.looks[0][0]
    helped = [play("bug", moves, 1, Terms(head_starts=(1,))).state for moves in ("3", "4")]
    assert helped[0].looks[0][0] != helped[1].looks[0][0]


def test_one_die_never_empties_the_bank():
    match = play("pig", "6, hold, 1, 4", dice=1)
    assert coach.advise(match.state).rolls == ("bad", *["good"] * 5)
    assert match.play("roll 1").state.scores == (6, 0)


def test_the_upper_card_has_no_bonus_and_its_last_box_averages_what_the_odds_say():
    boxes = ["twos", "threes", "fours", "fives", "sixes"]
    moves = ", ".join(f"{f'{face} ' * 5}, score {box}" for face, box in enumerate(boxes, 2))
    state = play("yatzy", f"{moves}, 2 2 2 2 2", 1, card="upper").state
    assert state.scores == (100,)
    assert odds.adviser(state).ratings[None] == pytest.approx(100 + 5 * (1 - (5 / 6) ** 2))


@pytest.mark.parametrize("opening", [-50, 25, 1050, True])
def test_an_opening_is_a_multiple_of_50_up_to_1000(opening):
    with pytest.raises(RulesError, match="a multiple of 50 from 0 to 1,000"):
        play("farkle", opening=opening)


@pytest.mark.parametrize(("name", "options"), FORMS)
def test_the_lesson_the_coach_and_the_best_player_know_each_form(name, options):
    game = GAMES[name]
    shown = [str(page.move) for page in worked_turn(game, NAMES, options) if page.move]
    wanted = [move for move, _ in game.taught_with(options).lesson if not move.startswith("take")]
    assert [move for move in shown if not move.startswith("take")] == wanted
    match = played_out(Match.start(game, NAMES[:2], options), Random(1), "best")
    for state in match.states[:12]:
        if len(state.alternatives) > 1:
            assert coach.advise(state).best in state.alternatives
    assert read_game(write_game(match)) == match


def test_an_option_newer_than_its_game_is_written_only_if_it_is_used():
    assert json.loads(write_game(play("pig")))["options"] == {"target": 100}
    assert json.loads(write_game(play("pig", dice=1)))["options"] == {"target": 100, "dice": 1}


@pytest.mark.parametrize("game", WITH_A_SHORT_FORM, ids=lambda game: game.name)
def test_four_play_the_short_form_in_about_60_throws(game):
    """Yatzy's is the longest: six boxes of three throws for each."""
    short, full = (length.expected_throws(game, 4, form, True) for form in (game.short, game.full))
    assert short <= (72 if game.name == "yatzy" else 62)
    assert short < 0.7 * full


@pytest.mark.parametrize("game", WITH_A_SHORT_FORM, ids=lambda game: game.name)
def test_the_saved_lengths_are_those_of_the_rules(game):
    played = length.play_out(game, 2, game.short, 1500)
    assert length.expected_throws(game, 2, game.short) == pytest.approx(played, rel=0.12)


@pytest.mark.xfail(strict=True, reason="two rounds of Rainbow! with pip dice take 74 throws")
def test_four_play_the_short_rainbow_with_pip_dice_in_about_60_throws():
    assert length.expected_throws(GAMES["rainbow"], 4, GAMES["rainbow"].short) <= 62


def test_other_options_are_played_out_and_an_endless_game_is_cut_off():
    pig = GAMES["pig"]
    throws = [length.expected_throws(pig, 2, {"target": n}) for n in (30, 50, 150, 1_000_000)]
    assert throws == sorted(throws) and throws[-1] == length.LONGEST
