"""`python -m tools.drawings` writes the guide's drawings and cut files, and the family's card."""

from pathlib import Path

from tools.drawings import box, card, cut, exploded, rooms, wiring

FOLDER = Path(__file__).parents[2] / "docs/pictures"
CUT_FOLDER = FOLDER.with_name("cut")
CARD = FOLDER.with_name("card.pdf")
DRAWINGS = {
    "wiring.svg": wiring.draw,
    "box-exploded.svg": exploded.draw,
    "box-section.svg": box.section,
    "box-plan.svg": box.plan,
    "seats.svg": rooms.seats,
    "laptop.svg": rooms.laptop,
}

if __name__ == "__main__":
    for name, draw in DRAWINGS.items():
        (FOLDER / name).write_text(draw(), "utf-8", newline="\n")
        print(FOLDER / name)
    cut.main([str(CUT_FOLDER)])
    card.write(CARD)
    print(CARD)
