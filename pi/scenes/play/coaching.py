"""The coach in play. Its sums are done a slice at a time, so that the screen never waits."""

from dataclasses import replace

from display.views import Bar, Coach, GameView
from pi.scenes.play.in_play import InPlay
from rules import State
from rules.advice import coach, odds
from rules.advice.adviser import Advice
from rules.messages import msg


class Coaching:
    def __init__(self, play: InPlay) -> None:
        self._session, self._preferences = play.session, play.preferences
        #: Whether the coach and the best computer player could answer at once.
        self.ready = True
        self._advised: tuple[State, Advice | None] | None = None

    def work(self) -> bool:
        """Do one slice, if anybody needs the odds. Returns `ready`."""
        state, mover = self._session.state, self._session.mover
        best = any(player.computer == "best" for player in self._session.players)
        self.ready = not (best or self._preferences.now.coach) or odds.ready(state)
        if not self._preferences.now.coach or not self.ready or not mover or mover.computer:
            self._advised = None
        elif not self._advised or self._advised[0] is not state:
            self._advised = (state, coach.advise(state))
        return self.ready

    def fill(self, view: GameView) -> GameView:
        """The view with the coach's panel, and its marks on dice or on a choice."""
        state, advice = self._advised or (None, None)
        if not advice or not state or state is not self._session.state:
            return view
        most = max((figure.points for figure in advice.figures), default=0) or 1
        bars = (
            *(Bar(*chance) for chance in advice.chances),
            *(
                Bar(label, max(0.0, points / most), strong, msg("{points:.1f}", points=points))
                for label, points, strong in advice.figures
            ),
        )
        best = state.choices.index(advice.best) if advice.best in state.choices else None
        return replace(
            view,
            beside=Coach(advice.title, advice.rolls, bars, advice.text, best),
            dice=replace(view.dice, advised=advice.keep or ()),
        )
