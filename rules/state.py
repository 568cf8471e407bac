"""What every game's state has in common, and the one place where moves are checked."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from random import Random
from typing import Any, ClassVar, Self, TypeVar

from rules.event import Event, Kind, RunningTotal, Sum
from rules.face import Face
from rules.messages import listed, msg, msg_in, plural, sentences
from rules.moves import HOLD, STAY, IllegalMoveError, Move, quoted
from rules.ranking import Placing, ranking
from rules.seats.rotation import Rotation
from rules.terms import Terms

# A game imports all that it is written with from here.
__all__ = ["GAME_OVER", "Event", "Kind", "RunningTotal", "State", "Sum", "put"]

GAME_OVER = msg("The game is over.")
_LABELS = {
    # Translators: a button that ends the turn on the total so far.
    STAY: msg_in("move", "Stay"),
    # Translators: a button that ends the turn and banks its points.
    HOLD: msg_in("move", "Hold"),
}

_NO_SIDES = Rotation()

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    """A position. A game adds its options and its board as fields, and writes `after`."""

    lowest_wins: ClassVar[bool] = False

    players: tuple[str, ...]
    scores: tuple[int, ...]
    #: The seat to move; None once the game is over.
    turn: int | None = 0
    winners: tuple[int, ...] = ()
    last: Event | None = None
    #: The seat that started.
    first_seat: int = 0
    #: The seats that are not playing now, and those of them that have never joined.
    away: tuple[int, ...] = ()
    unseated: tuple[int, ...] = ()
    #: In a race, the seats that have reached its end, in that order.
    finishers: tuple[int, ...] = ()
    rotation: Rotation = _NO_SIDES

    @classmethod
    def opening(cls, players: tuple[str, ...], **fields: Any) -> Self:
        """The position before the first move. `fields` holds every option."""
        return cls(players=players, scores=(0,) * len(players), **fields)

    @property
    @abstractmethod
    def throw(self) -> int:
        """The most dice that the mover may throw now; 0 while a choice must be made."""

    @abstractmethod
    def after(self, move: Move) -> Self:
        """The game's own rules. Only `step` calls it, and only with a legal move."""

    @property
    def offers(self) -> tuple[Move, ...]:
        """The mover's moves other than a roll."""
        return ()

    def rule_of_thumb(self) -> Move | None:
        """What a sensible player does here: one of `offers`, or None to throw."""
        return None if self.throw else self.offers[0]

    def beginners_choice(self, random: Random) -> Move | None:
        """What a beginner does here."""
        return random.choice(self.alternatives)

    def is_hopeless(self, choice: Move | None) -> bool:
        """Whether one of `alternatives` is sure to lose. Here: if it ends the game as a loss."""
        if choice is None or choice.is_keep:
            return False
        after = self.after(choice)
        return after.over and self.seat not in (*after.winners, *after.finishers)

    @property
    def how_to_win(self) -> str:
        """How the game is won with these options, as a sentence; may be empty."""
        return ""

    @property
    def hint(self) -> str:
        """A few words on what the mover is up against; may be empty."""
        return ""

    def label_of(self, choice: Move) -> str:
        """One of `choices`, as a button shows it and the caller says it."""
        return _LABELS.get(choice) or str(choice).capitalize()

    def points_for(self, choice: Move) -> int | None:
        """What one of `choices` would score, if it is that kind of choice."""
        return None

    @property
    def likely_choices(self) -> tuple[Move, ...]:
        """`choices`, with those that players most often want first."""
        sensible = self.rule_of_thumb() if self.choices else None
        return tuple(sorted(self.choices, key=lambda choice: choice != sensible))

    @property
    def mid_turn(self) -> bool:
        """Whether the mover has thrown in this turn."""
        return bool(self.choices)

    @property
    def kind_of_turn(self) -> object:
        """What tells one kind of turn from another, such as leading from following."""
        return None

    @property
    def in_roll_off(self) -> bool:
        """Whether the throws now only settle who starts, and so are nobody's turn."""
        return False

    # Seats. A game needs these only if its turns or its start hold more than the scores.

    def on_terms(self, terms: Terms) -> Self:
        """The opening position on these terms, but for the head starts."""
        late = terms.late
        return replace(self, turn=terms.first, first_seat=terms.first, away=late, unseated=late)

    def with_head_start(self, seat: int, steps: int) -> Self:
        """The opening position with a head start of 1 to 3 steps for one seat."""
        return self

    def head_start_label(self, steps: int) -> str:
        """What `with_head_start` gives; empty in a game that has no head start."""
        return ""

    def turn_passed(self) -> Self:
        """This position with the mover's turn given up."""
        return replace(self, turn=self.next_seat)

    def after_leaving(self, seat: int) -> Self:
        state = replace(self, away=tuple(sorted((*self.away, seat))))
        if not state.playing:
            return replace(self.turn_passed(), away=state.away, turn=None)
        return state.turn_passed() if seat == self.turn else state

    def after_joining(self, seat: int) -> Self:
        """This position with a latecomer in their seat, or a leaver back in theirs."""
        away, unseated = (tuple(s for s in row if s != seat) for row in (self.away, self.unseated))
        return replace(self, away=away, unseated=unseated)

    def can_win(self, seat: int) -> bool:
        """A player who has left keeps their score, and may still win with it."""
        return seat not in self.unseated

    # What follows is the same for every game.

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat not in self.away)

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that are present and have not finished."""
        return tuple(seat for seat in self.present if seat not in self.finishers)

    @property
    def can_play_on(self) -> bool:
        """Whether the game is a race that has been won, with someone yet to finish."""
        return self.over and bool(self.finishers and self.playing)

    @property
    def playing_on(self) -> bool:
        """Whether the game has been won, and goes on for the next places."""
        return bool(self.winners) and not self.over

    @property
    def ranking(self) -> tuple[Placing, ...]:
        """Every seat that has played, best first."""
        return ranking(
            self.scores, self.winners, self.away, self.lowest_wins, self.finishers, self.unseated
        )

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def dice(self) -> int:
        """How many dice the table should wait for; 0 if no roll is legal."""
        return 0 if self.over else self.throw

    @property
    def choices(self) -> tuple[Move, ...]:
        """Every legal move other than a roll."""
        return () if self.over else self.offers

    @property
    def alternatives(self) -> tuple[Move | None, ...]:
        """All that the mover may do: `choices`, then None if a throw is legal."""
        return (*self.choices, None) if self.dice else self.choices

    def throw_after(self, choice: Move | None) -> tuple[int, tuple[Face, ...]]:
        """For one of `alternatives` that is a throw: how many dice are thrown, and those kept."""
        return self.dice, ()

    @property
    def stop(self) -> Move | None:
        """`stay` or `hold`, if the mover may end the turn now."""
        return next((move for move in self.choices if move in (STAY, HOLD)), None)

    @property
    def seat(self) -> int:
        """`turn`, for code that runs only while the game is on."""
        if self.turn is None:
            raise IllegalMoveError(GAME_OVER)
        return self.turn

    @property
    def name(self) -> str:
        """The person who is to move."""
        return self.thrower_of(self.seat)

    def people(self, seat: int) -> tuple[str, ...]:
        """The one name of a seat, or those of its side."""
        return self.rotation.sides[seat] if self.rotation.sides else (self.players[seat],)

    def thrower_of(self, seat: int) -> str:
        """The person who takes this seat's present or next turn."""
        return self.people(seat)[self.rotation.thrower(seat)]

    @property
    def next_seat(self) -> int:
        seat = (self.seat + 1) % len(self.players)
        while seat in self.away or seat in self.finishers:
            seat = (seat + 1) % len(self.players)
        return seat

    @property
    def seats_in_turn(self) -> tuple[int, ...]:
        """The seats that are playing, from the next one round to the mover's."""
        return tuple(sorted(self.present, key=lambda s: (s - self.seat - 1) % len(self.players)))

    def comes_round_to(self, seat: int) -> bool:
        """Whether the dice reach or skip this seat when the mover hands them on."""
        to_seat, to_next = ((s - self.seat - 1) % len(self.players) for s in (seat, self.next_seat))
        return to_seat <= to_next

    @property
    def verdict(self) -> str:
        """Who won, as a sentence; empty until someone has."""
        people = [name for seat in self.winners for name in self.people(seat)]
        names = listed(people)
        if len(self.winners) > 1:
            return msg("{names} share the win!", names=names)
        if len(people) > 1:
            return msg("{names} win!", names=names)
        return names and msg("{name} wins!", name=names)

    def result(self) -> dict[str, Any]:
        """The line that `replay --json` prints."""
        return {
            "over": self.over,
            "turn": self.turn,
            "scores": list(self.scores),
            "winners": list(self.winners),
        }

    def step(self, move: Move) -> Self:
        """The position after `move`, or IllegalMoveError with the reason."""
        if reason := self.refusal(move):
            raise IllegalMoveError(reason)
        return self.after(move).announced(self)

    def announced(self, before: "State") -> Self:
        """This position, with the verdict added to the move that won the game."""
        if not (self.over and self.last):
            return self
        text = sentences(self.last.text, "" if before.winners else self.verdict)
        return replace(self, last=replace(self.last, kind="win", text=text))

    def event(
        self,
        move: Move,
        kind: Kind,
        text: str,
        sum: Sum | None = None,
        *,
        names_dice: bool = False,
        tally: RunningTotal | None = None,
    ) -> Event:
        return Event(self.seat, move, kind, text, sum, names_dice, tally)

    def ended(self) -> Self:
        """This position as the end of the game: everyone on the best score wins."""
        scores = {seat: score for seat, score in enumerate(self.scores) if self.can_win(seat)}
        best = (min if self.lowest_wins else max)(scores.values(), default=None)
        winners = tuple(seat for seat, score in scores.items() if score == best)
        return replace(self, turn=None, winners=winners)

    def finished_by(self, seat: int) -> Self:
        """`ended` for a race, once the dice are handed on. After the winner, others may play on."""
        state = replace(self, finishers=(*self.finishers, seat))
        if not self.finishers:
            return replace(state, turn=None, winners=(seat,))
        assert self.last is not None
        text = sentences(
            self.last.text, msg("{name} has finished too!", name=self.thrower_of(seat))
        )
        last = replace(self.last, kind="round", text=text)
        return replace(state, turn=self.turn if state.playing else None, last=last)

    def refusal(self, move: Move) -> str | None:
        """Why `move` cannot be played now, or None if it can."""
        if self.over:
            return GAME_OVER
        if move.is_roll and self.dice:
            if any(not 1 <= face.value <= 6 for face in move.faces):
                return msg("A die shows 1 to 6.")
            return self.why_not_roll(move)
        return None if move in self.choices else self.why_not(move)

    def why_not_roll(self, roll: Move) -> str | None:
        """What is wrong with a roll, when the game is waiting for one."""
        if roll.kept:
            return msg("No dice are kept in this game.")
        return self.why_not_count(roll, self.dice)

    def why_not_count(self, roll: Move, wanted: int) -> str | None:
        if len(roll.faces) == wanted:
            return None
        return plural(
            "{name} must throw {n} die, not {thrown}.",
            "{name} must throw {n} dice, not {thrown}.",
            wanted,
            name=self.name,
            thrown=len(roll.faces),
        )

    def why_not(self, move: Move) -> str:
        """The reason for refusing a move that the game is not waiting for."""
        told = [msg("{name} cannot play {move} now.", name=self.name, move=quoted(str(move)))]
        if self.dice:
            one = plural(
                "{name} may throw {n} die.", "{name} may throw {n} dice.", self.dice, name=self.name
            )
            told.append(one)
        if self.choices:
            labels = listed(map(self.label_of, self.choices), "or")
            told.append(msg("{name} may choose: {choices}.", name=self.name, choices=labels))
        return sentences(*told)


def put(row: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    """`row` with one place changed."""
    return (*row[:place], value, *row[place + 1 :])
