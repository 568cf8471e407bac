"""Sequences: six dice, and points for every run that starts at 1."""

from dataclasses import dataclass, replace
from typing import Self

from rules.face import Face
from rules.game import PLAY_TO, Game, Option
from rules.games import credits
from rules.messages import briefly, listed, msg, msg_in, plural, sentences
from rules.moves import Move
from rules.state import RunningTotal, State, Sum, put

#: Points by the length of a run, and by the number of 6s.
RUN_POINTS = {"standard": (0, 5, 10, 15, 20, 25, 30), "slow": (0, 0, 5, 10, 15, 20, 25)}
SIXES_POINTS = {"standard": {5: 35, 6: 70}, "slow": {5: 30, 6: 60}}


@dataclass(frozen=True)
class Run:
    """Dice that score together: a run from 1, or five or six 6s."""

    faces: tuple[Face, ...]
    points: int

    @property
    def label(self) -> str:
        """Worded for the ear too, to which "1 to 2" is three numbers."""
        if self.faces[0].value == 6:
            return msg("five sixes") if len(self.faces) == 5 else msg("six sixes")
        # Translators: dice that count up from 1, as in "Ann scores 15 with a run to 3."
        return msg("a run to {face}", face=len(self.faces))


def sort_into_runs(
    faces: tuple[Face, ...], scoring: str
) -> tuple[tuple[Run, ...], tuple[Face, ...]]:
    """The runs of a roll, longest first, and the dice left over."""
    piles = {value: [face for face in faces if face.value == value] for value in range(1, 7)}
    runs = []
    if points := SIXES_POINTS[scoring].get(len(piles[6])):
        runs.append(Run(tuple(piles[6]), points))
        piles[6].clear()
    while piles[1]:
        length = next((value - 1 for value, pile in piles.items() if not pile), 6)
        run = tuple(piles[value].pop(0) for value in range(1, length + 1))
        runs.append(Run(run, RUN_POINTS[scoring][length]))
    return tuple(runs), tuple(face for pile in piles.values() for face in pile)


@dataclass(frozen=True, kw_only=True)
class Sequences(State):
    scoring: str
    target: int
    four_ones: bool
    #: The last roll, sorted: what scored, and what was left over.
    runs: tuple[Run, ...] = ()
    spare: tuple[Face, ...] = ()
    #: Whether the last roll's 1s sent its roller back to zero.
    wiped: bool = False

    @property
    def throw(self) -> int:
        return 6

    @property
    def last_round(self) -> bool:
        return max(self.scores) >= self.target

    @property
    def how_to_win(self) -> str:
        return plural(
            "When someone has {n} point, finish the round. The highest score wins.",
            "When someone has {n} points, finish the round. The highest score wins.",
            self.target,
        )

    @property
    def hint(self) -> str:
        if self.over or not self.last_round:
            return ""
        return msg("Last round: {score} to beat", score=max(self.scores))

    def turn_passed(self) -> Self:
        state = replace(self, turn=self.next_seat)
        return state.ended() if self.last_round and self.comes_round_to(self.first_seat) else state

    def with_head_start(self, seat: int, steps: int) -> Self:
        return replace(self, scores=put(self.scores, seat, self._head_start(steps)))

    def head_start_label(self, steps: int) -> str:
        return plural("{n} point", "{n} points", self._head_start(steps))

    def _head_start(self, steps: int) -> int:
        """A fifth of the way for each step."""
        return self.target * steps // 5

    def after(self, move: Move) -> Self:
        before = self.scores[self.seat]
        runs, spare = sort_into_runs(move.faces, self.scoring)
        points = sum(run.points for run in runs)
        wiped = self.four_ones and move.values.count(1) >= 4
        if wiped:
            runs, spare, points = (), tuple(sorted(move.faces, key=lambda f: f.value)), -before
            text = msg("Too many ones! {name} goes back to zero.", name=self.name)
            last = self.event(move, "bust", text)
        elif points:
            scored = [run for run in runs if run.points]
            # Translators: {runs} is a list such as "a run to 3 and a 1".
            text = msg(
                "{name} scores {points} with {runs}.",
                name=self.name,
                points=points,
                runs=_named(scored),
            )
            text = briefly(text, msg("{name} scores {points}.", name=self.name, points=points))
            asked = Sum.of(*(run.points for run in scored)) or Sum.of(before, points)
            tally = RunningTotal(before, tuple(run.points for run in scored), self.target)
            last = self.event(move, "score", text, asked, tally=tally)
        else:
            why = msg("A 1 needs a 2.") if runs else msg("A run needs a 1.")
            text = sentences(why, briefly(msg("{name} gets no points.", name=self.name)))
            last = self.event(move, "miss", text)
        return replace(
            self,
            scores=put(self.scores, self.seat, before + points),
            runs=runs,
            spare=spare,
            wiped=wiped,
            last=last,
        ).turn_passed()


def _named(runs: list[Run]) -> str:
    labels = [run.label for run in runs if len(run.faces) > 1]
    ones = len(runs) - len(labels)
    if ones == 1:
        # Translators: one die, as in "Ann scores 5 with a 1."
        labels.append(msg("a 1"))
    elif ones:
        labels.append(plural("{n} one", "{n} ones", ones))
    return listed(labels)


GAME = Game(
    name="sequences",
    title=msg_in("game", "Sequences"),
    state=Sequences,
    dice=6,
    blurb=msg("Line your dice up: 1, 2, 3 and on."),
    how_to_play=(
        msg("Throw six dice, once."),
        msg("Look for runs that start at 1, like 1, 2, 3. Longer runs score more."),
        msg("Every run counts, but each die is used only once."),
        msg("Five or six 6s score a lot!"),
    ),
    lesson=(
        ("roll 2 5 1 3 5 6", msg("Throw six dice. Look for a run that starts at 1, like 1, 2, 3.")),
        ("roll 1 2 1 3 2 4", msg("Longer runs score more, and every run counts.")),
        ("roll 2 3 4 4 5 6", ""),
    ),
    short={"target": 50},
    options=(
        Option(
            "scoring",
            msg("Scoring"),
            "standard",
            (("standard", msg("Standard")), ("slow", msg("Slow"))),
        ),
        Option.number("target", PLAY_TO, 100, (50, 100, 150, 200)),
        Option.switch("four_ones", msg("Four 1s lose it all")),
    ),
    credit=credits.WEBLOG,
)
