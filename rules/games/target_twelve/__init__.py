"""Target Twelve: get closer to 12 than the other player without going over."""

from dataclasses import dataclass, replace
from typing import Self

from rules.game import PLAY_TO, Game, Option
from rules.games import credits
from rules.messages import briefly, joined, listed, msg, msg_in, plural, sentences
from rules.moves import STAY, Move
from rules.state import Event, Kind, RunningTotal, State, Sum, put
from rules.terms import Terms

TWELVE = 12


@dataclass(frozen=True)
class Round:
    """A finished round, kept so that the board can still show it."""

    leader: int
    totals: tuple[int, ...]
    rolls: tuple[int, ...]
    #: Who took the point; None if the totals were level.
    winner: int | None


@dataclass(frozen=True, kw_only=True)
class TargetTwelve(State):
    target: int
    win_by_two: bool
    leader: int = 0
    #: Each seat's total, and how many rolls made it, in this round.
    totals: tuple[int, ...] = (0, 0)
    rolls: tuple[int, ...] = (0, 0)
    #: The round that the last move finished, if it finished one.
    finished: Round | None = None

    @property
    def throw(self) -> int:
        return 2

    @property
    def offers(self) -> tuple[Move, ...]:
        return (STAY,) if self.rolls[self.seat] else ()

    @property
    def rolls_left(self) -> int | None:
        """How many more rolls the follower may take; None for the leader, who has no limit."""
        if self.over or self.seat == self.leader:
            return None
        return self.rolls[self.leader] - self.rolls[self.seat]

    @property
    def again(self) -> bool:
        """Whether the player who has just followed now leads."""
        if not (self.finished and self.last and self.last.seat == self.turn):
            return False
        return len(self.rotation.staying(self.seat)) == 1

    @property
    def kind_of_turn(self) -> int:
        return self.leader

    @property
    def how_to_win(self) -> str:
        if self.win_by_two:
            return plural(
                "The first to have {n} point and be two ahead wins.",
                "The first to have {n} points and be two ahead wins.",
                self.target,
            )
        return plural(
            "The first to have {n} point wins.", "The first to have {n} points wins.", self.target
        )

    @property
    def hint(self) -> str:
        if self.over:
            return ""
        if self.rolls_left is not None:
            total = self.totals[self.leader]
            chasing = plural(
                "Chasing {total}, {n} roll left",
                "Chasing {total}, {n} rolls left",
                self.rolls_left,
                total=total,
            )
            return briefly(chasing, msg("Chasing {total}", total=total))
        if self.rolls[self.seat]:
            return msg("Roll again, or stay on {total}", total=self.totals[self.seat])
        if self.again:
            # Translators: the player who has just thrown now throws again.
            return msg("{name} again", name=self.name)
        return msg("{name} throws first", name=self.name)

    def rule_of_thumb(self) -> Move | None:
        """Leading, stay on 8; following, stay once level."""
        total = self.totals[self.seat]
        enough = 8 if self.seat == self.leader else self.totals[self.leader]
        return STAY if total >= enough else None

    def is_hopeless(self, choice: Move | None) -> bool:
        """Whether it throws the point away: staying behind or on 2, or throwing two dice on 11."""
        total = self.totals[self.seat]
        if choice is None:
            return total + self.throw > TWELVE
        return total == self.throw if self.seat == self.leader else total < self.totals[self.leader]

    def wins(self, mine: int, theirs: int) -> bool:
        """Whether a score of `mine` to `theirs` ends the game."""
        return mine >= self.target and (not self.win_by_two or mine - theirs >= 2)

    def on_terms(self, terms: Terms) -> Self:
        return replace(super().on_terms(terms), leader=terms.first)

    def turn_passed(self) -> Self:
        """The round is given up: nobody takes the point."""
        leader = 1 - self.leader
        return replace(self, turn=leader, leader=leader, totals=(0, 0), rolls=(0, 0), finished=None)

    def with_head_start(self, seat: int, steps: int) -> Self:
        return replace(self, scores=put(self.scores, seat, self._head_start(steps)))

    def head_start_label(self, steps: int) -> str:
        return plural("{n} point", "{n} points", self._head_start(steps))

    def _head_start(self, steps: int) -> int:
        return min(steps, self.target - 1)

    def after(self, move: Move) -> Self:
        seat = self.seat
        before = self.totals[seat]
        if move == STAY:
            text = msg("{name} stays on {total}.", name=self.name, total=before)
            return self._turn_ended(self.event(move, "bank", text))
        total = before + sum(move.values)
        state = replace(
            self,
            totals=put(self.totals, seat, total),
            rolls=put(self.rolls, seat, self.rolls[seat] + 1),
            finished=None,
        )
        kind: Kind = "bust" if total > TWELVE else "score"
        asked = Sum.of(before, *move.values)
        text, tally = _added(before, move.values), RunningTotal(before, move.values, TWELVE)
        last = self.event(move, kind, text, asked, names_dice=True, tally=tally)
        if total > TWELVE:
            return state._round_ended(1 - seat, last)
        if total == TWELVE or state.rolls_left == 0:
            return state._turn_ended(last)
        return replace(state, last=last)

    def _turn_ended(self, last: Event) -> Self:
        if self.seat == self.leader:
            return replace(self, turn=self.next_seat, last=last)
        level = self.totals[0] == self.totals[1]
        closer = None if level else self.totals.index(max(self.totals))
        return self._round_ended(closer, replace(last, kind="round"))

    def _round_ended(self, winner: int | None, last: Event) -> Self:
        scores, news = self.scores, msg("Level, so no point.")
        if winner is not None:
            scores = put(scores, winner, scores[winner] + 1)
            news = _point_for(self.people(winner))
        state = replace(
            self,
            scores=scores,
            turn=1 - self.leader,
            leader=1 - self.leader,
            totals=(0, 0),
            rolls=(0, 0),
            finished=Round(self.leader, self.totals, self.rolls, winner),
            last=replace(last, text=sentences(last.text, news)),
        )
        return state.ended() if self.wins(max(scores), min(scores)) else state


def _point_for(people: tuple[str, ...]) -> str:
    if len(people) > 1:
        return msg("{names} get the point.", names=listed(people))
    return msg("{name} gets the point.", name=people[0])


def _added(before: int, dice: tuple[int, ...]) -> str:
    """Such as "7, 5 and 6 make 18": every number but the total so far is a die on the screen."""
    *first, second = filter(None, (before, *dice))
    total = before + sum(dice)
    numbers = {"first": joined(", ", map(str, first)), "second": second, "total": total}
    if total > TWELVE:
        text = msg("{first} and {second} make {total}: too many!", **numbers)
        return briefly(text, msg("Too many!"))
    text = msg("{first} and {second} make {total}.", **numbers)
    if total == TWELVE:
        text = msg("{first} and {second} make {total}!", **numbers)
    return briefly(text, msg("That makes {total}.", total=total)) if before else text


GAME = Game(
    name="target-twelve",
    title=msg_in("game", "Target Twelve"),
    state=TargetTwelve,
    dice=2,
    min_players=2,
    max_players=2,
    blurb=msg("Get close to 12 without going over."),
    how_to_play=(
        msg("Throw two dice and add them up. Throw again, or press STAY."),
        msg("Go over 12 and the other player gets the point."),
        msg("The second player may throw only as often as the first one did."),
        msg("Whoever is closer to 12 gets the point. Then swap who goes first."),
    ),
    lesson=(
        ("roll 2 3", msg("Throw two dice and add them up.")),
        ("roll 1 4", msg("Throw again to get closer to 12.")),
        ("stay", msg("Press STAY when you are close enough.")),
        ("roll 4 4", msg("The other player may throw only as often as you did.")),
        ("roll 3 4", msg("The closer one gets the point. But never go over 12!")),
    ),
    short={"target": 3},
    options=(
        Option.number("target", PLAY_TO, 5, (3, 5, 7, 10)),
        Option.switch("win_by_two", msg("Win by two")),
    ),
    ages=msg("8 and up"),
    credit=credits.WEBLOG,
    best="lead",
)
