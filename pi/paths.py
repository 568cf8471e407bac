"""Where the family's things are kept. Nothing here creates a folder."""

import os
from pathlib import Path

import platformdirs

#: Names a folder to use in place of the usual one.
HOME_VARIABLE = "DICE_TABLE_HOME"
#: Starts the name of each set of corrections that shows dice alone. Release 1 kept whole frames.
DICE_ALONE = "dice-"
#: What a restore has replaced is kept in a folder with this name and a number.
BEFORE_RESTORE = "before-restore-"
#: Starts the names of the hidden folders of a restore that is under way.
RESTORING = ".restoring"


def home() -> Path:
    # systemd joins several state directories with colons.
    chosen = os.environ.get(HOME_VARIABLE) or os.environ.get("STATE_DIRECTORY", "").split(":")[0]
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("dice-table", appauthor=False)


def settings_file() -> Path:
    return home() / "settings.toml"


def store_file() -> Path:
    return home() / "games.sqlite3"


def taught_folder() -> Path:
    """The taught sets of quilt dice."""
    return home() / "quilt-sets"


def corrections_folder() -> Path:
    """The pictures behind corrected rolls."""
    return home() / "corrections"


def voices_folder() -> Path:
    return home() / "voices"


def is_the_familys(path: Path) -> bool:
    """Whether a name in the data folder is one of those that a restore replaces."""
    named = (settings_file(), taught_folder(), corrections_folder(), voices_folder())
    return path.name.startswith(store_file().name) or path.name in {one.name for one in named}
