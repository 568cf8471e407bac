"""What earlier reads tell of a die: when it first showed in its place, and whether it tumbled."""

from dataclasses import replace

import pytest

from tests.vision.drawing import hand, photo, room
from vision.reading import Die
from vision.tracker.approach import Read, RecentReads, Start
from vision.tracker.stillness import Spot
from vision.tracker.thumbnail import Thumbnail


@pytest.mark.parametrize(("hidden", "times"), [(True, [3, 1]), (False, [3])])
def test_from_above_an_earlier_glimpse_is_the_same_die_only_if_a_hand_came_between(hidden, times):
    die, bare = Die(3, None, 240, 180, 48, 0), photo(room())
    between = photo(hand(room(), 220, 180)) if hidden else bare
    reads = RecentReads("above")
    reads.add(Read(1, Thumbnail(bare), {Spot(die, bare, 0, 1): die}, []))
    reads.add(Read(2, Thumbnail(between), {}, []))
    assert reads.showings(Spot(die, bare, 0, 3), Start(die, 0), (Thumbnail(bare),)) == times


def test_a_read_in_which_the_die_lay_there_is_no_sign_of_a_bare_place():
    die, bare = Die(3, None, 240, 180, 48, 0), photo(room())
    reads = RecentReads("above")
    reads.add(Read(1, Thumbnail(bare), {Spot(die, bare, 0, 1): die}, []))
    reads.add(Read(2, Thumbnail(bare), {}, [die]))
    assert min(reads.showings(Spot(die, bare, 0, 3), Start(die, 0), (Thumbnail(bare),))) == 1


@pytest.mark.parametrize(
    ("sizes", "tumbled"), [((50, 46), True), ((50,), False), ((60, 70), False)]
)
def test_a_die_that_is_twice_on_an_edge_has_tumbled_unless_it_is_in_the_air(sizes, tumbled):
    die, bare = Die(3, None, 240, 180, 48, 0), photo(room())
    reads = RecentReads("above")
    for t, size in enumerate(sizes, 1):
        seen = replace(die, value=None, doubt="cocked", x=80 * t, size=size)
        reads.add(Read(t, Thumbnail(bare), {Spot(seen, bare, 0, t): seen}, []))
    spot, past = Spot(die, bare, 0, 3), (Thumbnail(bare),)
    assert reads.tumbled_out_of_sight(spot, Start(die, 0), [die], past) == tumbled


@pytest.mark.parametrize(
    ("doubts", "approach"),
    [
        (["unreadable"], "slid"),
        (["unreadable", "cocked"], "unseen"),
        (["unreadable", "unreadable", "cocked"], "slid"),
    ],
)
def test_one_blurred_glimpse_does_not_show_that_a_die_on_an_edge_kept_its_face(doubts, approach):
    die, bare = Die(3, None, 240, 180, 48, 0), photo(room())
    reads = RecentReads("below")
    for step, doubt in enumerate(doubts):
        seen, t = replace(die, value=None, doubt=doubt, x=100 + 40 * step), 0.15 * step
        reads.add(Read(t, Thumbnail(bare), {Spot(seen, bare, 0, t): seen}, []))
    assert reads.approach(Spot(die, bare, 0, 0.45), None, [], (Thumbnail(bare),)) == approach
