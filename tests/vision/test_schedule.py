"""The tracker leaves work out, and must miss nothing by it. Work is counted here, never timed."""

from collections import Counter
from random import Random

import pytest

from tests.vision.drawing import lay_pips, photo, room
from tests.vision.showing import Film
from vision import networks
from vision.pose import Region
from vision.reader.search import propose, propose_again

pytestmark = pytest.mark.slow

WIDE = (600, 800)


@pytest.fixture
def work(monkeypatch):
    """For each network, how many pictures and pixels it has been given."""
    counts, run = Counter(), networks.run

    def counted(model, picture, **more):
        counts[model] += len(picture)
        counts[model, "pixels"] += picture[:, 0].size
        return run(model, picture=picture, **more)

    monkeypatch.setattr(networks, "run", counted)
    return counts


def wide_film(count, die_size=None, light=1):
    return Film(count, lead_in=0, shape=WIDE, die_size=die_size, light=(light,) * 3)


def test_an_arm_costs_only_its_own_corner_and_dice_at_rest_are_not_judged_again(work):
    dice = [(top, 250 + 80 * top, 60 + 30 * top) for top in range(1, 7)]
    film = wide_film(6, 48).show(0.2)
    whole = work["detector", "pixels"] / work["detector"]
    assert film.show(1, *dice).rolls == [[1, 2, 3, 4, 5, 6]]
    work.clear()
    film.show(3, *dice, waving=True)
    assert work["detector"] > 10
    assert work["detector", "pixels"] / work["detector"] < 0.6 * whole
    assert work["face"] < work["detector"]
    assert len(film.tracker.tray.spent) == 6


@pytest.mark.parametrize("light", [1, 0.15], ids=["bright", "dim"])
def test_a_throw_far_from_a_waving_arm_counts_promptly(light):
    film = wide_film(2, 48, light).show(1, waving=True)
    assert film.show(0.4, (3, 740, 60), (5, 420, 300), waving=True).rolls == [[3, 5]]


@pytest.mark.parametrize(("waving", "seconds"), [(False, 0.7), (True, 1.3)])
def test_a_first_throw_of_the_smallest_dice_counts(waving, seconds):
    film = wide_film(2).show(0.5, waving=waving)
    assert film.show(seconds, (3, 600, 200, 25), (5, 420, 300, 25), waving=waving).rolls == [[3, 5]]


@pytest.mark.parametrize("seed", range(12))
def test_looking_only_at_a_change_finds_the_old_die_and_the_new(seed):
    chance = Random(seed)
    size = chance.uniform(30, 70)
    old, new = ((chance.uniform(a, b), chance.uniform(50, 550)) for a, b in ((50, 340), (460, 750)))
    before = lay_pips(room(shape=WIDE), 2, *old, size)
    after = photo(lay_pips(before.copy(), 4, *new, size, chance.uniform(0, 90)))
    # Only a corner of the die need differ from what lay behind it.
    x, y = (at + chance.choice([-0.4, 0.4]) * size for at in new)
    found = propose_again(after, size, propose(photo(before), [size]), Region(x, y, x + 1, y + 1))
    places = sorted(each.pose[:2] for each in found if each.score > 0.6)
    assert places == [pytest.approx(old, abs=size / 8), pytest.approx(new, abs=size / 8)]
