"""Everything that is seen or heard. It draws the views that it is given, and decides nothing."""

import os

# pygame greets standard output as it is imported, which would spoil `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from display.monitor import DisplayError
from display.window import Window

__all__ = ["DisplayError", "Window"]
