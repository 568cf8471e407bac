"""Train the reader's two networks from nothing. Run it again to carry on after a kill."""

import argparse
import os
from importlib import resources
from pathlib import Path
from typing import Any

from tools.training.detector_task import DetectorTask
from tools.training.face_task import FaceTask
from tools.training.rounds import Run, train
from tools.training.task import Task
from vision.files import write_whole

_NETWORKS = ("detector", "face")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("--only", choices=_NETWORKS, help="leave the other network alone")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="train for more or fewer rounds than usual")
    parser.add_argument("--cores", type=int, default=os.cpu_count() or 1)
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="keeps drawings and weights"
    )
    parser.add_argument(
        "--install", action="store_true", help="do not train: put the trained weights in vision/"
    )
    return parser.parse_args()


def _install(trained: list[Path]) -> None:
    if missing := [str(path) for path in trained if not path.exists()]:
        raise SystemExit(f"Not trained yet: {', '.join(missing)}")
    for path in trained:
        shipped = Path(str(resources.files("vision") / "models" / path.name))
        write_whole(shipped, path.read_bytes())
        print(f"Replaced {shipped}")


def main() -> None:
    args = _arguments()
    names = [args.only] if args.only else _NETWORKS
    if args.install:
        return _install([args.work / f"{name}.onnx" for name in names])
    for name in names:
        # The face network learns to refuse the detector's mistakes, so the detector comes first.
        new = args.work / "detector.onnx"
        detector = str(new.resolve().with_suffix("")) if new.exists() else "detector"
        task: Task[Any] = FaceTask(detector) if name == "face" else DetectorTask()
        rounds = args.rounds or task.rounds
        train(task, Run(args.work, args.seed, args.cores, rounds))


if __name__ == "__main__":
    main()
