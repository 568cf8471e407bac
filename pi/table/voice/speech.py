"""From messages to the text that a voice is given."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from gettext import NullTranslations

from display.events import Button
from display.words import button_name
from rules.blocks import colour_name
from rules.messages import Aloud, translate

#: Every voice reads Latin letters. It spells out those of any script that is not its own.
_OTHER_SCRIPT = {"ru": "CYRILLIC"}
#: espeak-ng knows the accents of Europe, which end here, and spells out a word with any other.
_LAST_KNOWN_LATIN = "\u017f"
#: French and Russian write 10 000, which a voice would read as ten and three noughts.
_THOUSANDS_GAP = re.compile(r"(?<=\d)[\xa0\u202f](?=\d{3})")
#: A full stop ends a sentence only before a capital. In German, "7. opa" is "the seventh opa".
_SENTENCE_START = re.compile(r"(?<=[.!?]\s)\W*\w")
#: A word in capitals would be spelt out, or shouted.
_WORD = re.compile(r"\w{3,}")
#: A voice reads a figure as it counts, "eins" or "uno", also where a noun calls for another form.
#: By language: the last digit, its word, and the table's nouns that call for it.
_BEFORE_NOUNS = {
    "de": (
        ("1", "ein", "Punkt|Würfel|Wurf|Teil|Spieler|Chip"),
        ("1", "eine", "Zahl|Klappe|Stufe"),
    ),
    "es": (
        ("1", "un", "punto|dado|jugador|número|turno|paso"),
        ("1", "una", "tirada|ficha|parte|forma|tablilla|vez|letra|jugada|cuenta|partida"),
    ),
    "fr": (("1", "une", "façon|fois|lettre|partie"),),
    "ru": (
        ("1", "одно", "очко|число|штрафное"),
        ("1", "одна", "часть|единица|дощечка|игра|фишка"),
        ("1", "одну", "фишку|игру"),
        ("2", "две", "части|единицы|дощечки|игры|фишки"),
    ),
}


class ByColour(Aloud):
    """The caller's language, which calls each button by its colour, for those who cannot read.

    Only the table's own words are changed, so a player who is called HOLD stays so. Buttons that
    share a colour keep their names.
    """

    def __init__(self, language: NullTranslations, colours: Mapping[Button, str]) -> None:
        super().__init__()
        self.add_fallback(language)
        self._colours = {
            translate(button_name(button), language): translate(colour_name(colour), language)
            for button, colour in colours.items()
            if list(colours.values()).count(colour) == 1
        }

    def gettext(self, message: str) -> str:
        return self._coloured(super().gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._coloured(super().ngettext(msgid1, msgid2, n))

    def pgettext(self, context: str, message: str) -> str:
        return self._coloured(super().pgettext(context, message))

    def _coloured(self, text: str) -> str:
        return _WORD.sub(lambda word: self._colours.get(word[0], word[0]), text)


def spoken(
    parts: Iterable[str],
    code: str,
    language: NullTranslations,
    animals: Callable[[], Mapping[str, str]],
) -> str:
    """Sentences and labels as one line in a language.

    A name that the voice cannot say gives way to its owner's animal. `animals` gives each name's,
    and is called only if there is such a word.
    """
    said = (re.sub(" +", " ", translate(part, language)).strip() for part in parts)
    text = " ".join(map(_ended, filter(None, said)))
    if not _can_say(text, code):
        for name, animal in sorted(animals().items(), key=lambda pair: -len(pair[0])):
            if not _can_say(name, code):
                text = text.replace(name, translate(animal, language))
    text = _WORD.sub(lambda word: word[0].title() if word[0].isupper() else word[0], text)
    text = _with_number_words(_THOUSANDS_GAP.sub("", text), code)
    return "".join(map(_plainer, _SENTENCE_START.sub(lambda start: start[0].upper(), text)))


def _with_number_words(text: str, code: str) -> str:
    """The catalogues have such a noun after 1 and, in Russian, after 21, 22, 31 and so on."""
    for digit, word, nouns in _BEFORE_NOUNS.get(code, ()):
        before_noun = rf"{digit}(?=\s(?:{nouns})\b)"
        text = re.sub(rf"(?<=\d){before_noun}", f"0 {word}", text)
        text = re.sub(rf"(?<!\d){before_noun}", word, text)
    return text


def _ended(text: str) -> str:
    """A label gets a full stop, at which the voice pauses."""
    return text if re.search(r"[.!?…:]\W*$", text) else f"{text}."


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _can_say(text: str, code: str) -> bool:
    known = ("LATIN", _OTHER_SCRIPT.get(code))
    return all(_script(letter) in known for letter in text if letter.isalpha())


def _plainer(letter: str) -> str:
    if letter > _LAST_KNOWN_LATIN and _script(letter) == "LATIN":
        return unicodedata.normalize("NFD", letter)[0]
    return letter
