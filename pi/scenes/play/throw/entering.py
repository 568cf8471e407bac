"""Telling the table what is on top of a die."""

from collections.abc import Callable, Sequence
from functools import partial

from display.views import Art, Dice
from pi.scenes.common.waiting import face_name, twin_question
from pi.scenes.play.throw.request import DiceKind
from pi.table.menu import Entry, Menu
from pi.table.stage import Stage
from rules import Face
from rules.messages import msg
from vision.reading import Die


class EnterDice(Menu):
    """Asks for each face that is None: its number, and then its colour if the dice have any."""

    layout = "cards"
    #: What the camera made of the dice, in the same order.
    _seen: Sequence[Die] = ()

    def __init__(
        self,
        stage: Stage,
        kind: DiceKind,
        faces: Sequence[Face | None],
        done: Callable[[tuple[Face, ...]], None],
    ) -> None:
        super().__init__(stage)
        self._set, self._faces, self._done = kind.set, list(faces), done
        self._several = faces.count(None) > 1
        #: The places of things that the camera saw, and that are no dice.
        self._no_dice: frozenset[int] = frozenset()
        #: How both stood before each answer.
        self._earlier: list[tuple[list[Face | None], frozenset[int]]] = []
        self._value: int | None = None
        known = [face for face in faces if face]
        self._coloured = any(face.colour for face in known) if known else kind.coloured
        self._quilt = bool(self._coloured) or kind.quilt

    @property
    def _unknown(self) -> list[int]:
        return [n for n, face in enumerate(self._faces) if not face and n not in self._no_dice]

    @property
    def _place(self) -> int:
        return self._unknown[0]

    def art(self) -> tuple[Art, ...]:
        return (Dice(tuple(self._faces), self._quilt, self._place),)

    def entries(self) -> list[Entry]:
        die = self._seen[self._place] if self._place < len(self._seen) else None
        if die and die.choices:
            self.title = twin_question(die)
            cards = [self._card(face, self._answer) for face in die.choices]
        elif self._value:
            self.title = msg("Which colour?")
            cards = [self._card(face, self._answer) for face in self._colourings(self._value)]
        else:
            self.title = msg("What is on top of the die?")
            if self._several:
                self.title = msg("What is on top of die {number}?", number=self._place + 1)
            cards = [self._card(Face(value), self._number) for value in range(1, 7)]
            if die:
                cards.append(Entry(msg("It is no die"), partial(self._answer, None), "bin"))
        return [*cards, self.back()]

    def long_press(self) -> None:
        if self._value:
            self._value = None
        elif self._earlier:
            self._faces, self._no_dice = self._earlier.pop()
            self._unanswered(self._place)
        else:
            self.stage.pop()
        self.selected = 0

    def _answered(self, place: int, face: Face | None) -> None:
        """`face` is None if it is no die. An answer may fill in other faces too."""
        return

    def _unanswered(self, place: int) -> None:
        return

    def _card(self, face: Face, action: Callable[[Face], None]) -> Entry:
        label = msg("No colour") if self._value and not face.colour else face_name(face)
        return Entry(label, partial(action, face), Dice((face,), self._quilt))

    def _colourings(self, value: int) -> list[Face]:
        if not self._quilt or self._coloured is False or len(self._set.colours) < 2:
            return [Face(value)]
        faces = list(dict.fromkeys(Face(value, die[value]) for die in self._set.dice))
        return faces if self._coloured else [*faces, Face(value)]

    def _number(self, face: Face) -> None:
        first, *others = self._colourings(face.value)
        if others:
            self._value, self.selected = face.value, 0
        else:
            self._answer(first)

    def _answer(self, face: Face | None) -> None:
        place = self._place
        self._earlier.append((list(self._faces), self._no_dice))
        self._faces[place] = face
        if not face:
            self._no_dice |= {place}
        self._answered(place, face)
        if face and self._quilt and self._coloured is None:
            self._coloured = bool(face.colour)
        self._value, self.selected = None, 0
        if not self._unknown:
            self.stage.close(self)
            self._done(tuple(face for face in self._faces if face))
