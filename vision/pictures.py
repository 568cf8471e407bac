"""Picture files, as people save them, turned into the arrays that the reader takes."""

import contextlib
import math
import os
import stat
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError

from vision.reading import Picture, Reading

#: A larger picture is refused from its header.
MOST_PIXELS = 120_000_000
#: A larger picture is shrunk by a whole factor as it is decoded, which bounds time and memory.
WORKING_PIXELS = 4_200_000

#: Those of them that this Pillow can decode are read. An older one has no AVIF.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "AVIF")
_PHONE_SUFFIXES = (".heic", ".heif", ".avif")
#: What counts as a picture in a folder. Phone formats are here so that they get an answer.
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", *_PHONE_SUFFIXES)
#: Bytes 4 to 12 of a HEIC or AVIF file, whatever its name.
_PHONE_BRANDS = tuple(b"ftyp" + brand for brand in b"heic heix hevc mif1 msf1 avif avis".split())

#: The EXIF orientations of a picture that is stored on its side.
_SIDEWAYS = range(5, 9)
#: What shows through transparent parts. Both white and black dice stand out from it.
_BACKDROP = (128, 128, 128)
_STRIP_ROWS = 64

OnError = Callable[[OSError], None]


class PictureError(ValueError):
    """A file that gives no picture. The text names the file and the cause."""


@dataclass(frozen=True)
class Loaded:
    """A file's upright picture. `width` and `height` are the file's; `pixels` may be fewer."""

    pixels: Picture
    width: int
    height: int

    def in_own_pixels(self, reading: Reading) -> Reading:
        """A reading of `pixels`, with its places and sizes in the file's own pixels."""
        across, down = self.width / self.pixels.shape[1], self.height / self.pixels.shape[0]
        return Reading(
            tuple(
                replace(
                    die,
                    x=(die.x + 0.5) * across - 0.5,
                    y=(die.y + 0.5) * down - 0.5,
                    size=die.size * across,
                )
                for die in reading.dice
            )
        )


def load_picture(path: Path | str) -> Loaded:
    """Decode a picture, whatever its suffix says, or raise PictureError."""
    path = Path(path)
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise PictureError("not a file")
        if facts.st_size == 0:
            raise PictureError("the file is empty")
        with quiet_decoders(), path.open("rb") as file:
            from_phone = file.read(12)[4:] in _PHONE_BRANDS
            with Image.open(file, formats=_formats()) as image:
                return _decode(image, path)
    except PictureError as error:
        cause = str(error)
    except Image.DecompressionBombError:
        cause = f"over the limit of {MOST_PIXELS // 10**6} megapixels"
    except UnidentifiedImageError:
        cause = (
            "this phone format cannot be read; save the picture as JPEG"
            if from_phone
            else "not a JPEG, PNG, WebP, BMP or TIFF picture, or cut off at its start"
        )
    except MemoryError:
        cause = "too large for this computer's memory"
    except Exception as error:  # Decoders raise all kinds on damaged data.
        from_system = error.strerror if isinstance(error, OSError) else None
        cause = from_system.lower() if from_system else "the picture is cut off or damaged"
    raise PictureError(f"{path}: {cause}")


def is_folder(path: Path) -> bool:
    """False too for a name that the system refuses; opening it then says why."""
    try:
        return path.is_dir()
    except OSError:
        return False


def entries_of(folder: Path, on_error: OnError | None = None) -> list[Path]:
    """What a folder holds, by name, less hidden files and the litter that zipping on a Mac adds.

    If it cannot be listed, the error goes to `on_error`, or is raised.
    """
    try:
        return sorted(e for e in folder.iterdir() if not e.name.startswith((".", "__MACOSX")))
    except OSError as error:
        if on_error is None:
            raise
        on_error(error)
        return []


def pictures_in(folder: Path, on_error: OnError | None = None) -> Iterator[Path]:
    """The pictures in a folder and below it, by name. Links to folders are not followed."""
    for entry in entries_of(folder, on_error):
        if is_folder(entry):
            if not entry.is_symlink():
                yield from pictures_in(entry, on_error)
        elif entry.suffix.lower() in SUFFIXES:
            yield entry


def encode_jpeg(picture: Picture, quality: int = 95) -> bytes:
    return bytes(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes())


@contextlib.contextmanager
def quiet_decoders() -> Iterator[None]:
    """Hold back warnings, and what C libraries write straight to standard error."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _formats() -> list[str]:
    Image.init()
    return [name for name in _FORMATS if name in Image.OPEN]


def _decode(image: ImageFile.ImageFile, path: Path) -> Loaded:
    width, height = image.size
    if width * height > MOST_PIXELS:
        raise PictureError(
            f"{width}x{height} is over the limit of {MOST_PIXELS // 10**6} megapixels"
        )
    if _shrinking(image) > 1:  # JPEG can skip the detail while decoding; other formats ignore this.
        halvings = 2 ** math.ceil(math.log2(_shrinking(image)))
        image.draft(None, (max(1, width // halvings), max(1, height // halvings)))
    whole = _from_deep_colour(image, path) if _is_deep_colour_png(image) else image
    whole.load()
    pixels = _flatten(whole, _shrinking(whole))
    if image.format == "TIFF":  # Pillow has turned it upright, and may have swapped its sides.
        return Loaded(pixels, *image.size)

    orientation = _orientation(image)
    if orientation in _SIDEWAYS:
        width, height = height, width
    return Loaded(_upright(pixels, orientation), width, height)


def _upright(pixels: Picture, orientation: int) -> Picture:
    """The shrunken picture is turned, as turning the whole one would take a second copy of it."""
    if orientation == 1:
        return pixels
    shrunken = Image.fromarray(pixels)
    shrunken.getexif()[ExifTags.Base.Orientation] = orientation
    return np.array(ImageOps.exif_transpose(shrunken))


def _shrinking(image: Image.Image) -> int:
    return math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Viewers show a picture with damaged notes as it is stored.
        return 1


def _is_deep_colour_png(image: ImageFile.ImageFile) -> bool:
    return image.format == "PNG" and image.tile[0][3] == "RGB;16B"


def _from_deep_colour(image: ImageFile.ImageFile, path: Path) -> Image.Image:
    """Pillow keeps only the high byte of 16-bit colour, so a second pass asks for the low one."""
    with Image.open(path) as low:
        swapped: Any = (*low.tile[0][:3], "RGB;16L")
        low.tile = [swapped]
        deep = np.asarray(image, np.uint16) << 8 | np.asarray(low)
    return Image.fromarray(cv2.convertScaleAbs(deep, alpha=255 / _white_level(float(deep.max()))))


def _flatten(image: Image.Image, factor: int) -> Picture:
    """Shrink to 8-bit blue, green and red, a strip at a time so that no whole copy is made."""
    rows = _STRIP_ROWS * factor

    def strips() -> Iterator[Image.Image]:
        for top in range(0, image.height, rows):
            yield image.crop((0, top, image.width, min(top + rows, image.height)))

    white = None
    if image.mode.startswith(("I", "F")):
        white = _white_level(max(float(np.asarray(strip).max()) for strip in strips()))
    # Some programs write an alpha channel of all zeros, and mean nothing by it.
    see_through = (image.mode.endswith("A") or "transparency" in image.info) and (
        not white and any(strip.convert("RGBA").getchannel("A").getbbox() for strip in strips())
    )

    parts = []
    for strip in strips():
        if white:
            grey = np.clip(np.asarray(strip) * (255 / white), 0, 255).round()
            strip = Image.fromarray(grey.astype(np.uint8))
        elif see_through:
            backdrop = Image.new("RGBA", strip.size, _BACKDROP)
            strip = Image.alpha_composite(backdrop, strip.convert("RGBA"))
        parts.append(np.asarray(strip.convert("RGB").reduce(factor)))
    return np.asarray(cv2.cvtColor(np.concatenate(parts), cv2.COLOR_RGB2BGR), np.uint8)


def _white_level(brightest: float) -> float:
    """Cameras put 8, 10, 12 or 14 bits in a 16-bit file without saying so."""
    levels = (2**bits - 1 for bits in (1, 8, 10, 12, 14, 16))
    return next((level for level in levels if brightest <= level), brightest)
