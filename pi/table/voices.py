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
from pathlib import Path
from typing import Protocol

#: Seconds that an engine may take over one call, loading its voice included.
PATIENCE = 30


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


class Espeak:
    def __init__(self, program: str, voice: str) -> None:
        self._command = [program, "-v", voice, "-s", "165", "-z", "-b", "1", "--stdin"]

    def speak(self, text: str) -> bytes:
        # Through a file, because the header that it writes to a pipe has no true length.
        try:
            with tempfile.TemporaryDirectory(prefix="dice-table-") as folder:
                path = Path(folder, "call.wav")
                subprocess.run(
                    [*self._command, "-w", str(path)],
                    input=text.encode(),
                    capture_output=True,
                    check=True,
                    timeout=PATIENCE,
                )
                return path.read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            raise VoiceError(f"espeak-ng: {error}") from error

    def close(self) -> None:
        return


class Piper:
    """Kept running, because loading a voice takes far longer than speaking a sentence."""

    def __init__(self, program: str, model: Path) -> None:
        self._command = [program, "--model", str(model)]
        self._running: tuple[subprocess.Popen[bytes], Path] | None = None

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
            raise VoiceError(f"piper: {error}") from error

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
            [*self._command, "--output_dir", str(folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self._running = process, folder
        return self._running

    @staticmethod
    def _exchange(process: subprocess.Popen[bytes], folder: Path, text: str) -> bytes:
        """Piper writes a file for each line, and names it when it is whole."""
        assert process.stdin and process.stdout
        process.stdin.write(text.encode() + b"\n")
        line = b""
        for line in process.stdout:
            if line.strip().endswith(b".wav"):
                for path in folder.glob("*.wav"):
                    speech = path.read_bytes()
                    path.unlink()
                    return speech
        raise VoiceError(f"piper stopped: {line.decode(errors='replace').strip()}")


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
    if espeak := shutil.which("espeak-ng"):
        if setting and not is_model:
            voices.append(Espeak(espeak, setting))
        voices.append(Espeak(espeak, code))
    return voices


def _language_of(voice: str) -> str:
    """Both engines start a voice's name with it: `de_DE-thorsten-low.onnx`, `fr-be`, `es+f3`."""
    named = re.match(r"([a-z]{2})(?:$|[-_+])", voice)
    return named[1] if named else "en"
