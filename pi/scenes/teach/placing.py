"""The six placings of a lesson. Nothing is saved until the test throw that follows them."""

from abc import abstractmethod
from concurrent.futures import Future
from dataclasses import replace

from display.events import Button
from display.views import Buttons, Dice, Live, PageView, View
from pi.scenes.common.dialogs import Notice
from pi.scenes.teach.trial import TrialThrow
from pi.table.camera.feed import TrackedFrame
from pi.table.camera.live import LARGE, live_view
from pi.table.camera.tray_camera import TrayCamera
from pi.table.known_dice import KnownDice
from pi.table.stage import Scene, Stage
from rules import Face
from rules.blocks import BLOCK_NAMES
from rules.messages import msg
from vision.reading import Die, Picture
from vision.taught.storage import TaughtSet
from vision.teaching import USUAL_DICE, CustomLesson, PlacingError, QuiltLesson
from vision.tray import Tray


class Placing(Scene):
    art: str
    lesson: type[QuiltLesson | CustomLesson]

    def __init__(
        self, stage: Stage, camera: TrayCamera, dice: KnownDice, turn: int, name: str
    ) -> None:
        super().__init__(stage)
        self._camera, self._dice, self._turn, self._name = camera, dice, turn, name
        self._lesson = self.lesson(dice.reading_settings.view)
        #: Kept apart from the lesson, which belongs to the camera's thread while it looks.
        self._up = 1
        self._looking: Future[TaughtSet | None] | None = None
        self._complaint = ""
        #: The placing that the complaint is about, with the dice that it means marked.
        self._refused: Live | None = None

    @abstractmethod
    def _request(self) -> tuple[str, str]:
        """What to turn up, and a word of advice."""

    @abstractmethod
    def _wanted(self) -> Dice: ...

    def shown(self) -> None:
        self.stage.say(self._complaint, self._request()[0])
        wanted = self._wanted()
        tops = [self._up] * len(wanted.faces)
        self._camera.thrower.lay_patterns(tops, self.stage.now, wanted.quilt)

    def view(self) -> View:
        request, advice = self._request()
        if self._refused and self._dice.reading_settings.view == "below":
            advice = msg("The picture shows the dice from underneath.")
        ready = self._camera.frame and not self._looking
        return PageView(
            title=self._name,
            paragraphs=(request, advice),
            art=self._wanted(),
            live=self._refused or self._live(),
            status=msg("Looking…") if self._looking else self._complaint,
            tone="warn" if self._complaint else "plain",
            step=(self._up, 6),
            buttons=Buttons(
                roll=msg("Ready") if ready else "",
                stay=msg("One step back") if self._up > 1 and not self._looking else "",
                long=msg("Stop"),
            ),
        )

    def _live(self) -> Live | None:
        """What the reader makes of dice that it has yet to learn is not shown."""
        if not (live := self._camera.live(LARGE, self.stage.now)):
            return None
        marks = tuple(replace(mark, kind="new", face=None) for mark in live.marks)
        return replace(live, marks=marks)

    def press(self, button: Button) -> None:
        if self._looking:
            return
        if button == "roll" and self._camera.frame:
            self._complaint, self._refused = "", None
            self._looking = self._camera.feed.ask(lambda picture, _: self._learn(picture))
        elif button == "stay" and self._up > 1:
            self._complaint, self._refused = "", None
            self._lesson.take_back(self._up - 1)
            self._go_on()

    def tick(self) -> None:
        if not self._looking or not self._looking.done():
            return
        looked, self._looking = self._looking, None
        try:
            if dice := looked.result():
                self._try_out(dice)
                return
        except PlacingError as error:
            self._complaint, self._refused = error.cause, self._marked(error)
        self._go_on()

    def _go_on(self) -> None:
        self._up = self._lesson.wanted or 1
        self.stage.cue("ask" if self._complaint else "plain")
        self.shown()

    def _learn(self, picture: Picture) -> TaughtSet | None:
        self._lesson.offer(picture)
        return None if self._lesson.wanted else self._lesson.finish(self._name)

    def _marked(self, error: PlacingError) -> Live | None:
        if error.picture is None:
            return None
        dice = tuple(Die(None, None, *pose[:3], doubt="unreadable") for pose in error.suspects)
        frame = TrackedFrame(self.stage.now, error.picture, Tray("doubt", dice))
        live = live_view(frame, self._dice.reading_settings.view, self._turn, LARGE)
        # Left uncovered, so that the family sees the glare or the missing die for themselves.
        return replace(live, from_below=False)

    def _try_out(self, dice: TaughtSet) -> None:
        afresh = type(self)(self.stage, self._camera, self._dice, self._turn, self._name)
        self.stage.swap(TrialThrow(self.stage, self._camera, self._dice, dice, afresh))
        if dice.kind == "quilt" and dice.twins:
            notice = Notice(
                self.stage,
                msg("Some dice look alike from below"),
                msg("Two of these dice have the same face underneath and different faces on top."),
                msg("When the other dice do not settle it, the table will ask you what is on top."),
                art="quilt",
                tone="plain",
            )
            self.stage.push(notice)


class QuiltPlacing(Placing):
    art, lesson = "quilt", QuiltLesson

    def _request(self) -> tuple[str, str]:
        request = msg("Turn every die so that {block} is on top.", block=BLOCK_NAMES[self._up])
        if self._up == 1:
            return request, msg("Lay them in a row in the middle, a finger's width apart.")
        return request, msg("Keep each die in its place in the row.")

    def _wanted(self) -> Dice:
        return Dice((Face(self._up),) * USUAL_DICE, quilt=True)


class CustomPlacing(Placing):
    art, lesson = "sparkle", CustomLesson

    def _request(self) -> tuple[str, str]:
        request = msg("Lay one die in the middle, with its {number} on top.", number=self._up)
        return request, msg("A picture stands for any number that you choose.")

    def _wanted(self) -> Dice:
        return Dice((Face(self._up),))
