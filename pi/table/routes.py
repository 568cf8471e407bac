"""The ways from one group of scenes to another, so that no group imports any other."""

from typing import Protocol

from pi.store import Saved
from pi.table.session import Session


class Routes(Protocol):
    """Each opens a scene. `pi.app.routes` says which."""

    def play(self, session: Session) -> None:
        """In place of every scene but the first screen."""

    def just_dice(self) -> None:
        """In place of every scene but the first screen."""

    def choose_game(self) -> None:
        """In place of every scene but the first screen."""

    def same_again(self, saved: Saved) -> None:
        """Play that game afresh. If it had sides, it first asks whether to mix them."""

    def settings(self) -> None: ...

    def set_up(self) -> None: ...

    def choose_camera(self) -> None: ...

    def stick(self) -> None: ...

    def dice_sets(self) -> None: ...

    def record_book(self) -> None: ...
