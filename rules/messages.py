"""Words for the players, which stay English until the screen or the voice translates them.

    msg("{name} banks {points}.", name="Ann", points=7)
    plural("Throw {n} die.", "Throw {n} dice.", 2)

Write whole sentences, with a literal text and named arguments, so that Babel can extract them and
a translator can reorder them. A `Message` is a `str`, so it can be stored, printed and compared.
Joining or changing one with `+`, an f-string or a method of `str` leaves plain English, which no
language can translate: use `sentences` and `listed`. A plain `str`, such as a name, is never
translated.
"""

import re
from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from string import Formatter
from typing import Any


class Message(str):
    """Its value is the English. Make one with `msg`, `plural`, `sentences` or `listed`."""

    def __str__(self) -> str:
        """Itself, so that `str(error)` hands on the message that an error was raised with."""
        return self

    def _render(self, language: NullTranslations) -> str:
        raise NotImplementedError


class _Phrase(Message):
    text: str
    #: The English for any `n` but 1, if the words depend on a count.
    many: str | None
    context: str | None
    arguments: Mapping[str, Any]

    def _render(self, language: NullTranslations) -> str:
        if self.many is not None:
            template = language.ngettext(self.text, self.many, self.arguments["n"])
        elif self.context:
            template = language.pgettext(self.context, self.text)
        else:
            template = language.gettext(self.text)
        return _Filler(language).fill(template, self.arguments)


class _Joined(Message):
    parts: tuple[str, ...]
    separator: str

    def _render(self, language: NullTranslations) -> str:
        return self.separator.join(translate(part, language) for part in self.parts)


class Aloud(NullTranslations):
    """A language as the caller speaks it. It is given the screen's with `add_fallback`."""


class _Brief(Message):
    written: str
    aloud: str

    def _render(self, language: NullTranslations) -> str:
        return translate(self.aloud if isinstance(language, Aloud) else self.written, language)


class _Filler(Formatter):
    """Fills in a translation's arguments: messages are translated too, and numbers punctuated."""

    def __init__(self, language: NullTranslations) -> None:
        self._language = language

    def fill(self, template: str, arguments: Mapping[str, Any]) -> str:
        code, filled = self._language.info().get("language", "en")[:2], []
        for words, name, format_spec, _ in self.parse(template):
            value = self.format_field(arguments[name], format_spec or "") if name else ""
            filled += [_before(value, words, code), value]
        return "".join(filled)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, str):
            return format(translate(value, self._language), format_spec)
        text = format(value, format_spec)
        if isinstance(value, int | float):
            marks = {ord(mark): translate(mark, self._language) for mark in _NUMBER_MARKS}
            return text.translate(marks)
        return text


#: By language, the words that change with the sound after them: the end of a translation's text,
#: the start of the argument that follows it, and what that end then becomes.
_SOUND_CHANGES = {
    "es": (
        (r"\by $", r"[iíï]|h[ií](?![aeou])|y[^aeiouáéíóú\W]", "e "),
        (r"\bo $", r"h?[oó]|8|11(\d{3})*(?!\d)", "u "),
    ),
    "fr": ((r"\b([djlmnst]|qu|lorsqu|puisqu)e $", r"[aeiouàâéèêîïôœ]|h[eéè]|y[^aeiou\W]", "\\1’"),),
    "ru": (
        (r"\b(с) $", r"[сзшж][^аеёиоуыэюя\W]|щ|1\d\d(?!\d)", r"\1о "),
        (r"\b(в) $", r"[вф][^аеёиоуыэюя\W]", r"\1о "),
        (r"\b(о) $", r"[аиоуэ]", r"\1б "),
    ),
}


def _before(argument: str, words: str, language: str) -> str:
    """`words` as they are written before this argument: "Pablo e Inés", "le tour d’Anne"."""
    for end, start, changed in _SOUND_CHANGES.get(language, ()):
        if re.match(start, argument, re.IGNORECASE):
            words = re.sub(end, changed, words, flags=re.IGNORECASE)
    return words


def _phrase(text: str, many: str | None, context: str | None, arguments: Mapping[str, Any]) -> str:
    english = text if many is None or arguments["n"] == 1 else many
    phrase = _Phrase(english.format_map(arguments))
    phrase.text, phrase.many, phrase.context, phrase.arguments = text, many, context, arguments
    return phrase


def msg(text: str, /, **arguments: object) -> str:
    """A sentence or a label. `text` names its arguments as `str.format` does."""
    return _phrase(text, None, None, arguments)


def msg_in(context: str, text: str, /, **arguments: object) -> str:
    """For English that has two meanings: `msg_in("animal", "Pig")` is not the game."""
    return _phrase(text, None, context, arguments)


def plural(one: str, many: str, n: int, /, **arguments: object) -> str:
    """A sentence whose words depend on the count `n`, which it may name as `{n}`."""
    return _phrase(one, many, None, {"n": n, **arguments})


def joined(separator: str, parts: Iterable[str]) -> str:
    """`separator.join(parts)`, with each part still translatable."""
    parts = tuple(parts)
    whole = _Joined(separator.join(parts))
    whole.parts, whole.separator = parts, separator
    return whole


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return joined(" ", filter(None, parts))


def briefly(written: str, aloud: str = "") -> str:
    """Words for the screen, in place of which the caller says fewer, or none."""
    brief = _Brief(written)
    brief.written, brief.aloud = written, aloud
    return brief


def listed(things: Iterable[object], last: str = "and") -> str:
    """`1, 2 and 5`, or with `last="or"`, `1, 2 or 5`."""
    words = [str(thing) for thing in things]
    if len(words) < 2:
        return joined("", words)
    most, final = joined(", ", words[:-1]), words[-1]
    if last == "or":
        return msg("{most} or {last}", most=most, last=final)
    return msg("{most} and {last}", most=most, last=final)


def translate(text: str, language: NullTranslations) -> str:
    """`text` in a language, as a plain `str`. Only the screen, the voice and printing call this."""
    return text._render(language) if isinstance(text, Message) else text


_NUMBER_MARKS = (msg_in("between thousands", ","), msg_in("before decimals", "."))
