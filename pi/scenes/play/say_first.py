"""Say it first: who is asked a sum and when, and how their level follows their answers."""

from dataclasses import replace
from typing import cast

from pi.store import Answer, Player, Store
from pi.table.session import Session
from rules import State, Sum
from rules.event import Level
from rules.sums import next_level, sum_for

#: In the store's memory: the game in which the sums were put off for the evening.
_PAUSED_IN = "sums paused in"


class SayFirst:
    def __init__(self, session: Session, store: Store) -> None:
        self._session, self._store = session, store
        #: The position at the start of the last turn that had a question.
        self._asked_in: State | None = None
        #: Each person's answers in this sitting since their level last changed.
        self._run: dict[str, list[Answer]] = {}
        self._paused = store.recall(_PAUSED_IN) in store.tonight()

    @property
    def anyone(self) -> bool:
        """Whether somebody in this game has chosen to be asked."""
        return any(_is_asked(person) for person in self._session.saved.people)

    @property
    def paused(self) -> bool:
        """Whether the sums are off until the evening ends."""
        return self._paused

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self._store.remember(_PAUSED_IN, self._session.saved.id if paused else None)

    def question(self, pips: bool) -> Sum | None:
        """The sum to ask about the move that has just been made. A turn has at most one.

        It is the turn's first sum at the person's level, or an easier one as the turn ends.
        """
        *earlier, state = self._session.match.states
        person = self._session.thrower(len(earlier) - 1)
        start = next(s for s in reversed(earlier) if not s.mid_turn)
        if self._paused or not _is_asked(person) or not state.last or start is self._asked_in:
            return None
        sum = sum_for(state.last, cast(Level, person.level), pips)
        if not sum or (sum.level != person.level and state.mid_turn):
            return None
        self._asked_in = start
        return sum

    def answered(self, sum: Sum, picked: int) -> None:
        """Keep an answer about the last move."""
        session = self._session
        place = len(session.match.moves) - 1
        person, seat = session.thrower(place), session.match.states[place].seat
        answer = Answer(seat, sum.level, str(sum), sum.total, picked, session.match.thrower(place))
        session.answered(answer)
        run = self._run.setdefault(person.id or person.name, [])
        run.append(answer)
        results = [(cast(Level, each.level), each.picked == each.answer) for each in run]
        if (level := next_level(cast(Level, person.level), results)) != person.level:
            run.clear()
            session.change_person(replace(person, level=level))


def _is_asked(person: Player) -> bool:
    return person.say_first and not person.computer
