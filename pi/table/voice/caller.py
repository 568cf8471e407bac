"""The caller: turns the latest sentence into speech on a thread, so that play never waits."""

import logging
import threading
from collections.abc import Sequence

from pi.table.voice.voices import Voice, VoiceError, speakable

log = logging.getLogger(__name__)


class Caller:
    """A new call replaces any not yet spoken. A voice that fails gives way to the next."""

    def __init__(self, voices: Sequence[Voice] = ()) -> None:
        self._voices = list(voices)
        self._news = threading.Condition()
        self._text: str | None = None
        self._speech: bytes | None = None
        self._working = False
        self._closed = False
        self._thread: threading.Thread | None = None

    @property
    def available(self) -> bool:
        return bool(self._voices)

    @property
    def busy(self) -> bool:
        """Whether a call has yet to be handed over."""
        with self._news:
            return self._working or self._text is not None or self._speech is not None

    def say(self, text: str) -> None:
        text = speakable(text)
        if not self._voices or not any(letter.isalnum() for letter in text):
            return
        with self._news:
            self._text = text
            self._news.notify()
        if not self._thread:
            self._thread = threading.Thread(target=self._work, name="caller", daemon=True)
            self._thread.start()

    def take(self) -> bytes | None:
        """Speech that is ready to be played, once."""
        with self._news:
            speech, self._speech = self._speech, None
            return speech

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify()
        if self._thread:
            self._thread.join(1)
        for voice in self._voices:
            voice.close()

    def _work(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._closed or self._text is not None)
                if self._closed or self._text is None:
                    return
                text, self._text, self._working = self._text, None, True
            speech = self._speak(text)
            with self._news:
                self._speech = speech if self._text is None else None
                self._working = False

    def _speak(self, text: str) -> bytes | None:
        while self._voices and not self._closed:
            try:
                return self._voices[0].speak(text)
            except VoiceError as error:
                log.warning("A voice has failed: %s", error)
                self._voices.pop(0).close()
        return None
