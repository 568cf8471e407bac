from dataclasses import replace
from itertools import combinations, pairwise

import pygame
import pytest

from display import palette, views
from display.art.icons import ICONS
from display.boards import BOARDS
from display.canvas import ENGLISH
from display.events import Pick, PickDie, Press
from display.screens import _SCREENS
from display.views import ANIMALS, Buttons, Dice, Item, Mark, MenuView, PageView
from display.words import percent
from pi.language import LANGUAGES, load
from rules import GAMES, Face
from tests.display.looking import drawn, flaws, laid_out, pixels, texts
from tests.pseudo_language import PseudoLanguage, bypassed
from tests.shipped import ADDED
from tools.sample_views import CROWD, FRIENDS, SCRIPTS, every_view, grey_live, midway, seated

VIEWS = every_view()


def flaws_in_samples(size=(800, 480), language=ENGLISH):
    found = {n: flaws(laid_out(view, size, None, language), CROWD) for n, view in VIEWS.items()}
    return {name: each for name, each in found.items() if each}


@pytest.mark.slow
@pytest.mark.parametrize("size", [(800, 480), (1920, 1080), (1280, 720), (1024, 768)], ids=str)
def test_no_words_collide_or_are_cut_short(size):
    assert flaws_in_samples(size) == {}


@pytest.mark.slow
@pytest.mark.parametrize("code", sorted(set(LANGUAGES) - {"en"}))
def test_no_words_collide_or_are_cut_short_in_any_language(code):
    assert flaws_in_samples(language=load(code)) == {}


@pytest.mark.slow
def test_every_word_is_translated_and_a_longer_language_fits():
    language, found = PseudoLanguage(), {}
    names = (*CROWD, *FRIENDS, *SCRIPTS, *(f"{GAMES[g].title} {GAMES[g].blurb}" for g in ADDED))
    for name, view in VIEWS.items():
        # This is the one test that paints every sample.
        canvas = drawn(view, language=language)
        if getattr(view, "game", None) in ADDED:
            continue
        said = [words.text for words in canvas.words if name != "name" or len(words.text) > 1]
        found[name] = bypassed(said, names) + flaws(canvas, CROWD)
    assert {name: each for name, each in found.items() if each} == {}


def test_the_samples_hold_every_kind_of_view():
    kinds = {type(view) for view in VIEWS.values()}
    assert kinds == set(_SCREENS) >= set(views.View.__subclasses__())


def test_every_screen_says_what_the_buttons_do():
    buttons = Buttons("First", "Second", "Third", "Fourth")
    for view in {type(view): view for view in VIEWS.values()}.values():
        said = texts(replace(view, buttons=buttons, banner="Careful"))
        assert {"First", "Second", "Third", "long press: Fourth", "Careful"} <= set(said)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(20, 12), (120, 90), (480, 800), (2000, 300)], ids=str)
def test_a_window_of_any_shape_can_be_drawn(size):
    for name in ("rainbow-crowd", "pig-doubt", "cross-out-splits-2", "teach", "chances-2", "name"):
        assert Press("roll") in [event for _, event in drawn(VIEWS[name], size).targets]


@pytest.mark.parametrize(
    "view",
    [
        MenuView(title="", items=()),
        MenuView(title="", items=(), layout="cards", note="Nothing here"),
        views.NameView(title="", text="", keys=()),
        PageView(title=""),
        PageView(title="", art=Dice(), live=views.Live(0, 0, b"")),
        views.ChartView(title="", players=seated(FRIENDS), chances=()),
        views.ChartView(title="", players=seated(FRIENDS[:1]), chances=((1.0,),), moment=0),
        views.RecordView(title="", headings=(), rows=()),
        views.WinView(title="", players=seated(FRIENDS[:2]), scores=(0, 0), ranking=()),
    ],
)
def test_an_empty_view_is_drawn(view):
    assert "ROLL" in texts(replace(view, buttons=Buttons("Back")))


@pytest.mark.parametrize("name", ["pig-2", "games"])
def test_a_button_that_does_nothing_is_not_drawn(name):
    canvas = drawn(replace(VIEWS[name], buttons=Buttons(hold="Stop")))
    assert not {"ROLL", "STAY"} & {words.text for words in canvas.words}
    assert [event for _, event in canvas.targets if isinstance(event, Press)] == [Press("hold")]


def test_stay_and_hold_share_one_label_and_each_can_be_tapped():
    canvas = drawn(replace(VIEWS["pig-2"], buttons=Buttons("Roll", "Bank", "Bank")))
    taps = {words.text: canvas.tapped(*words.box.centre) for words in canvas.words}
    assert [words.text for words in canvas.words].count("Bank") == 1
    assert (taps["STAY"], taps["HOLD"]) == (Press("stay"), Press("hold"))


@pytest.mark.parametrize("layout", ["rows", "cards"])
def test_a_long_menu_scrolls_to_the_selected_item_and_each_can_be_tapped(layout):
    items = tuple(Item(f"Item {number}") for number in range(23))
    for selected in range(23):
        canvas = drawn(MenuView(title="Many", items=items, selected=selected, layout=layout))
        shown = [words for words in canvas.words if words.text.startswith("Item")]
        assert f"Item {selected}" in [words.text for words in shown]
        for words in shown:
            assert canvas.tapped(*words.box.centre) == Pick(int(words.text.split()[1]))


def test_the_record_book_scrolls_to_the_selected_row():
    assert "Grandpa" not in texts(VIEWS["records"])
    assert "Grandpa" in texts(replace(VIEWS["records"], selected=7))


def test_a_quiz_hides_the_board_and_the_hint_and_its_answers_can_be_tapped():
    view = VIEWS["quiz"]
    assert view.state.hint in texts(replace(view, cover=None))
    canvas = drawn(view)
    assert not any("at risk" in w.text or w.text == view.state.hint for w in canvas.words)
    taps = [canvas.tapped(*words.box.centre) for words in canvas.words if words.text == "17"]
    assert taps == [Press("stay")]


def test_a_wrong_answer_has_no_green_and_is_counted_out():
    def green(view):
        panel = drawn(view).surface.subsurface((20, 70, 760, 330))
        return pygame.mask.from_threshold(panel, palette.GREEN, (9, 9, 9, 255)).count()

    assert (green(VIEWS["quiz-wrong"]), green(VIEWS["quiz-right"]) > 5000) == (0, True)
    assert {str(number) for number in range(9, 18)} <= set(texts(VIEWS["quiz-wrong"]))


def test_dice_that_can_be_picked_are_tapped_by_their_places():
    view = VIEWS["keeping"]
    picks = [event for _, event in drawn(view).targets if isinstance(event, PickDie)]
    assert picks == [PickDie(place) for place in range(5)]
    plain = replace(view.dice, kept=(), advised=(), pickable=False)
    marked = (plain, replace(plain, kept=(1,)), replace(plain, advised=(1,)))
    canvases = [drawn(replace(view, dice=dice)) for dice in marked]
    assert len({pixels(canvas.surface) for canvas in canvases}) == 3
    assert not any(isinstance(event, PickDie) for _, event in canvases[0].targets)


@pytest.mark.slow
def test_no_board_draws_over_the_panel_beside_it():
    panels = (
        drawn(VIEWS[f"{game}-doubt"]).surface.subsurface((546, 110, 240, 260))
        for game in BOARDS
        if not BOARDS[game].shows_dice
    )
    taller = (
        drawn(VIEWS[f"{game}-doubt"]).surface.subsurface((546, 110, 240, 290))
        for game in BOARDS
        if BOARDS[game].shows_dice
    )
    assert [len({pixels(panel.copy()) for panel in each}) for each in (panels, taller)] == [1, 1]


def test_a_correction_shows_the_scores_before_and_after():
    assert {"22", "28", "154", "160"} <= set(texts(VIEWS["change-die"])) & set(texts(VIEWS["undo"]))


def test_just_dice_shows_the_sum_and_how_often_each_has_come():
    view = replace(VIEWS["just-dice-2-70"], dice=Dice((Face(6), Face(6))), counts=(0,) * 10 + (41,))
    said = texts(view)
    assert (said.count("12"), said.count("41"), "41 throws" in said) == (2, 1, True)


def test_the_tray_is_shown_only_when_there_is_trouble_with_a_die():
    calm = replace(VIEWS["pig-2"], live=grey_live(Mark(0.3, 0.3, 0.08)))
    no_die = replace(calm, urgent=True, live=grey_live(Mark(0.3, 0.3, 0.08, "spent")))
    shown = [
        drawn(view).live_box is not None for view in (calm, no_die, replace(calm, urgent=True))
    ]
    assert shown == [False, False, True]


def test_no_underside_of_a_die_shows_in_the_tray():
    """The camera sees a magenta die, turned so that its corners reach furthest."""
    seen = pygame.Surface((240, 180), 0, 24)
    pygame.draw.polygon(seen, (255, 0, 255), [(120, 73), (137, 90), (120, 107), (103, 90)])
    mark = Mark(0.5, 0.5, 0.1, face=Face(6))
    live = views.Live(240, 180, pixels(seen), (mark,))

    def magenta(live):
        surface = drawn(PageView(title="", live=live)).surface
        return pygame.mask.from_threshold(surface, (255, 0, 255), (40, 40, 40, 255)).count()

    assert (magenta(live) > 0, magenta(replace(live, from_below=True))) == (True, 0)


def test_a_doubtful_die_is_ringed_where_it_lies_in_a_large_picture():
    live = grey_live(Mark(0.25, 0.7, 0.08, "doubt"))
    canvas = drawn(replace(midway("pig", FRIENDS), live=live, urgent=True))
    box = canvas.live_box
    assert box.w > 200
    picture = canvas.surface.subsurface(canvas.pixels(box))
    x, y = pygame.mask.from_threshold(picture, palette.RED, (3, 3, 3, 255)).centroid()
    assert (x / box.w, y / box.h) == pytest.approx((0.25, 0.7), abs=0.05)


def test_the_live_picture_is_blue_green_red():
    live = views.Live(4, 3, bytes([200, 100, 0]) * 12)
    canvas = drawn(PageView(title="Camera", live=live))
    red, green, blue, _ = canvas.surface.get_at(canvas.pixels(canvas.live_box).center)
    assert (red, green, blue) == pytest.approx((0, 100, 200), abs=4)


def test_quilt_dice_show_their_numbers_and_name_their_colours():
    dice = Dice((Face(5, "dark-green"), Face(3, "red-2")), quilt=True)
    said = texts(replace(VIEWS["pig-start"], dice=dice))
    assert {"5", "3", "dark green", "red 2"} <= set(said)


@pytest.mark.slow
def test_every_picture_has_a_shape_of_its_own():
    faces = [Dice((Face(value),), quilt) for value in range(1, 7) for quilt in (False, True)]
    arts = {*ICONS, *BOARDS, *ANIMALS, *faces}
    pictures = {pixels(drawn(PageView(title="", art=art), (200, 120)).surface) for art in arts}
    assert len(pictures) == len(arts)


def _light(colour):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def test_words_stand_out_from_their_ground():
    grounds = [*palette.ANIMALS.values(), *palette.BUTTONS.values(), *palette.TONES.values()]
    pairs = [(ground, palette.INK) for ground in grounds]
    pairs += [(palette.PAPER, ink) for ink in (palette.SLATE, palette.DEEP_RED, palette.DEEP_GREEN)]
    pairs += [(palette.MIST, palette.DUSK), (palette.SAND, palette.SLATE)]
    assert min(_light(light) / _light(dark) for light, dark in pairs) >= 4.5


def test_every_animal_and_cloth_has_its_own_colour():
    assert len({palette.ANIMALS[animal] for animal in ANIMALS}) == len(ANIMALS) == 16
    shades = [palette.cloth(name) for name in ("dark-blue", "blue", "light-blue")]
    assert all(_light(a) < _light(b) for a, b in pairwise(shades))
    names = ("blue", "blue-2", "teal", "green", None)
    assert all(palette.cloth(a) != palette.cloth(b) for a, b in combinations(names, 2))


def test_only_a_certainty_is_0_or_100_percent():
    chances = (0, 0.001, 0.524, 0.999, 1)
    assert [percent(chance) for chance in chances] == ["0%", "1%", "52%", "99%", "100%"]
