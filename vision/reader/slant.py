"""A camera above the tray may look down at a slant, which tilts all its flat dice alike."""

from collections.abc import Sequence

from vision.look import Look

#: Enough dice that a cocked one is outvoted, and few enough to follow a camera that is moved.
_REMEMBERED = 9


class Slant:
    """Learns one camera's slant from the dice that have lain under it."""

    def __init__(self) -> None:
        self._dice: list[Look] = []

    def with_dice(self, dice: Sequence[Look]) -> complex | None:
        """The tilt that is most like the others, once two dice have been seen."""
        # A die that lies still through many pictures has only one say.
        elsewhere = [
            old
            for old in self._dice
            if all(old.pose.distance(new.pose) > old.pose.size for new in dice)
        ]
        self._dice = (elsewhere + list(dice))[-max(_REMEMBERED, len(dice)) :]
        if len(self._dice) < 2:
            return None

        def oddness(die: Look) -> float:
            return die.cocked + sum(abs(die.tilt - other.tilt) for other in self._dice)

        return min(self._dice, key=oddness).tilt
