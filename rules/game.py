"""A game's description: all that a menu needs to offer it, and the way to start it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal

from rules.messages import joined, listed, msg, plural
from rules.moves import SetupError, quoted
from rules.seats.rotation import Rotation
from rules.state import State
from rules.terms import Terms

Value = bool | int | str

MAX_PLAYERS = 8
MAX_NAME_LENGTH = 200
MAX_NUMBER = 1_000_000

# Translators: an option, followed by the score that ends the game.
PLAY_TO = msg("Play to")


def check_name(name: str) -> None:
    """Raises SetupError for a name that could not be shown, stored or exported."""
    if len(name) > MAX_NAME_LENGTH:
        raise SetupError(f"A player's name is at most {MAX_NAME_LENGTH} characters long.")
    try:
        name.encode()
    except UnicodeEncodeError:
        raise SetupError(f"The name {quoted(name)} holds half of a character.") from None


@dataclass(frozen=True)
class Option:
    """One house rule. It fills the state's field of the same name as `key`."""

    key: str
    label: str
    default: Value
    #: What a menu offers: each value with its label.
    choices: tuple[tuple[Value, str], ...]
    #: If set, every whole number from here to MAX_NUMBER is allowed too.
    least: int | None = None
    #: The key of a switch without which this option has no effect.
    needs: str | None = None
    #: If set, every number of this range is allowed too.
    also: range | None = None
    #: Whether it is newer than its game. It is then written only where it is not the default, so
    #: that earlier releases can read the games that do not use it.
    added_later: bool = False

    @classmethod
    def switch(cls, key: str, label: str) -> "Option":
        return cls(key, label, False, ((False, msg("No")), (True, msg("Yes"))))

    @classmethod
    def number(
        cls,
        key: str,
        label: str,
        default: int,
        offered: Sequence[int],
        least: int = 1,
        needs: str | None = None,
    ) -> "Option":
        return cls(key, label, default, tuple((n, str(n)) for n in offered), least, needs)

    def label_of(self, value: Value) -> str:
        return dict(self.choices).get(value, str(value))

    def told(self, value: Value) -> str:
        if value is True:
            return self.label
        return msg("{option}: {value}", option=self.label, value=self.label_of(value))

    def check(self, value: object) -> Value:
        if isinstance(value, float) and value.is_integer():
            value = int(value)  # spreadsheets write 50 as 50.0
        # Types are compared because True == 1 in Python.
        if isinstance(value, bool | int | str) and type(value) is type(self.default):
            if value in dict(self.choices) or value in (self.also or ()):
                return value
            if self.least is not None and self.least <= int(value) <= MAX_NUMBER:
                return value
        allowed = listed((str(choice).lower() for choice, _ in self.choices), "or")
        if self.least is not None:
            allowed = f"a whole number from {self.least} to {MAX_NUMBER:,}"
        elif also := self.also:
            allowed = f"a multiple of {also.step} from {also[0]} to {also[-1]:,}"
        raise SetupError(f"The option {self.key} must be {allowed}, not {quoted(value)}.")

    def parse(self, text: str) -> Value:
        """The value that `text` means on a command line."""
        if isinstance(self.default, bool):
            yes_no = {"true": True, "yes": True, "false": False, "no": False}
            return self.check(yes_no.get(text.lower(), text))
        is_number = text.isascii() and text.isdigit() and len(text) < 20
        return self.check(int(text) if is_number else text)


#: A worked turn: each move as it is written, with what to say before the table tells it.
Lesson = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Variant:
    """How a game is taught when one option has a value that makes the usual words untrue."""

    key: str
    value: Value
    how_to_play: tuple[str, ...]
    lesson: Lesson


@dataclass(frozen=True, kw_only=True)
class Game:
    #: As written in files and on the command line.
    name: str
    title: str
    state: type[State]
    #: The most dice that one roll takes, unless an option called `dice` says otherwise.
    dice: int
    #: One line for the menu.
    blurb: str
    #: Short sentences that can be read to a child. The state's `how_to_win` follows them.
    how_to_play: tuple[str, ...]
    lesson: Lesson = ()
    variants: tuple[Variant, ...] = ()
    min_players: int = 1
    max_players: int = MAX_PLAYERS
    options: tuple[Option, ...] = ()
    #: The options of its short form, which four can play in about 60 throws or fewer.
    short: Mapping[str, Value] = field(default_factory=dict, hash=False)
    #: Whether it is meant for quilt dice.
    quilt: bool = False
    ages: str = msg("All ages")
    credit: str = ""
    #: What the record book keeps as a player's best: the highest score, the lowest score, the
    #: win in fewest rolls, or the win by the widest lead.
    best: Literal["score", "lowest", "rolls", "lead"] = "score"

    @property
    def lowest_wins(self) -> bool:
        return self.state.lowest_wins

    @property
    def full(self) -> dict[str, Value]:
        """The options that `short` sets, at their defaults."""
        return {key: self.option(key).default for key in self.short}

    def option(self, key: str) -> Option:
        for option in self.options:
            if option.key == key:
                return option
        known = listed(option.key for option in self.options) or "none"
        raise SetupError(f"{self.title} has no option {quoted(key)}; it has {known}.")

    def settle(self, options: Mapping[str, object] | None = None) -> dict[str, Value]:
        """Every option's value: those given, checked, and the defaults of the rest."""
        given = {key: self.option(key).check(value) for key, value in (options or {}).items()}
        return {option.key: option.default for option in self.options} | given

    def parse_options(self, pairs: Sequence[str]) -> dict[str, Value]:
        """Every option's value, from command-line words such as `target=50`."""
        given = {}
        for pair in pairs:
            key, equals, text = pair.partition("=")
            if not equals:
                raise SetupError(f"Write an option as KEY=VALUE, not {quoted(pair)}.")
            given[key.strip()] = self.option(key.strip()).parse(text.strip())
        return self.settle(given)

    def house_rules(self, options: Mapping[str, Value]) -> str:
        """The options that differ from their defaults, in a menu's words; may be empty."""
        changed = ((option, options.get(option.key, option.default)) for option in self.options)
        return joined(", ", (o.told(value) for o, value in changed if value != o.default))

    def explained(self, options: Mapping[str, object] | None = None) -> tuple[str, ...]:
        """`how_to_play`, and how the game is won with these options."""
        goal = self.start(("",) * self.min_players, options).how_to_win
        how_to_play = self.taught_with(options).how_to_play
        return (*how_to_play, goal) if goal else how_to_play

    def taught_with(self, options: Mapping[str, object] | None) -> "Game | Variant":
        """What holds the `how_to_play` and the `lesson` for these options."""
        settled = self.settle(options)
        return next((one for one in self.variants if settled[one.key] == one.value), self)

    def start(
        self,
        players: Sequence[str],
        options: Mapping[str, object] | None = None,
        terms: Terms | None = None,
    ) -> State:
        if not self.min_players <= len(players) <= self.max_players:
            raise SetupError(self._is_not_for(len(players)))
        for name in chain(players, *(terms.sides if terms else ())):
            check_name(name)
        state = self.state.opening(tuple(players), **self.settle(options))
        if terms is None or terms == Terms():
            return state
        terms.check(len(players))
        if len(players) - len(terms.late) < self.min_players:
            raise SetupError(self._is_not_for(len(players) - len(terms.late)))
        state = state.on_terms(terms)
        if any(len(side) > 1 for side in terms.sides):
            seated = zip(players, terms.sides, strict=True)
            sides = tuple(tuple(side) if len(side) > 1 else (name,) for name, side in seated)
            state = replace(state, rotation=Rotation.of(sides))
        for seat, steps in enumerate(terms.head_starts):
            state = state.with_head_start(seat, steps) if steps else state
        return state

    def _is_not_for(self, count: int) -> str:
        if self.min_players == self.max_players:
            return plural(
                "{game} is for exactly {n} player, not {count}.",
                "{game} is for exactly {n} players, not {count}.",
                self.max_players,
                game=self.title,
                count=count,
            )
        return plural(
            "{game} is for {fewest} to {n} player, not {count}.",
            "{game} is for {fewest} to {n} players, not {count}.",
            self.max_players,
            game=self.title,
            fewest=self.min_players,
            count=count,
        )
