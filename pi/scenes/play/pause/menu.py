"""The pause menu, where every mistake is put right."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from display.views import Art
from pi.scenes.common.how_to_play import HowToPlay
from pi.scenes.common.power import off_entry
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.pause.changing import ChangeRoll, HandOver
from pi.scenes.play.pause.seats import Seats
from pi.scenes.play.pause.undoing import REDO, UNDO, BringBack, Undoing, last_step
from pi.scenes.play.say_first import SayFirst
from pi.table.games import GameKeeper
from pi.table.lineup import Lineup
from pi.table.menu import Action, Entry, Menu
from pi.table.routes import Routes
from pi.table.stage import Scene, Stage
from rules.messages import msg

#: So many entries stand on the first page, before Leave the game and More.
_COMMONEST = 4


class CorrectionsMenu(Menu):
    """What can be put right in a game. An entry that would do nothing is left out."""

    def __init__(self, play: InPlay, done: Action) -> None:
        super().__init__(play.stage)
        self._play, self._session, self._done = play, play.session, done

    def art(self) -> tuple[Art, ...]:
        dice = self._play.board().dice
        return (dice,) if dice.faces else ()

    def _commonest(self) -> list[Entry]:
        play, entries = self._play, []
        if step := last_step(play):
            detail = msg("Takes back: {move}", move=step)
            entries.append(
                Entry(UNDO, lambda: self._step(Undoing.undo), "undo", "", detail, verb=UNDO)
            )
        if rolls := self._session.own_rolls:
            change = self._opens(lambda: ChangeRoll(play, rolls[-1], self._done))
            detail = msg("If a die was read wrongly. The score is worked out again.")
            entries.append(Entry(msg("Change the roll"), change, "pencil", detail=detail))
        return entries

    def _rarer(self) -> list[Entry]:
        play, session, entries = self._play, self._session, []
        if other := session.other_thrower:
            # Translators: keep the name undeclined, as in "{name} threw that".
            label = msg("That was {name}'s throw", name=other)
            detail = msg("If the dice were passed on without a press of STAY or HOLD.")
            hand_over = self._opens(lambda: HandOver(play, label, self._done))
            entries.append(Entry(label, hand_over, "swap", detail=detail))
        if session.saved.redo:
            detail = msg("Plays again what was taken back.")
            entries.append(
                Entry(REDO, lambda: self._step(Undoing.redo), "redo", "", detail, verb=REDO)
            )
        return entries

    def _earlier_versions(self) -> list[Entry]:
        if not self._session.saved.versions:
            return []
        detail = msg("The game as it was before an undo or a change.")
        bring_back = self._opens(lambda: BringBack(self._play, self._done))
        return [Entry(msg("Bring back…"), bring_back, "book", detail=detail)]

    def _opens(self, scene: Callable[[], Scene]) -> Action:
        return lambda: self.stage.push(scene())

    def _step(self, first: Callable[[Undoing], bool]) -> None:
        undoing = Undoing(self._play, self._done)
        first(undoing)
        self.stage.push(undoing)

    def shown(self) -> None:
        """The entries may have changed, so it is always the harmless first that is selected."""
        self.selected = 0
        super().shown()


class Pause(CorrectionsMenu):
    """The commonest entries that apply come first. The rest are on a second page."""

    title = msg("Paused")

    def __init__(
        self, play: InPlay, sums: SayFirst, routes: Routes, games: GameKeeper, lineup: Lineup
    ) -> None:
        super().__init__(play, self._resume)
        self._sums, self._routes, self._games, self._lineup = sums, routes, games, lineup
        self._earlier = None if games.one_game else games.last_finished()
        self._earlier_match = self._earlier.match if self._earlier else None

    def entries(self) -> list[Entry]:
        more = Entry(msg("More…"), self._opens(lambda: More(self.stage, self._rest)), "add")
        return [*self._all()[:_COMMONEST], *self._leaving(), more]

    def _rest(self) -> list[Entry]:
        return self._all()[_COMMONEST:]

    def _all(self) -> list[Entry]:
        play, session, match = self._play, self._session, self._session.match
        entries = [Entry(msg("Back to the game"), self.stage.pop, "play"), *self._commonest()]
        earlier = self._earlier
        if earlier and earlier.saved.id == self._games.previous and not session.saved.has_a_throw:
            detail = msg("Goes back to the game before, and takes back its last move.")
            if not last_step(play):
                entries.append(Entry(UNDO, self._undo_the_win, "undo", detail=detail, verb=UNDO))
        if self._sums.anyone and not session.state.over:
            label = msg("Ask sums again") if self._sums.paused else msg("No more sums tonight")
            entries.append(Entry(label, self._switch_sums, "sum"))
        if session.state.playing_on:
            detail = msg("Those who have not finished are placed by their scores.")
            entries.append(Entry(msg("End the game here"), self._end, "trophy", detail=detail))
        entries += self._rarer()
        if play.request.count:
            enter = partial(play.throw.enter_by_hand, self._resume)
            detail = msg("If a throw was not counted.")
            entries.append(Entry(msg("Enter a roll by hand"), enter, "hand", detail=detail))
        how = self._opens(lambda: HowToPlay(self.stage, match.game, match.options))
        entries.append(Entry(msg("How to play"), how, "help"))
        if not session.state.over:
            seats = self._opens(lambda: Seats(play, self._lineup, self._resume))
            detail = msg("Someone stops, comes back or joins, or the computer takes a seat.")
            entries.append(Entry(msg("Players"), seats, "players", detail=detail))
        entries.append(Entry(msg("Settings"), self._routes.settings, "settings"))
        entries += self._earlier_versions()
        if earlier:
            last_game = self._opens(lambda: LastGame(play.of(earlier), self._play_earlier))
            entries.append(Entry(msg("Mend the last game"), last_game, earlier.match.game.name))
        return [*entries, off_entry(self.stage)]

    def _leaving(self) -> list[Entry]:
        if self._games.one_game:
            return []
        kept = self._session.saved.has_a_throw and not self._session.state.over
        detail = msg("It is kept, and you can go on with it later.") if kept else ""
        return [Entry(msg("Leave the game"), self.stage.go_home, "home", detail=detail)]

    def shown(self) -> None:
        """Once the last game has been corrected, this one is saved again.

        It then has the chips that the correction left, and is the one that Continue offers.
        """
        if self._earlier and self._earlier.match is not self._earlier_match:
            self._earlier_match = self._earlier.match
            self._session.become(self._session.match)
        super().shown()

    def _resume(self) -> None:
        self.stage.close(self)

    def _switch_sums(self) -> None:
        self._sums.pause(not self._sums.paused)
        self._resume()

    def _end(self) -> None:
        self._session.become(self._session.match.stop_playing_on())
        self._resume()

    def _play_earlier(self) -> None:
        assert self._earlier
        self._routes.play(self._games.open(self._earlier.saved))

    def _undo_the_win(self) -> None:
        """This game has no throw yet, so nothing is lost with it."""
        self._play_earlier()
        assert self._games.session
        undoing = Undoing(self._play.of(self._games.session), self.stage.pop)
        undoing.undo()
        self.stage.push(undoing)


class More(Menu):
    """It closes as an entry is chosen, so that the way back leads to the first page."""

    title = msg("More…")

    def __init__(self, stage: Stage, entries: Callable[[], list[Entry]]) -> None:
        super().__init__(stage)
        self._entries = entries

    def entries(self) -> list[Entry]:
        entries = (replace(e, action=partial(self._choose, e.action)) for e in self._entries())
        return [*entries, self.back()]

    def _choose(self, action: Action | None) -> None:
        self.stage.pop()
        if action:
            action()


class LastGame(CorrectionsMenu):
    """The last finished game, corrected while the present one stays on the table."""

    def __init__(self, play: InPlay, play_on: Action) -> None:
        super().__init__(play, self._come_back)
        self._play_on = play_on
        self.title = msg("The last game: {game}", game=play.session.match.game.title)

    def entries(self) -> list[Entry]:
        self.note = self._session.state.verdict or msg("It is not over any more.")
        entries = [self.back(), *self._commonest(), *self._rarer(), *self._earlier_versions()]
        if not self._session.state.over:
            detail = msg("The game that you are playing now is kept.")
            entries.insert(1, Entry(msg("Play it to its end"), self._play_on, "play", "", detail))
        return entries

    def _come_back(self) -> None:
        while self.stage.scene is not self:
            self.stage.pop()
