"""The reader and the tracker on whole image sets: the project's own, and others' where present."""

from pathlib import Path
from statistics import median

import pytest

from vision.clips import frames
from vision.image_set import ReaderChooser, load_set
from vision.image_set.scoring import ClipScore, PictureScore, score_clip, score_picture
from vision.tracker import Tracker

OWN = Path(__file__).parents[1] / "sets"
OTHER_REAL = ("rune-cup", "skovy-catan", "tai-below", "tirada-translucent", "tomitomi-japanese")
UNKNOWN = ("burks-shapes", "lurig-colour-shapes", "sevcav-symbols")
#: Sets, the least share of their pictures that must be right, and the most silently wrong.
TARGETS = {
    "plain-rooms": (("below/white-lamp", "below/mixed-beams", "below/white-on-white"), 0.995, 0),
    "harsh-glare": (("below/harsh-glare",), 0.96, 0),
    "quilt": (("below/quilt-six", "below/quilt-three"), 0.99, 0),
    "real": (tuple(f"real/{name}" for name in OTHER_REAL), 0.98, 1),
    "byler-mixed": (("real/byler-mixed",), 0.85, 1),
    "numerals-below": (("below/numerals-sans",), 0.97, 0),
    "numerals-above": (("numerals/baylor-numerals", "numerals/lurig-colour-numerals"), 0.85, 0),
    "dark-and-bare": (("below/dark-mirror", "below/quilt-bare"), 0.99, 0),
    "wide-lens": (("below/wide-lens",), 0.97, 0),
    "clear-dice": (("below/clear-dice",), 0.95, 1),
    "taught": (("below/logo-one", "below/symbols-weather"), 0.97, 0),
    "unknown": (tuple(f"unknown/{name}" for name in UNKNOWN), 1, 0),
}


def score_pictures(*folders):
    readers, score = ReaderChooser(), PictureScore()
    for folder in folders:
        for label in load_set(folder).labels:
            score_picture(label, readers.for_folder(folder), score)
    return score


def assert_each_roll_counts_once(folder):
    (clip,), score = load_set(folder).clips, ClipScore()
    tracker = Tracker(ReaderChooser().for_folder(folder), clip.count)
    assert list(score_clip(clip, frames(clip.path), tracker, score)) == []
    assert score.verdicts["right"] == len(clip.rolls) > 0
    assert median(score.delays) <= 0.3


# One quilt die leans straight out from the picture's middle, and so looks just as a flat die does
# through a wide lens. That is a known limit, and no other cocked die may pass.
@pytest.mark.parametrize(
    ("name", "most_asked", "most_passed"), [("drawn-pips", 2, 0), ("drawn-quilts", 0, 1)]
)
@pytest.mark.slow
def test_the_projects_own_pictures(name, most_asked, most_passed):
    verdicts = score_pictures(OWN / name).verdicts
    assert verdicts["right"] >= 3
    assert verdicts["asked"] <= most_asked
    assert verdicts["cocked-guessed"] <= most_passed
    assert set(verdicts) <= {"right", "asked", "cocked-asked", "cocked-guessed"}


@pytest.mark.slow
def test_the_projects_own_clip():
    assert_each_roll_counts_once(OWN / "drawn-pips")


@pytest.fixture(scope="module")
def scores(shared):
    return {
        name: score_pictures(*(shared / "image-sets" / folder for folder in folders))
        for name, (folders, _, _) in TARGETS.items()
    }


@pytest.mark.parametrize("name", TARGETS)
@pytest.mark.slow
def test_others_pictures(scores, name):
    score, (_, least_right, most_wrong) = scores[name], TARGETS[name]
    assert score.right / score.pictures >= least_right
    assert score.verdicts["wrong"] <= most_wrong


@pytest.mark.slow
def test_others_cocked_dice_are_asked_about(scores):
    score = sum(scores.values(), PictureScore())
    assert score.verdicts["cocked-asked"] / score.cocked >= 0.9


@pytest.mark.parametrize("name", ["below/white-lamp", "below/quilt-six", "real/tirada-translucent"])
@pytest.mark.slow
def test_others_clips(shared, name):
    assert_each_roll_counts_once(shared / "image-sets" / name)
