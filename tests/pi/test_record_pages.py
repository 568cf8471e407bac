"""The record book on the screen."""

import shutil
from datetime import datetime

import pytest

from display.views import FairnessView, GameView
from pi import paths
from pi.record_book import RecordBook
from pi.store import Answer, Player, Store
from tests.pi.evening import QuickEvening
from tests.pi.guarding import pass_guard
from tests.pi.keeping import ANN, BEN, FIRST_WINS, OWL, SECOND_WINS, keep
from tests.pi.test_one_result import CY_LEAVES, begin, play
from tests.pi.test_store_upgrade import OLD_LIST, OLD_STORE

pytestmark = pytest.mark.slow


@pytest.fixture
def evening():
    with Store(paths.store_file()) as store:
        keep(store, FIRST_WINS, (Player("Annie", "cat"), BEN))
        keep(store, FIRST_WINS, (ANN, OWL))
        keep(store, SECOND_WINS)
        keep(store, FIRST_WINS)
        for picked in (7, 8, 7, 7):
            store.answered(Answer(0, "add", "3 + 4", 7, picked))
    with QuickEvening() as evening:
        evening.book = RecordBook(evening.table.store)
        yield evening


def cells(evening):
    return [row.cells for row in evening.view.rows]


def open_row(evening, name):
    place = [row[0] for row in cells(evening)].index(name)
    evening.press(*["hold"] * ((place - evening.view.selected) % len(cells(evening))), "roll")


def open_records(evening, name):
    """They are the last thing on a person's shelf."""
    open_row(evening, name)
    evening.press("stay", "roll")


def back_to_the_book(evening):
    while evening.view.title != "Record book":
        evening.long_press()


def test_players_bests_averages_and_head_to_head(evening):
    evening.choose("Record book", "Players")
    assert cells(evening)[0] == ("Ann", "3", "2", "1", "1")
    open_records(evening, "Ann")
    evening.choose("Bests and averages")
    assert cells(evening) == [("Pig", "3", "2", "8", "won by 12")]
    evening.press("roll")
    evening.choose("Head to head")
    assert cells(evening) == [("Ben", "2", "1", "1"), ("Owl", "1", "1", "0")]


def test_progress_and_dice(evening):
    evening.choose("Record book", "Say it first")
    assert cells(evening) == [("Ann", "Add up", "4", "75%", "75%")]
    evening.press("roll")
    evening.choose("Are our dice fair?")
    assert isinstance(evening.view, FairnessView)
    assert evening.view.counts == (1, 1, 0, 0, 1, 7)


def test_any_finished_game_is_seen_again(evening):
    evening.choose("Record book", "Games")
    evening.press("hold", "roll")
    assert isinstance(evening.view, GameView)
    assert (evening.view.state.scores, evening.view.title) == ((0, 11), "Ben wins!")


def test_the_list_of_games_goes_on_past_its_first_fifty(evening):
    for _ in range(50):
        keep(evening.table.store, "3 4")
    evening.table.stage.window.show = lambda view, now: True
    evening.choose("Record book", "Games")
    evening.press(*["hold"] * 53)
    assert cells(evening)[evening.view.selected][2] == "Annie"


def test_mashing_removes_nobody(evening):
    before = evening.book.games()
    evening.choose("Record book")
    evening.long_press()
    for start in range(6):
        evening.press(*["hold"] * start, "roll", "roll", "roll", "stay", "stay", "roll")
        evening.table.stage.go_home()
        evening.wait()
    assert evening.book.games() == before


def test_a_removed_game_comes_back_whole(evening):
    before = evening.book.games()
    evening.choose("Record book", "Games")
    evening.press("roll", "hold")
    evening.choose("Remove this game")
    pass_guard(evening)
    assert len(evening.book.games()) == len(cells(evening)) == 3
    back_to_the_book(evening)
    evening.choose("Removed")
    evening.press("roll")
    evening.choose("Bring back")
    assert (evening.book.games(), cells(evening)) == (before, [])


def remove(evening, name):
    evening.choose("Record book", "Players")
    open_records(evening, name)
    evening.choose("Remove this player")
    pass_guard(evening)


def test_a_removed_player_comes_back_whole_after_a_restart(evening):
    before = evening.book.games()
    remove(evening, "Ann")
    assert [row[0] for row in cells(evening)] == ["Ben", "Annie"]
    assert [game.players[0] for game in evening.book.games()] == ["(removed)"] * 2 + ["Annie"]
    evening.table.stage.go_home()
    evening.wait()
    assert "Ann" not in [face.name for face in evening.table.lineup.faces]
    evening.__exit__()
    with QuickEvening() as again:
        again.choose("Record book", "Removed")
        again.press("roll")
        again.choose("Bring back")
        assert RecordBook(again.table.store).games() == before


def test_erasing_for_good_needs_the_guard_and_a_yes_and_leaves_no_trace(evening):
    remove(evening, "Annie")
    back_to_the_book(evening)
    evening.choose("Removed")
    evening.press("roll")
    for answer in ("No", "Yes"):
        assert evening.table.store.roster().players(removed=True)
        evening.choose("Erase for good")
        pass_guard(evening)
        evening.choose(answer)
    assert cells(evening) == []
    evening.__exit__()
    assert not any(b"Annie" in file.read_bytes() for file in paths.home().glob("games.*"))


def test_two_records_are_joined_and_parted_again(evening):
    before = evening.book.standings()
    evening.choose("Record book", "Players")
    open_records(evening, "Annie")
    evening.choose("Join two records", "Ben")
    pass_guard(evening)
    assert "two people" in evening.screen
    evening.press("roll")
    evening.choose("Ann")
    pass_guard(evening)
    assert cells(evening)[0][:3] == ("Ann", "4", "3")
    open_records(evening, "Ann")
    evening.choose("Part two records")
    pass_guard(evening)
    assert evening.book.standings() == before


def test_the_date_is_set_with_the_buttons_and_new_games_carry_it(evening):
    store = evening.table.store
    store.set_clock(datetime(2031, 3, 31, 18, 2).astimezone())
    evening.choose("Record book", "Date")
    pass_guard(evening)
    evening.press("hold", "roll", "stay", "roll", "roll", "hold", "roll", "hold")
    assert store.now().year == 2031
    evening.press("roll")
    assert "29 Feb 2032" in evening.screen
    keep(store, "3 4")
    assert f"{evening.book.games()[0].started:%Y-%m-%d %H:%M}" == "2032-02-29 19:05"


def test_every_game_of_the_first_release_is_seen_again_even_with_an_erased_player():
    paths.home().mkdir(parents=True, exist_ok=True)
    shutil.copy(OLD_STORE, paths.store_file())
    with QuickEvening() as evening:
        evening.choose("Record book", "Games")
        for game in OLD_LIST:
            evening.press("roll", "stay")
            assert (evening.view.game, [*evening.view.state.scores]) == (
                game["game"],
                game["scores"],
            )
            evening.press("roll", "hold")


def test_a_game_is_listed_in_the_podiums_order_with_leavers_marked_and_a_side_once():
    cy, di = Player("Cy", "cat"), Player("Di", "pig")
    with Store(paths.store_file()) as store:
        saved = begin(store, "shut-the-box", (ANN, Player.side([BEN, di]), cy), rounds=1)
        play(store, saved, *CY_LEAVES)
    with QuickEvening() as evening:
        evening.choose("Record book", "Games")
        assert cells(evening)[0][2:] == ("Ben and Di", "10–43–0")
        assert evening.view.note == "Ben and Di 10, Ann 43, Cy (left) 0"
        evening.press("roll")
        assert [player.away for player in evening.view.players] == [False, False, True]
