"""One player's name, animal and way of playing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from display.views import Art
from display.words import animal_name
from pi.record_book import Editor
from pi.scenes.common.guard import guarded
from pi.scenes.common.joining import ask_if_the_same
from pi.scenes.common.naming import Naming
from pi.scenes.common.rows import trying
from pi.scenes.menus.animals import OtherAnimal
from pi.store import Player
from pi.table.lineup import Lineup, drawn, is_ready_made, is_same, ready_made
from pi.table.menu import Entry, Menu
from pi.table.stage import Stage
from rules.advice.computer import STRENGTHS
from rules.messages import msg, msg_in, plural
from rules.sums import LEVEL_LABELS, LEVELS
from rules.terms import MOST_STEPS

T = TypeVar("T")

CHANGE, OFF = msg("Change"), msg("Off")
STRENGTH_LABELS: dict[str, str] = {
    "easy": msg_in("computer player", "Easy"),
    "fair": msg_in("computer player", "Fair"),
    "best": msg_in("computer player", "Best"),
}
_STRENGTH_NOTES = {
    "easy": msg("It often chooses badly."),
    "fair": msg("It plays like a sensible person."),
    "best": msg("It knows the odds. Its dice are as fair as yours."),
}
_LEVEL_LABELS: dict[str, str] = {level: LEVEL_LABELS[level] for level in LEVELS}


def following(values: Sequence[T], now: object) -> T:
    """The next value, round and round; the first, if `now` is not among them."""
    places = (place for place, value in enumerate(values) if value == now)
    return values[(next(places, -1) + 1) % len(values)]


class PlayerMenu(Menu):
    """`head_start` says what some steps are worth in the game that is about to be played."""

    def __init__(
        self,
        stage: Stage,
        lineup: Lineup,
        editor: Editor,
        head_start: Callable[[int], str],
        player: Player,
    ) -> None:
        super().__init__(stage)
        self._lineup, self._editor, self._head_start = lineup, editor, head_start
        self._show(player)

    def art(self) -> tuple[Art, ...]:
        return (drawn(self._player),)

    def entries(self) -> list[Entry]:
        player, playing = self._player, self._lineup.playing
        entries = self._for_a_computer(player.computer) if player.computer else self._for_a_person()
        if self._lineup.is_playing(player) and not is_same(playing[0], player):
            entries.append(Entry(msg("Go first"), self._go_first, "swap"))
        return [*entries, self.back(msg("Done"))]

    def _for_a_computer(self, strength: str) -> list[Entry]:
        stronger = partial(self._become, computer=following(STRENGTHS, strength))
        label, note = STRENGTH_LABELS[strength], _STRENGTH_NOTES[strength]
        return [
            Entry(msg("How well it plays"), stronger, "computer", label, note, verb=CHANGE),
            self._animal_entry(),
        ]

    def _for_a_person(self) -> list[Entry]:
        player = self._player
        # Some names cannot be spelt again with the buttons, so a child must not erase one.
        asks = guarded(self.stage, msg("Change this name?"), self._spell)
        level = following((None, *LEVELS), player.level if player.say_first else None)
        steps = player.head_start
        return [
            Entry(
                msg("Name"),
                self._spell if is_ready_made(player) else asks,
                "pencil",
                player.name,
                msg("Your games and wins stay yours."),
                verb=CHANGE,
            ),
            self._animal_entry(),
            Entry(
                msg("Say it first"),
                partial(self._become, say_first=bool(level), level=level or Player.level),
                "sum",
                _LEVEL_LABELS.get(player.level, OFF) if player.say_first else OFF,
                msg("The table holds each sum back until you have picked it from three answers."),
                verb=CHANGE,
            ),
            Entry(
                msg("Head start"),
                partial(self._become, head_start=following(range(MOST_STEPS + 1), steps)),
                "rosette",
                self._head_start(steps) or plural("{n} step", "{n} steps", steps) if steps else OFF,
                msg("For a small child, in every game that has one. It stays until you change it."),
                verb=CHANGE,
            ),
        ]

    def _animal_entry(self) -> Entry:
        player = self._player
        animal = animal_name(player.animal)
        return Entry(msg("Animal"), self._pick_animal, drawn(player), animal, verb=CHANGE)

    def _become(self, **changes: object) -> None:
        changed = Player.from_json(self._player.as_json() | changes)
        self._lineup.change((self._player, changed))
        self._show(changed)

    def _pick_animal(self) -> None:
        self.stage.push(OtherAnimal(self.stage, self._lineup, self._player, self._take_animal))

    def _take_animal(self, animal: str) -> None:
        self._show(self._lineup.give_animal(self._player, animal))

    def _show(self, player: Player) -> None:
        self._player, self.title = player, player.name

    def _spell(self) -> None:
        player = self._player
        text = "" if is_ready_made(player) else player.name
        accept = partial(rename, self.stage, self._lineup, self._editor, player, then=self._show)
        self.stage.push(Naming(self.stage, msg("Your name"), text, drawn(player), accept))

    def _go_first(self) -> None:
        self._lineup.go_first(self._player)
        self.stage.pop()


def rename(
    stage: Stage,
    lineup: Lineup,
    editor: Editor,
    player: Player,
    name: str,
    then: Callable[[Player], None] = lambda _: None,
) -> str:
    """For the name screen. Taking the name of someone who is not playing offers to join the two."""
    name = name or ready_made(player.animal).name
    other = lineup.named(name, but=player)
    if other is None or name == player.name:
        renamed = Player.from_json(player.as_json() | {"name": name})
        lineup.change((player, renamed))
        then(renamed)
    elif (lineup.is_playing(other) and lineup.is_playing(player)) or not other.id:
        return msg("{name} is playing already. Choose another name.", name=other.name)
    else:

        def join() -> None:
            editor.join(player, other)
            lineup.refresh()
            then(other)

        stage.pop()
        ask_if_the_same(stage, player, other, trying(stage, join))
    return ""
