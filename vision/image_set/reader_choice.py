"""The reader that a file calls for, by the `set.toml` beside it. Labels are never opened."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from vision.image_set.files import SETUP, SetError, find
from vision.image_set.setup import Setup, load_setup
from vision.pictures import PictureError, load_picture
from vision.reading import Picture, Viewpoint

if TYPE_CHECKING:
    from vision.reader import Reader
    from vision.taught.storage import TaughtSet

GIVE_A_VIEW = "give --view above (over the dice) or --view below (under glass)"


def _bare_tray(path: Path) -> Picture | None:
    """It is only a hint, so a set is still read without it."""
    try:
        return load_picture(path).pixels
    except PictureError:
        return None


class ReaderChooser:
    """Makes the reader for each folder, and teaches a folder's dice only once.

    `view` and `dice` override every `set.toml`. `taught_sets` fetches kept dice by name, for sets
    that say `taught`. Where a folder has no `set.toml`, `usual_view` is taken if there is one.
    """

    def __init__(
        self,
        view: Viewpoint | None = None,
        dice: TaughtSet | None = None,
        taught_sets: Callable[[str], TaughtSet] | None = None,
        usual_view: Viewpoint | None = None,
    ) -> None:
        self._view, self._dice, self._taught_sets = view, dice, taught_sets
        self._usual_view = usual_view
        self._bare = lru_cache(maxsize=1)(_bare_tray)
        self._setups: dict[Path, Setup] = {}
        self._taught: dict[Path, TaughtSet | SetError | None] = {}

    def setup(self, folder: Path) -> Setup:
        """Raises SetError. A wrong view turns every value over, so it is never guessed."""
        if folder not in self._setups:
            view = self._view or (None if find(folder, SETUP) else self._usual_view)
            if not view and not find(folder, SETUP):
                raise SetError(f"{folder}: no {SETUP} says where the camera was; {GIVE_A_VIEW}")
            setup = load_setup(folder)
            self._setups[folder] = replace(setup, view=view or setup.view)
        return self._setups[folder]

    def dice(self, folder: Path) -> TaughtSet | None:
        """The folder's taught dice; None for dice that need no teaching. Raises SetError."""
        if self._dice is not None:
            return self._dice
        if folder not in self._taught:
            setup = self.setup(folder)
            try:
                self._taught[folder] = self._learn(setup, folder)
            except ValueError as error:
                self._taught[folder] = SetError(f"{folder / SETUP}: {setup.dice} dice: {error}")
        if isinstance(taught := self._taught[folder], SetError):
            raise taught
        return taught

    def for_folder(self, folder: Path) -> Reader:
        """A new reader, which no earlier picture has swayed. Raises SetError."""
        from vision.reader import Reader

        setup = self.setup(folder)
        empty = self._bare(setup.empty) if setup.empty else None
        return Reader(setup.view, self.dice(folder), empty=empty)

    def for_file(self, path: Path) -> Reader:
        if not path.exists():
            raise SetError(f"{path}: no such file")
        return self.for_folder(path.parent)

    def _learn(self, setup: Setup, folder: Path) -> TaughtSet | None:
        if setup.dice == "pip":
            return None
        if setup.teach:
            from vision.teaching import teach

            pictures = [load_picture(path).pixels for path in setup.teach]
            return teach(pictures, setup.view, folder.resolve().name, setup.dice)
        if setup.taught is None:
            return None
        if self._taught_sets is None:
            raise ValueError(f"the taught set {setup.taught!r} is not at hand")
        return self._taught_sets(setup.taught)
