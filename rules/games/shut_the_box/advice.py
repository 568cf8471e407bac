"""What the coach and the review say about Shut the Box. They play to leave the least open."""

from functools import cache

from rules.advice.adviser import Ratings
from rules.advice.points import PointsAdviser
from rules.games.shut_the_box import ShutTheBox, Tiles, shutting
from rules.games.shut_the_box.solution import ShutTheBoxSolution
from rules.messages import listed, msg, sentences
from rules.moves import Move

_solution = cache(ShutTheBoxSolution)


class ShutTheBoxAdviser(PointsAdviser[ShutTheBox]):
    slip = 0.25
    title = msg("Points left open, on average")
    measure = "shut"
    outlook_told = "The box is then shut in {:.4%} of turns."

    def work(self) -> bool:
        return next(_solution(self.state.tiles).slices, True) is True

    def rate(self) -> Ratings:
        left = _solution(self.state.tiles).left
        return {choice: -left[self._open_after(choice)] for choice in self.state.alternatives}

    def outlook(self) -> Ratings:
        """Of two ways with the same chance, the one that leaves less comes first."""
        ranked = sorted(self.ratings, key=self.ratings.__getitem__, reverse=True)
        return {c: _solution(self.state.tiles).shut[self._open_after(c)] for c in ranked}

    def would(self, choice: Move) -> str:
        return msg("I would shut {tiles}.", tiles=listed(choice.numbers))

    def choice_told(self, chosen: Move | None) -> str:
        open_tiles = msg("The open tiles were {tiles}.", tiles=listed(self.state.open))
        return sentences(open_tiles, super().choice_told(chosen))

    def _open_after(self, choice: Move | None) -> Tiles:
        return shutting(self.state.open, choice.numbers if choice else ())
