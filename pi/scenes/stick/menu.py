"""What can be done with a stick."""

import math
from functools import partial
from pathlib import Path

from pi.scenes.common.dialogs import Confirm
from pi.scenes.stick.working import Working
from pi.stick import mounts, restoring, saving
from pi.store import Store
from pi.table.menu import Entry, Menu
from pi.table.stage import Stage
from rules.messages import msg, plural

#: Seconds between two looks for a stick.
LOOK_TIME = 0.5

_RESTORE, _TAKE_BACK = msg("Restore a backup"), msg("Take back the last restore")


class StickMenu(Menu):
    title = msg("USB stick")

    def __init__(self, stage: Stage, store: Store) -> None:
        super().__init__(stage)
        self._store, self._replaced = store, restoring.last_replaced()
        self._stick: Path | None = None
        self._looked = -math.inf

    def shown(self) -> None:
        self._look()
        super().shown()

    def tick(self) -> None:
        if self.stage.now - self._looked >= LOOK_TIME:
            self._look()

    def entries(self) -> list[Entry]:
        stick = self._stick
        entries = [
            Entry(msg("Save everything"), partial(self._save, stick) if stick else None, "disk"),
            Entry(_RESTORE, partial(self._search, stick) if stick else None, "undo"),
        ]
        if self._replaced:
            entries.append(Entry(_TAKE_BACK, partial(_ask, self.stage, self._replaced), "again"))
        return [*entries, self.back()]

    def _look(self) -> None:
        self._looked, self._stick = self.stage.now, mounts.find()
        self.note = msg("Plug in a USB stick. It must be formatted as FAT32 or exFAT.")
        if self._stick:
            self.note = msg("The stick can take a backup, the albums and the spreadsheets.")

    def _save(self, stick: Path) -> None:
        def told(saved: saving.SavedOnStick) -> tuple[str, ...]:
            games = plural("{n} game is saved.", "{n} games are saved.", saved.games)
            return games, msg("On the stick, look in {folder}.", folder=saved.folder)

        work = partial(saving.save, stick, self._store.now().date(), self.stage.language)
        self.stage.push(Working(self.stage, msg("Save everything"), stick, work, told))

    def _search(self, stick: Path) -> None:
        def told(backups: list[Path]) -> tuple[str, ...]:
            if backups:
                self.stage.swap(ChooseBackup(self.stage, stick, backups))
                return ()
            return (msg("There is no backup on this stick."),)

        work = partial(restoring.backups_on, stick)
        self.stage.push(Working(self.stage, _RESTORE, stick, work, told))


class ChooseBackup(Menu):
    title = _RESTORE

    def __init__(self, stage: Stage, stick: Path, backups: list[Path]) -> None:
        super().__init__(stage)
        self._entries = [
            Entry(_name(backup, stick), partial(_ask, stage, backup, stick), "disk")
            for backup in backups
        ]

    def entries(self) -> list[Entry]:
        return [*self._entries, self.back()]


def _name(backup: Path, stick: Path) -> str:
    name = backup.name if backup.parent == stick else backup.parent.name
    return "".join(letter if letter.isprintable() else "?" for letter in name)


def _ask(stage: Stage, backup: Path, stick: Path | None = None) -> None:
    def stop() -> None:
        stage.running = False

    def restore() -> None:
        work = partial(restoring.restore_at_next_start, backup)
        words = (msg("The table will now start again."),)
        stage.push(Working(stage, _RESTORE, stick, work, lambda _: words, then=stop))

    note = msg("The games, players and dice on the table are set aside. This can be taken back.")
    stage.push(Confirm(stage, msg("Restore this backup?"), note, msg("Yes, restore it"), restore))
