"""Changing the dice of a roll that has been counted, or whose roll it was."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from display.views import Art, Dice, MenuView, View
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.throw.entering import EnterDice
from pi.table.board import dice_of, score_changes
from pi.table.menu import Action, Entry, Menu
from rules import Face, Match, Move, RulesError, State
from rules.match import Correction
from rules.messages import msg, sentences

#: Undo reaches further back than this.
EARLIER_ROLLS = 40
DONE = msg("Done")


class ChangePreview(Menu):
    """A menu that shows what a change would do to the scores, ahead of Done."""

    def __init__(self, play: InPlay, done: Action) -> None:
        super().__init__(play.stage)
        self._play, self._session, self._done = play, play.session, done

    @abstractmethod
    def _outcome(self) -> Match | None:
        """The match as Done would leave it; None while nothing has been changed."""

    def view(self) -> View:
        view, after = super().view(), self._outcome()
        if not isinstance(view, MenuView) or not after:
            return view
        changes = score_changes(self._play.avatars, self._session.state, after.state)
        return replace(view, changes=changes)


class ChangeRoll(ChangePreview):
    """Nothing changes until Done, so the rules never see a roll that is half corrected."""

    layout = "cards"
    title = msg("Which die is wrong?")

    def __init__(self, play: InPlay, place: int, done: Action) -> None:
        super().__init__(play, done)
        self._place, self._roll = place, play.session.match.moves[place]
        before = play.session.match.states[place]
        shown = dice_of(before, self._roll, False)
        #: How many of the faces, from the first, are of kept dice.
        self._kept = len(shown.kept)
        self._read = self._faces = tuple(face for face in shown.faces if face)
        #: The choices that the change calls for and that nobody had made.
        self._answers: list[Move] = []
        self._correction: Correction | None = None
        self._refusal = ""
        self._thrower = play.thrower_in(before)
        self.note = msg("{name} threw these.", name=self._thrower.name)

    def art(self) -> tuple[Art, ...]:
        return (self._thrower,)

    def entries(self) -> list[Entry]:
        entries = [
            Entry(
                msg("Kept") if die < self._kept else msg("Die {number}", number=die + 1),
                partial(self._ask, die),
                Dice((face,), self._play.kind.quilt),
                verb=msg("Change"),
            )
            for die, face in enumerate(self._faces)
        ]
        if self._faces != self._read:
            apply = self._apply if self._correction else None
            done = Entry(DONE, apply, "tick", detail=self._refusal or self._told(), verb=DONE)
            return [*entries, done, self.back(msg("Leave it"))]
        if len(self._session.own_rolls) > 1:
            entries.append(Entry(msg("Another roll"), self._another, "undo"))
        return [*entries, self.back()]

    def _outcome(self) -> Match | None:
        return self._correction.match if self._correction else None

    def _told(self) -> str:
        if not self._correction:
            return ""
        event = self._correction.match.states[self._place + 1].last
        return sentences(event.text if event else "", *self._correction.notes)

    def _ask(self, die: int) -> None:
        faces = [None if other == die else face for other, face in enumerate(self._faces)]
        self.stage.push(EnterDice(self.stage, self._play.kind, faces, self._changed))

    def _changed(self, faces: tuple[Face, ...]) -> None:
        self._faces, self._answers = faces, []
        self._correction, self._refusal = None, ""
        if faces != self._read:
            self.selected = len(faces)
            self._work_out()

    def _work_out(self) -> None:
        kept = self._faces[: self._kept] or self._roll.kept
        roll = Move.roll(self._faces[self._kept :], kept=kept)
        try:
            self._correction = self._session.corrected(self._place, roll, self._answers)
        except RulesError as error:
            self._correction, self._refusal = None, str(error)

    def _apply(self) -> None:
        """A choice that the new roll calls for is asked about first."""
        assert self._correction
        if self._correction.asks:
            self.stage.push(ChooseAfresh(self._play, self._correction.asks, self._chosen))
            return
        for shot, place, face in self._session.correct(self._place, self._correction.match):
            if learnt := self._play.dice.learn(shot.picture, shot.dice[place], face):
                self._session.learnt_from(shot, learnt)
        self._done()

    def _chosen(self, choice: Move) -> None:
        self._answers.append(choice)
        self._work_out()

    def _another(self) -> None:
        self.stage.swap(ChooseRoll(self._play, self._done))


class ChooseAfresh(Menu):
    def __init__(self, play: InPlay, state: State, done: Callable[[Move], None]) -> None:
        super().__init__(play.stage)
        self._state, self._done, self._player = state, done, play.thrower_in(state)
        self.title = msg("What does {name} choose now?", name=state.name)
        self.note = state.last.text if state.last else ""

    def art(self) -> tuple[Art, ...]:
        return (self._player,)

    def entries(self) -> list[Entry]:
        state = self._state
        choices = (
            Entry(
                state.label_of(move),
                partial(self._choose, move),
                value="" if (points := state.points_for(move)) is None else str(points),
            )
            for move in state.likely_choices
        )
        return [*choices, self.back()]

    def _choose(self, move: Move) -> None:
        self.stage.pop()
        self._done(move)


class ChooseRoll(Menu):
    title = msg("Which roll?")
    note = msg("The latest is at the top.")

    def __init__(self, play: InPlay, done: Action) -> None:
        super().__init__(play.stage)
        self._play, self._done = play, done
        places = reversed(play.session.own_rolls[-EARLIER_ROLLS:])
        self._entries = [*map(self._entry, places), self.back()]

    def entries(self) -> list[Entry]:
        return self._entries

    def _entry(self, place: int) -> Entry:
        match = self._play.session.match
        before, event = match.states[place], match.states[place + 1].last
        faces = dice_of(before, match.moves[place], False).faces
        return Entry(
            before.name,
            lambda: self.stage.swap(ChangeRoll(self._play, place, self._done)),
            self._play.thrower_in(before),
            "  ".join(str(face.value) for face in faces if face),
            event.text if event else "",
        )


class HandOver(ChangePreview):
    """The dice were passed on without a press, so the last roll was the next player's."""

    def __init__(self, play: InPlay, title: str, done: Action) -> None:
        super().__init__(play, done)
        self.title, self._after = title, play.session.match.hand_over()
        self.note = self._after.state.last.text if self._after.state.last else ""

    def entries(self) -> list[Entry]:
        return [Entry(DONE, self._apply, "tick", verb=DONE), self.back(msg("Leave it"))]

    def _outcome(self) -> Match:
        return self._after

    def _apply(self) -> None:
        self._session.become(self._after)
        self._done()
