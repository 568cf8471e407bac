"""In a side, it is the person who throws that is named, asked sums and given the win."""

from random import Random

import pytest

from display.views import Quiz
from pi.record_book import RecordBook
from pi.store import Player
from rules import GAMES
from rules.advice import computer
from tests.pi.evening import QuickEvening
from tools.hands import start_game

pytestmark = pytest.mark.slow

SIDES = "Ann+Cy,Ben+Di"


def listen(evening):
    calls = []
    evening.table.stage.say = lambda *parts: calls.append(" ".join(filter(None, parts)))
    return calls


@pytest.mark.parametrize("game", GAMES)
def test_the_screen_and_the_caller_name_whoever_has_the_dice(game):
    with QuickEvening(game, SIDES) as evening:
        evening.frame_time, session, random = 5.0, evening.table.games.session, Random(2)
        evening.table.stage.window.show = lambda view, now: True
        calls, called = listen(evening), set()
        while len(called) < 4:
            thrower = session.state.name
            session.play(computer.play(session.state, "fair", random))
            evening.wait()
            assert evening.view.mover.thrower.name == thrower
            evening.end_beat()
            assert evening.view.mover.thrower.name == session.state.name
            if session.state.name != thrower:
                assert calls[-1].startswith(f"{session.state.name}'s turn")
                called.add(session.state.name)
        assert called == {"Ann", "Ben", "Cy", "Di"}


def test_sums_and_their_level_follow_the_person():
    ann, cy = Player("Ann", "fox"), Player("Cy", "cat", say_first=True)
    with QuickEvening() as evening:
        start_game(evening.table, GAMES["pig"], [Player.side([ann, cy]), Player("Ben", "frog")], {})
        evening.wait()
        asked = []
        for _ in range(8):
            evening.throw(1, 4)
            if isinstance(evening.view.cover, Quiz):
                asked.append(evening.view.mover.thrower.name)
                evening.press("stay" if evening.view.buttons.roll == "5" else "roll")
        assert asked == ["Cy", "Cy"]
        answers = evening.table.store.current.answers
        assert [(answer.seat, answer.person) for answer in answers] == [(0, 1)] * 2
        levels = {player.name: player.level for player in evening.table.store.players()}
        assert levels == {"Ann": "add", "Ben": "add", "Cy": "count"}
        assert evening.state.name == "Ann"


def test_a_throw_that_was_the_next_persons_is_handed_to_them():
    with QuickEvening("pig", SIDES) as evening:
        for faces in ((1, 2), (1, 2), (3, 4), (5, 6)):
            evening.throw(*faces)
        evening.pause("That was Di's throw", "Done")
        assert (evening.state.scores, evening.state.name) == ((7, 0), "Di")


def test_tonights_wins_are_shown_for_a_side():
    with QuickEvening("pig", SIDES, {"target": 10}) as evening:
        table = evening.table
        for _ in range(2):
            start_game(table, GAMES["pig"], table.games.session.players, {"target": 10})
            evening.wait()
            evening.throw(6, 6)
            evening.press("hold")
            evening.wait_for(lambda: evening.state.over)
            evening.end_beat()
        assert evening.view.beside.tally == (2, 0)


def test_the_podium_knows_who_left_a_side():
    with QuickEvening("pig", SIDES, {"target": 10}) as evening:
        session = evening.table.games.session
        session.become(session.match.leave(0, 1).play_all(["roll 6 6", "hold"]))
        evening.wait()
        evening.to_podium()
        assert [one.away for one in evening.view.players[0].people] == [False, True]


def test_the_win_stands_if_the_power_is_cut_while_the_others_play_on():
    with QuickEvening("pig", SIDES, {"target": 10}) as evening:
        evening.throw(6, 6)
        evening.press("hold")
        evening.end_beat()
        evening.wait(0.6)
        evening.press("stay")
        evening.throw(1, 2)
    with QuickEvening() as evening:
        wins = {row.name: row.wins for row in RecordBook(evening.table.store).standings()}
        assert wins == {"Ann": 1, "Cy": 1, "Ben": 0, "Di": 0}
        evening.choose("Continue")
        assert (evening.state.playing_on, evening.state.name) == (True, "Di")
