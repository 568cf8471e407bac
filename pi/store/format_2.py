"""The step from format 2 to format 3, in which a seat can be a side and an entry has places."""

import json
import sqlite3

from pi.store import rows
from rules.ranking import ranking


def upgrade(db: sqlite3.Connection) -> None:
    for row in list(rows.games(db)):
        entry = {"away": [], "helped": [], "chips": None, "pot": 0} | json.loads(row.entry)
        scores = [seat[4] for seat in entry["seats"]]
        winners = [place for place, seat in enumerate(entry["seats"]) if seat[5]]
        lowest_wins = any(scores[winner] < max(scores) for winner in winners)
        placings = sorted(ranking(scores, winners, entry["away"], lowest_wins))
        entry["seat_of"] = list(range(len(scores)))
        entry["places"] = [placing.place for placing in placings]
        entry["away"] = [placing.seat for placing in placings if placing.left]
        rows.put_game(db, row._replace(entry=json.dumps(entry)), rows.record(db, row))
