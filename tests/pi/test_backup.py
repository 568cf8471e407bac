"""`dice-table backup` and `dice-table restore`."""

import io
import itertools
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from pi import paths, settings, whole_frames
from pi.backup import MANIFEST
from pi.record_book import Editor
from pi.settings import Settings
from pi.store import Player, Store
from rules import Match

KEPT = Path(__file__).with_name("kept")


def play(store, *names):
    match = Match.start("pig", names)
    store.begin(match, [Player(name, "fox") for name in names])
    return store.save(match.play("roll 2 3"))


def everything():
    """Without the machine's own settings."""
    with Store(paths.store_file(), only_reading=True) as store:
        games = [(saved.match.players, saved.match.moves) for saved in store.unfinished()]
    taught = {path.name: path.read_bytes() for path in paths.taught_folder().glob("*")}
    return games, settings.load().volume, taught


def listing():
    return sorted(path.name for path in paths.home().iterdir() if path.name != ".lock")


@pytest.fixture
def move_to(monkeypatch, tmp_path):
    return lambda name: monkeypatch.setenv(paths.HOME_VARIABLE, str(tmp_path / name))


@pytest.fixture
def backed_up(dice_table, tmp_path):
    """A desktop's backup, made while its table ran, and all that the family had then."""
    settings.change(camera="usb", view="above", set_up=True, rotation=90, volume=35)
    paths.taught_folder().mkdir()
    (paths.taught_folder() / "Großmutter.json").write_bytes(b"blocks")
    with Store(paths.store_file()) as store:
        play(store, "Zoë", "Маша")
        assert "1 game backed up" in dice_table("backup", tmp_path / "table.zip").out
    return tmp_path / "table.zip", everything()


def test_a_new_card_gets_all_but_the_rig_through_a_pipe(
    dice_table, backed_up, move_to, monkeypatch
):
    file, before = backed_up
    move_to("new card")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(file.read_bytes())))
    assert "Restored 1 game" in dice_table("restore", "-").out
    assert everything() == before
    assert before[0][0][0] == ("Zoë", "Маша")
    assert (settings.load(), settings.stated_view()) == (Settings(volume=35), None)


def test_a_table_keeps_its_rig_and_its_comments(dice_table, backed_up, move_to):
    move_to("table")
    paths.home().mkdir()
    paths.settings_file().write_text("hold_pin = 22 # mine\nrotation = 270\nset_up = true\n")
    settings.change(coach=True)
    assert dice_table("restore", backed_up[0]).status == 0
    assert settings.load() == Settings(hold_pin=22, rotation=270, set_up=True, volume=35)
    assert "# mine" in paths.settings_file().read_text()


def test_the_last_releases_backup_opens_whole(dice_table):
    assert "Restored 10 games" in dice_table("restore", KEPT / "backup-format-1.zip").out
    assert len(dice_table("history", "games", "--json").json) == 10
    assert (settings.load().volume, settings.load().view) == (35, "below")
    assert whole_frames.count() == 1


def test_a_restore_can_be_taken_back(dice_table, backed_up):
    file, before = backed_up
    with Store(paths.store_file()) as store:
        play(store, "Ann", "Ben")
    later = everything()
    assert "before-restore-1" in dice_table("restore", file).out
    assert everything() == before != later
    assert dice_table("restore", paths.home() / "before-restore-1").status == 0
    assert everything() == later


def with_names(file, rename, litter=()):
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(new := file.with_stem("new"), "w") as again:
        for name in old.namelist():
            again.writestr(rename(name), old.read(name))
        for name in litter:
            again.writestr(name, "litter")
    return new


def unpacked(file):
    shutil.unpack_archive(file, folder := file.parent / "stick" / "table")
    return folder


MAC_LITTER = (f"__MACOSX/table/._{MANIFEST}", "table/.DS_Store", "table/quilt-sets/.DS_Store")
HANDLED = {
    "unpacked": unpacked,
    "the folder above": lambda file: unpacked(file).parent,
    "packed on a Mac": lambda file: with_names(file, "table/{}".format, MAC_LITTER),
    "packed by PowerShell": lambda f: with_names(f, lambda n: f"table/{n}".replace("/", "\\")),
    "packed by tar": lambda file: shutil.make_archive(file, "gztar", unpacked(file).parent),
    "names that lead out": lambda f: with_names(f, str, ("voices/../../out", "/voices/out")),
}


@pytest.mark.parametrize("how", HANDLED)
def test_a_backup_is_read_as_people_handle_it(dice_table, backed_up, move_to, how):
    file, before = backed_up
    move_to("new card")
    assert dice_table("restore", HANDLED[how](file)).status == 0
    assert everything() == before
    assert not list(file.parent.rglob("out"))


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr({"manifest": MANIFEST, "store": "games.sqlite3"}[name], text)
    return data.getvalue()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:200] + bytes(50) + data[250:], "damaged"),
        (lambda _: zipped(store=""), "not a backup"),
        (lambda _: zipped(manifest='{"format": 2}'), "a newer dice-table"),
        (lambda _: zipped(manifest='{"format": 1}', store="junk" * 999), "damaged"),
        (lambda _: zipped(manifest='{"format": 1, "games": 200}'), "only 0 are left"),
    ],
)
def test_a_bad_backup_replaces_nothing(dice_table, backed_up, spoil, complaint):
    file, before = backed_up
    file.write_bytes(spoil(file.read_bytes()))
    names = listing()
    assert complaint in dice_table("restore", file).complaint
    assert (listing(), everything()) == (names, before)


def test_nothing_is_restored_under_a_running_table(dice_table, backed_up):
    with Store(paths.store_file()):
        assert str(paths.home()) in dice_table("restore", backed_up[0]).complaint
    assert not list(paths.home().glob("before-restore*"))


class Killed(BaseException):
    pass


@pytest.mark.slow
def test_a_restore_that_is_killed_at_any_rename_leaves_all_old_or_all_new(
    dice_table, backed_up, move_to, monkeypatch, tmp_path
):
    file, new = backed_up
    with Store(paths.store_file()) as store:
        play(store, "Ann", "Ben")
    settings.change(volume=1)
    (paths.taught_folder() / "more.json").write_bytes(b"blocks")
    old, first_home, rename, ends = everything(), paths.home(), Path.rename, []
    for survived in itertools.count():
        move_to(f"try {survived}")
        shutil.copytree(first_home, paths.home())
        renames = itertools.count()

        def dying(path, target, renames=renames, survived=survived):
            if next(renames) == survived:
                # What a kill leaves is what lies there now, before any clearing up.
                shutil.copytree(paths.home(), tmp_path / f"killed {survived}")
                raise Killed
            return rename(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", dying)
            try:
                dice_table("restore", file)
                break
            except Killed:
                pass
        move_to(f"killed {survived}")
        assert dice_table("history").status == 0
        ends.append(everything())
        assert not [name for name in listing() if name.startswith(".")]
        if ends[-1] == new:
            move_to(f"killed {survived}/before-restore-1")
            assert everything() == old
    assert len(ends) > 8
    assert ends == [old] + [new] * (len(ends) - 1)


def test_a_backup_replaces_an_earlier_one_even_after_an_undo(dice_table, backed_up):
    with Store(paths.store_file()) as store:
        store.save(store.resume().match.undo().play("roll 6 6"))
        play(store, "Ann", "Ben")
    assert "2 games backed up" in dice_table("backup", backed_up[0]).out


def erase_the_game(dice_table, file):
    with Store(paths.store_file()) as store:
        Editor(store).erase_game(1)


def go_back_to_before_a_move(dice_table, file):
    shutil.copy(file, earlier := paths.home() / "earlier.zip")
    with Store(paths.store_file()) as store:
        store.save(store.resume().match.play("hold"))
    assert dice_table("backup", file).status == dice_table("restore", earlier).status == 0


@pytest.mark.parametrize(
    ("before", "complaint"),
    [
        (erase_the_game, "lacks 1 of its 1 games"),
        (go_back_to_before_a_move, "lacks 1 of its 1 games"),
        (lambda *_: [p.unlink() for p in paths.home().glob("games*")], "use 'restore'"),
        (lambda *_: shutil.rmtree(paths.taught_folder()), "lacks its taught dice"),
        (lambda _, file: file.write_text("My essay"), "no sound backup"),
    ],
)
def test_a_backup_destroys_nothing(dice_table, backed_up, before, complaint):
    file, _ = backed_up
    before(dice_table, file)
    last = file.read_bytes()
    assert complaint in dice_table("backup", file).complaint
    assert [path.read_bytes() for path in file.parent.iterdir()] == [last]


def test_a_folder_that_is_not_there_does_not_become_a_file(dice_table, backed_up, tmp_path):
    assert "name a file" in dice_table("backup", f"{tmp_path / 'stick'}/").complaint
    assert not (tmp_path / "stick").exists()


def spoil_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])


@pytest.mark.parametrize("harm", [Path.unlink, spoil_a_page])
def test_a_backup_has_the_games_that_the_table_would_mend(dice_table, backed_up, move_to, harm):
    file, before = backed_up
    harm(paths.store_file())
    file = file.with_stem("later")
    assert "1 game backed up" in dice_table("backup", file).out
    move_to("new card")
    dice_table("restore", file)
    assert everything() == before


def test_backups_in_the_data_folder_are_neither_backed_up_nor_put_aside(dice_table, backed_up):
    files = [paths.home() / f"{number}.zip" for number in range(3)]
    for file in files:
        dice_table("backup", file)
    assert len({file.stat().st_size for file in files}) == 1
    assert dice_table("restore", files[0]).status == 0
    assert all(file.exists() for file in files)


def test_whole_frames_stay_at_home_until_a_grown_up_erases_them(dice_table, backed_up, tmp_path):
    for name in ("below-pip", "dice-below-pip"):
        (paths.corrections_folder() / name).mkdir(parents=True)
        (paths.corrections_folder() / name / "00001.jpg").touch()
    assert "may show the room: 1 picture." in dice_table("backup", backed_up[0]).out
    with zipfile.ZipFile(backed_up[0]) as archive:
        pictures = [name for name in archive.namelist() if name.endswith(".jpg")]
    assert pictures == ["corrections/dice-below-pip/00001.jpg"]
    dice_table("restore", backed_up[0])
    assert whole_frames.count() == 1
    whole_frames.erase()
    assert {path.parent.name for path in paths.home().rglob("*.jpg")} == {"dice-below-pip"}


def test_the_camera_is_in_no_backup_not_even_as_a_comment(dice_table, tmp_path):
    paths.home().mkdir(exist_ok=True)
    (clip := tmp_path / "secret.mp4").touch()
    paths.settings_file().write_text(f"camera = '{clip}'\n# was secret\nvolume = 3\n")
    dice_table("backup", tmp_path / "table.zip")
    with zipfile.ZipFile(tmp_path / "table.zip") as archive:
        text = archive.read("settings.toml").decode()
    assert ("volume = 3" in text, "secret" in text) == (True, False)
