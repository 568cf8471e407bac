"""A camera under glass sees whoever leans over it. A correction stores the dice alone."""

import numpy as np
import pytest

from pi import paths
from tests.pi.evening import Evening
from vision.image_set import load_set
from vision.pictures import load_picture
from vision.reader import Reader


@pytest.mark.slow
def test_a_correction_keeps_dice_that_can_be_read_and_nothing_around_them():
    with Evening("pig") as evening:
        evening.throw(3, 4)
        seen = evening.mock.capture(evening.t).picture
        evening.pause("Change the roll", "Die 1", "2", "Done")
    (folder,) = paths.corrections_folder().iterdir()
    (label,) = load_set(folder).labels
    kept = load_picture(label.path).pixels
    dice = Reader("below").read(kept).dice
    assert sorted(die.value for die in dice) == [3, 4]

    y, x = np.indices(kept.shape[:2])
    room = np.all([np.hypot(x - die.x, y - die.y) > 1.2 * die.size for die in dice], axis=0)
    assert room.mean() > 0.8
    assert np.ptp(seen[room]) > 50
    assert np.ptp(kept[room]) <= 2
