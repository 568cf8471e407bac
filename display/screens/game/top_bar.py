"""A game's top bar: whose turn it is, what they are up against, and what the table waits for."""

from dataclasses import replace
from typing import NamedTuple

from display.art import icons
from display.art.players import draw_crowned, draw_player
from display.box import Box
from display.canvas import Canvas
from display.palette import GOLD, INK, MIST, NIGHT, PAPER, RED, WHITE, Colour, colour_of, mix
from display.screens.frame import draw_ribbon, draw_steps
from display.views import Avatar, Cheers, GameView, Quiz
from rules.keeping import KeepingState
from rules.messages import msg

_GAP = 4


class _Title(NamedTuple):
    words: str
    colour: Colour
    #: Whoever has the dice, or a lone winner.
    player: Avatar | None
    crowned: bool = False


def draw_top_bar(canvas: Canvas, box: Box, view: GameView, waiting: str) -> None:
    state = view.state
    # What the state says of its mover is not for a thrower whose turn has passed.
    current = (not view.beat or state.mid_turn) and not view.urgent
    # A hint could give away the answer to a sum.
    hint = state.hint if current and not (isinstance(view.cover, Quiz) or view.title) else ""
    if view.step:
        steps, box = box.cut_right(120, _GAP)
        canvas.panel(steps, NIGHT, 16)
        draw_steps(canvas, steps, *view.step)
    elif (
        current and isinstance(state, KeepingState) and state.hand and state.throws_left is not None
    ):
        throws, box = box.cut_right(84, _GAP)
        canvas.part(throws, _throws_left, state.throws_left)
    ribbon = view.beside.ribbon if isinstance(view.beside, Cheers) else ""
    canvas.part(box, _bar, _title_of(view), ribbon, hint, waiting, view.urgent)


def _title_of(view: GameView) -> _Title:
    if mover := view.mover:
        words = view.title or msg("{name}'s turn", name=mover.thrower.name)
        return _Title(words, colour_of(mover), replace(mover.thrower, mood=mover.mood))
    winners = view.state.winners
    winner = view.players[winners[0]] if len(winners) == 1 else None
    return _Title(view.title or view.state.verdict, GOLD, winner, crowned=True)


def _bar(
    canvas: Canvas, box: Box, title: _Title, ribbon: str, hint: str, waiting: str, urgent: bool
) -> None:
    aside = [words for words in (ribbon, hint, waiting) if words]
    size = 20 if hint and waiting else 24
    wanted = max(
        (canvas.measure(words, box, size, heavy=True)[0] + 30 for words in aside), default=0
    )
    wanted += box.h * bool(ribbon)
    needed = canvas.measure(title.words, box, 38, heavy=True)[0] + box.h + 30
    name, rest = box.cut_left(min(needed, max(box.w * 0.42, box.w - wanted - _GAP)), _GAP)
    _title(canvas, name, title)
    note, _ = rest.cut_right(min(wanted, rest.w))
    if ribbon:
        draw_ribbon(canvas, note, ribbon)
    elif aside:
        _notes(canvas, note, hint, waiting, urgent)


def _title(canvas: Canvas, box: Box, title: _Title) -> None:
    canvas.panel(box, title.colour, 16, INK, 2)
    portrait, words = box.inset(4).cut_left(box.h, 6)
    canvas.panel(portrait, mix(title.colour, WHITE, 0.7), 12)
    if not title.player:
        canvas.sprite(portrait, icons.trophy)
    elif title.crowned:
        draw_crowned(canvas, portrait.inset(2).moved(0, 3), title.player)
    else:
        draw_player(canvas, portrait.inset(-2), title.player)
    words = words._replace(w=words.w - 6).moved(0, -1)
    canvas.text(title.words, words, 38, align="left", heavy=True, rows=3, least=12)


def _notes(canvas: Canvas, box: Box, hint: str, waiting: str, urgent: bool) -> None:
    canvas.panel(box, GOLD if urgent else NIGHT, 16, RED if urgent else None)
    words = box.inset(12, 2)
    if hint and waiting and canvas.measure(waiting, words.inset(-99, 0), 15)[0] <= words.w:
        upper, lower = words.rows(2)
        canvas.text(hint, upper, 21, WHITE, heavy=True, least=10)
        canvas.text(waiting, lower, 19, MIST)
    else:
        ink = INK if urgent else WHITE
        canvas.text(waiting or hint, words, 24, ink, heavy=True, rows=3, least=11)


def _throws_left(canvas: Canvas, box: Box, throws: int) -> None:
    canvas.panel(box, PAPER if throws else MIST, 16, INK, 2)
    cup, number = box.inset(7, 5).columns(2)
    canvas.sprite(cup, icons.cup)
    canvas.text(throws, number, 36, heavy=True)
