"""The quilt set's part of the gallery. The faces of one pattern differ only in their inks."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from vision.look import BLOCKS, Look
from vision.taught.inks import Palette, cut_out
from vision.taught.nearness import MOST_ODDS, odds_of
from vision.taught.quilt import PATTERNS, QuiltFace, QuiltSet, sticker_set
from vision.taught.sample import Sample

#: The ink network's log odds at which an ink is as likely to be one that was never taught. They are
#: below even, as most dice on a table are of the set in use.
_UNTAUGHT_INK = -4.0
#: A sticker's frame is at most this share as bright as its ink, however blurred it is.
_FRAME_SHARE = 0.92


def _has_a_black_frame(face: Sample) -> bool:
    """Stickers have one. The embedding cannot tell it from another maker's coloured frame."""
    # In its own strongest colour, an ink is nearly as bright as the white beside it.
    cut = cut_out(face).astype(np.float32)
    cut /= np.percentile(cut, 90, axis=(0, 1)) + 1
    bright, vivid = cut.max(axis=2), np.ptp(cut, axis=2)
    rim = len(cut) // 6
    sides = np.stack([np.rot90(bright, turn)[:rim, rim:-rim] for turn in range(4)])
    ink = np.median(bright[vivid >= np.percentile(vivid, 85)])
    return bool(np.median(sides.min(axis=1)) < _FRAME_SHARE * min(ink, 1))


class Blocks:
    """A set's faces, and more pictures of them that were `answered` about in play."""

    def __init__(self, quilt: QuiltSet, answered: Sequence[QuiltFace]) -> None:
        self._quilt, self._answered = quilt, answered
        samples = [[face.sample for face in quilt.faces[at::6]] for at in range(6)]
        self._embeddings = np.array([[one.embedding for one in each] for each in samples])
        #: For each pattern, the network's chances for its taught faces.
        self._taken_for = np.mean([[one.look.chances for one in each] for each in samples], axis=1)
        rows = [*quilt.placings, *([face] * len(quilt.dice) for face in answered)]
        self._palette = Palette([[face.sample for face in row] for row in rows])
        self._colours = np.array([face.colour for face in itertools.chain(*quilt.placings)])

    def odds(
        self, look: Look, seen: Sample, limit: float, only_blocks: bool
    ) -> dict[QuiltFace, float]:
        """The odds of each face, against a face that is none of them."""
        taught = (self._embeddings @ seen.embedding).max(axis=1)
        if self._quilt is sticker_set() and not _has_a_black_frame(seen):
            taught[:] = -1
        answered = [face.sample.embedding @ seen.embedding for face in self._answered]
        designs = odds_of(np.append(taught, answered), limit).tolist()
        # What the network took the taught faces for, it will take these for again.
        chances = np.maximum(
            look.chances[BLOCKS], self._taken_for @ look.chances * (not only_blocks)
        )
        odds: dict[QuiltFace, float] = {}
        for pattern, design, chance in zip(PATTERNS, designs, chances.tolist(), strict=False):
            if (most := chance * max([design, *designs[6:]])) > 1 / MOST_ODDS:
                by_ink, untaught = self._by_ink(seen, pattern, design, designs[6:])
                # The right design in an untaught ink is one more way to be none of these faces.
                none = 1 + most * untaught
                odds |= {face: chance * each / none for face, each in by_ink.items()}
        return odds

    def _by_ink(
        self, seen: Sample, pattern: int, design: float, answered_designs: Sequence[float]
    ) -> tuple[dict[QuiltFace, float], float]:
        """A pattern's odds shared out among its faces, and the chance of an untaught ink."""
        faces = self._quilt.faces[pattern - 1 :: 6]
        colours = [face.colour for face in faces]
        taught, answered = np.split(self._palette.odds(seen), [len(self._colours)])
        inks = {colour: math.exp(taught[self._colours == colour].mean()) for colour in colours}
        both = {colour: design * ink for colour, ink in inks.items()}
        answered_inks = np.exp(answered[:: len(faces)]).tolist()
        for face, own, ink in zip(self._answered, answered_designs, answered_inks, strict=True):
            # An answer vouches only for its own design in its own ink.
            if face.pattern == pattern:
                inks[face.colour] = max(inks[face.colour], ink)
                both[face.colour] = max(both[face.colour], own * ink)
        whole = math.exp(_UNTAUGHT_INK) + sum(inks.values())
        odds = {face: both[face.colour] / whole / colours.count(face.colour) for face in faces}
        return odds, math.exp(_UNTAUGHT_INK) / whole
