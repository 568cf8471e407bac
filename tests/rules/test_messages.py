import copy
import json
import pickle
from gettext import NullTranslations

import pytest

from rules.messages import joined, listed, msg, msg_in, plural, sentences, translate
from tests.pseudo_language import PseudoLanguage, bypassed, pseudo


class Backwards(PseudoLanguage):
    """Three plural forms, its own order of words and its own marks in numbers."""

    def gettext(self, message):
        words = {
            "{name} banks {points:,}.": "{points:,}: {name}",
            "{most} and {last}": "{most}&{last}",
        }
        return words.get(message, message.upper() if "{" not in message else message)

    def pgettext(self, context, message):
        return {"between thousands": ".", "before decimals": ","}.get(context, f"<{context}>")

    def ngettext(self, one, many, n):
        return ("one {n}", "few {n}", "many {n}")[0 if n % 10 == 1 else 1 if n % 10 < 5 else 2]


def test_a_message_is_its_english():
    message = msg("{name} banks {points:,}.", name="Ann", points=1200)
    assert isinstance(message, str)
    assert json.dumps(message) == '"Ann banks 1,200."'
    assert [plural("{n} die", "{n} dice", n) for n in (0, 1, 2)] == ["0 dice", "1 die", "2 dice"]


def test_a_language_orders_the_arguments_and_punctuates_the_numbers():
    message = msg("{name} banks {points:,}.", name="A.B, C", points=1200.5)
    assert translate(message, Backwards()) == "1.200,5: A.B, C"


def test_a_language_has_its_own_plurals_and_contexts():
    counts = [translate(plural("{n} die", "{n} dice", n), Backwards()) for n in (21, 3, 7)]
    assert counts == ["one 21", "few 3", "many 7"]
    assert translate(msg_in("animal", "Pig"), Backwards()) == "<animal>"


def test_messages_inside_others_are_translated_and_plain_text_is_not():
    whole = sentences(listed([msg("fox"), "Ann", msg("owl")]), "", joined("/", [msg("a"), "b"]))
    assert whole == "fox, Ann and owl a/b"
    assert translate(whole, Backwards()) == "FOX, Ann&OWL A/b"
    assert translate("fox", Backwards()) == "fox"


class Spoken(NullTranslations):
    def __init__(self, code, template):
        super().__init__()
        self._info, self._template = {"language": code}, template

    def gettext(self, message):
        return self._template


@pytest.mark.parametrize(
    ("code", "template", "last", "said"),
    [
        ("es", "Pablo y {last}", "Inés", "Pablo e Inés"),
        ("es", "Pablo y {last}", "HILDA", "Pablo e HILDA"),
        ("es", "Pablo y {last}", "Yvonne", "Pablo e Yvonne"),
        ("es", "Pablo y {last}", "Yolanda", "Pablo y Yolanda"),
        ("es", "agua y {last}", "hielo", "agua y hielo"),
        ("es", "Hoy {last}", "Inés", "Hoy Inés"),
        ("es", "siete o {last}", "ocho", "siete u ocho"),
        ("es", "7 o {last}", 8, "7 u 8"),
        ("es", "10 o {last}", 11, "10 u 11"),
        ("es", "10 o {last}", 110, "10 o 110"),
        ("es", "Ana o {last}", "Óscar", "Ana u Óscar"),
        ("fr", "le tour de {last}", "Émile", "le tour d’Émile"),
        ("fr", "Que {last} lance", "Anne", "Qu’Anne lance"),
        ("fr", "le tour de {last}", "Yann", "le tour de Yann"),
        ("fr", "plus de {last}", 11, "plus de 11"),
        ("fr", "on regarde {last}", "Anne", "on regarde Anne"),
        ("ru", "с {last}", 100, "со 100"),
        ("ru", "с {last}", 1000, "с 1000"),
        ("de", "Pablo y {last}", "Inés", "Pablo y Inés"),
    ],
)
def test_a_word_follows_the_sound_after_it(code, template, last, said):
    assert translate(msg("{last}", last=last), Spoken(code, template)) == said


def test_a_name_is_left_as_it_is_written():
    both = listed(["Ana y ", "Inés"], "or")
    assert translate(both, Spoken("es", "{most}{last}")) == "Ana y Inés"


def test_a_name_is_never_taken_for_a_template():
    message = msg("{name} banks {points:,}.", name="{points} {0.__class__}", points=7)
    assert translate(message, Backwards()) == "7: {points} {0.__class__}"


def test_a_message_survives_an_error_and_a_copy():
    message = sentences(msg("fox"))
    for same in (
        str(ValueError(message)),
        copy.deepcopy(message),
        pickle.loads(pickle.dumps(message)),
    ):
        assert translate(same, Backwards()) == "FOX"


def test_the_pseudo_language_is_longer_and_shows_what_bypassed_it():
    message = msg("{name} throws again.", name="Ann")
    drawn = [translate(words, PseudoLanguage()) for words in (message, f"{message}!", "12")]
    assert len(drawn[0]) > 1.2 * len(message)
    assert bypassed(drawn, ["Ann"]) == ["Ann throws again.!"]
    assert pseudo("{name}") == "{name}"
