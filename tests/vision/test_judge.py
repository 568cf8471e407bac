"""The last two stages, given plain values: no pixels and no reader."""

from dataclasses import replace

import numpy as np
import pytest

from rules.face import Face
from vision.reader.reader import ReadDie
from vision.reading import Die
from vision.tracker.follow import Follower
from vision.tracker.hands import Cover, Sight
from vision.tracker.judge import counted, judge
from vision.tracker.read import Look, Sighting
from vision.tracker.roles import Scene, roles
from vision.tracker.track import Track
from vision.tray import Wanted

WIDTH = 50


def read(value, x, y=2.0, angle=0.0, chance=1.0):
    """Places are in widths. A face with less than a sure chance is unreadable."""
    sure = chance >= 0.9
    die = Die(value if sure else None, None, x * WIDTH, y * WIDTH, WIDTH, angle)
    return ReadDie(replace(die, doubt=None if sure else "unreadable"), {Face(value): chance})


def landed(value, x, since, **facts):
    seen = read(value, x, facts.pop("y", 2.0))
    facts = {"arrived": since, "confirmed": True, **facts}
    return Track(round(100 * x), seen.die, since, 99.0, (seen, seen), **facts)


def kept(value, x):
    return replace(landed(value, x, 0.0), settled=True, roll=1, kept=Face(value))


def left(value, x, at, **facts):
    return replace(kept(value, x), key=-x, in_sight=False, seen=at, bare_at=at + 0.1, **facts)


def scene(wanted, *tracks, t=7.0):
    return Scene(tracks, t, wanted, roll=1, rolled_at=0.5)


def faces(tracks):
    return sorted((die.value, die.showing and die.showing.value) for die in in_play(tracks))


def in_play(tracks):
    return [track.in_play for track in tracks]


PICKED_UP = left(4, 9, at=3.0)
STRUCK = left(1, 3, at=5.0, struck_from=complex(2, 2) * WIDTH)


def test_judging_changes_nothing_and_says_the_same_again():
    table = scene(Wanted(2), landed(3, 1, 5.0), landed(5, 4, 5.1))
    assert judge(table) == judge(table)
    assert (judge(table).counts, faces(judge(table).thrown)) == (True, [(3, None), (5, None)])
    assert not judge(table._replace(t=5.15)).counts


def test_a_face_that_no_later_read_has_confirmed_may_be_one_that_the_die_is_rolling_over():
    table = scene(Wanted(1), landed(6, 1, 5.0, confirmed=False))
    assert judge(table._replace(t=5.3)).waiting == "rest"
    assert judge(table._replace(t=5.5)).counts


@pytest.mark.parametrize("wanted", [Wanted(2, "hand"), Wanted(5, "up-to"), Wanted(1)])
@pytest.mark.parametrize("striker", [1, 6], ids=["with-the-kept-face", "with-another"])
def test_a_kept_die_that_is_tipped_over_keeps_its_face(wanted, striker):
    tipped = landed(5, 4.2, 5.3, start=STRUCK.key, steadiness=-1)
    verdict = judge(
        scene(wanted, PICKED_UP, STRUCK, landed(striker, 2, 5.1, steadiness=-2), tipped)
    )
    assert verdict.counts
    assert (faces(verdict.thrown), faces(verdict.spent)) == ([(striker, None)], [(1, 5)])


def test_a_knock_with_no_throw_is_no_roll_and_neither_is_turning_the_die_back():
    hand = Wanted(2, "hand")
    verdict = judge(scene(hand, kept(2, 8), left(6, 3, at=5.0), landed(2, 4, 5.3)))
    assert (verdict.waiting, faces(verdict.spent)) == ("throw", [(2, None), (6, 2)])
    other, knocked = verdict.tracks
    gone = replace(knocked, in_sight=False, seen=8.0, bare_at=8.1)
    back = landed(6, 4.5, 9.5, hand=True, steadiness=-2)
    verdict = judge(scene(hand, other, gone, back, t=10.0))
    assert (verdict.thrown, faces(verdict.spent)) == ([], [(2, None), (6, None)])


@pytest.mark.parametrize(("hand", "then"), [((2, 6), (6, 3)), ((2, 3), (3, None))])
def test_what_may_be_a_knock_or_a_throw_is_asked_about_and_the_game_has_the_answer(hand, then):
    table = scene(Wanted(2, "hand"), kept(2, 8), left(6, 3, at=5.0), landed(3, 5, 5.6))
    verdict = judge(table)
    (die,) = in_play(verdict.thrown)
    assert (verdict.waiting, die.doubt, die.choices) == ("doubt", "knocked", (Face(6), Face(3)))
    wanted = Wanted(2, "hand", tuple(map(Face, hand)))
    after = judge(table._replace(tracks=counted(table), wanted=wanted, roll=2))
    assert (after.waiting, faces(after.spent)) == ("throw", [(2, None), then])


def test_of_two_dice_that_may_each_be_the_struck_one_both_are_asked_about():
    one, other = landed(5, 3.9, 5.3, y=1.2), landed(6, 3.91, 5.3, y=2.8)
    verdict = judge(scene(Wanted(2, "hand"), PICKED_UP, STRUCK, one, other))
    assert [die.doubt for die in in_play(verdict.thrown)] == ["knocked"] * 2


def test_a_die_that_was_held_off_the_glass_is_not_taken_for_one_that_was_struck():
    held = replace(STRUCK, die=replace(STRUCK.die, size=1.2 * WIDTH))
    dice = landed(6, 2, 5.5, steadiness=-2), landed(1, 4.2, 5.6, start=held.key, steadiness=-1)
    verdict = judge(scene(Wanted(2), PICKED_UP, held, *dice))
    assert (verdict.counts, faces(verdict.thrown)) == (True, [(1, None), (6, None)])


def test_a_throw_is_not_over_while_a_struck_die_is_on_its_way():
    table = scene(Wanted(5, "up-to"), PICKED_UP, STRUCK, landed(6, 2, 5.0))
    assert judge(table._replace(t=5.5)).waiting == "rest"
    assert judge(table._replace(t=6.0)).counts


@pytest.mark.parametrize(("x", "counts"), [(2.1, False), (4, True)], ids=["touching", "apart"])
def test_a_kept_die_that_has_been_run_into_is_given_time_to_tip(x, counts):
    table = scene(Wanted(2, "hand"), PICKED_UP, kept(1, 1), landed(6, x, 5.0))
    assert judge(table._replace(t=5.15)).counts == counts
    assert judge(table._replace(t=5.4)).counts


@pytest.mark.parametrize(("stall", "thrown"), [(5.2, True), (5.6, False)])
def test_a_stall_casts_doubt_only_on_what_moved_during_it(stall, thrown):
    table = scene(Wanted(2, "hand"), kept(2, 8), left(6, 3, at=5.0), landed(2, 4, 5.3))
    assert judge(table._replace(stalled_at=stall)).counts == thrown


def test_a_die_that_fell_off_is_waited_for():
    verdict = judge(scene(Wanted(3, "hand"), kept(1, 1), PICKED_UP, landed(4, 5, 5.0)))
    assert (verdict.counts, verdict.waiting, verdict.missing) == (False, "kept", 1)


@pytest.mark.parametrize(
    ("value", "facts", "thrown"),
    [
        (4, {"hand": True, "steadiness": 2}, False),
        (4, {"start": PICKED_UP.key, "steadiness": 2}, False),
        (4, {"hand": True, "steadiness": -2}, True),
        (4, {}, True),
        (5, {"hand": True, "steadiness": 2}, True),
        (5, {"uncovered": True}, False),
    ],
    ids=["carried", "slid", "tumbled", "unseen", "another-face", "uncovered"],
)
def test_how_a_lone_die_arrived_tells_whether_it_was_thrown(value, facts, thrown):
    assert judge(scene(Wanted(1), PICKED_UP, landed(value, 5, 5.0, **facts))).counts == thrown


@pytest.mark.parametrize(("since", "thrown"), [(5.2, [4, 6]), (3.9, [6])])
def test_a_die_that_seems_carried_was_thrown_if_it_lands_with_a_throw(since, thrown):
    carried = landed(4, 5, since, hand=True, steadiness=2)
    verdict = judge(scene(Wanted(5, "up-to"), PICKED_UP, carried, landed(6, 1, 5.0)))
    assert sorted(die.value for die in in_play(verdict.thrown)) == thrown


def followed(*looks, tracks=()):
    """Each look is a time, and the reads of it by their keys."""
    follower = Follower("below")
    bare = Cover(np.full((48, 64), Sight.BARE, np.uint8), 0.08, 0)
    for t, reads in looks:
        sightings = tuple(Sighting(key, t, each) for key, each in reads.items())
        tracks = follower.follow(tracks, Look(t, sightings, bare))
    return tracks


@pytest.mark.parametrize(
    ("chances", "value"),
    [((1, 0.85, 1), 3), ((0.4, 1), 3), ((0.6, 0.6, 0.95), None), ((0.85,) * 6, None)],
)
def test_a_dies_chances_are_averaged_over_its_reads_at_rest(chances, value):
    (track,) = followed(*((n / 8, {0: read(3, 2, chance=c)}) for n, c in enumerate(chances)))
    assert track.die.value == value


def test_of_two_moving_dice_each_keeps_its_own_way():
    steps = [
        (n / 8, {2 * n: read(3, 1 + n), 2 * n + 1: read(n + 1, 8, 1 + n, 30 * n)}) for n in range(4)
    ]
    slid, rolled = (t for t in followed(*steps, (0.5, steps[-1][1])) if t.in_sight)
    assert [len(track.way) for track in (slid, rolled)] == [3, 3]
    assert (slid.turned_over, rolled.turned_over) == (False, True)


def test_a_die_that_ends_cocked_is_known_to_have_turned_over_by_the_faces_on_its_way():
    cocked = ReadDie(replace(read(1, 4).die, value=None, doubt="cocked"), {})
    way = [(n / 15, {n: read(value, 2 + n / 2)}) for n, value in enumerate((2, 3, 5))]
    (track,) = followed(*way, (0.2, {9: cocked}), (0.35, {9: cocked}))
    assert track.turned_over


def test_a_die_that_was_set_down_is_itself_again_after_others_have_tumbled_over_it():
    lying, glimpsed = {0: read(2, 3)}, {1: read(2, 3)}
    looks = (0, lying), (0.1, lying), (0.25, {}), (0.35, glimpsed), (0.5, {})
    (track,) = followed(*looks, (0.6, {2: read(2, 3)}), (0.75, {2: read(2, 3)}))
    assert (track.since, track.way) == (0, ())


def test_a_die_that_rises_in_a_hand_is_not_taken_to_be_lying_there_still():
    rising = ReadDie(replace(read(1, 3).die, value=None, doubt="cocked"), {})
    lying = replace(kept(1, 3), seen=0.0)
    tracks = followed((0.1, {1: rising}), (0.2, {}), tracks=[lying])
    assert [track.seen for track in tracks if track.counted] == [0.0]


def test_a_die_that_shows_again_is_the_one_that_was_last_seen_there():
    earlier = replace(landed(2, 3, 4.5), key=1, in_sight=False, seen=4.6)
    turned_back = replace(kept(2, 3), in_sight=False, seen=4.8)
    again = {2: read(2, 3)}
    tracks = followed((4.9, again), (5.0, again), tracks=[earlier, turned_back])
    assert [track.counted for track in tracks if track.in_sight] == [True]


def slide(value, reads, chance=1.0):
    return [(n * 0.15, 2 + n / 5, value, chance) for n in range(1, reads + 1)]


@pytest.mark.parametrize(
    ("way", "role"),
    [
        ([*slide(3, 20), (3.15, 6.2, 3, 1)], "set-down"),
        ([*slide(3, 20), (3.15, 6.2, 4, 1)], "thrown"),
        ([*slide(3, 20, 0.5), (3.15, 6.2, 3, 1)], "set-down"),
        ([*slide(3, 20, 0.5), (3.15, 6.2, 4, 1)], "thrown"),
        ([*slide(3, 10), (1.9, 8, 3, 1)], "set-down"),
        ([(0.25, 2.6, 3, 1)], "knocked"),
        ([(0.25, 2.6, 3, 1), (0.8, 6, 3, 1)], "thrown"),
    ],
    ids=["slid", "turned", "slid-unread", "turned-unread", "leapt", "bumped", "tumbled"],
)
def test_the_way_of_a_counted_3_tells_whether_it_is_the_same_die(way, role):
    """Each time, place, face and chance is read once, and the last one twice."""
    looks = [(t, {n: read(value, x, chance=c)}) for n, (t, x, value, c) in enumerate(way)]
    end = looks[-1][0] + 0.1
    tracks = followed(*looks, (end, looks[-1][1]), tracks=[replace(kept(3, 2), seen=0.0)])
    (found,) = roles(Scene(tracks, end, Wanted(1), roll=1)).values()
    assert found.name == role
