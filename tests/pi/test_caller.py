import io
import shutil
import subprocess
import sys
import threading
import time
import wave
from gettext import NullTranslations

import pytest

from display.words import button_name
from pi.language import LANGUAGES, load
from pi.table.voice.caller import Caller
from pi.table.voice.speech import ByColour, spoken
from pi.table.voice.voices import Espeak, Piper, VoiceError, find_voices, speakable
from rules import GAMES
from rules.blocks import colour_name
from rules.messages import msg, translate
from tests.pi.evening import QuickEvening
from tests.pseudo_language import PseudoLanguage, pseudo
from tests.systems import needs_posix
from tools.bench_calls import COLOURS, calls_of

needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")


class Echo:
    def __init__(self):
        self.free = threading.Event()
        self.free.set()
        self.began = threading.Event()

    def speak(self, text):
        self.began.set()
        self.free.wait(60)
        return text.encode()

    def close(self):
        self.free.set()


class Hoarse(Echo):
    def speak(self, text):
        raise VoiceError("no voice")


def heard(caller):
    deadline = time.monotonic() + 60
    while (speech := caller.take()) is None and caller.busy and time.monotonic() < deadline:
        time.sleep(0.005)
    return speech or caller.take()


def seconds(speech):
    with wave.open(io.BytesIO(speech)) as sound:
        return sound.getnframes() / sound.getframerate()


def test_a_slow_voice_holds_nothing_up_and_only_the_latest_call_is_heard():
    voice = Echo()
    voice.free.clear()
    caller = Caller([voice])
    caller.say("first")
    assert voice.began.wait(60)
    caller.say("second")
    caller.say("third")
    assert caller.take() is None
    voice.free.set()
    assert heard(caller) == b"third"
    caller.close()


def test_a_voice_that_fails_gives_way_to_the_next_and_then_to_silence():
    caller = Caller([Hoarse(), Echo()])
    caller.say("hello")
    assert heard(caller) == b"hello"
    caller.close()
    caller = Caller([Hoarse()])
    caller.say("hello")
    assert heard(caller) is None
    assert not caller.available
    caller.close()


def test_the_turn_the_roll_and_what_it_did_are_called():
    with QuickEvening("pig", caller=True) as evening:
        calls = []
        evening.table.stage.caller.say = calls.append
        for faces in ((3, 4), (2, 2), (1, 5)):
            evening.throw(*faces)
            evening.end_beat()
        evening.long_press()
    assert list(filter(None, calls)) == [
        "3 and 4 make 7.",
        "Throw again, or press red.",
        "That is 11 this turn.",
        "A one! No points.",
        "Ben's turn.",
        "Paused. Back to the game.",
    ]


def test_the_screen_and_the_caller_take_the_colours_that_are_set():
    with QuickEvening("pig", caller=True, hold_colour="blue") as evening:
        calls = []
        evening.table.stage.caller.say = calls.append
        evening.throw(3, 4)
        evening.end_beat()
        blue = evening.table.stage.window.pixels()
        evening.table.preferences.change(hold_colour="red")
        evening.wait()
        assert evening.table.stage.window.pixels() != blue
    assert calls[-1] == "Throw again, or press blue."


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_button_is_called_by_its_name_in_any_language(code):
    language = load(code)
    aloud = ByColour(language, COLOURS)
    for button, colour in COLOURS.items():
        name = translate(button_name(button), language)
        for text in (button_name(button), *GAMES["pig"].how_to_play):
            assert name not in translate(text, aloud)
        assert translate(button_name(button), aloud) == translate(colour_name(colour), language)


def test_players_and_buttons_of_one_colour_keep_their_names():
    aloud = ByColour(NullTranslations(), COLOURS | {"stay": "green"})
    parts = [msg("{name} wins!", name="HOLD"), msg("Press ROLL to take it."), button_name("hold")]
    assert spoken(parts, "en", aloud, dict) == "Hold wins! Press Roll to take it. Red."


@needs_espeak
@pytest.mark.parametrize("game", GAMES)
def test_an_ordinary_call_takes_under_three_seconds(game, tmp_path):
    """This is the length of the speech, which is the same on any machine."""
    (voice,) = find_voices("", tmp_path)
    calls = {text for kind, text in calls_of(game, "en", moves=40) if kind == "ordinary"}
    longest = sorted(calls, key=len)[-3:]
    assert max(seconds(voice.speak(text)) for text in longest) < 3


@needs_espeak
@pytest.mark.parametrize("name", ["OPA", "tom", "'opa'"])
def test_a_number_before_a_full_stop_is_no_ordinal(name):
    parts = [msg("That makes {total}.", total=7), msg("{name} wins!", name=name)]
    text = speakable(spoken(parts, "de", load("de"), dict))
    command = ["espeak-ng", "-q", "-x", "-v", "de", "--stdin"]
    sounds = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    assert sounds.splitlines()[0].endswith("z'i:b@n")


@pytest.mark.parametrize(
    ("code", "written", "said"),
    [
        ("de", "1 Punkt. 1 Klappe, 11 Punkte und 1.", "ein Punkt. Eine Klappe, 11 Punkte und 1."),
        ("es", "Queda 1 tirada y 1 dado. 1 y 2.", "Queda una tirada y un dado. 1 y 2."),
        ("fr", "Il y a 1 façon.", "Il y a une façon."),
        ("ru", "Это 21 очко, 2 фишки и 2 очка.", "Это 20 одно очко, две фишки и 2 очка."),
    ],
)
def test_a_number_before_a_noun_agrees_with_it(code, written, said):
    assert spoken([written], code, NullTranslations(), dict) == said


def test_speech_reaches_the_window():
    with QuickEvening("pig", caller=True) as evening:
        played = []
        evening.table.stage.caller, evening.table.stage.window.say = Caller([Echo()]), played.append
        evening.throw(3, 4)
        deadline = time.monotonic() + 60
        while not played and time.monotonic() < deadline:
            time.sleep(0.005)
            evening.wait()
        evening.table.stage.caller.close()
    assert played[0].startswith(b"3 and 4 make 7.")


def test_a_name_cannot_command_an_engine():
    assert speakable("[[h@loU]]\n<audio src='x'/> HOLD") == "h@loU audio src='x'/ hold"


@needs_espeak
def test_espeak_speaks_a_name_that_looks_like_a_flag(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (voice,) = find_voices("", tmp_path)
    assert 1 < seconds(voice.speak("-w out.wav Zoë's turn.")) < 10
    assert list(tmp_path.iterdir()) == []


def test_a_missing_engine_is_a_voice_error(tmp_path):
    for voice in (Espeak(str(tmp_path / "no"), "en"), Piper(str(tmp_path / "no"), tmp_path)):
        with pytest.raises(VoiceError):
            voice.speak("hello")
        voice.close()


@needs_posix
def test_piper_is_started_once_and_preferred(tmp_path, monkeypatch):
    program = tmp_path / "piper"
    program.write_text(
        f"#!{sys.executable}\n"
        "import pathlib, sys\n"
        "print('loading', file=sys.stderr, flush=True)\n"
        "for number, line in enumerate(sys.stdin):\n"
        "    path = pathlib.Path(sys.argv[-1], f'{number}.wav')\n"
        "    path.write_text(f'{number} {line.strip()}')\n"
        "    print('Wrote', path, file=sys.stderr, flush=True)\n"
    )
    program.chmod(0o755)
    (tmp_path / "voice.onnx").touch()
    monkeypatch.setattr(shutil, "which", lambda name, path=None: str(tmp_path / name))
    voice = find_voices("", tmp_path)[0]
    assert [voice.speak("one"), voice.speak("two")] == [b"0 one", b"1 two"]
    voice.close()


@pytest.mark.parametrize(
    ("code", "name", "said"),
    [
        ("en", "奶奶", "Owl"),
        ("en", "שרה", "Owl"),
        ("de", "محمد", "Owl"),
        ("fr", "प्रिया", "Owl"),
        ("ru", "민준", "Owl"),
        ("en", "Маша", "Owl"),
        ("ru", "Маша", "Маша"),
        ("ru", "Niccolò", "Niccolò"),
        ("en", "Şükrü", "Şükrü"),
        ("en", "Nguyễn", "Nguyen"),
    ],
)
def test_the_animal_is_spoken_where_the_voice_cannot_say_the_name(code, name, said):
    parts = (msg("{name} wins!", name=name), "", name)
    animals = {name: "Owl", "Ann": "Fox"}
    assert spoken(parts, code, NullTranslations(), lambda: animals) == f"{said} wins! {said}."


def test_the_table_calls_a_player_by_their_animal():
    with QuickEvening("pig", players="Ann,奶奶", caller=True) as evening:
        calls = []
        evening.table.stage.caller.say = calls.append
        evening.throw(1, 5)
        evening.end_beat()
        animal = evening.view.players[1].animal.title()
    assert calls[-1].endswith(f"{animal}'s turn.")


@pytest.mark.parametrize(
    ("setting", "code", "chosen"),
    [
        ("", "en", ["en_US-a.onnx", "en"]),
        ("", "de", ["de_DE-b.onnx", "de"]),
        ("", "ru", ["ru"]),
        ("en-us", "en", ["en-us", "en"]),
        ("de+f3", "en", ["de+f3", "en"]),
        ("de+f3", "de", ["de+f3", "de"]),
        ("en-us", "fr", ["fr"]),
        ("en_US-a.onnx", "de", ["de_DE-b.onnx", "de"]),
    ],
)
def test_the_voice_follows_the_language(setting, code, chosen, tmp_path, monkeypatch):
    for model in ("de_DE-b.onnx", "en_US-a.onnx"):
        (tmp_path / model).touch()
    monkeypatch.setattr(shutil, "which", lambda name, path=None: name)
    monkeypatch.setattr("pi.table.voice.voices.Piper", lambda program, model: model.name)
    monkeypatch.setattr("pi.table.voice.voices.Espeak", lambda program, voice: voice)
    assert find_voices(setting, tmp_path, code) == chosen


@needs_espeak
@pytest.mark.parametrize("code", LANGUAGES)
def test_espeak_has_every_language(code, tmp_path):
    assert seconds(find_voices("", tmp_path, code)[-1].speak("1, 2, 3.")) > 0.5


def test_a_change_of_language_reaches_the_screen_and_the_voice(monkeypatch):
    monkeypatch.setattr("pi.language.load", {"en": NullTranslations(), "de": PseudoLanguage()}.get)
    with QuickEvening(caller=True) as evening:
        stage, calls = evening.table.stage, []
        english, asked = stage.caller, []
        stage._find_voices = lambda code: asked.append(code) or [Echo()]
        evening.table.preferences.change(language="de")
        evening.wait()
        stage.caller.say = calls.append
        stage.say(msg("Back"))
        assert (asked, calls) == (["de"], [pseudo("Back") + "."])
        assert stage.caller is not english
        assert pseudo("Next") in evening.screen


def test_a_large_number_is_spoken_as_one():
    parts = [msg("{points:,}", points=10_000), "1, 200"]
    assert translate(parts[0], load("ru")) == "10\xa0000"
    assert spoken(parts, "ru", load("ru"), dict) == "10000. 1, 200."
