"""What every lesson has: six placings, each of which can be refused for a cause."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar

from rules.messages import msg
from vision.pose import Pose
from vision.reader.detection import Detection
from vision.reading import SURE, Picture, Viewpoint
from vision.taught.storage import TaughtSet

FACES = range(1, 7)
#: What a lesson keeps of one placing.
Taken = TypeVar("Taken")


class PlacingError(ValueError):
    """A placing that cannot be right. The text names the cause, and tells the family what to do.

    `suspects` are the dice that it is about, or the places where dice are missing, in `picture`.
    """

    def __init__(
        self, cause: str, picture: Picture | None = None, suspects: Iterable[Pose] = ()
    ) -> None:
        super().__init__(cause)
        self.cause, self.picture, self.suspects = cause, picture, tuple(suspects)
        #: From `teach`, the number of the picture that is at fault, from 1.
        self.placing: int | None = None

    @property
    def in_plain_words(self) -> str:
        """For the command line, which has no screen to mark the dice on."""
        places = " and ".join(f"x {pose.x:.0f}, y {pose.y:.0f}" for pose in self.suspects)
        return f"{self.cause} (Marked: {places})" if places else self.cause


class Lesson(ABC, Generic[Taken]):
    """Teaching, one placing at a time.

    Unless it `can_ask_again`, it makes the best of a placing that is only hard to see.
    """

    def __init__(self, view: Viewpoint = "below", can_ask_again: bool = True) -> None:
        self._view, self._can_ask_again = view, can_ask_again
        #: By the face that was up.
        self._placings: dict[int, Taken] = {}
        self._queried: set[tuple[int, str]] = set()

    @property
    def wanted(self) -> int | None:
        """The face to place upward next; None when all six have been taken."""
        return next((face for face in FACES if face not in self._placings), None)

    @abstractmethod
    def offer(self, picture: Picture) -> None:
        """Take the wanted placing. After a PlacingError, `wanted` says which to do again."""

    @abstractmethod
    def finish(self, name: str) -> TaughtSet: ...

    def take_back(self, up: int) -> None:
        """Have a placing made again."""
        self._placings.pop(up, None)

    def _next(self) -> int:
        if self.wanted is None:
            raise PlacingError("All six placings have been taken already.")
        return self.wanted

    def _check_flat(self, picture: Picture, dice: Iterable[Detection]) -> None:
        """Dice that are set down by hand seldom lean, so it takes more than a doubt."""
        cocked = [die.pose for die in dice if die.look.cocked > SURE]
        if cocked and self._can_ask_again and self._is_new_query(self._next(), "cocked"):
            raise PlacingError(msg("The marked die is not lying flat."), picture, cocked[:1])

    def _is_new_query(self, up: int, about: str) -> bool:
        """Whoever places it the same way when asked again knows their dice better than we do."""
        new = (up, about) not in self._queried
        self._queried.add((up, about))
        return new
