"""Video files as frames, each with its time on the clip's own clock."""

import contextlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from vision.pictures import SUFFIXES, quiet_decoders
from vision.reading import Picture

#: Taken for a clip that states no believable rate.
_USUAL_RATE = 30.0
#: A read fails alike at a damaged frame and at the end. This many in a row are the end.
_MOST_FAILED_READS = 300
_MATROSKA = b"\x1a\x45\xdf\xa3"
_SEGMENT = b"\x18\x53\x80\x67"
#: FFmpeg plays text files as terminal art, in this pixel format.
_TEXT_ART = int.from_bytes(b"PAL\x08", "little")


class ClipError(ValueError):
    """A file that gives no frames, or not all of them. The text names the file and the cause."""


def frames(path: Path) -> Iterator[tuple[float, Picture]]:
    """Each upright frame with its time in seconds, from 0 and always rising.

    Raises ClipError: at the first step for a file that is no clip, and after the last good frame
    for one that is cut off or damaged.
    """
    with _opened(path) as capture:
        rate = capture.get(cv2.CAP_PROP_FPS)
        rate = rate if 0.1 <= rate <= 1000 else _USUAL_RATE
        count, start, t = 0, 0.0, 0.0
        failed_reads, damage = 0, []
        while failed_reads < _MOST_FAILED_READS:
            found, frame = capture.read()
            if not found:
                failed_reads += 1
                continue
            if failed_reads:
                failed_reads = 0
                damage.append(t)
            # Phones vary their rate, so stamps come first. OpenCV 4.6 loses the last few.
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if count == 0:
                start = stamp
            else:
                t = stamp - start if stamp - start > t else t + 1 / rate
            count += 1
            yield t, np.asarray(frame, np.uint8)
    if count == 0:
        raise ClipError(f"{path}: not a video clip, or cut off or damaged")
    if _stated_size(path) > path.stat().st_size:
        raise ClipError(f"{path}: the clip is cut off after {t:.1f} s")
    if damage:
        raise ClipError(f"{path}: the clip is damaged; frames are missing after {damage[0]:.1f} s")


def _stated_size(path: Path) -> int:
    """The bytes that an AVI, Matroska or MP4 file says it has; 0 if it does not say.

    The frame count would not do: a trimmed clip, or one with longer sound, overstates it.
    """
    with path.open("rb") as file:
        head = file.read(128)
        if head.startswith(b"RIFF"):
            size = int.from_bytes(head[4:8], "little")
            return 0 if size == 0xFFFFFFFF else 8 + size
        if head.startswith(_MATROSKA) and (at := head.find(_SEGMENT + b"\x01")) > 0:
            field = head[at + 5 : at + 12]
            return 0 if field == b"\xff" * 7 else at + 12 + int.from_bytes(field)
        end = 0
        while head[4:8].isalnum() and (end or head[4:8] == b"ftyp"):
            size = int.from_bytes(head[:4])
            size = int.from_bytes(head[8:16]) if size == 1 else size
            end += size
            if size < 8 or end > path.stat().st_size:
                return end if head[4:8] in (b"mdat", b"moof", b"moov") else 0
            file.seek(end)
            head = file.read(16)
        return end


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[cv2.VideoCapture]:
    with contextlib.ExitStack() as stack:
        try:
            facts = path.stat()
            if not stat.S_ISREG(facts.st_mode):
                raise ClipError(f"{path}: not a file")
            file = stack.enter_context(path.open("rb"))
        except OSError as error:
            raise ClipError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
        if facts.st_size == 0:
            raise ClipError(f"{path}: the file is empty")
        if path.suffix.lower() in SUFFIXES:
            raise ClipError(f"{path}: a picture, not a video clip")

        # An absolute name cannot be taken for a URL. One that is not UTF-8 crashes OpenCV.
        name = str(path.absolute())
        if os.fsencode(name) != name.encode(errors="replace"):
            name = f"/dev/fd/{file.fileno()}"
        with quiet_decoders():
            capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG)
        stack.callback(capture.release)
        if not capture.isOpened() or _is_text(capture):
            raise ClipError(f"{path}: not a video clip, or cut off or damaged")
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        yield capture


def _is_text(capture: cv2.VideoCapture) -> bool:
    return capture.get(cv2.CAP_PROP_CODEC_PIXEL_FORMAT) == _TEXT_ART
