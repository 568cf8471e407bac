"""The way through set-up's steps. Whatever they change is a draft until the last is done."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from display.views import Art, Buttons, PageView
from pi.scenes.common.dialogs import Confirm, Notice
from pi.table.camera.choice import MOCK, CameraChoice
from pi.table.camera.feed import WHOLE
from pi.table.camera.tray_camera import TrayCamera
from pi.table.menu import Entry, Menu
from pi.table.preferences import Preferences
from pi.table.stage import Scene, Stage
from rules.messages import msg
from vision.reading import Viewpoint


class Course:
    def __init__(
        self,
        stage: Stage,
        camera: TrayCamera,
        cameras: CameraChoice,
        preferences: Preferences,
        steps: Sequence[Callable[["Course"], "Step"]],
    ) -> None:
        self.stage, self.camera, self.cameras = stage, camera, cameras
        self.preferences = preferences
        self._steps, self._index = steps, 0
        self._first_time, self._begun = cameras.needs_set_up, False

    @property
    def place(self) -> tuple[int, int]:
        return self._index + 1, len(self._steps)

    def first_step(self) -> "Step":
        return self._steps[0](self)

    def begin(self) -> None:
        """Not until the first step is seen: the language and the caller may be chosen over it."""
        if self._begun:
            return
        self._begun = True
        self.preferences.begin_draft()
        self._forget_another_camera()
        if self.cameras.on_a_desk and self._first_time:
            # A camera on a desk nearly always looks down. The test throws make sure.
            self.preferences.change(view="above")

    def go_on(self) -> None:
        self._index += 1
        if self._index < len(self._steps):
            self.stage.swap(self._steps[self._index](self))
            return
        self.preferences.change(set_up=True)
        self.preferences.keep_draft()
        ready = msg("The table is ready")
        self.stage.swap(Notice(self.stage, ready, msg("Have fun!"), art="tick", tone="good"))

    def stop(self, step: "Step") -> None:
        self.preferences.drop_draft()
        self.camera.feed.camera.set_focus(self.preferences.now.focus_cm)  # It may be sweeping.
        self.stage.close(step)
        if not self._first_time:
            return
        if self.cameras.picked:
            self.cameras.change_to(MOCK)
        else:
            self.stage.push(WhereIsTheCamera(self.stage, self._make_do, self.cameras.on_a_desk))

    def _forget_another_camera(self) -> None:
        if self.cameras.is_new:
            self.preferences.change(camera=self.cameras.name, camera_turn=0, tray=WHOLE, die_size=0)

    def _make_do(self, view: Viewpoint) -> None:
        """All else has a default that will do, so the table need not ask again at every start."""
        self._forget_another_camera()
        self.preferences.change(view=view, set_up=True)
        self.stage.pop()


class WhereIsTheCamera(Menu):
    """Asked if the first set-up is stopped: with the wrong side, every value would be wrong."""

    title = msg("Where is the camera?")
    long_label = ""

    def __init__(self, stage: Stage, answer: Callable[[Viewpoint], None], on_a_desk: bool) -> None:
        super().__init__(stage)
        self._answer, self.selected = answer, int(on_a_desk)

    def entries(self) -> list[Entry]:
        return [
            Entry(msg("Under the glass, looking up"), partial(self._answer, "below"), "camera"),
            Entry(msg("Above the tray, looking down"), partial(self._answer, "above"), "camera"),
        ]

    def long_press(self) -> None:
        return


class Step(Scene):
    title = ""

    def __init__(self, course: Course) -> None:
        super().__init__(course.stage)
        self._course, self._camera, self._preferences = course, course.camera, course.preferences

    def shown(self) -> None:
        self._course.begin()
        self.stage.say(self.title)

    def long_press(self) -> None:
        note = msg("Nothing will be changed. You can set up the table from Settings at any time.")
        title, yes = msg("Stop setting up?"), msg("Yes, stop")
        self.stage.push(Confirm(self.stage, title, note, yes, lambda: self._course.stop(self)))

    def page(self, buttons: Buttons, *words: str, art: Art | None = None) -> PageView:
        return PageView(
            title=self.title,
            paragraphs=words,
            art=art,
            step=self._course.place,
            buttons=replace(buttons, long=msg("Stop")),
        )
