"""Nine Patch: every turn that scores sews one square into your quilt."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from rules.face import Face
from rules.game import Game, Option
from rules.games import credits
from rules.games.quilt import BONUSES, CHIPS, Line, QuiltState, one_colour
from rules.messages import briefly, msg, msg_in, plural, sentences
from rules.moves import Move
from rules.state import RunningTotal, Sum, put

#: By how many different patterns the three dice show.
PATTERN_LINES = {1: Line(msg("Three alike."), 10), 2: Line(msg("Two alike."), 1)}
COLOUR_LINE = Line(msg("All one colour."), 5)

#: A square has room to show no more. Of a longer turn, the first ones and the last are kept.
_MOST_THROWS = 8
#: The throws of one turn that scored.
Throws = tuple[tuple[Face, ...], ...]


@dataclass(frozen=True, kw_only=True)
class NinePatch(QuiltState):
    """`scores` are the sums of the filled squares; `turn_points` join them when the turn ends."""

    ante: ClassVar[int] = 1

    squares: int
    #: For each seat, the points in each filled square.
    patches: tuple[tuple[int, ...], ...]
    #: For each seat, the throws behind each filled square; and those of this turn so far.
    sewn: tuple[tuple[Throws, ...], ...]
    turn_throws: Throws = ()

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        blank = ((),) * len(players)
        return super().opening(players, patches=blank, sewn=blank, **fields)

    @property
    def how_to_win(self) -> str:
        return msg("When a quilt is full, the highest score wins the pot.")

    def after_roll(self, move: Move) -> Self:
        pattern = PATTERN_LINES.get(len(set(move.values)))
        lines = self.counting(pattern, COLOUR_LINE if one_colour(move.faces) else None)
        if lines:
            points = sum(line.points for line in lines)
            total = self.turn_points + points
            text = sentences(
                *(line.told for line in lines),
                plural("{n} point.", "{n} points.", points),
                msg("That is {points} this turn.", points=total) if self.turn_points else "",
            )
            so_far = plural("{n} point.", "{n} points.", total)
            text = briefly(text, sentences(lines[0].told, so_far))
            tally = RunningTotal(self.turn_points, tuple(line.points for line in lines))
            last = self.event(move, "score", text, Sum.of(tally.before, *tally.gains), tally=tally)
            throws = (*self.turn_throws[: _MOST_THROWS - 1], move.faces)
            return replace(self, lines=lines, turn_points=total, turn_throws=throws, last=last)
        if not self.turn_points:
            text = msg("Nothing alike. {name} gets no square.", name=self.name)
            text = briefly(text, msg("Nothing alike."))
            return replace(self, last=self.event(move, "miss", text)).turn_ended()
        text = msg(
            "Nothing alike. {name} sews in a square worth {points}.",
            name=self.name,
            points=self.turn_points,
        )
        text = briefly(text, msg("A square worth {points}!", points=self.turn_points))
        tally = RunningTotal(self.scores[self.seat], (self.turn_points,))
        return replace(self, last=self.event(move, "bank", text, tally=tally)).turn_ended()

    def turn_ended(self) -> Self:
        seat, state = self.seat, replace(super().turn_ended(), lines=(), turn_throws=())
        if not self.turn_points:
            return state
        state = replace(
            state,
            patches=put(self.patches, seat, (*self.patches[seat], self.turn_points)),
            sewn=put(self.sewn, seat, (*self.sewn[seat], self.turn_throws)),
            scores=put(self.scores, seat, self.scores[seat] + self.turn_points),
        )
        return state.ended() if len(state.patches[seat]) == self.squares else state


GAME = Game(
    name="nine-patch",
    title=msg_in("game", "Nine Patch"),
    state=NinePatch,
    dice=3,
    min_players=2,
    quilt=True,
    blurb=msg("Match the dice to fill your quilt."),
    how_to_play=(
        msg("Everyone throws one die. The highest starts."),
        msg("Throw three dice. Two alike score 1, three alike 10, and all one colour 5."),
        msg("Keep throwing until a throw scores nothing."),
        msg("Your points then fill one square of your quilt."),
    ),
    lesson=(
        ("roll 5:blue", msg("Everyone throws one die. The highest starts.")),
        ("roll 2:red", ""),
        ("roll 4:red 4:yellow 1:red", msg("Throw three dice, and look for dice that are alike.")),
        ("roll 3:blue 3:red 3:yellow", msg("Keep throwing while you score.")),
        ("roll 2:blue 1:blue 6:blue", msg("One colour on all three dice scores too.")),
        (
            "roll 1:red 5:blue 6:blue",
            msg("When a throw scores nothing, your points fill one square."),
        ),
    ),
    short={"squares": 4},
    options=(
        Option(
            "squares",
            msg("Squares"),
            9,
            ((9, msg_in("game", "Nine Patch")), (4, msg_in("game", "Four Patch"))),
        ),
        BONUSES,
        CHIPS,
    ),
    credit=credits.ARMS,
)
