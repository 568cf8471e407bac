"""Forgetting dice, which takes a grown-up, and bringing them back until they are erased."""

import logging
from functools import partial

import cv2

from display.events import Button
from display.views import Art, Buttons, Dice, Live, PageView, View
from pi.scenes.common.dialogs import Notice
from pi.scenes.common.guard import guarded
from pi.table.camera.live import SMALL
from pi.table.known_dice import KnownDice
from pi.table.menu import BACK, NEXT, PREVIOUS, Action, Entry, Menu
from pi.table.stage import Scene, Stage
from rules.messages import msg
from vision.taught.custom import CustomFace
from vision.taught.memory import FaceMemory
from vision.taught.storage import TaughtSet, TaughtSetError

log = logging.getLogger(__name__)

_CAN_RETURN = msg("Forgotten dice can be brought back until a grown-up erases them.")


def art_of(dice: TaughtSet) -> Art:
    return "quilt" if dice.kind == "quilt" else "sparkle"


def _meaning_of(face: CustomFace) -> Art:
    return Dice((face.top,), quilt=bool(face.top.colour)) if face.top else "remove"


def saved(stage: Stage, change: Action) -> bool:
    """Make a change to the kept dice, and tell the family if the disk refuses it."""
    try:
        change()
    except TaughtSetError as error:
        log.warning("%s", error)
        cause = msg("The disk may be full or damaged.")
        stage.push(Notice(stage, msg("That could not be saved"), cause))
        return False
    return True


class Forget(Menu):
    title = msg("Forget which dice?")
    note = _CAN_RETURN

    def __init__(self, stage: Stage, dice: KnownDice) -> None:
        super().__init__(stage)
        self._dice = dice
        self._sets: list[TaughtSet] = []

    def shown(self) -> None:
        self._sets = list(self._dice.sets)
        super().shown()

    def entries(self) -> list[Entry]:
        return [*map(self._entry, self._sets), self.back()]

    def _entry(self, dice: TaughtSet) -> Entry:
        forget = partial(self._forget, dice.name)
        note = msg("This is the set called {name}.", name=dice.name)
        ask = guarded(self.stage, msg("Forget these dice?"), forget, note)
        return Entry(dice.name, ask, art_of(dice), verb=msg("Forget"))

    def _forget(self, name: str) -> None:
        self.stage.pop()
        saved(self.stage, partial(self._dice.forget, name))


class Forgotten(Menu):
    title = msg("Forgotten dice")
    note = _CAN_RETURN

    def __init__(self, stage: Stage, dice: KnownDice) -> None:
        super().__init__(stage)
        self._dice = dice
        self._sets: list[TaughtSet] = []
        self._faces: list[CustomFace] = []

    def shown(self) -> None:
        self._sets = list(self._dice.sets.forgotten)
        self._faces = self._dice.memory.forgotten
        super().shown()

    def entries(self) -> list[Entry]:
        erase = partial(self._change, self._dice.erase_forgotten)
        ask = guarded(self.stage, msg("Erase them for good?"), erase, msg("This cannot be undone."))
        return [
            *map(self._set_entry, self._sets),
            *map(self._face_entry, self._faces),
            Entry(msg("Erase them for good"), ask, "bin"),
            self.back(),
        ]

    def _set_entry(self, dice: TaughtSet) -> Entry:
        restore = partial(self._change, partial(self._dice.restore, dice.name))
        return Entry(dice.name, restore, art_of(dice), verb=msg("Bring back"))

    def _face_entry(self, face: CustomFace) -> Entry:
        """It may have been taken back for being wrong, so this too needs a grown-up."""
        restore = partial(self._change, partial(self._dice.memory.restore, face))
        ask = guarded(self.stage, msg("Bring this face back?"), restore)
        return Entry(msg("A face learnt in play"), ask, _meaning_of(face), verb=msg("Bring back"))

    def _change(self, change: Action) -> None:
        self.stage.pop()
        saved(self.stage, change)


class LearntFaces(Scene):
    """A page for each face that the family was asked about in play."""

    def __init__(self, stage: Stage, memory: FaceMemory) -> None:
        super().__init__(stage)
        self._memory, self._page = memory, 0

    @property
    def _face(self) -> CustomFace:
        return self._memory.learnt[self._page]

    @property
    def _meaning(self) -> str:
        if not (top := self._face.top):
            return msg("This is no die.")
        if self._face.view == "above":
            return msg("This face counts as {number}.", number=top.value)
        return msg("When this face lies on the glass, {number} is on top.", number=top.value)

    def shown(self) -> None:
        self.stage.say(self._meaning)

    def view(self) -> View:
        picture = cv2.resize(self._face.sample.crop, (SMALL, SMALL), interpolation=cv2.INTER_CUBIC)
        return PageView(
            title=msg("Faces learnt in play"),
            paragraphs=(self._meaning,),
            art=_meaning_of(self._face),
            live=Live(SMALL, SMALL, picture.tobytes()),
            step=(self._page + 1, len(self._memory.learnt)),
            buttons=Buttons(msg("Forget"), PREVIOUS, NEXT, BACK),
        )

    def press(self, button: Button) -> None:
        self.stage.cue("tick")
        if button == "roll":
            note = msg("The table will ask about it again.")
            guarded(self.stage, msg("Forget this face?"), self._forget, note)()
        else:
            self._page = (self._page + (1 if button == "hold" else -1)) % len(self._memory.learnt)
            self.shown()

    def _forget(self) -> None:
        self._memory.take_back(self._face)
        self._page = max(self._page - 1, 0)
        if not self._memory.learnt:
            self.stage.pop()
