"""Joins the groups of scenes to each other and to the table's parts."""

from dataclasses import dataclass

from pi.scenes import play, records, set_up, settings, teach
from pi.scenes.menus.home import Home
from pi.table.session import Session
from pi.table.table import Table


@dataclass(frozen=True)
class TableRoutes:
    table: Table

    def play(self, session: Session) -> None:
        self.table.stage.go_home()
        self.table.stage.push(play.scene(self.table, self, session))

    def just_dice(self) -> None:
        self.table.games.put_away()
        self.table.stage.go_home()
        self.table.stage.push(play.just_dice_scene(self.table))

    def choose_game(self) -> None:
        self.table.games.put_away()
        self.table.stage.go_home()
        home = self.table.stage.scene
        assert isinstance(home, Home)
        home.choose_game()

    def settings(self) -> None:
        self.table.stage.push(settings.scene(self.table, self))

    def set_up(self) -> None:
        self.table.stage.push(set_up.scene(self.table))

    def choose_camera(self) -> None:
        self.table.stage.push(set_up.choose_camera(self.table))

    def dice_sets(self) -> None:
        self.table.stage.push(teach.scene(self.table))

    def record_book(self) -> None:
        self.table.stage.push(records.scene(self.table, self))
