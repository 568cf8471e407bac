"""The settings that a family changes from the table. The rest are in the settings file."""

from collections.abc import Callable, Sequence
from typing import Any

from display import sound
from display.events import Button
from display.words import button_name, percent
from pi import whole_frames
from pi.language import LANGUAGES
from pi.problems import describe
from pi.scenes.common.dialogs import Notice
from pi.scenes.common.guard import guarded
from pi.scenes.settings.welcome import CALLS, LANGUAGE, NO_VOICE, ChooseLanguage
from pi.settings.keys import BUTTON_COLOURS
from pi.stick import mounts
from pi.table.camera.choice import CameraChoice
from pi.table.known_dice import KnownDice
from pi.table.menu import Entry, Menu
from pi.table.preferences import Preferences
from pi.table.routes import Routes
from pi.table.speakers import speaker_name
from pi.table.stage import Stage
from rules.blocks import colour_name
from rules.messages import msg, plural

#: In percent, downward, so that a press never startles until it comes round again.
VOLUMES = (100, 80, 60, 40, 20, 10)

_AUTOMATIC = msg("By itself")


def _on_or_off(value: object) -> str:
    return msg("On") if value else msg("Off")


class _OfSettings(Menu):
    def __init__(self, stage: Stage, preferences: Preferences) -> None:
        super().__init__(stage)
        self._preferences = preferences

    def _stepping(
        self,
        label: str,
        art: str,
        key: str,
        detail: str,
        values: Sequence[object] = (False, True),
        words: Callable[[Any], str] = _on_or_off,
        chimes: bool = False,
    ) -> Entry:
        """An item that steps through a setting's values. With `chimes`, each can be heard."""
        now = getattr(self._preferences.now, key)

        def step() -> None:
            following = values.index(now) + 1 if now in values else 0
            self._preferences.change(**{key: values[following % len(values)]})
            if chimes and (speaker := self.stage.window.speaker):
                speaker.chime("round")

        return Entry(label, step, art, words(now), detail, verb=msg("Change"))


class SettingsMenu(_OfSettings):
    title = msg("Settings")

    def __init__(
        self,
        stage: Stage,
        routes: Routes,
        preferences: Preferences,
        dice: KnownDice,
        cameras: CameraChoice,
    ) -> None:
        super().__init__(stage, preferences)
        self._routes, self._dice, self._cameras = routes, dice, cameras
        self._whole_frames = whole_frames.count()

    def entries(self) -> list[Entry]:
        return [*self._of_sight_and_sound(), *self._of_dice(), *self._for_grown_ups(), self.back()]

    def _of_sight_and_sound(self) -> list[Entry]:
        stage, preferences = self.stage, self._preferences
        return [
            Entry(
                LANGUAGE,
                lambda: stage.push(ChooseLanguage(stage, preferences)),
                "language",
                LANGUAGES[preferences.now.language],
            ),
            self._stepping(
                msg("Caller"), "voice", "caller", CALLS if stage.caller.available else NO_VOICE
            ),
            self._stepping(
                msg("Coach"), "coach", "coach", msg("Shows the chances before each choice.")
            ),
            self._stepping(
                msg("Sounds"), "sound", "sound", msg("Chimes for a roll, a bust and a win.")
            ),
            self._stepping(
                msg("Volume"),
                "sound",
                "volume",
                msg("How loud the chimes and the caller are."),
                VOLUMES,
                lambda volume: percent(volume / 100),
                chimes=True,
            ),
            self._stepping(
                msg("Animations"), "sparkle", "animations", msg("Tumbling dice and confetti.")
            ),
        ]

    def _of_dice(self) -> list[Entry]:
        return [
            Entry(
                msg("Dice"),
                self._routes.dice_sets,
                "quilt",
                self._dice.taught.name if self._dice.taught else msg("Stickers"),
                msg(
                    "Choose your quilt dice, or teach the table new dice with patterns or pictures."
                ),
            ),
            self._stepping(
                msg("Dice in the house"),
                "dice",
                "dice_owned",
                msg("With fewer than a game needs, each roll is made of several throws."),
                (6, 5, 4, 3, 2, 1),
                lambda count: msg("6 or more") if count >= 6 else str(count),
            ),
            self._stepping(
                msg("Count a roll"),
                "button",
                "count",
                msg("As soon as the dice lie still, or only when you press ROLL."),
                ("auto", "button"),
                lambda how: _AUTOMATIC if how == "auto" else msg("With ROLL"),
            ),
            self._stepping(
                msg("Keep corrected pictures"),
                "disk",
                "keep_corrections",
                msg("They show the dice alone, and stay on this table."),
            ),
            *self._cameras.pretend(),
        ]

    def _for_grown_ups(self) -> list[Entry]:
        stage = self.stage
        return [
            *self._stick(),
            *self._erasing(),
            self._guarded_menu(
                ButtonColours, "button", msg("Make the screen and the caller match your buttons.")
            ),
            self._guarded_menu(
                PartsMenu,
                "settings",
                msg("Turn the screen, choose a speaker, or set the mains frequency."),
            ),
            Entry(
                msg("Set up the table"),
                guarded(stage, msg("Set up the table?"), self._routes.set_up),
                "camera",
                detail=msg("Test the buttons, and check the camera and the glass."),
            ),
        ]

    def _guarded_menu(self, menu: type[_OfSettings], art: str, detail: str) -> Entry:
        stage = self.stage
        opens = guarded(stage, menu.title, lambda: stage.push(menu(stage, self._preferences)))
        return Entry(menu.title, opens, art, detail=detail)

    def _stick(self) -> list[Entry]:
        label, detail = msg("USB stick"), msg("Save the games and albums, or restore a backup.")
        entry = Entry(label, guarded(self.stage, label, self._routes.stick), "disk", detail=detail)
        return [entry] if mounts.are_offered() else []

    def _erasing(self) -> list[Entry]:
        """Offered only while there are such pictures."""
        if not self._whole_frames:
            return []
        detail = plural(
            "An earlier version kept {n} whole picture, which may show people.",
            "An earlier version kept {n} whole pictures, which may show people.",
            self._whole_frames,
        )
        note = msg("This cannot be taken back. Backups that you have made keep their copies.")
        erase = guarded(self.stage, msg("Erase the old pictures?"), self._erase, note)
        return [Entry(msg("Erase old pictures"), erase, "bin", detail=detail)]

    def _erase(self) -> None:
        try:
            whole_frames.erase()
        except OSError as error:
            notice = Notice(self.stage, msg("Some pictures could not be erased"), describe(error))
        else:
            notice = Notice(self.stage, msg("The old pictures are erased"), art="tick", tone="good")
        self._whole_frames = whole_frames.count()
        self.stage.push(notice)


class ButtonColours(_OfSettings):
    title = msg("Button colours")

    def entries(self) -> list[Entry]:
        buttons: tuple[Button, ...] = ("roll", "stay", "hold")
        return [*map(self._colour, buttons), self.back()]

    def _colour(self, button: Button) -> Entry:
        key = f"{button}_colour"
        art = f"button-{getattr(self._preferences.now, key)}"
        return self._stepping(button_name(button), art, key, "", BUTTON_COLOURS, colour_name)


class PartsMenu(_OfSettings):
    """What a child should not change by chance."""

    title = msg("Screen, speaker and lamps")

    def __init__(self, stage: Stage, preferences: Preferences) -> None:
        super().__init__(stage, preferences)
        self._speakers = {"auto": _AUTOMATIC}
        self._speakers |= {card.name: speaker_name(card) for card in sound.choices()}

    def entries(self) -> list[Entry]:
        return [
            self._stepping(
                msg("Turn the screen"),
                "again",
                "rotation",
                msg("Turns the picture by a quarter, clockwise."),
                ("auto", 0, 90, 180, 270),
                lambda turn: _AUTOMATIC if turn == "auto" else f"{turn}°",
            ),
            self._stepping(
                msg("Speaker"),
                "sound",
                "sound_device",
                msg("Where the sound comes out."),
                list(self._speakers),
                lambda name: self._speakers.get(name, name),
                chimes=True,
            ),
            self._stepping(
                msg("Mains frequency"),
                "camera",
                "mains_hz",
                msg("Lamps flicker with it. It is 60 in North America, and 50 in most places."),
                (50, 60),
                lambda hertz: msg("{hertz} Hz", hertz=hertz),
            ),
            self.back(),
        ]
