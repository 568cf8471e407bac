"""Yatzy: the two cards, jokers, and what is refused."""

from itertools import product

import pytest

from rules import Move, RulesError
from rules.games.yatzy.card import BOXES, addends
from tests.rules.playing import play

#: Of the 7,776 throws, how many score in each box.
THROWS_THAT_SCORE = {
    "scandinavian": {
        "ones": 4651,
        "one-pair": 7056,
        "two-pairs": 2100,
        "three-alike": 1656,
        "four-alike": 156,
        "small-straight": 120,
        "large-straight": 120,
        "full-house": 300,
        "chance": 7776,
        "yatzy": 6,
    },
    "american": {
        "three-alike": 1656,
        "four-alike": 156,
        "small-straight": 1200,
        "large-straight": 240,
        "full-house": 300,
        "yatzy": 6,
    },
}
YATZY_SCORED = "4 4 4 4 4, score yatzy"


@pytest.mark.parametrize("card", THROWS_THAT_SCORE)
def test_each_box_is_hit_as_often_as_the_odds_say(card):
    hands = [tuple(sorted(throw)) for throw in product(range(1, 7), repeat=5)]
    for box, expected in THROWS_THAT_SCORE[card].items():
        assert sum(bool(addends(card, box, hand)) for hand in hands) == expected, box


@pytest.mark.parametrize(
    ("throw", "box", "scandinavian", "american"),
    [
        ("3 3 3 4 5", "threes", 9, 9),
        ("3 3 3 3 5", "three-alike", 9, 17),
        ("6 6 6 6 6", "four-alike", 24, 30),
        ("2 2 5 5 5", "full-house", 19, 25),
        ("5 5 5 5 5", "full-house", 0, 0),
        ("1 2 3 4 5", "small-straight", 15, 30),
        ("2 3 4 5 6", "small-straight", 0, 30),
        ("1 2 3 4 5", "large-straight", 0, 40),
        ("1 3 4 5 6", "small-straight", 0, 30),
        ("1 2 3 5 6", "small-straight", 0, 0),
    ],
)
def test_what_a_hand_scores_on_each_card(throw, box, scandinavian, american):
    for card, points in (("scandinavian", scandinavian), ("american", american)):
        match = play("yatzy", throw, card=card)
        assert match.state.points_for(Move.score(box)) == points
        assert match.play(f"score {box}").state.scores == (points, 0)


@pytest.mark.parametrize(("card", "bonus"), [("scandinavian", 50), ("american", 35)])
def test_the_bonus_comes_at_63_and_only_once(card, bonus):
    moves = "6 6 6 6 1, score sixes, 5 5 5 5 1, score fives, 4 4 4 4 1, score fours"
    match = play("yatzy", f"{moves}, 2 1 1 3 4, score twos", 1, card=card)
    assert match.state.scores == (62,)
    match = match.play_all(["roll 1 2 2 3 4", "score ones"])
    assert match.state.scores == (63 + bonus,)
    assert match.play_all(["roll 3 1 1 2 2", "score threes"]).state.scores == (66 + bonus,)


def test_a_joker_goes_in_its_own_box_then_a_lower_one_then_an_upper_one():
    def offered(match):
        return [choice.box for choice in match.play("roll 4 4 4 4 4").state.choices]

    match = play("yatzy", YATZY_SCORED, 1, card="american")
    assert offered(match) == ["fours"]
    match = match.play_all(["roll 4 4 4 4 4", "score fours"])
    lower = offered(match)
    assert lower == list(BOXES["american"][6:-1])
    for box in lower:
        match = match.play_all(["roll 4 4 4 4 4", f"score {box}"])
    assert offered(match) == ["ones", "twos", "threes", "fives", "sixes"]
    match = match.play_all(["roll 4 4 4 4 4", "score ones"])
    assert match.state.scores == (50 + 20 + (20 + 20 + 30 + 40 + 25 + 20) + 0 + 8 * 100,)


def test_the_scandinavian_card_has_no_joker():
    assert play("yatzy", f"{YATZY_SCORED}, 4 4 4 4 4, score full-house", 1).state.scores == (50,)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("score ones", "must throw the dice first"),
        ("1 2 3 keep 4 4", "nothing to keep before the first throw"),
        ("1 2 3 4 5, 1 2 3 keep 4 4", "cannot keep 4 and 4: the dice show 1, 2, 3, 4 and 5"),
        ("1 2 3 4 5, 1 2 keep 4 5", "must throw 3 dice, not 2"),
        ("1 2 3 4 5, roll keep 1 2 3 4 5", "To keep all five dice, choose a box"),
        ("1 2 3 4 5, 1 2 3 4 5, 1 2 3 4 5, 1 2 3 4 5", "has thrown three times"),
        ("1 2 3 4 5, score ones, 1 2 3 4 5, score ones", "filled already: Ones"),
        ("1 2 3 4 5, score sevens", "no box called 'sevens'"),
        ("1 2 3 4 5, score one-pair", "no box called 'one-pair'"),
        ("1 2 3 4 5, score", "names no box"),
        ("1 2 3 4 5, hold", "cannot play 'hold'"),
        (f"{YATZY_SCORED}, 4 4 4 4 4, score chance", "joker, which must go here: Fours"),
    ],
)
def test_a_refusal_gives_a_plain_reason(moves, reason):
    with pytest.raises(RulesError, match=reason):
        play("yatzy", moves, 1, card="american")


def test_kept_dice_are_matched_by_number_whatever_their_colour():
    state = play("yatzy", "3:red 3:blue 1:red 2:red 6:blue, 3 5 6 keep 3 3").state
    assert ([face.value for face in state.hand], state.throws_left) == ([3, 3, 3, 5, 6], 1)


def test_the_likeliest_box_comes_first():
    assert play("yatzy", "5 5 5 6 6").state.likely_choices[0] == Move.score("full-house")
    assert play("yatzy", "2 2 2 2 6").state.likely_choices[0] == Move.score("twos")
