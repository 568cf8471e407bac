"""The end of a game: who won, and how the chances moved."""

from collections.abc import Callable
from dataclasses import replace

from display.events import Button
from display.views import Buttons, ChartView, Cheers, View
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.modes.finished import PLAY_ON
from pi.scenes.play.modes.mode import MENU, TOO_SOON
from pi.scenes.play.past_games import PastGames
from pi.table.board import podium_view
from pi.table.games import GameKeeper
from pi.table.lineup import drawn
from pi.table.routes import Routes
from pi.table.stage import Scene
from rules.advice.review import Review
from rules.messages import msg

#: With the coach on, its chart follows the scores after this many seconds.
CHART_AFTER = 6.0
#: Slices of the coach's work in one pass of the loop; each takes a few milliseconds.
SLICES = 3


class Winner(Scene):
    def __init__(
        self,
        play: InPlay,
        past: PastGames,
        routes: Routes,
        games: GameKeeper,
        pause: Callable[[], Scene],
    ) -> None:
        super().__init__(play.stage)
        self._session, self._preferences = play.session, play.preferences
        self._past = past
        self._routes, self._games, self._pause = routes, games, pause
        self._match = self._session.match
        self._since = self.stage.now
        #: A game with no decisions was all luck, so there is nothing to say of how it went.
        self._had_decisions = any(len(state.alternatives) > 1 for state in self._match.states)
        self._review: Review | None = None
        self._charting = False
        self._chart: ChartView | None = None

    def view(self) -> View:
        state, players = self._match.state, tuple(map(drawn, self._session.players))
        other = msg("The scores") if self._charting else msg("How it went")
        if not self._had_decisions:
            other = PLAY_ON if state.can_play_on else ""
        buttons = Buttons(msg("Same again"), other, msg("Other games"), MENU)
        if self._games.one_game:
            buttons = Buttons(stay=other, long=MENU)
        if not self._charting or not self._review:
            cheers = Cheers(self._past.ribbon, self._past.tally)
            return replace(podium_view(self._match.game, state, players, cheers), buttons=buttons)
        # The chart is drawn only when it is final, so the screen is idle while the coach works.
        self._chart = self._chart or ChartView(
            title=msg("Everyone's chance of winning"),
            players=players,
            chances=() if self.busy else tuple(self._review.chances),
            moment=None if self.busy else self._review.moment,
            note=msg("Working it out…") if self.busy else self._review.note,
            buttons=buttons,
        )
        return self._chart

    def shown(self) -> None:
        if self._session.match is not self._match:
            self.stage.close(self)

    def tick(self) -> None:
        waited = self.stage.now - self._since >= CHART_AFTER
        if self._preferences.now.coach and self._had_decisions and waited and not self._review:
            self._turn_page()
        if self.busy and self._review and any(self._review.work() for _ in range(SLICES)):
            self.busy, self._chart = False, None
            self.stage.say(self._review.note)

    def press(self, button: Button) -> None:
        if self.stage.now - self._since < TOO_SOON:
            return
        if button == "stay" and self._had_decisions:
            self._turn_page()
        elif button == "stay" and self._match.state.can_play_on:
            self._session.become(self._match.play_on())
            self.stage.close(self)
        elif button == "roll" and not self._games.one_game:
            self._routes.same_again(self._session.saved)
        elif button == "hold" and not self._games.one_game:
            self._routes.choose_game()

    def long_press(self) -> None:
        self.stage.push(self._pause())

    def _turn_page(self) -> None:
        self._charting = not self._charting
        if not self._review:
            self._review, self.busy = Review(self._match), True
