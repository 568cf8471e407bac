"""Trains one network in rounds. Each draws fresh scenes, learns, and saves all that it needs.

A round's drawings and batches follow from the seed and the round's number alone, so a run that is
killed carries on as if it had not been.
"""

import io
import itertools
import os
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import torch

from tools.scenes.packages import HELD_OUT, TRAINING
from tools.training import nets
from tools.training.optimiser import Optimiser, quickly
from tools.training.task import Task
from vision.files import write_whole

#: Drawings of this many rounds are in use at once, at about 90 MB a round.
_ROUNDS_KEPT = 50
_MOST_HARD = 40_000
_VALIDATION_BATCHES, _ROUNDS_A_VALIDATION = 40, 5
#: The learning rate holds until this share of the rounds is left, and then falls evenly to zero.
_FALLING = 0.8
#: The second number of a seed. The gate's is 0, so its pictures are never drawn here.
_DRAWING, _BATCHING, _VALIDATING = 1, 2, 3


class Run(NamedTuple):
    folder: Path
    seed: int
    cores: int
    rounds: int


def _draw(task: Task[Any], seed: tuple[int, ...]) -> Any:
    cv2.setNumThreads(1)
    return task.draw(np.random.default_rng(seed), HELD_OUT if seed[1] == _VALIDATING else TRAINING)


def _order(
    task: Task[Any], path: Path, seed: tuple[int, ...], workers: Executor
) -> Callable[[], list[Any]]:
    """Start on a round's drawings, unless `path` has them. What is returned waits for them."""
    if path.exists():
        return lambda: list(pickle.loads(path.read_bytes()))
    seeds = [(*seed, number) for number in range(task.draws_a_round)]
    coming = workers.map(partial(_draw, task), seeds)

    def collect() -> list[Any]:
        drawn = list(coming)
        write_whole(path, pickle.dumps(drawn))
        return drawn

    return collect


class _Batches(NamedTuple):
    """A round's batches, as a dataset for PyTorch's loader."""

    task: Task[Any]
    seed: tuple[int, ...]
    drawn: Sequence[Any]
    hard: Sequence[Any]

    def make(self, step: int) -> dict[str, Any]:
        """Tensors reach another process through shared memory, where arrays would be copied."""
        batch = self.task.batch(np.random.default_rng([*self.seed, step]), self.drawn, self.hard)
        return {name: _tensor(rows) for name, rows in batch.items()}

    def on(self, device: Any, steps: int, helpers: int) -> Iterator[dict[str, Any]]:
        steps_in_order: Any = range(steps)
        loader = torch.utils.data.DataLoader(
            steps_in_order, batch_size=None, collate_fn=self.make, num_workers=helpers
        )
        for batch in loader:
            yield {name: rows.to(device) for name, rows in batch.items()}


def _tensor(rows: Any) -> Any:
    tensor = torch.from_numpy(rows)
    return tensor.contiguous(memory_format=torch.channels_last) if tensor.ndim == 4 else tensor


def train(task: Task[Any], run: Run) -> None:
    """Train from nothing, or carry on. The best weights so far are in `FOLDER/NAME.onnx`."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    # Drawing and batches take nearly as long as a processor's share of the learning does.
    threads = 1 if device.type == "cuda" else max(run.cores // 2, 1)
    helpers = run.cores - threads
    torch.set_num_threads(threads)
    torch.manual_seed(run.seed)
    optimiser = Optimiser(task.network().to(device, memory_format=torch.channels_last))
    folder, done, best, hard = run.folder / task.name, 0, float("inf"), list[Any]()
    folder.mkdir(parents=True, exist_ok=True)
    if (saved := folder / "state.pt").exists():
        state = torch.load(saved, map_location=device)
        if state["seed"] != run.seed:
            raise SystemExit(f"{folder} has a run of seed {state['seed']}: give another --work.")
        optimiser.take_up(state)
        done, best, hard = state["done"], state["best"], state["hard"]
    if done >= run.rounds:
        return
    # Drawing is done a round ahead, so it gives way to the work that is waited for.
    with ProcessPoolExecutor(run.cores, get_context("spawn"), os.nice, (19,)) as workers:

        def order(number: int) -> Callable[[], list[Any]]:
            path = folder / f"{number}.pickle"
            return _order(task, path, (run.seed, _DRAWING, number), workers)

        ordered = order(done)
        kept: dict[int, list[Any]] = {}
        for now in range(done, run.rounds):
            began, first = time.monotonic(), max(now + 1 - _ROUNDS_KEPT, 0)
            kept = {each: kept.get(each) or order(each)() for each in range(first, now)}
            kept[now] = ordered()
            if now + 1 < run.rounds:
                ordered = order(now + 1)
            (folder / f"{first - 1}.pickle").unlink(missing_ok=True)
            # Hard examples are numbered from the run's first drawing, which may have gone.
            gone = first * task.draws_a_round
            in_use = [[number - gone, *rest] for number, *rest in hard if number >= gone]
            drawn = list(itertools.chain(*kept.values()))
            batches, losses = _Batches(task, (run.seed, _BATCHING, now), drawn, in_use), []
            for step, batch in enumerate(batches.on(device, task.steps_a_round, helpers)):
                with quickly(device):
                    loss, again = task.loss(optimiser.net, batch)
                left = 1 - (now + step / task.steps_a_round) / run.rounds
                optimiser.step(loss, min(left / _FALLING, 1))
                hard += [[number + gone, *rest] for number, *rest in again]
                losses.append(loss.item())
            hard, line = hard[-_MOST_HARD:], f"loss {np.mean(losses):.4f}"
            if (run.rounds - now - 1) % _ROUNDS_A_VALIDATION == 0:
                unseen = _order(task, folder / "unseen.pickle", (0, _VALIDATING), workers)()
                score = _validate(task, optimiser.mean, unseen, device)
                line += f", on unseen dice and rooms {score:.4f}"
                if score < best:
                    best = score
                    nets.export(optimiser.mean, run.folder / f"{task.name}.onnx")
            progress, written = {"done": now + 1, "best": best, "hard": hard}, io.BytesIO()
            torch.save({**optimiser.state(), **progress, "seed": run.seed}, written)
            write_whole(saved, written.getvalue())
            took = time.monotonic() - began
            print(f"{task.name} {now + 1} of {run.rounds}, {took:.0f} s: {line}", flush=True)


def _validate(task: Task[Any], net: Any, unseen: list[Any], device: Any) -> float:
    batches = _Batches(task, (0, _VALIDATING), unseen, ()).on(device, _VALIDATION_BATCHES, 0)
    with torch.no_grad(), quickly(device):
        return float(np.mean([task.loss(net.eval(), batch)[0].item() for batch in batches]))
