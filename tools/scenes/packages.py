"""The Debian packages that the drawings take typefaces, symbols and photographs from.

sudo apt-get install $(python -m tools.scenes.packages)
"""

import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Sources(NamedTuple):
    #: Packages of fonts, less their `fonts-`.
    text: tuple[str, ...]
    #: Each package of symbols, with the first and last code point of a range to take from it.
    symbols: tuple[tuple[str, int, int], ...]
    #: Packages of photographs and textures.
    photographs: tuple[str, ...]
    #: Which of each ten pictures in `THINGS` to take.
    things: range


#: Photographs of single things, cut out: coins, food, toys and tools.
THINGS = "tuxpaint-stamps-default"

TRAINING = Sources(
    text=(
        *("adf-accanthis", "adf-gillius", "adf-universalis", "averia-sans-gwf", "b612"),
        *("bebas-neue", "cabin", "cantarell", "comfortaa", "comic-neue", "crosextra-caladea"),
        *("crosextra-carlito", "dejavu-core", "dosis", "freefont-ttf", "inconsolata", "jura"),
        *("kaushanscript", "lato", "league-spartan", "liberation", "lobster", "manrope"),
        *("oldstandard", "open-sans", "opendin", "oxygen", "play", "quicksand", "roboto-slab"),
        *("roboto-unhinted", "routed-gothic", "sil-andika", "tuffy", "urw-base35", "vollkorn"),
    ),
    symbols=(
        ("symbola", 0x2600, 0x27BF),  # weather, chess, card suits, stars and arrows
        ("symbola", 0x1F300, 0x1F6C5),  # animals, food, faces and vehicles
        ("noto-color-emoji", 0x1F300, 0x1F6C5),
        ("materialdesignicons-webfont", 0xF1D0, 0xF39F),  # between its dice and its numerals
        ("materialdesignicons-webfont", 0xF3C0, 0xF660),
        ("ipafont-gothic", 0x4E00, 0x6FFF),
    ),
    photographs=("opencv-doc", "mate-backgrounds", "neverball-common"),
    things=range(9),
)
#: Never trained on, so that validation and the gate meet new typefaces, symbols and rooms.
HELD_OUT = Sources(
    text=(
        "clear-sans",
        "karla",
        "leckerli-one",
        "okolaks",
        "paratype",
        "sora",
        "yanone-kaffeesatz",
    ),
    symbols=(("font-awesome", 0xF000, 0xF2E0), ("noto-color-emoji", 0x1F910, 0x1F9E6)),
    photographs=("lomiri-wallpapers-16.04",),
    things=range(9, 10),
)


@cache
def files_of(package: str, *suffixes: str) -> list[Path]:
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True)
    if listing.returncode:
        raise SystemExit(f"The drawings need a package: sudo apt-get install {package}")
    paths = sorted(Path(line) for line in listing.stdout.splitlines())
    return [path for path in paths if path.suffix in suffixes]


def every_package() -> list[str]:
    packages = {THINGS}
    for sources in (TRAINING, HELD_OUT):
        fonts = (*sources.text, *(name for name, _, _ in sources.symbols))
        packages |= {*sources.photographs, *(f"fonts-{name}" for name in fonts)}
    return sorted(packages)


if __name__ == "__main__":
    print(*every_package())
