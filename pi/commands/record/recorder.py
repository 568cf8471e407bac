"""Offering each picture's reading to a person, and keeping what they say is true."""

import re
from collections.abc import Sequence
from pathlib import Path

from pi.commands import print_json
from pi.commands._viewfinder import Dialogue
from rules.face import Face
from vision.image_set import SetWriter
from vision.image_set.annotate import annotate
from vision.image_set.labels import MOST_DICE
from vision.image_set.scoring import in_words
from vision.image_set.scoring.failure import same_faces
from vision.pictures import encode_jpeg
from vision.reading import Die, Picture, Reading

KEYS = """\
For each picture, press Enter if the reading is right, or type:
  the true top faces   such as 2 5, or 4:red 1:blue; 0 for no dice
  c  a die is cocked   s  skip it   u  undo the last picture kept   q  quit"""

_FACE = re.compile(r"([1-6])(?::([^\W\d_][\w-]*))?")


def parse_faces(answer: str) -> list[Face]:
    """`2 5`, `2,5`, `25`, `4:red 1:blue`, or `0` for none. Raises ValueError."""
    if answer in ("0", "none"):
        return []
    words = list(answer) if answer.isdigit() else re.findall(r"[^\s,;]+", answer)
    found = [_FACE.fullmatch(word) for word in words]
    if not 0 < len(found) <= MOST_DICE or not all(found):
        raise ValueError("Type faces from 1 to 6, such as 2 5 or 4:red; or c, s, u or q.")
    return [Face(int(face[1]), face[2]) for face in found if face]


class Recorder:
    """`kept` lists the pictures that this run has added."""

    def __init__(self, writer: SetWriter, preview: Path, as_json: bool) -> None:
        self._writer, self._preview, self._as_json = writer, preview, as_json
        self._dialogue = Dialogue(as_json)
        self.kept: list[str] = []

    def offer(self, title: str, picture: Picture, reading: Reading) -> bool:
        """Ask about one picture until the answer is clear. False if the person has had enough."""
        self._preview.write_bytes(encode_jpeg(annotate(picture, reading.dice), 85))
        doubt = f" ({reading.reason})" if reading.reason else ""
        question = f"{title} reads {in_words(reading.dice)}{doubt}. Right?"
        while (answer := self._dialogue.ask(question)) is not None:
            if answer in ("s", "skip"):
                return True
            if answer in ("u", "undo"):
                self.undo()
            elif answer in ("c", "cocked"):
                self._keep(picture, reading.dice, cocked=True)
                return True
            elif (dice := self._truth(answer, reading)) is not None:
                self._keep(picture, dice)
                return True
        return False

    def undo(self) -> None:
        if not self.kept:
            self._dialogue.say("There is nothing to undo.")
            return
        self._writer.remove(name := self.kept.pop())
        self._dialogue.say(f"Removed {name}.")
        if self._as_json:
            print_json({"file": str(self._writer.folder / name), "removed": True})

    def _truth(self, answer: str, reading: Reading) -> Sequence[Face | Die] | None:
        """The dice to label, with their places only if the reading was right."""
        if answer in ("", "y", "yes") and reading.status == "ok":
            return reading.dice
        try:
            faces = parse_faces(answer)
        except ValueError as advice:
            self._dialogue.say(str(advice))
            return None
        return reading.dice if same_faces(reading.dice, faces) else faces

    def _keep(self, picture: Picture, dice: Sequence[Face | Die], cocked: bool = False) -> None:
        self.kept.append(name := self._writer.add(picture, dice, cocked=cocked))
        if self._as_json:
            values = sorted(int(die.value) for die in dice if die.value)
            file = str(self._writer.folder / name)
            print_json({"file": file, "values": values, "cocked": cocked})
        else:
            self._dialogue.say(f"Kept {name}: {'cocked' if cocked else in_words(dice)}")
