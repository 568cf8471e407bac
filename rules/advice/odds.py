"""How good each choice is, and the chance of winning.

Solving is done in short slices, so a loop that calls `ready` once a tick never waits. The other
functions finish the work if they must. Wherever a choice is given as `Move | None`, None is the
choice to throw.
"""

from typing import Any

from rules.advice.adviser import Adviser, Ratings
from rules.games.cross_out import CrossOut
from rules.games.cross_out.advice import CrossOutAdviser
from rules.games.farkle import Farkle
from rules.games.farkle.advice import FarkleAdviser
from rules.games.pig import Pig
from rules.games.pig.advice import PigAdviser
from rules.games.shut_the_box import ShutTheBox
from rules.games.shut_the_box.advice import ShutTheBoxAdviser
from rules.games.target_twelve import TargetTwelve
from rules.games.target_twelve.advice import TargetTwelveAdviser
from rules.games.yatzy import Yatzy
from rules.games.yatzy.advice import YatzyAdviser
from rules.moves import Move, RulesError
from rules.state import State

#: One line for each game that knows better than its rule of thumb.
_ADVISERS: dict[type[State], type[Adviser[Any]]] = {
    CrossOut: CrossOutAdviser,
    TargetTwelve: TargetTwelveAdviser,
    Pig: PigAdviser,
    ShutTheBox: ShutTheBoxAdviser,
    Farkle: FarkleAdviser,
    Yatzy: YatzyAdviser,
}


def adviser(state: State) -> Adviser[Any]:
    return _ADVISERS.get(type(state), Adviser)(state)


def is_exact(state: State) -> bool:
    """Whether `chances` and `win_chances` can answer for this game."""
    return adviser(state).exact


def ready(state: State) -> bool:
    """Do one slice of the solving that this game needs. True once nothing is left to do."""
    return adviser(state).work()


def best(state: State) -> Move | None:
    return adviser(state).best


def chances(state: State) -> Ratings:
    """The mover's exact chance of winning after each choice, with best play from then on."""
    if not is_exact(state):
        raise RulesError("The chance of winning is exact only for two players, in a solved game.")
    return adviser(state).ratings


def win_chances(state: State) -> tuple[float, ...]:
    """Each seat's exact chance of winning. Joint winners share theirs."""
    if state.winners:
        seats = range(len(state.players))
        return tuple((seat in state.winners) / len(state.winners) for seat in seats)
    mine = max(chances(state).values())
    return (mine, 1 - mine) if state.seat == 0 else (1 - mine, mine)
