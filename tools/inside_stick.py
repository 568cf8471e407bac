"""The part of boot.sh that uses a real stick, as the table's user inside the emulated computer."""

import subprocess
import sys
import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import IO
from unittest import mock

from pi.backup import writing
from pi.stick import mounts, restoring, saving


def save(stick: Path) -> str:
    try:
        return saving.save(stick, date.today(), "en").folder
    except OSError as error:
        return mounts.in_words(stick, error)


def run(stick: Path) -> str:
    (program := stick / "prögram.exe").write_text("#!/bin/sh\n")
    try:
        return str(subprocess.run([program]))
    except OSError as error:
        return str(error)


def fill(stick: Path) -> str:
    with suppress(OSError), (stick / "filling").open("wb", buffering=0) as file:
        while True:
            file.write(bytes(2**20))
    said = save(stick)
    (stick / "filling").unlink()
    return said


def restore(stick: Path) -> str:
    (backup,) = restoring.backups_on(stick)
    restoring.restore_at_next_start(backup)
    return "noted"


def pull(stick: Path) -> str:
    write = writing.write

    def write_while_pulled(file: IO[bytes]) -> writing.Written:
        print("pull", flush=True)
        while mounts.find():
            time.sleep(1)
        return write(file)

    with mock.patch.object(writing, "write", write_while_pulled):
        return save(stick)


if __name__ == "__main__":
    steps = {step.__name__: step for step in (save, run, fill, restore, pull)}
    found = mounts.find()
    print(steps[sys.argv[1]](found) if found else "There is no stick.")
