"""The games with choices on the mock camera: keys pick the dice, and the real tracker sees them."""

import json
from collections import Counter

import pytest

from display.events import PickDie
from rules import parse_move
from tests.pi.evening import Evening

pytestmark = pytest.mark.slow


def values(faces):
    return Counter(face.value for face in faces)


def make_the_sensible_move(evening):
    """With the keys and the buttons, as the game's rule of thumb would."""
    state, made = evening.state, len(evening.moves)
    choice = state.rule_of_thumb()
    if choice and not choice.is_keep:
        while evening.view.buttons.roll != state.label_of(choice) and not state.stop:
            evening.press("hold")
        evening.press("hold" if state.stop else "roll")
    else:
        keep = set(state.places(face.value for face in choice.kept)) if choice else set()
        if evening.view.dice.pickable:
            evening.send(*map(PickDie, keep ^ set(evening.view.dice.kept)))
        evening.press("roll")
    evening.wait_for(lambda: len(evening.moves) > made, seconds=8)
    if evening.view.turn != evening.state.turn:
        evening.press("hold")  # it ends the beat
    evening.wait(0.6)
    (move,) = evening.table.games.session.match.moves[made:]
    if move.is_roll:
        assert values(move.kept) == values(choice.kept if choice else ())
        assert values((*move.faces, *move.kept)) <= values(evening.mock.showing) or not move.kept
        assert values(move.faces) <= values(evening.mock.showing)
    else:
        assert move == choice
    return move


@pytest.mark.parametrize(
    ("game", "options", "moves"),
    [("yatzy", {}, 12), ("farkle", {"opening": 0}, 12), ("shut-the-box", {"rounds": 1}, 30)],
)
def test_a_game_is_played_with_the_keys(game, options, moves):
    with Evening(game, options=options) as evening:
        evening.frame_time = 1 / 15
        made = [make_the_sensible_move(evening) for _ in range(moves) if not evening.state.over]
        assert any(not move.is_roll for move in made)
        assert evening.state.over if game == "shut-the-box" else any(move.kept for move in made)


def test_a_keep_that_scores_nothing_is_refused_before_the_mock_throws():
    with Evening("farkle") as evening:
        evening.throw(1, 2, 3, 3, 4, 6)
        evening.send(PickDie(evening.state.places([3])[0]))
        evening.press("roll")
        assert "No points come from 3" in evening.screen
        evening.wait(2)
        assert len(evening.moves) == 1


def test_after_an_undo_the_mock_keeps_the_picked_die_and_not_a_better_one():
    with Evening("farkle") as evening:
        evening.frame_time = 1 / 15
        evening.throw(1, 5, 2, 3, 3, 6)
        evening.throw(2, 2, 3, 3, 4)
        evening.pause("Undo")
        evening.press("roll")
        evening.wait(1)
        evening.send(PickDie(evening.state.places([5])[0]))
        evening.press("roll")
        evening.wait_for(lambda: len(evening.moves) == 2, seconds=6)
        assert evening.moves[-1].endswith("keep 5")


def test_kept_dice_that_stay_outside_are_named_with_the_buttons():
    with Evening("yatzy") as evening:
        evening.throw(3, 3, 1, 2, 6)
        evening.mock.throw_again(3, evening.t, [3, 3], "away", faces=[4, 5, 6])
        evening.wait_for(lambda: "2 dice missing" in evening.screen, seconds=10)
        evening.press("roll")
        evening.choose("3 and 3")
        evening.mock.put_back(evening.t)
        evening.wait(3)
        throw = evening.mock.throw_again(1, evening.t, [3, 4, 5, 6], faces=[2])
        evening.wait(throw.rest + 1 - evening.t)
        assert evening.rolls[1:] == [[4, 5, 6], [2]]
        assert values(evening.state.hand) == Counter([2, 3, 4, 5, 6])


def test_a_throw_before_the_tiles_are_chosen_is_refused_and_never_counts():
    with Evening("shut-the-box") as evening:
        evening.throw(3, 5)
        evening.throw(6, 6)
        assert "does not count" in evening.screen
        evening.press("roll")
        evening.wait(3)
        assert evening.rolls == [[3, 5]]
        evening.throw(1, 1)
        assert evening.rolls == [[3, 5], [1, 1]]


@pytest.mark.parametrize(("recording", "throws"), [("kept-ivory", 3), ("toppled-red", 2)])
def test_yatzy_is_played_from_a_recording_with_kept_dice(shared, dice_table, recording, throws):
    folder = shared / "image-sets" / "below" / recording
    clip = json.loads((folder / "clips.jsonl").read_text())
    ends = [roll["until"] for roll in clip["rolls"][throws - 1 :: throws]]
    point = "{early:.2f}:hold," if throws < 3 else ""  # with a throw left, no box is pointed at
    presses = ",".join(f"{point.format(early=end - 0.3)}{end - 0.1:.2f}:roll" for end in ends)
    words = ("--game", "yatzy", "--players", "Ann", "--press", presses, "--json")
    (game,) = dice_table("play", "--camera", folder / clip["file"], *words).json
    moves = list(map(parse_move, game["moves"]))
    assert [move.is_roll for move in moves] == ([True] * throws + [False]) * 5
    rolls = (move for move in moves if move.is_roll)
    assert [(values((*roll.faces, *roll.kept)), values(roll.kept)) for roll in rolls] == [
        (Counter(roll["values"]), Counter(roll["kept"])) for roll in clip["rolls"]
    ]


def test_a_kept_die_that_is_tipped_over_does_not_make_a_farkle_score():
    with Evening("farkle") as evening:
        evening.throw(1, 5, 2, 3, 3, 6)
        evening.mock.throw_again(4, evening.t, [1, 5], "topple", [2, 3, 4, 6], leave_older=True)
        evening.wait_for(lambda: "Turn it back" in evening.screen, seconds=10)
        assert (evening.rolls[1:], evening.state.turn) == ([[2, 3, 4, 6]], 1)
        assert evening.moves[-1].endswith("keep 1 5")


def test_a_die_that_is_thrown_in_late_belongs_to_its_farkle_throw():
    with Evening("farkle") as evening:
        evening.throw(1, 5, 2, 3, 3, 6)
        throw = evening.mock.throw_again(4, evening.t, [1], faces=[2, 4, 4, 6], leave_older=True)
        evening.wait(throw.rest + 4 - evening.t)
        assert "1 die missing" in evening.screen
        evening.mock.add(1, evening.t, [1])
        evening.wait_for(lambda: len(evening.moves) == 2, seconds=5)
        assert (evening.rolls[1], evening.state.turn) == ([1, 2, 4, 4, 6], 0)
        assert evening.moves[-1].endswith("keep 1")
