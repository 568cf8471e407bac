"""Renaming, joining and splitting the colours of a quilt set. Nothing changes until Done."""

from collections.abc import Callable, Sequence
from functools import partial

from display.views import Dice
from pi.scenes.teach.choice import Choice
from pi.table.menu import Entry, Menu
from pi.table.stage import Stage
from rules import Face
from rules.blocks import COLOUR_NAMES, colour_name
from rules.messages import msg
from vision.taught.quilt import QuiltFace, QuiltSet
from vision.taught.recolouring import faces_in, odd_ones, painted, playable, renamed

#: The colours that a set may well have two shades of.
_SHADED = ("red", "green", "blue", "purple")
_NAMES = (*COLOUR_NAMES, *(f"{shade}-{name}" for name in _SHADED for shade in ("light", "dark")))
#: As many faces as a row of a menu has room for.
_MOST_SHOWN = 6


def _shown(faces: Sequence[QuiltFace], colour: str | None) -> Dice:
    return Dice(tuple(Face(face.pattern, colour) for face in faces[:_MOST_SHOWN]), quilt=True)


class Colours(Menu):
    title = msg("The colours of these dice")
    note = msg("Choose a colour that is wrong.")

    def __init__(self, stage: Stage, quilt: QuiltSet, done: Callable[[QuiltSet], None]) -> None:
        super().__init__(stage)
        #: The set as it was, and after each change.
        self._steps, self._done = [quilt], done

    @property
    def _quilt(self) -> QuiltSet:
        return self._steps[-1]

    def entries(self) -> list[Entry]:
        entries = [self._row(each, partial(self._choose, each)) for each in self._quilt.colours]
        if not entries:
            name, art = partial(self._rename, None), _shown(self._quilt.faces, None)
            detail = msg("Name their colour, and then split it.")
            entries = [Entry(msg("All one colour"), name, art, detail=detail)]
        if len(self._steps) > 1:
            entries.append(Entry(msg("Undo"), self._steps.pop, "undo"))
        return [*entries, Entry(msg("Done"), self._finish, "tick")]

    def _row(self, colour: str, action: Callable[[], None]) -> Entry:
        return Entry(colour_name(colour), action, _shown(faces_in(self._quilt, colour), colour))

    def _ask(self, title: str, entries: list[Entry], art: Dice) -> None:
        self.stage.push(Choice(self.stage, title, entries, art))

    def _choose(self, colour: str) -> None:
        faces = faces_in(self._quilt, colour)
        entries = [
            Entry(msg("It has another name"), partial(self._rename, colour), "pencil"),
            Entry(msg("It is the same as another"), partial(self._join, colour), "add"),
            Entry(msg("It is two colours"), partial(self._split, colour), "swap"),
            Entry(msg("One face does not belong"), partial(self._pick_face, colour), "remove"),
        ]
        possible = (True, len(self._quilt.colours) > 1, len(faces) > 1, len(faces) > 1)
        offered = [entry for entry, can in zip(entries, possible, strict=True) if can]
        self._ask(colour_name(colour), offered, _shown(faces, colour))

    def _rename(self, old: str | None) -> None:
        faces = faces_in(self._quilt, old)
        entries = [
            Entry(
                colour_name(name),
                partial(self._steps.append, renamed(self._quilt, old, name)),
                _shown(faces[:1], name),
                detail=msg("The two colours swap names.") if name in self._quilt.colours else "",
            )
            for name in _NAMES
            if name != old
        ]
        self._ask(msg("What is this colour called?"), entries, _shown(faces, old))

    def _join(self, colour: str) -> None:
        faces = faces_in(self._quilt, colour)
        others = (other for other in self._quilt.colours if other != colour)
        entries = [self._row(other, partial(self._paint, faces, other)) for other in others]
        self._ask(msg("Which colour is the same?"), entries, _shown(faces, colour))

    def _split(self, colour: str) -> None:
        self._ask_colour(msg("What colour are these?"), odd_ones(self._quilt, colour))

    def _pick_face(self, colour: str) -> None:
        entries = []
        for face in faces_in(self._quilt, colour):
            whole = tuple(Face(*each) for each in self._quilt.dice[face.die].items())
            ask = partial(self._ask_colour, msg("What colour is it?"), [face])
            label = msg("Die {number}", number=face.die + 1)
            entries.append(Entry(label, ask, Dice(whole, quilt=True, marked=face.pattern - 1)))
        self.stage.push(Choice(self.stage, msg("Which face?"), entries))

    def _ask_colour(self, title: str, faces: list[QuiltFace]) -> None:
        """The set's own colours come first."""
        old = faces[0].colour
        entries = [
            Entry(colour_name(name), partial(self._paint, faces, name), _shown(faces, name))
            for name in dict.fromkeys((*self._quilt.colours, *_NAMES))
            if name != old
        ]
        self._ask(title, entries, _shown(faces, old))

    def _paint(self, faces: list[QuiltFace], colour: str) -> None:
        self._steps.append(painted(self._quilt, faces, colour))

    def _finish(self) -> None:
        self.stage.pop()
        self._done(playable(self._quilt))
