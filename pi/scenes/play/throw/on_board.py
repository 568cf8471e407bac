"""A throw in progress, put on a game's board."""

from dataclasses import replace

from display.views import GameView
from pi.scenes.play.throw.progress import ThrowInProgress
from pi.scenes.play.throw.status import turn_back_knocked
from rules.messages import msg


def with_throw(view: GameView, throw: ThrowInProgress) -> GameView:
    """The view with the dice so far, and with whatever needs attention."""
    status, remark = throw.status(), throw.remark
    view = replace(view, dice=status.dice(view.dice))
    if status.so_far:
        view = replace(view, said=msg("Not counted yet."), tone="plain")
    if remark.showing and not throw.under_way:
        view = replace(view, waiting=remark.text, urgent=True)
        return replace(view, said=remark.reason, tone="warn") if remark.reason else view
    if status.urgent:
        return replace(view, waiting=status.waiting, urgent=True, live=throw.live())
    return _with_hindrance(view, throw)


def with_knocked(view: GameView, throw: ThrowInProgress) -> GameView:
    """The view of the last move, with a word on any of its dice that were knocked."""
    knocked = throw.situation.knocked
    dice = replace(view.dice, knocked=tuple(die.face for die in knocked if die.face))
    view = replace(view, dice=dice, waiting=turn_back_knocked(knocked), urgent=bool(knocked))
    return _with_hindrance(view, throw)


def _with_hindrance(view: GameView, throw: ThrowInProgress) -> GameView:
    hindrance = throw.situation.camera.tray.hindrance
    return replace(view, banner=hindrance.problem) if hindrance else view
