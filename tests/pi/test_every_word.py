"""Wanders through the real scenes: no word may bypass translation, and each language must fit."""

import re
from collections import Counter
from random import Random

import pytest

from display.events import Pick
from display.views import ANIMALS, MenuView, NameView
from pi.language import LANGUAGES, load
from pi.scenes.common.guard import Guard
from pi.store.players import ready_made_name
from rules import GAMES
from rules.messages import translate
from tests.display.looking import drawn, flaws
from tests.pi.evening import QuickEvening
from tests.pi.guarding import pass_guard
from tests.pseudo_language import PseudoLanguage, bypassed
from tests.shipped import ADDED, SHIPPED

#: In another script, so that no English word can pass for a part of one.
PLAYERS = "Аня,Боря"
#: How many things are tried in one scene before a long press leaves it.
PATIENCE = 6
REAL = {code: load(code) for code in LANGUAGES}


class Wanderer:
    """Prefers what it has not tried, and notes every word that is drawn or spoken."""

    def __init__(self, evening, seed):
        self.evening, self._random = evening, Random(seed)
        self.words, self.scenes, self._spelt = set(), set(), set()
        #: The latest view of each kind that each scene has shown.
        self.views = {}
        self._tried = Counter()
        self._scene, self._stay = None, 0
        stage, step = evening.table.stage, evening.step
        stage.window.language, stage.window.dim_after = PseudoLanguage(), 0
        stage.caller.say = self.words.add

        def noting(now):
            step(now)
            stage.running = True
            self.words.update(stage.window.texts)
            self.scenes.add(type(stage.scene).__name__)
            view = evening.view
            self.views[type(stage.scene), getattr(view, "title", ""), view.buttons.roll] = view
            if isinstance(evening.view, NameView):
                self._spelt.add(evening.view.text)

        evening.step = noting

    def act(self):
        evening, random = self.evening, self._random
        scene, view = evening.table.stage.scene, evening.view
        self._stay = self._stay + 1 if scene is self._scene else 0
        self._scene = scene
        if isinstance(scene, Guard):
            pass_guard(evening)
        elif isinstance(view, MenuView):
            self._choose(scene, view)
        elif self._stay > PATIENCE:
            evening.long_press()
        elif scene.dice_wanted() and random.random() < 0.6:
            faces = [1, 2, 3, 4, 5, 6] * 8 + ["cocked", "unknown"]
            evening.throw(*random.choices(faces, k=evening.glass.count))
        else:
            evening.press(random.choice(["roll", "roll", "stay", "hold"]))
            evening.wait(0.4)

    def _choose(self, scene, view):
        """The way out comes last."""
        ways = [(type(scene), item.label) for item in view.items]
        leaves = [
            item.art in ("back", "play", "home") or item.label == "Done" for item in view.items
        ]
        index = min(range(len(ways)), key=lambda n: (self._tried[ways[n]], leaves[n]))
        self._tried[ways[index]] += 1
        self.evening.send(Pick(index))

    def misfits(self):
        """Words that overlap or are cut short, in any real language."""
        ready_made = [ready_made_name(one, robot) for one in ANIMALS for robot in (False, True)]
        names = {*PLAYERS.split(",")}
        names |= {translate(name, language) for name in ready_made for language in REAL.values()}
        return {
            f"{code}: {flaw}"
            for code, language in REAL.items()
            for view in self.views.values()
            for flaw in flaws(drawn(view, language=language), names)
        }

    def english(self):
        """A language's own name is no word to translate, nor are the letters of a spelt name."""
        names = [*LANGUAGES.values(), *self._spelt]
        words = {re.sub(r"\b[A-Za-z]\b", "", text) for text in self.words}
        return sorted(bypassed(words, names))


@pytest.fixture(autouse=True)
def english_stays_away(monkeypatch):
    monkeypatch.setattr("pi.language.load", lambda code: PseudoLanguage())
    for name in ADDED:
        monkeypatch.delitem(GAMES, name)


@pytest.mark.slow
@pytest.mark.parametrize("game", SHIPPED)
def test_a_game_and_its_pause_menu(game):
    with QuickEvening(game, PLAYERS, caller=True, coach=True, animations=False) as evening:
        wanderer = Wanderer(evening, game)
        for _ in range(60):
            wanderer.act()
        assert {"Playing", "Pause"} <= wanderer.scenes
        assert not wanderer.english()
        assert not wanderer.misfits()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "scenes"), [("New game", 9), ("Record book", 12), ("Settings", 12)]
)
def test_the_menus(way, scenes):
    with QuickEvening("bug", PLAYERS, caller=True, animations=False) as evening:
        wanderer = Wanderer(evening, 1)
        evening.throw(1)
        stage = evening.table.stage
        stage.go_home()
        evening.wait()
        evening.choose(way)
        first = stage.scene
        for _ in range(150):
            wanderer.act()
            if type(stage.scene).__name__ in ("Home", "Playing"):
                stage.go_home()
                stage.push(first)
                evening.wait()
        assert len(wanderer.scenes) >= scenes
        assert not wanderer.english()
        assert not wanderer.misfits()
