"""The badges, and what earns each. None of them needs a win."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules import Move, State
from rules.games.rainbow import RAINBOW
from rules.messages import msg

#: Takes the position before a move, the move, and the position after it.
Feat = Callable[[Any, Move, Any], bool]


@dataclass(frozen=True)
class Award:
    #: One of `display.art.badges.PICTURES`.
    picture: str
    title: str
    how: str
    #: If one move of the player's own earns it: that move, and the games in which it can come.
    feat: Feat | None = None
    games: tuple[str, ...] = ()


def _alike(move: Move, count: int) -> bool:
    values = [face.value for face in (*move.faces, *move.kept)]
    return len(values) == count and len(set(values)) == 1


def _finished_later(before: State, move: Move, after: State) -> bool:
    return before.playing_on and len(after.finishers) > len(before.finishers)


FIRST_GAME = Award("first-game", msg("A first game"), msg("Play any game to its end."))
SIDE = Award("side", msg("Team player"), msg("Play a game on a side."))
EXPLORER = Award("explorer", msg("Explorer"), msg("Play five different games."))
EXPLORED = 5
#: By the right answers that earn them.
FOR_SUMS = {
    10: Award("ten-sums", msg("Ten sums right"), msg("Get ten sums right in Say it first.")),
    100: Award("hundred-sums", msg("100 sums right"), msg("Get 100 sums right in Say it first.")),
}

#: In the order of the shelf.
AWARDS = (
    FIRST_GAME,
    Award(
        "twelve",
        msg("A first 12"),
        msg("Land on exactly 12 in Target Twelve."),
        lambda before, move, _: (
            move.is_roll and before.totals[before.seat] + sum(move.values) == 12
        ),
        ("target-twelve",),
    ),
    Award(
        "two-sixes",
        msg("Two sixes"),
        msg("Throw two sixes in a game with two dice."),
        lambda _, move, __: move.values == (6, 6),
        ("target-twelve", "pig", "shut-the-box"),
    ),
    Award(
        "three-alike",
        msg("Three of a kind"),
        msg("Throw three alike in a game with three dice."),
        lambda _, move, __: _alike(move, 3),
        ("bug", "cross-out", "nine-patch", "rainbow"),
    ),
    Award(
        "summit",
        msg("Up to the top"),
        msg("Cross out a 12 in Cross-Out."),
        lambda _, __, after: any(cross.number == 12 for cross in after.crossed),
        ("cross-out",),
    ),
    Award(
        "long-run",
        msg("A long run"),
        msg("Throw 1, 2, 3 and 4 in Sequences."),
        lambda _, move, __: {1, 2, 3, 4} <= set(move.values),
        ("sequences",),
    ),
    Award(
        "piggy-bank",
        msg("A full piggy bank"),
        msg("Bank 20 or more at once in Pig."),
        lambda before, move, _: not move.is_roll and before.at_risk >= 20,
        ("pig",),
    ),
    Award(
        "shut-box",
        msg("A shut box"),
        msg("Shut every tile in Shut the Box."),
        lambda _, __, after: after.left == (),
        ("shut-the-box",),
    ),
    Award(
        "all-six",
        msg("All six dice"),
        msg("Score with all six dice in Farkle."),
        lambda _, __, after: bool(after.hand) and all(after.scoring_dice),
        ("farkle",),
    ),
    Award(
        "five-alike",
        msg("Five of a kind"),
        msg("Get five alike in Yatzy."),
        lambda _, move, __: _alike(move, 5),
        ("yatzy",),
    ),
    Award(
        "rainbow",
        msg("A first RAINBOW!"),
        msg("Throw three of the round's pattern in Rainbow!"),
        lambda before, _, after: not before.in_roll_off and RAINBOW in after.lines,
        ("rainbow",),
    ),
    Award(
        "played-on",
        msg("Never give up"),
        msg("Play on after someone has won, and finish too."),
        _finished_later,
        ("bug", "cross-out", "pig"),
    ),
    SIDE,
    EXPLORER,
    *FOR_SUMS.values(),
)
