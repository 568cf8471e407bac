"""Everything that is seen or heard. It draws the views that it is given, and decides nothing."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# pygame greets standard output as it is imported, which would spoil `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__all__ = ["DisplayError", "Window"]

if TYPE_CHECKING:
    from display.monitor import DisplayError
    from display.window import Window
else:

    def __getattr__(name):
        """Loaded on first use, so that `views` and `events` can be had without pygame."""
        if name not in __all__:
            raise AttributeError(f"module 'display' has no attribute {name!r}")
        module = "display.window" if name == "Window" else "display.monitor"
        return getattr(import_module(module), name)
