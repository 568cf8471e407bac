"""What the screen says when the camera, or the program itself, is at fault."""

from display.events import Button
from display.views import Buttons, PageView, View
from pi.app.routes import TableRoutes
from pi.scenes.common.dialogs import Notice
from pi.table.camera.tray_camera import TrayCamera
from pi.table.menu import GO_ON
from pi.table.stage import Scene, Stage
from pi.table.table import Table
from rules.messages import msg


class CameraFault(Scene):
    """Goes away by itself when the camera is back."""

    def __init__(self, stage: Stage, camera: TrayCamera) -> None:
        super().__init__(stage)
        self._camera = camera

    def view(self) -> View:
        fault = self._camera.fault
        return PageView(
            title=msg("The camera is not working"),
            paragraphs=(fault.problem, fault.fix) if fault else (),
            art="camera",
            status=msg("You can still play, and enter each roll by hand."),
            tone="warn",
            buttons=Buttons(GO_ON),
        )

    def tick(self) -> None:
        if not self._camera.fault:
            self.stage.pop()

    def press(self, button: Button) -> None:
        if button == "roll":
            self.stage.pop()


def recover(table: Table, to_the_game: bool) -> None:
    """Drop every scene. A game's moves are kept apart from its scenes, so none is lost."""
    table.stage.go_home()
    table.preferences.drop_draft()
    words = msg("Nothing has been lost.")
    if table.games.session and to_the_game:
        TableRoutes(table).play(table.games.session)
        words = msg("Your game is safe, and goes on from the same move.")
    table.stage.push(Notice(table.stage, msg("Something went wrong"), words))
