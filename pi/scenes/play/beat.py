"""The beat: a move's result is shown on the thrower's own board before the next player is called.

It is only a matter of showing. The move is stored already, and a throw that lands meanwhile counts.
"""

from dataclasses import replace

from display.events import Button
from display.views import GameView
from pi.scenes.play.in_play import InPlay
from pi.table.board import beat_of, in_beat
from rules import State
from rules.event import Kind

#: Seconds for which a result is shown, and the most that the caller can add to that.
BEAT, LONGEST_CALL = 1.5, 8.0
_LONGER: dict[Kind, float] = {"bust": 2.5, "round": 2.5, "win": 3.0}

#: Seconds for each step of the lamps. No lamp flashes more than three times a second.
LAMP_STEP = 0.2
_Lamps = tuple[Button, ...]
_ALL: _Lamps = ("roll", "stay", "hold")
_CHASE: tuple[_Lamps, ...] = (("roll",), ("stay",), ("hold",))
_FILL_UP: tuple[_Lamps, ...] = (("roll",), ("roll", "stay"), _ALL)
_LAMP_SHOWS: dict[Kind, tuple[_Lamps, ...]] = {
    "score": _FILL_UP,
    "bank": (*_FILL_UP, (), _ALL),
    "bust": (("hold",), ()) * 3,
    "round": (_ALL, ()) * 4,
    "win": (*_CHASE * 3, *(_ALL, ()) * 3),
}


class ResultShowing:
    def __init__(self, play: InPlay, before: State) -> None:
        """The last move was made from `before`."""
        self._stage, state = play.stage, play.session.state
        assert state.last
        self._event = event = state.last
        # To say more dice than one would take longer than all the rest.
        named = not event.names_dice and len(event.move.faces) == 1
        self._call = (str(event.move.values[0]) if named else "", event.text)
        #: Whether the dice go to somebody else, or the game is over.
        self.hands_on = state.turn != before.turn or state.name != before.name
        game, window = play.session.match.game, play.stage.window
        self._beat = beat_of(game, before, state, play.stage.now, window.animations)
        #: Whether the outcome is out. Until then a drum rolls.
        self._told = False
        if self._beat.suspense:
            self._stage.cue("suspense")
        self.tick()

    @property
    def before(self) -> State:
        return self._beat.before

    @property
    def over(self) -> bool:
        seconds = _LONGER.get(self._event.kind, BEAT)
        return self._elapsed >= seconds + (LONGEST_CALL if self._stage.speaking else 0.0)

    @property
    def untold(self) -> tuple[str, ...]:
        """What the caller has yet to say of the move."""
        return () if self._told else self._call

    def tick(self) -> None:
        if not self._told and self._elapsed >= 0:
            self._told = True
            self._stage.cue(self._event.kind)
            self._stage.say(*self._call)

    def fill(self, view: GameView) -> GameView:
        return in_beat(view if self._told else replace(view, waiting=""), self._beat)

    def lamps(self) -> _Lamps | None:
        """None once the lamps have done, and show again which buttons work."""
        if not self._stage.window.animations:
            return None
        step = int(self._elapsed // LAMP_STEP)
        if step < 0:
            return _CHASE[step % len(_CHASE)]
        show = _LAMP_SHOWS.get(self._event.kind, ())
        return show[step] if step < len(show) else None

    @property
    def _elapsed(self) -> float:
        """Seconds since the outcome was out."""
        return self._stage.now - self._beat.began - self._beat.suspense
