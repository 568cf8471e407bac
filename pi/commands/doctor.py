"""`dice-table doctor`: check each part of the table, and name a fix for each fault."""

import argparse
import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from hardware.address import without_secrets
from pi import paths, settings
from pi.commands import add_json_flag, one_line, plural, print_json
from pi.doctor.finding import Finding
from pi.problems import BadInput, describe

if TYPE_CHECKING:
    from hardware.camera import Picture

HELP = "Check the camera, buttons, screen, sound and storage, and name a fix for each fault."

_MARKS = {True: "ok", False: "FAULT", None: "--"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--camera", metavar="auto|pi|usb[:N]|mock|URL|FILE", help="check this camera instead")
    add("--settings", metavar="FILE", type=Path, help="check and use this settings file")
    add("--picture", metavar="JPEG", type=Path, help="save what the camera sees")
    add(
        "--report",
        metavar="FILE",
        type=Path,
        help="write a ZIP file to send with a bug report; it has a picture only with --picture",
    )
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.settings and not args.settings.exists():
        raise BadInput(f"{args.settings}: no such file")
    for target in filter(None, (args.picture, args.report)):
        if not target.parent.is_dir():
            raise BadInput(f"{target.parent}: no such folder")
        if target.is_dir():
            raise BadInput(f"{target}: is a folder")
    findings: list[Finding] = []
    jpegs: list[bytes] = []
    seconds: dict[str, float] = {}
    began = time.monotonic()
    for found in _examine(args, jpegs):
        finding = found._replace(said=without_secrets(found.said))
        findings.append(finding)
        seconds.setdefault(finding.name, round(time.monotonic() - began, 3))
        _print(finding, args.json)
        began = time.monotonic()
    faults = sum(finding.ok is False for finding in findings)
    if not args.json:
        print(f"\n{plural(faults, 'fault')} found." if faults else "\nNo faults found.")
    if args.report:
        from pi.doctor import report

        chosen, _ = settings.load_what_is_good(args.settings)
        report.write(args.report, findings, seconds, chosen, next(iter(jpegs), None))
        if not args.json:
            print(f"The report is {one_line(args.report)}, a ZIP file.")
    return 1 if faults else 0


def _print(finding: Finding, as_json: bool) -> None:
    if as_json:
        print_json(finding.as_json())
        return
    print(f"{_MARKS[finding.ok]:<6}{finding.name:<12}{one_line(finding.said)}", flush=True)
    if finding.fix:
        print(f"{'':<18}{one_line(finding.fix)}")


def _examine(args: argparse.Namespace, jpegs: list[bytes]) -> Iterator[Finding]:
    """The picture that was asked for is added to `jpegs`."""
    from pi.doctor import system

    path = args.settings or paths.settings_file()
    chosen, complaints = settings.load_what_is_good(path)
    yield system.computer()
    libraries = list(system.libraries())
    yield from libraries
    yield from system.settings(path, complaints)
    yield from _guarded("storage", lambda: [system.storage()])
    yield system.permissions()
    yield from system.service()
    yield from system.boot_options()
    try:
        from pi import rig
        from pi.doctor import camera, parts
        from vision.pictures import encode_jpeg
    except Exception:
        if all(finding.ok for finding in libraries):
            raise
        yield Finding("camera", None, "The rest cannot be checked until the libraries load.")
        return

    def keep(picture: "Picture") -> None:
        if args.picture:
            jpegs.append(encode_jpeg(picture))
            args.picture.write_bytes(jpegs[-1])

    def check_camera() -> Iterator[Finding]:
        with contextlib.closing(rig.open_camera(chosen, args.camera, seed=1)) as source:
            yield from camera.check(source, chosen, settings.stated_view(path), keep)

    if system.service_is_running():
        said = "The running table holds the buttons, camera, screen and sound."
        yield Finding("camera", None, said, "To check them: sudo systemctl stop dice-table")
        yield from parts.held_outputs(chosen)
    else:
        with parts.buttons(chosen) as finding:
            yield finding
            yield from _guarded("camera", check_camera)
        yield from _guarded("screen", lambda: [parts.screen()])
        yield parts.sound(chosen)
    yield parts.voice(chosen)
    yield from _guarded("reading", lambda: [parts.reading()])


def _guarded(name: str, check: Callable[[], Iterable[Finding]]) -> Iterator[Finding]:
    """One check's failure does not stop the others."""
    try:
        yield from check()
    except (BadInput, OSError) as error:
        yield Finding(name, False, describe(error), "Check that name, in the command or settings.")
    except Exception as error:
        said = f"The check itself failed ({type(error).__name__}: {error})."
        yield Finding(name, False, said, "Install dice-table again.")
