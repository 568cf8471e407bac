"""Questions about dice that lie in the tray and have not counted."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from display.views import Dice, MenuView, View
from pi.scenes.play.throw.entering import EnterDice
from pi.scenes.play.throw.request import DiceKind, Equipment, Keep
from pi.table.camera.feed import TrackedFrame
from pi.table.camera.live import LARGE, live_view
from pi.table.corrections import Shot
from pi.table.menu import BACK, Action, Entry, Menu
from pi.table.session import PartThrow
from rules import Face
from rules.messages import listed, msg, plural
from vision.reading import Die
from vision.taught.custom import CustomFace


class TrayQuestion(Menu):
    """It lapses when the dice that it is about are thrown again."""

    _equipment: Equipment
    #: Set where a button throws: nobody can reach those dice, so the way out throws them again.
    throw_again: Action | None = None
    _about: tuple[str, int] | None = None

    def back(self, label: str = BACK) -> Entry:
        if self.throw_again:
            return Entry(msg("Throw again"), partial(self._leave, self.throw_again), "again")
        return super().back(label)

    def tick(self) -> None:
        tray = self._equipment.camera.tray
        now = (tray.waiting, len(tray.arrived))
        self._about = self._about or now
        if now != self._about and tray.waiting != "rest":
            self.stage.close(self)

    def rolled(self, frame: TrackedFrame) -> None:
        self.stage.close(self)
        self.stage.scene.rolled(frame)

    def _leave(self, then: Action) -> None:
        self.stage.close(self)
        then()

    def _with_tray(self, view: View, frame: TrackedFrame, arrived: Sequence[Die]) -> View:
        if not isinstance(view, MenuView):
            return view
        now = self._equipment.preferences.now
        frame = replace(frame, tray=replace(frame.tray, arrived=tuple(arrived)))
        return replace(view, live=live_view(frame, now.view, now.camera_turn, LARGE))


class KnockedOrThrown(TrayQuestion):
    """A kept die shows a new face, and the camera could not tell how it came by it.

    `done` is given the frame as the answer has it.
    """

    layout = "cards"
    title = msg("Was the marked die thrown?")

    def __init__(
        self,
        equipment: Equipment,
        quilt: bool,
        frame: TrackedFrame,
        die: Die,
        done: Callable[[TrackedFrame], None],
    ) -> None:
        super().__init__(equipment.stage)
        self._equipment, self._quilt, self._frame, self._die, self._done = (
            equipment,
            quilt,
            frame,
            die,
            done,
        )

    def entries(self) -> list[Entry]:
        kept, top = self._die.choices
        knocked = msg("No, knocked: it stays {value}", value=kept.value)
        thrown = msg("Yes, thrown: it is {value}", value=top.value)
        return [
            Entry(knocked, partial(self._answer, kept, False), Dice((kept,), self._quilt)),
            Entry(thrown, partial(self._answer, top, True), Dice((top,), self._quilt)),
            self.back(),
        ]

    def view(self) -> View:
        arrived = self._frame.tray.arrived
        dice = [die if die is self._die else replace(die, doubt=None) for die in arrived]
        return self._with_tray(super().view(), self._frame, dice)

    def _answer(self, face: Face, thrown: bool) -> None:
        tray = self._frame.tray
        known = replace(self._die, value=face.value, colour=face.colour, doubt=None, choices=())
        if thrown:
            known = replace(known, showing=None)
            tray = replace(
                tray, arrived=tuple(known if d is self._die else d for d in tray.arrived)
            )
        else:
            arrived = tuple(die for die in tray.arrived if die is not self._die)
            tray = replace(tray, arrived=arrived, spent=(*tray.spent, known))
        self._leave(partial(self._done, replace(self._frame, tray=tray)))


class EnterDoubtful(EnterDice, TrayQuestion):
    """The dice that were read stand; only the others, and any that are missing, are asked about.

    The table learns from each answer.
    """

    def __init__(
        self,
        equipment: Equipment,
        kind: DiceKind,
        frame: TrackedFrame,
        done: Callable[[PartThrow], None],
    ) -> None:
        tray = frame.tray
        missing = [None] * (tray.missing if tray.waiting == "too-few" else 0)
        faces = [*(die.face for die in tray.arrived), *missing]
        super().__init__(equipment.stage, kind, faces, self._entered)
        self._equipment, self._frame, self._seen, self._hand_in = (
            equipment,
            frame,
            tray.arrived,
            done,
        )
        self._dice = equipment.dice
        if any(die.doubt == "unknown" for die in tray.arrived):
            self.note = msg("I will know this face from now on.")
        #: By the place of the die that it was learnt from.
        self._learnt: dict[int, CustomFace] = {}

    def view(self) -> View:
        """With the tray's picture, in which only the die in question is marked."""
        if self._place >= len(self._seen):
            return super().view()
        dice = [
            die
            if place == self._place
            else replace(die, doubt=None, value=face.value if face else None)
            for place, (die, face) in enumerate(zip(self._seen, self._faces, strict=False))
            if place not in self._no_dice
        ]
        return self._with_tray(super().view(), self._frame, dice)

    def _answered(self, place: int, face: Face | None) -> None:
        if place >= len(self._seen):
            return
        picture = self._frame.picture
        if learnt := self._dice.learn(picture, self._seen[place], face):
            self._learnt[place] = learnt
            for other, die in enumerate(self._seen):
                unknown = die.doubt == "unknown" and other in self._unknown
                if unknown and (top := self._dice.recall(picture, die)):
                    self._faces[other] = top

    def _unanswered(self, place: int) -> None:
        if learnt := self._learnt.pop(place, None):
            self._dice.memory.take_back(learnt)

    def _entered(self, faces: tuple[Face, ...]) -> None:
        dice = tuple(die for place, die in enumerate(self._seen) if place not in self._no_dice)
        shot = replace(Shot.of(self._frame), dice=dice)
        self._hand_in(PartThrow(faces, "hand", shot, tuple(self._learnt.values())))


class TooFew(TrayQuestion):
    def __init__(self, equipment: Equipment, count: int, enter: Action, can_make_do: bool) -> None:
        super().__init__(equipment.stage)
        self._equipment, self._count, self._enter, self._can_make_do = (
            equipment,
            count,
            enter,
            can_make_do,
        )
        self.title = plural("I can see only {n} die", "I can see only {n} dice", count)

    def entries(self) -> list[Entry]:
        enter = partial(self._leave, self._enter)
        entries = [
            self.back(msg("Wait for the rest")),
            Entry(msg("They are all there: enter the rest"), enter, "pencil"),
        ]
        if self._can_make_do:
            detail = msg("Each roll is then made of several throws. Settings can change it back.")
            label = plural("We have only {n} die", "We have only {n} dice", self._count)
            entries.insert(1, Entry(label, self._make_do, "hand", detail=detail))
        return entries

    def _make_do(self) -> None:
        """The tracker counts the dice that lie there as soon as it wants no more."""
        self._equipment.preferences.change(dice_owned=self._count)
        self.stage.pop()


class WhichWereKept(TrayQuestion):
    """`enter` is for a thrown die that the camera has missed, if one can have been."""

    layout = "cards"
    title = msg("Which dice did you keep?")

    def __init__(
        self,
        equipment: Equipment,
        quilt: bool,
        keeps: Sequence[Keep],
        done: Callable[[Keep], None],
        enter: Action | None,
    ) -> None:
        super().__init__(equipment.stage)
        self._equipment, self._quilt, self._keeps, self._done, self._enter = (
            equipment,
            quilt,
            keeps,
            done,
            enter,
        )

    def entries(self) -> list[Entry]:
        cards = [
            Entry(
                listed(face.value for face in keep),
                partial(self._leave, partial(self._done, keep)),
                Dice(keep, self._quilt),
            )
            for keep in self._keeps
        ]
        if self._enter:
            cards.append(
                Entry(msg("Enter a thrown die"), partial(self._leave, self._enter), "pencil")
            )
        return [*cards, self.back()]
