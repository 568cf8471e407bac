"""What Nine Patch and Rainbow! share: the roll-off, the chips and the two scoring lines."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from rules.face import Face
from rules.game import Option
from rules.messages import briefly, listed, msg, plural, sentences
from rules.moves import Move
from rules.state import State, put
from rules.terms import Terms

#: Points for each step of a head start.
_STEP = 5

CHIPS = Option.number("chips", msg("Chips each"), 50, (10, 25, 50, 100), least=0)
BONUSES = Option(
    "bonuses",
    msg("Pattern and colour"),
    "add",
    (("add", msg("Both score")), ("best", msg("The better one"))),
)


@dataclass(frozen=True)
class Line:
    """One way in which a roll scores. `chips` are paid by each other player."""

    #: What was thrown, as a sentence.
    told: str
    points: int
    chips: int = 0


def one_colour(faces: tuple[Face, ...]) -> str | None:
    """The colour that all the faces share, if there is one."""
    colours = {face.colour for face in faces}
    return colours.pop() if len(colours) == 1 else None


@dataclass(frozen=True, kw_only=True)
class QuiltState(State):
    #: What each player puts into the pot before the first throw.
    ante: ClassVar[int] = 0

    bonuses: str
    chips: tuple[int, ...]
    pot: int = 0
    #: The seats still in the roll-off; empty once someone has won it.
    contenders: tuple[int, ...]
    #: Each seat's latest roll-off die.
    roll_off: tuple[Face | None, ...]
    #: The lines that the last roll scored.
    lines: tuple[Line, ...] = ()
    #: The points of the turn so far.
    turn_points: int = 0
    #: False if the last throw had no colours: such dice are spoken of by number.
    quilt_dice: bool = True

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        seats = len(players)
        fields["chips"] = (fields["chips"] - cls.ante,) * seats
        fields["pot"] = cls.ante * seats
        return super().opening(
            players, contenders=tuple(range(seats)), roll_off=(None,) * seats, **fields
        )

    @abstractmethod
    def after_roll(self, move: Move) -> Self:
        """The game's rules for a roll of three dice."""

    @property
    def throw(self) -> int:
        return 1 if self.contenders else 3

    @property
    def hint(self) -> str:
        if self.contenders:
            one = plural("Throw {n} die.", "Throw {n} dice.", 1)
            return briefly(msg("Throw one die. The highest starts"), one)
        return msg("Throw again") if self.turn_points and not self.over else ""

    @property
    def mid_turn(self) -> bool:
        return bool(self.turn_points)

    @property
    def kind_of_turn(self) -> bool:
        return bool(self.contenders)

    @property
    def in_roll_off(self) -> bool:
        return bool(self.contenders)

    def on_terms(self, terms: Terms) -> Self:
        """The roll-off says who starts, whatever the terms do."""
        state = replace(self, away=terms.late, unseated=terms.late)
        brought = terms.chips or tuple(chips + self.ante for chips in self.chips)
        chips = tuple(n - self.ante * (seat in state.present) for seat, n in enumerate(brought))
        pot = terms.pot + self.ante * len(state.present)
        return replace(state, turn=state.present[0], contenders=state.present, chips=chips, pot=pot)

    def with_head_start(self, seat: int, steps: int) -> Self:
        return replace(self, scores=put(self.scores, seat, steps * _STEP))

    def head_start_label(self, steps: int) -> str:
        return plural("{n} point", "{n} points", steps * _STEP)

    def turn_passed(self) -> Self:
        if self.contenders:
            return replace(self, roll_off=put(self.roll_off, self.seat, None))._next_in_roll_off()
        return self.turn_ended()

    def after_leaving(self, seat: int) -> Self:
        if seat == self.turn:
            return super().after_leaving(seat)
        contenders = tuple(other for other in self.contenders if other != seat)
        return replace(super().after_leaving(seat), contenders=contenders)

    def after_joining(self, seat: int) -> Self:
        ante = self.ante if seat in self.unseated else 0
        chips = put(self.chips, seat, self.chips[seat] - ante)
        return replace(super().after_joining(seat), chips=chips, pot=self.pot + ante)

    def turn_ended(self) -> Self:
        return replace(self, turn=self.next_seat, turn_points=0)

    def result(self) -> dict[str, Any]:
        return super().result() | {"chips": list(self.chips), "pot": self.pot}

    def after(self, move: Move) -> Self:
        coloured = all(face.colour for face in move.faces)
        state = self if coloured == self.quilt_dice else replace(self, quilt_dice=coloured)
        return state._after_roll_off(move) if self.contenders else state.after_roll(move)

    def counting(self, pattern: Line | None, colour: Line | None) -> tuple[Line, ...]:
        """Those of a roll's two lines that count."""
        lines = tuple(line for line in (pattern, colour) if line)
        if lines and self.bonuses == "best":
            return (max(lines, key=lambda line: line.points),)
        return lines

    def ended(self) -> Self:
        """The winners split the pot, and the odd chips stay in it."""
        state = super().ended()
        share, odd = divmod(self.pot, len(state.winners))
        chips = tuple(n + share * (seat in state.winners) for seat, n in enumerate(self.chips))
        return replace(state, chips=chips, pot=odd)

    def started(self) -> Self:
        """This position, once the mover has won the roll-off."""
        return replace(self, contenders=())

    def _after_roll_off(self, move: Move) -> Self:
        (face,) = move.faces
        state = replace(self, roll_off=put(self.roll_off, self.seat, face))._next_in_roll_off()
        news = ""
        if not state.contenders:
            news = state.start_told
        elif self.seat == self.contenders[-1]:
            names = listed(map(self.thrower_of, state.contenders))
            news = msg("{names} are level, and throw again.", names=names)
        text = sentences(msg("{name} throws a {face}.", name=self.name, face=face.value), news)
        return replace(state, last=self.event(move, "plain", text, names_dice=True))

    @property
    def start_told(self) -> str:
        return msg("{name} starts.", name=self.name)

    def _next_in_roll_off(self) -> Self:
        if self.seat != self.contenders[-1]:
            return replace(self, turn=self.contenders[self.contenders.index(self.seat) + 1])
        values = {seat: die.value for seat in self.contenders if (die := self.roll_off[seat])}
        level = tuple(seat for seat in values if values[seat] == max(values.values()))
        state = replace(self, contenders=level, turn=level[0] if level else self.next_seat)
        return state if len(level) > 1 else state.started()
