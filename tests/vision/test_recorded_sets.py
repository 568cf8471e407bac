"""The reader and the tracker on whole image sets: the project's own, and others' where present."""

from functools import cache
from pathlib import Path
from statistics import median

import pytest

from vision.clips import frames
from vision.image_set import ReaderChooser, load_set
from vision.image_set.scoring import ClipScore, PictureScore, score_clip, score_picture
from vision.tracker import Tracker
from vision.tray import Wanted

pytestmark = pytest.mark.slow
#: These share their readings, so they run in one process.
pictures = pytest.mark.xdist_group("pictures")

OWN = Path(__file__).parents[1] / "sets"
#: For each kind of rig, its folder and sets, and the least share of pictures that must be right.
TARGETS = {
    "plain-rooms": ("below", "white-lamp mixed-beams white-on-white", 0.995),
    "harsh-rigs": ("below", "harsh-glare dark-mirror wide-lens clear-dice", 0.98),
    "quilt": ("below", "quilt-six quilt-three quilt-bare", 0.99),
    "taught": ("below", "logo-one symbols-weather", 0.98),
    "numerals-below": ("below", "numerals-sans", 0.99),
    "numerals-above": ("numerals", "baylor-numerals lurig-colour-numerals", 0.95),
    "photographs": (
        "real",
        "rune-cup skovy-catan tai-below tirada-translucent tomitomi-japanese bananas-macro",
        0.995,
    ),
    "crowded": ("real", "byler-mixed marceli-clutter munshi-tray piechowiak-sizes", 0.95),
    "unknown": ("unknown", "burks-shapes lurig-colour-shapes sevcav-symbols", 0.99),
}
#: Pictures that today's weights get wrong, with their verdicts. Each is expected to fail by name.
KNOWN_MISSES = {
    "drawn-quilts/00003.jpg": "cocked-guessed",
    "below/mixed-beams/009.jpg": "asked",
    "below/white-on-white/044.jpg": "miscounted",
    "below/harsh-glare/009.jpg": "asked",
    "below/dark-mirror/022.jpg": "cocked-guessed",
    "below/wide-lens/014.jpg": "asked",
    "below/clear-dice/000.jpg": "asked",
    "below/clear-dice/010.jpg": "asked",
    "below/clear-dice/028.jpg": "wrong",
    "below/clear-dice/040.jpg": "asked",
    "below/quilt-three/007.jpg": "cocked-guessed",
    "below/quilt-bare/007.jpg": "cocked-guessed",
    "below/symbols-weather/039.jpg": "asked",
    "numerals/baylor-numerals/007.jpg": "asked",
    "numerals/lurig-colour-numerals/009.jpg": "asked",
    "numerals/lurig-colour-numerals/010.jpg": "asked",
    "real/rune-cup/00060.jpg": "asked",
    "real/rune-cup/00108.jpg": "miscounted",
    "real/tai-below/IMG_0186.jpg": "asked",
    "real/tai-below/IMG_0187.jpg": "asked",
    "real/byler-mixed/IMG_20191209_100221.jpg": "asked",
    "real/byler-mixed/IMG_20191209_100248.jpg": "asked",
    "real/marceli-clutter/002.jpg": "asked",
    "real/marceli-clutter/007.jpg": "asked",
    "real/marceli-clutter/009.jpg": "asked",
    "real/marceli-clutter/014.jpg": "asked",
    "real/munshi-tray/002.jpg": "asked",
    "real/piechowiak-sizes/000.jpg": "asked",
    "real/piechowiak-sizes/001.jpg": "asked",
    "real/piechowiak-sizes/007.jpg": "asked",
}
GOOD = ("right", "misplaced", "cocked-asked")


@cache
def verdicts(root, name):
    """By each picture's path under `root`."""
    readers, found = ReaderChooser(), {}
    for label in load_set(root / name).labels:
        score_picture(label, readers.for_folder(root / name), score := PictureScore())
        (found[label.path.relative_to(root).as_posix()],) = score.verdicts
    return found


def unexpected(root, names):
    """The verdicts on all pictures of these sets, but for known misses that are as listed."""
    every = (each for name in names for each in verdicts(root, name).items())
    return {path: verdict for path, verdict in every if KNOWN_MISSES.get(path) != verdict}


def misses(found):
    return {path: verdict for path, verdict in found.items() if verdict not in GOOD}


def sets_of(kind):
    folder, names, _ = TARGETS[kind]
    return [f"{folder}/{name}" for name in names.split()]


@pytest.mark.parametrize("name", ["drawn-pips", "drawn-quilts"])
def test_the_projects_own_pictures(name):
    found = unexpected(OWN, [name])
    assert len(found) >= 3
    assert misses(found) == {}


@pytest.mark.parametrize("kind", TARGETS)
@pictures
def test_others_pictures(shared, kind):
    found = unexpected(shared / "image-sets", sets_of(kind))
    flat = {path: verdict for path, verdict in found.items() if not verdict.startswith("cocked")}
    assert "wrong" not in flat.values(), misses(flat)
    assert 1 - len(misses(flat)) / len(flat) >= TARGETS[kind][2], misses(flat)


@pictures
def test_no_cocked_die_passes_but_the_known_misses(shared):
    names = [name for kind in TARGETS for name in sets_of(kind)]
    assert "cocked-guessed" not in unexpected(shared / "image-sets", names).values()


@pictures
def test_nine_in_ten_of_others_cocked_dice_are_asked_about(shared):
    names = [name for kind in TARGETS for name in sets_of(kind)]
    found = [each for name in names for each in verdicts(shared / "image-sets", name).values()]
    asked, guessed = found.count("cocked-asked"), found.count("cocked-guessed")
    assert asked / (asked + guessed) >= 0.9


@pytest.mark.parametrize("path", KNOWN_MISSES)
@pytest.mark.xfail(strict=True, raises=AssertionError, reason="a known miss of the reader")
@pictures
def test_a_known_miss(request, path):
    own = path.startswith("drawn-")
    root = OWN if own else request.getfixturevalue("shared") / "image-sets"
    name = "/".join(path.split("/")[: 1 if own else 2])
    assert verdicts(root, name)[path] in GOOD


def rolls_of(folder):
    """Every roll of the set's clips, each of which must count once, rightly and promptly."""
    score, rolls = ClipScore(), []
    for clip in load_set(folder).clips:
        wanted = Wanted(clip.count, "hand" if clip.keep else "new")
        tracker = Tracker(ReaderChooser().for_folder(folder), wanted)
        feed = tracker.feed
        tracker.feed = lambda *frame, feed=feed: rolls.append(feed(*frame)) or rolls[-1]
        assert list(score_clip(clip, frames(clip.path), tracker, score)) == []
    assert score.verdicts["right"] == score.rolls > 0
    assert median(score.delays) <= 0.2
    return [roll for roll in rolls if roll]


def test_the_projects_own_clip():
    rolls_of(OWN / "drawn-pips")


@pytest.mark.parametrize(
    "name",
    [
        "below/white-lamp",
        "below/quilt-six",
        "below/kept-ivory",
        "real/tirada-translucent",
        "real/ciechan-handheld",
    ],
)
def test_others_clips(shared, name):
    assert not any(
        die.showing for roll in rolls_of(shared / "image-sets" / name) for die in roll.dice
    )


def test_each_toppled_die_is_told_with_its_roll(shared):
    rolls = rolls_of(shared / "image-sets" / "below/toppled-red")
    showing = [[die.showing.value for die in roll.kept if die.showing] for roll in rolls]
    assert showing == [[], [6], [], [1], [], [6], [], [3], [], [1]]
