"""The first screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random

from pi.scenes.common.dialogs import Notice
from pi.scenes.common.power import off_entry
from pi.scenes.common.tonight import Tonight
from pi.scenes.menus.animals import NewPlayers
from pi.scenes.menus.chooser import ChooseGame
from pi.scenes.menus.one_game import GameMenu
from pi.scenes.menus.seating import can_mix
from pi.scenes.menus.sides import SameOrMixed
from pi.scenes.menus.unfinished import Unfinished
from pi.store import Player, Saved, Store
from pi.table.games import GameKeeper
from pi.table.lineup import Lineup
from pi.table.menu import Entry, Menu
from pi.table.routes import Routes
from pi.table.stage import Stage
from rules import GAMES, Game
from rules.messages import listed, msg

KEYS = msg("On a keyboard, Space is ROLL, S is STAY, H is HOLD, and Esc is a long press.")


class Home(Menu):
    title = msg("Dice Table")
    layout = "cards"
    long_label = ""

    _last: Saved | None = None
    _again: Sequence[Player] = ()
    _has_older_games = False
    _has_tally = False

    def __init__(
        self,
        stage: Stage,
        routes: Routes,
        games: GameKeeper,
        store: Store,
        lineup: Lineup,
        random: Random,
        *,
        keyboard: bool,
        offers: Callable[[], list[Entry]],
    ) -> None:
        """`offers` gives any other cameras that could be switched to."""
        super().__init__(stage)
        self._routes, self._games, self._store, self._lineup = routes, games, store, lineup
        self._random, self._keyboard, self._offers = random, keyboard, offers

    def shown(self) -> None:
        store = self._store
        self._come_home()
        last = self._last.id if self._last else ""
        self._has_older_games = any(saved.id != last for saved in store.unfinished(2))
        self._has_tally = bool(self._lineup.tally())
        self.selected = 0
        super().shown()
        if store.notice:
            title = msg("About your saved games")
            self.stage.push(Notice(self.stage, title, store.notice, art="disk"))
            store.notice = ""

    def entries(self) -> list[Entry]:
        stage = self.stage
        new = KEYS if self._keyboard else msg("Choose a game, and who is playing.")
        entries = self._last_game_entries(self._last) if self._last else []
        entries.append(Entry(msg("New game"), partial(self._open_chooser, 0), "dice", detail=new))
        entries += self._offers()
        if self._has_older_games:
            older = partial(Unfinished, stage, self._store, self._continue)
            detail = msg("Go on with any game that was left.")
            entries.append(Entry(Unfinished.title, lambda: stage.push(older()), "play", "", detail))
        if self._has_tally:
            tally = partial(Tonight, stage, self._lineup)
            detail = msg("Who has won most this evening.")
            entries.append(Entry(Tonight.title, lambda: stage.push(tally()), "moon", "", detail))
        return [
            *entries,
            Entry(
                msg("Record book"),
                self._routes.record_book,
                "book",
                detail=msg("Wins, best games, and whether your dice are fair."),
            ),
            Entry(
                msg("Settings"),
                self._routes.settings,
                "settings",
                detail=msg("Sound, the caller, the coach, and your dice."),
            ),
            off_entry(stage),
        ]

    def choose_game(self) -> None:
        """Go from a game to the chooser, which opens on the game after that one."""
        self._come_home()
        self._open_chooser(1)

    def game_menu(self, game: Game, options: Mapping[str, object] | None = None) -> GameMenu:
        parts = (self.stage, self._store, self._lineup, self._games, self._random)
        return GameMenu(*parts, self._routes.play, game, options)

    def first_players(self) -> NewPlayers:
        """The first start's question. The chooser follows it."""
        return NewPlayers(self.stage, self._lineup, partial(self._open_chooser, 0))

    def same_again(self, saved: Saved) -> None:
        def start(seats: Sequence[Player]) -> None:
            self._routes.play(self._games.again(saved, seats))

        if can_mix(seats := self._games.seats_again(saved)):
            self.stage.push(SameOrMixed(self.stage, seats, self._random, start))
        else:
            start(seats)

    def _come_home(self) -> None:
        self._games.put_away()
        self._lineup.refresh()
        self._last = self._store.last_game()
        self._again = self._games.seats_again(self._last) if self._last else ()

    def _last_game_entries(self, saved: Saved) -> list[Entry]:
        match, game = saved.match, saved.match.game
        names = listed(seat.name for seat in self._again)
        detail = msg("{game} again. Playing: {names}.", game=game.title, names=names)
        again = Entry(msg("Same again"), partial(self.same_again, saved), "again", detail=detail)
        if match.state.over:
            return [again]
        name = match.state.name
        detail = msg("{game}, as you left it: {name} is next.", game=game.title, name=name)
        go_on = Entry(msg("Continue"), partial(self._continue, saved), game.name, detail=detail)
        return [go_on, again]

    def _open_chooser(self, games_on: int) -> None:
        names = list(GAMES)
        last = self._last.match.game.name if self._last else ""
        first = (names.index(last) + games_on) % len(names) if last in names else 0
        self.stage.push(ChooseGame(self.stage, self.game_menu, self._routes.just_dice, first))

    def _continue(self, saved: Saved) -> None:
        self._routes.play(self._games.open(saved))
