"""Walking the menus as a family does, and counting the presses."""

from unittest import mock

from display.views import ANIMALS
from pi import paths
from pi.store import Player, Store
from tests.pi.evening import QuickEvening


class Counting:
    """For an evening: it counts presses, and walks each menu the short way round."""

    presses = 0

    def press(self, *buttons, **how):
        self.presses += len(buttons)
        super().press(*buttons, **how)

    def choose(self, *labels):
        for label in labels:
            items = [item.label for item in self.view.items]
            whole = min((item for item in items if item.startswith(label)), key=len, default=label)
            ahead = (items.index(whole) - self.view.selected) % len(items)
            behind = len(items) - ahead
            # Drawing each step on the way would be most of a test's time.
            with mock.patch.object(self.table.stage.window, "show"):
                self.press(*(["hold"] * ahead if ahead <= behind else ["stay"] * behind))
            self.press("roll")


class Counted(Counting, QuickEvening):
    pass


def pick(evening, *animals):
    """On the screen of all the animals, by following each one's colour."""
    for animal in animals:
        alone = False
        while not alone:
            choosers = evening.view.choosers
            button = choosers[ANIMALS.index(animal)]
            alone = choosers.count(button) == 1
            evening.press(button)


def go_home(evening):
    evening.table.stage.go_home()
    evening.wait()


def labels(evening):
    return [item.label for item in evening.view.items]


def item(evening, label):
    return evening.view.items[labels(evening).index(label)]


def seated(evening):
    """The names in each seat of the game on the table."""
    seats = evening.table.games.session.players
    return [[one.name for one in seat.members] for seat in seats]


def known(*names):
    """Put people in the book, as on an earlier day. They get the animals in order."""
    with Store(paths.store_file()) as store:
        store.keep_players(map(Player, names, ANIMALS))
