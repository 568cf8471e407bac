"""`watch --save`: the clip and what was counted in it, as an image set that `check` can score."""

import json
from itertools import count
from pathlib import Path

import cv2

from pi.table.camera.feed import TrackedFrame
from vision.files import write_whole
from vision.image_set import SetWriter
from vision.image_set.files import CLIPS, find, read_text
from vision.image_set.labels import MOST_BYTES
from vision.tray import Roll, Wanted

#: Frames a second. A slower camera's frames are repeated, so that the clip keeps its time.
_RATE = 30
#: Seconds: a longer gap between frames is cut to the first; dice rest for the second, and count.
_LONGEST_GAP, _TO_COUNT = 1.0, 0.15


class Recording:
    """Adds clips to a set. Its methods raise OSError, or SetError if the folder holds another."""

    def __init__(self, image_set: SetWriter, wanted: Wanted) -> None:
        image_set.start()
        self._folder, self._wanted = image_set.folder, wanted
        self._clip: _LabelledClip | None = None

    def add(self, frame: TrackedFrame) -> None:
        """A picture of another size begins another clip."""
        if not self._clip or self._clip.shape != frame.picture.shape:
            self.close()
            self._clip = _LabelledClip(self._folder, self._wanted, frame)
        self._clip.add(frame)

    def close(self) -> None:
        clip, self._clip = self._clip, None
        if clip:
            clip.close()


class _LabelledClip:
    """Matroska, unlike MP4, can still be played if the program is killed while writing it."""

    def __init__(self, folder: Path, wanted: Wanted, first: TrackedFrame) -> None:
        self.shape, self._wanted = first.picture.shape, wanted
        self._labels = find(folder, CLIPS) or folder / CLIPS
        earlier = read_text(self._labels, MOST_BYTES) if self._labels.exists() else ""
        self._earlier = earlier.rstrip("\n") + "\n" if earlier.strip() else ""
        paths = (folder / f"clip-{number:03}.mkv" for number in count(1))
        self._path = next(path for path in paths if path.name not in earlier and not path.exists())
        codec, size = cv2.VideoWriter.fourcc(*"mp4v"), self.shape[1::-1]
        self._film = cv2.VideoWriter(str(self._path.absolute()), codec, _RATE, size)
        if not self._film.isOpened():
            raise OSError(0, "a video cannot be written here", str(self._path))
        self._start, self._written, self._last = first.t, 0, first.picture
        self._rolls: list[dict[str, object]] = []
        #: How many dice lay there at the last roll, for as long as they all stay.
        self._lying = 0
        self._write_labels()

    def add(self, frame: TrackedFrame) -> None:
        self._start += max(frame.t - self._start - self._written / _RATE - _LONGEST_GAP, 0)
        now, tray = frame.t - self._start, frame.tray
        while self._written <= (place := round(now * _RATE)):
            self._film.write(frame.picture if self._written == place else self._last)
            self._written += 1
        self._last = frame.picture

        if frame.roll:
            self._rolls.append(_label(frame.roll, now, self._wanted))
            self._lying = len(tray.spent)
            self._write_labels()
        elif self._lying and len(tray.spent) >= self._lying and not tray.arrived:
            self._rolls[-1]["until"] = round(now, 2)
        else:
            self._lying = 0

    def close(self) -> None:
        self._film.release()
        self._write_labels()

    def _write_labels(self) -> None:
        keep = {"keep": True} if self._wanted.kind == "hand" else {}
        clip = {"file": self._path.name, "count": self._wanted.count, **keep, "rolls": self._rolls}
        write_whole(self._labels, f"{self._earlier}{json.dumps(clip)}\n".encode())


def _label(roll: Roll, t: float, wanted: Wanted) -> dict[str, object]:
    faces = sorted(roll.faces, key=lambda face: face.value)
    label: dict[str, object] = {
        "rest": round(max(t - _TO_COUNT, 0), 2),
        "until": round(t, 2),
        "values": [face.value for face in faces],
    }
    if any(face.colour for face in faces):
        label["colours"] = [face.colour for face in faces]
    if wanted.kind == "hand":
        label["kept"] = sorted(die.value for die in roll.kept if die.value)
    return label
