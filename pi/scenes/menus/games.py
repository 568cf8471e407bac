"""Choosing a game, and getting it ready: its players and its options."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from display.views import Art
from pi.record_book import Editor
from pi.record_book.house_rules import HouseRules
from pi.scenes.common.how_to_play import HowToPlay
from pi.scenes.menus.house_rules import HouseRulesMenu
from pi.scenes.menus.one_player import CHANGE, PlayerMenu, following
from pi.scenes.menus.players import Players, misfit, who_plays
from pi.store import Player, Store
from pi.table.party import Party, drawn
from pi.table.scene import Action, Entry, Menu
from pi.table.stage import Stage
from rules import GAMES, Game, Option
from rules.messages import joined, msg, plural, sentences


class ChooseGame(Menu):
    title = msg("Choose a game")
    layout = "cards"

    def __init__(
        self,
        stage: Stage,
        game_menu: Callable[[Game], "GameMenu"],
        just_dice: Action,
        first: int,
    ) -> None:
        """It opens on the game at the place `first`."""
        super().__init__(stage)
        self._game_menu, self._just_dice, self.selected = game_menu, just_dice, first

    def entries(self) -> list[Entry]:
        games = [
            Entry(game.title, partial(self._choose, game), game.name, detail=_summary(game))
            for game in GAMES.values()
        ]
        detail = msg("No game: see your dice large, with their sum and a chart of the sums.")
        just_dice = Entry(msg("Just dice"), self._just_dice, "just-dice", detail=detail)
        return [*games, just_dice, self.back()]

    def _choose(self, game: Game) -> None:
        self.stage.push(self._game_menu(game))


def _summary(game: Game) -> str:
    dice = plural("{n} die", "{n} dice", game.dice)
    return sentences(game.blurb, joined(" · ", (dice, game.ages)))


class GameMenu(Menu):
    def __init__(
        self,
        stage: Stage,
        store: Store,
        party: Party,
        start: Callable[[Game, Sequence[Player], Mapping[str, object]], None],
        game: Game,
        options: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(stage)
        self.title, self.note = game.title, game.blurb
        self._party, self._start_game, self._game = party, start, game
        self._editor = Editor(store)
        self._rules = HouseRules(store, game, options)

    def art(self) -> tuple[Art, ...]:
        return tuple(map(drawn, self._party.seats))

    def entries(self) -> list[Entry]:
        game, options = self._game, self._rules.now
        who = sentences(who_plays(game, self._party), self._head_starts())
        entries = [
            Entry(msg("Start"), self._start, "play", detail=who, verb=msg("Start")),
            Entry(msg("Players"), self._players, "players", str(len(self._party.seats)), who),
            Entry(msg("How to play"), self._explain, "help"),
        ]
        entries += [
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
        return [*entries, self.back()]

    def _chips_entry(self) -> Entry:
        party = self._party

        def switch() -> None:
            party.carry_chips = not party.carry_chips

        value = msg("Yes") if party.carry_chips else msg("No")
        detail = msg("Everyone starts with the chips that they have won or lost tonight.")
        return Entry(msg("Chips carry over"), switch, "moon", value, detail, verb=CHANGE)

    def _head_start(self, steps: int) -> str:
        names = [""] * self._game.min_players
        return self._game.start(names, self._rules.now).head_start_label(steps)

    def _head_starts(self) -> str:
        helped = [player.name for player in self._party.seats if player.head_start]
        if helped and self._head_start(1):
            return msg("Head start: {names}.", names=joined(", ", helped))
        return ""

    def _explain(self) -> None:
        self.stage.push(HowToPlay(self.stage, self._game, self._rules.now))

    def _players(self) -> None:
        stage, party = self.stage, self._party
        one = partial(PlayerMenu, stage, party, self._editor, self._head_start)
        stage.push(Players(stage, party, self._game, self._start, one))

    def _turn(self, option: Option) -> None:
        values = [value for value, _ in option.choices]
        self._rules.now[option.key] = following(values, self._rules.now[option.key])

    def _start(self) -> None:
        if misfit(self._game, len(self._party.seats)):
            self._players()
        else:
            self._rules.remember_for_next_time()
            self._start_game(self._game, self._party.seats, self._rules.now)
