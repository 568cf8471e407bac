"""What the training loop needs to know of a network."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from numpy.random import Generator
from numpy.typing import NDArray

from tools.scenes.packages import Sources

Drawn = TypeVar("Drawn")
#: Arrays with one row for each example.
Batch = dict[str, NDArray[Any]]


class Task(Protocol[Drawn]):
    """A network and its lessons. Training goes in rounds, each with drawings of its own."""

    name: str
    rounds: int
    steps_a_round: int
    draws_a_round: int

    def network(self) -> Any: ...

    def draw(self, rng: Generator, sources: Sources) -> Drawn: ...

    def batch(self, rng: Generator, drawn: Sequence[Drawn], hard: Sequence[Any]) -> Batch:
        """Examples from the drawings, of which the newest come last, and from `hard` ones."""

    def loss(self, net: Any, batch: dict[str, Any]) -> tuple[Any, list[Any]]:
        """The loss, and the examples to show again: each starts with its place in `drawn`."""
