"""What the table is waiting for, in words."""

from rules import Face
from rules.blocks import colour_name
from rules.messages import listed, msg, plural, sentences
from vision.reading import Die
from vision.tray import Tray


def trouble(tray: Tray, wanted: int, can_enter: bool = True) -> str:
    """What needs somebody's attention, if anything does."""
    if tray.hindrance:
        return tray.hindrance.message
    match tray.waiting:
        case "kept":
            return plural(
                "{n} die missing. Throw it in, or put it back if you kept it.",
                "{n} dice missing. Throw them in, or put back those that you kept.",
                tray.missing,
            )
        case "too-few":
            return plural(
                "{n} die missing. Throw it in.", "{n} dice missing. Throw them in.", tray.missing
            )
        case "too-many":
            return msg("Too many dice. Pick them all up and throw {count}.", count=wanted)
        case "snatched":
            return msg("Too quick for me! Throw again, and let the dice lie.")
        case "doubt" if not can_enter:
            return msg("I can't be sure of the marked die. Throw it again.")
        case "doubt":
            return _doubt([die for die in tray.arrived if die.doubt])
    return ""


def _doubt(doubtful: list[Die]) -> str:
    if doubtful and all(die.doubt == "unknown" for die in doubtful):
        return sentences(
            plural(
                "I don't know the marked die yet.",
                "I don't know the marked dice yet.",
                len(doubtful),
            ),
            msg("What is on top? Press ROLL."),
        )
    if any(die.doubt == "knocked" for die in doubtful):
        return msg("Was the marked die thrown, or only knocked? Press ROLL.")
    if len(doubtful) != 1:
        return msg("I can't read the marked dice. Throw them again, or enter them.")
    match doubtful[0].doubt:
        case "twin":
            return twin_question(doubtful[0])
        case "cocked":
            return msg("The marked die is not flat. Throw it again, or enter it.")
        case "untaught":
            return msg("I don't know the marked die. Enter it, or teach it in Settings.")
    return msg("I can't read the marked die. Throw it again, or enter it.")


def face_name(face: Face) -> str:
    if not face.colour:
        return str(face.value)
    # Translators: a face of a quilt die, such as "4, red".
    return msg("{number}, {colour}", number=face.value, colour=colour_name(face.colour))


def twin_question(die: Die) -> str:
    """`Which is on top: red or blue?`"""
    one_pattern = len({face.value for face in die.choices}) == 1
    names = (
        colour_name(face.colour) if one_pattern and face.colour else face_name(face)
        for face in die.choices
    )
    return msg("Which is on top: {faces}?", faces=listed(names, "or"))
