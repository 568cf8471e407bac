"""A game: its board in its own world, under whose turn it is and above the last throw."""

from dataclasses import replace

from display.art.dice import advice, draw_dice
from display.art.players import draw_player
from display.boards import board_of
from display.boards.beat import LANDS
from display.boards.parts import Board, draw_choice
from display.box import Box
from display.canvas import Canvas
from display.events import Pick
from display.palette import GOLD, INK, TONES, Colour
from display.screens.buttons import buttons_width, draw_buttons
from display.screens.frame import first_in_view
from display.screens.game.coach import draw_coach
from display.screens.game.quiz import draw_quiz, mood_in
from display.screens.game.top_bar import draw_top_bar
from display.screens.live import draw_trouble
from display.screens.scores import draw_changes, draw_tally
from display.screens.tumble import draw_tumble
from display.views import (
    Avatar,
    Buttons,
    Changes,
    Coach,
    Dice,
    GameView,
    Mood,
    Quiz,
)
from rules.messages import msg

_GAP = 4
_TOP = 48
#: The bottom bar's height with the dice in it, and when the board draws them.
_WITH_DICE, _WITHOUT_DICE = 88, 58
_LESSON_BUTTONS = 44
_SIDE, _TALLY = 250, 112
#: Words of this size can be read across a table.
_READABLE = 20
#: To leave room for the words, a die may shrink to this share of the bottom bar's height.
_SMALLEST_DIE = 0.73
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
    view = _at_this_moment(canvas, view, board)
    top, box = box.cut_top(_TOP, _GAP)
    if isinstance(view.cover, Quiz):
        draw_top_bar(canvas, top, view, view.waiting)
        draw_quiz(canvas, box, view.cover, view.buttons, view.mover)
        return
    carded = board.card if view.cover else None
    # Once the next player is called, the last throw leaves the board for the bottom bar.
    on_board = board.shows_dice and (view.shows_result or view.urgent or None in view.dice.faces)
    below = Dice() if on_board or carded else view.dice
    # Before the first move there is nothing to tell, and the bottom bar says what to do.
    waiting_below = not (view.said or below.faces or view.tray or view.beat)
    draw_top_bar(canvas, top, view, "" if waiting_below or view.tray else view.waiting)
    told = view.waiting if waiting_below else view.said
    # A finished game's picture has nothing to put in the bottom bar.
    bar = None
    if told or below.faces or view.buttons != Buttons() or view.beat:
        height = _WITHOUT_DICE if board.shows_dice or carded else _WITH_DICE
        bar, box = _buttons(canvas, box, view, height)
        if not canvas.motion.hopping:
            _last_move(canvas, bar, view, told, below)
    box = _side_panel(canvas, box, view)
    if not board.shows_choices and _offers_choices(view):
        row, box = box.cut_bottom(52, _GAP)
        _choices(canvas, row, view)
    if board.shows_dice and not on_board:
        view = replace(view, dice=replace(view.dice, faces=(), kept=()))
    (carded or board.draw)(canvas, box.moved(canvas.motion.shake * 7, 0), view, view.state)
    if bar and canvas.motion.hopping:
        # Its dice hop out over the board, whose parts must not be copied with them in.
        _last_move(canvas, bar, view, told, below)
    if isinstance(view.beside, Coach):
        _mark_advice(canvas, view.beside)
    draw_tumble(canvas, box, view.dice)


def _mark_advice(canvas: Canvas, coach: Coach) -> None:
    """The coach's owl sits on the choice that it would take, wherever the board has put that."""
    for box, event in canvas.targets:
        if isinstance(event, Pick) and event.index == coach.best:
            canvas.sprite(Box.around(box.right - 5, box.y + 5, 22), advice)


def _at_this_moment(canvas: Canvas, view: GameView, board: Board) -> GameView:
    """The view with the animals' moods, and without what may not be seen yet, or any longer."""
    state, dice = view.state, view.dice
    # Latecomers take the last seats, and have none while their joining is undone.
    seated = list(view.players)
    while len(seated) - 1 in state.unseated:
        seated.pop()
    players = tuple(
        replace(
            player, mood=_mood(canvas, view, board, seat), away=player.away or seat in state.away
        )
        for seat, player in enumerate(seated)
    )
    view = replace(view, players=players)
    if dice.tumbling:
        kept = tuple(dice.faces[place] for place in dice.kept)
        lying = Dice(kept, dice.quilt, kept=tuple(range(len(kept))), tumbling=dice.tumbling)
        view = replace(view, dice=lying, said="", tone="plain")
    if canvas.motion.wait < 1:
        view = replace(view, said=msg("Wait for it…"), tone="plain", waiting="")
    if view.beat and state.turn != view.turn:
        view = replace(view, beside=None, choice=None)
    return view


def _mood(canvas: Canvas, view: GameView, board: Board, seat: int) -> Mood:
    state = view.state
    if isinstance(view.cover, Quiz):
        return mood_in(view.cover)
    if canvas.motion.wait < 1:
        return "worry"
    if state.over and canvas.motion.beat >= LANDS and seat in state.winners:
        return "cheer"
    if view.turn is None:
        return "calm"
    if special := board.mood(state, seat):
        return special
    last = state.last
    return _MOODS.get(last.kind, "calm") if last and last.seat == seat else "calm"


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


def _last_move(canvas: Canvas, box: Box, view: GameView, words: str, dice: Dice) -> None:
    """Who threw, the dice as the table read them, and what they did."""
    if not (words or dice.faces):
        return
    last = view.state.last
    # The turn may have passed, so the animal says whose throw it was.
    seat = last.seat if last and view.said and None not in dice.faces else view.turn
    player = view.players[seat] if seat is not None and seat < len(view.players) else None
    ground = GOLD if view.urgent and words == view.waiting else TONES[view.tone]
    if canvas.motion.hopping:
        _told(canvas, box, player, dice, words, ground)
    else:
        canvas.part(box, _told, player, dice, words, ground)


def _told(
    canvas: Canvas, box: Box, player: Avatar | None, dice: Dice, words: str, ground: Colour
) -> None:
    canvas.panel(box, ground, 16, INK, 2)
    box = box.inset(5, 3)
    count = len(dice.faces)
    # The words get what they need to be read on three lines, unless the dice would be small.
    needed = canvas.measure(words, box._replace(w=9999), _READABLE)[0] * 32 / box.h + 24
    for_words = min(max(needed, 130), box.w * 0.55) * bool(words)
    room = max(box.w - for_words, count * box.h * _SMALLEST_DIE)
    dice_width = min(count * box.h * 1.08, room)
    if player and room - dice_width >= box.h * 0.54:
        animal, box = box.cut_left(min(box.h * 0.9, room - dice_width), 3)
        draw_player(canvas, animal.moved(0, -canvas.motion.hop() * 5), player)
    if count:
        row, box = box.cut_left(dice_width, 2)
        draw_dice(canvas, row, dice, named=True, most_rows=1)
    canvas.text(words, box.inset(5, 0), 28, align="left", rows=6, least=11)


def _side_panel(canvas: Canvas, box: Box, view: GameView) -> Box:
    """Returns the space that is left for the board."""
    side, rest = box.cut_right(_SIDE, _GAP + 2)
    if view.tray:
        draw_trouble(canvas, side, view.waiting, view.tray)
    elif isinstance(view.beside, Changes):
        canvas.part(side, draw_changes, view.beside.scores)
    elif isinstance(view.beside, Coach):
        canvas.part(side, draw_coach, view.beside)
    elif view.beside and view.beside.tally:
        side, rest = box.cut_right(_TALLY, _GAP + 2)
        canvas.part(side, draw_tally, view.players, view.beside.tally)
    else:
        return box
    return rest


def _offers_choices(view: GameView) -> bool:
    """A lone STAY or HOLD has its own buttons."""
    state = view.state
    return state.turn == view.turn and any(choice != state.stop for choice in state.choices)


def _choices(canvas: Canvas, box: Box, view: GameView) -> None:
    """For a board that does not draw its own: the few round the one that is pointed at."""
    choices = view.state.choices
    shown = min(len(choices), 5)
    first = first_in_view(view.choice or 0, shown, len(choices))
    for index, cell in enumerate(box.columns(shown, _GAP), first):
        words = draw_choice(canvas, cell, view, index)
        canvas.text(view.state.label_of(choices[index]), words, 26, heavy=True, rows=2, least=11)
