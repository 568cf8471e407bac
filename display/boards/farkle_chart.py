"""Why Farkle's dice score: the chart of all that can, and the lines of the throw on the table."""

from itertools import groupby

from display.art.dice import draw_token
from display.box import Box
from display.canvas import Canvas
from display.palette import GOLD, INK, PAPER, SAND, WHITE
from rules.games.farkle.scoring import Lines, points
from rules.keeping import Values
from rules.messages import msg, plural

_WHOLE_THROWS: dict[Values, str] = {
    (1, 2, 3, 4, 5, 6): msg("1 to 6"),
    (2, 2, 3, 3, 4, 4): msg("3 pairs"),
    (2, 2, 2, 2, 3, 3): msg("4 alike + a pair"),
    (2, 2, 2, 3, 3, 3): msg("2 triples"),
}


def _groups(lines: Lines, scoring: Values) -> list[Values]:
    """The scoring dice, face by face, or all together if that is what gives them their points."""
    by_face = [tuple(alike) for _, alike in groupby(scoring)]
    apart = sum(points(lines, group) or 0 for group in by_face)
    return by_face if apart == points(lines, scoring) else [scoring]


def _shape(dice: Values) -> list[int]:
    return sorted(map(dice.count, set(dice)))


def _rows(lines: Lines, groups: list[Values]) -> list[tuple[str | Values, str, bool]]:
    """Each line of the chart: its dice or its name, its points, and whether the throw has it."""
    alike = [(group[0], len(group)) for group in groups if len(set(group)) == 1]
    # With no line for more than three alike, the rest are another three, or single dice.
    longer = lines.alike(2, 4) is not None
    threes = {face for face, count in alike if count == 3 or (count > 3 and not longer)}
    singles = {face for face, count in alike if count < 3 or (count % 3 and not longer)}
    rows: list[tuple[str | Values, str, bool]] = [
        ((face,), str(lines.alike(face, 1)), face in singles) for face in (1, 5)
    ]
    rows.append(((1, 1, 1), str(lines.alike(1, 3)), 1 in threes))
    span = f"{lines.alike(2, 3)}–{lines.alike(6, 3)}"
    rows.append((plural("{n} alike", "{n} alike", 3), span, bool(threes - {1})))
    for count in (4, 5, 6) if longer else ():
        worth = f"×{2 ** (count - 3)}" if lines.doubling else str(lines.alike(2, count))
        thrown = any(count == length for _, length in alike)
        rows.append((plural("{n} alike", "{n} alike", count), worth, thrown))
    for dice, name in () if lines.simple else _WHOLE_THROWS.items():
        # Its own points, not those of the same dice scored face by face.
        thrown = _shape(dice) in map(_shape, groups)
        rows.append((name, str(points(Lines(), dice)), thrown))
    return rows


def draw_chart(canvas: Canvas, box: Box, lines: Lines, scoring: Values) -> None:
    """The lines that `scoring` holds are lit."""
    rows = _rows(lines, _groups(lines, scoring))
    box = box.cut_top(min(box.h, 54 * len(rows)))[0]
    canvas.panel(box, PAPER, 14, INK, 2)
    for (what, worth, lit), row in zip(rows, box.inset(5).rows(len(rows), 1), strict=True):
        if lit:
            canvas.panel(row, GOLD, 9, INK, 1.5)
        size = min(24, row.h * 0.8)
        number, name = row.inset(6, 0).cut_right(size * 0.6 * len(worth) + 4, 2)
        canvas.text(worth, number, size, align="right", heavy=True, least=9)
        if isinstance(what, str):
            canvas.text(what, name, size * 0.88, align="left", least=9)
        else:
            _tokens(canvas, name.inset(0, 1), what, lit)


def draw_reasons(canvas: Canvas, box: Box, lines: Lines, scoring: Values) -> None:
    """Each group of scoring dice, with its points."""
    groups = _groups(lines, scoring)
    worths = [f"= {points(lines, group)}" for group in groups]
    # In heights of the row.
    widths = [len(g) * 0.8 + len(w) * 0.42 + 0.5 for g, w in zip(groups, worths, strict=True)]
    height = min(box.h, box.w / (sum(widths) + 0.2 * len(widths)))
    row = box.middle((sum(widths) + 0.2 * len(widths)) * height, height)
    for group, worth, width in zip(groups, worths, widths, strict=True):
        plate, row = row.cut_left(width * height, 0.2 * height)
        canvas.panel(plate, GOLD, height / 2, INK, 2)
        dice, words = plate.inset(height * 0.15, height * 0.1).cut_left(len(group) * 0.8 * height)
        _tokens(canvas, dice, group, True)
        canvas.text(worth, words, height * 0.7, heavy=True, least=9)


def _tokens(canvas: Canvas, box: Box, values: Values, lit: bool) -> None:
    row, _ = box.cut_left(min(box.w, min(box.h, 34) * len(values)))
    for value, cell in zip(values, row.columns(len(values), 1), strict=True):
        draw_token(canvas, cell, value, WHITE if lit else SAND)
