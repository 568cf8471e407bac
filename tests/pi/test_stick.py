"""Saving and restoring with a USB stick. tools/boot.sh tries the mounting itself."""

import csv
import errno
import os
import shutil
import time
import zipfile

import pytest

from pi import paths, settings
from pi.stick import mounts
from pi.store import Store
from tests.pi.evening import QuickEvening
from tests.pi.guarding import pass_guard

pytestmark = pytest.mark.slow


class Stick:
    """A folder, with the lines that the kernel would give for it."""

    def __init__(self, place):
        self.folder, self._place = place / "media/sda1", place
        self.folder.mkdir(parents=True)
        mounts.MOUNTS.touch()

    def plug(self, mounted=False):
        (self._place / "sda1").touch()
        kinds = ["autofs", *["vfat"] * mounted]
        lines = [f"x {self.folder} {kind} rw 0 0\n" for kind in kinds]
        mounts.MOUNTS.write_text("/dev/mmcblk0p2 / ext4 rw 0 0\n" + "".join(lines))

    def pull(self):
        (self._place / "sda1").unlink(missing_ok=True)

    @property
    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


@pytest.fixture
def stick(monkeypatch, tmp_path):
    monkeypatch.setenv(mounts.VARIABLE, str(tmp_path / "media"))
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(mounts, "DEVICES", tmp_path)
    stick = Stick(tmp_path)
    stick.plug()
    return stick


def play(players="Ann,Ben"):
    with QuickEvening("pig", players) as evening:
        evening.throw(3, 4)


def games():
    with Store(paths.store_file(), only_reading=True) as store:
        return [saved.match.players for saved in store.unfinished()]


def to_the_stick(evening, *labels):
    evening.table.stage.go_home()
    evening.wait()
    evening.choose("Settings", "USB stick")
    pass_guard(evening)
    evening.choose(*labels)


def until(evening, words):
    """The work is done on a thread, in real time."""
    deadline = time.monotonic() + 60
    while words not in evening.screen:
        assert time.monotonic() < deadline, evening.screen
        time.sleep(0.01)
        evening.step(evening.t)


def save():
    with QuickEvening() as evening:
        to_the_stick(evening, "Save")
        until(evening, "safe to pull")


def restore(*labels):
    """Gives the first screen after the table has started again."""
    with QuickEvening() as evening:
        to_the_stick(evening, labels[0])
        for label in labels[1:]:
            until(evening, label)
            evening.choose(label)
        evening.choose("Yes")
        until(evening, "Go on")
        evening.press("roll")
        assert not evening.table.stage.running
    with QuickEvening() as evening:
        return evening.screen


def test_a_desktop_has_no_such_entry():
    with QuickEvening() as evening:
        evening.choose("Settings")
        assert "USB stick" not in [item.label for item in evening.view.items]


def test_all_is_saved_in_a_new_folder_and_the_screen_waits_for_the_unmounting(stick):
    play("../Zoë,=Ben")
    stick.pull()
    with QuickEvening() as evening:
        to_the_stick(evening)
        assert "Plug in" in evening.screen and not evening.view.items[0].enabled
        stick.plug(mounted=True)
        evening.wait(1)
        evening.choose("Save")
        until(evening, "1 game is saved")
        evening.press("roll")
        assert "Do not pull" in evening.screen
        stick.plug(mounted=False)
        until(evening, "safe to pull")
    first = stick.files
    (folder,) = {path.parent for path in first}
    with (folder / "games.csv").open(encoding="utf-8-sig", newline="") as sheet:
        assert [row["player"] for row in csv.DictReader(sheet)] == ["../Zoë", "'=Ben"]
    albums = {path.name: first[path][:4] for path in first if path.suffix == ".pdf"}
    assert {name.split()[2] for name in albums} == {"Zoë.pdf", "Ben.pdf"}
    assert set(albums.values()) == {b"%PDF"}
    save()
    assert first.items() < stick.files.items()
    assert [path.name[:3] for path in sorted(folder.parent.iterdir())] == ["001", "002"]


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.ENOSPC, "no room"), (errno.EROFS, "read-only"), (errno.EIO, "pulled out too soon")],
)
def test_a_stick_that_fails_is_told_of_and_keeps_what_it_had(stick, monkeypatch, number, words):
    play()
    save()
    before, flush = stick.files, os.fsync

    def fail(handle):
        if not any(stick.folder.glob("*/*unfinished/games.csv")):
            return flush(handle)
        if number == errno.EIO:
            stick.pull()
        raise OSError(number, os.strerror(number))

    with QuickEvening() as evening:
        monkeypatch.setattr(os, "fsync", fail)
        to_the_stick(evening, "Save")
        until(evening, words)
    assert (stick.files, games()) == (before, [("Ann", "Ben")])


def test_a_backup_is_restored_and_that_can_be_taken_back(stick):
    play()
    save()
    shutil.rmtree(paths.home())
    settings.change(hold_pin=22)
    play("Cy,Di")
    assert "restored, with 1 game" in restore("Restore", "001")
    assert (games(), settings.load().hold_pin) == ([("Ann", "Ben")], 22)
    restore("Take back")
    assert games() == [("Cy", "Di")]
    assert not list(paths.home().glob(".*zip"))


def test_a_full_card_is_not_blamed_on_the_stick(stick, monkeypatch):
    def fail(source, copy):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), source, None, copy)

    save()
    monkeypatch.setattr(shutil, "copyfile", fail)
    with QuickEvening() as evening:
        to_the_stick(evening, "Restore")
        until(evening, "001")
        evening.choose("001")
        evening.choose("Yes")
        until(evening, "own card is full")


def test_only_backups_are_listed_and_a_damaged_one_changes_nothing(stick):
    play()
    with zipfile.ZipFile(stick.folder / "holiday.zip", "w") as other:
        other.writestr("beach.txt", "sand")
    (half := stick.folder / "dice-table/001 unfinished").mkdir(parents=True)
    (half / "backup.zip").write_bytes(b"PK")
    with QuickEvening() as evening:
        to_the_stick(evening, "Restore")
        until(evening, "no backup")
    half.rename(half.with_name("001 2030-01-01"))
    assert "Nothing has been changed" in restore("Restore", "001")
    assert games() == [("Ann", "Ben")]
    with QuickEvening() as evening:
        assert "New game" in evening.screen
