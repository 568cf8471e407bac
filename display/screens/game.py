"""A game: its board in its own world, under whose turn it is and above the last throw."""

from dataclasses import replace

from display.art.dice import draw_dice
from display.art.players import draw_player
from display.boards import board_of
from display.boards.parts import Board, draw_choice
from display.box import Box
from display.canvas import Canvas
from display.palette import GOLD, INK, TONES
from display.screens.buttons import buttons_width, draw_buttons
from display.screens.coach import draw_coach
from display.screens.frame import first_in_view
from display.screens.live import draw_trouble
from display.screens.quiz import draw_quiz, mood_in
from display.screens.scores import draw_changes, draw_tally
from display.screens.top_bar import draw_top_bar
from display.views import Buttons, Changes, Cheers, Coach, GameView, Mood, Quiz, ScoreCard
from rules import State

_GAP = 4
_TOP = 48
#: The bottom bar's height with the dice in it, and when the board draws them.
_WITH_DICE, _WITHOUT_DICE = 88, 58
_LESSON_BUTTONS = 44
_SIDE, _TALLY = 250, 112
#: Sizes in the bottom bar: of words that can be read across a table, and of a die.
_READABLE, _SMALLEST_DIE = 20, 60
#: How the thrower takes each kind of move.
_MOODS: dict[str, Mood] = {
    "score": "cheer",
    "bank": "cheer",
    "round": "cheer",
    "miss": "worry",
    "bust": "groan",
}


def draw(canvas: Canvas, box: Box, view: GameView) -> None:
    board = board_of(view.game)
    match view.beside:
        case Coach(best=best):
            view = replace(view, coach=view.beside, advised=best)
        case Changes(scores):
            view = replace(view, changes=scores)
        case Cheers(ribbon, tally):
            view = replace(view, ribbon=ribbon, tally=tally)
    match view.cover:
        case Quiz():
            view = replace(view, quiz=view.cover)
        case ScoreCard(earlier):
            view = replace(view, card=True, earlier=earlier)
    view = _with_moods(view, board)
    top, box = box.cut_top(_TOP, _GAP)
    if view.quiz:
        canvas.part(top, draw_top_bar, view, view.waiting)
        draw_quiz(canvas, box, view.quiz, view.buttons, view.mover)
        return
    carded = board.card if view.card else None
    dice_below = bool(view.dice.faces) and not board.shows_dice and not carded
    # Before the first move there is nothing to tell, and the bottom bar says what to do.
    waiting_below = not (view.said or dice_below or view.tray)
    canvas.part(top, draw_top_bar, view, "" if waiting_below or view.tray else view.waiting)
    told = view.waiting if waiting_below else view.said
    # A finished game's picture has nothing to put in the bottom bar.
    if told or dice_below or view.buttons != Buttons():
        height = _WITHOUT_DICE if board.shows_dice or carded else _WITH_DICE
        bar, box = _buttons(canvas, box, view, height)
        _last_move(canvas, bar, view, told, dice_below)
    box = _side_panel(canvas, box, view)
    if view.choices and not board.shows_choices:
        row, box = box.cut_bottom(52, _GAP)
        _choices(canvas, row, view)
    (carded or board.draw)(canvas, box.moved(canvas.motion.shake * 7, 0), view, view.state)


def _with_moods(view: GameView, board: Board) -> GameView:
    """The view with each animal reacting to the last move."""
    state = view.state
    if not isinstance(state, State):
        return view

    def mood(seat: int) -> Mood:
        if view.quiz:
            return mood_in(view.quiz)
        if state.over:
            return "cheer" if seat in state.winners else "calm"
        if special := board.mood(state, seat):
            return special
        last = state.last
        return _MOODS.get(last.kind, "calm") if last and last.seat == seat else "calm"

    # Latecomers take the last seats, and have none while their joining is undone.
    seated = list(view.players)
    while len(seated) - 1 in state.unseated:
        seated.pop()
    players = (
        replace(player, mood=mood(seat), away=player.away or seat in state.away)
        for seat, player in enumerate(seated)
    )
    return replace(view, players=tuple(players))


def _buttons(canvas: Canvas, box: Box, view: GameView, height: float) -> tuple[Box, Box]:
    """Returns the rest of the bottom bar, and the space above it."""
    if view.step:  # a lesson's words need the whole width
        buttons, box = box.cut_bottom(_LESSON_BUTTONS, _GAP)
        bar, box = box.cut_bottom(min(height + 12, _WITH_DICE - 8), _GAP)
    else:
        bar, box = box.cut_bottom(height, _GAP)
        width = buttons_width(canvas, view.buttons, height)
        buttons, bar = bar.cut_right(width, _GAP if width else 0)
    canvas.part(buttons, draw_buttons, view.buttons)
    return bar, box


def _last_move(canvas: Canvas, box: Box, view: GameView, words: str, with_dice: bool) -> None:
    """Who threw, the dice as the table read them, and what they did."""
    if not (words or with_dice):
        return
    canvas.panel(
        box, GOLD if view.urgent and words == view.waiting else TONES[view.tone], 16, INK, 2
    )
    box = box.inset(5, 3)
    count = len(view.dice.faces) if with_dice else 0
    # The words get what they need to be read on three lines, unless the dice would be small.
    needed = canvas.measure(words, box._replace(w=9999), _READABLE)[0] / 2.6 + 24
    room = max(box.w - min(max(needed, 130), box.w * 0.55) * bool(words), count * _SMALLEST_DIE)
    dice_width = min(count * box.h * 1.08, room)
    last = view.state.last if isinstance(view.state, State) else None
    # The turn may have passed, so the animal says whose throw it was.
    seat = last.seat if last and view.said and None not in view.dice.faces else view.turn
    if seat is not None and seat < len(view.players) and room - dice_width >= 44:
        animal, box = box.cut_left(min(box.h * 0.9, room - dice_width), 3)
        draw_player(canvas, animal.moved(0, -canvas.motion.hop() * 5), view.players[seat])
    if count:
        dice, box = box.cut_left(dice_width, 2)
        draw_dice(canvas, dice, view.dice, named=True, most_rows=1)
    canvas.text(words, box.inset(5, 0), 28, align="left", rows=6, least=11)


def _side_panel(canvas: Canvas, box: Box, view: GameView) -> Box:
    """Returns the space that is left for the board."""
    side, rest = box.cut_right(_SIDE, _GAP + 2)
    if view.tray:
        draw_trouble(canvas, side, view.waiting, view.tray)
    elif view.changes:
        canvas.part(side, draw_changes, view.changes)
    elif view.coach:
        canvas.part(side, draw_coach, view.coach)
    elif view.tally:
        side, rest = box.cut_right(_TALLY, _GAP + 2)
        canvas.part(side, draw_tally, view.players, view.tally)
    else:
        return box
    return rest


def _choices(canvas: Canvas, box: Box, view: GameView) -> None:
    """For a board that does not draw its own: the few round the one that is pointed at."""
    shown = min(len(view.choices), 5)
    first = first_in_view(view.choice or 0, shown, len(view.choices))
    for index, cell in enumerate(box.columns(shown, _GAP), first):
        words = draw_choice(canvas, cell, view, index)
        canvas.text(view.choices[index], words, 26, heavy=True, rows=2, least=11)
