"""Tonight's tally: who has won how many of this evening's games."""

from collections.abc import Iterator

from display.views import Row
from pi.scenes.common.rows import Rows
from pi.table.lineup import Lineup, drawn
from pi.table.stage import Stage
from rules.messages import msg


class Tonight(Rows):
    title = msg("Tonight")
    empty = msg("No game has been finished tonight.")

    def __init__(self, stage: Stage, lineup: Lineup) -> None:
        super().__init__(stage)
        self._lineup = lineup

    def load(self) -> Iterator[Row]:
        tally = self._lineup.tally()
        columns = 4 if any(row.chips is not None for row in tally) else 3
        self.headings = (msg("Player"), msg("Wins"), msg("Games"), msg("Chips"))[:columns]
        for row in tally:
            chips = "" if row.chips is None else str(row.chips)
            cells = (row.player.name, str(row.wins), str(row.games), chips)
            yield Row(cells[:columns], drawn(row.player))
