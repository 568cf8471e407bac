"""Makes `vision/taught/inks.npz` again: `python -m tools.inks`. Needs the `train` extra."""

import argparse
from pathlib import Path

import numpy as np

from tools.inks.examples import DrawnLesson, draw_lesson
from tools.inks.training import train

WEIGHTS = Path(__file__).resolve().parents[2] / "vision" / "taught" / "inks.npz"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=int, default=15000)
    parser.add_argument("--passes", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    drawn = [draw_lesson(np.random.default_rng([args.seed, n])) for n in range(args.lessons)]
    lessons = DrawnLesson(*(np.stack(part) for part in zip(*drawn, strict=True)))
    weights = train(lessons, args.passes, args.seed)
    halved = {name: weight.astype(np.float16) for name, weight in weights.items()}
    np.savez_compressed(WEIGHTS, **halved)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
