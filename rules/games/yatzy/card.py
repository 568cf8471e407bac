"""The Yatzy cards: their boxes, and what five dice score in each."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

from rules.keeping import Values
from rules.messages import msg_in

DICE = 5
UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
_LOWER = (
    "three-alike",
    "four-alike",
    "small-straight",
    "large-straight",
    "full-house",
    "chance",
    "yatzy",
)
#: Each card's boxes, in its order.
BOXES = {
    "scandinavian": (*UPPER, "one-pair", "two-pairs", *_LOWER),
    "american": (*UPPER, *_LOWER),
    "upper": UPPER,
}
BOX_LABELS = {
    # Translators: the boxes of the score card. Keep them short.
    "ones": msg_in("box", "Ones"),
    "twos": msg_in("box", "Twos"),
    "threes": msg_in("box", "Threes"),
    "fours": msg_in("box", "Fours"),
    "fives": msg_in("box", "Fives"),
    "sixes": msg_in("box", "Sixes"),
    "one-pair": msg_in("box", "One pair"),
    "two-pairs": msg_in("box", "Two pairs"),
    "three-alike": msg_in("box", "Three alike"),
    "four-alike": msg_in("box", "Four alike"),
    "small-straight": msg_in("box", "Small straight"),
    "large-straight": msg_in("box", "Large straight"),
    "full-house": msg_in("box", "Full house"),
    "chance": msg_in("box", "Chance"),
    "yatzy": msg_in("box", "Yatzy"),
}

#: This much in the upper boxes earns the bonus.
BONUS_AT = 63
BONUS = {"scandinavian": 50, "american": 35, "upper": 0}
YATZY_POINTS = 50
#: On the American card: what a joker earns while `yatzy` holds 50, and the boxes of fixed worth.
EXTRA = 100
FIXED = {"small-straight": 30, "large-straight": 40, "full-house": 25}


@cache
def addends(card: str, box: str, hand: Values, joker: bool = False) -> tuple[int, ...]:
    """What a hand scores in a box, as the numbers to add up: dice, or one fixed sum."""
    counts = Counter(hand)
    if box in UPPER:
        return tuple(value for value in hand if value == UPPER.index(box) + 1)
    if box == "chance":
        return hand
    if box == "yatzy":
        return (YATZY_POINTS,) if len(counts) == 1 else ()
    if card == "american":
        if box in FIXED:
            return (FIXED[box],) if joker or _fits_american(box, counts) else ()
        return hand if max(counts.values()) >= (3 if box == "three-alike" else 4) else ()
    if box == "full-house":
        return hand if sorted(counts.values()) == [2, 3] else ()
    if box in ("small-straight", "large-straight"):
        lowest = 1 if box == "small-straight" else 2
        return hand if hand == tuple(range(lowest, lowest + DICE)) else ()
    groups, size = _GROUPS[box]
    faces = sorted(face for face, count in counts.items() if count >= size)[-groups:]
    return tuple(sorted(faces * size)) if len(faces) == groups else ()


#: The Scandinavian boxes that score only their matching dice: how many groups, of what size.
_GROUPS = {"one-pair": (1, 2), "two-pairs": (2, 2), "three-alike": (1, 3), "four-alike": (1, 4)}


def _fits_american(box: str, counts: Counter[int]) -> bool:
    if box == "full-house":
        return sorted(counts.values()) == [2, 3]
    length = 4 if box == "small-straight" else 5
    return any(all(low + step in counts for step in range(length)) for low in counts)


@cache
def most_in(card: str, box: str) -> int:
    """The most that any hand scores in a box."""
    hands = combinations_with_replacement(range(1, 7), DICE)
    return max(sum(addends(card, box, hand)) for hand in hands)


def joker_boxes(face: int, open_boxes: tuple[str, ...]) -> tuple[str, ...]:
    """Where a joker may go: its own face's box, or else a lower box, or else an upper one."""
    if UPPER[face - 1] in open_boxes:
        return (UPPER[face - 1],)
    return tuple(box for box in open_boxes if box not in UPPER) or open_boxes
