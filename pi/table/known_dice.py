"""The dice that the table has been taught, and which of them are in use."""

from pi.table.camera.feed import ReadingSettings
from pi.table.camera.thrower import Thrower
from pi.table.preferences import Preferences
from rules import Face
from vision.reading import Die, Picture
from vision.taught.custom import CustomFace
from vision.taught.memory import FaceMemory
from vision.taught.quilt import QuiltSet, sticker_set
from vision.taught.storage import TaughtSet, TaughtSets


class KnownDice:
    def __init__(
        self, sets: TaughtSets, taught: TaughtSet | None, preferences: Preferences, thrower: Thrower
    ) -> None:
        """`taught` is the set that the settings name, or that comes with a recording."""
        self.sets = sets
        #: The faces of logo and picture dice, all of which are known at all times.
        self.memory = FaceMemory(sets, taught if taught and taught.kind == "custom" else None)
        #: The taught quilt set in use.
        self.taught = taught if taught and taught.kind == "quilt" else None
        self._preferences, self._thrower = preferences, thrower

    @property
    def quilt(self) -> QuiltSet:
        """The quilt dice that the reader knows."""
        return self._thrower.dice_to_expect(self.taught) or sticker_set()

    @property
    def reading_settings(self) -> ReadingSettings:
        """How frames are read, unless a scene asks otherwise."""
        now = self._preferences.now
        quilt = self._thrower.dice_to_expect(self.taught)
        return ReadingSettings(now.view, now.tray, quilt, self.memory.known)

    def learn(self, picture: Picture, die: Die, top: Face | None) -> CustomFace | None:
        """Take in an answer or a correction, None being "no die". Returns what was learnt."""
        return self.memory.learn(picture, die, top, self._preferences.now.view, self.quilt)

    def recall(self, picture: Picture, die: Die) -> Face | None:
        return self.memory.recall(picture, die, self._preferences.now.view, self.quilt)

    def use(self, taught: QuiltSet | None) -> None:
        self.taught = taught
        self._preferences.change(quilt_set=taught.name if taught else "")

    def keep(self, dice: TaughtSet) -> None:
        """Save a set, and use it from now on. Like the next three, it raises TaughtSetError."""
        self.sets.save(dice)
        if dice.kind == "quilt":
            self.use(dice)
        self.memory.reload()

    def forget(self, name: str) -> None:
        self.sets.forget(name)
        if self.taught and self.taught.name == name:
            self.use(None)
        self.memory.reload()

    def restore(self, name: str) -> None:
        """Quilt dice come back into use, unless another taught set has taken their place."""
        dice = self.sets.load_any(self.sets.restore(name))
        if dice.kind == "quilt" and not self.taught:
            self.use(dice)
        self.memory.reload()

    def erase_forgotten(self) -> None:
        for forgotten in (self.sets.forgotten, self.memory.learnt_sets.forgotten):
            for name in forgotten.names():
                forgotten.remove(name)
