"""The part of boot.sh that uses real sticks, in the table's sandbox in the emulated computer.

boot.sh plugs a stick in, or pulls it out, when a line that is printed here tells it to.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import IO, TypeVar
from unittest import mock

from pi import paths
from pi.backup import writing
from pi.stick import mounts, restoring, saving
from pi.store import Store

T = TypeVar("T")
PATIENCE = 600


def check(what: str, words: str, said: str) -> None:
    if words not in said:
        sys.exit(f"FAILED: {what}: {said}")
    print(f"ok: {what}")


def wait_for(what: str, condition: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}")
        time.sleep(1)
    print(f"ok: {what}")
    return found


def plug(kind: str) -> Path:
    print(f"plug {kind}")
    return wait_for(f"the {kind} stick is seen", mounts.find)


def pull() -> None:
    print("pull")
    wait_for("the stick is gone", lambda: not mounts.find())


def save(stick: Path) -> str:
    try:
        return saving.save(stick, date.today(), "en").folder
    except OSError as error:
        return mounts.in_words(stick, error)


def save_on_a_good(stick: Path) -> None:
    check("everything is saved", "dice-table/001", save(stick))
    wait_for("it is then safe to pull", lambda: mounts.is_safe_to_pull(stick))


def run_a_program(stick: Path) -> str:
    (program := stick / "prögram.exe").write_text("#!/bin/sh\n")
    try:
        return str(subprocess.run([program]))
    except OSError as error:
        return str(error)


def save_when_full(stick: Path) -> str:
    with suppress(OSError), (stick / "filling").open("wb", buffering=0) as file:
        while True:
            file.write(bytes(2**20))
    said = save(stick)
    (stick / "filling").unlink()
    return said


def save_while_pulled(stick: Path) -> str:
    write = writing.write

    def pull_and_write(file: IO[bytes]) -> writing.Written:
        pull()
        return write(file)

    with mock.patch.object(writing, "write", pull_and_write):
        return save(stick)


def main() -> None:
    with Store(paths.store_file()):
        pass  # as the table would have made it
    stick = plug("fat")
    save_on_a_good(stick)
    check("nothing on it can be run", "Permission denied", run_a_program(stick))
    check("a full stick is told of", "no room", save_when_full(stick))
    check("so is a pulled one", "pulled out too soon", save_while_pulled(stick))

    save_on_a_good(plug("exfat"))
    pull()
    check("a locked stick is told of", "read-only", save(plug("locked")))
    pull()

    (backup,) = restoring.backups_on(plug("fat"))
    print("ok: the stick that was pulled still has its one backup")
    restoring.restore_at_next_start(backup)


if __name__ == "__main__":
    main()
