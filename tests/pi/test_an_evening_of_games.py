"""From one game to the next: continuing, the passing start, the tally, chips and house rules."""

from datetime import timedelta
from random import Random

import pytest

from display.views import GameView
from pi import paths
from pi.app.assembly import Plan, open_table
from pi.problems import BadInput
from pi.record_book import RecordBook
from pi.store import Store
from rules import Move
from rules.advice import computer
from tests.pi.choosing_players import go_home, known, labels
from tests.pi.evening import QuickEvening
from tests.pi.guarding import pass_guard
from tests.pi.keeping import FIRST_WINS, keep
from tests.pi.spelling import spell

pytestmark = pytest.mark.slow


def finish(evening):
    """Play the game on the table to its end, and go to the first screen. Returns its last state."""
    store, random = evening.table.store, Random(1)
    match = evening.table.games.session.match
    while not match.state.over:
        match = match.play(computer.play(match.state, "fair", random))
    store.save(match)
    go_home(evening)
    return match.state


def test_a_game_that_was_left_for_same_again_can_still_be_continued():
    with QuickEvening("pig") as evening:
        evening.throw(3, 4)
        go_home(evening)
        evening.choose("Same again")
        evening.throw(2, 2)
    with QuickEvening() as evening:
        evening.choose("Unfinished games")
        evening.press("hold", "roll")
        assert evening.moves == ["roll 3 4"]
        evening.throw(5, 5)
        go_home(evening)
        assert [len(saved.match.moves) for saved in evening.table.store.unfinished()] == [2, 1]


def test_older_unfinished_games_are_fetched_on_asking():
    with Store(paths.store_file()) as store:
        for throw in ("2 3", *["3 4"] * 24):
            keep(store, throw)
    with QuickEvening() as evening:
        evening.choose("Unfinished games", "Older games")
        evening.press(*["hold"] * 4, "roll")
        assert evening.moves == ["roll 2 3"]


def test_a_game_with_no_throw_in_it_is_not_kept():
    with QuickEvening("pig") as evening:
        go_home(evening)
        assert labels(evening)[0] == "New game"
    with Store(paths.store_file()) as store:
        assert store.read(lambda db: db.execute("SELECT count(*) FROM games").fetchone()) == (0,)


def test_same_again_passes_the_start_on_even_after_a_restart():
    with QuickEvening("pig", "Ann,Ben,Cat", {"target": 10}) as evening:
        finish(evening)
    starters = []
    for _ in range(3):
        with QuickEvening() as evening:
            evening.choose("Same again")
            starters.append(evening.state.name)
            finish(evening)
    assert starters == ["Ben", "Cat", "Ann"]


def test_who_went_to_bed_stays_out_tonight_and_is_back_next_time():
    with QuickEvening("pig", "Ann,Ben,Cat", {"target": 10}) as evening:
        store, games = evening.table.store, evening.table.games
        match = evening.table.games.session.match.leave(1).play_all(["roll 6 6", "hold"])
        saved = store.save(match)
        assert games.again(saved).match.players == ("Ann", "Cat")
        assert [row.name for row in RecordBook(store).standings() if row.games] == ["Ann", "Cat"]
        store.end_evening()
        assert games.again(saved).match.players == ("Ann", "Ben", "Cat")


def test_the_tally_counts_tonights_games_until_a_new_evening():
    with QuickEvening("pig", "Ann,Ben", {"target": 10}) as evening:
        won = [finish(evening).winners]
    with QuickEvening() as evening:
        for _ in range(2):
            evening.choose("Same again")
            won.append(finish(evening).winners)
        evening.choose("Tonight")
        assert won == [(0,), (1,), (0,)]
        assert [row.cells for row in evening.view.rows] == [("Ann", "2", "3"), ("Ben", "1", "3")]
        evening.press("roll")
        evening.choose("Record book", "New evening")
        pass_guard(evening)
        evening.long_press()
        assert "Tonight" not in labels(evening)
        assert len(RecordBook(evening.table.store).games()) == 3


def test_the_evening_ends_after_a_long_break(monkeypatch):
    with Store() as store:
        keep(store, FIRST_WINS)
        later = store.now() + timedelta(hours=7)
        assert len(store.tonight()) == 1
        monkeypatch.setattr(store, "now", lambda: later)
        assert store.tonight() == []
        store.save(store.current.match.correct(0, Move.roll([5, 6])))
        assert store.tonight() == []


@pytest.mark.parametrize(("moves", "kept"), [(FIRST_WINS, False), ("3 4", True)])
def test_a_pi_with_no_clock_starts_a_new_evening_unless_a_game_was_cut_off(
    monkeypatch, moves, kept
):
    with Store(paths.store_file()) as store:
        keep(store, FIRST_WINS)
        keep(store, moves)
    monkeypatch.setattr("pi.table.lineup.board", type("Pi", (), {"is_pi": lambda: True}))
    monkeypatch.setattr("pi.table.lineup.is_set_by_network", lambda: False)
    with QuickEvening() as evening:
        assert ("Tonight" in labels(evening)) == kept


@pytest.mark.parametrize("carried", [False, True])
def test_chips_carry_over_from_one_quilt_game_to_another_if_the_family_likes(carried):
    known("Ann", "Ben")
    with QuickEvening() as evening:
        evening.choose("New game", "Nine Patch", *["Chips carry over"] * carried, "Start")
        fresh, end = evening.state, finish(evening)
        evening.choose("New game", "Rainbow!", "Players", "Robot Owl", "Start")
        ante = evening.state.ante
        brought = [chips + ante for chips in evening.state.chips]
        assert sum(fresh.chips) + fresh.pot == sum(end.chips) + end.pot == 100
        assert brought == ([*end.chips, 50] if carried else [50, 50, 50])
        assert end.chips != (50, 50)


def test_carried_chips_follow_when_the_game_that_they_came_from_is_mended():
    known("Ann", "Ben")
    with QuickEvening() as evening:
        evening.choose("New game", "Nine Patch", "Chips carry over", "Start")
        end = finish(evening)
        evening.choose("Same again")
        evening.throw(3)
        assert evening.table.games.session.match.terms.chips == end.chips != (50, 50)
        evening.pause("Mend the last game", "Undo")
        evening.press("roll")
        evening.choose("Back", "Back")
        assert evening.table.games.session.match.terms.chips == (50, 50)
        assert evening.moves == ["roll 3"]


def test_a_head_start_stays_with_the_child_and_makes_no_best():
    known("Fox", "Frog")
    with QuickEvening() as evening:
        evening.choose("New game", "Sequences", "Players", "Change a player", "Frog", "Head start")
        evening.choose("Done", "Start")
        ahead = evening.state.scores
        assert ahead[0] == 0 < ahead[1]
        finish(evening)
    with QuickEvening() as evening:
        evening.choose("Same again")
        assert evening.state.scores == ahead
        standings = RecordBook(evening.table.store).standings()
        assert {row.name: len(row.bests) for row in standings} == {"Fox": 1, "Frog": 0}


def test_house_rules_are_kept_by_name_and_forgotten_only_by_a_grown_up():
    known("Ann", "Ben")
    with QuickEvening() as evening:
        evening.choose("New game", "Target Twelve", "Play to", "Win by two")
        evening.choose("House rules", "Keep these rules")
        spell(evening, "Ours")
        evening.choose("Standard rules", "Start")
        assert (evening.state.target, evening.state.win_by_two) == (5, False)
    with QuickEvening() as evening:
        evening.choose("New game", "Target Twelve", "House rules", "Ours")
        assert "Ours" in evening.screen
        evening.choose("House rules", "Forget these rules")
        evening.press("roll")
        assert "Ours" in labels(evening)
        evening.choose("Forget these rules")
        pass_guard(evening)
        assert "Ours" not in labels(evening)
        evening.choose("Back", "Start")
        assert isinstance(evening.view, GameView)
        assert (evening.state.target, evening.state.win_by_two) == (7, True)
        go_home(evening)
        evening.choose("Record book", "Removed")
        evening.press("roll")
        evening.choose("Bring back")
        assert evening.view.rows == ()
        go_home(evening)
        evening.choose("New game", "Target Twelve")
        assert "Ours" in [item.value for item in evening.view.items]


def test_a_second_table_on_the_same_folder_is_refused():
    with QuickEvening("pig") as evening:
        with (
            pytest.raises(BadInput, match="Another dice table"),
            open_table(Plan(camera="mock", unseen=True)),
        ):
            pass
        evening.throw(3, 4)
        assert evening.view.banner == ""
