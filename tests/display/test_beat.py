"""A move's result is seen on the thrower's own board, before the next player is called."""

from dataclasses import replace
from functools import cache

import pytest

from display import Window
from display.art import icons
from display.art.players import _portrait
from display.motion import BEAT_SECONDS, Motion
from display.views import Avatar, Beat, Dice
from pi.table.board import beat_of, board_view, in_beat
from rules import GAMES, Match, Terms
from tests.display.looking import drawn, pixels, sprites, texts
from tests.shipped import SHIPPED
from tools.sample_views import FRIENDS, beats, kind_of, played, seated

#: Between the top bar and the bottom one.
BOARD = (0, 56, 800, 320)


def shown(game, *moves, names=("Ann", "Ben"), **options):
    """The last move's beat, and the view that follows it."""
    match = Match.start(game, names, options).play_all(moves)
    roll = match.moves[match.last_roll]
    called = board_view(match.game, match.state, seated(names), roll, False)
    return in_beat(called, beat_of(match.game, *match.states[-2:], 0.0, True)), called


@cache
def each_kind(game):
    every = beats(played(game, FRIENDS[:3]))
    return list({(kind_of(view), view.state.turn == view.turn): view for view in every}.values())


def board(view, motion=None):
    return pixels(drawn(view, motion=motion).surface.subsurface(BOARD).copy())


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_move_is_told_under_its_throwers_name(game):
    for view in each_kind(game):
        said = texts(view)
        assert {f"{view.beat.before.name}'s turn", view.state.last.text} <= set(said)
        assert view.state.turn == view.turn or view.state.hint not in said


@pytest.mark.slow
@pytest.mark.parametrize("game", SHIPPED)
def test_a_move_that_changes_a_score_is_seen_to_happen(game):
    view = next(v for v in each_kind(game) if v.state.scores != v.beat.before.scores)
    assert len({board(view, Motion(beat=share)) for share in (0.15, 0.45, 1)}) == 3


@pytest.mark.parametrize(
    ("game", "moves", "result"),
    [
        ("farkle", ["roll 1 2 3 3 4 6", "roll 2 3 3 4 6 keep 1"], {"Farkle!", "−100"}),
        ("farkle", ["roll 6 6 6 2 3 3", "hold"], {"To the bank", "= 600"}),
        ("pig", ["roll 6 6", "roll 1 3"], {"−12"}),
        ("pig", ["roll 6 6", "hold"], {"+12"}),
        ("cross-out", ["roll 1 1 2"], {"1 + 2 = 3"}),
        ("sequences", ["roll 1 2 3 1 6 6"], {"+20", "="}),
        ("shut-the-box", ["roll 1 1", "roll 1 1"], {"Ann: +43"}),
        ("yatzy", ["roll 1 1 1 2 2", "score ones"], {"Bonus: 60 to go"}),
    ],
)
def test_a_result_leaves_the_board_when_the_next_player_is_called(game, moves, result):
    beat, called = shown(game, *moves)
    assert result | {f"{beat.beat.before.name}'s turn"} <= set(texts(beat))
    assert not result & set(texts(called))


def test_a_score_changes_when_the_result_lands():
    beat, _ = shown("pig", "roll 6 5", "hold")
    assert ["11" in texts(beat, Motion(beat=share)) for share in (0.5, 0.9)] == [False, True]


def counter(view, animal, motion, monkeypatch):
    """How far across Target Twelve's track an animal is."""
    (box,) = (
        box
        for box, painter, args in sprites(view, monkeypatch, motion)
        if painter is _portrait and args[0] == animal and box.w > 60 and box.y < 380
    )
    return box.centre[0]


def test_the_deciding_throw_runs_along_the_track_and_falls_off_past_12(monkeypatch):
    beat, called = shown("target-twelve", "roll 2 2", "roll 6 5")
    run = [counter(beat, "fox", Motion(wait=w, beat=0), monkeypatch) for w in (0, 0.3, 0.6, 1)]
    twelve = next(w.box for w in drawn(called).words if w.text == "12")
    assert run == sorted(set(run))
    assert run[-1] > twelve.right
    assert counter(called, "fox", None, monkeypatch) < run[0]


def test_stay_holds_back_who_has_won_the_point(monkeypatch):
    beat, _ = shown("target-twelve", "roll 2 2", "roll 2 2", "stay", "roll 4 5", "stay")
    waiting = Motion().in_beat(beat.beat.suspense / 2, beat.beat.suspense)

    def seen(motion):
        pictures = sprites(beat, monkeypatch, motion)
        stars = [box for box, painter, args in pictures if painter is icons.star and not args]
        moods = {args[2] for _, painter, args in pictures if painter is _portrait}
        return beat.said in texts(beat, motion), any(box.y > 330 for box in stars), moods

    assert seen(waiting) == (False, False, {"worry"})
    assert seen(Motion()) == (True, True, {"cheer", "groan"})


def test_an_ordinary_throw_has_no_suspense_and_nor_has_any_with_animations_off():
    match = Match.start("target-twelve", FRIENDS[:2], {}).play_all(["roll 2 2", "stay"])
    start, thrown, stayed = match.states
    assert beat_of(match.game, start, thrown, 0, animated=True).suspense == 0
    assert beat_of(match.game, thrown, stayed, 0, animated=False).suspense == 0
    assert beat_of(match.game, thrown, stayed, 0, animated=True).suspense > 1


@pytest.mark.parametrize("animations", [True, False])
def test_a_beat_ends_on_the_picture_that_is_shown_without_motion(animations):
    beat, _ = shown("bug", "roll 1")
    with Window(hidden=True, animations=animations) as window, Window(hidden=True) as still:
        still.show(beat, BEAT_SECONDS)
        window.show(beat, 0.3)
        assert (window.moving(0.3), window.pixels() != still.pixels()) == (animations, animations)
        assert [window.show(beat, now) for now in (1, 2)] == [animations, False]
        assert window.pixels() == still.pixels()


def test_a_side_is_named_by_the_person_who_threw_and_then_by_the_next():
    ann, ben, zoe, omar = seated(FRIENDS)
    sides = [Avatar(name, "fox", people=p) for name, p in (("A", (ann, zoe)), ("B", (ben, omar)))]
    terms = Terms(sides=(("Ann", "Zoë"), ("Ben", "Omar")))
    match = Match.start("bug", ["A", "B"], {}, terms).play_all(["roll 1", "roll 1"])
    called = board_view(match.game, match.state, sides, None, False)
    assert "Ben's turn" in texts(in_beat(called, Beat(match.states[-2])))
    assert "Zoë's turn" in texts(called)


def test_the_mocks_dice_tumble_until_they_count():
    _, called = shown("pig", "roll 6 5")
    thrown = replace(called, dice=replace(called.dice, tumbling=2))
    with Window(hidden=True) as window:
        frames = {(window.show(thrown, now), window.pixels()) for now in (5, 5.2, 5.4, 9)}
        assert (len(frames), called.said in window.texts) == (4, False)
        window.animations = False
        assert [window.show(thrown, now) for now in (10, 11)] == [True, False]
        assert pixels(drawn(thrown).surface) != pixels(drawn(replace(thrown, dice=Dice())).surface)
