"""Just dice: any throw of one to six dice, its sum, and a chart of the sums so far."""

from dataclasses import replace

from display.events import Button
from display.views import Buttons, Dice, JustDiceView, View
from pi import paths, spreadsheets
from pi.problems import describe
from pi.scenes.common.dialogs import Notice
from pi.scenes.common.guard import guarded
from pi.scenes.play.modes.mode import MENU
from pi.scenes.play.pause.undoing import REDO
from pi.scenes.play.throw.progress import ThrowInProgress
from pi.scenes.play.throw.request import DiceKind, Equipment, Request, Thrown
from pi.store import Store
from pi.table.camera.feed import TrackedFrame
from pi.table.menu import Entry, Menu
from pi.table.session import PartThrow
from pi.table.stage import Scene
from pi.table.sum_chart import MOST_DICE, SumChart, chances
from rules.messages import listed, msg, plural
from vision.files import write_whole
from vision.tray import Wanted

TITLE = msg("Just dice")
USUAL_DICE = 2


class JustDice(Scene):
    """The chart that is shown is that of the number of dice last thrown."""

    def __init__(self, equipment: Equipment, store: Store) -> None:
        super().__init__(equipment.stage)
        self._dice, self._store = equipment.dice, store
        self.throw = ThrowInProgress(equipment, self)
        self.chart, self.count = SumChart(store), USUAL_DICE
        #: The throws since the scene was opened, which can be taken back.
        self.throws: list[PartThrow] = []
        #: Those that have been taken back, and can be counted again.
        self.taken_back: list[PartThrow] = []
        #: Whether a menu has been open, so that what lies in the tray is no throw.
        self._away = True

    @property
    def request(self) -> Request:
        return Request(self.count)

    @property
    def kind(self) -> DiceKind:
        return DiceKind(self._dice.quilt, quilt=False, coloured=False)

    def score(self, thrown: Thrown) -> None:
        if thrown.replaces and self.throws:
            self.chart.add(_values(self.throws.pop()), -1)
        self._add(*thrown.parts)

    def shown(self) -> None:
        if self._away:
            self._away = False
            self.throw.restart()
            self.stage.say(TITLE, self.throw.status().waiting)

    def dice_wanted(self) -> Wanted:
        return self.throw.situation.wanted

    def rolled(self, frame: TrackedFrame) -> None:
        self.throw.rolled(frame)

    def tick(self) -> None:
        self.throw.tick()

    def press(self, button: Button) -> None:
        if button == "roll":
            self.throw.press()
            return
        self.count = max(1, min(MOST_DICE, self.count + (1 if button == "hold" else -1)))
        self.stage.cue("tick")
        self.stage.say(plural("{n} die", "{n} dice", self.count))

    def long_press(self) -> None:
        self._away = True
        self.stage.push(JustDiceMenu(self, self._store))

    def view(self) -> View:
        last = self.throws[-1].faces if self.throws else ()
        status = self.throw.status()
        return JustDiceView(
            title=TITLE,
            dice=status.dice(Dice(last if len(last) == self.count else (None,) * self.count)),
            counts=self.chart.counts(self.count),
            chances=chances(self.count),
            waiting=status.waiting,
            urgent=status.urgent,
            live=self.throw.live() if status.urgent else None,
            buttons=Buttons(
                status.roll,
                msg("Fewer dice") if self.count > 1 else "",
                msg("More dice") if self.count < MOST_DICE else "",
                MENU,
            ),
        )

    def take_back(self) -> None:
        throw = self.throws.pop()
        self.taken_back.append(throw)
        self.chart.add(_values(throw), -1)
        for face in throw.learnt:
            self._dice.memory.take_back(face)

    def count_again(self) -> None:
        throw = self.taken_back.pop()
        self._add(throw)
        for face in throw.learnt:
            self._dice.memory.restore(face)

    def clear(self) -> None:
        self.chart.clear(self.count)
        self.throws = [throw for throw in self.throws if len(throw.faces) != self.count]

    def _add(self, throw: PartThrow) -> None:
        values = _values(throw)
        self.count = len(values)
        self.throws.append(replace(throw, shot=None))
        self.chart.add(values)
        self.stage.cue("plain")
        total = msg("That makes {total}.", total=sum(values)) if self.count > 1 else ""
        self.stage.say(listed(values), total)


def _values(throw: PartThrow) -> tuple[int, ...]:
    return tuple(face.value for face in throw.faces)


class JustDiceMenu(Menu):
    title = TITLE

    def __init__(self, scene: JustDice, store: Store) -> None:
        super().__init__(scene.stage)
        self._scene, self._store = scene, store

    def entries(self) -> list[Entry]:
        scene = self._scene
        clear = guarded(
            self.stage,
            msg("Clear the chart?"),
            self._clear,
            plural(
                "The throws of {n} die are erased for good.",
                "The throws of {n} dice are erased for good.",
                scene.count,
            ),
        )
        return [
            Entry(msg("Back to the dice"), self.stage.pop, "play"),
            Entry(msg("Take back the last throw"), self._undo if scene.throws else None, "undo"),
            *([Entry(REDO, self._redo, "redo")] if scene.taken_back else []),
            Entry(msg("Enter a roll by hand"), self._enter, "hand"),
            Entry(msg("Save for a spreadsheet"), None if scene.chart.empty else self._save, "disk"),
            Entry(
                msg("Clear the chart"),
                clear if any(scene.chart.counts(scene.count)) else None,
                "chart",
            ),
            Entry(msg("Leave"), self.stage.go_home, "home", detail=msg("The chart is kept.")),
        ]

    def _undo(self) -> None:
        self._scene.take_back()
        self.stage.close(self)

    def _redo(self) -> None:
        self._scene.count_again()
        self.stage.close(self)

    def _enter(self) -> None:
        self.stage.close(self)
        self._scene.throw.enter_by_hand(lambda: None)

    def _clear(self) -> None:
        self._scene.clear()
        self.stage.close(self)

    def _save(self) -> None:
        path = paths.home() / f"just-dice-{self._store.now():%Y-%m-%d-%H%M%S}.csv"
        separator = spreadsheets.separator_for(self.stage.language)
        text = spreadsheets.as_csv(self._scene.chart.rows(), separator)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, text.encode(spreadsheets.FILE_ENCODING))
        except OSError as error:
            notice = Notice(self.stage, msg("The chart was not saved"), describe(error))
        else:
            notice = Notice(
                self.stage, msg("The chart is saved"), str(path), art="disk", tone="good"
            )
        self.stage.push(notice)
