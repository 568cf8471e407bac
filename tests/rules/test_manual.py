"""The manual covers every game, and its page on adding one works as written."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rules import GAMES, State
from tests.shipped import SHIPPED

ROOT = Path(__file__).parents[2]

PLAY_AND_DRAW = """
from display import Window
from display.views import GameView, Avatar
from rules import Match
match = Match.start("summit", ["Ann", "Ben"], {"height": 10})
state = match.play_all(["roll 6", "roll 2", "roll 5", "roll 1", "roll 4"]).state
assert (state.scores, state.winners) == ((10, 3), (0,))
players = (Avatar("Ann", "fox"), Avatar("Ben", "frog"))
with Window(hidden=True) as window:
    window.show(GameView(game="summit", state=state, players=players, turn=None), 0)
    assert "3 of 10" in window.texts, window.texts
"""
RECORD = """
from tools import playthroughs
from rules import GAMES
playthroughs.FOLDER.mkdir()
for name in ("summit", "triple"):
    playthroughs.record(GAMES[name])
"""
SHARED_TESTS = (
    "tests/rules/test_every_game.py",
    "tests/rules/playing.py",
    "tests/pseudo_language.py",
    "tools/__init__.py",
    "tools/playthroughs.py",
    "pyproject.toml",
)


def register(file, line):
    before = file.read_text(encoding="utf-8")
    file.write_text(re.sub(r"(_MODULES = .\n)", rf"\1{line}", before), encoding="utf-8")


def follow(path, tmp_path):
    """Copy the project, and make the changes that a page gives."""
    page = (ROOT / path).read_text(encoding="utf-8")
    for package in ("rules", "display"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for name, code in re.findall(r"`([\w/]+\.py)`[^`]*:\n\n```python\n(.*?)```", page, re.DOTALL):
        if code.startswith(" "):
            register(tmp_path / name, code)
        else:
            (tmp_path / name).write_text(code, encoding="utf-8")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_games_picture_and_options_are_in_the_manual(name):
    page = (ROOT / "docs/games.md").read_text(encoding="utf-8")
    assert f"(pictures/{name}.png)" in page
    for option in GAMES[name].options:
        assert f"`{option.key}`" in page


@pytest.mark.slow
@pytest.mark.parametrize("path", ["docs/adding-a-game.md", "tests/rules/kept/summit-1.0.md"])
def test_following_the_page_adds_a_game(tmp_path, path):
    """The second page is the first release's, word for word: a game written from it still works."""
    follow(path, tmp_path)
    subprocess.run([sys.executable, "-c", PLAY_AND_DRAW], cwd=tmp_path, check=True)


@pytest.mark.slow
def test_the_pages_games_pass_the_tests_that_every_game_gets(tmp_path):
    follow("docs/adding-a-game.md", tmp_path)
    shutil.copy(ROOT / "docs/examples/triple.py", tmp_path / "rules")
    register(tmp_path / "rules/registry.py", '    "rules.triple",\n')
    for name in SHARED_TESTS:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    subprocess.run([sys.executable, "-c", RECORD], cwd=tmp_path, check=True)
    tests = ["-m", "pytest", "-q", SHARED_TESTS[0], "-k", "summit or triple"]
    subprocess.run([sys.executable, *tests], cwd=tmp_path, check=True)


@pytest.mark.parametrize("key", ["goal", "first", "phase", "hand", "rounds", "limit"])
def test_everyday_words_are_left_free_for_a_games_own_options(key):
    assert not hasattr(State, key)
