"""A game's entry: all that the record book shows of it, so that the book replays nothing.

It has a line for each player. The people of a side each have their own, with the side's result.
"""

from collections import Counter
from typing import Any, NamedTuple

from pi.store.saved import Saved


class SeatEntry(NamedTuple):
    """One of the `seats` in an entry."""

    id: str
    name: str
    animal: str
    computer: str | None
    score: int
    won: int
    rolls: int


def entry_of(saved: Saved) -> dict[str, Any]:
    match, state = saved.match, saved.match.state
    rolled = (index for index, move in enumerate(match.moves) if move.is_roll)
    rolls = Counter((match.states[index].turn, match.thrower(index)) for index in rolled)
    # A latecomer whose joining was undone has a seat, but was never in the game and has no place.
    placings = sorted(state.ranking)
    lines: list[SeatEntry] = []
    seats, away = [], []
    for seat, _, left in placings:
        side, won = saved.players[seat], seat in state.winners
        for person, who in enumerate(side.members):
            if left or not (won or person in state.rotation.staying(seat)):
                away.append(len(lines))
            result = (state.scores[seat], won, rolls[seat, person])
            lines.append(SeatEntry(who.id, who.name, who.animal, side.computer, *result))
            seats.append(seat)
    place_of = {placing.seat: placing.place for placing in placings}
    steps, result_line = match.terms.head_starts, state.result()
    # A kept die is not among a roll's faces, so it counts only for the throw that it came from.
    real = (face for move in match.moves if move.source == "dice" for face in move.faces)
    thrown = Counter((face.colour is not None, face.value) for face in real)
    entry = {
        "options": dict(sorted(match.options.items())),
        "started": saved.started.isoformat(timespec="seconds"),
        "moves": len(match.moves),
        "seats": lines,
        "seat_of": [list(place_of).index(seat) for seat in seats],
        "places": [place_of[seat] for seat in seats],
        "throws": [(*kind, times) for kind, times in thrown.items()],
        "answers": len(saved.answers),
        "away": away,
        "helped": [line for line, seat in enumerate(seats) if steps and steps[seat]],
        "chips": [result_line["chips"][s] for s in seats] if "chips" in result_line else None,
        "pot": result_line.get("pot", 0),
        "chips_from": saved.chips_from,
        "timed": saved.timed,
    }
    if (won_on := match.until_won.state.scores) != state.scores:
        entry["scores_at_win"] = [won_on[seat] for seat in seats]
    return entry
