"""Nothing that is pressed in a game loses a move, and people can come and go."""

import random

import pytest

from display.events import Pick
from display.views import GameView, MenuView, WinView
from pi.app.routes import TableRoutes
from pi.store import Player
from rules import GAMES
from tests.pi.evening import QuickEvening
from tools.hands import start_game

pytestmark = pytest.mark.slow


@pytest.fixture
def pig():
    """Ann has nothing, and Ben has 22."""
    with QuickEvening("pig") as evening:
        evening.throw(1, 4)
        evening.throw(6, 6)
        evening.throw(5, 5)
        hold(evening)
        yield evening


@pytest.fixture
def won():
    """Ann has won, and the next game has begun."""
    with QuickEvening("pig", options={"target": 10}) as evening:
        evening.throw(5, 6)
        hold(evening)
        same_again(evening)
        yield evening


def hold(evening):
    evening.press("hold")
    evening.wait(1.1)


def same_again(evening):
    evening.to_podium()
    assert isinstance(evening.view, WinView)
    evening.press("roll")


def changes(evening):
    view = evening.view
    scores = view.changes if isinstance(view, MenuView) else view.beside and view.beside.scores
    return [(change.before, change.after) for change in scores or ()]


def test_mashing_roll_in_the_pause_menu_changes_nothing(pig):
    moves = pig.moves
    pig.long_press()
    pig.press(*["roll"] * 18)
    assert pig.moves == moves


def test_undo_shows_the_board_and_has_a_redo(pig):
    moves = pig.moves
    pig.pause("Undo")
    assert isinstance(pig.view, GameView)
    assert (pig.view.state.at_risk, changes(pig)) == (22, [(0, 0), (22, 0)])
    assert "Ben banks 22" in pig.screen
    pig.press(*["stay"] * 9)
    assert (pig.moves, pig.view.buttons.stay) == ([], "")
    pig.press(*["hold"] * 9)
    assert (pig.moves, pig.view.buttons.hold) == (moves, "")


def test_what_was_undone_can_be_brought_back_after_other_moves_and_a_restart():
    with QuickEvening("pig") as evening:
        evening.throw(6, 6)
        hold(evening)
        evening.pause("Undo")
        evening.press("roll")
        evening.throw(1, 1)
    with QuickEvening() as evening:
        evening.choose("Continue")
        evening.pause("Bring back")
        evening.press("hold")
        assert changes(evening) == [(0, 12), (0, 0)]
        evening.press("roll")
        assert evening.moves == ["roll 6 6", "hold"]


def test_a_correction_keeps_each_throw_with_its_thrower(pig):
    pig.pause("Change the roll", "Another roll", "Ann", "Die 1", "2")
    assert changes(pig) == [(0, 6), (22, 22)]
    assert pig.state.scores == (0, 22)
    pig.choose("Done")
    assert pig.moves == ["roll 2 4", "hold", "roll 6 6", "roll 5 5", "hold"]


def test_a_correction_asks_for_a_choice_that_nobody_made():
    with QuickEvening("shut-the-box") as evening:
        evening.throw(1, 1)
        evening.throw(6, 6)
        evening.pause("Change the roll", "Another roll")
        evening.press("hold", "roll")
        evening.choose("Die 1", "6", "Done")
        assert "What does Ann choose now?" in evening.screen
        evening.choose("Shut 3 and 4", "Done")
        assert evening.moves == ["roll 6 1", "take 3 4", "roll 6 6"]


def test_a_game_that_was_left_for_another_can_be_continued(pig):
    moves = pig.moves
    pig.pause("Leave the game", "Same again")
    pig.throw(2, 2)
    pig.pause("Leave the game", "Unfinished games")
    pig.press("hold", "roll")
    assert pig.moves == moves


def test_undo_after_same_again_goes_back_into_the_game_that_was_won(won):
    won.pause("Undo")
    won.press("roll")
    assert won.moves == ["roll 5 6"]
    won.throw(1, 2)
    assert won.state.turn == 1


def test_the_last_game_is_corrected_while_the_next_is_under_way(won):
    won.throw(2, 2)
    won.pause("Mend the last game", "Change the roll", "Die 1", "6")
    assert changes(won) == [(11, 12), (0, 0)]
    won.choose("Done", "Back", "Back to the game")
    assert won.moves == ["roll 2 2"]
    assert won.table.store.last_finished().match.state.scores == (12, 0)
    won.pause("Leave the game", "Continue")
    assert won.moves == ["roll 2 2"]


def test_a_corrected_game_that_is_no_longer_over_can_be_played_to_its_end(won):
    won.throw(2, 2)
    won.pause("Mend the last game", "Change the roll", "Die 1", "2", "Done", "Play it to its end")
    assert (won.state.scores, won.state.turn) == ((8, 0), 1)
    assert len(won.table.store.unfinished()) == 2


def test_the_next_games_chips_and_score_card_follow_a_correction_of_the_last():
    with QuickEvening() as evening:
        evening.table.games.carry_chips = True
        players = [Player("Ann", "fox"), Player("Ben", "frog")]
        start_game(evening.table, GAMES["rainbow"], players, {"rounds": 1})
        evening.wait()
        for faces in ((6,), (1,), (2, 2, 2), (1, 1, 1)):
            evening.throw(*faces)
        same_again(evening)
        evening.throw(3)
        chips = evening.state.result()["chips"]
        evening.pause("Mend the last game", "Change the roll", "Another roll")
        evening.press("hold", "roll")
        evening.choose("Die 3", "1", "Done", "Back", "Back to the game")
        corrected = evening.table.store.last_finished().match.state
        assert evening.state.result()["chips"] == corrected.result()["chips"] != chips
        evening.press("stay")
        assert evening.view.cover.earlier.scores == corrected.scores == (11, 0)


def test_same_again_passes_the_start_on_and_the_tally_grows(won):
    assert won.state.turn == 1
    won.throw(1, 2)
    won.throw(6, 6)
    hold(won)
    won.end_beat()
    assert won.view.beside.tally == (2, 0)
    same_again(won)
    assert won.state.turn == 0


def test_other_games_opens_the_choice_of_games():
    with QuickEvening("pig", options={"target": 5}) as evening:
        evening.throw(5, 6)
        hold(evening)
        evening.to_podium()
        evening.press("hold")
        assert evening.view.title == "Choose a game"


def test_a_personal_best_is_celebrated_in_a_solo_game():
    with QuickEvening("shut-the-box", "Ann", {"rounds": 1}) as evening:
        for _ in range(2):
            evening.throw(1, 1)
        assert evening.state.over
        evening.end_beat()
        assert evening.view.beside is None
        same_again(evening)
        evening.throw(1, 1)
        evening.throw(1, 2)
        evening.throw(1, 1)
        evening.end_beat()
        assert "new best" in evening.screen


def test_someone_goes_to_bed_and_comes_back():
    with QuickEvening("pig", "Ann,Ben,Cy") as evening:
        evening.throw(1, 2)
        evening.throw(3, 4)
        evening.pause("Players", "Ben", "Stop playing")
        assert (evening.state.scores, evening.state.turn) == ((0, 7, 0), 2)
        assert [player.away for player in evening.view.players] == [False, True, False]
        evening.throw(1, 2)
        evening.throw(1, 2)
        assert evening.state.turn == 2
        evening.pause("Players", "Ben", "Come back")
        evening.throw(1, 2)
        evening.throw(1, 2)
        assert evening.state.turn == 1


def test_the_computer_takes_a_seat_that_the_game_needs_and_gives_it_back(pig):
    pig.pause("Players", "Ann", "Stop playing")
    assert "Pig needs 2 players" in pig.screen
    pig.choose("The computer plays on")
    pig.wait_for(lambda: pig.state.turn == 1)
    pig.pause("Players", "Ann", "Take the seat back")
    pig.throw(1, 2)
    pig.wait(10)
    assert (pig.state.turn, pig.moves[-1]) == (0, "roll 1 2")


def test_a_latecomer_joins_and_that_can_be_undone(pig):
    pig.pause("Players", "Someone joins")
    name = pig.view.items[0].label
    pig.press("roll")
    assert pig.state.players == ("Ann", "Ben", name)
    pig.throw(1, 2)
    pig.throw(1, 2)
    assert pig.state.turn == 2
    pig.pause("Undo")
    pig.press("stay", "stay", "roll")
    pig.throw(1, 2)
    pig.throw(1, 2)
    assert pig.state.turn == 0


def test_the_scores_leave_out_a_latecomer_whose_joining_was_undone():
    with QuickEvening("pig", options={"target": 10}) as evening:
        evening.pause("Players", "Someone joins")
        evening.press("roll")
        evening.pause("Undo")
        evening.press("roll")
        evening.pause("Players", "Someone joins")
        evening.press("roll")
        for faces in ((1, 2), (1, 2), (6, 6)):
            evening.throw(*faces)
        hold(evening)
        evening.to_podium()
        assert [placing.seat for placing in evening.view.ranking] == [3, 0, 1]


def test_nobody_joins_a_game_for_exactly_two():
    with QuickEvening("target-twelve") as evening:
        evening.pause("Players", "Someone joins")
        assert "Nobody can join" in evening.screen


def bring_back(evening, moves):
    """With the buttons alone, come to a game that starts with these moves."""

    def is_there():
        return evening.moves[: len(moves)] == moves

    if not is_there():
        lines = [list(map(str, each.moves)) for each in evening.table.games.session.saved.versions]
        evening.pause("Bring back")
        place = [line[: len(moves)] for line in lines].index(moves)
        evening.press(*["hold"] * (place + 1), "roll")
    return is_there()


@pytest.mark.parametrize("game", GAMES)
def test_after_any_presses_and_throws_every_move_can_be_brought_back(game):
    """`step` lets every fault through, so any exception fails the test too."""
    chance = random.Random(game)
    with QuickEvening() as evening:
        table = evening.table
        table.stage.window.show = lambda view, now: True
        players = [Player("Ann", "fox", say_first=True), Player("Ben", "frog")]
        start_game(table, GAMES[game], players, {})
        session, lines = table.games.session, []
        for _ in range(400):
            if table.games.session is not session:
                break
            lines.append(evening.moves)
            action = chance.choice("rrrrsshhhlttttp")
            if action == "l":
                evening.long_press()
            elif action == "t":
                toss(evening, chance)
            elif not leads_out_of_the_game(evening):
                if action == "p":
                    evening.send(Pick(chance.randrange(6)))
                else:
                    evening.press({"r": "roll", "s": "stay", "h": "hold"}[action])
            else:
                evening.long_press()
        TableRoutes(table).play(table.games.open(table.store.game(session.saved.id)))
        evening.wait()
        assert max(map(len, lines)) > 3
        for moves in chance.sample(lines, 10):
            assert bring_back(evening, moves)


def leads_out_of_the_game(evening):
    view = evening.view
    label = view.items[view.selected].label if isinstance(view, MenuView) else ""
    return label in ("Settings", "Leave the game", "Quit")


def toss(evening, chance):
    hand = [face.value for face in getattr(evening.state, "hand", ())]
    kept = chance.sample(hand, chance.randrange(len(hand))) if hand else []
    count = (len(hand) - len(kept)) or evening.glass.count
    faces = chance.choices([1, 2, 3, 4, 5, 6, "cocked"], [9] * 6 + [1], k=count)
    evening.throw(*faces, kept=kept, joins=bool(hand) and chance.random() < 0.1)
