"""The voices of Windows and macOS, with small scripts in place of their programs."""

import json
import shutil
import subprocess
import sys

import pytest

from pi.table.voice import voices

NAME = "Zoë'; exit; '$(x)"
SAY = """
if words == ["-v", "?"]:
    print("Albert              en_US    # Hello!")
    print("Eddy (German (Germany)) de_DE    # Hallo!")
    print("Anna                de_DE    # Hallo!")
    print("Samantha (Enhanced) en_US    # Hello!")
else:
    write(words[-1], sys.stdin.buffer.read())
"""
POWERSHELL = """
for line in sys.stdin.buffer:
    write("call.wav", line.strip())
    print("call.wav", flush=True)
"""
PRELUDE = """
import json, pathlib, sys
words = sys.argv[1:]
def write(path, text):
    pathlib.Path(path).write_text(json.dumps([words, text.decode()]))
"""


@pytest.fixture
def computer(monkeypatch, tmp_path):
    def install(system, program, script):
        (stand_in := tmp_path / program).write_text(PRELUDE + script)
        start = subprocess.Popen
        monkeypatch.setattr(voices, "SYSTEM", system)
        monkeypatch.setattr(shutil, "which", lambda name, **_: name == program and str(stand_in))
        monkeypatch.setattr(
            subprocess, "Popen", lambda cmd, **k: start([sys.executable, *cmd], **k)
        )

    return install


@pytest.mark.parametrize(("code", "name"), [("en", "Samantha (Enhanced)"), ("de", "Anna")])
def test_a_mac_speaks_with_its_plain_voice_for_the_language(computer, tmp_path, code, name):
    computer("darwin", "say", SAY)
    (voice,) = voices.find_voices("", tmp_path, code)
    words, text = json.loads(voice.speak(NAME))
    assert (words[:2], text) == (["-v", name], NAME)
    assert voices.find_voices("", tmp_path, "ru") == []


def test_windows_is_given_each_call_as_text_and_never_as_a_command(computer, tmp_path):
    computer("win32", "powershell", POWERSHELL)
    (voice,) = voices.find_voices("", tmp_path, "ru")
    (words, first), (_, second) = (json.loads(voice.speak(text)) for text in (NAME, "Маша"))
    voice.close()
    assert (first, second) == (NAME, "Маша")
    assert "-eq 'ru'" in words[-1] and not {'"', "\n", "ë"} & set(words[-1])
