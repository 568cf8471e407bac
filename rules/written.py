"""Written games: one line of JSON for a whole game."""

import json
from typing import Any

from rules.match import Match
from rules.moves import MalformedError, quoted
from rules.terms import Terms

#: Format 2 adds starting terms and seating moves, and format 3 sides and playing on. A game is
#: written in the lowest format that holds it, so that earlier releases read all that they can.
FORMAT = 3
MAX_LINE_LENGTH = 4_000_000
MAX_MOVES = 100_000

_NEEDS_3 = 'A game with sides, or with playing on, needs "format": 3.'


def write_game(match: Match, **extra: object) -> str:
    """The line for a match. It holds the options, so that a changed default cannot rescore it."""
    unused = {
        o.key for o in match.game.options if o.added_later and match.options[o.key] == o.default
    }
    terms = match.terms.written
    written = {
        "format": _format_for(match),
        "game": match.game.name,
        "players": match.players,
        "options": {key: value for key, value in match.options.items() if key not in unused},
        **({"terms": terms} if terms else {}),
        "moves": [str(move) for move in match.moves],
    }
    return json.dumps(written | extra)


def read_game(line: str) -> Match:
    """Play a written game through the rules. Anything wrong with it is a RulesError."""
    written = _load(line)
    version = written.get("format")
    if isinstance(version, int | float) and version > FORMAT:
        raise MalformedError(f"This game is in format {quoted(version)}; update dice-table.")
    game, options = written.get("game"), written.get("options")
    if not isinstance(game, str):
        raise MalformedError('"game" must be the name of a game, such as "pig".')
    if not isinstance(options, dict | None):
        raise MalformedError('"options" must be an object, such as {"target": 50}.')
    players = _texts(written.get("players"), '"players" must be a list of names.')
    moves = _texts(written.get("moves", []), '"moves" must be a list of texts like "roll 3 4".')
    if len(moves) > MAX_MOVES:
        raise MalformedError(f"A written game has at most {MAX_MOVES:,} moves.")
    if version != 3 and isinstance(written.get("terms"), dict) and "sides" in written["terms"]:
        raise MalformedError(_NEEDS_3)
    has_terms = version in (2, 3)
    terms = Terms.read(written.get("terms", {})) if has_terms else None
    match = Match.start(game, players, options, terms).play_all(moves)
    needed = _format_for(match)
    if needed == 3 and version != 3:
        raise MalformedError(_NEEDS_3)
    if not has_terms and (needed == 2 or isinstance(written.get("terms"), dict)):
        raise MalformedError('A game with "terms", or with leave, join or pass, needs "format": 2.')
    return match


def _format_for(match: Match) -> int:
    if match.terms.sides or match.played_on:
        return 3
    return 2 if match.terms.written or any(move.is_of_a_seat for move in match.moves) else 1


def _load(line: str) -> dict[str, Any]:
    if len(line) > MAX_LINE_LENGTH:
        raise MalformedError(f"A written game is at most {MAX_LINE_LENGTH:,} characters long.")
    try:
        written = json.loads(line)
    except json.JSONDecodeError as error:
        raise MalformedError(f"This is not JSON: {error.msg} (column {error.colno}).") from None
    except (RecursionError, ValueError):
        raise MalformedError("This JSON is nested too deeply, or has a huge number.") from None
    if not isinstance(written, dict):
        raise MalformedError('A written game is a JSON object with "game", "players" and "moves".')
    return written


def _texts(value: object, complaint: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise MalformedError(complaint)
    return value
