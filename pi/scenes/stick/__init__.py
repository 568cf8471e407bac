"""Saving to a USB stick, and restoring from one."""

from pi.scenes.stick.menu import StickMenu
from pi.table.stage import Scene
from pi.table.table import Table


def scene(table: Table) -> Scene:
    return StickMenu(table.stage, table.store)
