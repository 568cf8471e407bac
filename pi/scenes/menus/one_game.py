"""Getting a game ready: its length, its players and its options."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from display.views import Art
from pi.record_book import Editor, RecordBook
from pi.record_book.house_rules import HouseRules
from pi.scenes.common.how_to_play import HowToPlay
from pi.scenes.menus import seating
from pi.scenes.menus.animals import NewPlayers
from pi.scenes.menus.duration import Duration
from pi.scenes.menus.house_rules import HouseRulesMenu
from pi.scenes.menus.one_player import CHANGE, following
from pi.scenes.menus.players import Players
from pi.scenes.menus.sides import TAKING_TURNS, Sides
from pi.store import Player, Store
from pi.table.games import GameKeeper, head_start_of
from pi.table.lineup import Lineup, drawn
from pi.table.menu import Entry, Menu
from pi.table.session import Session
from pi.table.stage import Stage
from rules import Game, Option
from rules.game import MAX_PLAYERS, Value
from rules.messages import joined, listed, msg, msg_in, sentences


class GameMenu(Menu):
    """What is settled with one press puts the pointer back on Start, which comes first."""

    def __init__(
        self,
        stage: Stage,
        store: Store,
        lineup: Lineup,
        games: GameKeeper,
        random: Random,
        play: Callable[[Session], None],
        game: Game,
        options: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(stage)
        self.title, self.note = game.title, game.blurb
        self._lineup, self._games, self._random, self._play = lineup, games, random, play
        self._game, self._editor = game, Editor(store)
        self._rules = HouseRules(store, game, options)
        self._duration = Duration(RecordBook(store), game)
        lineup.refresh()
        lineup.call_back()

    @property
    def _seats(self) -> list[Player]:
        return seating.fitted(self._game, self._lineup.seats)

    def art(self) -> tuple[Art, ...]:
        return tuple(map(drawn, self._seats))

    def entries(self) -> list[Entry]:
        game, who = self._game, self._who()
        start = Entry(msg("Start"), self._start, "play", self._takes({}), who, verb=msg("Start"))
        forms = (
            (msg_in("length", "Short"), "moon", game.short),
            (msg_in("length", "Full"), game.name, game.full),
        )
        return [
            start,
            Entry(msg("Players"), self._players, "players", str(len(self._lineup.playing)), who),
            *self._sitting_out(),
            *(self._length(*form) for form in forms if game.short),
            *self._sides(),
            Entry(msg("How to play"), self._explain, "help"),
            *self._options(),
            self.back(),
        ]

    def _who(self) -> str:
        if not self._lineup.people:
            return self._game.blurb
        seats = self._seats
        helped = [seat.name for seat in seats if head_start_of(seat)]
        ahead = msg("Head start: {names}.", names=joined(", ", helped))
        who = seating.misfit(self._game, seats) or seating.who_plays(seats)
        return sentences(who, ahead if helped and self._head_start(1) else "")

    def _takes(self, options: Mapping[str, Value]) -> str:
        return self._duration.in_words(self._seats, {**self._rules.now, **options})

    def _length(self, label: str, art: str, options: Mapping[str, Value]) -> Entry:
        def choose() -> None:
            self._rules.now.update(options)
            self.selected = 0

        told = joined(", ", (self._game.option(key).told(value) for key, value in options.items()))
        ticked = options.items() <= self._rules.now.items()
        return Entry(label, choose, art, self._takes(options), told, ticked)

    def _sitting_out(self) -> list[Entry]:
        lineup, out = self._lineup, self._lineup.sitting_out

        def join_in() -> None:
            for person in out:
                lineup.seat(person)
            self.selected = 0

        if not out or len(lineup.playing) + len(out) > MAX_PLAYERS:
            return []
        names = listed(person.name for person in out)
        return [Entry(msg("Sitting out"), join_in, drawn(out[0]), names, verb=msg("Join in"))]

    def _sides(self) -> list[Entry]:
        lineup, game, seats = self._lineup, self._game, self._seats
        if not 1 < len(seating.people_in(seats)) <= MAX_PLAYERS:
            return []
        together = len(seats) == 2 and bool(seating.computers_in(seats))
        entries = [
            Entry(
                msg("All of us against the computer"),
                self._each_alone if together else self._against_the_computer,
                "computer",
                detail=TAKING_TURNS,
                ticked=together,
            )
        ]
        if len(seating.side_counts(game, seats)) > 1 or seating.can_mix(seats):
            sides = partial(Sides, self.stage, lineup, game, self._random, self._start)
            value = str(len(seats)) if seating.has_sides(seats) else msg("Off")
            entry = Entry(
                Sides.title, lambda: self.stage.push(sides()), "swap", value, TAKING_TURNS
            )
            entries.insert(0, entry)
        return entries

    def _against_the_computer(self) -> None:
        lineup = self._lineup
        computer = next(iter(seating.computers_in(lineup.seats)), None) or lineup.spare_computer()
        lineup.arrange([Player.side(seating.people_in(lineup.seats)), computer])
        self.selected = 0

    def _each_alone(self) -> None:
        self._lineup.arrange(seating.people_in(self._lineup.seats))

    def _options(self) -> list[Entry]:
        game, options = self._game, self._rules.now
        entries = [
            Entry(
                option.label,
                partial(self._turn, option),
                "settings",
                option.label_of(options[option.key]),
                verb=CHANGE,
            )
            for option in game.options
            if not option.needs or options[option.needs]
        ]
        if "chips" in options:
            entries.append(self._chips_entry())
        if game.options:
            menu = partial(HouseRulesMenu, self.stage, self._rules)
            label, name = HouseRulesMenu.title, self._rules.name
            entries.append(Entry(label, lambda: self.stage.push(menu()), "home", name))
        return entries

    def _chips_entry(self) -> Entry:
        games = self._games

        def switch() -> None:
            games.carry_chips = not games.carry_chips

        value = msg("Yes") if games.carry_chips else msg("No")
        detail = msg("Everyone starts with the chips that they have won or lost tonight.")
        return Entry(msg("Chips carry over"), switch, "moon", value, detail, verb=CHANGE)

    def _head_start(self, steps: int) -> str:
        names = [""] * self._game.min_players
        return self._game.start(names, self._rules.now).head_start_label(steps)

    def _explain(self) -> None:
        self.stage.push(HowToPlay(self.stage, self._game, self._rules.now))

    def _players(self) -> None:
        stage, lineup = self.stage, self._lineup
        players = Players(stage, lineup, self._editor, self._game, self._start, self._head_start)
        stage.push(players)
        if not lineup.people:
            players.add_players()

    def _turn(self, option: Option) -> None:
        values = [value for value, _ in option.choices]
        self._rules.now[option.key] = following(values, self._rules.now[option.key])

    def _start(self) -> None:
        if not self._lineup.people and not self._lineup.seats:
            self.stage.push(NewPlayers(self.stage, self._lineup, self._start))
        elif seating.misfit(self._game, self._seats):
            self._players()
        else:
            self._rules.remember_for_next_time()
            self._play(self._games.begin(self._game, self._seats, self._rules.now))
