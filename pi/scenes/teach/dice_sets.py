"""The dice that the table knows, and the ways to teach it more or make it forget."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from pi.scenes.common.dialogs import Notice
from pi.scenes.common.guard import guarded
from pi.scenes.common.naming import Naming
from pi.scenes.teach.colours import Colours
from pi.scenes.teach.forgetting import Forget, Forgotten, LearntFaces, art_of, saved
from pi.scenes.teach.placing import CustomPlacing, Placing, QuiltPlacing
from pi.table.camera.tray_camera import TrayCamera
from pi.table.known_dice import KnownDice
from pi.table.menu import Entry, Menu
from pi.table.stage import Stage
from rules.messages import msg, translate
from vision.taught.quilt import QuiltSet
from vision.taught.storage import TaughtSet


class DiceSets(Menu):
    title = msg("Which dice?")
    note = msg("Dice with pips or numbers need no teaching, and work in every game.")

    def __init__(self, stage: Stage, camera: TrayCamera, dice: KnownDice, turn: int) -> None:
        """`turn` is the camera's, in degrees."""
        super().__init__(stage)
        self._camera, self._dice, self._turn = camera, dice, turn
        self._load()

    def _load(self) -> None:
        self._sets = list(self._dice.sets)
        self._forgotten = self._dice.sets.forgotten.names()
        self._any_forgotten = bool(self._forgotten or self._dice.memory.forgotten)

    def shown(self) -> None:
        self._load()
        super().shown()

    def entries(self) -> list[Entry]:
        use_stickers, taught = partial(self._dice.use, None), self._dice.taught
        return [
            Entry(msg("Sticker dice"), use_stickers, "quilt", ticked=not taught),
            *map(self._entry, self._sets),
            Entry(
                msg("Teach a new set of quilt dice"),
                partial(self._name_new, QuiltPlacing),
                "add",
                detail=msg("It takes about a minute."),
            ),
            Entry(
                msg("Teach dice with a logo or pictures"),
                partial(self._name_new, CustomPlacing),
                "add",
                detail=msg("Or just play: the table asks about each new face once."),
            ),
            *self._changes(),
            self.back(),
        ]

    def _entry(self, dice: TaughtSet) -> Entry:
        if dice.kind == "custom":
            always = msg("The table knows these dice in every game.")
            return Entry(dice.name, None, art_of(dice), detail=always)
        in_use = bool(self._dice.taught and self._dice.taught.name == dice.name)
        return Entry(dice.name, partial(self._dice.use, dice), art_of(dice), ticked=in_use)

    def _changes(self) -> Iterator[Entry]:
        stage, dice = self.stage, self._dice
        if taught := dice.taught:
            edit = partial(stage.push, Colours(stage, taught, self._recolour))
            ask = guarded(stage, msg("Change the colours?"), edit)
            yield Entry(msg("Change the colours"), ask, "pencil", taught.name)
        if learnt := dice.memory.learnt:
            look = partial(stage.push, LearntFaces(stage, dice.memory))
            yield Entry(msg("Faces learnt in play"), look, "sparkle", str(len(learnt)))
        if self._sets:
            yield Entry(msg("Forget dice"), partial(stage.push, Forget(stage, dice)), "remove")
        if self._any_forgotten:
            yield Entry(msg("Forgotten dice"), partial(stage.push, Forgotten(stage, dice)), "undo")

    def _recolour(self, quilt: QuiltSet) -> None:
        if saved(self.stage, partial(self._dice.keep, quilt)):
            done = msg("The colours are saved.")
            self.stage.push(Notice(self.stage, msg("All done"), done, art="tick", tone="good"))

    def _taken(self, name: str) -> bool:
        names = (*(dice.name for dice in self._sets), *self._forgotten)
        return name.casefold() in map(str.casefold, names)

    def _name_new(self, placing: type[Placing]) -> None:
        def teach(name: str) -> str:
            if not name:
                return msg("The set needs a name.")
            if self._taken(name):
                return msg("Another set has this name already.")
            self.stage.swap(placing(self.stage, self._camera, self._dice, self._turn, name))
            return ""

        # Translators: the name that a new set of dice starts with. Keep it to 12 letters.
        numbered = (msg("Set {number}", number=number) for number in count(1))
        names = (translate(name, self.stage.window.language) for name in numbered)
        offered = next(name for name in names if not self._taken(name))
        self.stage.push(Naming(self.stage, msg("Name the dice"), offered, placing.art, teach))
