"""From the first screen to the start of a game."""

from pi.scenes.menus.home import Home
from pi.table.routes import Routes
from pi.table.table import Table


def scene(table: Table, routes: Routes) -> Home:
    return Home(
        table.stage,
        routes,
        table.games,
        table.store,
        table.lineup,
        table.random,
        keyboard=table.panel.mock,
        offers=lambda: table.cameras.offers(routes.choose_camera),
    )
