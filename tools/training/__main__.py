"""Train the reader's three networks from the project's own drawings, into vision/models."""

import argparse
from pathlib import Path

import cv2
import torch

import vision
from tools.training import nets
from tools.training.close_ups import close_up
from tools.training.pool import scene_pool
from tools.training.scene import training_scene
from tools.training.train_finder import train_finder
from tools.training.train_judge import train_judge
from tools.training.train_loupe import train_loupe


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=40_000, help="150 kB each, in memory")
    parser.add_argument("--close-ups", type=int, default=160_000, help="20 kB each, in memory")
    parser.add_argument("--finder-steps", type=int, default=13_000, help="0 keeps the finder")
    parser.add_argument("--judge-steps", type=int, default=28_000, help="0 keeps the judge")
    parser.add_argument("--loupe-steps", type=int, default=22_000, help="0 keeps the loupe")
    parser.add_argument("--work", type=Path, default=Path("build/scenes"), help="keeps the scenes")
    args = parser.parse_args()

    # With one thread the sums run in one order, so a seed repeats on the same kind of processor.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    models = Path(vision.__file__).parent / "models"
    if args.loupe_steps:
        scenes = scene_pool(close_up, args.work, args.seed, args.close_ups)
        nets.export(train_loupe(scenes, args.seed, args.loupe_steps), models / "loupe.onnx")
    if args.finder_steps or args.judge_steps:
        scenes = scene_pool(training_scene, args.work, args.seed, args.scenes)
    if args.finder_steps:
        nets.export(train_finder(scenes, args.seed, args.finder_steps), models / "finder.onnx")
    if args.judge_steps:
        nets.export(train_judge(scenes, args.seed, args.judge_steps), models / "judge.onnx")


if __name__ == "__main__":
    main()
