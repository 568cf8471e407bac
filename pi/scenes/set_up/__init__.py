"""Setting up the buttons, the screen, the speaker and the camera, at the first boot or later."""

from pi.scenes.set_up.camera import Conditions, FindTray, WayRound
from pi.scenes.set_up.choose import ChooseCamera
from pi.scenes.set_up.course import Course
from pi.scenes.set_up.panel import ButtonTest, ScreenTurn, SoundTest
from pi.scenes.set_up.throws import TrialThrows
from pi.table.stage import Scene
from pi.table.table import Table

OF_THE_PANEL = (ButtonTest, ScreenTurn, SoundTest)
OF_THE_CAMERA = (WayRound, FindTray, Conditions, TrialThrows)


def scene(table: Table) -> Scene:
    steps = OF_THE_CAMERA if table.cameras.on_a_desk else (*OF_THE_PANEL, *OF_THE_CAMERA)
    return Course(table.stage, table.camera, table.cameras, table.preferences, steps).first_step()


def choose_camera(table: Table) -> Scene:
    return ChooseCamera(table.stage, table.camera, table.cameras, table.preferences)
