"""Several people in one seat, in every game."""

import json
from random import Random

import pytest

from rules import GAMES, Match, Move, RulesError, Terms, read_game, write_game
from rules.advice import computer
from tests.rules.playing import played_out

SIDES = (("Ann", "Cy", "Eve"), ("Ben", "Di"))


def sides(game, moves="", people=SIDES, **options):
    match = Match.start(game, [" + ".join(side) for side in people], options, Terms(sides=people))
    written = [move.strip() for move in moves.split(",") if move]
    return match.play_all(f"roll {move}" if move[0].isdigit() else move for move in written)


def names(match):
    """Who made each roll."""
    played = enumerate(zip(match.states, match.moves, strict=False))
    return [
        match.terms.sides[state.seat][match.thrower(index)]
        for index, (state, move) in played
        if move.is_roll
    ]


def test_a_side_takes_its_turns_in_rotation_and_the_table_names_the_person():
    match = sides("pig", "3 4, 2 2, hold, 1 2, 5 5, hold")
    assert names(match) == ["Ann", "Ann", "Ben", "Cy"]
    assert match.state.last.text == "Cy banks 10 and has 21."
    assert (match.state.name, match.thrower(), match.undo().state.name) == ("Di", 1, "Cy")


def test_a_side_that_plays_alone_still_rotates():
    assert names(sides("bug", "1, 1, 1, 1", SIDES[:1])) == ["Ann", "Cy", "Eve", "Ann"]


def test_the_roll_off_is_nobodys_turn():
    match = sides("nine-patch", "2, 5")
    assert (match.state.last.text, match.state.name) == ("Ben throws a 5. Ben starts.", "Ben")


def test_a_point_and_a_win_are_the_whole_sides():
    match = sides("target-twelve", "4 4, stay, 5 5", target=2)
    assert (match.state.hint, match.state.last.text[-25:]) == (
        "Di throws first",
        "Ben and Di get the point.",
    )
    assert match.play_all(["roll 6 6", "roll 1 1"]).state.verdict == "Ben and Di win!"


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_rules_see_one_seat_and_everyone_has_their_share_of_turns(game):
    match = played_out(sides(game.name, **game.short), Random(1))
    plain = Match.start(game, match.players, match.options).play_all(match.moves)
    assert [state.result() for state in match.states] == [s.result() for s in plain.states]
    starts = [s for s in match.states[:-1] if not s.mid_turn and not s.in_roll_off]
    for seat, side in enumerate(SIDES):
        took = [state.name for state in starts if state.turn == seat]
        assert took == [side[turn % len(side)] for turn in range(len(took))]
    assert read_game(write_game(match)) == match


def test_one_of_a_side_leaves_and_comes_back():
    match = sides("pig", "3 4").leave(0, 0)
    assert (match.state.last.text, match.state.name) == ("Ann leaves the game.", "Cy")
    assert (match.state.at_risk, match.state.away) == (7, ())
    match = match.play_all(["roll 1 2"] * 6).come_back(0, 0).play_all(["roll 1 2"] * 3)
    assert names(match)[1::2] == ["Cy", "Eve", "Cy", "Eve", "Ann"]
    assert read_game(write_game(match)) == match


def test_the_last_of_a_side_takes_the_seat_away_and_any_of_them_brings_it_back():
    assert not sides("pig").leave(1, 0).can_leave(1, 1)
    match = sides("bug").leave(1, 0).leave(1, 1)
    assert (match.state.away, match.state.last.text) == ((1,), "Di leaves the game.")
    match = match.come_back(1, 0)
    assert (match.state.away, match.state.last.text) == ((), "Ben is back.")
    assert names(match.play_all(["roll 1"] * 4)) == ["Ann", "Ben", "Cy", "Ben"]


def test_a_latecomer_gets_a_seat_beside_the_sides():
    assert sides("bug", "1").join("Flo").terms.sides == (*SIDES, ("Flo",))


def test_a_correction_that_drops_a_turn_leaves_later_throws_with_their_throwers():
    match = sides("target-twelve", "4 4, 1 1, stay, 2 2, stay, 3 3, stay, 5 5")
    assert names(match) == ["Ann", "Ann", "Ben", "Di", "Cy"]
    corrected = match.correct(1, Move.roll([6, 6]))
    assert names(corrected) == ["Ann", "Ann", "Di", "Cy"]
    assert read_game(write_game(corrected)) == corrected


def test_only_real_sides_need_format_3():
    line = json.loads(write_game(sides("pig")))
    assert (line["format"], line["terms"]) == (3, {"sides": [list(side) for side in SIDES]})
    assert json.loads(write_game(sides("pig", people=(("Ann",), ("Ben",)))))["format"] == 1


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ('{"game": "pig", "players": ["Ann", "Ben"], "moves": ["roll 3 4", "hold"]}', (7, 0)),
        (
            '{"format": 1, "game": "bug", "players": ["Ann"], '
            '"options": {"points": false, "target": 51}, "moves": ["roll 1"]}',
            (1,),
        ),
        (
            '{"format": 2, "game": "pig", "players": ["Ann", "Ben", "Cy"], "options": '
            '{"target": 100}, "terms": {"first": 1}, "moves": ["leave 1", "roll 3 4", "hold"]}',
            (0, 0, 7),
        ),
    ],
)
def test_formats_1_and_2_still_open(line, scores):
    match = read_game(line)
    assert match.state.scores == scores
    assert json.loads(write_game(match))["format"] == json.loads(line).get("format", 1)


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"format": 2}, 'needs "format": 3'),
        ({"format": None, "moves": ["out 1"]}, 'needs "format": 3'),
        ({"terms": {"sides": ["Ann", "Ben"]}}, "lists of names"),
        ({"terms": {"sides": [["Ann", "Cy"]]}}, "each of the 2 seats"),
        ({"terms": {"sides": [["Ann", "Cy"], []]}}, "1 to 8 people"),
        ({"terms": {"sides": [["Ann", "\ud83d"], ["Ben"]]}}, "half of a character"),
        ({"moves": ["out 5"]}, "no such player"),
        ({"moves": ["in 1"]}, "Cy is playing already"),
        ({"moves": ["out 1", "next 1"]}, "Cy is not playing"),
        ({"moves": ["out 3", "out 4"]}, "Di is the last of that side"),
    ],
)
def test_bad_sides_are_refused_with_the_cause(changed, cause):
    with pytest.raises(RulesError, match=cause):
        read_game(json.dumps(json.loads(write_game(sides("pig"))) | changed))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bug", "cross-out", "pig", "target-twelve", "nine-patch"])
def test_through_leaving_correcting_and_playing_on_each_throw_stays_with_its_person(name):
    def throwers(match):
        played = zip(match.states, match.moves, strict=False)
        return {id(move.faces): state.name for state, move in played if move.is_roll}

    for random in map(Random, range(5)):
        match = sides(name, **GAMES[name].short)
        while not match.state.over or match.state.can_play_on:
            state, luck, seat, person = match.state, random.random(), *random.choices((0, 1), k=2)
            if state.over:
                match = match.play_on()
            elif luck < 0.05 and match.can_leave(seat, person):
                match = match.leave(seat, person)
            elif luck < 0.15 and (seat in state.away or (seat, person) in state.rotation.out):
                match = match.come_back(seat, person)
            elif luck > 0.95 and match.last_roll is not None:
                index = random.choice([i for i, move in enumerate(match.moves) if move.is_roll])
                roll = computer.throw(len(match.moves[index].faces), random)
                before, match = match, match.correct(index, roll)
                kept = throwers(match).items() - {(id(roll.faces), before.states[index].name)}
                assert kept <= throwers(before).items()
            else:
                match = match.play(computer.play(state, "fair", random))
        assert read_game(write_game(match)) == match
