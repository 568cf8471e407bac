"""What a board is, and the pieces that several boards use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from display.art import icons
from display.art.players import draw_crowned, draw_medal, draw_player, name_tag
from display.boards.beat import so_far, winners
from display.box import Box
from display.canvas import Align, Canvas
from display.events import Pick
from display.palette import GOLD, INK, MIST, PAPER, SAND, SLATE, WHITE, Colour, colour_of, mix
from display.pen import Painter
from display.views import BoardView, GameView, Mood
from rules import State

GAP = 6
#: The height of a nameplate under a picture, and the width of one beside it.
_UNDER, _BESIDE = 34, 74
#: One beside a picture may grow to this, where there is room, and still stand upright.
_WIDEST_BESIDE = 120
#: A nameplate this high has the name above the score.
_TWO_LINES = 56

#: A board needs only the `BoardView` in its view; a score card may look at `cover` too.
Draw = Callable[[Canvas, Box, GameView, Any], None]


def _no_special_mood(state: Any, seat: int) -> Mood | None:
    return None


def _no_suspense(before: Any, state: Any) -> float:
    return 0.0


@dataclass(frozen=True)
class Board:
    """Colour is never the only cue: a player has an animal or a name, and a choice a pointer."""

    #: `draw(canvas, box, view, state)`. The box is from 528 to 944 wide and 226 to 540 high.
    draw: Draw
    #: The game's picture in the menus.
    emblem: Painter
    #: `world(pen, width, height)` paints the whole screen behind the board. Else it is dark blue.
    world: Painter | None = None
    #: A full score card, which a press shows in place of the board.
    card: Draw | None = None
    #: `mood(state, seat)`: how an animal feels, where the kind of the last move does not say.
    mood: Callable[[Any, int], Mood | None] = _no_special_mood
    #: Whether the board draws `view.dice`, and the state's choices, so that the screen need not.
    #: A board draws a choice with `draw_choice`.
    shows_dice: bool = False
    shows_choices: bool = False
    #: `suspense(before, state)`: the seconds for which a move's outcome is held back.
    suspense: Callable[[Any, Any], float] = _no_suspense


def nameplate(
    canvas: Canvas,
    box: Box,
    view: BoardView,
    seat: int,
    score: object = None,
    spare: float = 0,
    *,
    animal: bool = True,
) -> Box:
    """A player's animal, name and score, marked if they are to move or have won.

    Returns a space `spare` wide at its end, for the board to fill.
    """
    player, won = view.players[seat], seat in winners(canvas, view)
    ground = GOLD if won else colour_of(player) if seat == view.turn else PAPER
    size = min(40, box.h * 0.8)
    wanted = None if score is None else canvas.measure(str(score), box, size, heavy=True)[0] + 6
    places = _places(box, wanted, spare, animal)
    # A side whose names would be cut short goes by whoever has the dice.
    fits = player.people and canvas.measure(player.name, canvas.box, 15)[0] * 1.1 < places.name.w
    name = player.name if fits else player.thrower.name
    canvas.part(box, _plate, MIST if player.away else ground, places, name, score)
    (draw_crowned if won else draw_player)(canvas, places.portrait, player)
    if seat in so_far(canvas, view, view.state).finishers[1:]:
        head = places.portrait.fitted()
        medal = Box.around(*head.at(0.85, 0.8), max(20, head.w * 0.45))
        draw_medal(canvas, medal, view.state.finishers.index(seat) + 1)
    if seat == view.turn:
        canvas.sprite(Box.around(box.x - 1, places.portrait.centre[1], 17), icons.pointer)
    return places.spare


class _Places(NamedTuple):
    portrait: Box
    name: Box
    align: Align
    score: Box
    spare: Box


@lru_cache(maxsize=128)
def _places(box: Box, score_width: float | None, spare: float, animal: bool) -> _Places:
    """A nameplate stands upright, or has two lines or one, as its shape allows."""
    inside = box.inset(5, 2)
    if box.h > box.w:
        rest, inside = inside.cut_bottom(min(spare, 22))
        portrait, words = inside.inset(-2, 1).cut_top(min(box.w * 0.8, inside.h * 0.46))
        name, score = words.cut_top(words.h if score_width is None else words.h * 0.45)
        return _Places(portrait, name, "centre", score, rest)
    if box.h >= _TWO_LINES and score_width is not None:
        portrait, words = inside.cut_left(min(box.h * 0.9, box.w * 0.3), 2)
        name, words = words.cut_top(words.h * 0.42)
        rest, score = words.cut_right(spare)
        return _Places(portrait, name, "centre", score, rest)
    portrait, words = inside.inset(-2, -3).cut_left(min(box.h + 2, box.w * 0.4) * animal, 2)
    rest, words = words.inset(2, 4).cut_right(spare, 2)
    score, name = words.cut_right(min(score_width or 0, words.w * (0.5 if words.w > 80 else 1)), 3)
    return _Places(portrait, name, "left" if animal else "centre", score, rest)


def _plate(
    canvas: Canvas, box: Box, ground: Colour, places: _Places, name: str, score: object
) -> None:
    canvas.panel(box, ground, min(16, box.h / 2), INK, 2)
    if places.name.w >= 30:
        canvas.name(name, places.name, min(28, places.name.h * 0.85), places.align)
    if score is not None:
        canvas.text(score, places.score, min(46, box.h * 0.8), heavy=True, least=9)


@lru_cache(maxsize=32)
def seat_layout(box: Box, count: int, won: tuple[int, ...] = ()) -> Sequence[tuple[Box, Box]]:
    """For each player, the largest square for a picture, and a box for a nameplate by it.

    A lone winner gets the place of honour, unless the others' names would have no room.
    """
    if len(won) == 1 and 2 < count <= 5:
        honour, rest = box.cut_left(min(box.h, box.w * 0.42), GAP)
        others = seat_layout(rest, count - 1)
        return [*others[: won[0]], *seat_layout(honour, 1), *others[won[0] :]]

    def laid_out(across: int, under: bool) -> list[tuple[Box, Box]]:
        pairs = []
        for cell in box.tiles(count, across, GAP):
            if under:
                height = _UNDER + 12 if cell.h >= 220 and cell.w >= 180 else _UNDER
                height = _TWO_LINES if cell.h - cell.w >= _TWO_LINES else height
                size = min(cell.w, cell.h - height)
                plate, rest = cell.middle(max(size, 250), size + height).cut_bottom(height)
            else:
                size = min(cell.h, cell.w - _BESIDE)
                width = min(cell.w - size, _WIDEST_BESIDE)
                plate, rest = cell.middle(size + width, size).cut_left(width)
                plate = plate.middle(plate.w, 124)
            pairs.append((rest.fitted(), plate))
        return pairs

    # A name reads better under its picture, so that is worth a smaller one.
    layouts = [
        (pairs[0][0].w * (1.12 if under else 1), pairs)
        for across in range(1, count + 1)
        for under in (True, False)
        if (pairs := laid_out(across, under))
    ]
    return max(layouts, key=lambda layout: layout[0])[1]


def seat_layout_of(box: Box, view: BoardView) -> Sequence[tuple[Box, Box]]:
    """Nobody changes places while a move is being shown."""
    return seat_layout(box, len(view.players), view.state.winners if view.turn is None else ())


def draw_choice(
    canvas: Canvas, box: Box, view: BoardView, index: int, ground: Colour = PAPER
) -> Box:
    """One of the state's choices, to be pointed at and tapped. Returns its inside."""
    pointed = index == view.choice
    radius = min(12, box.h / 3)
    canvas.panel(box, GOLD if pointed else ground, radius, INK, 3 if pointed else 1.5)
    if pointed:
        canvas.sprite(Box.around(box.x + 2, box.centre[1], min(22, box.h * 0.6)), icons.pointer)
    canvas.tappable(box, Pick(index))
    return box.inset(11, 3)


def sign(canvas: Canvas, box: Box, text: object, size: float = 26, ground: Colour = PAPER) -> None:
    """Words that must stand out from the scenery."""
    canvas.panel(box, ground, min(14, box.h / 2), INK, 2)
    canvas.text(text, box.inset(8, 2), size, heavy=True, rows=2, least=10)


def celebrate(canvas: Canvas, box: Box, view: BoardView) -> None:
    """The winners of a game that is over, as large as the box allows, jumping for joy."""
    won = view.state.winners if view.turn is None else ()
    for seat, cell in zip(won, box.middle(box.h * len(won), box.h).columns(len(won)), strict=True):
        spot = cell.fitted()
        canvas.sprite(spot, icons.starburst)
        jump = canvas.motion.cheer * spot.h * 0.08
        draw_crowned(
            canvas, spot.inset(spot.w * 0.14).moved(0, spot.h * 0.03 - jump), view.players[seat]
        )


def goal(canvas: Canvas, box: Box, target: int) -> None:
    """The score that wins, beside a trophy."""
    canvas.panel(box, PAPER, min(14, box.h / 2), INK, 2)
    cup, number = box.inset(5, 3).cut_left(min(box.h - 8, box.w * 0.28))
    canvas.sprite(cup, icons.trophy)
    canvas.text(target, number, 28, heavy=True)


def written_sum(parts: Sequence[int]) -> str:
    """`3 + 4 = 7`, or the number alone if there is nothing to add."""
    return f"{' + '.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(sum(parts))


def seat_card(canvas: Canvas, box: Box, view: BoardView, seat: int) -> Box:
    """A player's card. The mover's has a rim and a pointer, a winner's a crown.

    Returns the space inside it.
    """
    colour = colour_of(view.players[seat])
    won = seat in winners(canvas, view)
    radius = min(14, box.h / 3)
    if seat == view.turn or won:
        canvas.panel(
            box, mix(colour, WHITE, 0.8 if box.h > 50 else 0.6), radius, colour, min(4, box.h / 10)
        )
        size = min(26, box.h * 0.8)
        marker = Box.around(box.x + 2, box.y + min(box.h / 2, 26), size * (1 if won else 0.8))
        canvas.sprite(marker, icons.crown if won else icons.pointer)
    else:
        canvas.panel(box, PAPER, radius)
    return box.inset(11, min(7, box.h * 0.06))


def progress(canvas: Canvas, box: Box, share: float, colour: Colour) -> None:
    canvas.panel(box, SAND, box.h / 2)
    if share > 0:
        filled, _ = box.cut_left(max(box.h, box.w * min(1.0, share)))
        canvas.panel(filled, colour, box.h / 2, INK, 2)


def score_cards(canvas: Canvas, box: Box, view: BoardView, state: State, target: int = 0) -> None:
    """Everyone's name and score, and how far along they are if there is a target."""
    for seat, cell in enumerate(box.tiles(len(view.players), 4, GAP)):
        player, score = view.players[seat], so_far(canvas, view, state).scores[seat]
        inside = seat_card(canvas, cell, view, seat)
        tag, rest = inside.cut_top(min(50, inside.h * 0.5))
        name_tag(canvas, tag, player, 30)
        if target:
            number, bar = rest.cut_left(min(rest.h * 1.7, rest.w * 0.42), 5)
            if bar.w > 150:
                goal, bar = bar.cut_right(54, 2)
                canvas.text(target, goal, 22, SLATE)
            progress(canvas, bar.middle(bar.w, rest.h * 0.55), score / target, colour_of(player))
            canvas.text(score, number, 56, heavy=True)
        else:
            canvas.text(score, rest, 80, heavy=True)
