from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules import HOLD, STAY, Move, RulesError
from rules.advice import computer
from rules.blocks import STICKER_DICE
from tests.rules.playing import play
from tools.matches import share_won


def test_the_dice_are_fair_and_marked_as_the_computers():
    random = Random(1)
    rolls = [computer.play(play("sequences").state, "best", random) for _ in range(1000)]
    counts = Counter(value for roll in rolls for value in roll.values)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 15
    assert {roll.source for roll in rolls} == {"computer"}


def test_quilt_dice_are_each_thrown_once():
    random = Random(1)
    for _ in range(50):
        faces = computer.throw(3, random, STICKER_DICE).faces
        thrown = [[die[face.value] for die in STICKER_DICE].index(face.colour) for face in faces]
        assert sorted(thrown) == [0, 1, 2]


@pytest.mark.parametrize("strength", computer.STRENGTHS)
def test_nobody_turns_down_a_win(strength):
    state, random = play("pig", "6 6", target=10).state, Random(1)
    assert {computer.play(state, strength, random) for _ in range(20)} == {HOLD}


def chosen(state, strength):
    return {computer.choose(state, strength, Random(seed)) for seed in range(12)}


@pytest.mark.parametrize("strength", computer.STRENGTHS)
def test_nobody_holds_into_a_sure_loss_in_farkle(strength):
    behind = play("farkle", "1 2 3 4 5 6, hold, 1 1 1 5 2 3", 3, target=1000, opening=0)
    assert HOLD not in chosen(behind.state, strength)
    assert HOLD not in chosen(behind.play_all(["hold", "roll 1 1 1 5 2 3"]).state, strength)


def test_easy_neither_stays_behind_nor_throws_on_eleven_but_may_be_rash():
    assert chosen(play("target-twelve", "2 2, 2 3, stay, 2 2").state, "easy") == {None}
    assert chosen(play("target-twelve", "1 1").state, "easy") == {None}
    assert chosen(play("target-twelve", "5 6").state, "easy") == {STAY}
    assert chosen(play("target-twelve", "5 5").state, "easy") == {STAY, None}


def last_boxes(card, boxes, behind, hand, thrown):
    """Ann has these boxes left, and is so far behind Ben, whose card is full."""
    state = play("yatzy", hand, card=card).state
    cards = tuple(None if box in boxes else 0 for box in state.boxes), (0,) * len(state.boxes)
    return replace(state, cards=cards, scores=(0, behind), thrown=thrown)


@pytest.mark.parametrize("strength", computer.STRENGTHS)
def test_in_yatzy_nobody_gives_up_the_only_box_or_keep_that_can_win(strength):
    state = last_boxes("upper", ("ones", "sixes"), 25, "6 6 6 2 3", 3)
    assert chosen(state, strength) == {Move.score("ones")}
    state = last_boxes("scandinavian", ("chance",), 30, "5 5 5 5 6", 2)
    assert chosen(state, strength) <= {None, Move.keep([6])}


def test_a_choice_in_yatzy_is_hopeless_just_when_no_luck_can_save_it():
    state = last_boxes("american", ("yatzy", "full-house"), 175, "2 2 3 3 3", 3)
    assert all(map(state.is_hopeless, state.choices))
    state = last_boxes("american", ("yatzy", "full-house"), 175, "3 3 3 3 3", 3)
    assert [move.box for move in state.choices if not state.is_hopeless(move)] == ["yatzy"]


SPLITS = {"order": "any", "each_die_once": True}


@pytest.mark.parametrize(
    ("game", "options", "strengths", "games"),
    [
        ("pig", {"target": 50}, ("fair", "easy"), 300),
        ("pig", {"target": 50}, ("best", "easy"), 300),
        ("target-twelve", {}, ("fair", "easy"), 100),
        ("target-twelve", {}, ("best", "fair"), 200),
        ("cross-out", SPLITS, ("fair", "easy"), 60),
        ("cross-out", SPLITS, ("best", "fair"), 60),
        ("shut-the-box", {}, ("fair", "easy"), 30),
        ("farkle", {"target": 5000}, ("fair", "easy"), 30),
        ("yatzy", {}, ("best", "easy"), 15),
    ],
)
@pytest.mark.slow
def test_the_stronger_player_wins_more(game, options, strengths, games):
    assert share_won(game, options, strengths, games) > 0.55


def test_best_takes_the_rarer_numbers_where_fair_takes_the_biggest():
    state = play("cross-out", "1 2 3", order="any", each_die_once=True).state
    assert computer.choose(state, "fair", Random(1)) == Move.take([6])
    assert computer.choose(state, "best", Random(1)) == Move.take([1, 2, 3])


def test_best_plays_on_where_nothing_is_solved():
    assert computer.choose(play("pig", "6 6, 6 6", target=1000).state, "best", Random(1)) == HOLD


def test_an_unknown_strength_is_refused():
    with pytest.raises(RulesError, match="easy, fair or best"):
        computer.play(play("pig").state, "hard", Random(1))
