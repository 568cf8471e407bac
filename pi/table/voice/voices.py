"""Speech engines: a sentence in, a WAV file's bytes out.

Text goes to an engine on its standard input, never on a command line, so that a player's name
can only ever be spoken.
"""

import contextlib
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path
from typing import Protocol

SYSTEM: str = sys.platform
#: Seconds that an engine may take over one call, loading its voice included.
PATIENCE = 30
#: macOS lists joke voices first. These are its plain ones.
_MAC_FAVOURITES = ("Samantha", "Daniel", "Anna", "Mónica", "Paulina", "Thomas", "Milena")
#: For Windows PowerShell, as one command line. It has no double quotes, which would be mangled.
_WINDOWS_SCRIPT = """
$ErrorActionPreference = 'Stop';
Add-Type -AssemblyName System.Speech;
$speaker = New-Object System.Speech.Synthesis.SpeechSynthesizer;
$voices = @($speaker.GetInstalledVoices() | Where-Object {
    $_.Enabled -and $_.VoiceInfo.Culture.TwoLetterISOLanguageName -eq 'LANGUAGE' });
if ($voices.Count -eq 0) { [Console]::WriteLine('Windows has no voice for LANGUAGE'); exit 1 };
$speaker.SelectVoice($voices[0].VoiceInfo.Name);
$lines = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8);
while ($null -ne ($line = $lines.ReadLine())) {
    $speaker.SetOutputToWaveFile([IO.Path]::GetFullPath('call.wav'));
    $speaker.Speak($line);
    $speaker.SetOutputToNull();
    [Console]::WriteLine('call.wav') }
"""


class VoiceError(Exception):
    pass


class Voice(Protocol):
    def speak(self, text: str) -> bytes: ...

    def close(self) -> None: ...


def speakable(text: str) -> str:
    """One line, without the marks that engines take for commands: `[[phonemes]]` and `<tags>`."""
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    # Capitals would be spelt out, or shouted.
    plain = re.sub(r"\w{3,}", lambda word: word[0].lower() if word[0].isupper() else word[0], plain)
    return " ".join(re.sub(r"[\[\]<>]", " ", plain).split())


class _OneCallAtATime:
    """An engine that is started for each call. Its last word is the file to write."""

    def __init__(self, *command: str) -> None:
        self._command = command

    def speak(self, text: str) -> bytes:
        # Through a file, because a header that is written to a pipe has no true length.
        try:
            with tempfile.TemporaryDirectory(prefix="dice-table-") as folder:
                path = Path(folder, "call.wav")
                subprocess.run(
                    [*self._command, str(path)],
                    input=text.encode(),
                    capture_output=True,
                    check=True,
                    timeout=PATIENCE,
                )
                return path.read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            raise VoiceError(f"{Path(self._command[0]).name}: {error}") from error

    def close(self) -> None:
        return


class Espeak(_OneCallAtATime):
    def __init__(self, program: str, voice: str) -> None:
        super().__init__(program, "-v", voice, "-s", "165", "-z", "-b", "1", "--stdin", "-w")


class MacVoice(_OneCallAtATime):
    def __init__(self, program: str, voice: str) -> None:
        super().__init__(program, "-v", voice, "--data-format=LEI16@22050", "-f", "-", "-o")


class _KeptRunning(ABC):
    """An engine that takes far longer to load its voice than to speak a sentence.

    For each line that it reads it writes a file, and names that when it is whole.
    """

    def __init__(self, program: str) -> None:
        self._program = program
        self._running: tuple[subprocess.Popen[bytes], Path] | None = None

    @abstractmethod
    def _arguments(self, folder: Path) -> list[str]:
        """`folder` is where the files go. The engine is started in it."""

    def speak(self, text: str) -> bytes:
        try:
            process, folder = self._running or self._start()
            watchdog = threading.Timer(PATIENCE, process.kill)
            watchdog.daemon = True
            watchdog.start()
            try:
                return self._exchange(process, folder, text)
            finally:
                watchdog.cancel()
        except OSError as error:
            raise VoiceError(f"{Path(self._program).name}: {error}") from error

    def close(self) -> None:
        running, self._running = self._running, None
        if running:
            process, folder = running
            with contextlib.suppress(OSError), process:
                process.kill()
            shutil.rmtree(folder, ignore_errors=True)

    def _start(self) -> tuple[subprocess.Popen[bytes], Path]:
        folder = Path(tempfile.mkdtemp(prefix="dice-table-"))
        process = subprocess.Popen(
            [self._program, *self._arguments(folder)],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self._running = process, folder
        return self._running

    def _exchange(self, process: subprocess.Popen[bytes], folder: Path, text: str) -> bytes:
        assert process.stdin and process.stdout
        process.stdin.write(text.encode() + b"\n")
        line = b""
        for line in process.stdout:
            if line.strip().endswith(b".wav"):
                for path in folder.glob("*.wav"):
                    speech = path.read_bytes()
                    path.unlink()
                    return speech
        said = line.decode(errors="replace").strip()
        raise VoiceError(f"{Path(self._program).name} stopped: {said}")


class Piper(_KeptRunning):
    def __init__(self, program: str, model: Path) -> None:
        super().__init__(program)
        self._model = model.absolute()

    def _arguments(self, folder: Path) -> list[str]:
        return ["--model", str(self._model), "--output_dir", str(folder)]


class WindowsVoice(_KeptRunning):
    def __init__(self, program: str, code: str) -> None:
        super().__init__(program)
        self._script = _WINDOWS_SCRIPT.replace("LANGUAGE", code).replace("\n", " ")

    def _arguments(self, folder: Path) -> list[str]:
        return ["-NoProfile", "-NonInteractive", "-Command", self._script]


def find_voices(setting: str, folder: Path, code: str = "en") -> list[Voice]:
    """The installed engines for the language `code`, best first.

    `setting` is a Piper model's path, an espeak-ng voice, or empty for any model in `folder`. It
    is passed over while the table speaks a language that is neither English nor the voice's own.
    """
    if code not in ("en", _language_of(Path(setting).name)):
        setting = ""
    is_model = setting.endswith(".onnx")
    models = [folder / Path(setting).expanduser()] if is_model else []
    if not setting:
        models = [one for one in sorted(folder.glob("*.onnx")) if _language_of(one.name) == code]
    voices: list[Voice] = []
    piper = shutil.which("piper", path=Path(sys.executable).parent) or shutil.which("piper")
    if piper and models:
        voices.append(Piper(piper, models[0]))
    espeak = shutil.which("espeak-ng")
    if espeak and setting and not is_model:
        voices.append(Espeak(espeak, setting))
    voices += _system_voices(code)
    if espeak:
        voices.append(Espeak(espeak, code))
    return voices


def _system_voices(code: str) -> list[Voice]:
    """The voice that Windows or macOS already has."""
    if SYSTEM == "win32" and (powershell := shutil.which("powershell")):
        return [WindowsVoice(powershell, code)]
    if SYSTEM == "darwin" and (say := shutil.which("say")):
        names = [name for name, language in _mac_voices(say) if language == code]
        names.sort(key=lambda name: not name.startswith(_MAC_FAVOURITES))
        return [MacVoice(say, name) for name in names[:1]]
    return []


@cache
def _mac_voices(say: str) -> list[tuple[str, str]]:
    """Names and languages, from lines such as `Anna    de_DE    # Hallo!`."""
    try:
        listed = subprocess.run([say, "-v", "?"], capture_output=True, timeout=PATIENCE).stdout
    except (OSError, subprocess.SubprocessError):
        return []
    return re.findall(r"(?m)^(.+?) +([a-z]{2})[_-]\w+ +#", listed.decode(errors="replace"))


def _language_of(voice: str) -> str:
    """Both engines start a voice's name with it: `de_DE-thorsten-low.onnx`, `fr-be`, `es+f3`."""
    named = re.match(r"([a-z]{2})(?:$|[-_+])", voice)
    return named[1] if named else "en"
