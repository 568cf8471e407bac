"""Rainbow!: six rounds, one for each pattern, with a colour that scores extra."""

from dataclasses import dataclass, replace
from typing import Any, Self

from rules.blocks import BLOCK_NAMES, colour_name
from rules.face import Face
from rules.game import Game, Option
from rules.games import credits
from rules.games.quilt import BONUSES, CHIPS, Line, QuiltState, one_colour
from rules.messages import briefly, msg, msg_in, plural, sentences
from rules.moves import Move
from rules.state import RunningTotal, Sum, put

ROUNDS = 6
ROUND_POINTS = 10
RAINBOW = Line(msg("RAINBOW!"), 10, chips=2)
BABY_RAINBOW = Line(msg("Baby Rainbow."), 5, chips=1)
# Translators: THE COLOUR is the game's name for its lucky colour.
COLOUR_LINE = Line(msg("All in THE COLOUR."), 5, chips=1)
#: What stands for the patterns' names when the dice have pips.
_NUMBER_NAMES = {value: msg("Number {face}", face=value) for value in BLOCK_NAMES}


@dataclass(frozen=True, kw_only=True)
class Rainbow(QuiltState):
    rounds: int
    #: The round, which is also its pattern.
    round: int = 1
    #: THE COLOUR; None during the roll-off, and for dice without colours.
    colour: str | None = None
    #: The score card: a row for each round, with each seat's points in it.
    card: tuple[tuple[int, ...], ...]

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        return super().opening(players, card=((0,) * len(players),) * fields["rounds"], **fields)

    @property
    def round_name(self) -> str:
        """What the round is thrown for."""
        return (BLOCK_NAMES if self.quilt_dice else _NUMBER_NAMES)[self.round]

    @property
    def how_to_win(self) -> str:
        return plural(
            "After {n} round the highest score wins the pot.",
            "After {n} rounds the highest score wins the pot.",
            self.rounds,
        )

    @property
    def hint(self) -> str:
        if self.over:
            return ""
        # Translators: {pattern} is a quilt block's name, or "Number 3".
        return super().hint or msg("This round: {pattern}", pattern=self.round_name)

    def started(self) -> Self:
        die = self.roll_off[self.seat]
        return replace(super().started(), colour=die.colour if die else None)

    @property
    def start_told(self) -> str:
        if not self.colour:
            return super().start_told
        told = msg("THE COLOUR is {colour}.", colour=colour_name(self.colour))
        return sentences(super().start_told, told)

    def after_roll(self, move: Move) -> Self:
        in_colour = self.colour is not None and one_colour(move.faces) == self.colour
        lines = self.counting(self._pattern_line(move.faces), COLOUR_LINE if in_colour else None)
        state = self._paid(lines)
        if not lines:
            text = msg("No {face}.", face=self.round)
            if self.quilt_dice:
                text = msg("{pattern} did not come.", pattern=self.round_name)
            text = sentences(text, briefly(msg("{name} passes the dice on.", name=self.name)))
            last = self.event(move, "miss", text)
            return replace(state, turn=self.next_seat, turn_points=0, last=last)
        points = sum(line.points for line in lines)
        row = self.card[self.round - 1]
        state = replace(
            state,
            card=put(self.card, self.round - 1, put(row, self.seat, row[self.seat] + points)),
            scores=put(self.scores, self.seat, self.scores[self.seat] + points),
        )
        cheer = lines[0].told if lines[0].chips else ""
        text = briefly(_told(lines), sentences(cheer, plural("{n} point.", "{n} points.", points)))
        tally = RunningTotal(row[self.seat], tuple(line.points for line in lines), ROUND_POINTS)
        asked = Sum.of(tally.before, *tally.gains)
        if row[self.seat] + points < ROUND_POINTS:
            last = self.event(move, "score", text, asked, tally=tally)
            return replace(state, turn_points=self.turn_points + points, last=last)
        text = sentences(text, msg("That ends round {round}.", round=self.round))
        last = self.event(move, "round", text, asked, tally=tally)
        state = replace(state, turn=self.next_seat, turn_points=0, last=last)
        return state.ended() if self.round == self.rounds else replace(state, round=self.round + 1)

    def _pattern_line(self, faces: tuple[Face, ...]) -> Line | None:
        hits = [face for face in faces if face.value == self.round]
        if len({face.value for face in faces}) == 1:
            return RAINBOW if hits else BABY_RAINBOW
        if not hits:
            return None
        if not any(face.colour for face in faces):
            shown = plural(
                "{n} die shows a {face}.", "{n} dice show a {face}.", len(hits), face=self.round
            )
            return Line(shown, len(hits))
        bright = sum(self.colour is not None and face.colour == self.colour for face in hits)
        return Line(_hits_told(self.round_name, len(hits), bright), len(hits) + bright)

    def _paid(self, lines: tuple[Line, ...]) -> Self:
        """The chips after a roll with these lines, and the stake if it opened a turn."""
        from_each = sum(line.chips for line in lines)
        # A turn goes on only while it scores, so it has no points just at its first roll.
        stake = 0 if self.turn_points else 1
        chips = tuple(n - from_each * (seat not in self.away) for seat, n in enumerate(self.chips))
        mine = chips[self.seat] + from_each * len(self.present) - stake
        return replace(self, chips=put(chips, self.seat, mine), pot=self.pot + stake, lines=lines)


def _hits_told(pattern: str, hits: int, bright: int) -> str:
    """One or two dice with the round's pattern, of which `bright` are in THE COLOUR."""
    if hits == 1 and bright:
        return msg("{pattern} in THE COLOUR.", pattern=pattern)
    if hits == 1:
        return msg("{pattern} once.", pattern=pattern)
    if bright == 2:
        return msg("{pattern} twice in THE COLOUR.", pattern=pattern)
    if bright:
        return msg("{pattern} twice, once in THE COLOUR.", pattern=pattern)
    return msg("{pattern} twice.", pattern=pattern)


def _told(lines: tuple[Line, ...]) -> str:
    points, chips = sum(line.points for line in lines), sum(line.chips for line in lines)
    return sentences(
        *(line.told for line in lines),
        plural("{n} point.", "{n} points.", points),
        plural("{n} chip from everyone.", "{n} chips from everyone.", chips) if chips else "",
    )


GAME = Game(
    name="rainbow",
    title=msg_in("game", "Rainbow!"),
    state=Rainbow,
    dice=3,
    min_players=2,
    quilt=True,
    blurb=msg("Six rounds, six patterns, one lucky colour."),
    how_to_play=(
        msg("Everyone throws one die. The highest starts, and its colour is THE COLOUR."),
        msg("Throw three dice. Each one with the round's pattern scores 1, or 2 in THE COLOUR."),
        msg("Three of the round's pattern is a RAINBOW! It scores 10."),
        msg("Three of another pattern score 5. So do three in THE COLOUR."),
        msg("Keep throwing until a throw scores nothing. 10 points end a round."),
        msg("Each turn costs you a chip, which goes into the pot."),
        msg("For three alike, or three in THE COLOUR, everyone pays you chips."),
    ),
    lesson=(
        (
            "roll 5:blue",
            msg("Everyone throws one die. The highest starts, and its colour is THE COLOUR."),
        ),
        ("roll 2:red", ""),
        (
            "roll 1:red 4:yellow 6:red",
            msg("Throw three dice. Each one with the round's pattern scores 1."),
        ),
        (
            "roll 2:red 4:yellow 6:blue",
            msg("Each turn costs you a chip, which goes into the pot."),
        ),
        (
            "roll 3:red 3:yellow 3:blue",
            msg("For three alike, or three in THE COLOUR, everyone pays you chips."),
        ),
        (
            "roll 1:blue 3:red 5:yellow",
            msg("In THE COLOUR it scores 2. Keep throwing until a throw scores nothing."),
        ),
        ("roll 1:red 1:yellow 1:blue", msg("All three are a RAINBOW! 10 points end a round.")),
    ),
    short={"rounds": 2},
    options=(
        Option(
            "rounds",
            msg("Rounds"),
            ROUNDS,
            tuple((n, str(n)) for n in range(1, ROUNDS + 1)),
            added_later=True,
        ),
        BONUSES,
        CHIPS,
    ),
    credit=credits.ARMS,
)
