"""The Pi's header, with what the default settings put on each pin."""

from pi.rig import wiring
from pi.settings import Settings
from tools.drawings.svg import GREY, INK, Drawing, Point

#: The header's pin for each GPIO (BCM) number.
HEADER = {
    2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21, 10: 19, 11: 23, 12: 32, 13: 33, 14: 8,
    15: 10, 16: 36, 17: 11, 18: 12, 19: 35, 20: 38, 21: 40, 22: 15, 23: 16, 24: 18, 25: 22, 26: 37,
    27: 13,
}  # fmt: skip
COLOURS = {"roll": "#2a9d45", "stay": "#e8b500", "hold": "#d6382b"}
#: One pin takes one socket, so each part has a ground pin of its own.
GROUNDS = {
    "ROLL button": 30, "STAY button": 25, "HOLD button": 34,
    "ROLL lamp": 20, "STAY lamp": 14, "HOLD lamp": 39, "tray light": 9,
}  # fmt: skip
#: The pins that a Touch Display 2's plug covers, and their wires' colours.
DISPLAY_PINS = {2: "#d6382b", 4: GREY, 6: INK}
_ROW, _END = 34, 400


def _place(pin: int) -> Point:
    return (-17 if pin % 2 else 17), _ROW * ((pin - 1) // 2)


def draw() -> str:
    sheet, wired = Drawing(900, 790, (450, 90)), wiring(Settings())
    sheet.text((0, -66), "Wiring, with the default pins", size=18)
    sheet.text((0, -38), "Seen from above. Pin 1 is at the end furthest from the USB sockets.")
    sheet.box(-36, -19, 36, 19 * _ROW + 19, "#eee")
    fills = dict.fromkeys(GROUNDS.values(), INK) | DISPLAY_PINS
    for parts, kind, symbol in ((wired.buttons, "button", _button), (wired.lamps, "lamp", _lamp)):
        for name, gpio in parts.items():
            fills[HEADER[gpio]], part = COLOURS[name], f"{name.upper()} {kind}"
            x, y = _place(HEADER[gpio])
            side = 1 if x > 0 else -1
            sheet.line((x, y), (side * 280, y), colour=COLOURS[name], width=3)
            sheet.text((side * 150, y - 11), f"{part}: GPIO {gpio}")
            symbol(sheet, side, y, COLOURS[name])
            sheet.dot((side * _END, y), 13, INK)
            sheet.text((side * _END, y), str(GROUNDS[part]), size=12, colour="white")
            x, y = _place(GROUNDS[part])
            sheet.text((2.6 * x, y), f"ground for the {part}", "start" if x > 0 else "end")
    sheet.box(44, -13, 300, 2 * _ROW + 13, "#eee")
    plug = ("5 V: the red wire", "the Touch Display 2's plug", "ground: the black wire")
    for pin, words in zip(DISPLAY_PINS, plug, strict=True):
        sheet.text((54, _place(pin)[1]), words, "start")
    if wired.tray_light:
        fills[HEADER[wired.tray_light]] = "#2670c9"
        _tray_light(sheet, wired.tray_light)
    for pin in range(1, 41):
        sheet.dot(_place(pin), 13, fills.get(pin, "white"))
        ink = GREY if pin not in fills else INK if fills[pin] == COLOURS["stay"] else "white"
        sheet.text(_place(pin), str(pin), size=12, colour=ink)
    notes = (
        "Only the three buttons are needed.",
        "A black number at a wire's end is its ground pin.",
        "A lamp is a plain LED behind 330 Ω,",
        "with its long leg toward the pin.",
        "Never put 5 V or 12 V on a GPIO pin.",
    )
    for row, note in enumerate(notes):
        sheet.text((70, 356 + 19 * row), note, "start", 14)
    return str(sheet)


def _button(sheet: Drawing, side: int, y: float, colour: str) -> None:
    sheet.line((side * 320, y), (side * _END, y), width=3)
    sheet.line((side * 276, y - 8), (side * 324, y - 8), width=2.5)
    sheet.box(side * 290, y - 17, side * 310, y - 9, colour)
    for x in (280, 320):
        sheet.dot((side * x, y), 4, "white")


def _lamp(sheet: Drawing, side: int, y: float, colour: str) -> None:
    sheet.line((side * 280, y), (side * _END, y), width=3)
    sheet.box(side * 276, y - 9, side * 324, y + 9, "white")
    sheet.text((side * 300, y), "330 Ω", size=12)
    sheet.shape((side * 352, y - 10), (side * 352, y + 10), (side * 372, y), fill=colour)
    sheet.line((side * 372, y - 10), (side * 372, y + 10), width=3)


def _tray_light(sheet: Drawing, gpio: int) -> None:
    signal, ground = _place(HEADER[gpio]), _place(GROUNDS["tray light"])
    top, bottom = ground[1] - 26, signal[1] + 26
    sheet.line(signal, (-230, signal[1]), colour="#2670c9", width=3)
    sheet.line(ground, (-230, ground[1]), width=3)
    sheet.text((-135, signal[1] - 11), f"tray light: GPIO {gpio}")
    sheet.text((-135, ground[1] - 11), "ground")
    for x, colour in ((-370, "#d6382b"), (-340, INK)):
        sheet.line((x, top - 50), (x, bottom + 50), colour=colour, width=3)
    for upper, lower, fill, lines in (
        (top - 95, top - 50, "#eee", ("its own 5 V", "USB supply")),
        (top, bottom, "#dce9f8", ("MOSFET", "switch module", "(3.3 V logic)")),
        (bottom + 50, bottom + 95, "#fff6cc", ("white 5 V", "LED strips")),
    ):
        sheet.box(-420, upper, -230, lower, fill)
        for row, words in enumerate(lines):
            middle = (upper + lower) / 2 + 17 * (row - (len(lines) - 1) / 2)
            sheet.text((-340, middle), words)
    sheet.text((-236, ground[1]), "GND", "end", 11)
    sheet.text((-236, signal[1]), "SIG", "end", 11)
    for y in (top - 25, bottom + 25):
        sheet.text((-382, y), "+")
        sheet.text((-328, y), "−")
