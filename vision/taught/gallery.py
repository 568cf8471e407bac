"""Every face that the table has been told about, and which of them a new face is.

A stored face counts by its nearness. That multiplies only a chance which the
network has left open for it, and by no more than `MOST_ODDS`. So nothing in the gallery overrules
a face that is plainly something else.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rules.face import Face
from vision.face_network import look_at_crop
from vision.look import BLOCKS, NUMERALS, PICTURE, PIPS, Look
from vision.reading import SURE, Viewpoint
from vision.taught.blocks import Blocks
from vision.taught.custom import CustomFace
from vision.taught.nearness import (
    ALONE,
    BLOCK,
    DESIGN,
    MOST_ODDS,
    OTHER_TONE,
    are_one_design,
    have_the_same_colours,
    may_be_one_face,
    odds_of,
)
from vision.taught.quilt import QuiltFace, QuiltSet, sticker_set
from vision.taught.sample import Sample


class Chances(NamedTuple):
    """What a face may be. What they leave of 1 is the chance of a face that nobody has told of."""

    #: By what is on top, for all but the quilt set's faces.
    tops: Mapping[Face, float]
    quilt: Mapping[QuiltFace, float]

    def with_odds(
        self, tops: Mapping[Face, float], quilt: Mapping[QuiltFace, float] | None = None
    ) -> "Chances":
        """With more faces that it may be, each with its odds against all that it might before."""
        whole = 1 + sum(tops.values()) + sum((quilt or {}).values())
        return Chances(
            {top: (chance + tops.get(top, 0)) / whole for top, chance in self.tops.items()},
            {face: chance / whole for face, chance in (quilt or self.quilt).items()},
        )


class Gallery:
    """The `quilt` set or else the stickers, and the `custom` faces, as one camera sees them.

    The network looks at a stored face only when that is first needed.
    """

    def __init__(
        self, view: Viewpoint, quilt: QuiltSet | None, custom: Iterable[CustomFace] = ()
    ) -> None:
        self._view, self.quilt = view, quilt or sticker_set()
        self.taught = self.quilt is not sticker_set()
        faces = [face for face in custom if face.view == view]
        self._lessons = [face for face in faces if not face.alone]
        self._answers = [face for face in faces if face.alone and face.top]
        self._no_dice = [face for face in faces if not face.top]
        #: What is on top when the camera sees 1 to 6.
        self._tops = [Face(7 - seen if view == "below" else seen) for seen in range(1, 7)]

    def tops(self, chances: Chances) -> dict[Face, float]:
        """The chance of each face on top, the likeliest first."""
        tops = defaultdict(float, chances.tops)
        for face, chance in chances.quilt.items():
            if top := self.quilt.top(face, self._view):
                tops[top] += chance
        return dict(sorted(tops.items(), key=lambda each: -each[1]))

    def is_needed_for(self, look: Look) -> bool:
        """Whether any stored face could count. Plain pips and numerals seldom need any."""
        told = (self._answers or self._no_dice) and not _is_plain(look)
        return bool(self._may_be_custom(look) or told or self._may_be_quilt(look))

    def numbers(self, look: Look, among_pip_dice: bool = False) -> Chances:
        """What the network alone says is on top."""
        values = look.values
        if among_pip_dice and not self.taught:
            values[0] += look.chances[BLOCKS.start]  # a big 1 looks like a quilt die's circle
        return Chances(dict(zip(self._tops, values.tolist(), strict=True)), {})

    def weigh(self, look: Look, seen: Sample, among_pip_dice: bool = False) -> Chances:
        """What a flat face is, given the network's look at it."""
        quilt = self._quilt_odds(look, seen, among_pip_dice)
        lessons = self._lesson_odds(look, seen)
        chances = self.numbers(look, among_pip_dice).with_odds(lessons, quilt)
        if _is_plain(look):
            return chances
        # An answer can explain only what the lessons have not.
        untaught = 1 / (1 + sum(lessons.values()) + sum(quilt.values()))
        answers = self._answer_odds(look, seen)
        return chances.with_odds({top: odds * untaught for top, odds in answers.items()})

    def no_die(self, look: Look, seen: Sample, chances: Chances) -> float:
        """The chance that this is a thing which somebody has called no die."""
        near = _near(self._no_dice, seen, ALONE).items()
        odds = max((odds for it, odds in near if have_the_same_colours(seen, it.sample)), default=0)
        named = look.chances[BLOCKS].max(), look.values.max(), look.die * look.cocked
        odds *= 1 - float(max(*named, *self.tops(chances).values()))
        return odds / (1 + odds)

    def side_odds(self, side: Sample) -> dict[QuiltFace, float]:
        """The odds of each quilt face for a die's side."""
        look = look_at_crop(side.crop).as_a_die()
        return self._blocks.odds(look, Sample(side.crop, look), DESIGN, only_blocks=True)

    def _quilt_odds(self, look: Look, seen: Sample, among_pip_dice: bool) -> dict[QuiltFace, float]:
        if not self._may_be_quilt(look):
            return {}
        return self._blocks.odds(look, seen, BLOCK if self.taught else DESIGN, among_pip_dice)

    def _may_be_custom(self, look: Look) -> bool:
        return any(
            max(_mistaken(look, face), look.chances[PICTURE]) > (1 - SURE) / MOST_ODDS
            for face in self._lessons
        )

    def _may_be_quilt(self, look: Look) -> bool:
        # A taught set's circle may pass for a 1, and its stranger blocks for pictures.
        others = look.chances[PIPS.start] + look.chances[PICTURE] if self.taught else 0
        return bool(look.chances[BLOCKS].sum() + others > 1 / MOST_ODDS)

    @cached_property
    def _blocks(self) -> Blocks:
        answered = [
            replace(face, sample=answer.sample)
            for answer in self._answers
            for face in self.quilt.faces
            if self.quilt.top(face, self._view) == answer.top
            if answer.sample.look.chances.argmax() == BLOCKS.start + face.pattern - 1
        ]
        return Blocks(self.quilt, answered)

    def _lesson_odds(self, look: Look, seen: Sample) -> dict[Face, float]:
        odds: dict[Face, float] = defaultdict(float)
        near = _near(self._lessons, seen, DESIGN) if self._may_be_custom(look) else {}
        for face, design in near.items():
            assert face.top
            # A picture may pass for a number. On a die of other colours, that is the number.
            mistaken = _mistaken(look, face) * have_the_same_colours(seen, face.sample)
            chance = max(look.chances[PICTURE], mistaken)
            odds[face.top] = max(
                odds[face.top], design * float(chance) * _by_colour(seen, face, near)
            )
        return odds

    def _answer_odds(self, look: Look, seen: Sample) -> dict[Face, float]:
        """An answer with a colour is about a quilt face, and counts among the `Blocks`."""
        odds: dict[Face, float] = defaultdict(float)
        for face, design in _near(self._answers, seen, ALONE).items():
            if face.top not in self._tops or not may_be_one_face(seen, face.sample):
                continue
            # Doubt between two numbers of pips comes of glare or dirt, which is new each time.
            shown = self._tops.index(face.top)
            spots = [PIPS.start, BLOCKS.start] if shown == 0 else []
            left_open = float(look.chances[[PICTURE, NUMERALS.start + shown, *spots]].sum())
            odds[face.top] = max(odds[face.top], design * left_open / look.die)
        return odds


def _is_plain(look: Look) -> bool:
    return bool(look.values.max() > 1 - 1 / MOST_ODDS and look.cocked < 1 - SURE)


def _mistaken(look: Look, face: CustomFace) -> float:
    """The chance that a taught picture looks like this: as in its lesson, or like any lone mark."""
    lone_mark = look.chances[PIPS.start] + look.chances[NUMERALS].sum()
    return float(max(look.chances @ face.sample.look.chances, lone_mark / MOST_ODDS))


def _near(faces: Sequence[CustomFace], seen: Sample, limit: float) -> dict[CustomFace, float]:
    """The faces whose odds are worth counting."""
    if not faces:
        return {}
    odds = odds_of(np.array([seen.nearness(face.sample) for face in faces]), limit)
    pairs = zip(faces, odds.tolist(), strict=True)
    return {face: each for face, each in pairs if each > 1 / MOST_ODDS}


def _by_colour(seen: Sample, face: CustomFace, near: Iterable[CustomFace]) -> float:
    """Colours decide only between faces of one design, such as a red star and a green one."""

    def misfit(each: CustomFace) -> float:
        tones = each.sample.tones
        return (seen.tones.mark_gap(tones) ** 2 + seen.tones.body_gap(tones) ** 2) / OTHER_TONE**2

    rivals = [each for each in near if each is face or are_one_design(each.sample, face.sample)]
    best = min(rivals, key=misfit)
    if seen.tones.body_gap(best.sample.tones) > OTHER_TONE:
        return 1.0  # on a die of another colour, they say nothing
    # A gap of `OTHER_TONE` is what it takes to be sure.
    return math.pow(1 - SURE, misfit(face) - misfit(best))
