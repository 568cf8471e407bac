"""Where a die that has left its place may turn up again."""

from dataclasses import replace

import pytest

from tests.vision.drawing import photo, room
from vision.reading import Die
from vision.tracker.absent import AbsentDie
from vision.tracker.approach import Read, RecentReads
from vision.tracker.stillness import PATIENCE, Spot
from vision.tracker.thumbnail import Thumbnail

DIE, FRAME = Die(3, None, 240, 180, 48, 10), photo(room())


def spot_of(t, rested=0.1, **changes):
    spot = Spot(replace(DIE, **changes), FRAME, 0, t)
    spot.take(spot.die, unsteady=False)
    spot.seen_at = t + rested
    return spot


@pytest.mark.parametrize(
    ("changes", "awaited"),
    [({}, True), ({"angle": 50}, False), ({"x": 300}, False), ({"rested": PATIENCE + 0.1}, False)],
)
def test_a_doubtful_die_that_lies_just_as_it_did_is_given_time_to_prove_the_same(changes, awaited):
    half_hidden = spot_of(1, value=None, doubt="cocked", **changes)
    assert AbsentDie(spot_of(0)).may_turn_out_as(half_hidden) == awaited


@pytest.mark.parametrize(("x", "pushed"), [(340, True), (440, False)])
def test_a_die_that_the_throw_hid_for_two_reads_was_pushed_if_it_is_near(x, pushed):
    absent, spot, reads = AbsentDie(spot_of(0)), spot_of(0.5, x=x), RecentReads("above")
    reads.add(Read(0.5, Thumbnail(FRAME), {spot: spot.die}, []))
    assert absent.was_pushed_to(spot, reads) == pushed
