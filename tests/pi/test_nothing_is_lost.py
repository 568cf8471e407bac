"""After any run of random presses, all that the family had is there, or the buttons bring it back.

`step` lets every fault through, so any exception in a scene fails these tests too.
"""

import random
import shutil
from dataclasses import dataclass

import pytest

from display.events import Pick
from display.views import GameView, GuardView
from pi import paths, settings
from pi.record_book import RecordBook
from pi.store import Store
from pi.table.preferences import OF_THE_CAMERA
from pi.table.sum_chart import SumChart
from rules import GAMES
from tests.pi.evening import QuickEvening
from tests.pi.guarding import pass_guard
from tests.pi.keeping import FIRST_WINS, keep
from tests.pi.test_store_upgrade import OLD_STORE
from vision.taught.quilt import sticker_set
from vision.taught.storage import TaughtSets

pytestmark = pytest.mark.slow

PAUSE = "a long press"
#: Where the child finds the table.
PLACES = (
    (),
    ("Continue",),
    ("Continue", PAUSE, "Undo"),
    ("Same again", PAUSE, "Mend the last game"),
    ("Same again",),
    ("Unfinished games",),
    ("New game", "Pig", "House rules", "Quick", "House rules"),
    ("New game", "Pig", "Players", "Change a player"),
    ("New game", "Just dice"),
    ("Record book", "Players"),
    ("Record book", "Games"),
    ("Record book", "Removed"),
    ("Settings",),
    ("Settings", "Dice"),
    ("Settings", "Dice", "Forget dice"),
)
#: What a careless grown-up lets through. All of it must be possible to take back.
LET_THROUGH = ("Remove this", "Mend this", "Forget", "Set up the table")
PRESSES = {"r": "roll", "s": "stay", "h": "hold"}


@dataclass
class Belongings:
    #: By id: each game's moves and each person's name.
    games: dict
    people: dict
    taught: list
    calibration: list
    house_rules: dict
    sums: tuple

    @classmethod
    def of(cls, store):
        book, kept = RecordBook(store), settings.load()
        return cls(
            {entry.id: book.match(entry.number).moves for entry in book.games()},
            {player.id: player.name for player in store.players()},
            TaughtSets(paths.taught_folder()).names(),
            [getattr(kept, key) for key in OF_THE_CAMERA if key != "die_size"],
            store.recall("house rules of pig"),
            SumChart(store).counts(2),
        )


@pytest.fixture
def before():
    paths.home().mkdir(parents=True, exist_ok=True)
    shutil.copy(OLD_STORE, paths.store_file())
    TaughtSets(paths.taught_folder()).save(sticker_set(), "Ours")
    calibration = {"view": "above", "camera_turn": 90, "tray": (0.1, 0.1, 0.9, 0.9)}
    settings.change(paths.settings_file(), quilt_set="Ours", set_up=True, **calibration)
    with Store(paths.store_file()) as store:
        store.remember("house rules of pig", {"Quick": GAMES["pig"].settle({"target": 50})})
        SumChart(store).add((3, 4))
        keep(store, FIRST_WINS)
        keep(store, "1 4, 6 6, 5 5, hold", target=100)
        return Belongings.of(store)


def open_table():
    evening = QuickEvening(set_up=False)
    evening.table.stage.window.show = lambda view, now: True
    evening.table.stage.window.dim_after = 0
    return evening


def go_to(evening, *labels):
    """From the first screen, as far as these items are on offer."""
    evening.table.stage.go_home()
    evening.wait()
    for label in labels:
        if label == PAUSE:
            evening.long_press()
            continue
        if not any(item.label.startswith(label) for item in getattr(evening.view, "items", ())):
            return
        evening.choose(label)


def let_loose(evening, chance, careless):
    faces = [1, 2, 3, 4, 5, 6, "cocked", "2:red"]
    for place in chance.sample(PLACES, len(PLACES)):
        go_to(evening, *place)
        for action in chance.choices("rrrrrsshhhltwcppp", k=35):
            view = evening.view
            if careless and isinstance(view, GuardView) and view.title.startswith(LET_THROUGH):
                pass_guard(evening)
            elif action in PRESSES:
                evening.press(PRESSES[action])
            elif action == "l":
                evening.long_press()
            elif action == "t":
                count = evening.glass.count + chance.choice([0, 0, 0, 0, 1, -1])
                evening.throw(*chance.choices(faces, [9] * 6 + [1, 1], k=count))
            elif action == "w":
                evening.wait(1)
            elif action == "c":
                evening.glass.plugged_in = chance.random() < 0.8
            else:
                evening.send(Pick(chance.randrange(len(getattr(view, "items", ())) or 12)))
            if isinstance(evening.view, GameView):
                assert evening.view.buttons.long
        evening.glass.plugged_in = True
        evening.table.preferences.drop_draft()


def bring_back_what_was_removed(evening):
    go_to(evening, "Record book", "Removed")
    while evening.view.rows:
        evening.press("roll")
        evening.choose("Bring back")
    go_to(evening, "Settings", "Dice", "Forgotten dice", "Ours")


def bring_back_the_moves(evening, id, moves):
    store = evening.table.store
    if store.game(id).match.state.over:
        go_to(evening, "Record book", "Games")
        place = [entry.id for entry in RecordBook(store).games()].index(id)
        evening.press(*["hold"] * place, "roll", "hold")
        evening.choose("Mend this game")
        pass_guard(evening)
    elif store.last_game().id == id:
        go_to(evening, "Continue")
    else:
        go_to(evening, "Unfinished games")
        evening.press(*["hold"] * [saved.id for saved in store.unfinished()].index(id), "roll")
    starts = [version.moves[: len(moves)] for version in store.game(id).versions]
    evening.pause("Bring back")
    evening.press(*["hold"] * (starts.index(moves) + 1), "roll")


@pytest.mark.parametrize("careless", [False, True], ids=["alone", "with a careless grown-up"])
@pytest.mark.parametrize("seed", range(4))
def test_random_presses_lose_nothing(before, seed, careless):
    chance = random.Random(seed)
    random.seed(seed)  # the guard's codes
    with open_table() as evening:
        let_loose(evening, chance, careless)
    with open_table() as evening:
        store = evening.table.store
        if careless:
            bring_back_what_was_removed(evening)
        for id, moves in before.games.items():
            if store.game(id).match.moves[: len(moves)] != moves:
                bring_back_the_moves(evening, id, moves)
                assert store.game(id).match.moves[: len(moves)] == moves
        after = Belongings.of(store)
    assert before.games.keys() <= after.games.keys()
    assert before.people.keys() <= after.people.keys()
    # A name that the table gave may follow its animal, and comes back in the same way.
    assert {after.people[id] for id in before.people} >= {*before.people.values()} - {"Fox"}
    assert before.house_rules.items() <= after.house_rules.items()
    assert all(now >= was for was, now in zip(before.sums, after.sums, strict=True))
    assert before.calibration == after.calibration
    assert {*before.taught} <= {*after.taught}
