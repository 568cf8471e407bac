"""Sides at the table: making them, playing in them, and all that they must survive."""

import shutil
from random import Random

import pytest

from display.events import ENTER, Typed
from display.views import GameView
from pi import paths
from pi.record_book import RecordBook
from pi.scenes.menus import seating
from pi.store import Player, Store
from rules import GAMES
from rules.advice import computer
from tests.pi.choosing_players import Counted, go_home, item, known, labels, seated
from tests.pi.evening import QuickEvening
from tests.pi.guarding import pass_guard

pytestmark = pytest.mark.slow

EIGHT = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
FOUR = EIGHT[:4]
SIDES = "Ann+Cy,Ben+Di"
ALL_OF_US = "All of us against the computer"


def finish(evening):
    """Returns the names of those who threw."""
    session, random = evening.table.games.session, Random(1)
    match, throwers = session.match, set()
    while not match.state.over:
        throwers.add(match.state.name)
        match = match.play(computer.play(match.state, "easy", random))
    session.become(match)
    return throwers


def lose_turns(evening, count):
    """In Pig. Returns who threw."""
    throwers = []
    for _ in range(count):
        throwers.append(evening.state.name)
        evening.throw(1, 2)
    return throwers


def resume(evening):
    while not isinstance(evening.view, GameView) or evening.view.buttons.long == "Back":
        evening.press("roll")
    evening.wait(3)


def wins(store):
    return {row.name: row.wins for row in RecordBook(store).standings()}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_in_every_game_all_of_us_play_the_computer_and_share_the_result(game):
    known(*FOUR[:2])
    with Counted() as evening:
        evening.choose("New game", game.title, *["Short"] * bool(game.short), ALL_OF_US)
        evening.press("roll")
        assert seated(evening) == [["Ann", "Ben"], ["Robot Owl"]]
        assert finish(evening) == {"Ann", "Ben", "Robot Owl"}
        we, it = (int(seat in evening.state.winners) for seat in (0, 1))
        assert wins(evening.table.store) == {"Ann": we, "Ben": we, "Robot Owl": it}


def test_all_of_us_against_the_computer_is_switched_off_as_it_was_switched_on():
    known(*EIGHT)
    with Counted() as evening:
        evening.choose("New game", "Pig", ALL_OF_US)
        assert item(evening, ALL_OF_US).ticked
        evening.choose(ALL_OF_US, "Start")
        assert evening.state.players == EIGHT


@pytest.mark.parametrize(("count", "game"), [(3, "Target Twelve"), (8, "Pig")])
def test_those_who_played_the_computer_together_stay_together_for_the_next_game(count, game):
    known(*EIGHT[:count])
    with Counted() as evening:
        evening.choose("New game", game, ALL_OF_US, "Start")
        evening.throw(3, 4)
        go_home(evening)
        evening.choose("New game", "Bug", "Start")
        assert seated(evening)[0] == list(EIGHT[:count])
        assert [player.computer for player in evening.view.players] == [False, True]


def test_a_class_with_more_people_than_animals_plays_in_sides_and_can_use_the_menus():
    sides = [[f"{side}{n}" for n in range(6)] for side in "ABC"]
    with Counted("pig", ",".join(map("+".join, sides))) as evening:
        evening.throw(1, 2)
    with Counted() as evening:
        evening.choose("New game", "Bug", "Players", "Start")
        assert seated(evening) == sides


@pytest.mark.parametrize("count", [3, 4, 7, 8])
def test_target_twelve_makes_sides_and_the_next_game_seats_everyone_alone(count):
    names = EIGHT[:count]
    known(*names)
    with Counted() as evening:
        evening.choose("New game", "Target Twelve")
        assert " against " in item(evening, "Start").detail
        evening.press("roll")
        assert seated(evening) == [list(names[::2]), list(names[1::2])]
        evening.throw(3, 4)
        go_home(evening)
        evening.choose("New game", "Pig", "Start")
        assert evening.state.players == names


def test_a_child_is_put_with_a_grown_up_and_stays_there_for_the_next_game():
    known(*FOUR)
    with Counted() as evening:
        evening.choose("New game", "Pig", "Sides", "Ann", "Start")
        assert seated(evening) == [["Ann", "Ben"], ["Cy"], ["Di"]]
        evening.throw(3, 4)
    with Counted() as evening:
        evening.choose("New game", "Bug", "Start")
        assert seated(evening) == [["Ann", "Ben"], ["Cy"], ["Di"]]
        go_home(evening)
        evening.choose("New game", "Bug", "Sides")
        assert item(evening, "How many sides").value == "3"
        ben = item(evening, "Ben").art
        assert (ben.thrower.name, [one.name for one in ben.people]) == ("Ben", ["Ann", "Ben"])
        evening.choose("How many sides", "Start")
        assert seated(evening) == [["Ann", "Di"], ["Cy", "Ben"]]
        go_home(evening)
        evening.choose("New game", "Bug", "Players", "Ben", "Start")
        assert seated(evening) == [["Ann", "Di"], ["Cy"]]


def test_a_game_for_two_does_not_start_with_an_empty_side():
    known(*FOUR[:3])
    with Counted() as evening:
        evening.choose("New game", "Target Twelve", "Sides", "Ben")
        assert not item(evening, "Start").enabled
        assert "other side" in evening.screen
        evening.choose("Ann", "Start")
        assert seated(evening) == [["Ben", "Cy"], ["Ann"]]


def test_same_again_keeps_the_sides_or_mixes_them_and_passes_the_start_on():
    with Counted("pig", SIDES, {"target": 10}) as evening:
        finish(evening)
        evening.wait()
        evening.to_podium()
        evening.press("roll")
        evening.choose("Same sides")
        assert (seated(evening), evening.state.name) == ([["Ann", "Cy"], ["Ben", "Di"]], "Ben")
        finish(evening)
        go_home(evening)
        evening.choose("Same again")
        shown = item(evening, "Mix the sides").detail
        evening.choose("Mix the sides")
        assert shown == "{} against {}.".format(*evening.state.players)
        assert {"Ann", "Cy"} not in map(set, seated(evening))


@pytest.mark.parametrize("sizes", [(2, 1), (2, 2), (1, 3), (2, 1, 1), (4, 4), (2, 2, 2, 2)])
def test_a_mix_is_always_new_and_keeps_everyone_and_the_sizes(sizes):
    people = iter(Player(name, id=name) for name in EIGHT)
    robot = Player("Robot Owl", computer="fair")
    seats = [robot, *(Player.side([next(people) for _ in range(size)]) for size in sizes)]
    for seed in range(20):
        mixed = seating.mixed(seats, Random(seed))
        old, new = ({frozenset(seat.members) for seat in one} for one in (seats, mixed))
        assert old != new
        assert frozenset().union(*old) == frozenset().union(*new)
        assert (mixed[0], tuple(len(seat.members) for seat in mixed[1:])) == (robot, sizes)


def test_the_rotation_survives_a_power_cut_an_undo_and_a_correction(home, tmp_path):
    with QuickEvening("pig", SIDES) as evening:
        assert lose_turns(evening, 3) == ["Ann", "Ben", "Cy"]
        shutil.copytree(home, tmp_path / "cut")
    shutil.rmtree(home)
    shutil.copytree(tmp_path / "cut", home)
    with QuickEvening() as evening:
        evening.choose("Continue")
        assert (seated(evening), evening.state.name) == ([["Ann", "Cy"], ["Ben", "Di"]], "Di")
        assert "Di's turn" in evening.screen
        evening.pause("Undo")
        resume(evening)
        assert lose_turns(evening, 3) == ["Cy", "Di", "Ann"]
        evening.pause("Change the roll", "Another roll", "Ben", "Die 1", "4", "Done")
        saved = evening.table.store.last_game()
        rolls = [place for place, move in enumerate(saved.match.moves) if move.is_roll]
        assert [saved.thrower(place).name for place in rolls] == [*FOUR, "Ann"]
        assert (saved.match.state.scores, saved.thrower().name) == ((0, 6), "Ben")


def test_someone_leaves_a_side_and_comes_back_and_the_last_hands_it_to_the_computer():
    with QuickEvening("pig", SIDES) as evening:
        evening.pause("Players", "Ann")
        assert "The computer plays on" not in labels(evening)
        evening.choose("Stop playing")
        assert lose_turns(evening, 4) == ["Cy", "Ben", "Cy", "Di"]
    with QuickEvening() as evening:
        evening.choose("Continue")
        evening.pause("Players")
        assert [item(evening, name).value for name in FOUR] == ["Away", "", "", ""]
        evening.choose("Cy")
        assert not item(evening, "Stop playing").enabled
        evening.choose("The computer plays on")
        evening.wait_for(lambda: evening.state.turn == 1, 60)
        evening.pause("Players", "Ann", "Take the seat back")
        throwers = lose_turns(evening, 4)
        assert (throwers[::2], set(throwers[1::2])) == (["Ben", "Di"], {"Ann", "Cy"})


def test_who_left_a_side_gets_no_loss_stays_out_of_same_again_and_is_then_offered():
    with QuickEvening("pig", SIDES, {"target": 10}) as evening:
        evening.pause("Players", "Di", "Stop playing")
        evening.throw(6, 6)
        evening.press("hold")
        standings = RecordBook(evening.table.store).standings()
        assert {row.name: (row.wins, row.games) for row in standings} == {
            "Ann": (1, 1),
            "Cy": (1, 1),
            "Ben": (0, 1),
            "Di": (0, 0),
        }
        go_home(evening)
        evening.choose("Same again", "Same sides")
        assert seated(evening) == [["Ann", "Cy"], ["Ben"]]
        evening.throw(1, 2)
        go_home(evening)
        evening.choose("New game", "Bug", "Sitting out", "Start")
        assert seated(evening) == [["Ann", "Cy"], ["Ben", "Di"]]


def test_sides_are_exported_and_imported_and_played_on_at_another_table(dice_table, home, tmp_path):
    with QuickEvening("pig", SIDES, {"target": 10}) as evening:
        evening.throw(6, 6)
        evening.press("hold")
        go_home(evening)
        evening.choose("Same again", "Same sides")
        evening.pause("Players", "Ann", "Stop playing")
        assert lose_turns(evening, 2) == ["Ben", "Cy"]
    assert dice_table("history", "export", tmp_path / "games.jsonl").status == 0
    shutil.rmtree(home)
    assert dice_table("history", "import", tmp_path / "games.jsonl").status == 0
    with Store(paths.store_file()) as store:
        assert wins(store) == {"Ann": 1, "Cy": 1, "Ben": 0, "Di": 0}
    with QuickEvening() as evening:
        evening.choose("Continue")
        assert lose_turns(evening, 3) == ["Di", "Cy", "Ben"]


def test_a_renamed_person_keeps_their_side():
    with QuickEvening("pig", SIDES) as evening:
        lose_turns(evening, 2)
        go_home(evening)
        evening.choose("New game", "Pig", "Players", "Change a player", "Cy", "Name")
        pass_guard(evening)
        evening.send(Typed("rus"), Typed(ENTER))
        go_home(evening)
        evening.choose("Continue")
        assert (evening.state.players[0], evening.state.name) == ("Ann & Cyrus", "Cyrus")


def test_a_side_has_only_the_head_start_that_all_of_its_people_have():
    with Store(paths.store_file()) as store:
        store.keep_players(Player(name, head_start=n) for n, name in enumerate(FOUR))
    with QuickEvening("sequences", SIDES) as evening:
        assert evening.table.games.session.match.terms.head_starts == (0, 1)
