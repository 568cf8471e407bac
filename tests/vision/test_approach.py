"""When a die first showed in its place, which tells whether it came with a throw."""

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
