"""The record book as tables for spreadsheets."""

from collections.abc import Iterable, Iterator

from pi.record_book.entries import GameEntry
from pi.record_book.progress import Attempt
from pi.spreadsheets import Row

COLUMNS = (
    *("number", "started", "game", "options", "finished"),
    *("seat", "player", "computer", "score", "won", "rolls", "place", "left"),
)
ANSWER_COLUMNS = (
    *("number", "started", "game", "player"),
    *("level", "question", "answer", "picked", "right"),
)


def game_rows(entries: Iterable[GameEntry]) -> Iterator[Row]:
    """The headings, and a row for each player of each game."""
    yield COLUMNS
    for entry in entries:
        options = " ".join(f"{key}={str(value).lower()}" for key, value in entry.options.items())
        started = f"{entry.started:%Y-%m-%d %H:%M:%S}"
        for seat, name in enumerate(entry.players):
            game = (entry.number, started, entry.game, options, int(entry.over))
            who = (entry.seats[seat], name, entry.computers[seat] or "")
            result = (entry.scores[seat], int(seat in entry.winners), entry.rolls[seat])
            place = entry.places[seat] if entry.over else ""
            yield (*game, *who, *result, place, int(seat in entry.left))


def answer_rows(attempts: Iterable[Attempt]) -> Iterator[Row]:
    """The headings, and a row for each answer in Say it first."""
    yield ANSWER_COLUMNS
    for one in attempts:
        game, answer = (one.number, f"{one.started:%Y-%m-%d %H:%M:%S}", one.game), one.answer
        words = (one.player.name, answer.level, answer.question)
        yield (*game, *words, answer.answer, answer.picked, int(one.right))
