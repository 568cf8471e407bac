"""A game has one result, wherever it is shown: with leavers, with sides and with carried chips."""

import csv
import json
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from pi import paths
from pi.record_book import Editor, RecordBook
from pi.store import REMOVED, Answer, Player, Store
from rules import Match, Terms, parse_move
from rules.advice import computer
from tests.pi.keeping import ANN, BEN

CY, DI = Player("Cy", "owl"), Player("Di", "pig")
#: Ann leaves 43 open, and Ben 10.
CY_LEAVES = (
    *("leave 2", "roll 1 1", "roll 1 1"),
    *("roll 6 6", "take 3 9", "roll 6 6", "take 4 8", "roll 5 6", "roll 2 2"),
)


@pytest.fixture
def store():
    with Store(paths.store_file()) as opened:
        yield opened


def begin(store, game, players, **options):
    sides = tuple(tuple(one.name for one in seat.members) for seat in players)
    match = Match.start(game, [seat.name for seat in players], options, Terms(sides=sides))
    return store.begin(match, players, carry_chips=True)


def play(store, saved, *moves):
    return store.save(saved.match.play_all(moves), game=saved.id)


def finish(store, saved, seed=1):
    match, random = saved.match, Random(seed)
    while not match.state.over:
        match = match.play(computer.play(match.state, "easy", random))
    return store.save(match, game=saved.id)


def wins(store):
    book = RecordBook(store)
    standings = {row.name: (row.games, row.wins) for row in book.standings()}
    assert standings == {row.player.name: (row.games, row.wins) for row in book.tally()}
    return standings


def test_someone_who_left_is_marked_and_ranks_last_everywhere(store, dice_table, tmp_path):
    saved = play(store, begin(store, "shut-the-box", (ANN, BEN, CY), rounds=1), *CY_LEAVES)
    assert [tuple(one) for one in saved.match.state.ranking] == [(1, 1, 0), (0, 2, 0), (2, 3, 1)]
    rows = csv.DictReader(dice_table("history", "export", "--format", "csv").out.splitlines())
    assert [tuple(row[key] for key in ("score", "won", "place", "left")) for row in rows] == [
        ("43", "0", "2", "0"),
        ("10", "1", "1", "0"),
        ("0", "0", "3", "1"),
    ]
    assert "Ann 43, Ben 10, Cy (left) 0" in dice_table("history", "games").out
    dice_table("history", "export", file := tmp_path / "games.jsonl")
    assert "Ann 43, Ben 10, Cy (left) 0. Ben wins!" in dice_table("replay", file).out
    assert wins(store) == {"Ann": (1, 0), "Ben": (1, 1), "Cy": (0, 0)}


def test_a_win_counts_even_for_someone_who_had_left(store):
    saved = begin(store, "sequences", (ANN, BEN, CY), target=30)
    saved = play(store, saved, "roll 1 2 3 4 5 6", "leave 0", *["roll 2 2 2 3 3 3"] * 2)
    assert saved.match.state.winners == (0,)
    assert wins(store)["Ann"] == (1, 1)


def test_a_game_is_won_while_the_others_play_on_and_the_lead_is_that_of_the_win(store):
    saved = play(store, begin(store, "pig", (ANN, BEN), target=10), "roll 6 6", "hold")
    saved = store.save(saved.match.play_on().play_all(["roll 2 3", "hold"]))
    assert store.resume().id == saved.id
    assert wins(store) == {"Ann": (1, 1), "Ben": (1, 0)}
    assert "won by 12" in RecordBook(store).standings()[0].bests[0].text


@pytest.fixture
def sides(store):
    """Ann and Cy have beaten Ben and Di at Pig, and Cy has answered a sum."""
    saved = begin(store, "pig", (Player.side([ANN, CY]), Player.side([BEN, DI])), target=10)
    saved = play(store, saved, "roll 2 3", "hold", "roll 1 2")
    assert saved.thrower().name == "Cy"
    store.answered(Answer(0, "add", "3 + 3", 6, 6, person=1))
    return play(store, saved, "roll 3 3", "hold")


def test_a_win_counts_for_each_of_a_side_and_sums_follow_the_person(store, sides):
    book = RecordBook(store)
    assert wins(store) == {"Ann": (1, 1), "Cy": (1, 1), "Ben": (1, 0), "Di": (1, 0)}
    assert [pair.other.name for pair in book.head_to_head("Ann")] == ["Ben", "Di"]
    assert [row.player.name for row in book.progress()] == ["Cy"]
    assert book.games()[0].rolls == (1, 1, 1, 0)


def test_a_side_follows_a_new_name_and_forgets_an_erased_one(store, sides):
    store.keep_players([replace(sides.people[1], name="Cyrus")])
    Editor(store).erase_player(sides.people[0])
    line = RecordBook(store).written(1)
    assert json.loads(line)["terms"]["sides"] == [[REMOVED, "Cyrus"], ["Ben", "Di"]]
    store.close()
    assert not any(b"Ann" in file.read_bytes() for file in paths.home().glob("games.*"))


def test_sides_survive_an_export_and_an_import(store, sides, dice_table, tmp_path, monkeypatch):
    def reports():
        return [dice_table("history", action).out for action in ("games", "progress", "export")]

    before = reports()
    assert "Ann & Cy 11, Ben & Di 0" in before[0]
    dice_table("history", "export", file := tmp_path / "games.jsonl")
    monkeypatch.setenv(paths.HOME_VARIABLE, str(tmp_path / "other"))
    assert dice_table("history", "import", file).status == 0
    assert reports() == before


def ends_with(saved):
    return tuple(saved.match.state.result()["chips"])


@pytest.mark.parametrize("thrown", [False, True])
def test_carried_chips_follow_a_correction(store, thrown):
    first = finish(store, begin(store, "nine-patch", (ANN, BEN), squares=4))
    second = begin(store, "rainbow", (BEN, ANN, CY))
    assert second.match.terms.chips == (*ends_with(first)[::-1], 50)
    if thrown:
        second = play(store, second, "roll 3")
    others = (finish(store, replace(first, match=first.match.before(2)), n) for n in range(2, 30))
    corrected = next(other for other in others if ends_with(other) != ends_with(first))
    if thrown:
        assert store.game(second.id).match.terms.chips[:2] == ends_with(corrected)[::-1]
    # The table still holds the second game as it was.
    assert play(store, second, "roll 4").match.terms.chips == (*ends_with(corrected)[::-1], 50)


def test_carried_chips_stay_when_the_game_they_came_from_is_erased(store):
    first = finish(store, begin(store, "nine-patch", (ANN, BEN), squares=4))
    second = play(store, begin(store, "nine-patch", (ANN, BEN)), "roll 3")
    Editor(store).erase_game(1)
    assert play(store, second, "roll 4").match.terms.chips == ends_with(first) != (50, 50)


def test_the_pace_leaves_out_breaks_and_the_computers_throws(store):
    saved = begin(store, "pig", (ANN, BEN))
    for wait, source in ((0, "dice"), (10, "dice"), (500, "dice"), (6, "computer"), (1, "dice")):
        store.set_clock(store.now() + timedelta(seconds=wait))
        saved = play(store, saved, replace(parse_move("roll 2 2"), source=source))
    assert RecordBook(store).pace("pig") == (2, pytest.approx(16, abs=5))
    assert RecordBook(store).pace("bug") == (0, 0)
