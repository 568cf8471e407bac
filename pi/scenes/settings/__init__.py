"""The settings that are changed with the buttons."""

from pi.scenes.settings.menu import SettingsMenu
from pi.scenes.settings.welcome import ChooseCaller, ChooseLanguage
from pi.table.routes import Routes
from pi.table.stage import Scene
from pi.table.table import Table
from rules.messages import msg


def scene(table: Table, routes: Routes) -> Scene:
    return SettingsMenu(table.stage, routes, table.preferences, table.dice, table.cameras)


def welcome(table: Table) -> Scene:
    """What the first start asks, before anything else."""
    stage, preferences = table.stage, table.preferences
    language = ChooseLanguage(stage, preferences, then=ChooseCaller(stage, preferences))
    if table.panel.mock:
        language.note = msg("On a keyboard, Space is ROLL, S is STAY and H is HOLD.")
    return language
