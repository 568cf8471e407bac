"""The lamp behind a Pi's own touch screen. HDMI screens have none that can be reached."""

from contextlib import suppress
from pathlib import Path

FOLDER = Path("/sys/class/backlight")


class Backlight:
    """Does nothing where there is no backlight, or no right to change it."""

    def __init__(self, folder: Path = FOLDER) -> None:
        #: For each backlight's file, its dim and its usual level.
        self._levels: dict[Path, tuple[int, int]] = {}
        for file in folder.glob("*/brightness"):
            with suppress(OSError, ValueError):
                most = int(file.with_name("max_brightness").read_text())
                dim, usual = max(1, most // 8), int(file.read_text())
                # A table that was stopped while dim would otherwise never be bright again.
                self._levels[file] = (min(dim, usual), most if usual == dim else usual)
        self.dim(False)

    def dim(self, dimmed: bool) -> None:
        for file, (dim, usual) in self._levels.items():
            with suppress(OSError):
                file.write_text(str(dim if dimmed else usual))
