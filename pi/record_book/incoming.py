"""The games of an export, each checked so that the table can play it and export it again."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, BinaryIO, get_args

from display.views import ANIMALS
from pi.store import Player, Saved, format_1, games
from pi.store.players import seats_of
from pi.written_files import game_lines
from rules import Match, RulesError, read_game
from rules.advice.computer import STRENGTHS
from rules.moves import MalformedError, Source
from rules.sums import LEVELS
from rules.terms import MOST_STEPS

#: The moves of all of a game's earlier versions together, each counted from the game's start.
MOST_UNDONE = 2_000_000

_ID = re.compile(r"[0-9a-f]{32}")
_LONGEST_QUESTION, _LARGEST_ANSWER, _MOST_CARRIED = 200, 10**9, 1000
#: The years that every system's clock functions can handle.
_YEARS = range(1970, 3000)
#: What each key of a seat may hold.
_SEAT: dict[str, tuple[object, ...]] = {
    "animal": ("", *ANIMALS),
    "computer": (None, *STRENGTHS),
    "say_first": (False, True),
    "level": LEVELS,
    "head_start": tuple(range(MOST_STEPS + 1)),
}


@dataclass(frozen=True)
class Incoming:
    saved: Saved
    #: False if its line had no id, as those of the first release have not.
    has_id: bool
    dated: bool


def read(
    file: BinaryIO, name: str, now: datetime, complain: Callable[[str], None]
) -> Iterator[Incoming]:
    """The game of each good line. Raises BadInput if the file is no export at all."""
    seen: Counter[str] = Counter()
    for number, line in game_lines(file, name, complain):
        try:
            game = _parse(line, now)
        except RulesError as error:
            complain(f"{name}, line {number}: {error}")
            continue
        # Two games can have the same moves. With no id and no date, only their order parts them.
        id = game.saved.id
        if seen[id] and not (game.has_id or game.dated):
            twin = format_1.game_id({"game": id, "moves": seen[id]})
            game = replace(game, saved=replace(game.saved, id=twin))
        seen[id] += 1
        yield game


def _parse(line: str, now: datetime) -> Incoming:
    """Any written game will do: what the table adds to one is optional. Raises RulesError."""
    match = read_game(line)
    given = {key: value for key, value in json.loads(line).items() if value is not None}
    try:
        json.dumps(given, ensure_ascii=False).encode()
    except UnicodeError:
        raise MalformedError("It holds half of a character, such as \\ud83d by itself.") from None
    moves = [str(move) for move in match.moves]
    seats = seats_of(match)
    kept = given | {
        "moves": moves,
        "id": _id(given.get("id", "")) or format_1.game_id(given),
        "started": _started(given["started"]) if "started" in given else now.isoformat(),
        "seats": _seats(given.get("seats", [{}] * len(match.players)), seats),
        "sources": _sources(given.get("sources", [None] * len(moves)), len(moves)),
    }
    answers = kept.get("answers", [])
    if not isinstance(answers, list) or not all(_is_answer(a, seats) for a in answers):
        raise MalformedError('"answers" is not as the table writes it.')
    _check_extras(kept, match)
    try:
        if (
            sum(abs(one["after"]) + len(one["moves"]) + 1 for one in kept.get("undone", ()))
            > MOST_UNDONE
        ):
            raise OverflowError
        saved = games.from_written(kept)
        for version in saved.versions:
            _sources([move.source for move in version.match.moves], len(version.moves))
    except OverflowError:
        raise MalformedError(f'"undone" is over the limit of {MOST_UNDONE:,} moves.') from None
    except (RulesError, ValueError, TypeError, LookupError, AttributeError):
        raise MalformedError(
            '"undone" does not hold moves that this game could have had.'
        ) from None
    if not saved.has_a_throw:
        raise MalformedError("This game has no throw in it.")
    return Incoming(saved, "id" in given, "started" in given)


def _id(value: object) -> str:
    if value != "" and not (isinstance(value, str) and _ID.fullmatch(value)):
        raise MalformedError('An "id" must be 32 hexadecimal digits, as the table writes it.')
    return str(value)


def _started(value: Any) -> str:
    try:
        started = datetime.fromisoformat(value)
        if started.year in _YEARS:
            return (started if started.tzinfo else started.astimezone()).isoformat()
    except (TypeError, ValueError):
        pass
    raise MalformedError('"started" must be a date and time, such as "2026-03-01T18:30:00+01:00".')


def _seats(given: object, named: Sequence[Player]) -> list[dict[str, Any]]:
    seats = _each_seat(given, named)
    ids = [one["id"] for seat in seats for one in (seat, *seat.get("people", ())) if one["id"]]
    if len(set(ids)) < len(ids):
        raise MalformedError('Two seats have the same "id".')
    return seats


def _each_seat(given: object, named: Sequence[Player]) -> list[dict[str, Any]]:
    """For the seats of a game, or for the people of a side."""
    is_objects = isinstance(given, list) and all(isinstance(seat, dict) for seat in given)
    if not isinstance(given, list) or not is_objects or len(given) != len(named):
        raise MalformedError('"seats" must be a list with an object for each player.')
    checked = []
    for seat, player in zip(given, named, strict=True):
        kept = player.as_json() | {key: seat[key] for key in ("id", *_SEAT) if key in seat}
        _id(kept["id"])
        for key, allowed in _SEAT.items():
            if not any(type(kept[key]) is type(one) and kept[key] == one for one in allowed):
                raise MalformedError(f'A seat\'s "{key}" is not as the table writes it.')
        if player.people:
            people = _each_seat(seat.get("people", [{}] * len(player.people)), player.people)
            kept["people"] = [person | {"computer": None} for person in people]
        checked.append(kept)
    return checked


def _check_extras(kept: dict[str, Any], match: Match) -> None:
    match kept.get("timed", [0, 0]):
        case [int(throws), int(seconds) | float(seconds)] if 0 <= seconds <= throws * 3600 < 10**12:
            pass
        case _:
            raise MalformedError('"timed" is not as the table writes it.')
    ids = kept.get("chips_from", [])
    if not isinstance(ids, list) or len(ids) > _MOST_CARRIED or not all(map(_id, ids)):
        raise MalformedError('"chips_from" is not as the table writes it.')
    if ids and "chips" not in match.state.result():
        raise MalformedError('Only a game with chips has "chips_from".')


def _sources(sources: object, count: int) -> list[Any]:
    known = (None, *get_args(Source))
    if isinstance(sources, list) and len(sources) == count and all(s in known for s in sources):
        return sources
    raise MalformedError('"sources" must say for each move where it came from, or be left out.')


def _is_answer(answer: object, seats: Sequence[Player]) -> bool:
    match answer:
        case [int(seat), str(level), str(question), int(right), int(picked), *person]:
            return (
                0 <= seat < len(seats)
                and person in ([], *([one] for one in range(len(seats[seat].members))))
                and all(type(one) is int for one in person)
                and level in LEVELS
                and len(question) <= _LONGEST_QUESTION
                and max(abs(right), abs(picked)) <= _LARGEST_ANSWER
            )
    return False
