"""The languages that the table speaks. docs/developing.md says how to add or mend one."""

import gettext
from pathlib import Path

#: Each language's code, and its name in that language.
LANGUAGES = {"en": "English", "de": "Deutsch", "es": "Español", "fr": "Français", "ru": "Русский"}

DOMAIN = "dice-table"
FOLDER = Path(__file__).parent / "locale"


def load(code: str) -> gettext.NullTranslations:
    """What `rules.messages.translate` takes. A message with no translation stays English."""
    return gettext.translation(DOMAIN, FOLDER, [code], fallback=True)
