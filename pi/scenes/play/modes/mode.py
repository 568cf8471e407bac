"""What every mode has: the buttons and the screen, while the game waits for one thing."""

from abc import ABC, abstractmethod

from display.events import Button
from display.views import GameView
from pi.scenes.play.in_play import InPlay
from rules import State
from rules.messages import msg

MENU = msg("Menu")
#: A press this many seconds after the buttons got a new meaning was meant for the old one.
TOO_SOON = 0.5


class Mode(ABC):
    """A mode makes its moves on the session. `Playing` notices them, and picks the next mode."""

    def __init__(self, play: InPlay) -> None:
        self._play, self._stage, self._session = play, play.stage, play.session
        self._throw = play.throw
        self._presses_from = 0.0

    def begin(self, before: State | None) -> None:
        """The game has come to this mode by a move from `before`, or else from a menu."""
        self._presses_from = self._stage.now + (TOO_SOON if before else 0.0)

    @property
    def takes_presses(self) -> bool:
        return self._stage.now >= self._presses_from

    @abstractmethod
    def press(self, button: Button) -> None: ...

    @abstractmethod
    def fill(self, view: GameView) -> GameView:
        """The view with this mode's buttons, and what it is waiting for."""

    def pick(self, index: int) -> None:
        """One of the state's choices was tapped."""
        return

    def pick_die(self, place: int) -> None:
        return

    def tick(self) -> None:
        return

    @property
    def call(self) -> tuple[str, ...]:
        """What the caller adds, once it has told the last move and whose turn it is."""
        return ()

    @property
    def spares_buttons(self) -> bool:
        """Whether it has no use for STAY and HOLD."""
        return False
