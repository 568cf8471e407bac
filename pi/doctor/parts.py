"""Checks of the table's parts: buttons, screen, sound, and the reading of dice."""

import contextlib
import os
import statistics
import time
from collections.abc import Iterator

import cv2

from display import DisplayError, Window, outputs
from display.monitor import CARD_VARIABLE
from display.sound import Speaker, choices
from hardware.mock import MockCamera
from pi import paths, rig
from pi.doctor.finding import Finding
from pi.settings import Settings
from pi.table.voice.voices import VoiceError, find_voices
from vision.pictures import quiet_decoders
from vision.reader import Reader

#: Above this many seconds a read, rolls are counted late.
SLOWEST_READ = 0.3


@contextlib.contextmanager
def buttons(settings: Settings) -> Iterator[Finding]:
    """The tray's light is on for as long as this lasts."""
    with contextlib.closing(rig.open_panel(settings)) as panel:
        pins = ", ".join(
            f"{k.upper()} on GPIO {v}" for k, v in rig.wiring(settings).buttons.items()
        )
        if panel.fault:
            yield Finding("buttons", False, panel.fault.problem, panel.fault.fix)
        elif panel.mock:
            yield Finding("buttons", None, "Mock pins. The keys are Space, S and H.")
        elif down := panel.stuck(0):
            fix = "Use the button's COM and NO terminals, not NC, and check for a short to ground."
            yield Finding("buttons", False, f"Held down: {', '.join(down).upper()}.", fix)
        else:
            yield Finding("buttons", True, f"{pins}; none is stuck.")


def screen() -> Finding:
    try:
        with quiet_decoders(), Window(sounds=False) as window:
            driver, (width, height) = window.driver, window.size
    except DisplayError as error:
        problem, _, fix = str(error).partition(". ")
        return Finding("screen", False, problem + ".", fix or "Plug a screen in and switch it on.")
    if driver in ("dummy", "offscreen"):
        return Finding(
            "screen", None, f"SDL's {driver} driver shows nothing.", "Unset SDL_VIDEODRIVER."
        )
    where = f", on {_connector()}" if driver == "kmsdrm" else ""
    return Finding("screen", True, f"{width}x{height}, through {driver}{where}.")


def held_outputs(settings: Settings) -> Iterator[Finding]:
    """What can be told of the screen and the sound without taking them from the running table."""
    yield Finding("screen", None, f"The table draws on {_connector()}.")
    cards = ", ".join(f"{card.name} ({card.socket})" for card in outputs.sound_cards())
    yield Finding(
        "sound", None, f"Set to {settings.sound_device}; the cards are: {cards or 'none'}."
    )


def _connector() -> str:
    screens = outputs.screens()
    if chosen := os.environ.get(CARD_VARIABLE):
        return f"/dev/dri/card{chosen}, as {CARD_VARIABLE} says"
    return f"{screens[0].name} of /dev/dri/card{screens[0].card}" if screens else "no screen"


def sound(settings: Settings) -> Finding:
    """A table may well have no speaker, so that is a fault only if the caller is on."""
    with quiet_decoders():  # ALSA prints a page of its own
        speaker = Speaker(0.0, settings.sound_device)
        audible, card = speaker.audible, speaker.card
        speaker.close()
    if not audible:
        fix = "For sound, plug in a USB speaker or a screen that has one; aplay -l lists them."
        return Finding("sound", False if settings.caller else None, "No sound device opens.", fix)
    said = f"{card.name} ({card.socket}) opens." if card else "The computer's default device opens."
    wanted = settings.sound_device
    if choices() and wanted.casefold() not in ("auto", card.name.casefold() if card else ""):
        fix = "Plug it in, or choose another speaker in Settings."
        return Finding("sound", False, f"{wanted} is missing or refuses. {said}", fix)
    return Finding("sound", True, said)


def voice(settings: Settings) -> Finding:
    said = "No speech engine was found."
    for engine in find_voices(settings.voice, paths.voices_folder(), settings.language):
        try:
            with contextlib.closing(engine):
                engine.speak("Six")
        except VoiceError as error:
            said = f"The speech engine fails ({error})."
        else:
            return Finding("voice", True, f"{type(engine).__name__} speaks.")
    fix = "Install espeak-ng for the caller. On a Pi or Debian: sudo apt install espeak-ng"
    return Finding("voice", False if settings.caller else None, said, fix)


def reading() -> Finding:
    """Reads drawn dice, so that the answer is known and no camera is needed."""
    mock, reader, seconds = MockCamera(seed=1), Reader("below"), []
    throw = mock.throw(3, 0.0)
    picture = mock.capture(throw.rest).picture
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        for _ in range(6):  # The first read finds the dice's size, and the median leaves it out.
            began = time.process_time()
            faces = [die.face for die in reader.read(picture).dice]
            seconds.append(time.process_time() - began)
    finally:
        cv2.setNumThreads(threads)
    if sorted(map(str, faces)) != sorted(map(str, throw.faces)):
        fix = "Install dice-table again: its model or OpenCV is damaged."
        return Finding("reading", False, "Three drawn dice were misread.", fix)
    usual = statistics.median(seconds)
    said = f"Three drawn dice in an 800x600 picture take {1000 * usual:.0f} ms on one core."
    if usual > SLOWEST_READ:
        fix = "Use a Pi 4 or 5, and check its power supply and cooling: it slows when hot."
        return Finding("reading", False, said, fix)
    return Finding("reading", True, said)
