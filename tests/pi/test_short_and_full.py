"""A game's menu: its two lengths and their minutes, and every option with its lesson."""

import re
from datetime import timedelta

import pytest

from display.views import GameView
from pi import paths
from pi.scenes.common.how_to_play import HowToPlay
from pi.scenes.menus.duration import USUAL_PACE
from pi.store import Store
from rules import GAMES
from rules.length import expected_throws
from tests.pi.choosing_players import Counted, go_home, item, known
from tests.pi.keeping import keep
from tests.shipped import SHIPPED

pytestmark = pytest.mark.slow

FOUR = ("Ann", "Ben", "Cy", "Di")


def minutes(evening, label):
    return int(re.fullmatch(r"about (\d+) minutes?", item(evening, label).value)[1])


def test_every_game_offers_short_and_full_with_their_minutes_and_remembers_which():
    known(*FOUR)
    with Counted() as evening:
        for game in map(GAMES.get, SHIPPED):
            evening.choose("New game", game.title)
            short, full = minutes(evening, "Short"), minutes(evening, "Full")
            assert short < full == minutes(evening, "Start"), game.name
            assert short <= 10, game.name
            assert (item(evening, "Short").ticked, item(evening, "Full").ticked) == (False, True)
            evening.choose("Short")
            assert minutes(evening, "Start") == short
            evening.press("roll")
            assert evening.table.games.session.match.options == game.settle(game.short)
            go_home(evening)
        evening.choose("New game", "Bug")
        assert item(evening, "Short").ticked
        evening.choose("Full", "Start")
        assert evening.table.games.session.match.options == GAMES["bug"].settle()


def test_the_minutes_follow_who_is_playing_and_short_keeps_the_other_house_rules():
    known(*FOUR)
    with Counted() as evening:
        evening.choose("New game", "Yatzy")
        for_four = minutes(evening, "Short")
        evening.choose("Players", "Cy", "Di", "Back")
        assert minutes(evening, "Short") == pytest.approx(for_four / 2, abs=1)
        go_home(evening)
        evening.choose("New game", "Target Twelve", "Win by two", "Short", "Start")
        assert evening.state.win_by_two


def test_the_minutes_follow_the_familys_own_pace(monkeypatch):
    slow = 2 * USUAL_PACE
    with Store(paths.store_file()) as store:
        began = store.now()

        def now():
            throws = len(store.current.match.moves) if store.current else 0
            return began + timedelta(seconds=slow * throws)

        monkeypatch.setattr(store, "now", now)
        keep(store, ", ".join(["1 2"] * 30))
    with Counted() as evening:
        for game in (GAMES["pig"], GAMES["bug"]):
            evening.choose("New game", game.title)
            assert minutes(evening, "Short") == round(
                expected_throws(game, 2, game.short) * slow / 60
            )
            go_home(evening)


@pytest.mark.parametrize("game", [GAMES[name] for name in SHIPPED], ids=SHIPPED)
def test_every_value_of_every_option_is_in_the_menu_and_has_a_lesson_with_a_move(game):
    known("Ann", "Ben")
    with Counted() as evening:
        evening.choose("New game", game.title)
        stage = evening.table.stage
        for option in game.options:
            if option.needs:
                evening.choose(game.option(option.needs).label)
            offered = set()
            for value, _ in option.choices:
                evening.choose(option.label)
                offered.add(item(evening, option.label).value)
                lesson, thrown = HowToPlay(stage, game, {option.key: value}), 0
                while isinstance(view := lesson.view(), GameView):
                    thrown += bool(view.dice.faces)
                    lesson.press("hold")
                assert thrown, (option.key, value)
            assert offered == {label for _, label in option.choices}
