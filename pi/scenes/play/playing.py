"""A game in play. A move counts, its sum may be asked, its result is shown, and play goes on."""

from collections.abc import Callable, Collection
from dataclasses import replace

from display.boards import has_card
from display.events import Button
from display.views import Buttons, GameView, ScoreCard, View
from pi.scenes.play.beat import ResultShowing
from pi.scenes.play.coaching import Coaching
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.modes.asking import Asking
from pi.scenes.play.modes.choosing import Choosing
from pi.scenes.play.modes.computer import ComputersTurn
from pi.scenes.play.modes.finished import Finished
from pi.scenes.play.modes.mode import MENU, Mode
from pi.scenes.play.modes.throwing import Throwing
from pi.scenes.play.past_games import PastGames
from pi.scenes.play.say_first import SayFirst
from pi.scenes.play.throw.on_board import with_knocked
from pi.table.camera.feed import TrackedFrame
from pi.table.menu import GO_ON
from pi.table.stage import Scene
from rules import State
from rules.messages import msg
from vision.tray import Wanted


class Playing(Scene):
    def __init__(
        self,
        play: InPlay,
        past: PastGames,
        sums: SayFirst,
        pause: Callable[[], Scene],
        winner: Callable[[], Scene],
    ) -> None:
        super().__init__(play.stage)
        self._play, self._session, self._throw = play, play.session, play.throw
        self._past, self._sums, self._pause = past, sums, pause
        self._coaching = Coaching(play)
        self._throwing, self._choosing = Throwing(play), Choosing(play)
        self._computers_turn = ComputersTurn(play, self._coaching)
        self._finished = Finished(play, past, lambda: self._open(winner()))
        self._mode = self._mode_due()
        #: The match that the mode was chosen for.
        self._match = self._session.match
        self._beat: ResultShowing | None = None
        #: Whether a menu has been open, so that the tray and the match may both have changed.
        self._away = True
        self._card_open = False

    def shown(self) -> None:
        if not self._away:
            self._follow()
            return
        self._away = False
        self._past.look_up_earlier()
        self._take_up(self._match is self._session.match and not self._sums.paused)

    def dice_wanted(self) -> Wanted:
        return self._throw.situation.wanted

    def rolled(self, frame: TrackedFrame) -> None:
        """A throw goes to the game even while a sum or a result is shown, and ends that."""
        if isinstance(self._mode, Asking):
            self._show_result(self._mode.before)
        if self._session.mover:
            self._end_beat(call=False)
        self._throw.rolled(frame)
        self._follow()

    def press(self, button: Button) -> None:
        if self._only_ends_beat():
            return
        if button != "roll" and self._offers_card:
            self._card_open = not self._card_open
            self.stage.cue("tick")
        elif self._mode.takes_presses:
            self._mode.press(button)
            self._follow()

    def long_press(self) -> None:
        self._open(self._pause())

    def pick(self, index: int) -> None:
        if not self._only_ends_beat():
            self._mode.pick(index)
            self._follow()

    def pick_die(self, place: int) -> None:
        if not self._only_ends_beat():
            self._mode.pick_die(place)

    def tick(self) -> None:
        self.busy = not self._coaching.work()
        self._throw.tick()
        self._follow()
        if self._beat:
            self._beat.tick()
            if self._beat.over or self._throw.stuck:
                self._end_beat(call=self._beat.over)
        if not self._beat or (self._mode is self._throwing and not self._beat.hands_on):
            self._mode.tick()
            self._follow()

    def view(self) -> View:
        view, beat = self._play.board(), self._beat
        if beat and beat.hands_on:
            view = with_knocked(replace(view, buttons=Buttons(GO_ON, long=MENU)), self._throw)
        else:
            view = self._with_card(self._mode.fill(self._coaching.fill(view)))
        return beat.fill(view) if beat else view

    def lamps(self) -> Collection[Button] | None:
        return self._beat.lamps() if self._beat else None

    @property
    def _offers_card(self) -> bool:
        return self._mode.spares_buttons and has_card(self._session.match.game.name)

    def _with_card(self, view: GameView) -> GameView:
        if not self._offers_card:
            return view
        label = msg("The board") if self._card_open else msg("Score card")
        return replace(
            view,
            cover=ScoreCard(self._past.earlier) if self._card_open else None,
            buttons=replace(view.buttons, stay=label, hold=label),
        )

    def _mode_due(self) -> Mode:
        """What the game itself is waiting for."""
        mover = self._session.mover
        if not mover:
            return self._finished
        if mover.computer:
            return self._computers_turn
        return self._throwing if self._session.state.dice else self._choosing

    def _take_up(self, keep_question: bool) -> None:
        """Go on from wherever the game is now."""
        self._match, self._beat = self._session.match, None
        self._throw.restart()
        if keep_question and isinstance(self._mode, Asking):
            self._mode.begin(None)
        else:
            self._mode = self._mode_due()
            self._mode.begin(None)
            self.stage.say(self._whose_turn(), *self._mode.call)

    def _follow(self) -> None:
        """Catch up with what the throw or the mode has done."""
        if self._away:
            return
        was, self._match = self._match, self._session.match
        if len(self._match.moves) > len(was.moves):
            self._moved(self._match.states[-2])
        elif isinstance(self._mode, Asking) and self._mode.over:
            self._show_result(self._mode.before)

    def _moved(self, before: State) -> None:
        if before.over:  # the others play on, which has no result to show
            self._take_up(keep_question=False)
            return
        self._beat = None
        self._card_open &= self._mode is self._computers_turn
        self.stage.window.wake(self.stage.now)
        if sum := self._sums.question(pips=not self._play.kind.quilt):
            self._mode = Asking(self._play, self._sums, before, sum)
            self._mode.begin(before)
            self.stage.cue("plain")
        else:
            self._show_result(before)
        self._throw.moved()

    def _show_result(self, before: State) -> None:
        self._mode = self._mode_due()
        self._mode.begin(before)
        self._beat = ResultShowing(self._play, before)

    def _only_ends_beat(self) -> bool:
        """A press ends the beat. It does more only if the same player is still to move."""
        hands_on = bool(self._beat and self._beat.hands_on)
        self._end_beat(call=hands_on)
        return hands_on

    def _end_beat(self, call: bool) -> None:
        beat, self._beat = self._beat, None
        if beat and beat.hands_on:
            self._mode.begin(beat.before)
        if beat and call:
            whose = self._whose_turn() if beat.hands_on and self._session.mover else ""
            self.stage.say(*beat.untold, whose, *self._mode.call)

    def _whose_turn(self) -> str:
        state = self._session.state
        return state.verdict if state.over else msg("{name}'s turn", name=state.name)

    def _open(self, scene: Scene) -> None:
        self._away = True
        self.stage.push(scene)
