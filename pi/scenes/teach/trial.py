"""The test throw that ends a lesson. The dice are saved once the family agrees with it."""

from dataclasses import replace
from functools import partial

from display.events import Button
from display.views import Buttons, Dice, PageView, View
from pi.scenes.common.dialogs import Notice
from pi.scenes.common.waiting import trouble
from pi.scenes.teach.choice import Choice
from pi.scenes.teach.colours import Colours
from pi.scenes.teach.forgetting import saved
from pi.table.camera.feed import ReadingSettings, TrackedFrame
from pi.table.camera.live import LARGE
from pi.table.camera.tray_camera import TrayCamera
from pi.table.known_dice import KnownDice
from pi.table.menu import Entry
from pi.table.stage import Scene, Stage
from rules import Face
from rules.blocks import colour_name
from rules.messages import joined, msg, plural
from vision.taught.custom import CustomSet
from vision.taught.quilt import QuiltSet
from vision.taught.storage import TaughtSet


class TrialThrow(Scene):
    def __init__(
        self, stage: Stage, camera: TrayCamera, dice: KnownDice, taught: TaughtSet, afresh: Scene
    ) -> None:
        """`afresh` starts the lesson again."""
        super().__init__(stage)
        self._camera, self._dice, self._taught, self._afresh = camera, dice, taught, afresh
        self._quilt = taught.kind == "quilt"
        self._count = len(taught.dice) if taught.kind == "quilt" else 1
        #: The throw being asked about.
        self._faces: tuple[Face, ...] = ()

    def shown(self) -> None:
        self._faces = ()
        self._camera.spend()
        self.stage.say(self._request)

    def dice_wanted(self) -> int | None:
        return self._count

    def reading_settings(self, usual: ReadingSettings) -> ReadingSettings:
        if isinstance(self._taught, CustomSet):
            return replace(usual, custom=self._taught)
        return replace(usual, quilt=self._taught)

    def rolled(self, frame: TrackedFrame) -> None:
        if frame.roll and len(frame.roll.faces) == self._count:
            self._faces = frame.roll.faces
            self.stage.cue("plain")
            self.stage.say(self._question)

    @property
    def _request(self) -> str:
        return plural("Throw {n} die into the tray.", "Throw {n} dice into the tray.", self._count)

    @property
    def _question(self) -> str:
        if self._quilt:
            return msg("Are these the patterns and colours on top?")
        return msg("Does the face on top stand for this number?")

    def view(self) -> View:
        title, stop = msg("A test throw"), msg("Stop")
        colours = msg("Colours") if self._quilt else ""
        if self._faces:
            # With no live picture beside them: the family must look at the real dice.
            names = joined(", ", (colour_name(f.colour) for f in self._faces if f.colour))
            return PageView(
                title=title,
                paragraphs=tuple(filter(None, (names, msg("Look at the dice in the tray.")))),
                status=self._question,
                art=Dice(self._faces, self._quilt),
                buttons=Buttons(msg("Yes"), msg("No"), colours, stop),
            )
        status = trouble(self._camera.tray, self._count, can_enter=False)
        throw = msg("Throw") if self._camera.thrower.by_button else ""
        return PageView(
            title=title,
            paragraphs=(self._request,),
            live=self._camera.live(LARGE, self.stage.now),
            status=status,
            tone="warn" if status else "plain",
            buttons=Buttons(throw, msg("Help"), colours, stop),
        )

    def press(self, button: Button) -> None:
        self.stage.cue("tick")
        if button == "stay":
            self.stage.push(self._what_now())
        elif button == "hold":
            self._edit_colours()
        elif self._faces:
            self._agreed()
        else:
            self._camera.throw(self._count, self._quilt, self.stage.now)

    def _what_now(self) -> Choice:
        advice = msg("A wrong face most often means that two dice changed places during teaching.")
        again = partial(self.stage.swap, self._afresh)
        entries = [
            Entry(msg("Try another throw"), lambda: None, "dice"),
            Entry(msg("Teach them again"), again, "again", detail=advice if self._quilt else ""),
        ]
        if self._quilt:
            entries.append(Entry(msg("Change the colours"), self._edit_colours, "pencil"))
        return Choice(self.stage, msg("What now?"), entries)

    def _edit_colours(self) -> None:
        if isinstance(self._taught, QuiltSet):
            self.stage.push(Colours(self.stage, self._taught, self._recoloured))

    def _recoloured(self, quilt: QuiltSet) -> None:
        self._taught = quilt

    def _agreed(self) -> None:
        if saved(self.stage, partial(self._dice.keep, self._taught)):
            words = msg("The table knows these dice now, and will use them in every game.")
            self.stage.swap(Notice(self.stage, msg("All done"), words, art="tick", tone="good"))
