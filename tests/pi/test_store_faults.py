"""The store with a damaged file, a full disk and a read-only one."""

import os
import shutil
import signal
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from pi.record_book import Editor, RecordBook
from pi.store import Store, StoreError, copy_to, examine
from pi.store.files import backup_of, beside
from rules import Match
from tests.pi.keeping import ANN, BEN, FIRST_WINS, SECOND_WINS, keep
from tests.systems import needs_posix

NOBODY = 65534


@pytest.fixture
def path():
    """A store of two finished games, in a folder that any user can reach."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.sqlite3")
        with Store(path) as store:
            store.keep_players([ANN, BEN])
            keep(store, FIRST_WINS)
            keep(store, SECOND_WINS)
        yield path


def winners(store):
    return [entry.winners for entry in reversed(RecordBook(store).games())]


DAMAGE = {
    "noise": lambda good: Random(1).randbytes(len(good)),
    "emptied": lambda good: b"",
    "one byte left": lambda good: good[:1],
    "cut short": lambda good: good[: len(good) // 2],
    "zeroed pages": lambda good: good[:4096] + bytes(len(good) - 4096),
    "a changed digit": lambda good: good.replace(b"roll 5 6", b"roll 6 6"),
    "a changed name": lambda good: good.replace(b'"Ben", "frog"', b'"B\xffn", "frog"'),
    "a changed table": lambda good: good.replace(b"entry TEXT", b"entri TEXT"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_store_is_set_aside_and_the_backup_used(path, kind):
    damaged = DAMAGE[kind](path.read_bytes())
    path.write_bytes(damaged)
    assert "damaged" in examine(path)
    with Store(path) as store:
        assert store.last_game().match.state.scores == (0, 11)
        assert (winners(store), store.players(), store.warning) == ([(0,), (1,)], (ANN, BEN), "")
        assert "last good backup" in store.notice
        assert "games.sqlite3.damaged-1" in store.notice
    assert beside(path, ".damaged-1").read_bytes() == damaged
    assert examine(path) is None


def test_no_damaged_file_is_ever_written_over(path):
    for number in (1, 2, 3):
        path.write_bytes(b"damage %d" % number)
        Store(path).close()
    assert [beside(path, f".damaged-{n}").read_text()[-1] for n in (1, 2, 3)] == ["1", "2", "3"]


def test_with_the_backup_damaged_too_both_are_kept_and_play_starts_afresh(path):
    path.write_bytes(b"one" * 100)
    backup_of(path).write_bytes(b"two" * 100)
    with Store(path) as store:
        assert "no good backup" in store.notice
        keep(store, SECOND_WINS)
        assert (winners(store), store.warning) == ([(1,)], "")
    assert beside(backup_of(path), ".damaged-1").read_bytes() == b"two" * 100


def test_a_missing_store_comes_back_from_its_backup(path):
    path.unlink()
    with Store(path) as store:
        assert winners(store) == [(0,), (1,)]


def test_another_programs_database_is_set_aside(tmp_path):
    path = tmp_path / "games.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    Store(path).close()
    assert beside(path, ".damaged-1").read_bytes() == before


def test_damage_to_an_old_game_never_reaches_the_backup_and_costs_no_new_game(path):
    path.write_bytes(path.read_bytes().replace(b"roll 6 6", b"roll 5 5"))
    with Store(path) as store:
        keep(store, SECOND_WINS)
    assert "last good backup" in store.notice
    with Store(path) as store:
        assert winners(store) == [(0,), (1,), (1,)]
        assert RecordBook(store).match(1).state.scores == (12, 0)


@needs_posix
def test_a_game_goes_on_in_the_new_file_when_another_program_mends_the_store(path):
    with Store(path) as table:
        match = keep(table, "3 4")
        for suffix in ("", "-wal", "-shm"):
            beside(path, suffix).unlink()
        Store(path).close()
        table.save(match.play("hold"))
    with Store(path) as store:
        assert store.resume().match.state.scores == (7, 0)


@pytest.mark.slow
def test_random_damage_never_stops_play_nor_changes_a_game(path):
    good, backup, random = path.read_bytes(), backup_of(path).read_bytes(), Random(1)
    used = [place for place, byte in enumerate(good) if byte and place >= 100]
    for attempt in range(40):
        spoilt = bytearray(good)
        for place in random.sample(used, random.choice((1, 3, 30))):
            spoilt[place] = random.randrange(256)
        other = beside(path, f"-{attempt}")
        other.write_bytes(spoilt)
        backup_of(other).write_bytes(backup)
        with Store(other) as store:
            assert store.last_game().match.state.scores in ((0, 11), (12, 0))
            match = keep(store, "3 4")
        with Store(other) as store:
            assert store.resume().match == match


@contextmanager
def full_disk():
    """No file can be written to, as the kernel enforces it."""
    resource = pytest.importorskip("resource", reason="needs a Unix limit on the size of files")
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limit[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root steps down meanwhile."""
    user = os.geteuid()
    for file in folder.iterdir():
        file.chmod(0o444)
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)
        for file in folder.iterdir():
            file.chmod(0o644)


BAD_DISKS = {"full": lambda folder: full_disk(), "read-only": read_only}


@needs_posix
@pytest.mark.parametrize("disk", BAD_DISKS)
def test_a_bad_disk_gives_a_warning_and_all_is_written_once_it_is_good_again(path, disk):
    with BAD_DISKS[disk](path.parent):
        store = Store(path)
        assert (store.players(), winners(store)) == ((ANN, BEN), [(0,), (1,)])
        store.keep_players([replace(BEN, animal="bear")])
        keep(store, SECOND_WINS)
        match = keep(store, "3 4")
        assert disk in store.warning
        assert (store.resume().match, store.players()) == (
            match,
            (ANN, replace(BEN, animal="bear")),
        )
        with pytest.raises(StoreError, match=disk):
            Editor(store).erase_game(1)
    with store:
        store.save(match.play("hold"))
        assert (store.warning, store.notice) == ("", "")
    with Store(path) as store:
        assert (store.players(), winners(store)) == (
            (ANN, replace(BEN, animal="bear")),
            [(0,), (1,), (1,), ()],
        )


def test_a_disk_that_fills_in_the_middle_of_a_game(path):
    with Store(path) as store:
        match = keep(store, "3 4")
        with full_disk():
            store.save(match := match.play("hold"))
            assert "full" in store.warning
    with Store(path) as store:
        assert store.resume().match == match


@needs_posix
@pytest.mark.parametrize("disk", BAD_DISKS)
@pytest.mark.parametrize("parts", [("", "-wal"), ("", "-wal", "-shm")])
def test_after_a_power_cut_a_game_resumes_even_on_a_bad_disk(path, disk, parts):
    cut = path.with_name("cut.sqlite3")
    with Store(path) as store:
        match = keep(store, "3 4, hold")
        for suffix in parts:
            shutil.copy(beside(path, suffix), beside(cut, suffix))
    with BAD_DISKS[disk](path.parent), Store(cut) as store:
        assert store.resume().match == match


@needs_posix
@pytest.mark.parametrize("disk", BAD_DISKS)
def test_damage_on_a_bad_disk_reads_the_backup_and_does_not_lose_it(path, disk):
    path.write_bytes(b"damage" * 100)
    with BAD_DISKS[disk](path.parent), Store(path) as store:
        keep(store, "3 4")
        assert (winners(store), bool(store.warning)) == ([(0,), (1,)], True)
    with Store(path) as store:
        assert winners(store) == [(0,), (1,)]


def test_a_folder_that_cannot_be_made_gives_a_warning(path):
    with Store(path / "inside a file" / "games.sqlite3") as store:
        match = keep(store, "3 4")
        assert "not being saved" in store.warning
        assert store.last_game().match == match


@pytest.fixture
def sixty(tmp_path):
    """Sixty games, of which the thirtieth alone has a score of 53."""
    path = tmp_path / "games.sqlite3"
    with Store(path) as store:
        for number in range(1, 61):
            match = Match.start("pig", ["Ann", "Ben"], {"target": 10})
            odd = ["roll 6 6"] * 4 + ["roll 2 3", "hold"]
            store.begin(match.play_all(odd if number == 30 else ["roll 6 6", "hold"]), (ANN, BEN))
    return path


def flip_a_bit(path):
    good = path.read_bytes()
    assert b"null, 53," in good
    path.write_bytes(good.replace(b"null, 53,", b"null, 13,"))


READINGS = {
    "games": lambda book: book.games(),
    "one player's games": lambda book: book.games(player="Ben"),
    "standings": lambda book: book.standings(),
    "head to head": lambda book: book.head_to_head(),
    "fairness": lambda book: book.fairness(),
    "tonight": lambda book: book.tally(),
    "one game": lambda book: book.written(30),
}


@pytest.mark.slow
@pytest.mark.parametrize("reading", READINGS)
def test_a_flipped_bit_is_noticed_wherever_the_book_is_read(sixty, reading):
    with Store(sixty) as store:
        right = READINGS[reading](RecordBook(store))
    flip_a_bit(sixty)
    with Store(sixty) as store:
        assert READINGS[reading](RecordBook(store)) == right
        assert "60 games are safe" in store.notice


@pytest.mark.slow
def test_with_the_same_game_damaged_in_the_backup_the_59_sound_ones_stay(sixty):
    flip_a_bit(sixty)
    flip_a_bit(backup_of(sixty))
    with Store(sixty) as store:
        assert [entry.scores for entry in RecordBook(store).games()] == [(12, 0)] * 59
        assert "59 games are safe. 1 game could not be saved." in store.notice
        assert store.players() == (ANN, BEN)
    assert examine(sixty) is None


@pytest.mark.slow
@pytest.mark.parametrize("harm", ["a page is zeroed", "the end is cut off"])
def test_with_no_backup_the_games_on_sound_pages_are_saved(sixty, harm):
    good = sixty.read_bytes()
    page = good.index(b"null, 53,") // 4096 * 4096
    zeroed = good[:page] + bytes(4096) + good[page + 4096 :]
    sixty.write_bytes(zeroed if harm == "a page is zeroed" else good[:-4096])
    backup_of(sixty).unlink()
    with Store(sixty) as store:
        assert 50 <= len(RecordBook(store).games()) < 60
        assert "no good backup" in store.notice


def test_games_since_the_last_backup_are_saved_from_a_damaged_store(path):
    old_backup = backup_of(path).read_bytes()
    with Store(path) as store:
        keep(store, SECOND_WINS), keep(store, "3 4")
    backup_of(path).write_bytes(old_backup)
    path.write_bytes(path.read_bytes().replace(b"null, 12,", b"null, 13,"))
    with Store(path) as store:
        assert winners(store) == [(0,), (1,), (1,), ()]


def test_a_second_writer_is_refused_and_overwrites_nothing(path):
    with Store(path) as first:
        second = Store(path)
        assert (first.in_use, second.in_use) == (False, True)
        assert "Another dice table" in second.warning
        keep(first, FIRST_WINS), keep(second, SECOND_WINS)
        with pytest.raises(StoreError, match="Another dice table"):
            Editor(second).erase_game(1)
        assert winners(first) == winners(second) == [(0,), (1,), (0,)]
    second.close()
    with Store(path) as store:
        assert winners(store) == [(0,), (1,), (0,), (1,)]


def test_a_reader_holds_up_no_table_and_mends_nothing_under_one(path):
    path.write_bytes(path.read_bytes().replace(b"null, 12,", b"null, 13,"))
    with Store(path, only_reading=True) as reader, Store(path) as table:
        assert not table.in_use
        assert [entry.scores for entry in RecordBook(reader).games()] == [(0, 11), (12, 0)]
        assert "damaged" in reader.notice
        assert not beside(path, ".damaged-1").exists()


def test_a_copy_made_during_play_is_a_whole_store(path, tmp_path):
    with Store(path) as table:
        match = keep(table, "3 4")
        copy_to(path, tmp_path / "copy.sqlite3")
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.sqlite3"]
    with Store(tmp_path / "copy.sqlite3") as store:
        assert store.resume().match == match


def test_a_player_whose_row_is_damaged_in_both_files_is_known_again_from_their_games(path):
    for file in (path, backup_of(path)):
        good = file.read_bytes()
        assert b'"order": 1' in good
        file.write_bytes(good.replace(b'"order": 1', b'"order": 3'))
    with Store(path) as store:
        assert store.players() == (ANN, BEN)
        keep(store, SECOND_WINS)
        assert [(row.name, row.wins) for row in RecordBook(store).standings()] == [
            ("Ben", 2),
            ("Ann", 1),
        ]


def test_a_header_that_wrongly_forbids_writing_is_mended(path):
    good = path.read_bytes()
    path.write_bytes(good[:18] + b"\x42" + good[19:])
    with Store(path) as store:
        keep(store, SECOND_WINS)
        assert (winners(store), store.warning) == ([(0,), (1,), (1,)], "")
