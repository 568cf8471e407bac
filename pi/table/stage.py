"""Scenes, and the stage on which they lie in a stack and share a clock, chimes and a voice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import get_args

from display import Window
from display.events import Button
from display.motion import Cue
from display.views import View
from pi import language
from pi.table.camera.feed import ReadingSettings, TrackedFrame
from pi.table.preferences import Preferences
from pi.table.voice.caller import Caller
from pi.table.voice.speech import ByColour, spoken
from pi.table.voice.voices import Voice
from vision.tray import Wanted

BUTTONS: tuple[Button, ...] = get_args(Button)


class Scene(ABC):
    """One screen, and what the buttons do on it. Only the top scene is shown or told anything."""

    #: Whether the scene has slow work in hand, and would like to be ticked without a pause.
    busy = False

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def press(self, button: Button) -> None: ...

    def long_press(self) -> None:
        self.stage.pop()

    def pick(self, index: int) -> None:
        """An item was tapped."""
        return

    def pick_die(self, place: int) -> None:
        """A die of a pickable row was tapped, or its key pressed."""
        return

    def typed(self, text: str) -> None:
        return

    def shown(self) -> None:
        """The scene has come to the top, for the first time or again."""
        return

    def tick(self) -> None:
        return

    def rolled(self, frame: TrackedFrame) -> None:
        """The tracker has counted `frame.roll`."""
        return

    def dice_wanted(self) -> int | Wanted | None:
        return None

    def lamps(self) -> Collection[Button] | None:
        """The buttons to light, if not simply those that do something."""
        return None

    def reading_settings(self, usual: ReadingSettings) -> ReadingSettings:
        return usual


class Stage:
    def __init__(
        self,
        window: Window,
        preferences: Preferences,
        find_voices: Callable[[str], Sequence[Voice]],
        animals: Callable[[], Mapping[str, str]],
        can_switch_off: bool,
    ) -> None:
        """`find_voices` takes a language's code, and `animals` gives each player's by name."""
        self.window = window
        self.caller = Caller()
        #: Whether leaving means switching the Pi off, and not just closing the program.
        self.can_switch_off = can_switch_off
        #: The time of this pass of the loop, in seconds.
        self.now = 0.0
        self.running = True
        self._preferences = preferences
        self._find_voices, self._animals = find_voices, animals
        #: The code of the language on the screen and in the voice.
        self.language = ""
        self._scenes: list[Scene] = []
        self.follow_settings()

    @property
    def scene(self) -> Scene:
        return self._scenes[-1]

    def push(self, scene: Scene) -> None:
        self._scenes.append(scene)

    def pop(self) -> None:
        """Leave the top scene, unless it is the first screen."""
        del self._scenes[max(1, len(self._scenes) - 1) :]

    def swap(self, scene: Scene) -> None:
        self._scenes[-1] = scene

    def close(self, scene: Scene) -> None:
        """Leave a scene and all that lie on it."""
        del self._scenes[self._scenes.index(scene) :]

    def go_home(self) -> None:
        del self._scenes[1:]

    def cue(self, name: Cue) -> None:
        """Play the chime and the animation of a moment."""
        self.window.cue(name, self.now)

    def say(self, *parts: str) -> None:
        """Have the caller speak these sentences or labels, if it is switched on."""
        if self._preferences.now.caller:
            self.follow_settings()
            words = ByColour(self.window.language, self._button_colours)
            self.caller.say(spoken(parts, self.language, words, self._animals))

    def follow_settings(self) -> None:
        """Give the screen and the voice the language and the buttons' colours that are set."""
        self.window.colour_buttons(self._button_colours)
        if (code := self._preferences.now.language) != self.language:
            self.language, self.window.language = code, language.load(code)
            self.caller.close()
            self.caller = Caller(self._find_voices(code))

    @property
    def speaking(self) -> bool:
        return self.caller.busy or self.window.saying

    @property
    def _button_colours(self) -> dict[Button, str]:
        now = self._preferences.now
        return {"roll": now.roll_colour, "stay": now.stay_colour, "hold": now.hold_colour}
