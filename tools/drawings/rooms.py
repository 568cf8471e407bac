"""Two set-ups seen from the side: a laptop with a phone, and the box among its players. In mm."""

from tools.drawings.box import INSIDE, LOWEST, PANE, RIM, TRAY
from tools.drawings.laser_box import LaserBox
from tools.drawings.svg import GREY, INK, Drawing, Point

#: The height of a coffee table, and an estimate of a six-year-old's eyes on a low stool.
STAND_ON, CHILDS_EYES = 400, 820
FEET = 6

_WOOD, _PALE, _BLUE, _SIGHT = "#d9b382", "#f0dfc4", "#2670c9", "#e08a00"


def _die(sheet: Drawing, x: float, y: float, size: float = 16) -> None:
    sheet.box(x, y - size, x + size, y, "white")
    sheet.dot((x + size / 2, y - size / 2), 2, INK)


def _label(sheet: Drawing, at: Point, *lines: str, anchor: str = "middle", step: int = 22) -> None:
    for row, words in enumerate(lines):
        sheet.text((at[0], at[1] + step * row), words, anchor, 15)


def laptop() -> str:
    sheet = Drawing(900, 470, (60, 400), 0.9)
    sheet.box(-50, 0, 910, 14, _WOOD)
    for book, colour in enumerate(("#c96", "#69c", "#9b6", "#c66", "#97b", "#db5", "#6ab")):
        sheet.box(4 * (book % 3), -40 * book - 40, 150 + 4 * (book % 3), -40 * book, colour)
    sheet.shape((305, -286), (185, -4), (425, -4), fill="#eef5fc", edge="none")
    sheet.box(10, -286, 290, -280, _PALE)
    sheet.box(20, -316, 140, -286, "#c66")
    sheet.box(170, -297, 320, -286, "#333")
    sheet.dot((305, -285), 4, _BLUE)
    for edges in ((185, -4, 425, 0), (181, -34, 185, 0), (425, -34, 429, 0)):
        sheet.box(*edges, "#2a7d45")
    for x in (255, 335):
        _die(sheet, x, -4, 20)
    sheet.measure((455, -286), (455, 0), "25 to 40 cm")

    sheet.shape((590, 0), (890, 0), (870, -20), (610, -20), fill="#ccc")
    sheet.box(610, -200, 870, -20, "#333")
    sheet.box(620, -190, 860, -30, "#27335f")
    sheet.text((740, -158), "Real dice", size=22, colour="white")
    sheet.box(680, -130, 800, -48, "#2a7d45")
    for x, y in ((705, -90), (752, -66)):
        _die(sheet, x, y, 20)
    sheet.line((170, -292), (156, -292), (156, -345), (740, -345), (740, -200), colour=GREY, dash=5)

    _label(sheet, (40, -408), "A phone or a webcam looks straight down,", anchor="start")
    _label(sheet, (40, -386), "from a stand, or a board weighted with books.", anchor="start")
    _label(sheet, (620, -362), "USB lead, or Wi-Fi")
    _label(sheet, (305, 40), "A tray, or the lid of a box")
    _label(sheet, (740, 40), "Space, S and H are the buttons")
    return str(sheet)


def seats() -> str:
    box, sheet = LaserBox(LOWEST), Drawing(900, 600, (470, 550), 0.42)
    glass = -(STAND_ON + FEET + box.thickness + box.top + PANE)
    front, back = -INSIDE[1] / 2 - box.thickness, box.thickness - box.console[0]
    sheet.line((-1080, 0), (990, 0), width=2)
    sheet.box(-300, -STAND_ON, 380, 30 - STAND_ON, _WOOD)
    for leg in (-280, 320):
        sheet.box(leg, 30 - STAND_ON, leg + 40, 0, _WOOD)
    sheet.box(front, glass + PANE, back, -STAND_ON - FEET, _PALE)
    sheet.box(-TRAY[1] / 2, glass - RIM, TRAY[1] / 2, glass, "#bfe3f2")
    _die(sheet, 20, glass)
    _, y, z = box.screen_centre
    screen = (-y, glass - (z - box.top - PANE))
    sheet.box(-y, screen[1] - 75, 40 - y, glass + PANE, _WOOD)
    sheet.box(-y - 8, screen[1] - 60, -y, screen[1] + 60, "#333")

    x, eyes = -480, -CHILDS_EYES
    sheet.box(x - 150, -300, x + 90, 0, _PALE)
    body = ((x - 40, eyes + 90), (x - 60, -335), (x + 150, -335), (x + 160, -20))
    sheet.line(*body, colour=_BLUE, width=22)
    sheet.dot((x - 30, eyes), 33, "#f3cfa8")
    sheet.dot((x + 15, eyes), 2.5, INK)
    for seen in (screen, (20, glass - 16)):
        sheet.line((x + 15, eyes), seen, colour=_SIGHT, dash=5)

    sheet.box(620, -520, 960, 0, _PALE)
    sheet.box(760, -1120, 790, -560, "#333")
    sheet.box(700, -560, 850, -520, "#555")
    lead = ((back, -430), (420, -430), (480, -10), (560, -10), (600, -640), (760, -640))
    sheet.line(*lead, colour=GREY, width=3)

    sheet.measure((-760, glass), (-760, 0), f"glass at {round(-glass, -1):.0f}", -1)
    sheet.measure((-200, 30 - STAND_ON), (-200, 0), f"a coffee table, {STAND_ON} high")
    _label(sheet, (0, -1240), "The lowest box, from the side (mm)")
    _label(sheet, (120, -960), "The screen stands", "behind the tray.", step=46)
    _label(
        sheet, (730, -1120), "Or use a television,", "on a long HDMI lead.", anchor="end", step=46
    )
    return str(sheet)
