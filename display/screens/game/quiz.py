"""Say it first: a sum as dice and numbers, and three answers as large as the buttons."""

from display.art import icons
from display.art.dice import draw_die
from display.art.players import draw_player
from display.box import Box
from display.canvas import Canvas
from display.palette import BLUE, GREEN, INK, PAPER, SAND, SLATE, TONES, WHITE, mix
from display.screens.buttons import draw_buttons
from display.views import Avatar, Buttons, Mood, Quiz
from rules import Face

#: Widths beside a die's: of a sign, and of the answer's box.
_SIGN, _ANSWER = 0.55, 1.3
#: More pips than this are not counted out one by one.
_MOST_COUNTED = 24


def _is_wrong(quiz: Quiz) -> bool:
    return quiz.answer is not None and quiz.picked not in (None, quiz.answer)


def mood_in(quiz: Quiz) -> Mood:
    """Nobody groans at a wrong answer."""
    return "calm" if quiz.answer is None or _is_wrong(quiz) else "cheer"


def draw_quiz(canvas: Canvas, box: Box, quiz: Quiz, buttons: Buttons, asked: Avatar | None) -> None:
    asking = quiz.answer is None and not quiz.remark
    below, box = box.cut_bottom(112 if asking else 54, 6)
    canvas.part(below, draw_buttons, buttons, 64 if asking else 27)
    ground = PAPER if asking else mix(BLUE, WHITE, 0.78) if _is_wrong(quiz) else TONES["good"]
    canvas.panel(box, ground, 18, INK, 2)
    question, row = box.inset(16, 8).cut_top(62)
    canvas.text(quiz.question, question, 44, heavy=True, rows=2)
    if not asking:
        remark, row = row.cut_bottom(92, 2)
        _remark(canvas, remark, quiz, asked)
        if _is_wrong(quiz):
            beads, row = row.cut_bottom(40, 2)
            _count_out(canvas, beads, quiz)
    _sum(canvas, row, quiz)


def _sum(canvas: Canvas, box: Box, quiz: Quiz) -> None:
    start = () if quiz.start is None else (quiz.start,)
    terms: tuple[int | Face | None, ...] = (*start, *quiz.dice.faces, *quiz.terms)
    between = _SIGN if quiz.sign else 0.1
    across = len(terms) * (1 + between) - between + _SIGN + _ANSWER
    size = min(box.h - 10, 170, box.w / across)
    row = box.middle(size * across, size)
    for place, term in enumerate(terms, 1):
        last = place == len(terms)
        cell, row = row.cut_left(size)
        sign, row = row.cut_left(size * (_SIGN if last else between))
        if isinstance(term, int):
            canvas.text(term, cell, size * 0.8, heavy=True)
        else:
            draw_die(canvas, cell.moved(0, -canvas.motion.hop(place) * 8), term, quiz.dice.quilt)
        canvas.text("=" if last else quiz.sign, sign, size * 0.62, heavy=True)
    right = quiz.answer is not None and not _is_wrong(quiz)
    canvas.panel(row, GREEN if right else WHITE, size * 0.2, INK, 4)
    canvas.text(
        "?" if quiz.answer is None else quiz.answer, row.inset(10, 0), size * 0.75, heavy=True
    )
    if right:
        canvas.sprite(Box.around(row.right - 6, row.y + 4, size * 0.42), icons.star)


def _remark(canvas: Canvas, box: Box, quiz: Quiz, asked: Avatar | None) -> None:
    picture, box = box.cut_left(box.h, 10)
    if _is_wrong(quiz):
        canvas.sprite(picture, icons.coach)
        picked, box = box.cut_right(84, 10)
        picked = picked.middle(84, 62)
        canvas.panel(picked, SAND, 14)
        canvas.text(quiz.picked, picked.inset(8, 0), 40, SLATE)
        canvas.line([picked.at(0.16, 0.84), picked.at(0.84, 0.16)], SLATE, 3)
    elif asked:
        draw_player(canvas, picture.moved(0, -canvas.motion.hop() * 10), asked)
    canvas.text(quiz.remark, box, 36, heavy=True, rows=3)


def _count_out(canvas: Canvas, box: Box, quiz: Quiz) -> None:
    """A numbered bead for each pip, counting on from the start, in a colour for each die."""
    values = [face.value for face in quiz.dice.faces if face]
    if quiz.sign == "−" or quiz.terms or not 0 < sum(values) <= _MOST_COUNTED:
        return
    dice = [die for die, value in enumerate(values) for _ in range(value)]
    cells = box.middle(len(dice) * (box.h + 2), box.h).columns(len(dice), 2)
    for number, (die, cell) in enumerate(zip(dice, cells, strict=True), (quiz.start or 0) + 1):
        bead = cell.fitted()
        canvas.panel(bead, (BLUE, WHITE)[die % 2], bead.w / 2, INK, 2)
        canvas.text(number, bead.inset(4), 22, heavy=True)
