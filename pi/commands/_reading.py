"""What the commands that read dice share: their flags, their reader and their way of writing."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from pi.problems import BadInput

if TYPE_CHECKING:
    from vision.image_set import ReaderChooser
    from vision.reading import Die, Viewpoint
    from vision.taught.storage import TaughtSet


def named_path(text: str) -> Path:
    """An argument `type`. An empty name is an unset shell variable, not the current folder."""
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    return Path(text)


def add_view_flag(parser: argparse.ArgumentParser, default: str = "as set.toml says") -> None:
    parser.add_argument(
        "--view", choices=("below", "above"), help=f"where the camera is (default: {default})"
    )


def add_quilt_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--quilt", metavar="NAME", help="read the dice taught by this name")


def add_camera_flags(parser: argparse.ArgumentParser, kinds: str) -> None:
    parser.add_argument("--camera", help=f"{kinds} (default: the one in the settings)")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the mock camera's throws")


def kept_dice(name: str) -> TaughtSet:
    """Raises ValueError."""
    from pi import paths
    from vision.taught.storage import TaughtSets

    return TaughtSets(paths.taught_folder()).load_any(name)


def readers_for(args: argparse.Namespace, usual_view: Viewpoint | None = None) -> ReaderChooser:
    """Its readers obey `--view` and `--quilt`, and then each folder's `set.toml`."""
    from vision.image_set import ReaderChooser

    try:
        dice = None if args.quilt is None else kept_dice(args.quilt)
    except ValueError as error:
        raise BadInput(error) from None
    return ReaderChooser(args.view, dice, kept_dice, usual_view)


def camera_view(given: Viewpoint | None, settings_file: Path | None = None) -> Viewpoint:
    """A real camera's view, from `--view` or else the settings. Raises BadInput."""
    from pi import settings
    from vision.image_set.reader_choice import GIVE_A_VIEW

    if view := given or settings.stated_view(settings_file):
        return view
    raise BadInput(f"this camera has not been set up; {GIVE_A_VIEW}")


def dice_as_json(dice: Iterable[Die]) -> list[dict[str, object]]:
    return [
        {
            "value": None if die.value is None else int(die.value),
            "colour": die.colour,
            "x": round(float(die.x), 1),
            "y": round(float(die.y), 1),
            "size": round(float(die.size), 1),
            "doubt": die.doubt,
        }
        for die in dice
    ]
