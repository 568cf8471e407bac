"""Undo and Redo, with the board in view; and bringing back what was undone or corrected."""

import math
from dataclasses import replace
from functools import partial

from display.events import Button
from display.views import Beat, Buttons, Changes, Dice, MenuView, View
from pi.scenes.play.in_play import InPlay
from pi.store import Version
from pi.table.board import dice_of, in_beat, score_changes
from pi.table.menu import BACK, Action, Entry, Menu
from pi.table.stage import Scene
from rules.messages import joined, msg, plural

UNDO, REDO = msg("Undo"), msg("Redo")
_PLAYED_AGAIN = msg("Played again")


class Undoing(Scene):
    """STAY goes back a move and HOLD forward, as in a menu. Each step is stored at once."""

    def __init__(self, play: InPlay, done: Action) -> None:
        super().__init__(play.stage)
        self._play, self._session, self._done = play, play.session, done
        #: The position when the scene was opened.
        self._opened = play.session.state
        self._title = self._told = ""
        #: The dice that `_told` is about.
        self._dice = Dice()

    def view(self) -> View:
        """One move is shown: its words and its dice, on the board of whoever made it."""
        session, view = self._session, self._play.board()
        changes = score_changes(self._play.avatars, self._opened, session.state)
        if self._title == _PLAYED_AGAIN:
            view = in_beat(view, Beat(session.match.states[-2], -math.inf))
        else:
            view = replace(view, state=replace(view.state, last=None))
        return replace(
            view,
            title=self._title,
            dice=self._dice,
            said=self._told,
            tone="plain",
            waiting=self._whose_turn(),
            beside=Changes(changes) if session.state.scores != self._opened.scores else None,
            buttons=Buttons(
                msg("Done"),
                UNDO if last_step(self._play) else "",
                REDO if session.saved.redo else "",
                BACK,
            ),
        )

    def shown(self) -> None:
        self.stage.say(self._title, self._told, self._whose_turn())

    def press(self, button: Button) -> None:
        if button == "roll":
            self._done()
        elif self.undo() if button == "stay" else self.redo():
            self.stage.cue("tick")
            self.shown()

    def undo(self) -> bool:
        session, gathering = self._session, self._play.throw.gathering
        if not (told := last_step(self._play)):
            return False
        self._title, self._told = msg("Taken back"), told
        if gathering.last_step:
            parts = gathering.parts[-1:]
            self._dice = Dice(parts[0].faces if parts else (), self._play.kind.quilt)
            for face in (face for part in parts for face in part.learnt):
                self._play.dice.memory.take_back(face)
            gathering.undo()
        else:
            self._dice = self._last_dice()
            self._play.go_back_to(session.match.undo())
        return True

    def redo(self) -> bool:
        session = self._session
        if not (version := session.saved.redo):
            return False
        self._play.go_back_to(version.match)
        self._title, self._told = _PLAYED_AGAIN, last_step(self._play)
        self._dice = self._last_dice()
        return True

    def _last_dice(self) -> Dice:
        state, move = self._session.state, self._session.match.moves[-1]
        return dice_of(state, move if move.is_roll else None, self._play.kind.quilt)

    def _whose_turn(self) -> str:
        state = self._session.state
        return state.verdict if state.over else msg("{name} is next.", name=state.name)


def last_step(play: InPlay) -> str:
    """What Undo would take back, in words; empty if nothing."""
    if step := play.throw.gathering.last_step:
        return step
    state, moves = play.session.state, play.session.match.moves
    return (state.last.text if state.last else "") or str(moves[-1]) if moves else ""


class BringBack(Menu):
    """Every line of play that was undone or corrected. The present one then joins them."""

    title = msg("Bring back the game as it was")

    def __init__(self, play: InPlay, done: Action) -> None:
        super().__init__(play.stage)
        self._play, self._done = play, done
        self._versions = play.session.saved.versions
        self._entries = [self.back(), *map(self._entry, self._versions)]

    def entries(self) -> list[Entry]:
        return self._entries

    def view(self) -> View:
        view = super().view()
        if not isinstance(view, MenuView) or not self.selected:
            return view
        then = self._versions[self.selected - 1].match.state
        return replace(
            view, changes=score_changes(self._play.avatars, self._play.session.state, then)
        )

    def _entry(self, version: Version) -> Entry:
        state = version.match.state
        return Entry(
            plural("After {n} move", "After {n} moves", len(version.match.moves)),
            partial(self._bring_back, version),
            "redo",
            joined(" – ", map(str, state.scores)),
            state.last.text if state.last else "",
            verb=msg("Bring back"),
        )

    def _bring_back(self, version: Version) -> None:
        self._play.go_back_to(version.match)
        self._done()
