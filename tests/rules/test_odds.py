"""The solvers, against published figures and against enumerations that share no code with them."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from rules import HOLD, STAY, Move, RulesError
from rules.advice import odds
from rules.games.pig import solution as pig
from tests.rules.playing import play

ROLLS = list(product(range(1, 7), repeat=2))
SUMS = {total: sum(sum(roll) == total for roll in ROLLS) / 36 for total in range(2, 13)}
SAFE = {n: sum(sum(roll) == n and 1 not in roll for roll in ROLLS) / 36 for n in range(4, 13)}


def pig_at(mine, theirs, at_risk=0, target=100):
    return replace(play("pig", target=target).state, scores=(mine, theirs), at_risk=at_risk)


@pytest.mark.parametrize(
    ("scores", "chance"), [((0, 0), 0.519559), ((22, 0), 0.624603), ((50, 50), 0.528063)]
)
@pytest.mark.slow
def test_the_known_chances_in_pig(scores, chance):
    assert odds.chances(pig_at(*scores)) == {None: pytest.approx(chance, abs=5e-7)}


def test_the_starter_wins_one_die_pig_as_often_as_published():
    """Neller and Presser (2004) give 53.06%."""
    assert odds.win_chances(play("pig", dice=1).state)[0] == pytest.approx(0.5306, abs=5e-5)


def test_at_nought_all_one_holds_at_21():
    assert next(n for n in range(4, 100) if odds.best(pig_at(0, 0, n)) == HOLD) == 21


@pytest.mark.slow
def test_hold_at_23_does_as_published_against_best_play():
    """Zhu and Ma (2022) give 0.4747, averaged over who starts."""
    solution = pig.PigSolution(100)
    list(solution.slices)
    banked = np.arange(100)[:, None]

    def turn(opponent, holds):
        """Each pair of scores' chance before a turn, and where holding beats throwing."""
        held, better = 1 - opponent.T, {}
        unlucky = (10 * held + held[0]) / 36
        value, start = {}, np.empty((100, 100))
        for score in reversed(range(100)):
            rows = slice(score + 1)
            thrown = unlucky[rows].copy()
            for total, p in SAFE.items():
                thrown += p * value[score + total][rows] if score + total < 100 else p
            better[score], start[score] = held[score] > thrown, thrown[score]
            value[score] = np.where((holds or better)[score], held[score], thrown)
        return start, better

    _, best_holds = turn(solution.start, None)
    at_23 = {score: score - banked[: score + 1] >= 23 for score in range(100)}
    best = solution.start
    for _ in range(40):
        simple, _ = turn(best, at_23)
        best, _ = turn(simple, best_holds)
    assert (simple[0, 0] + 1 - best[0, 0]) / 2 == pytest.approx(0.4747, abs=1e-4)


@pytest.mark.parametrize(
    ("game", "moves", "options"),
    [
        ("pig", "5 6, hold, 3 3", {"target": 30}),
        ("pig", "6 6, 6 6, hold, 1 3, 4 4", {"target": 30}),
        ("pig", "", {"target": 1}),
        ("target-twelve", "1 2, 2 2", {}),
        ("target-twelve", "1 1, 1 1, 1 1, 1 1, 1 1", {}),
        ("target-twelve", "6 5, 6 5, 1 2, 2 2, stay, 3 4", {"target": 2}),
        (
            "target-twelve",
            "6 5, 6 5, " * 5 + "2 3, 2 2, stay, 4 5",
            {"target": 1, "win_by_two": True},
        ),
    ],
)
def test_each_chance_is_what_the_real_rules_lead_to(game, moves, options):
    state = play(game, moves, **options).state
    for choice, chance in odds.chances(state).items():
        outcomes = [choice] if choice else [Move.roll(roll) for roll in ROLLS]
        after = [odds.win_chances(state.step(move))[state.seat] for move in outcomes]
        assert chance == pytest.approx(sum(after) / len(after), abs=1e-9)


def target_twelve_by_enumeration(target, margin, rounds):
    """The leader's chance at a score, by trying everything for at most `rounds` more rounds."""

    @cache
    def leading(mine, theirs, left):
        if max(mine, theirs) >= target and abs(mine - theirs) >= margin:
            return float(mine > theirs)
        if not left:
            return 0.5
        won, level, lost = (
            1 - leading(theirs + b, mine + a, left - 1) for a, b in ((1, 0), (0, 0), (0, 1))
        )

        @cache
        def follower(goal, total, rolls):
            if total > 12:
                return won
            ways = [won if goal > total else level if goal == total else lost] if total else []
            if rolls and total < 12:
                ways.append(sum(p * follower(goal, total + s, rolls - 1) for s, p in SUMS.items()))
            return min(ways)

        @cache
        def leader(total, rolls):
            if total > 12:
                return lost
            ways = [follower(total, 0, rolls)] if rolls else []
            if total < 12:
                ways.append(sum(p * leader(total + s, rolls + 1) for s, p in SUMS.items()))
            return max(ways)

        return leader(0, 0)

    return lambda mine, theirs: leading(mine, theirs, rounds)


@pytest.mark.parametrize(
    ("target", "win_by_two", "rounds", "within"), [(5, False, 22, 1e-8), (2, True, 24, 1e-4)]
)
@pytest.mark.slow
def test_target_twelve_agrees_with_an_enumeration(target, win_by_two, rounds, within):
    enumerated = target_twelve_by_enumeration(target, 1 + win_by_two, rounds)
    opening = play("target-twelve", target=target, win_by_two=win_by_two).state
    for scores in ((0, 0), (1, 0), (0, 1), (target - 1, target - 1)):
        chance = odds.win_chances(replace(opening, scores=scores))[0]
        assert chance == pytest.approx(enumerated(*scores), abs=within)


def test_a_follower_who_is_ahead_stays_and_one_behind_rolls():
    assert odds.best(play("target-twelve", "2 2, 2 2, stay, 4 5").state) == STAY
    assert odds.best(play("target-twelve", "2 2, 2 2, stay, 3 4").state) is None


def test_solving_comes_in_slices_and_is_done_once():
    state = play("pig", target=41).state
    slices = next(count for count in range(1000) if odds.ready(state))
    assert slices > 10
    assert odds.ready(state)


@pytest.mark.parametrize(
    "match", [play("bug"), play("pig", players=3), play("pig", target=pig.MAX_TARGET + 1)]
)
def test_no_estimate_passes_for_an_exact_chance(match):
    assert not odds.is_exact(match.state)
    with pytest.raises(RulesError, match="exact only"):
        odds.chances(match.state)
