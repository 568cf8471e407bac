"""A player as the screen shows one: an animal and a name."""

from display.art import icons
from display.art.animals import ANIMALS, feelings
from display.box import Box
from display.canvas import Canvas
from display.palette import GOLD, INK, PAPER
from display.pen import Pen
from display.views import Avatar, Mood

_MEDALS = {1: GOLD, 2: (214, 220, 232), 3: (226, 160, 108)}
#: Where the people of a side stand behind the thrower. There is room for three.
_SIDE_PLACES = ((0.27, 0.29), (0.73, 0.26), (0.24, 0.72))


def _portrait(pen: Pen, animal: str, computer: bool, mood: Mood) -> None:
    if animal in ANIMALS:
        ANIMALS[animal](pen, mood)
        feelings(pen, mood)
    else:
        icons.dice(pen)
    if computer:
        with pen.placed(80, 80, 40):
            icons.computer(pen)


def draw_player(canvas: Canvas, box: Box, player: Avatar) -> None:
    """The player's animal in its mood, with a small robot if the computer plays for it.

    A side's people stand together, with whoever has the dice in front.
    """
    mood = "asleep" if player.away else player.mood
    people, box = player.people, box.fitted()
    behind = [one for one in (*people[player.up + 1 :], *people[: player.up]) if not one.away]
    for person, place in zip(behind, _SIDE_PLACES, strict=False):
        spot = Box.around(*box.at(*place), box.w * 0.56)
        canvas.sprite(spot, _portrait, person.animal, person.computer, mood)
    if behind:
        box = Box.around(*box.at(0.62, 0.63), box.w * 0.76)
    canvas.sprite(box, _portrait, player.thrower.animal, player.thrower.computer, mood)


def draw_crowned(canvas: Canvas, box: Box, player: Avatar) -> None:
    """A winner. The crown stands a little above the box."""
    head = box.fitted()
    draw_player(canvas, head, player)
    canvas.sprite(Box.around(*head.at(0.5, 0.06), head.w * 0.46), icons.crown)


def draw_medal(canvas: Canvas, box: Box, place: int) -> None:
    box = box.fitted()
    canvas.panel(box, _MEDALS.get(place, PAPER), box.w / 2, INK, max(2, box.w * 0.06))
    canvas.text(place, box, box.w * 0.72, heavy=True)


def name_tag(canvas: Canvas, box: Box, player: Avatar, size: float = 26) -> None:
    """The animal, as tall as the box, and the name beside it."""
    picture, name = box.cut_left(box.h, 4)
    draw_player(canvas, picture, player)
    if name.w > 24:
        canvas.name(player.name, name, min(size, box.h * 0.78), "left")
