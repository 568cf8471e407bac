"""Shows a tracker scenes at 30 frames a second: flat drawings, or the mock camera's."""

import cv2

from hardware.mock.roughness import noisy
from tests.vision.drawing import SKIN, hand, lay_pips, photo, room
from vision.reader import Reader
from vision.tracker import Tracker

FRAME = 1 / 30
#: Levels. No camera gives the same frame twice.
NOISE = 2


def values(dice):
    return sorted(die.value for die in dice if die.value)


def smeared(x, y):
    """A finger across the die at this place, for `over`."""
    return lambda picture: cv2.line(picture, (x + 12, y), (x + 40, y + 90), SKIN, 34, cv2.LINE_AA)


class Film:
    """`rolls` has the values of each roll so far, and `states` what the tracker has waited for.

    A drawn die is the arguments of `lay_pips`: its top, x and y, and perhaps its size and turn.
    """

    def __init__(self, count=2, view="below", start=(), *, lead_in=0.6, mock=None, **look):
        self.ceiling, self.shape = (
            look.get("ceiling", (150, 160, 165)),
            look.get("shape", (360, 480)),
        )
        self.light = look.get("light", (1, 1, 1))
        self.reader = Reader(mock.view if mock else view, die_size=look.get("die_size"))
        self.tracker, self.mock = Tracker(self.reader, count), mock
        self.t, self.counted, self.rolls, self.states = 0.0, [], [], []
        #: What the camera does to each frame, given the time. It may give None, for no frame.
        self.camera = None
        if mock:
            self.until(FRAME)
        else:
            self.show(lead_in, *start)

    @property
    def tray(self):
        return self.tracker.tray

    def show(self, seconds, *dice, behind=None, over=None, waving=False):
        """`behind` is the place of a hand, and with `waving` an arm moves in a corner."""
        hands = [(x, 560) for x in (-90, -60, -30)] if waving else [behind]
        frames = [self._draw(dice, place, over) for place in hands]
        for _ in range(round(seconds / FRAME)):
            self.t += FRAME
            frame = frames[round(self.t / FRAME) % len(frames)]
            self._feed(self.camera(frame, self.t) if self.camera else frame, self.t)
        return self

    def until(self, t):
        """Show the mock camera's frames."""
        while self.t < t:
            self.t += FRAME
            self._feed(*self.mock.capture(self.t))
        return self

    def watch(self, throw):
        """Show one of the mock's throws to its end, and return the rolls that came of it."""
        before = len(self.counted)
        return self.until(max(throw.until, throw.rest + 0.7)).counted[before:]

    def _draw(self, dice, hand_at, over):
        picture = room(self.ceiling, self.shape)
        if hand_at:
            hand(picture, *hand_at)
        for die in dice:
            lay_pips(picture, *die)
        return photo(picture if over is None else over(picture), light=self.light)

    def _feed(self, frame, t):
        if frame is not None and (roll := self.tracker.feed(noisy(frame, t, NOISE), t)):
            self.counted.append(roll)
            self.rolls.append(values(roll.dice))
        if self.states[-1:] != [self.tray.waiting]:
            self.states.append(self.tray.waiting)
