"""What each player keeps: worked out from the games, shown as a shelf, and printed."""

import re
import shutil
import subprocess
from dataclasses import replace
from gettext import NullTranslations
from random import Random

import numpy as np
import pytest
from PIL import Image

from display.art.badges import PICTURES
from display.art.bug import COMPLETE, bug
from display.events import Pick
from display.pen import paint
from display.screens.shelf.keepsakes import Bug, Quilt, ShelfView
from pi import paths
from pi.record_book import Editor, RecordBook
from pi.shelf import album
from pi.shelf.badges import AWARDS
from pi.shelf.collection import Collection
from pi.store import Answer, Player, Store
from rules import Face, Match, Move, Terms
from tests.display.looking import pixels
from tests.pi.evening import QuickEvening
from tests.pi.keeping import ANN, BEN, FIRST_WINS, keep
from tests.pi.test_store_upgrade import OLD_STORE
from tests.rules.playing import play, played_out

PARTS = ("1", "2", "3", "3", "4", "4", "5", "5", "5", "5", "5", "5", "6")
WHOLE_BUG = ", ".join(PARTS)
#: Ann's bug is whole, and Ben has thrown nothing but sixes.
ANN_WINS_BUG = ", 6, ".join(PARTS)
A_SQUARE = "6, 1, 2:red 2:blue 5:red, 1 2 3"
CY = Player("Cy", "cat")


@pytest.fixture
def store():
    with Store(paths.store_file()) as store:
        yield store


def kept_by(store, name):
    return Collection(RecordBook(store), store.roster().named(name), str).finish()


def badges_of(store, name):
    return {badge.thing.picture for badge in kept_by(store, name).badges if badge.owned}


def test_each_finished_bug_is_kept_as_the_board_drew_it_and_a_correction_takes_it_away(store):
    first = keep(store, WHOLE_BUG, (ANN,), "bug")
    second = keep(store, ANN_WINS_BUG, game="bug")
    looks = [keepsake.thing.looks for keepsake in kept_by(store, "Ann").bugs]
    assert looks == [second.state.looks[0], first.state.looks[0]]
    assert not kept_by(store, "Ben").bugs
    store.save(second.correct(len(second.moves) - 1, Move.roll([1])))
    assert [keepsake.thing for keepsake in kept_by(store, "Ann").bugs] == [Bug(looks[1])]


def test_bugs_from_playing_on_and_from_every_round_for_points_are_kept(store):
    keep(store, f"{ANN_WINS_BUG}, continue, {WHOLE_BUG}", game="bug")
    assert (len(kept_by(store, "Ben").bugs), "played-on" in badges_of(store, "Ben")) == (1, True)
    keep(store, f"{WHOLE_BUG}, {WHOLE_BUG}", (CY,), "bug", points=True)
    assert len({keepsake.thing for keepsake in kept_by(store, "Cy").bugs}) == 2


def test_a_bug_that_the_computer_finished_is_not_kept(store):
    keep(store, WHOLE_BUG, (ANN,), "bug", source="computer")
    assert not kept_by(store, "Ann").bugs


def test_the_bugs_of_fifty_games_all_differ_and_each_is_drawn_the_same_again():
    def picture(looks):
        return pixels(paint(bug, 40, looks, COMPLETE, 0))

    games = [played_out(play("bug", players=1, dice=3), Random(seed)) for seed in range(50)]
    looks = [match.state.looks[0] for match in games]
    assert len(set(map(picture, looks))) == 50
    assert picture(looks[0]) == picture(looks[0])


def test_a_quilt_is_sewn_from_its_makers_throws(store):
    keep(store, A_SQUARE, game="nine-patch", squares=4)
    (quilt,) = kept_by(store, "Ann").quilts
    assert quilt.thing == Quilt(4, (((Face(2, "red"), Face(2, "blue"), Face(5, "red")),),))
    assert not kept_by(store, "Ben").quilts


@pytest.mark.parametrize(
    ("game", "nearly", "moves", "picture"),
    [
        ("target-twelve", "2 3, 4 4", "2 3, 3 4", "twelve"),
        ("pig", "6 5", "6 6", "two-sixes"),
        ("cross-out", "2 2 3", "2 2 2", "three-alike"),
        (
            "cross-out",
            "1 2 4, 6 6 6, 4 4 1",
            "1 2 4, 6 6 6, 4 4 1, 6 6 6, 4 5 6, 1 2 2, 6 6 1",
            "summit",
        ),
        ("sequences", "1 2 3 5 5 5", "1 2 3 4 6 6", "long-run"),
        ("pig", "5 5, 5 5", "5 5, 5 5, hold", "piggy-bank"),
        (
            "shut-the-box",
            "1 1, 1 1",
            "6 6, take 3 9, 6 6, take 4 8, 6 6, take 5 7, 4 5",
            "shut-box",
        ),
        ("farkle", "1 1 1 5 5 2", "1 1 1 5 5 2, 5 keep 1 1 1 5 5", "all-six"),
        ("yatzy", "3 3 3 3 1", "3 3 3 3 1, 3 keep 3 3 3 3", "five-alike"),
        ("rainbow", "6, 1, 2 2 2", "6, 1, 1 1 1", "rainbow"),
    ],
)
def test_a_badge_goes_to_whoever_did_it_with_no_win(store, game, nearly, moves, picture):
    keep(store, nearly, game=game)
    assert picture not in badges_of(store, "Ann")
    keep(store, moves, game=game)
    assert (picture in badges_of(store, "Ann"), picture in badges_of(store, "Ben")) == (True, False)


def test_badges_for_playing_and_for_sums(store):
    keep(store, FIRST_WINS)
    for picked in (7,) * 9 + (8,):
        store.answered(Answer(1, "add", "3 + 4", 7, picked))
    assert badges_of(store, "Ben") == {"first-game"}
    store.answered(Answer(1, "add", "3 + 4", 7, 7))
    for game in ("bug", "sequences", "cross-out", "shut-the-box"):
        assert "explorer" not in badges_of(store, "Ben")
        store.begin(play(game), (ANN, BEN))
        store.save(played_out(play(game), Random(1)))
    assert {"ten-sums", "explorer"} <= badges_of(store, "Ben")
    assert {award.picture for award in AWARDS} == set(PICTURES)


def test_a_side_shares_its_bug_but_a_throw_is_its_throwers(store):
    side = Player.side((ANN, CY))
    match = Match.start("bug", [side.name], {"dice": 3}, Terms(sides=(("Ann", "Cy"),)))
    store.begin(match, (side,))
    store.save(match.play_all(f"roll {r}" for r in ("1 2 3", "5 5 5", "3 4 4", "5 5 6", "5 1 1")))
    assert kept_by(store, "Ann").bugs == kept_by(store, "Cy").bugs != []
    assert badges_of(store, "Ann") == {"first-game", "side"}
    assert badges_of(store, "Cy") == {"first-game", "side", "three-alike"}


def test_a_shelf_follows_a_new_name_and_a_removed_game(store):
    keep(store, WHOLE_BUG, (ANN,), "bug")
    before = kept_by(store, "Ann").bugs
    store.keep_players([replace(store.roster().named("Ann"), name="Anna")])
    assert kept_by(store, "Anna").bugs == before
    Editor(store).remove_game(1)
    assert not kept_by(store, "Anna").bugs


def test_a_shelf_fills_from_the_games_of_the_first_release():
    paths.home().mkdir(parents=True, exist_ok=True)
    shutil.copy(OLD_STORE, paths.store_file())
    with Store(paths.store_file()) as store:
        shelves = [kept_by(store, person.name) for person in store.players()]
    assert any(shelf.bugs for shelf in shelves) and any(shelf.quilts for shelf in shelves)


@pytest.mark.slow
def test_the_buttons_walk_the_shelves_and_the_green_one_alone_leads_out(store):
    keep(store, WHOLE_BUG, (ANN,), "bug")
    keep(store, ANN_WINS_BUG, game="bug")
    store.close()
    with QuickEvening() as evening:
        evening.choose("Record book", "Players")
        evening.press("roll")
        evening.wait_for(lambda: not evening.table.stage.scene.busy)
        assert [len(row) for row in evening.view.rows] == [2, 1, len(AWARDS), 2]
        evening.press("hold")
        assert (evening.view.selected, "A whole bug" in evening.screen) == ((0, 1), True)
        evening.press("roll")
        assert "No quilts yet" in evening.screen
        evening.send(Pick(3))
        assert "A first game" in evening.screen
        evening.press("roll", "roll")
        assert not isinstance(evening.view, ShelfView)


@pytest.mark.slow
def test_the_album_has_badges_then_bugs_without_colour_then_quilts(store, dice_table, tmp_path):
    if not shutil.which("pdftoppm"):
        pytest.skip("needs pdftoppm, from poppler-utils")
    keep(store, WHOLE_BUG, (ANN,), "bug")
    keep(store, A_SQUARE, game="nine-patch", squares=4)
    assert dice_table("history", "album", "ann", tmp_path / "ann.pdf").status == 0
    subprocess.run(["pdftoppm", "-r", "30", tmp_path / "ann.pdf", tmp_path / "page"], check=True)
    below_the_name = [np.array(Image.open(page))[60:] for page in sorted(tmp_path.glob("page*"))]
    assert [np.ptp(page, axis=2).max() > 60 for page in below_the_name] == [True, False, True]
    assert (below_the_name[1] < 100).mean() > 0.03


@pytest.mark.slow
def test_someone_who_has_not_played_gets_a_page_of_badges_to_win(store):
    (person,) = store.keep_players([Player("<b>李 {x}", "owl")])
    assert len(re.findall(rb"/Type /Page\b", album.pdf(store, person, NullTranslations()))) == 1


@pytest.mark.parametrize(
    ("name", "file", "complaint"),
    [
        ("Zed", "a.pdf", "no person 'Zed'"),
        ("Ann", "a.txt", "must end in .pdf"),
        ("Ann", "old.pdf", "exists"),
    ],
)
def test_an_album_is_refused_with_the_cause(store, dice_table, tmp_path, name, file, complaint):
    keep(store, FIRST_WINS)
    (tmp_path / "old.pdf").write_text("mine")
    assert complaint in dice_table("history", "album", name, tmp_path / file).complaint
    assert (tmp_path / "old.pdf").read_text() == "mine"
