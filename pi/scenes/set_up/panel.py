"""Set-up's steps for the buttons, the screen and the speaker."""

from dataclasses import replace

from display import sound
from display.events import Button
from display.views import Buttons, Check, View
from display.words import button_name
from pi.scenes.set_up.course import Step
from pi.table.menu import GO_ON
from pi.table.speakers import speaker_name
from rules.messages import msg

TURNING = Buttons(msg("It is right"), msg("Turn left"), msg("Turn right"))
#: Seconds between chimes. A television can take two to wake its speakers.
CHIME_TIME = 2.5
#: The volume, in percent, below which a chime might go unheard.
AUDIBLE = 40

_BUTTONS: tuple[Button, ...] = ("roll", "stay", "hold")


def turned(degrees: int, button: Button) -> int:
    return (degrees + (90 if button == "hold" else -90)) % 360


class ButtonTest(Step):
    title = msg("Welcome! Press each button")
    _pressed: frozenset[Button] = frozenset()

    def view(self) -> View:
        roll, stay, hold = ("" if name in self._pressed else msg("Press me") for name in _BUTTONS)
        page = self.page(
            Buttons(GO_ON if self._all else roll, stay, hold),
            msg("If one does nothing, check its two wires."),
            msg("If it ticks another's name, swap their wires."),
            art="button",
        )
        checks = (Check(button_name(name), name in self._pressed or None) for name in _BUTTONS)
        return replace(page, checks=tuple(checks))

    @property
    def _all(self) -> bool:
        return len(self._pressed) == len(_BUTTONS)

    def press(self, button: Button) -> None:
        self.stage.cue("tick")
        if self._all and button == "roll":
            self._course.go_on()
        self._pressed |= {button}


class ScreenTurn(Step):
    title = msg("Is this the right way up?")

    def view(self) -> View:
        return self.page(TURNING, msg("Turn the screen until the fox's ears point up."), art="fox")

    def press(self, button: Button) -> None:
        if button == "roll":
            self._course.go_on()
        else:
            self._preferences.change(rotation=turned(self.stage.window.rotation, button))


class SoundTest(Step):
    """Chimes on one sound card after another, until somebody hears it."""

    title = msg("Can you hear a chime?")
    _silent = False
    _due = 0.0
    _tried: frozenset[str] = frozenset()

    def view(self) -> View:
        if self._silent:
            return self.page(
                Buttons(GO_ON, "", msg("Try again")),
                msg("Plug in a USB speaker, or turn up the screen's own volume."),
                msg("The table works without sound, too."),
                art="quiet",
            )
        speaker = self.stage.window.speaker
        page = self.page(
            Buttons(msg("Yes"), msg("No"), msg("No")),
            msg("If not, the table tries its other speakers."),
            art="sound",
        )
        return replace(page, status=speaker_name(speaker.card) if speaker and speaker.card else "")

    def tick(self) -> None:
        speaker = self.stage.window.speaker
        if speaker and not self._silent and self.stage.now >= self._due:
            self._due = self.stage.now + CHIME_TIME
            if self._preferences.now.volume < AUDIBLE:
                self._preferences.change(volume=AUDIBLE)
            speaker.chime("round")

    def press(self, button: Button) -> None:
        speaker, self._due = self.stage.window.speaker, 0.0
        if button == "roll":
            self._course.go_on()
        elif not self._silent:
            self._tried |= {speaker.card.name} if speaker and speaker.card else set()
            self._try_another()
        elif button == "hold":
            self._silent, self._tried = False, frozenset()
            if speaker:  # A speaker may have been plugged in meanwhile.
                speaker.use(self._preferences.now.sound_device)

    def _try_another(self) -> None:
        left = [card.name for card in sound.choices() if card.name not in self._tried]
        self._tried |= set(left[:1])
        self._silent = not left
        self._preferences.change(sound_device=left[0] if left else "auto")
