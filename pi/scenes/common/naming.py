"""Spelling a name with three buttons, or with a keyboard or a finger if there is one.

Each button takes a third of the keys that are still lit, so a letter costs three presses, or four.
"""

import unicodedata
from collections.abc import Callable
from itertools import accumulate, pairwise
from string import ascii_uppercase

from display.events import ENTER, ERASE, Button
from display.views import Art, Buttons, NameView, View
from pi.table.party import LONGEST_NAME
from pi.table.scene import BACK, Scene
from pi.table.stage import Stage
from rules.messages import joined, msg, msg_in, plural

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
_BUTTONS: tuple[Button, ...] = ("roll", "stay", "hold")
_LETTER_ROWS = 8


class Naming(Scene):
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
        self._page = 0
        #: The keys that are still lit, once a button has been pressed.
        self._lit: range | None = None

    @property
    def _keys(self) -> tuple[str, ...]:
        return (*self._pages[self._page], " ", ERASE_KEY, MORE_KEY, DONE_KEY)

    @property
    def _rows(self) -> tuple[int, ...]:
        short, longer = divmod(len(self._keys) - 3, _LETTER_ROWS)
        return (*[short] * (_LETTER_ROWS - longer), *[short + 1] * longer, 3)

    def _thirds(self) -> list[range]:
        """The keys that each button leads to: a block, then a row, then a part of the row."""
        edges = [0, *accumulate(self._rows)]
        lit = self._lit
        if lit is None:
            cuts = edges[::3]
        elif len(cuts := [edge for edge in edges if lit.start <= edge <= lit.stop]) != 4:
            cuts = [lit.start + (len(lit) * third + 2) // 3 for third in range(4)]
        return [range(start, stop) for start, stop in pairwise(cuts)]

    def view(self) -> View:
        keys, thirds = self._keys, self._thirds()
        leads = {
            key: button for button, third in zip(_BUTTONS, thirds, strict=True) for key in third
        }
        roll, stay, hold = (_label(keys[third.start : third.stop]) for third in thirds)
        return NameView(
            title=self._title,
            text=self._text,
            keys=keys,
            rows=self._rows,
            choosers=tuple(leads.get(key) for key in range(len(keys))),
            art=self._art,
            note=self._complaint or self._help,
            buttons=Buttons(roll, stay, hold, BACK),
        )

    def shown(self) -> None:
        self.stage.say(self._title)

    def press(self, button: Button) -> None:
        third = self._thirds()[_BUTTONS.index(button)]
        if len(third) == 1:
            self.pick(third.start)
        elif third:
            self._lit = third
            self.stage.cue("tick")

    def long_press(self) -> None:
        if self._lit is None:
            self.stage.pop()
        self._lit = None

    def pick(self, index: int) -> None:
        if not 0 <= index < len(self._keys):
            return
        key, self._lit = self._keys[index], None
        self.stage.cue("tick")
        self.stage.say(_label((key,)))
        if key is MORE_KEY:
            self._page = (self._page + 1) % len(self._pages)
        elif key is DONE_KEY or key is ERASE_KEY:
            self.typed(ENTER if key is DONE_KEY else ERASE)
        else:
            starts_word = self._text[-1:] in ("", " ", "-")
            self.typed(key if starts_word else key.lower()[0])
            if self._pages[self._page] in _ACCENTED:
                self._page = 0

    def typed(self, text: str) -> None:
        self._complaint, self._lit = "", None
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
