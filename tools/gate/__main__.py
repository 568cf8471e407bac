"""Score the readers of two commits on the same pictures, kind by kind.

The status is 1 if the second is worse in any kind, or has anything silently wrong.
"""

import argparse
import hashlib
import io
import json
import os
import pickle
import subprocess
import sys
import tarfile
from collections import Counter, defaultdict
from pathlib import Path

from tqdm import tqdm

from tools.gate.trials import Sitting, drawn, recorded
from tools.gate.verdicts import VERDICTS, is_worse, verdict_on
from vision.files import write_whole
from vision.reading import Die, Reading

_ROOT = Path(__file__).resolve().parents[2]
_SEED = 2026


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.gate", description=__doc__)
    parser.add_argument("old", help="a commit")
    parser.add_argument("new", nargs="?", help="another; the files as they are if left out")
    parser.add_argument("--sets", type=Path, help="a folder of image sets to score as well")
    parser.add_argument("--seed", type=int, default=_SEED, help="tune only under another")
    parser.add_argument("--share", type=float, default=1, help="of the drawn pictures")
    parser.add_argument("--work", type=Path, default=Path("build/gate"), help="keeps the pictures")
    return parser.parse_args()


def _frozen(folder: Path, seed: int, share: float) -> list[Sitting]:
    """The drawings are made once and kept, so a later change to the drawing code leaves them."""
    if not (index := folder / "sittings.pickle").exists():
        folder.mkdir(parents=True, exist_ok=True)
        sittings = tqdm(drawn(folder, seed, share), "drawing", unit=" sittings", disable=None)
        write_whole(index, pickle.dumps(list(sittings)))
    return list(pickle.loads(index.read_bytes()))


def _git(*arguments: str) -> bytes:
    done = subprocess.run(["git", *arguments], cwd=_ROOT, stdout=subprocess.PIPE)
    if done.returncode:
        raise SystemExit(2)  # git has said why
    return done.stdout


def _read_with(source: Path, sittings: list[Sitting]) -> bytes:
    jobs = [
        {**each._asdict(), "labels": [label.path for label in each.labels]} for each in sittings
    ]
    return subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("read_all.py")],
        input=json.dumps(jobs, default=str).encode(),
        env={**os.environ, "PYTHONPATH": str(source)},
        stdout=subprocess.PIPE,
        check=True,
    ).stdout


def _readings(commit: str | None, sittings: list[Sitting], work: Path) -> list[Reading | None]:
    """A commit's readings of the same pictures never change, so they are kept."""
    if commit is None:
        lines = _read_with(_ROOT, sittings)
    else:
        source = work / _git("rev-parse", "--verify", f"{commit}^{{commit}}").decode().strip()
        kept = source / f"{hashlib.sha256(repr(sittings).encode()).hexdigest()[:16]}.jsonl"
        if not kept.exists():
            with tarfile.open(
                fileobj=io.BytesIO(_git("archive", commit, "vision", "rules"))
            ) as tar:
                tar.extractall(source)
            write_whole(kept, _read_with(source, sittings))
        lines = kept.read_bytes()
    found = [json.loads(line) for line in lines.splitlines()]
    return [dice if dice is None else Reading(tuple(Die(*die) for die in dice)) for dice in found]


def _scores(commit: str | None, sittings: list[Sitting], work: Path) -> dict[str, Counter[str]]:
    readings, scores = (
        iter(_readings(commit, sittings, work)),
        defaultdict[str, Counter[str]](Counter),
    )
    for sitting in sittings:
        for label, unknown in zip(sitting.labels, sitting.unknown, strict=True):
            scores[sitting.kind][verdict_on(next(readings), label, unknown)] += 1
    scores["all"] = sum(scores.values(), Counter())
    return scores


def main() -> int:
    args = _arguments()
    work = args.work.resolve()
    groups = [_frozen(work / f"drawn-{args.seed}-{args.share:g}", args.seed, args.share)]
    groups += [list(recorded(args.sets.resolve()))] if args.sets else []
    failed = False
    print(f"Each column has {args.old}, then {args.new or 'the files as they are'}.")
    for sittings in filter(None, groups):
        old, new = (_scores(commit, sittings, work) for commit in (args.old, args.new))
        print(f"\n{'':24}pictures", *(f"{verdict:>11}" for verdict in VERDICTS))
        for kind, now in new.items():
            cells = (f"{old[kind][verdict]:>6}{now[verdict]:>5}" for verdict in VERDICTS)
            worse = is_worse(now, old[kind])
            print(f"{kind:24}{now.total():>8}", *cells, "worse" * worse, flush=True)
            failed |= worse or bool(now["wrong"])
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
