"""What a reading of one of the gate's pictures comes to, and whether one commit is worse."""

from collections import Counter
from dataclasses import replace

from vision.image_set import Label
from vision.image_set.scoring import judge
from vision.reading import Reading

#: From best to worst. A cocked die that was not asked about is `unasked`.
VERDICTS = ("right", "asked", "miscounted", "unasked", "wrong")


def verdict_on(reading: Reading | None, label: Label, unknown: int = 0) -> str:
    """As `check` scores it; but dice without a value must be found too, and called unknown.

    There is no reading where the lesson was refused, and then the family is asked.
    """
    if reading is None:
        return "asked"
    if not unknown:
        verdict = judge(reading, replace(label, places=()))
        return {"cocked-asked": "right", "cocked-guessed": "unasked"}.get(verdict, verdict)
    given = Counter(die.value for die in reading.dice if die.value)
    wanted = Counter(face.value for face in label.faces)
    if not given <= wanted:
        return "wrong"
    if len(reading.dice) != wanted.total() + unknown:
        return "miscounted" if reading.status == "ok" else "asked"
    called_unknown = sum(die.doubt == "unknown" for die in reading.dice)
    return "right" if given == wanted and called_unknown == unknown else "asked"


def is_worse(new: Counter[str], old: Counter[str]) -> bool:
    """Fewer pictures right, or more that go wrong without a question."""

    def silent(verdicts: Counter[str]) -> int:
        return verdicts.total() - verdicts["right"] - verdicts["asked"]

    return new["right"] < old["right"] or silent(new) > silent(old) or new["wrong"] > old["wrong"]
