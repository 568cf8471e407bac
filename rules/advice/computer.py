"""Computer players, for any seat of any game. Their dice are fair; only their choices differ."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Literal, get_args

from rules.advice import odds
from rules.face import Face
from rules.messages import listed
from rules.moves import IllegalMoveError, Move, SetupError, quoted
from rules.state import GAME_OVER, State

Strength = Literal["easy", "fair", "best"]
STRENGTHS: tuple[Strength, ...] = get_args(Strength)

#: A set of quilt dice: for each die, the colour of each pattern.
Dice = Sequence[Mapping[int, str | None]]


def play(state: State, strength: str, random: Random, dice: Dice | None = None) -> Move:
    """The computer's next move: a choice, or a roll of `dice` (pip dice if there are none)."""
    return made(state, choose(state, strength, random), random, dice)


def made(state: State, choice: Move | None, random: Random, dice: Dice | None = None) -> Move:
    """The move for one of the state's `alternatives`: for a throw, the dice are thrown."""
    if choice is None or choice.is_keep:
        count, kept = state.throw_after(choice)
        return replace(throw(count, random, dice), kept=kept)
    return replace(choice, source="computer")


def choose(state: State, strength: str, random: Random) -> Move | None:
    """One of the state's `alternatives`.

    `easy` chooses as a beginner does, unless a choice wins the game. `fair` follows the game's
    rule of thumb, and `best` follows `rules.advice.odds`. None of them chooses what is sure to
    lose while something else is not.
    """
    if strength not in STRENGTHS:
        raise SetupError(f"A computer player is {listed(STRENGTHS, 'or')}, not {quoted(strength)}.")
    if state.over:
        raise IllegalMoveError(GAME_OVER)
    if not state.choices and not state.mid_turn:
        return None
    choice = _preferred(state, strength, random)
    if not state.is_hopeless(choice):
        return choice
    hopeful = [other for other in state.alternatives if not state.is_hopeless(other)]
    if not hopeful:
        return choice
    if strength == "best":
        return max(hopeful, key=odds.adviser(state).ratings.__getitem__)
    sensible = state.rule_of_thumb()
    return sensible if sensible in hopeful else hopeful[-1]


def _preferred(state: State, strength: str, random: Random) -> Move | None:
    if strength == "best":
        return odds.best(state)
    if strength == "fair":
        return state.rule_of_thumb()
    for move in state.choices:
        after = state.step(move)
        if state.seat in (*after.winners, *after.finishers):
            return move
    return state.beginners_choice(random)


def throw(count: int, random: Random, dice: Dice | None = None) -> Move:
    """A fair roll. A set with too few dice has some of them thrown again."""
    values = [random.randint(1, 6) for _ in range(count)]
    if not dice:
        return Move.roll(values, "computer")
    picked = random.sample(dice, len(dice))
    faces = (Face(value, picked[i % len(picked)].get(value)) for i, value in enumerate(values))
    return Move.roll(faces, "computer")
