"""`dice-table check`: score the reader and the tracker against recorded image sets."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pi.commands import (
    Problems,
    add_json_flag,
    one_line,
    plural,
    print_json,
    whole_number,
)
from pi.commands._reading import add_quilt_flag, add_view_flag, named_path, readers_for
from pi.problems import BadInput

if TYPE_CHECKING:
    from pi.commands.check.scores import SetScore
    from vision.image_set import ImageSet

HELP = "Score the reader and the roll tracker against recorded image sets."
#: Of each set's failures, this many are named for people. The report and --json have them all.
NAMED_FAILURES = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sets", nargs="+", type=named_path, metavar="SET", help="an image set, or a folder of them"
    )
    parser.add_argument(
        "--report",
        type=named_path,
        nargs="?",
        const=Path("report.html"),
        metavar="FILE",
        help="write an HTML page of the failures, with what was found drawn on them "
        "(default: report.html)",
    )
    parser.add_argument("--only", choices=("pictures", "clips"), help="score just these")
    parser.add_argument(
        "--keep-size",
        action="store_true",
        help="carry the dice's size from picture to picture, as the table does",
    )
    add_view_flag(parser)
    add_quilt_flag(parser)
    add_json_flag(parser)

    gate = parser.add_argument_group("thresholds", "Exit with status 1 unless every set has:")
    gate.add_argument(
        "--min-right",
        type=_percentage,
        metavar="PERCENT",
        help="at least this share of its pictures right, and of its rolls: 99.5 or 0.995",
    )
    gate.add_argument(
        "--max-wrong", type=whole_number(0, 10**9), metavar="N", help="at most N silently wrong"
    )
    gate.add_argument(
        "--min-cocked",
        type=_percentage,
        metavar="PERCENT",
        help="at least this share of its cocked pictures asked about",
    )


def run(args: argparse.Namespace) -> int:
    import cv2

    from pi.commands.check.checker import Checker
    from pi.commands.check.scores import tables
    from vision.image_set import SetError, Setup
    from vision.image_set.report import Report

    cv2.setNumThreads(1)  # so that the timings are one thread's
    # The format says that a labelled set with no `set.toml` was taken from below.
    readers, problems = readers_for(args, usual_view=Setup.view), Problems()
    page = args.report and _report_file(args.report)
    if not (sets := _load(args.sets, args.only, problems)):
        return problems.exit_status
    report = Report() if page else None
    checker = Checker(sets, readers, problems, report, args.keep_size)

    scores, shortfalls = [], []
    for image_set, name in zip(sets, _names(sets), strict=True):
        try:
            score = checker.score(image_set, name)
        except SetError as problem:
            problems.report(problem)
            continue
        scores.append(score)
        missed = list(score.shortfalls(args.min_right, args.max_wrong, args.min_cocked))
        if missed:
            shortfalls.append(f"{image_set.folder}: {'; '.join(missed)}")
        if args.json:
            print_json(score.as_json() | {"folder": str(image_set.folder), "passed": not missed})
    checker.close()

    if not args.json:
        _print(scores)
    for shortfall in shortfalls:
        problems.report(shortfall)
    if report:
        page.write_text(report.page(tables(scores), problems.said), "utf-8", "backslashreplace")
        if not args.json:
            print(f"The report is in {one_line(page)}")
    return problems.exit_status


def _percentage(text: str) -> float:
    """A bare number up to 1 is a share: nobody means a gate of 0.95%."""
    try:
        number = float(text.removesuffix("%").replace(",", "."))
        if 0 <= number <= 100:
            return number if number > 1 or text.endswith("%") else round(100 * number, 9)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a percentage from 0 to 100")


def _report_file(given: Path) -> Path:
    """Where the page goes. Settled first, so that a slip costs neither the run nor a file."""
    page = given / "report.html" if given.is_dir() or not given.suffix else given
    if page.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"{page}: the report's name must end in .html")
    page.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(page if page.exists() else page.parent, os.W_OK):
        raise BadInput(f"{page}: cannot be written")
    return page


def _load(given: Sequence[Path], only: str | None, problems: Problems) -> list[ImageSet]:
    """Every set in or below the given folders, once, cut down to what is to be scored."""
    from dataclasses import replace

    from vision.image_set import SetError, load_set, sets_in

    sets: dict[str, ImageSet] = {}
    for top in given:
        for folder in list(sets_in(top, problems.report)) or [top]:
            try:
                whole = load_set(folder)
            except (SetError, OSError) as problem:
                problems.report(problem)
                continue
            for fault in whole.faults:
                problems.report(fault)
            labels = () if only == "clips" else whole.labels
            clips = () if only == "pictures" else whole.clips
            if labels or clips:
                sets.setdefault(str(folder.resolve()), replace(whole, labels=labels, clips=clips))
            elif not (whole.labels or whole.clips or whole.faults):
                problems.report(f"{folder}: nothing is labelled in this set")
    if not sets and not problems.said:
        raise BadInput(f"there are no labelled {only} in {', '.join(map(str, given))}")
    return list(sets.values())


def _names(sets: Sequence[ImageSet]) -> list[str]:
    """Each set's path, from the folder that holds them all."""
    folders = [image_set.folder.resolve() for image_set in sets]
    top = os.path.commonpath([folder.parent for folder in folders])
    return [str(folder.relative_to(top)) for folder in folders]


def _print(scores: Sequence[SetScore]) -> None:
    from pi.commands.check.scores import as_text, tables

    blocks = [as_text(table) for table in tables(scores)]
    for score in scores:
        lines = []
        for failure in score.failures[:NAMED_FAILURES]:
            moment = "" if failure["t"] is None else f" at {failure['t']:.2f} s"
            lines.append(
                f"{failure['file']}{moment}: {failure['verdict']}: "
                f"found {failure['found']}; label {failure['label']}"
            )
        if (more := len(score.failures) - NAMED_FAILURES) > 0:
            lines.append(f"and {more} more in {score.name}; --report shows them all")
        if unread := score.pictures.verdicts["unread"]:
            lines.append(f"{plural(unread, 'picture')} in {score.name} could not be opened")
        if lines:
            blocks.append("\n".join(map(one_line, lines)))
    if blocks:
        print("\n\n".join(blocks), flush=True)
