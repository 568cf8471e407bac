"""Examines one of the detector's candidates: is it a die, and what does it show?"""

import math
from typing import NamedTuple

import numpy as np

from vision.look import CLASSES, HIDDEN, NO_CUBE, NUMERALS, PICTURE, PIPS, Look
from vision.pose import Pose
from vision.reader.classifier import classify
from vision.reader.close_up import read_close_up
from vision.reader.detector import Candidate
from vision.reading import SURE, Picture, Viewpoint

# Evidence is the log odds of a die, from the detector's score and the classifier's chance.
#: The evidence that gets no second look, that makes a die, and that leaves no doubt.
_HOPELESS, LIKELY, PLAIN = -1.0, 1.5, 5.0
#: A clear face with only this evidence, and under this chance of being cocked, may be a die that
#: melts into the ceiling. It counts as one only beside plain dice of its own size.
_FAINT, _FAINT_FLAT = -1.2, 0.2
#: A round spot needs this much, as it may be a lamp; and so does any face, to get a close-up.
_FAINT_SPOT = 0.0
#: The detector's scores are timid, so its log odds count this much; but past the second figure a
#: higher score tells only how well the die was centred.
_DETECTOR_WEIGHT, _TOP_SCORE = 1.5, 0.9
#: Evidence taken off a face that is not clear, and off one of an unlikely size with no clear value.
_UNCLEAR_PENALTY, _ODD_SIZE_PENALTY = 1.5, 5.0
#: Unlikely sizes: a single bulb, in pixels, and a whole tray, as a share of the picture's height.
_TINY, _HUGE_SHARE = 24, 0.3
#: Past this share nothing shows round a face, and a tray with one die in it looks like a clear 1.
#: So much evidence is taken off a 1 of that size that only a perfect one is read. A plain one is
#: asked about, unless a die is found inside it.
_CROPPED_SHARE, _CROPPED_PENALTY = 2 / 3, 9.0
#: Numerals are also on keys, counters and dice of other shapes, so one gives a value only with
#: this much evidence that it is on a cube. The faces of other shapes slant, so it needs twice as
#: much if its chance of being cocked is over the second figure.
_NUMERAL_EVIDENCE, _NUMERAL_FLAT = 3.0, 0.1

#: One look will do if it gives a class this chance, and had to move the pose under so many widths,
_SETTLED, _WELL_AIMED = 0.99, 1 / 8
#: and to change its width by less than this share, as the tracker tells a lifted die by its width,
_WELL_SIZED = 0.05
#: and if its chance of a cocked die is below this.
_FLAT = 0.06
#: The detector scores most flat dice above the first figure. A cocked one gets less, and may look
#: flat at first, so with a lower score the chance must be below the second.
_FLAT_SCORE, _QUITE_FLAT = 0.8, 0.02
#: A candidate with this score is worth a further search when the classifier refuses it.
_PROMISING = 0.5
#: One that the classifier gives less than the first chance is tried again, turned and larger,
#: if it scored over the second.
_REFUSED, _WORTH_RETRYING = 0.2, 0.55
#: How far to each side of its mark, and how much narrower, the faces of a die on its edge are.
_EDGE_STEP, _EDGE_WIDTH = 0.3, 0.8
#: A die found only by that search needs this much evidence, as it had four more chances.
_EDGE_EVIDENCE = 3.0

#: Two pips or more, or a picture, that the classifier is this sure of get no close-up. A lone mark
#: always does, as it is what a logo can be taken for.
_PAST_DOUBT = 0.999
#: The weights of the classifier's and the close-up's log chances. The close-up is mostly the
#: better, but either can be at a loss with strange dice.
_CLASSIFIER_SAY, _CLOSE_UP_SAY = 0.5, 0.8
#: The classifier's class for each of the close-up's.
_IN_CLOSE_UP = np.r_[PIPS, HIDDEN, NUMERALS, PICTURE]
_LONE_MARKS = np.r_[PIPS.start, NUMERALS, PICTURE]


class Detection(NamedTuple):
    look: Look
    #: The log odds that this is a die, from the detector and the classifier.
    evidence: float
    moving: bool = False
    #: Whether it is not lying flat, which depends on the other dice too.
    cocked: bool = False

    @property
    def pose(self) -> Pose:
        return self.look.pose

    @property
    def plain(self) -> bool:
        """Whether it is a die beyond doubt."""
        return self.evidence > PLAIN

    def shifted(self, right: float, down: float) -> "Detection":
        pose = self.pose.shifted(right, down)
        return self._replace(look=self.look._replace(pose=pose))


def examine(
    picture: Picture, candidate: Candidate, view: Viewpoint, moving: bool
) -> Detection | None:
    """The die that a candidate is, if any. A `moving` one cannot count yet, so a look will do."""
    pose, score = candidate
    seen = _look_quickly(picture, pose, view) if moving else _look_well(picture, pose, view, score)
    evidence = _evidence(picture, seen, score)
    if evidence > _FAINT_SPOT and not moving:
        # The close-up network has seen only dice, so it may weaken the evidence but not add to it.
        seen = _with_close_up(picture, seen)
        evidence = min(evidence, _evidence(picture, seen, score))
    if evidence >= LIKELY:
        return Detection(_less_weak_values(picture, seen, evidence), evidence, moving)
    if moving:
        return None
    if score >= _PROMISING and (tipped := _on_edge(picture, candidate, view)):
        return tipped
    return Detection(seen, evidence) if view == "below" and _is_faint(seen, evidence) else None


def _less_weak_values(picture: Picture, seen: Look, evidence: float) -> Look:
    """A numeral or a cropped 1 with too little evidence is a die with no value."""
    chances = seen.chances.copy()
    if evidence < _NUMERAL_EVIDENCE * (2 if seen.cocked > _NUMERAL_FLAT else 1):
        chances[NO_CUBE] += chances[NUMERALS].sum()
        chances[NUMERALS] = 0
    if evidence == LIKELY and _may_be_a_tray(picture, seen):
        chances = np.eye(CLASSES, dtype=np.float32)[HIDDEN]
    return seen._replace(chances=chances)


def _may_be_a_tray(picture: Picture, seen: Look) -> bool:
    return seen.round_spot and bool(seen.pose.size > _CROPPED_SHARE * min(picture.shape[:2]))


def _is_faint(seen: Look, evidence: float) -> bool:
    clear = max(seen.pips.max(), seen.blocks.max()) > SURE and seen.cocked < _FAINT_FLAT
    return bool(clear and evidence > (_FAINT_SPOT if seen.round_spot else _FAINT))


def _on_edge(picture: Picture, candidate: Candidate, view: Viewpoint) -> Detection | None:
    """The detector marks a die that stands on an edge between its two faces, so look beside it."""
    pose, score = candidate
    steps = (-_EDGE_STEP, 0), (_EDGE_STEP, 0), (0, -_EDGE_STEP), (0, _EDGE_STEP)
    looks = [classify(picture, pose.moved(x, y, _EDGE_WIDTH), view) for x, y in steps]
    best = max(looks, key=lambda look: look.die * look.cocked)
    if best.die * best.cocked < SURE:
        return None
    seen = _look_well(picture, best.pose, view, score)
    evidence = _evidence(picture, seen, score)
    return Detection(seen, evidence) if seen.cocked > SURE and evidence > _EDGE_EVIDENCE else None


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / (1 - chance + 1e-4))


def _both_say(seen: Look, score: float) -> float:
    """The log odds of a die, from the classifier's chance and the detector's score."""
    return _log_odds(seen.die) + _DETECTOR_WEIGHT * _log_odds(min(score, _TOP_SCORE))


def _agree(looks: list[Look], sure: float) -> bool:
    """Whether all the looks give one class this chance, and leave no doubt about lying flat."""
    least = np.min([look.chances for look in looks], axis=0)
    # Which lone mark it is, the close-up will say.
    lone_mark = min(look.chances[_LONE_MARKS].sum() for look in looks)
    cocked = [look.cocked for look in looks]
    return bool(max(least.max(), lone_mark) > sure and (max(cocked) < _FLAT or min(cocked) > sure))


def _resized(seen: Look, aimed_at: Pose) -> bool:
    return abs(math.log(seen.pose.size / aimed_at.size)) > _WELL_SIZED


def _look_quickly(picture: Picture, pose: Pose, view: Viewpoint) -> Look:
    """One look; or two, to measure a die that has just landed and was marked at the wrong size."""
    seen = classify(picture, pose, view)
    landed = _agree([seen], _SETTLED) and seen.clear and not seen.likely_cocked
    return classify(picture, seen.pose, view) if landed and _resized(seen, pose) else seen


def _look_well(picture: Picture, pose: Pose, view: Viewpoint, score: float) -> Look:
    """Classify a face. While any doubt is left, look again from each of its four sides."""
    first = classify(picture, pose, view)
    if first.die < _REFUSED and score > _WORTH_RETRYING:
        # The detector may have lined up with a diamond, or marked only a part of a quilt block.
        others = pose.moved(0, 0, 1.1, math.pi / 4), pose.moved(0, 0, 1.25)
        retries = (classify(picture, other, view) for other in others)
        first = next((retry for retry in retries if retry.die > SURE), first)
    well_aimed = first.pose.distance(pose) < _WELL_AIMED * pose.size and not _resized(first, pose)
    looks_flat = score > _FLAT_SCORE or first.cocked < _QUITE_FLAT
    if _both_say(first, score) < _HOPELESS:
        return first
    if well_aimed and _agree([first], _SETTLED) and (looks_flat or first.likely_cocked):
        return first
    looks = [first]
    while len(looks) <= 4:
        looks.append(classify(picture, looks[-1].pose.moved(0, 0, turn=math.pi / 2), view))
        hopeless = all(_both_say(look, score) < LIKELY for look in looks[-3:]) and len(looks) > 2
        if hopeless or _agree(looks, SURE):
            break
    return _mean(looks[1:])


def _mean(looks: list[Look]) -> Look:
    x, y, size = np.mean([look.pose[:3] for look in looks], axis=0).tolist()
    angle = np.angle(sum(np.exp(4j * look.pose.angle) for look in looks)) / 4
    return Look(
        Pose(x, y, size, float(angle)),
        np.mean([look.chances for look in looks], axis=0),
        sum(look.cocked for look in looks) / len(looks),
        sum(look.tilt for look in looks) / len(looks),
    )


def _with_close_up(picture: Picture, seen: Look) -> Look:
    """Pool what the two networks make of a flat face. The close-up knows no quilt blocks."""
    first = seen.chances[_IN_CLOSE_UP]
    past_doubt = max(seen.pips[1:].max(), seen.foreign) > _PAST_DOUBT
    if past_doubt or first.sum() < seen.die / 2 or seen.cocked > SURE:
        return seen
    second = read_close_up(picture, seen.pose)
    pooled = (first / first.sum() + 1e-4) ** _CLASSIFIER_SAY * (second + 1e-6) ** _CLOSE_UP_SAY
    chances = seen.chances.copy()
    chances[_IN_CLOSE_UP] = pooled * first.sum() / pooled.sum()
    return seen._replace(chances=chances)


def fills_the_picture(picture: Picture, pose: Pose) -> bool:
    return bool(pose.size > _HUGE_SHARE * min(picture.shape[:2]))


def _evidence(picture: Picture, seen: Look, score: float) -> float:
    evidence = _both_say(seen, score)
    if _may_be_a_tray(picture, seen):
        lessened = evidence - _CROPPED_PENALTY
        return max(lessened, LIKELY) if evidence > PLAIN else lessened
    if seen.values.max() > SURE:
        return evidence
    # A whole tray or a single bulb can look like some face, but not like a clear value.
    if fills_the_picture(picture, seen.pose) or seen.pose.size < _TINY:
        return evidence - _ODD_SIZE_PENALTY
    clear = seen.clear or max(seen.cocked, seen.foreign) > SURE
    return evidence if clear else evidence - _UNCLEAR_PENALTY
