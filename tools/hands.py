"""Works an unseen table as a player would, on a clock that runs as fast as the table can."""

from collections.abc import Mapping, Sequence

from display.events import Button
from hardware.mock import MockCamera
from pi.app.loop import Loop
from pi.app.routes import TableRoutes
from pi.store import Player
from pi.table.camera.feed import FRAME_TIME
from pi.table.table import Table
from rules import Game


def mock_of(table: Table) -> MockCamera:
    camera = table.camera.feed.camera
    assert isinstance(camera, MockCamera)
    return camera


def start_game(
    table: Table, game: Game, players: Sequence[Player], options: Mapping[str, object]
) -> None:
    """As if it had been chosen in the menus."""
    TableRoutes(table).play(table.games.begin(game, players, options))


class Hands:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        loop.step(0.0)

    def wait(self, seconds: float) -> None:
        for _ in range(max(1, round(seconds / FRAME_TIME))):
            self.skip(FRAME_TIME)

    def skip(self, seconds: float) -> None:
        """Go straight to a later frame."""
        table = self._loop.table
        now = table.stage.now + seconds
        table.camera.feed.look(now)
        self._loop.step(now)

    def pass_frames(self, most: int) -> None:
        """Give the tracker so many frames, or up to a roll, and only then run the loop."""
        table = self._loop.table
        now = table.stage.now
        for _ in range(most):
            table.camera.feed.look(now := now + FRAME_TIME)
            if table.camera.feed.has_a_roll:
                break
        self._loop.step(now)

    def press(self, button: Button) -> None:
        pin = self._loop.table.panel.pin(button)
        pin.drive_low()
        pin.drive_high()
        self.wait(FRAME_TIME)
