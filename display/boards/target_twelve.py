"""Target Twelve: two rows of lily pads across a pond to the target, with a crocodile beyond."""

import math
from functools import lru_cache

from display.art import icons, scenery
from display.art.players import draw_player
from display.boards.beat import LANDS, along, before, flying, hopping, so_far, thrown_by
from display.boards.parts import GAP, Board, celebrate, nameplate, sign, written_sum
from display.box import Box
from display.canvas import Canvas
from display.palette import BLUE, GOLD, GREEN, INK, PAPER, PINK, RED, WHITE, Colour, colour_of, mix
from display.pen import Pen, arc
from display.views import BoardView, Mood
from rules.games.target_twelve import TWELVE, Round, TargetTwelve
from rules.messages import msg, plural

_MOST_STARS = 7
#: From this total on, most throws go over.
_WORRYING = 7
#: The place on a track of any total over 12.
_OVER = TWELVE + 1
#: The suspense after STAY, and after a throw that decides the point.
_STAY_SECONDS, _DECIDING_SECONDS = 1.5, 1.2
#: The size of the star that is played for.
_PRIZE = 64
_DEEP = (24, 52, 104)
_WATER, _PAD, _HIDE = (84, 176, 226), (124, 200, 112), (74, 156, 84)


def _world(pen: Pen, w: float, h: float) -> None:
    pen.wash((0, 0, w, h), mix(_WATER, WHITE, 0.3), mix(_WATER, (30, 90, 170), 0.35))
    for x, y in scenery.scattered(40, w, 0, h):
        for ripple in (0, 18):
            pen.line(arc(x + ripple, y, 9, 4, 0, 180), mix(_WATER, WHITE, 0.45), 2)
    pen.oval(0, h / 2, 74, h * 0.72, (240, 222, 164), 0)
    pen.oval(0, h / 2, 60, h * 0.7, scenery.GRASS, 0)
    for x, y in ((w - 22, h * 0.49), (w - 44, h * 0.5), (26, h * 0.48)):
        pen.line([(x, y + 26), (x + 3, y - 22)], _HIDE, 3)
        pen.line([(x + 2, y - 6), (x + 3, y - 20)], (130, 84, 52), 8)
    for x, y in ((0.17, 0.47), (0.84, 0.45)):
        scenery.flower(pen, w * x, h * y, 30, PINK)


def _pad(pen: Pen, colour: Colour) -> None:
    pen.shape([*arc(50, 50, 46, 43, -55, 280), (55, 27)], colour, 3)


def _target(pen: Pen) -> None:
    pen.disc(50, 50, 47, RED, 3)
    pen.disc(50, 50, 39, WHITE, 0)
    pen.disc(50, 50, 32, GOLD, 2)


def _emblem(pen: Pen) -> None:
    _target(pen)
    pen.line([(31, 42), (38, 36), (38, 64)], INK, 6.5)
    pen.line([*arc(59, 44, 9, 8.5, 190, 395), (50, 64), (68, 64)], INK, 6.5)


def _crocodile(pen: Pen, snapping: bool) -> None:
    pen.oval(54, 78, 45, 11, mix(_WATER, WHITE, 0.55), 0)
    pen.slab((6, 62, 92, 79), 8, _HIDE)
    with pen.placed(74, 60, 100, 30 if snapping else 0):
        for x in (-12, 0, 12, 24):
            pen.shape([(x, 50), (x + 5, 61), (x + 10, 50)], WHITE, 2)
        pen.slab((-18, 33, 68, 52), 9, _HIDE)
        pen.disc(-8, 33, 5, _HIDE, 2.4)
        pen.disc(50, 29, 13, _HIDE)
        pen.disc(49, 29, 8, WHITE, 0)
        pen.disc(46, 30, 4, INK, 0)


def _flag(pen: Pen, colour: Colour) -> None:
    pen.line([(22, 96), (22, 8)], INK, 7)
    pen.shape([(22, 8), (90, 28), (22, 52)], colour, 6)


def _splash(pen: Pen) -> None:
    for angle, reach in ((200, 42), (235, 46), (270, 48), (305, 46), (340, 42)):
        near, far = (arc(50, 70, r, r * 1.3, angle, angle)[0] for r in (reach * 0.6, reach))
        pen.line([near, far], WHITE, 7)


def _draw(canvas: Canvas, box: Box, view: BoardView, state: TargetTwelve) -> None:
    height = (box.h - 50) / 2
    upper, lower = box.cut_top(height)[0], box.cut_bottom(height)[0]
    plates, tracks = zip(upper.cut_top(42), lower.cut_bottom(42), strict=True)
    middle = box.middle(380, 44)
    if canvas.motion.wait < 1:
        canvas.panel(box.inset(-4, 0), _DEEP, 18)
    stars = [_player(canvas, plate, view, state, seat) for seat, plate in enumerate(plates)]
    # A finished round stays for its beat, and a game's last one for good.
    done = state.finished if view.beat or view.turn is None else None
    for seat, track in enumerate(tracks):
        _track(canvas, track, view, state, seat, (done or state).totals)
    if view.turn is None:
        celebrate(canvas, box.middle(box.w, 96), view)
    elif done:
        _deciding(canvas, middle.middle(250, middle.h), view, done, stars)
    elif state.finished:
        _last_round(canvas, middle, view, state.finished)
    elif view.shows_result and state.last and state.last.sum:
        sign(canvas, middle.middle(280, middle.h), written_sum(state.last.sum.parts), 32)


def _player(canvas: Canvas, box: Box, view: BoardView, state: TargetTwelve, seat: int) -> Box:
    """Returns the place of the star that the seat plays for."""
    stars = min(_MOST_STARS, max(state.target, state.scores[seat])) * (32 if box.w > 600 else 22)
    plate, rest = box.cut_left(min(box.w * 0.66, stars + 230), GAP)
    row = nameplate(canvas, plate, view, seat, spare=stars)
    star = _points(canvas, row, so_far(canvas, view, state), seat)
    if view.turn is None:
        return star
    role = rest.cut_right(min(rest.w, 200))[0].inset(0, 4)
    if seat == before(view, state).leader:
        sign(canvas, role, msg("Goes first"), 22)
    elif state.rolls_left is not None and canvas.motion.wait >= 1:
        sign(canvas, role, plural("{n} roll left", "{n} rolls left", state.rolls_left), 22, GOLD)
    return star


def _points(canvas: Canvas, box: Box, state: TargetTwelve, seat: int) -> Box:
    """A star for each point that the game takes, filled when it is won. Returns the next one."""
    score, stars = state.scores[seat], max(state.scores[seat], state.target)
    canvas.panel(box.inset(-1, 1), PAPER, box.h / 2)
    if stars > _MOST_STARS:
        star, words = box.cut_left(box.h, 4)
        canvas.sprite(star, icons.star)
        points = msg("{part} of {whole}", part=score, whole=state.target)
        canvas.text(points, words, 30, align="left", heavy=True)
        return star
    cells = box.columns(stars)
    for place, cell in enumerate(cells):
        if place < score:
            canvas.sprite(cell, icons.star)
        else:
            canvas.sprite(cell.inset(cell.w * 0.18), icons.star, WHITE)
    return cells[min(score, stars - 1)]


@lru_cache(maxsize=8)
def _spots(box: Box) -> list[Box]:
    """The bank, the twelve pads, and the open water where the crocodile lies."""
    beyond, row = box.cut_right(box.w * 0.095)
    cells = row.columns(TWELVE + 1)
    size = min(cells[0].w * 1.08, box.h * 0.62)
    spots = [
        Box.around(cell.centre[0], cell.centre[1] + box.h * (0.13 if number % 2 else -0.07), size)
        for number, cell in enumerate(cells)
    ]
    return [*spots, beyond.fitted()]


def _track(
    canvas: Canvas,
    box: Box,
    view: BoardView,
    state: TargetTwelve,
    seat: int,
    totals: tuple[int, ...],
) -> None:
    motion, spots, total = canvas.motion, _spots(box), totals[seat]
    size, old, moved = spots[0].w, before(view, state), thrown_by(view, seat)
    start = old.totals[seat] if moved else min(total, _OVER)
    stops = [spot.centre for spot in spots[start : min(total, _OVER) + 1]]
    # A deciding throw is run during the suspense, and slows as it nears its end.
    deciding = view.beat and view.beat.suspense
    share = 1 - (1 - motion.wait) ** 1.6 if deciding else motion.part(0, LANDS)
    (x, y), hops = hopping(stops, share, size * 0.45)
    here, landed = start + hops, hops == len(stops) - 1
    # The follower's pads that would beat the leader are gold, once the leader has stopped.
    now = old if state.finished else so_far(canvas, view, state)
    leader, chased = now.leader, now.rolls_left is not None
    to_beat = totals[leader] if chased and seat != leader else TWELVE
    _pads(canvas, spots, colour_of(view.players[seat]), here, landed, to_beat)
    stayed = moved and start == total
    if stayed and motion.wait < 1:
        x += math.sin(motion.wait * 70) * 2.5
    if here == _OVER:
        y += size * (0.5 * motion.part(0, 0.4) - 0.6 * motion.part(0.5, 1) - 0.25)
    counter = Box.around(x, y - size * 0.22, size * 1.2)
    if chased and seat == leader:
        flag = Box.around(x + size * 0.7, y - size * 0.72, size * 0.72)
        canvas.sprite(flag, _flag, colour_of(view.players[seat]))
    draw_player(canvas, counter, view.players[seat])
    _move_crocodile(canvas, spots, here, stayed)
    if here and landed:
        label = Box.around(x, spots[here].centre[1] + size * 0.45, size * 0.86, size * 0.5)
        over = here == _OVER
        sign(canvas, label, total if over else here, 28, RED if over else GOLD)


def _pads(
    canvas: Canvas, spots: list[Box], colour: Colour, here: int, landed: bool, to_beat: int
) -> None:
    passed = mix(colour, WHITE, 0.65)
    for number, spot in enumerate(spots[1:_OVER], 1):
        if number == TWELVE:
            canvas.sprite(spot.inset(-spot.w * 0.08), _target)
        else:
            colour = passed if number <= here else GOLD if number > to_beat else _PAD
            canvas.sprite(spot, _pad, colour)
        if number != here or not landed:
            canvas.text(number, spot.inset(spot.w * 0.14), spot.w * 0.5, heavy=True)


def _move_crocodile(canvas: Canvas, spots: list[Box], here: int, stayed: bool) -> None:
    """The crocodile snaps at whoever falls in. It creeps up on one who stays, and just misses."""
    motion, home = canvas.motion, spots[_OVER]
    if here == _OVER:
        if 0 < motion.beat < LANDS:
            canvas.sprite(home.inset(-14).moved(-10, -16), _splash)
        canvas.sprite(home.moved(0, home.h * 0.12), _crocodile, not 0.3 < motion.beat < 0.5)
    elif stayed:
        near = (min(home.centre[0], spots[here].right + home.w * 0.7), spots[here].centre[1])
        spot = along(home.centre, near, motion.wait - motion.part(0.3, 1))
        jaws = motion.wait < 1 and (motion.wait > 0.75 or int(motion.wait * 8) % 2 == 1)
        size = home.w * (1.4 if motion.beat < 0.5 else 1)
        canvas.sprite(Box.around(*spot, size), _crocodile, jaws)
    else:
        canvas.sprite(home, _crocodile, False)


def _deciding(canvas: Canvas, box: Box, view: BoardView, done: Round, stars: list[Box]) -> None:
    """The point swings between the two tracks, and then flies to whoever has won it."""
    motion, (x, y) = canvas.motion, box.centre
    if motion.wait < 1:
        swing = math.sin(motion.wait * math.tau * 2) * box.h * 0.9
        canvas.sprite(Box.around(x, y + swing, _PRIZE), icons.star)
        return
    canvas.panel(box, PAPER, 14, INK, 2)
    _totals(canvas, box.inset(6, 4), view, done)
    if done.winner is not None:
        for star in flying(canvas, box.centre, stars[done.winner].centre, _PRIZE):
            canvas.sprite(star, icons.star)


def _last_round(canvas: Canvas, box: Box, view: BoardView, done: Round) -> None:
    canvas.panel(box, PAPER, 14, INK, 2)
    label, results = box.inset(8, 4).cut_left(box.w * 0.36, 4)
    canvas.text(msg("Last round"), label, 22, rows=2, least=12)
    _totals(canvas, results, view, done)


def _totals(canvas: Canvas, box: Box, view: BoardView, done: Round) -> None:
    for seat, cell in enumerate(box.columns(2, 4)):
        ground = GREEN if seat == done.winner else RED if done.totals[seat] > TWELVE else BLUE
        canvas.panel(cell, mix(ground, WHITE, 0.5), 10)
        animal, total, mark = cell.inset(2, 0).columns(3)
        draw_player(canvas, animal, view.players[seat])
        canvas.text(done.totals[seat], total, 28, heavy=True)
        if seat == done.winner:
            canvas.sprite(mark.inset(3), icons.star)
        elif done.totals[seat] > TWELVE:
            canvas.sprite(mark, _crocodile, True)


def _suspense(old: TargetTwelve, state: TargetTwelve) -> float:
    if state.last and not state.last.move.is_roll:
        return _STAY_SECONDS
    return _DECIDING_SECONDS if state.finished else 0.0


def _mood(state: TargetTwelve, seat: int) -> Mood | None:
    if done := state.finished:
        return "cheer" if seat == done.winner else "calm" if done.winner is None else "groan"
    return "worry" if seat == state.turn and state.totals[seat] >= _WORRYING else None


BOARD = Board(_draw, _emblem, _world, mood=_mood, suspense=_suspense)
