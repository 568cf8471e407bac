"""Just dice: any throw, its sum, and the chart."""

import csv
from collections import Counter
from itertools import product

import pytest

from pi import paths
from pi.app.routes import TableRoutes
from pi.table.sum_chart import chances
from tests.pi.evening import Evening, QuickEvening
from tests.pi.guarding import pass_guard

pytestmark = pytest.mark.slow


def opened(evening):
    TableRoutes(evening.table).just_dice()
    evening.wait()
    return evening


@pytest.fixture
def evening():
    with QuickEvening() as evening:
        yield opened(evening)


def charted(evening):
    lowest = len(evening.view.dice.faces)
    return {total: count for total, count in enumerate(evening.view.counts, lowest) if count}


@pytest.mark.parametrize("dice", range(1, 6))
def test_the_chances_are_those_of_every_throw_counted_out(dice):
    sums = Counter(map(sum, product(range(1, 7), repeat=dice)))
    assert chances(dice) == pytest.approx([sums[total] / 6**dice for total in sorted(sums)])


def test_each_number_of_dice_has_its_own_chart(evening):
    evening.throw(3, 4)
    evening.throw(1, 6)
    assert charted(evening) == {7: 2}
    evening.throw(6, 6, 6)
    assert charted(evening) == {18: 1}
    assert "18" in evening.screen
    evening.press("stay")
    assert charted(evening) == {7: 2}


def test_a_late_die_makes_one_throw_with_the_others(evening):
    evening.throw(3)
    evening.throw(3, 4, joins=True)
    assert charted(evening) == {7: 1}
    evening.press("stay")
    assert charted(evening) == {}


def test_a_doubtful_die_is_entered_and_a_throw_is_taken_back(evening):
    evening.throw(3, "cocked")
    assert evening.view.live
    evening.press("roll")
    evening.choose("5")
    assert charted(evening) == {8: 1}
    evening.pause("Take back")
    assert charted(evening) == {}
    evening.pause("Redo")
    assert charted(evening) == {8: 1}


def test_the_chart_outlives_the_evening_until_a_grown_up_clears_it():
    with QuickEvening() as evening:
        opened(evening).throw(3, 4)
    with QuickEvening() as evening:
        opened(evening).pause("Clear the chart")
        evening.press("roll")
        evening.choose("Back to the dice")
        assert charted(evening) == {7: 1}
        evening.throw(1, 1)
        evening.pause("Clear the chart")
        pass_guard(evening)
        assert charted(evening) == {}
        evening.pause("Take back")
        evening.choose("Back to the dice")
        assert evening.view.counts == (0,) * 11


def test_the_chart_is_saved_as_csv(evening):
    for _ in range(3):
        evening.throw(3, 4)
    evening.pause("Save for a spreadsheet")
    (path,) = paths.home().glob("just-dice-*.csv")
    assert path.name in evening.screen
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [row["sum"] for row in rows] == [str(total) for total in range(2, 13)]
    assert rows[5] == {
        "dice": "2",
        "sum": "7",
        "count": "3",
        "expected": "0.50",
        "chance": "0.166667",
    }


def test_a_chart_that_cannot_be_saved_says_so(evening, monkeypatch, tmp_path):
    evening.throw(3, 4)
    (tmp_path / "file").touch()
    monkeypatch.setenv(paths.HOME_VARIABLE, str(tmp_path / "file"))
    evening.pause("Save for a spreadsheet")
    assert "not saved" in evening.screen


def test_the_mock_throws_as_many_as_the_buttons_say():
    with Evening() as evening:
        opened(evening).press("hold", "hold", "roll")
        evening.wait_for(lambda: any(evening.view.counts), seconds=5)
        assert len(evening.mock.showing) == 4
        assert charted(evening) == {sum(face.value for face in evening.mock.showing): 1}
