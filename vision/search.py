"""Finds the dice in a picture: the finder proposes, the judge decides, overlaps are settled."""

import math
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from vision import finder
from vision.finder import Candidate
from vision.judge import BLOCKS, NO_DIE, PIPS, Verdict, judge
from vision.pose import Pose, straighten
from vision.reading import Picture, View

#: The finder's score below which the judge is not asked.
_WORTH_A_LOOK = 0.22
#: A picture full of clutter must not take for ever.
_MOST_CANDIDATES = 150
#: The evidence, as log odds, that gets no second look, that makes a die, and that leaves no doubt.
_HOPELESS, _LIKELY, _PLAIN = -2.5, 1.5, 5.0


class Sighting(NamedTuple):
    verdict: Verdict
    #: The log odds that this is a die, from both networks.
    evidence: float

    @property
    def pose(self) -> Pose:
        return self.verdict.pose

    @property
    def plain(self) -> bool:
        return self.evidence > _PLAIN


def checked(picture: Picture) -> Picture:
    """The picture with three channels. Raises ValueError if it is no picture."""
    if not isinstance(picture, np.ndarray) or picture.dtype != np.uint8 or not picture.size:
        raise ValueError("a picture must be a numpy array of uint8, and not empty")
    if picture.ndim == 2:
        return np.dstack([picture] * 3)
    if picture.ndim != 3 or picture.shape[2] != 3:
        raise ValueError(f"a picture must be grey or BGR, not of shape {picture.shape}")
    return picture


def every_size(picture: Picture) -> list[float]:
    """The widths to search for when nothing is known of the dice."""
    sizes = [max(28, max(picture.shape[:2]) / 45)]
    while sizes[-1] * 1.5 < min(picture.shape[:2]) * 0.8:
        sizes.append(sizes[-1] * 1.75)
    return sizes


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / (1 - chance + 1e-4))


def _both_say(verdict: Verdict, score: float) -> float:
    """The log odds of a die, from the judge's verdict and the finder's score."""
    return _log_odds(verdict.die) + 1.5 * _log_odds(min(score, 0.9))


def _is_settled(verdict: Verdict) -> bool:
    return verdict.chances.max() > 0.99 and not 0.06 < verdict.cocked < 0.98


def _examine(picture: Picture, pose: Pose, view: View, score: float) -> Verdict:
    """Judge a face. Where one look leaves any doubt, take four more, one from each side."""
    verdict = judge(picture, pose, view)
    if verdict.die < 0.2 and score > 0.55:
        # The finder may have lined up with a diamond, or with a diagonal of pips.
        turned = judge(picture, pose.moved(0, 0, 1.1, math.pi / 4), view)
        verdict = turned if turned.die > 0.9 else verdict
    if _both_say(verdict, score) < _HOPELESS:
        return verdict
    if _is_settled(verdict) and verdict.pose.distance(pose) < pose.size / 8:
        return verdict
    looks = []
    for _ in range(4):
        verdict = judge(picture, verdict.pose.moved(0, 0, turn=math.pi / 2), view)
        looks.append(verdict)
        if len(looks) == 2 and max(look.die for look in looks) < 0.05:
            break
    x, y, size = np.mean([look.pose[:3] for look in looks], axis=0).tolist()
    angle = np.angle(sum(np.exp(4j * look.pose.angle) for look in looks)) / 4
    return Verdict(
        Pose(x, y, size, float(angle)),
        np.mean([look.chances for look in looks], axis=0),
        sum(look.cocked for look in looks) / len(looks),
        sum(look.tilt for look in looks) / len(looks),
    )


def _reconsider(picture: Picture, verdict: Verdict, view: View) -> Verdict:
    """Look again at unclear pips in deeper tones, which bring out those in a glare."""
    pips = verdict.pips
    if pips.max() > 0.97 or pips.sum() < 0.5 or verdict.cocked > 0.9:
        return verdict
    poses = [verdict.pose.moved(0, 0, turn=quarter * math.pi / 2) for quarter in range(4)]
    opinions = [verdict.chances] + [
        np.mean([judge(picture, pose, view, gamma).chances for pose in poses], axis=0)
        for gamma in (2, 3)
    ]
    # A geometric mean, so that any one opinion can raise a doubt.
    chances = np.exp(np.log(np.array(opinions) + 1e-6).mean(axis=0))
    chances[NO_DIE] = 0
    chances *= verdict.die / chances.sum()
    chances[NO_DIE] = 1 - verdict.die
    return verdict._replace(chances=chances)


def _same(one: Pose, other: Pose, ratio: float) -> bool:
    """Whether two poses agree in place and width, to within this ratio."""
    return (
        one.distance(other) < (ratio - 1) * one.size and 1 / ratio < one.size / other.size < ratio
    )


def _collide(one: Pose, other: Pose) -> bool:
    """Whether two dice could not both lie here."""
    return one.distance(other) < 0.39 * (one.size + other.size)


def _one_cocked_die(one: Sighting, other: Sighting) -> bool:
    """A die on its edge shows two faces side by side."""
    near = one.pose.distance(other.pose) < 0.55 * (one.pose.size + other.pose.size)
    return near and min(one.verdict.cocked, other.verdict.cocked) > 0.5


def _is_side_of(die: Sighting, other: Sighting) -> bool:
    """Through a wide lens, the side of a flat die looks a little like a cocked one."""
    near = die.pose.distance(other.pose) < 1.05 * die.pose.size
    return near and die.plain and other.verdict.cocked > 0.9 and other.evidence < 2


def _holds(outer: Sighting, inner: Pose) -> bool:
    """Whether `inner` is only a pip, a patch or a side of a die that is plain to see."""
    return (
        outer.evidence > 2 * _PLAIN
        and inner.size < 0.7 * outer.pose.size
        and _collide(outer.pose, inner)
    )


def _has_moved(picture: Picture, previous: Picture, pose: Pose) -> bool:
    now, before = (straighten(each, pose, 10, 12) for each in (picture, previous))
    return float(cv2.absdiff(now, before).mean()) > 10


def _is_close_up(picture: Picture, pose: Pose) -> bool:
    return bool(pose.size > 0.3 * min(picture.shape[:2]))


def _evidence(picture: Picture, candidate: Candidate, verdict: Verdict) -> float:
    evidence = _both_say(verdict, candidate.score)
    if verdict.chances[PIPS].max() > 0.9 * verdict.die:
        return evidence
    # A whole tray or a single bulb can look like some face, but not like clear pips.
    if _is_close_up(picture, verdict.pose) or verdict.pose.size < 24:
        return evidence - 5
    clear = verdict.cocked > 0.9 or verdict.chances[BLOCKS].max() > 0.9 * verdict.die
    return evidence if clear else evidence - 1.5


def search(
    picture: Picture, sizes: Iterable[float], view: View, previous: Picture | None = None
) -> list[Sighting]:
    """The dice of about these widths, from left to right.

    What has moved since the `previous` frame gets one look only: it cannot count yet.
    """
    candidates = [found for size in sizes for found in finder.find(picture, size, _WORTH_A_LOOK)]
    candidates.sort(key=lambda candidate: -candidate.score)
    asked: list[Candidate] = []
    sightings: list[Sighting] = []
    for candidate in candidates[:_MOST_CANDIDATES]:
        if any(_same(other.pose, candidate.pose, 1.15) for other in asked):
            continue
        if any(_same(seen.pose, candidate.pose, 1.4) for seen in sightings if seen.plain):
            continue
        if any(_holds(sighting, candidate.pose) for sighting in sightings):
            continue
        asked.append(candidate)
        pose, score = candidate
        moving = previous is not None and _has_moved(picture, previous, pose)
        verdict = judge(picture, pose, view) if moving else _examine(picture, pose, view, score)
        evidence = _evidence(picture, candidate, verdict)
        if evidence > _LIKELY:
            verdict = verdict if moving else _reconsider(picture, verdict, view)
            sightings.append(Sighting(verdict, evidence))
    return sorted(_weed(sightings), key=lambda sighting: sighting.pose.x)


def _weed(sightings: list[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda sighting: -sighting.evidence):
        pose = sighting.pose
        if any(
            _collide(other.pose, pose)
            or _one_cocked_die(other, sighting)
            or _is_side_of(other, sighting)
            for other in kept
        ):
            continue
        # The largest dice in use are 1.6 times the smallest, so others need more evidence.
        plain = [other.pose.size for other in kept if other.plain]
        odd = abs(math.log(pose.size / median(plain))) if plain else 0
        if sighting.evidence > _LIKELY + 25 * max(odd - 0.3, 0):
            kept.append(sighting)
    return kept


def is_cocked(
    picture: Picture, sighting: Sighting, company: Sequence[Sighting], view: View, limit: float
) -> bool:
    """`limit` is the judge's chance above which a die seen from below is cocked."""
    verdict = sighting.verdict
    if view == "below":
        # The judge goes by which sides show where, and a cropped close-up has lost its where.
        return verdict.cocked > (0.95 if _is_close_up(picture, sighting.pose) else limit)
    # A camera above may look down at a slant, which tilts every face alike.
    tilts = [other.verdict.tilt for other in company if other is not sighting]
    slant = median(tilts) if tilts else math.radians(20)
    return verdict.cocked > 0.9 and verdict.tilt - slant > math.radians(17)
