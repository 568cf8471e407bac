"""What the two quilt games' boards share: chips, the pot and the roll-off."""

from display.art import icons
from display.art.dice import draw_die
from display.boards.beat import LANDS, before, thrown_by
from display.boards.parts import GAP, nameplate, sign
from display.box import Box
from display.canvas import Canvas
from display.palette import DEEP_RED, INK
from display.views import BoardView
from rules.games.quilt import QuiltState
from rules.messages import msg


def draw_chips(canvas: Canvas, box: Box, chips: int, size: float = 22) -> None:
    picture, number = box.cut_left(min(box.h * 0.8, size, box.w * 0.36), 2)
    canvas.sprite(picture, icons.chip)
    ink = DEEP_RED if chips < 0 else INK
    canvas.text(chips, number, size, ink, "left")


def draw_pot(canvas: Canvas, box: Box, chips: int) -> None:
    words, picture = box.cut_bottom(32)
    canvas.sprite(picture, icons.pot, min(chips, 5))
    sign(canvas, words.middle(110, words.h), msg("Pot {chips}", chips=chips), 24)


def in_roll_off(view: BoardView, state: QuiltState) -> bool:
    """The throw that settles who starts is shown among the others."""
    return bool(before(view, state).contenders)


def draw_roll_off(canvas: Canvas, box: Box, view: BoardView, state: QuiltState) -> None:
    """Everyone's die in the throw for who starts."""
    cells = box.tiles(len(view.players), 4, GAP)
    places = [cell.middle(250, 236).cut_bottom(46 if cell.h > 180 else 34) for cell in cells]
    # The nameplates come first: they are copied from frame to frame, with whatever lies under them.
    for seat, (plate, _) in enumerate(places):
        nameplate(canvas, plate, view, seat)
    for seat, (_, picture) in enumerate(places):
        picture = picture.middle(190, 190).inset(6)
        if seat not in before(view, state).contenders:
            sign(canvas, picture.middle(picture.w, 56), msg("Starts later"), 22)
            continue
        if not state.contenders and seat == state.turn and canvas.motion.beat >= LANDS:
            canvas.sprite(picture.inset(-picture.w * 0.2), icons.starburst)
        drop = (1 - canvas.motion.part(0, 0.3) ** 2) * 40 * thrown_by(view, seat)
        draw_die(canvas, picture.moved(0, -drop), state.roll_off[seat], view.dice.quilt)
