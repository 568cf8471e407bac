import math
from dataclasses import replace
from random import Random

import pygame
import pytest

from display import palette
from display.art.dice import pip_die
from display.art.patchwork import patch
from display.art.players import _portrait
from display.boards import BOARDS
from display.events import Pick
from display.motion import Motion
from display.pen import paint
from display.picture import save_game
from display.views import Beat, Dice, GameView, ScoreCard
from pi.table.board import in_beat
from rules import GAMES, Face, Match, Terms, parse_move
from rules.advice import computer
from rules.blocks import BLOCK_NAMES
from tests.display.looking import drawn, flaws, laid_out, pixels, sprites, texts
from tests.rules.playing import has_a_free_seat
from tests.shipped import SHIPPED
from tools.sample_views import BANNER, CROWD, FRIENDS, beats, coach, played, seated


def after(game, *moves, names=("Ann", "Ben"), **options):
    """With no words and no dice, so that whatever is found was drawn by the board."""
    state = Match.start(game, names, options).play_all(moves).state
    return GameView(game=game, state=state, players=seated(names), turn=state.turn)


def during(game, *moves, **more):
    """The last move's beat."""
    return in_beat(after(game, *moves, **more), Beat(after(game, *moves[:-1], **more).state))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_whole_games_are_drawn_cleanly_with_any_players_and_options(game):
    rules, random = GAMES[game], Random(game)
    for seats in range(rules.min_players, rules.max_players + 1):
        options = {option.key: random.choice(option.choices)[0] for option in rules.options}
        every = list(played(game, CROWD[:seats], seats, random.random() < 0.5, **options))
        for view in (every[0], *random.sample(every, min(7, len(every))), every[-1]):
            view = replace(view, banner=random.choice(("", BANNER)))
            canvas = laid_out(replace(view, beside=random.choice((None, None, coach()))))
            assert flaws(canvas, CROWD) == [], (seats, options)
            said = [words.text for words in canvas.words]
            title = view.state.verdict or f"{view.state.name}'s turn"
            assert {title, view.said, view.waiting, view.state.hint} - {""} <= set(said)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_turn_is_large_and_in_the_players_colour(game):
    for view in list(played(game, ("Zoë", "Анна")))[:-1][:12]:
        canvas = drawn(view)
        title = next(words for words in canvas.words if words.text.endswith("'s turn"))
        assert title.size >= 36
        colour = canvas.surface.get_at((round(title.box.x), 8))[:3]
        assert colour == palette.colour_of(view.players[view.turn])


@pytest.mark.slow
@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.max_players > 2])
def test_eight_players_are_all_named(game):
    assert set(CROWD) <= set(texts(list(played(game, CROWD))[-1]))


def test_a_huge_number_is_never_cut_short():
    view = after("rainbow", *["roll 1"] * 7, "roll 6", names=CROWD, chips=1_000_000)
    view = replace(view, cover=ScoreCard())
    assert "1000000" in texts(view)
    assert flaws(drawn(view), CROWD) == []


def test_a_game_with_no_board_shows_the_scores():
    view = replace(after("pig", "roll 6 5", "hold"), game="new-game")
    assert {"Ann", "11", "Ben", "0"} <= set(texts(view))


@pytest.mark.parametrize("game", SHIPPED)
def test_each_game_has_a_world_of_its_own(game):
    assert [board.world for board in BOARDS.values() if board.world].count(BOARDS[game].world) == 1


@pytest.mark.parametrize(
    "game", ["pig", "sequences", "cross-out", "farkle", "shut-the-box", "yatzy"]
)
def test_the_dice_that_were_read_are_large_and_drawn_once(game, monkeypatch):
    view = next(beats(played(game, FRIENDS)))
    dice = [
        (box, args[0]) for box, painter, args in sprites(view, monkeypatch) if painter is pip_die
    ]
    large = [value for box, value in dice if box.w >= 55]
    assert sorted(large) == sorted(face.value for face in view.dice.faces)


def moods(view, monkeypatch):
    return {
        (args[0], args[2])
        for _, painter, args in sprites(view, monkeypatch)
        if painter is _portrait
    }


@pytest.mark.parametrize(
    ("game", "moves", "fox", "frog"),
    [
        ("pig", [], "calm", "calm"),
        ("pig", ["roll 3 4"], "cheer", "calm"),
        ("pig", ["roll 6 6", "roll 5 4"], "worry", "calm"),
        ("pig", ["roll 6 6", "roll 1 4"], "groan", "calm"),
        ("target-twelve", ["roll 6 5", "stay", "roll 2 2"], "cheer", "groan"),
    ],
)
def test_the_animals_react(game, moves, fox, frog, monkeypatch):
    assert moods(after(game, *moves), monkeypatch) == {("fox", fox), ("frog", frog)}


def test_someone_who_left_is_asleep_and_a_latecomer_not_yet_seated_is_not_there(monkeypatch):
    view = after("pig", "leave 2", names=FRIENDS)
    assert ("owl", "asleep") in moods(view, monkeypatch)
    late = replace(view, state=replace(view.state, unseated=(3,)))
    assert ("Omar" in texts(view), "Omar" in texts(late)) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.max_players > 2])
def test_a_game_is_drawn_while_people_come_and_go(game):
    random = Random(game)
    match = Match.start(game, FRIENDS[:3], {}, Terms(first=1, head_starts=(3, 0, 1)))
    for step in range(36):
        if step % 9 == 4 and has_a_free_seat(match):
            match = match.join(CROWD[step // 9 + 3])
            match = match.undo() if step == 4 else match
        elif step % 9 == 7 and match.can_leave(seat := match.state.seat):
            match = match.leave(seat)
        else:
            match = match.play(computer.play(match.state, "easy", random))
        state = match.state
        view = GameView(game=game, state=state, players=seated(state.players), turn=state.turn)
        assert flaws(laid_out(view, (400, 240)), CROWD + FRIENDS) == []
        if state.over:
            break


def test_sequences_adds_up_its_runs_and_shows_the_target():
    said = texts(during("sequences", "roll 2 1 5 3 1 2", target=150))
    assert said[said.index("15") :][:5] == ["15", "10", "+", "=", "25"]
    assert "150" in said
    said = texts(after("sequences", "roll 1 2 3 5 5 5", "roll 1 2 4 4 4 4", names=("Ann",)))
    assert said[said.index("15") :][:5] == ["15", "10", "+", "=", "25"]
    assert "Back to zero!" in texts(during("sequences", "roll 1 1 1 1 2 3", four_ones=True))


def test_sequences_shows_a_throw_that_is_not_counted_yet_in_place_of_the_last():
    view = during("sequences", "roll 2 1 5 3 1 2")
    assert "=" in texts(view)
    assert "=" not in texts(replace(view, dice=Dice((Face(3), *[None] * 5))))


def test_cross_out_writes_the_sums_that_made_each_number():
    assert {"1 + 2 = 3", "1 + 1 + 2 = 4"} <= set(texts(during("cross-out", "roll 1 1 2")))


def offered(view):
    """The words on each choice that can be tapped."""
    canvas, offers = drawn(view), {}
    for words in canvas.words:
        if isinstance(pick := canvas.tapped(*words.box.centre), Pick):
            offers.setdefault(pick.index, []).append(words.text)
    assert pixels(canvas.surface) != pixels(drawn(replace(view, choice=1)).surface)
    assert pixels(canvas.surface) != pixels(
        drawn(replace(view, beside=replace(coach(), best=1))).surface
    )
    return [offers[index] for index in range(len(offers))]


def test_a_split_is_tapped_by_its_place_and_the_chosen_one_stands_out():
    view = after("cross-out", "roll 1 2 5", order="any", each_die_once=True)
    made = [tuple(int(each.split()[-1]) for each in sums) for sums in offered(view)]
    assert made == [move.numbers for move in view.state.choices]


def test_each_open_yatzy_box_shows_what_the_hand_would_score():
    view = after("yatzy", "roll 1 1 1 1 2", "score ones", "roll 3 3 3 5 5", names=("Ann",))
    offers = dict(zip((move.box for move in view.state.choices), offered(view), strict=True))
    assert len(offers) == 14
    assert [offers[box] for box in ("twos", "threes", "two-pairs", "full-house")] == [
        ["0"],
        ["+9"],
        ["Two pairs", "+16"],
        ["Full house", "+19"],
    ]
    assert {"4", "Bonus: 59 to go"} <= set(texts(view))


def test_the_yatzy_card_has_everyones_boxes():
    view = after("yatzy", "roll 6 6 6 6 6", "score yatzy", "roll 2 3 4 5 6", "score large-straight")
    said = texts(replace(view, cover=ScoreCard()))
    assert (said.count("50"), said.count("20")) == (2, 2)  # a box, and a total


def test_shut_the_box_offers_each_way_and_shut_tiles_lose_their_numbers():
    view = after("shut-the-box", "roll 3 4", names=("Ann",))
    assert offered(view) == [["7"], ["1 + 6"], ["2 + 5"], ["3 + 4"], ["1 + 2 + 4"]]
    shut = texts(after("shut-the-box", "roll 3 4", "take 1 6", names=("Ann",)))
    assert "".join(text for text in shut if text in "123456789") == "2345789"
    assert "Still open: 38" in shut


def test_farkle_lights_the_dice_that_score_and_shows_what_is_at_risk(monkeypatch):
    view = after("farkle", "roll 1 2 3 3 4 6", "roll 5 2 2 2 4 keep 1")
    view = replace(view, dice=Dice(view.state.hand))
    bodies = [
        args
        for box, painter, args in sprites(view, monkeypatch)
        if painter is pip_die and box.w > 70
    ]
    assert [value for value, body in bodies if body == palette.WHITE] == [5, 2, 2, 2]
    assert {"350", "100 + 250 = 350", "10000"} <= set(texts(view))


def test_a_board_that_draws_no_choices_gets_a_row_of_them():
    view = replace(after("shut-the-box", "roll 1 2"), game="new-game")
    assert offered(view) == [["Shut 3"], ["Shut 1 and 2"]]


@pytest.mark.slow
def test_every_part_changes_the_bug_and_a_whole_one_dances():
    rolls = [f"roll {value}" for value in (1, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 6)]
    bugs, leaf = set(), (320, 125, 250, 250)
    for parts in range(14):
        view = after("bug", *rolls[:parts], names=("Ann",))
        assert f"{parts}/13" in texts(view)
        bugs.add(pixels(drawn(view).surface.subsurface(leaf).copy()))
    assert len(bugs) == 14
    steps = (drawn(view, motion=Motion("round", moment)).surface for moment in (0.1, 0.25))
    assert len({pixels(step.subsurface(leaf).copy()) for step in steps}) == 2


def test_target_twelve_shows_the_rolls_left_and_the_sum():
    led = after("target-twelve", "roll 2 2", "roll 3 4")
    assert {"Goes first", "4 + 3 + 4 = 11"} <= set(texts(led))
    assert "2 rolls left" in texts(after("target-twelve", "roll 2 2", "roll 3 3", "stay"))


def test_after_a_point_target_twelve_has_a_fresh_track(monkeypatch):
    def counters(view):
        return [
            box
            for box, painter, _ in sprites(view, monkeypatch)
            if painter is _portrait and box.w > 60
        ]

    ended = after("target-twelve", "roll 2 2", "roll 3 3", "stay", "roll 4 4", "roll 6 5")
    assert counters(ended) == counters(after("target-twelve")) != []
    assert {"Last round", "19"} <= set(texts(ended))


@pytest.mark.parametrize("names", [("Ann", "Ben"), CROWD])
def test_pig_keeps_banked_and_risked_points_apart(names):
    others = ["roll 1 2"] * (len(names) - 1)
    view = after("pig", "roll 6 5", "hold", *others, "roll 6 6", names=names, target=23)
    assert {"+12 at risk", "HOLD to win", "11", "11 + 12 = 23", "23"} <= set(texts(view))


def test_nine_patch_shows_the_turn_the_pot_and_each_squares_total():
    start = ("roll 6", "roll 1", "roll 3 3 3", "roll 2 2 4", "roll 1 2 3", "roll 1 2 3")
    said = texts(after("nine-patch", *start, "roll 4 4 1", "roll 1 2 3", "roll 5 5 5"))
    # Ann's two squares and her score, and Ben's turn.
    assert {"11", "1", "12", "10", "Pot 2"} <= set(said)


def test_a_patch_is_made_of_its_throws_patterns_and_colours():
    def throw(text):
        return parse_move(f"roll {text}").faces

    turns = [
        (throw("2:red 2:red 5:blue"),),
        (throw("2:red 2:blue 5:blue"),),
        (throw("6:red 6:red 5:blue"),),
        (throw("2:red 2:red 5:blue"), throw("1:red 4:red 6:red")),
        (throw("2 2 5"),),
    ]
    assert len({pixels(paint(patch, 60, turn)) for turn in turns}) == len(turns)


@pytest.mark.parametrize("throws", [1, 2])
def test_rail_fences_never_turn_about_a_point(throws):
    sewn = paint(patch, 90, ((Face(3, "red"),) * 3,) * throws)
    assert all(len({sewn.get_at((x, y))[1] > 150 for x in range(3, 87)}) == 1 for y in (4, 85))


def test_rainbow_grows_and_its_card_is_a_press_away():
    view = after("rainbow", "roll 6:red", "roll 1:blue", "roll 1:red 1:blue 1:blue")
    view = replace(view, dice=Dice(quilt=True))
    wanted = {"Round 2 of 6", "Half-square Triangle", "THE COLOUR", "red", "Pot 1", "51", "48"}
    assert wanted <= set(texts(view))
    earlier = list(played("rainbow", ("Ann", "Ben")))[-1]
    for shown, bands in ((view, 1), (earlier, 6)):
        sky = drawn(shown).surface
        column = [sky.get_at((190, y))[:3] for y in range(96, 380)]
        assert sum(any(math.dist(c, band) < 9 for c in column) for band in palette.RAINBOW) == bands
    assert "Last game" not in texts(replace(view, cover=ScoreCard()))
    both = texts(replace(view, cover=ScoreCard(earlier.state)))
    assert {"Last game", *map(str, earlier.state.scores)} <= set(both)


def test_rainbow_names_no_quilt_pattern_for_pip_dice():
    said = texts(after("rainbow", "roll 6", "roll 1", "roll 1 2 3"))
    assert not any(name in text for name in BLOCK_NAMES.values() for text in said)


@pytest.mark.parametrize(("game", "pages"), [("nine-patch", 1), ("yatzy", 2)])
def test_a_finished_game_is_saved_as_a_picture_with_its_card(game, pages, tmp_path):
    view = list(played(game, FRIENDS[:2]))[-1]
    save_game(tmp_path / "game.png", game, view.state, view.players, size=(400, 240))
    assert pygame.image.load(str(tmp_path / "game.png")).get_size() == (400, 240 * pages)
    with pytest.raises(OSError, match="nowhere"):
        save_game(tmp_path / "nowhere" / "game.png", game, view.state, view.players, size=(40, 24))


@pytest.mark.parametrize("game", SHIPPED)
def test_names_of_eleven_letters_are_whole_with_up_to_four_players(game):
    names = ("Grenouille", "Christopher", "Alexandra", "Grandmother")
    for seats in range(GAMES[game].min_players, min(4, GAMES[game].max_players) + 1):
        assert flaws(laid_out(after(game, names=names[:seats])), ()) == []
