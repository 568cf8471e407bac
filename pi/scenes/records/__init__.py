"""The record book on the screen."""

from pi.scenes.records.book import RecordBookMenu
from pi.store import Saved
from pi.table.routes import Routes
from pi.table.stage import Scene
from pi.table.table import Table


def scene(table: Table, routes: Routes) -> Scene:
    def put_on_the_table(saved: Saved) -> None:
        routes.play(table.games.open(saved))

    return RecordBookMenu(table.stage, table.store, table.lineup, put_on_the_table)
