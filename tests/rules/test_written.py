"""Moves, options and written games: whatever comes in is played, or refused in one short line."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import GAMES, Face, Move, RulesError, find_game, parse_move, read_game, write_game
from rules.moves import MAX_MOVE_LENGTH
from rules.written import MAX_LINE_LENGTH, MAX_MOVES
from tests.rules.playing import play

WORDS = st.sampled_from(
    [*"0123456", "7", "12", "-1", "٣", "4:red", "4:", ":red", "1:a:b", "9" * 30]
)
VERBS = st.sampled_from(["roll", "roll", "roll", "take", "hold", "stay", "undo", "", "ROLL"])
MOVES = st.builds(lambda verb, words: " ".join([verb, *words]), VERBS, st.lists(WORDS, max_size=6))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)
KEYS = st.sampled_from(sorted({option.key for game in GAMES.values() for option in game.options}))
GOOD = {"game": "pig", "players": ["Ann", "Ben"], "moves": ["roll 3 4", "hold"]}


def taken_or_refused(read, text):
    try:
        return read(text)
    except RulesError as error:
        said = str(error)
    assert said.isprintable()
    assert 10 < len(said) < 400
    return None


@settings(max_examples=400)
@given(MOVES | st.text())
@pytest.mark.slow
def test_any_text_is_a_move_that_writes_back_or_is_refused(text):
    if move := taken_or_refused(parse_move, text):
        assert parse_move(str(move)) == move


@settings(max_examples=300)
@given(
    game=st.sampled_from(list(GAMES)),
    moves=st.lists(MOVES, max_size=3),
    spoilt=st.dictionaries(st.sampled_from([*GOOD, "options", "format"]), JSON, max_size=1),
    options=st.dictionaries(KEYS, JSON, max_size=1),
)
@pytest.mark.slow
def test_any_written_game_is_played_or_refused(game, moves, spoilt, options):
    line = json.dumps(GOOD | {"game": game, "moves": moves, "options": options} | spoilt)
    if match := taken_or_refused(read_game, line):
        assert read_game(write_game(match)) == match


@given(st.integers(0, 80), st.integers(0, 3), st.text(max_size=3))
def test_a_line_with_a_piece_changed_is_played_or_refused(start, length, piece):
    line = json.dumps(GOOD)
    taken_or_refused(read_game, line[:start] + piece + line[start + length :])


@given(st.sampled_from(list(GAMES)), KEYS, st.text(max_size=6) | st.integers().map(str))
def test_any_option_on_a_command_line_starts_a_game_or_is_refused(name, key, value):
    game = find_game(name)
    if options := taken_or_refused(game.parse_options, [f"{key}={value}"]):
        assert game.settle(options) == options


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"game": "ludo"}, "no game 'ludo'"),
        ({"players": ["Ann"]}, "2 to 8 players, not 1"),
        ({"players": ["Ann"] * 9}, "2 to 8 players, not 9"),
        ({"players": ["Ann", "B" * 201]}, "at most 200 characters"),
        ({"players": ["Ann", "\ud83d"]}, r"name '\\ud83d' holds half of a character"),
        ({"players": "Ann,Ben"}, "list of names"),
        ({"options": {"goal": 50}}, "no option 'goal'"),
        ({"options": {"target": True}}, "whole number"),
        ({"options": {"target": "50"}}, "whole number"),
        ({"options": {"target": 50.5}}, "whole number"),
        ({"options": {"target": 0}}, "from 1 to 1,000,000"),
        ({"moves": ["roll 3 4", "roll 3 7"]}, "Move 2.*'7' is not a face"),
        ({"moves": ["roll 3 4", "undo", "undo"]}, "Move 3.*no move to take back"),
        ({"moves": ["roll " + "1 " * MAX_MOVE_LENGTH]}, "at most 1000 characters"),
        ({"moves": ["undo"] * (MAX_MOVES + 1)}, "at most 100,000 moves"),
        ({"note": "x" * MAX_LINE_LENGTH}, "at most 4,000,000 characters"),
        ({"format": 4}, "update dice-table"),
    ],
)
def test_a_refusal_names_the_cause(changed, cause):
    with pytest.raises(RulesError, match=cause):
        read_game(json.dumps(GOOD | changed))


@pytest.mark.parametrize(
    "line", ["[" * 100_000, '{"a": ' + "9" * 100_000 + "}"], ids=["deep", "huge"]
)
def test_json_that_would_hurt_the_parser_is_refused(line):
    with pytest.raises(RulesError, match="too deeply, or has a huge number"):
        read_game(line)


@pytest.mark.parametrize(
    ("game", "options", "start", "roll"),
    [
        ("nine-patch", {}, "6, 1", "1 1 2"),
        ("shut-the-box", {"rounds": 1_000_000}, "1 1", "1 1"),
        ("bug", {}, "1", "2"),
    ],
)
def test_a_position_does_not_grow_with_the_game_so_reading_is_linear(game, options, start, roll):
    short, long = (play(game, start + f", {roll}" * n, **options).state for n in (400, 800))
    assert len(repr(long)) < len(repr(short)) + 20


def test_a_game_can_be_named_by_its_title():
    for title, name in (("Target Twelve", "target-twelve"), (" RAINBOW! ", "rainbow")):
        assert find_game(title) is GAMES[name]


def test_a_whole_number_may_have_a_decimal_point():
    match = read_game(json.dumps(GOOD | {"options": {"target": 50.0}}))
    assert '"target": 50}' in write_game(match)


def test_other_keys_are_ignored():
    assert read_game(json.dumps(GOOD | {"note": [1], "format": "short"})).state.scores == (7, 0)


def test_a_saved_game_holds_its_format_and_every_option():
    written = json.loads(write_game(play("sequences", target=50)))
    assert written["format"] == 1
    assert written["options"] == {"scoring": "standard", "target": 50, "four_ones": False}


def test_colours_are_names():
    assert parse_move(" roll  4:light-blue\t1 ") == Move.roll([Face(4, "light-blue"), Face(1)])
