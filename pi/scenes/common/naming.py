"""Spelling a name with three buttons, or with a keyboard or a finger if there is one.

Each button takes a third of the keys that are still lit, so a letter costs three presses, or four.
"""

import unicodedata
from collections.abc import Callable
from string import ascii_uppercase

from display.events import ENTER, ERASE
from display.views import Art, Buttons, NameView, View
from pi.scenes.common.keypad import Keypad, KeypadScene
from pi.table.menu import BACK
from pi.table.stage import Stage
from rules.messages import joined, msg, msg_in, plural

LONGEST_NAME = 30

_CYRILLIC = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
#: The letters that each language's name screen opens on.
LETTERS = {
    "en": ascii_uppercase,
    "de": ascii_uppercase + "ÄÖÜß",
    "es": "ABCDEFGHIJKLMNÑOPQRSTUVWXYZÁÉÍÓÚÜ",
    "fr": ascii_uppercase + "ÀÂÆÇÉÈÊËÎÏÔŒÙÛÜŸ-",
    "ru": _CYRILLIC,
}
_ALPHABETS = (ascii_uppercase, _CYRILLIC + "ҐЄІЇЎ")
#: A name has few of these, so the first page comes back after each.
_ACCENTED = ("ÁÀÂÄÃÅĂĄÆÇĆČĎÐÉÈÊËĘĚĞÍÌÎÏİıŁ", "ÑŃŇÓÒÔÖÕŐØŒŘßŚŞȘŠȚŤÞÚÙÛÜŮŰÝŸŹŻŽ")
_SIGNS = "1234567890-'."

# Translators: the three keys below are on the name screen. Keep each to about seven letters.
ERASE_KEY, MORE_KEY = msg_in("key", "Erase"), msg_in("key", "More")
DONE_KEY = msg_in("key", "Done")
_SPACE = msg_in("key", "Space")
_LETTER_ROWS = 8


class Naming(KeypadScene):
    """`accept` takes the finished name, and returns why it will not do, or nothing."""

    def __init__(
        self,
        stage: Stage,
        title: str,
        text: str,
        art: Art,
        accept: Callable[[str], str],
        note: str = "",
    ) -> None:
        super().__init__(stage)
        self._title, self._text, self._art, self._accept = title, text, art, accept
        self._help = note or msg("Press the button of your letter's colour. Or just type or tap.")
        self._complaint = ""
        own = LETTERS.get(stage.language, ascii_uppercase)
        others = [letters for letters in _ALPHABETS if letters[0] != own[0]]
        self._pages = [own, *_ACCENTED, *others, _SIGNS]
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page = page % len(self._pages)
        self._keys = (*self._pages[self._page], " ", ERASE_KEY, MORE_KEY, DONE_KEY)
        short, longer = divmod(len(self._keys) - 3, _LETTER_ROWS)
        self._keypad = Keypad((*[short] * (_LETTER_ROWS - longer), *[short + 1] * longer, 3))

    def view(self) -> View:
        keys, keypad = self._keys, self._keypad
        roll, stay, hold = (_label(keys[third.start : third.stop]) for third in keypad.thirds)
        return NameView(
            title=self._title,
            text=self._text,
            keys=keys,
            rows=keypad.rows,
            choosers=keypad.choosers,
            art=self._art,
            note=self._complaint or self._help,
            buttons=Buttons(roll, stay, hold, BACK),
        )

    def shown(self) -> None:
        self.stage.say(self._title)

    def pick(self, index: int) -> None:
        if not 0 <= index < len(self._keys):
            return
        key, self._keypad.lit = self._keys[index], None
        self.stage.cue("tick")
        self.stage.say(_label((key,)))
        if key is MORE_KEY:
            self._turn_to(self._page + 1)
        elif key is DONE_KEY or key is ERASE_KEY:
            self.typed(ENTER if key is DONE_KEY else ERASE)
        else:
            starts_word = self._text[-1:] in ("", " ", "-")
            self.typed(key if starts_word else key.lower()[0])
            if self._pages[self._page] in _ACCENTED:
                self._turn_to(0)

    def typed(self, text: str) -> None:
        self._complaint, self._keypad.lit = "", None
        if text == ENTER:
            self._complaint = self._accept(self._tidy())
            if not self._complaint and self.stage.scene is self:
                self.stage.pop()
        elif text == ERASE:
            self._text = self._text[:-1]
        elif len(self._text) >= LONGEST_NAME:
            self._complaint = plural(
                "A name has at most {n} letter.", "A name has at most {n} letters.", LONGEST_NAME
            )
        elif text.isprintable():
            self._text = unicodedata.normalize("NFC", self._text + text).lstrip()[:LONGEST_NAME]

    def _tidy(self) -> str:
        """A text that was offered and not changed stays the message that it was."""
        tidy = " ".join(self._text.split())
        return self._text if tidy == self._text else tidy


def _label(keys: tuple[str, ...]) -> str:
    """Such as `A–I`."""
    if len(keys) < 2:
        return joined("", [_SPACE if key == " " else key for key in keys])
    if DONE_KEY in keys and keys[0] is ERASE_KEY:
        return joined(", ", (ERASE_KEY, DONE_KEY))
    letters = [key for key in keys if len(key) == 1 and key != " "]
    span = joined("–", dict.fromkeys((*letters[:1], *letters[-1:])))
    return joined(", ", (span, DONE_KEY)) if DONE_KEY in keys else span
