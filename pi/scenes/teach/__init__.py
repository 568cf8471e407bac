"""Choosing, teaching and forgetting sets of dice."""

from pi.scenes.teach.dice_sets import DiceSets
from pi.table.stage import Scene
from pi.table.table import Table


def scene(table: Table) -> Scene:
    return DiceSets(table.stage, table.camera, table.dice, table.preferences.now.camera_turn)
