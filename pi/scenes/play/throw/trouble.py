"""What the table has to say about the dice: trouble while it lasts, and passing remarks."""

import math

from pi.table.stage import Stage

#: Trouble must last this many seconds before it is mentioned: a late die is no fault.
GRACE = 0.7
#: Seconds for which a remark stays on the screen, and one with a reason that has to be acted on.
REMARK_TIME, REASON_TIME = 3.0, 10.0


class Trouble:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        #: What needs somebody's attention; empty if nothing does.
        self.text = ""
        self._noticed, self._since, self._spoken = "", 0.0, False

    def notice(self, text: str) -> None:
        """Call at every tick, with what is wrong now. The caller first finishes its sentence."""
        if text != self._noticed:
            self._noticed, self._since, self.text = text, self._stage.now, ""
        if text and not self.text and self._stage.now - self._since >= GRACE:
            self.text, self._spoken = text, False
            self._stage.cue("ask")
        if self.text and not self._spoken and not self._stage.speaking:
            self._spoken = True
            self._stage.say(text)

    def drop(self) -> None:
        """Say no more of what is wrong now."""
        self._since, self.text = math.inf, ""


class Remark:
    """That something did not happen, and perhaps why. It is spoken, and shown for a while."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.text = self.reason = ""
        self._until = 0.0

    @property
    def showing(self) -> bool:
        return self._stage.now < self._until

    def make(self, text: str, reason: str = "") -> None:
        self.text, self.reason = text, reason
        self._until = self._stage.now + (REASON_TIME if reason else REMARK_TIME)
        self._stage.say(text, reason)

    def clear(self) -> None:
        self._until = 0.0
