"""The table's settings: one commented TOML file, which people and the menus both edit."""

from pi.settings.file import SettingsError, change, load, load_what_is_good, stated_view, template
from pi.settings.keys import Settings

__all__ = [
    "Settings",
    "SettingsError",
    "change",
    "load",
    "load_what_is_good",
    "stated_view",
    "template",
]
