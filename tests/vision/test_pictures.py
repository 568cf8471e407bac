"""Pictures as people save them all load alike, and bad files are named."""

import io
import os
import struct
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.systems import needs_posix
from vision.pictures import WORKING_PIXELS, PictureError, load_picture, pictures_in
from vision.reading import Die, Reading

#: Four flat quarters, so that any turn, mirroring or swap of channels shows.
SCENE = np.array(
    [[(250, 250, 250), (30, 30, 200)], [(30, 160, 30), (120, 20, 20)]], np.uint8
).repeat(24, 0).repeat(32, 1)  # fmt: skip
GREY = cv2.cvtColor(SCENE, cv2.COLOR_BGR2GRAY)
IMAGE = Image.fromarray(SCENE[..., ::-1].copy())


def saved(image, kind, **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def png(array):
    return cv2.imencode(".png", array)[1].tobytes()


def load(tmp_path, content, name="picture.png"):
    (tmp_path / name).write_bytes(content)
    return load_picture(tmp_path / name)


def assert_alike(pixels, expected):
    assert pixels.dtype == np.uint8 and pixels.flags.c_contiguous
    assert pixels.shape == expected.shape
    assert np.abs(pixels.astype(int) - expected).mean() < 4


COLOURED = {
    "jpeg": saved(IMAGE, "JPEG", quality=95),
    "progressive jpeg": saved(IMAGE, "JPEG", quality=95, progressive=True),
    "cmyk jpeg": saved(IMAGE.convert("CMYK"), "JPEG", quality=95),
    "jpeg with a video after it": saved(IMAGE, "JPEG", quality=95) + b"ftypmp42" * 99,
    "png": saved(IMAGE, "PNG"),
    "palette png": saved(IMAGE.quantize(4), "PNG"),
    "alpha png": saved(IMAGE.convert("RGBA"), "PNG"),
    "alpha left at zero": png(np.dstack([SCENE, np.zeros_like(GREY)])),
    "16-bit png": png(SCENE.astype(np.uint16) * 257),
    "16-bit alpha png": png(np.dstack([SCENE, np.full_like(GREY, 255)]).astype(np.uint16) * 257),
    "12 bits in a 16-bit png": png(SCENE.astype(np.uint16) * 16),
    "8 bits in a 16-bit png": png(SCENE.astype(np.uint16)),
    "webp": saved(IMAGE, "WEBP", quality=95),
    "lossless webp": saved(IMAGE.convert("RGBA"), "WEBP", lossless=True),
    "bmp": saved(IMAGE, "BMP"),
    "tiff": saved(IMAGE, "TIFF", compression="tiff_lzw"),
}
GREYS = {
    "jpeg": saved(Image.fromarray(GREY), "JPEG", quality=95),
    "png": png(GREY),
    "with alpha": saved(Image.fromarray(GREY).convert("LA"), "PNG"),
    "16 bits": png(GREY.astype(np.uint16) * 257),
    "10 bits in 16": png(GREY.astype(np.uint16) * 4),
}


@pytest.mark.parametrize("kind", COLOURED)
def test_every_format_gives_the_same_pixels_whatever_its_suffix(tmp_path, kind):
    assert_alike(load(tmp_path, COLOURED[kind], "Würfel 1 игра.JPG").pixels, SCENE)


@pytest.mark.parametrize("kind", GREYS)
def test_grey_pictures_get_three_channels(tmp_path, kind):
    assert_alike(load(tmp_path, GREYS[kind]).pixels, np.dstack([GREY] * 3))


def test_what_is_transparent_turns_grey(tmp_path):
    alpha = np.where(GREY > 200, 255, 0).astype(np.uint8)
    pixels = load(tmp_path, png(np.dstack([SCENE, alpha]))).pixels
    assert pixels[0, 0].tolist() == [250] * 3
    assert pixels[-1, -1].tolist() == [128] * 3


#: How a camera stores an upright scene under each EXIF orientation.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", STORED)
def test_exif_rotation_is_undone(tmp_path, kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    quality = {} if kind == "TIFF" else {"quality": 95}
    loaded = load(tmp_path, saved(IMAGE.transpose(STORED[orientation]), kind, exif=exif, **quality))
    assert_alike(loaded.pixels, SCENE)
    assert (loaded.width, loaded.height) == (64, 48)


@pytest.mark.parametrize(
    ("kind", "size", "options"),
    [
        ("JPEG", (8192, 6144), {}),
        ("BMP", (2800, 2100), {}),
        ("WEBP", (2800, 2100), {"method": 0}),
    ],
)
@pytest.mark.slow
def test_a_large_picture_is_shrunk_and_places_stay_in_its_own_pixels(tmp_path, kind, size, options):
    loaded = load(tmp_path, saved(IMAGE.resize(size, Image.Resampling.NEAREST), kind, **options))
    height, width = loaded.pixels.shape[:2]
    assert WORKING_PIXELS / 5 < width * height <= WORKING_PIXELS
    assert_alike(cv2.resize(loaded.pixels, (64, 48), interpolation=cv2.INTER_AREA), SCENE)

    middle = Die(3, None, (width - 1) / 2, (height - 1) / 2, width / 10)
    (die,) = loaded.in_own_pixels(Reading((middle,))).dice
    assert (die.x, die.y, die.size) == pytest.approx(
        ((size[0] - 1) / 2, (size[1] - 1) / 2, size[0] / 10)
    )


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    whole = COLOURED["png"]
    return whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]


BAD = {
    "empty": (b"", "empty"),
    "text": (b"<html>Not found</html>", "not a JPEG"),
    "121 megapixels": (png_that_claims(11_000, 11_000), "120 megapixels"),
    "4 gigapixels": (png_that_claims(65_000, 65_000), "120 megapixels"),
    **{
        f"cut-off {kind}": (COLOURED[kind][: len(COLOURED[kind]) * 9 // 10 - 20], "cut off")
        for kind in ("jpeg", "progressive jpeg", "png", "16-bit png", "webp", "bmp", "tiff")
    },
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_is_named_with_its_cause_and_decoders_stay_quiet(tmp_path, capfd, kind):
    content, cause = BAD[kind]
    with pytest.raises(PictureError, match=rf"bad\.jpg: .*{cause}"):
        load(tmp_path, content, "bad.jpg")
    assert capfd.readouterr() == ("", "")


@needs_posix
def test_what_is_no_file_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe.jpg")
    with pytest.raises(PictureError, match="not a file"):
        load_picture(tmp_path / "pipe.jpg")
    with pytest.raises(PictureError, match="no such file"):
        load_picture(tmp_path / "gone.jpg")


@pytest.mark.parametrize("name", ["IMG_1.HEIC", "IMG_1.jpg"])
def test_a_phone_format_is_told_what_to_do_whatever_its_name(tmp_path, name):
    with pytest.raises(PictureError, match="save the picture as JPEG"):
        load(tmp_path, b"\0\0\0\x18ftypheic" + bytes(99), name)


def test_avif_is_read_if_pillow_can_and_else_gets_advice(tmp_path):
    Image.init()
    if "AVIF" in Image.SAVE:
        exif = Image.Exif()
        exif[0x0112] = 6
        avif = saved(IMAGE.transpose(STORED[6]), "AVIF", quality=95, exif=exif)
        assert_alike(load(tmp_path, avif, "IMG_1.jpg").pixels, SCENE)
    else:
        with pytest.raises(PictureError, match="save the picture as JPEG"):
            load(tmp_path, b"\0\0\0\x18ftypavif" + bytes(99), "IMG_1.jpg")


@settings(max_examples=150)
@given(st.sampled_from(sorted(COLOURED)), st.integers(0, 400), st.binary(min_size=1, max_size=3))
@pytest.mark.slow
def test_a_damaged_file_loads_or_is_refused(tmp_path, kind, place, junk):
    content = bytearray(COLOURED[kind])
    place %= len(content)
    content[place : place + len(junk)] = junk
    try:
        assert load(tmp_path, content).pixels.shape[2] == 3
    except PictureError as error:
        assert "picture.png" in str(error)


def test_a_folder_gives_its_pictures_in_order_and_no_litter(tmp_path):
    wanted = ["a.JPG", "b b.webp", "day 2/é.png"]
    for name in [*wanted, "notes.txt", "._a.JPG", ".thumbs/a.jpg", "__MACOSX/a.jpg"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    if os.name == "posix":  # Windows lets only an administrator make a link
        (tmp_path / "loop").symlink_to(tmp_path)
    assert list(pictures_in(tmp_path)) == [tmp_path / name for name in wanted]


def test_a_path_may_be_a_string(tmp_path):
    Image.new("RGB", (40, 30)).save(tmp_path / "tray.png")
    assert load_picture(str(tmp_path / "tray.png")).width == 40
