"""The close-up: a network that reads a face's marks at nearly twice the classifier's magnification.

In a glare, all that is left of a pip may be its rim, and a small logo differs from a pip only in
its outline. Both are too fine for the classifier to see.
"""

import numpy as np

from vision import networks
from vision.pose import Pose, straighten
from vision.reading import Floats, Picture

#: The network sees a square of `SIDE` pixels, in which the face is `WIDTH` wide.
SIDE, WIDTH = 48, 40.0
#: Its classes: one to six pips, a face that is partly hidden, the numerals, and any other mark.
PIPS, HIDDEN, NUMERALS, OTHER, CLASSES = slice(0, 6), 6, slice(7, 13), 13, 14
#: A first look that gives its best class this chance is not worth three more.
_ONE_LOOK_WILL_DO = 0.985


def read_close_up(picture: Picture, pose: Pose) -> Floats:
    """The chance of each class. Where one look leaves any doubt, it takes one from each side."""
    planes = networks.mark_planes(straighten(picture, pose, SIDE, WIDTH))
    looks = []
    for quarter in range(4):
        turned = np.ascontiguousarray(np.rot90(planes, quarter, axes=(1, 2)))
        looks.append(networks.run("close_up", picture=turned[None]).ravel())
        chances = networks.softmax(np.mean(looks, axis=0))
        if quarter == 0 and chances.max() > _ONE_LOOK_WILL_DO:
            break
    return chances
