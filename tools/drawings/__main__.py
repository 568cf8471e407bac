"""`python -m tools.drawings` writes the build guide's drawings into docs/pictures."""

from pathlib import Path

from tools.drawings import box, wiring

FOLDER = Path(__file__).parents[2] / "docs/pictures"
DRAWINGS = {"wiring.svg": wiring.draw, "box-section.svg": box.section, "box-plan.svg": box.plan}

if __name__ == "__main__":
    for name, draw in DRAWINGS.items():
        (FOLDER / name).write_text(draw(), "utf-8")
        print(FOLDER / name)
