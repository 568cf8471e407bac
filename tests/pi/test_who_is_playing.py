"""The screen of animals, the row of faces, the name screen, and one player's own menu."""

import unicodedata

import pytest

from display.events import ENTER, Pick, Typed
from display.screens.pick_animal import AnimalsView
from display.views import ANIMALS, GameView, GuardView, NameView
from pi import paths, settings
from pi.language import LANGUAGES
from pi.record_book import RecordBook
from pi.scenes.common.naming import LETTERS
from pi.store import Player, Store
from tests.pi.choosing_players import Counted, Counting, go_home, item, known, labels, pick
from tests.pi.guarding import pass_guard
from tests.pi.setting_up import Seen
from tests.pi.spelling import press_key, spell

pytestmark = pytest.mark.slow

FAMILY = ("Mia", "Tom", "Grandma", "Dad")
TO_A_NAME = ("New game", "Pig", "Players", "Change a player", "Fox", "Name")


class FirstStart(Counting, Seen):
    def __init__(self):
        super().__init__(camera="mock")


@pytest.fixture
def evening():
    known("Fox", "Frog")
    with Counted() as evening:
        yield evening


def faces(evening):
    return {item.label: item.ticked for item in evening.view.items if not isinstance(item.art, str)}


def people(evening):
    return [(player.name, player.animal) for player in evening.table.store.players()]


def win_and_go_home(evening):
    while not evening.state.over:
        evening.throw(6, 6)
        if evening.state.at_risk >= evening.state.target:
            evening.press("hold")
    go_home(evening)


def wins(evening):
    return {row.name: row.wins for row in RecordBook(evening.table.store).standings()}


@pytest.mark.parametrize(
    ("animals", "most"), [(("lion", "rabbit"), 12), (("chick", "cat", "panda", "pig"), 20)]
)
def test_two_new_players_reach_their_first_throw_in_12_presses_and_four_in_20(animals, most):
    """Counted from switching on, with the language, the caller and the mock's throw."""
    with FirstStart() as evening:
        evening.press("roll", "roll")
        assert evening.view.title == "Who is playing?"
        pick(evening, *animals)
        evening.press("hold", "roll", "roll", "roll")
        evening.wait_for(lambda: evening.moves)
        assert evening.presses <= most
        assert evening.state.players == tuple(animal.title() for animal in animals)
        assert [animal for _, animal in people(evening)] == list(animals)


def test_every_animal_is_on_the_one_screen_and_three_presses_away():
    with Counted() as evening:
        evening.choose("New game", "Pig", "Start")
        assert all(animal.title() in evening.screen for animal in ANIMALS)
        for animal in ANIMALS:
            evening.presses = 0
            pick(evening, animal)
            assert [one.art.animal for one in evening.view.items if one.ticked] == [animal]
            assert evening.presses == 3
            evening.send(Pick(ANIMALS.index(animal)))
        evening.press("hold")
        assert (people(evening), evening.view.title) == ([], "Pig")


def test_a_first_start_that_picks_nobody_leaves_nobody_and_start_asks_again():
    with FirstStart() as evening:
        evening.press("roll", "roll", "hold")
        assert (people(evening), settings.load().welcomed) == ([], True)
    with Counted() as evening:
        evening.choose("New game", "Bug", "Start")
        assert isinstance(evening.view, AnimalsView)
        pick(evening, "cow")
        evening.press("hold")
        assert evening.state.players == ("Cow",)


def test_a_family_is_set_up_in_90_presses_and_tom_faces_the_computer_in_12():
    """Each count runs from the first screen until the game waits for its first throw."""
    with Counted() as evening:
        evening.choose("New game", "Pig", "Players")
        pick(evening, "cat", "lion", "owl", "bear")
        evening.press("hold")
        evening.choose("Names")
        for name in FAMILY:
            spell(evening, name)
        evening.choose("Start")
        assert isinstance(evening.view, GameView)
        assert evening.state.players == FAMILY
        assert evening.presses <= 90

        evening.throw(3, 4)
        go_home(evening)
        evening.presses = 0
        evening.choose("New game", "Pig", "Players", "Mia", "Grandma", "Dad", "Robot Fox", "Start")
        assert [(p.name, p.computer) for p in evening.view.players] == [
            ("Tom", False),
            ("Robot Fox", True),
        ]
        assert evening.presses <= 12


def test_one_to_eight_can_play_and_no_two_faces_are_alike(evening):
    evening.choose("New game", "Bug", "Players", "Frog", "Start")
    assert evening.state.players == ("Fox",)
    go_home(evening)
    evening.choose("New game", "Bug", "Players", "Robot Owl", "Another computer", "New player")
    pick(evening, "frog", *ANIMALS[2:9])
    evening.press("hold")
    assert [animal for _, animal in people(evening)] == list(ANIMALS[:7])
    avatars = [item.art for item in evening.view.items if not isinstance(item.art, str)]
    assert len({a.animal for a in avatars}) == len({a.name for a in avatars}) == 9
    assert not item(evening, "Frog").enabled
    evening.choose("Start")
    assert len({player.animal for player in evening.view.players}) == 8


def test_people_who_shared_an_animal_are_given_one_each_while_there_are_enough():
    with Store(paths.store_file()) as store:
        store.keep_players(Player(f"Guest {n}", "fox") for n in range(len(ANIMALS) + 2))
    with Counted() as evening:
        evening.choose("New game", "Bug", "Players", "Guest 1", "Guest 2", "Guest 3")
        evening.choose("Guest 16", "Guest 17", "New player")
        evening.send(Typed("Late"), Typed(ENTER))
        evening.choose("Start")
        assert {animal for _, animal in people(evening)} == set(ANIMALS)
        assert len({player.animal for player in evening.view.players}) == 8
        assert evening.state.players[-1] == "Late"


def test_a_wrong_number_of_players_is_explained(evening):
    evening.choose("New game", "Pig", "Players", "Frog", "Start")
    assert "Pig needs 2 players" in evening.screen
    evening.choose(
        "Robot Owl", "Change a player", "Robot Owl", "How well it plays", "Done", "Start"
    )
    assert [player.computer for player in evening.table.games.session.players] == [None, "best"]


@pytest.mark.parametrize("restart", [False, True])
def test_those_for_whom_a_game_had_no_room_are_back_in_the_next(restart):
    known(*FAMILY)
    with Counted() as evening:
        evening.choose("New game", "Target Twelve", "Players", "Grandma", "Dad", "Start")
        evening.throw(3, 4)
        go_home(evening)
        evening.choose("Same again")
        assert evening.state.players == ("Mia", "Tom")
        if not restart:
            go_home(evening)
            evening.choose("New game", "Bug", "Start")
            assert evening.state.players == FAMILY
            return
    with Counted() as evening:
        evening.choose("New game", "Bug", "Start")
        assert evening.state.players == FAMILY


def test_whoever_chose_to_sit_out_is_offered_in_the_next_games_menu_that_evening():
    known(*FAMILY)
    with Counted() as evening:
        evening.choose("New game", "Bug", "Players", "Dad", "Start")
        evening.throw(1)
    with Counted() as evening:
        evening.choose("New game", "Pig")
        assert (item(evening, "Players").value, item(evening, "Sitting out").value) == ("3", "Dad")
        evening.choose("Sitting out")
        evening.press("roll")
        assert evening.state.players == FAMILY
        go_home(evening)
        evening.choose("New game", "Bug", "Players", "Dad", "Start")
        evening.throw(1)
        evening.table.store.end_evening()
    with Counted() as evening:
        evening.choose("New game", "Pig")
        assert "Sitting out" not in labels(evening)


def test_a_name_is_spelt_with_the_buttons_and_kept():
    known("Fox", "Frog")
    with Counted() as evening:
        evening.choose(*TO_A_NAME)
        for key in ("Z", "O", "X", "Erase"):
            press_key(evening, key)
        spell(evening, "ë")
    with Counted() as evening:
        evening.choose("New game", "Pig", "Players", "Change a player", "Frog", "Go first", "Start")
        assert evening.state.players == ("Frog", "Zoë")


def test_these_names_can_be_spelt(evening):
    evening.choose(*TO_A_NAME)
    for name in ("Niccolò", "Şükrü", "Маша", "Aunt May", "Jean-Luc", "Işıl"):
        for letter in name:
            press_key(evening, letter if letter == "ı" else letter.upper())
        assert evening.view.text == name
        evening.send(*[Typed("\b")] * len(name))


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_name_screen_opens_on_the_languages_letters_and_none_takes_over_four_presses(code):
    own = {"en": "QZ", "de": "ÄÖÜß", "es": "ÑÁÉÍÓÚÜ", "fr": "ÉÈÊËÇÀÏŒ", "ru": "ЁЙЪЯ"}[code]
    known("Fox")
    with Counted(language=code) as evening:
        evening.choose(*TO_A_NAME)
        assert set(own) <= set(evening.view.keys)
        for letter in LETTERS[code]:
            evening.presses = 0
            press_key(evening, letter)
            assert (evening.view.text, evening.presses in (3, 4)) == (letter, True)
            evening.send(Pick(evening.view.keys.index("Erase")))


@pytest.mark.parametrize("way", [TO_A_NAME, (*TO_A_NAME[:-1], "Animal")])
def test_a_long_press_takes_back_a_wrong_third_before_it_leaves(evening, way):
    evening.choose(*way)
    evening.press("stay")
    evening.long_press()
    assert all(evening.view.choosers)
    evening.long_press()
    assert not isinstance(evening.view, NameView | AnimalsView)


def test_typing_and_tapping_work_too_and_two_players_cannot_share_a_name(evening):
    evening.choose("New game", "Pig", "Players", "Change a player", "Fox")
    evening.send(Pick(0), Typed("frog"), Typed(ENTER))
    assert "playing already" in evening.screen
    evening.send(Typed("Анна" * 20), Typed(ENTER))
    assert evening.table.lineup.seats[0].name == ("frog" + "Анна" * 20)[:30]


def test_a_player_is_one_person_through_renames_letter_case_and_unicode_forms(evening):
    evening.choose("New game", "Pig", "Start")
    win_and_go_home(evening)
    for name in ("Ann", "ann", "Zoë", unicodedata.normalize("NFD", "Zoë")):
        old = evening.table.lineup.seats[0].name
        evening.choose("New game", "Pig", "Players", "Change a player", old, "Name")
        if old != "Fox":
            pass_guard(evening)
        evening.send(*[Typed("\b")] * 9, Typed(name), Typed(ENTER))
        evening.choose("Done", "Start")
        win_and_go_home(evening)
    assert wins(evening) == {"Zoë": 5, "Frog": 0}


def test_a_known_name_is_that_person_however_it_is_given():
    for name in ("Zoë", "ZOË", unicodedata.normalize("NFD", " zoë")):
        with Counted("pig", f"{name},Ben", {"target": 10}) as evening:
            win_and_go_home(evening)
    with Counted() as evening:
        evening.choose("New game", "Pig", "Players")
        assert faces(evening) == {"Zoë": True, "Ben": True, "Robot Owl": False}
        assert wins(evening) == {"Zoë": 3, "Ben": 0}


def test_taking_a_known_name_offers_to_join_the_two_records():
    for names in ("Ann,Ben", "Fox,Ben"):
        with Counted("pig", names, {"target": 10}) as evening:
            win_and_go_home(evening)
    with Counted() as evening:
        fox = evening.table.lineup.seats[0]
        assert (fox.name, fox.animal) == ("Fox", "owl")
        evening.choose("New game", "Pig", "Players", "Change a player", "Fox", "Name")
        pass_guard(evening)
        evening.send(*[Typed("\b")] * 3, Typed("ANN"), Typed(ENTER))
        assert isinstance(evening.view, GuardView)
        pass_guard(evening)
        evening.choose("Done", "Start")
        assert (evening.state.players, wins(evening)) == (("Ann", "Ben"), {"Ann": 2, "Ben": 0})


@pytest.mark.parametrize(
    ("animal", "players"),
    [
        ("pig", [("Pig", "pig"), ("Frog", "frog"), ("Robot Owl", "owl")]),
        ("frog", [("Frog", "frog"), ("Fox", "fox"), ("Robot Owl", "owl")]),
        ("owl", [("Owl", "owl"), ("Frog", "frog"), ("Robot Fox", "fox")]),
        ("fox", [("Fox", "fox"), ("Frog", "frog"), ("Robot Owl", "owl")]),
    ],
)
def test_a_ready_made_name_follows_its_animal_and_a_taken_one_is_swapped(evening, animal, players):
    evening.choose("New game", "Pig", "Players", "Robot Owl", "Change a player", "Fox", "Animal")
    pick(evening, animal)
    evening.choose("Done", "Start")
    assert [(p.name, p.animal) for p in evening.view.players] == players


def test_a_new_player_is_not_given_a_name_that_someone_has():
    with Store(paths.store_file()) as store:
        store.keep_players([Player("Fox", "cat")])
    with Counted() as evening:
        evening.choose("New game", "Pig", "Players", "New player")
        pick(evening, "fox")
        evening.press("hold", "roll")
        assert evening.state.players == ("Fox", "Fox 2")
