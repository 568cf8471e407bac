"""Trains one network in rounds. Each draws fresh scenes, learns, and saves all that it needs.

A round's drawings and batches follow from the seed and the round's number alone, so a run that is
killed carries on as if it had not been.
"""

import io
import itertools
import pickle
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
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
from tools.training.shipped import load_shipped
from tools.training.task import Batch, Task
from vision.files import write_whole

#: Drawings of this many rounds are in use at once, at about 90 MB a round.
_ROUNDS_KEPT = 50
_MOST_HARD = 40_000
_VALIDATION_BATCHES, _ROUNDS_A_VALIDATION = 40, 5
#: The learning rate holds until this share of the rounds is left, and then falls evenly to zero.
_FALLING = 0.8
#: Weights that are trained already get this share of it.
_GENTLER = 0.6
#: The second number of a seed. The gate's is 0, so its pictures are never drawn here.
_DRAWING, _BATCHING, _VALIDATING = 1, 2, 3


class Run(NamedTuple):
    folder: Path
    seed: int
    cores: int
    rounds: int
    #: Whether it starts from the shipped weights, and not from nothing.
    from_shipped: bool = False


def _draw(task: Task[Any], seed: tuple[int, ...]) -> Any:
    cv2.setNumThreads(1)
    return task.draw(np.random.default_rng(seed), HELD_OUT if seed[1] == _VALIDATING else TRAINING)


def _drawings(task: Task[Any], path: Path, seed: tuple[int, ...], workers: Any) -> list[Any]:
    if not path.exists():
        seeds = [(*seed, number) for number in range(task.draws_a_round)]
        drawn = (workers.map if workers else map)(partial(_draw, task), seeds)
        write_whole(path, pickle.dumps(list(drawn)))
    return list(pickle.loads(path.read_bytes()))


class _Batches(NamedTuple):
    """A round's batches, as a dataset for PyTorch's loader."""

    task: Task[Any]
    seed: tuple[int, ...]
    drawn: Sequence[Any]
    hard: Sequence[Any]

    def make(self, step: int) -> Batch:
        return self.task.batch(np.random.default_rng([*self.seed, step]), self.drawn, self.hard)

    def on(self, device: Any, steps: int, cores: int) -> Iterator[dict[str, Any]]:
        # On a processor alone, the network's own threads keep every core busy.
        helpers = cores - 1 if device.type == "cuda" else 0
        steps_in_order: Any = range(steps)
        loader = torch.utils.data.DataLoader(
            steps_in_order, batch_size=None, collate_fn=self.make, num_workers=helpers
        )
        for batch in loader:
            yield {name: _tensor(rows, device) for name, rows in batch.items()}


def _tensor(rows: Any, device: Any) -> Any:
    tensor = torch.from_numpy(rows).to(device)
    return tensor.contiguous(memory_format=torch.channels_last) if tensor.ndim == 4 else tensor


def train(task: Task[Any], run: Run) -> None:
    """Train from nothing, or carry on. The best weights so far are in `FOLDER/NAME.onnx`."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_num_threads(run.cores)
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
    top_rate = _GENTLER if run.from_shipped else 1
    pool = ProcessPoolExecutor(run.cores, get_context("spawn")) if run.cores > 1 else nullcontext()
    with pool as workers:
        kept: dict[int, list[Any]] = {}
        for now in range(done, run.rounds):
            began, first = time.monotonic(), max(now + 1 - _ROUNDS_KEPT, 0)
            kept = {
                each: kept.get(each)
                or _drawings(task, folder / f"{each}.pickle", (run.seed, _DRAWING, each), workers)
                for each in range(first, now + 1)
            }
            (folder / f"{first - 1}.pickle").unlink(missing_ok=True)
            # Hard examples are numbered from the run's first drawing, which may have gone.
            gone = first * task.draws_a_round
            in_use = [[number - gone, *rest] for number, *rest in hard if number >= gone]
            drawn = list(itertools.chain(*kept.values()))
            batches, losses = _Batches(task, (run.seed, _BATCHING, now), drawn, in_use), []
            for step, batch in enumerate(batches.on(device, task.steps_a_round, run.cores)):
                if run.from_shipped and now == step == 0:
                    for net in (optimiser.net, optimiser.mean):
                        load_shipped(net, task.name, batch)
                with quickly(device):
                    loss, again = task.loss(optimiser.net, batch)
                left = 1 - (now + step / task.steps_a_round) / run.rounds
                optimiser.step(loss, min(left / _FALLING, 1) * top_rate)
                hard += [[number + gone, *rest] for number, *rest in again]
                losses.append(loss.item())
            hard, line = hard[-_MOST_HARD:], f"loss {np.mean(losses):.4f}"
            if (run.rounds - now - 1) % _ROUNDS_A_VALIDATION == 0:
                unseen = _drawings(task, folder / "unseen.pickle", (0, _VALIDATING), workers)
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
    batches = _Batches(task, (0, _VALIDATING), unseen, ()).on(device, _VALIDATION_BATCHES, 1)
    with torch.no_grad(), quickly(device):
        return float(np.mean([task.loss(net.eval(), batch)[0].item() for batch in batches]))
