"""Each result is shown under its thrower's name, and only then is the next player called."""

from random import Random

import pytest

from display.views import MenuView, WinView
from rules import GAMES, Face
from rules.advice import computer
from tests.pi.evening import Evening, QuickEvening

pytestmark = pytest.mark.slow


@pytest.fixture
def pig():
    with QuickEvening("pig") as evening:
        yield evening


def seconds_of_beat(evening):
    began = evening.view.beat.began
    evening.end_beat()
    return evening.t - began


def listen(evening):
    calls = []
    evening.table.stage.say = lambda *parts: calls.append(" ".join(filter(None, parts)))
    return calls


def lit(evening):
    factory, now = evening.table.panel.pin("roll").factory, evening.table.preferences.now
    pins = (now.roll_lamp_pin, now.stay_lamp_pin, now.hold_lamp_pin)
    return tuple(bool(factory.pin(pin).state) for pin in pins)


@pytest.mark.parametrize("game", GAMES)
def test_every_move_is_shown_on_its_throwers_board_first(game):
    with QuickEvening(game) as evening:
        evening.frame_time, session, random = 1.0, evening.table.games.session, Random(2)
        evening.table.stage.window.show = lambda view, now: True
        for _ in range(25):
            before = session.state
            session.play(computer.play(before, "fair", random))
            evening.wait()
            view = evening.view
            assert (view.turn, view.state) == (before.turn, session.state)
            assert view.said == session.state.last.text
            evening.end_beat()
            assert evening.view.turn == session.state.turn
            if session.state.over:
                break


def test_a_bust_is_shown_for_longer_and_is_stored_at_once(pig):
    pig.throw(3, 4)
    assert seconds_of_beat(pig) == pytest.approx(1.5, abs=0.15)
    pig.throw(1, 4)
    assert pig.table.store.current.match.state.turn == 1
    assert "Ben's turn" not in pig.screen
    assert seconds_of_beat(pig) == pytest.approx(2.5, abs=0.15)
    assert "Ben's turn" in pig.screen


def test_the_beat_waits_for_the_caller_but_not_for_ever(pig, monkeypatch):
    pig.throw(3, 4)
    monkeypatch.setattr(type(pig.table.stage), "speaking", True)
    assert 5 < seconds_of_beat(pig) < 10


def test_a_throw_during_the_beat_counts_and_has_its_own(pig):
    pig.throw(1, 4)
    pig.land(5, 5)
    pig.wait()
    assert (pig.moves[-1], pig.view.turn, pig.view.beat.began) == ("roll 5 5", 1, pig.t)


def test_a_die_that_needs_help_ends_the_beat(pig):
    pig.throw(3, 4)
    pig.press("hold")
    pig.throw(3, "cocked")
    assert (pig.view.beat, pig.view.turn, pig.view.urgent) == (None, 1, True)


@pytest.mark.parametrize("button", ["roll", "stay", "hold"])
def test_a_press_ends_the_beat_and_does_nothing_else(pig, button):
    pig.throw(1, 4)
    calls = listen(pig)
    pig.press(button)
    assert (pig.view.beat, pig.view.turn, pig.view.urgent) == (None, 1, False)
    assert calls == ["Ben's turn"]


def test_a_press_does_its_work_too_while_the_same_player_is_to_move(pig):
    pig.throw(3, 4)
    assert pig.view.beat
    pig.press("hold")
    assert pig.state.scores == (7, 0)


@pytest.mark.parametrize("animations", [True, False])
def test_a_stay_that_decides_the_point_keeps_the_table_waiting(animations):
    with QuickEvening("target-twelve") as evening:
        evening.table.stage.window.animations = animations
        for faces in ((2, 3), (1, 3), None, (5, 5)):
            evening.throw(*faces) if faces else evening.press("stay")
        calls = listen(evening)
        evening.press("stay")
        assert evening.state.scores == (0, 1)
        assert ("gets the point" in evening.screen) == bool(calls) == (not animations)
        evening.wait_for(lambda: calls)
        assert "Ben gets the point" in calls[0]
        assert evening.view.beat


@pytest.mark.parametrize("animations", [True, False])
def test_the_lamps_join_in_unless_animations_are_off(pig, animations):
    pig.table.stage.window.animations = animations
    pig.land(1, 4)
    pig.wait()
    seen = set()
    while pig.view.beat:
        seen.add(lit(pig))
        pig.wait()
    assert ((False, False, True) in seen) == (len(seen) > 1) == animations


def test_the_mocks_dice_tumble_until_they_count():
    with Evening("pig") as evening:
        evening.press("roll")
        assert evening.view.dice.tumbling == 2
        evening.wait_for(lambda: evening.moves or not evening.view.dice.tumbling)
        assert (len(evening.moves), evening.view.dice.tumbling) == (1, 0)


def test_undo_shows_the_die_and_the_words_of_one_move():
    with QuickEvening("bug") as evening:
        for face in (1, 4, 2):
            evening.throw(face)
        evening.pause("Undo")
        view = evening.view
        assert (view.said, view.dice.faces, view.turn) == ("Ann draws a head.", (Face(2),), 0)
        evening.press("stay", "hold")
        view = evening.view
        assert (view.said, view.dice.faces, view.turn) == ("Ben needs a body first.", (Face(4),), 1)


# The end


def test_the_others_play_on_and_the_podium_shows_their_places():
    with QuickEvening("pig", "Ann,Ben,Cy", {"target": 10}) as evening:
        evening.throw(6, 6)
        evening.press("hold")
        evening.end_beat()
        evening.wait(0.6)
        assert evening.view.buttons.stay == "Others play on"
        evening.press("stay")
        assert not evening.view.dice.faces
        evening.throw(1, 2)
        evening.throw(5, 5)
        evening.press("hold")
        evening.end_beat()
        assert (evening.state.turn, evening.state.winners) == (1, (0,))
        evening.pause("End the game here")
        evening.to_podium()
        assert [placing.seat for placing in evening.view.ranking] == [0, 2, 1]


def test_a_game_of_luck_offers_playing_on_and_no_review():
    with QuickEvening("bug", coach=True) as evening:
        evening.frame_time, session, random = 0.5, evening.table.games.session, Random(2)
        match = session.match
        while not match.state.over:
            match = match.play(computer.play(match.state, "fair", random))
        session.become(match)
        evening.wait()
        evening.to_podium()
        evening.wait(10)
        assert isinstance(evening.view, WinView)
        assert "How it went" not in evening.screen
        evening.press("stay")
        assert evening.state.playing_on and evening.view.turn == evening.state.turn


def test_the_pause_menu_has_six_entries_at_most_and_a_desktop_quits_with_no_code(pig):
    pig.throw(3, 4)
    pig.throw(3, 4)
    pig.pause("Undo")
    pig.press("roll")
    pig.long_press()
    assert isinstance(pig.view, MenuView)
    assert [item.label for item in pig.view.items] == [
        *("Back to the game", "Undo", "Change the roll", "Redo", "Leave the game", "More…")
    ]
    pig.choose("More", "Quit")
    assert not pig.table.stage.running
