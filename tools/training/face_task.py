"""Teaches the face network to read a face, and to refuse what the detector mistakes for one."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from tools.scenes.packages import Sources
from tools.scenes.scene import Scene, shows
from tools.scenes.training_scenes import STICKERS, empty_room, scene_pair
from tools.training import nets
from tools.training.face_examples import (
    Face,
    decoy_example,
    die_example,
    is_clear,
    is_on,
    near_miss,
    whole_tray,
)
from tools.training.task import Batch
from vision.face_network import COCKED, EMBEDDING
from vision.look import CLASSES, NO_DIE
from vision.pose import Pose
from vision.reader import detector

_DICE, _DECOYS = 108, 52
#: Of the dice, so many are chosen as two views of one face. The rest are those that went wrong.
_IN_PAIRS = 72
#: A cube's 6 is far commoner than the 9 that looks like it. So a batch also has all the 6s of so
#: many drawings.
_SEARCHED_FOR_SIXES = 16
#: An example is shown again if its loss lies between these. A worse one is past reading.
_HARD, _HOPELESS = 0.1, 3.5
_DECOY_WEIGHT, _EMBEDDING_WEIGHT, _TEMPERATURE = 1.8, 0.1, 0.1


class Drawing(NamedTuple):
    """A pair of scenes with the same faces, and an empty room."""

    faces: list[Face]
    #: For each face, its die's make and its value. Equal ones are one design.
    designs: list[tuple[int, int]]
    decoys: list[tuple[Scene, Pose]]


def _candidates(rng: Generator, scene: Scene, detector_file: str) -> list[detector.Candidate]:
    die = scene.labels[0].size if scene.labels else 28
    sizes = die * rng.uniform(0.45, 1), die * rng.uniform(1, 2.5)
    return detector.find(scene.picture, sizes, 0.06, detector_file)


class FaceTask:
    name, rounds, steps_a_round, draws_a_round = "face", 120, 200, 160

    def __init__(self, detector_file: str) -> None:
        """`detector_file` names the weights whose mistakes it learns to refuse."""
        self._detector = detector_file

    def network(self) -> Any:
        return nets.FaceNetwork()

    def draw(self, rng: Generator, sources: Sources) -> Drawing:
        drawing = Drawing([], [], [])
        for scene, makes in (*scene_pair(rng, sources), (empty_room(rng, sources), [])):
            candidates = _candidates(rng, scene, self._detector)
            for label in (label for label in scene.labels if shows(scene, label)):
                marked = (at for at, score in candidates if score > 0.2 and is_on(at, label))
                drawing.faces.append(Face(scene, label, tuple(marked)))
                drawing.designs.append((makes[label.die], label.seen))
            # The surer the detector is of a mistake, the more often that is shown.
            for pose, score in candidates:
                if is_clear(pose, scene.labels):
                    drawing.decoys.extend([(scene, pose)] * math.ceil(score**1.5 * 14))
        return drawing if drawing.faces else self.draw(rng, sources)

    def batch(self, rng: Generator, drawn: Sequence[Drawing], hard: Sequence[Any]) -> Batch:
        def a_drawing() -> int:
            # The newest have been seen least.
            return len(drawn) - 1 - int(len(drawn) * rng.random() ** 2)

        def a_hard_one(is_die: bool) -> tuple[int, int] | None:
            tries = (hard[at] for at in rng.integers(len(hard), size=20)) if hard else ()
            return next(((number, at) for number, at, die in tries if die == is_die), None)

        # Only a fresh example is kept to be shown again, or those past reading would pile up.
        dice: list[tuple[int, int, bool]] = []
        for number in (a_drawing() for _ in range(_SEARCHED_FOR_SIXES)):
            shown = [(face.label.mark, face.label.seen) for face in drawn[number].faces]
            dice += [(number, at, False) for at, each in enumerate(shown) if each == ("numeral", 6)]
        while len(dice) < _DICE:
            if len(dice) >= _IN_PAIRS and (again := a_hard_one(is_die=True)):
                dice.append((*again, False))
            else:
                number = a_drawing()
                dice += [(number, at, True) for at in _of_one_make(rng, drawn[number].designs)]
        examples, origins, designs = [], [], []
        # Mirroring changes a design, so all that come from one drawing are mirrored alike.
        mirrored = rng.random(64) < 0.5
        for number, at, fresh in dice[:_DICE]:
            face, (make, value) = drawn[number].faces[at], drawn[number].designs[at]
            mark = face.label.mark
            mirror = bool(mirrored[number % 64]) and mark in ("pips", "block")
            examples.append(die_example(rng, face, mirror))
            origins.append((number, at if fresh else -1, True))
            plain = not (face.label.cocked or face.label.covered or mark == "solid")
            # Every 4 of pips is one design, whatever the die. So is a numeral, or a sticker.
            common = {"pips": value, "numeral": 10 + value}.get(mark)
            common = 20 + value if make == STICKERS else common
            designs.append((common or 100 * number + 10 * make + value + 100) * plain)
        while len(examples) < _DICE + _DECOYS:
            number, pick = a_drawing(), rng.random()
            if pick < 0.25:
                scene, label, _ = drawn[number].faces[rng.integers(len(drawn[number].faces))]
                at, pose = -1, near_miss(rng, label)
            elif pick < 0.55 and (again := a_hard_one(is_die=False)):
                number, at = again[0], -1
                scene, pose = drawn[number].decoys[again[1]]
            elif pick < 0.58:
                at, (scene, pose) = -1, whole_tray(rng, drawn[number].faces[0].scene)
            elif drawn[number].decoys:
                at = int(rng.integers(len(drawn[number].decoys)))
                scene, pose = drawn[number].decoys[at]
            else:
                continue
            if is_clear(pose, scene.labels):
                examples.append(decoy_example(rng, scene, pose))
                origins.append((number, at, False))
        rows = [
            {**each.inputs, "wanted": each.wanted, "weights": each.weights} for each in examples
        ]
        batch = {name: np.stack([row[name] for row in rows]) for name in rows[0]}
        return {**batch, "from": np.array(origins), "design": np.array(designs)}

    def loss(self, net: Any, batch: dict[str, Any]) -> tuple[Any, list[Any]]:
        outputs = net(batch["picture"], batch["facts"]).float().flatten(1)
        wanted, weights = batch["wanted"], batch["weights"]
        allowed = outputs[:, :CLASSES].log_softmax(1) - 60 * (1 - wanted[:, :CLASSES])
        wrong = functional.binary_cross_entropy_with_logits(
            outputs[:, COCKED], wanted[:, COCKED], weights[:, COCKED], reduction="none"
        ) - allowed.logsumexp(1)
        measures = slice(COCKED + 1, EMBEDDING.start)
        off = functional.smooth_l1_loss(
            outputs[:, measures], wanted[:, measures], reduction="none", beta=0.04
        )
        apart = _design_loss(outputs[:_DICE, EMBEDDING], batch["design"])
        hard = batch["from"][(wrong > _HARD) & (wrong < _HOPELESS) & (batch["from"][:, 1] >= 0)]
        # In a picture, things that are no dice are commoner than they are in a batch.
        wrong = wrong * torch.where(wanted[:, NO_DIE] > 0, _DECOY_WEIGHT, 1)
        loss = (wrong + (off * weights[:, measures]).sum(1)).mean() + _EMBEDDING_WEIGHT * apart
        return loss, hard.tolist()


def _of_one_make(rng: Generator, designs: list[tuple[int, int]]) -> list[int]:
    """Two views each of one or two faces of a make, which differ only in their marks."""
    first = designs[rng.integers(len(designs))]
    others = sorted({design for design in designs if design[0] == first[0]} - {first})
    # One picture is often drawn from that of the value before it, and is then the hardest to tell.
    others = [design for design in others if abs(design[1] - first[1]) == 1] or others
    chosen = [first, others[rng.integers(len(others))]] if others else [first]
    views = ([at for at, design in enumerate(designs) if design == each] for each in chosen)
    return [at for found in views for at in dict.fromkeys((found[0], found[-1]))]


def _design_loss(embeddings: Any, designs: Any) -> Any:
    """Low when each face is nearer the others of its design than any else. Design 0 is left out."""
    units = functional.normalize(embeddings[designs > 0], dim=1)
    designs = designs[designs > 0]
    itself = torch.eye(len(units), dtype=torch.bool, device=units.device)
    with torch.autocast(units.device.type, enabled=False):
        nearness = (units @ units.T / _TEMPERATURE).masked_fill(itself, -1e4)
    same = (designs[:, None] == designs) & ~itself
    # Each pair is weighed against other designs only, and against a fixed nearness as well, so that
    # one limit on nearness serves for every design.
    rivals = nearness.masked_fill(same, -1e4).logsumexp(1, keepdim=True)
    floor = torch.full_like(rivals, 0.6 / _TEMPERATURE)
    each = functional.softplus(torch.logaddexp(rivals, floor) - nearness)
    pulled = (each * same).sum(1) / same.sum(1).clamp(min=1)
    return pulled.mean() + 0.5 * functional.softplus(rivals - floor).mean()
