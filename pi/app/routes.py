"""Joins the groups of scenes to each other and to the table's parts."""

from pi.scenes import menus, play, records, set_up, settings, stick, teach
from pi.store import Saved
from pi.table.session import Session
from pi.table.table import Table


class TableRoutes:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.home = menus.scene(table, self)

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
        self.home.choose_game()

    def same_again(self, saved: Saved) -> None:
        self.home.same_again(saved)

    def settings(self) -> None:
        self.table.stage.push(settings.scene(self.table, self))

    def set_up(self) -> None:
        self.table.stage.push(set_up.scene(self.table))

    def choose_camera(self) -> None:
        self.table.stage.push(set_up.choose_camera(self.table))

    def stick(self) -> None:
        self.table.stage.push(stick.scene(self.table))

    def dice_sets(self) -> None:
        self.table.stage.push(teach.scene(self.table))

    def record_book(self) -> None:
        self.table.stage.push(records.scene(self.table, self))
