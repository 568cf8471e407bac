"""A game in play, from its first throw to its winner, with its pause menu. Just dice too."""

from pi.record_book import RecordBook
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.just_dice import JustDice
from pi.scenes.play.past_games import PastGames
from pi.scenes.play.pause.menu import Pause
from pi.scenes.play.playing import Playing
from pi.scenes.play.say_first import SayFirst
from pi.scenes.play.throw.request import Equipment
from pi.scenes.play.winner import Winner
from pi.table.routes import Routes
from pi.table.session import Session
from pi.table.stage import Scene
from pi.table.table import Table


def scene(table: Table, routes: Routes, session: Session) -> Scene:
    play = InPlay(_equipment(table), session, table.random)
    past = PastGames(session, RecordBook(table.store), table.lineup)
    sums = SayFirst(session, table.store)

    def pause() -> Scene:
        return Pause(play, sums, routes, table.games, table.lineup)

    def winner() -> Scene:
        return Winner(play, past, routes, table.games, pause)

    return Playing(play, past, sums, pause, winner)


def just_dice_scene(table: Table) -> Scene:
    return JustDice(_equipment(table), table.store)


def _equipment(table: Table) -> Equipment:
    return Equipment(table.stage, table.camera, table.dice, table.preferences)
