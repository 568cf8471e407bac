"""Times the reader and the tracker beside OpenCV's default SimpleBlobDetector, on one thread.

    python -m tools.bench_vision SET...

Both get the same decoded frames, turn and turn about, and the reader knows its dice's size.
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median

import cv2

from vision.clips import frames
from vision.image_set import Clip, ImageSet, ReaderChooser, load_set, sets_in
from vision.image_set.scoring import ClipScore, score_clip
from vision.pictures import load_picture
from vision.reader import Reader
from vision.reading import Picture
from vision.tracker import Tracker
from vision.tray import Wanted

#: Each picture's time is the least of this many tries, which leaves out a busy computer's noise.
TRIES = 2
#: The blob detector's time hardly varies within a clip, so it gets one frame in this many.
STRIDE = 10

_blobs = cv2.SimpleBlobDetector_create().detect  # type: ignore[attr-defined]


def milliseconds(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return 1000 * (time.thread_time() - began)


def time_pictures(image_set: ImageSet, reader: Reader) -> tuple[float, float]:
    ours, theirs = [], []
    for label in image_set.labels:
        picture = load_picture(label.path).pixels
        reader.read(picture)
        tries = [
            (milliseconds(partial(reader.read, picture)), milliseconds(partial(_blobs, picture)))
            for _ in range(TRIES)
        ]
        ours.append(min(own for own, _ in tries))
        theirs.append(min(blob for _, blob in tries))
    return mean(ours), mean(theirs)


def time_clip(clip: Clip, reader: Reader) -> tuple[float, float, list[float]]:
    """Also gives each counted roll's seconds from rest to count."""
    wanted = Wanted(clip.count, "hand" if clip.keep else "new")
    score, theirs = ClipScore(), []

    def shown_to_both() -> Iterator[tuple[float, Picture]]:
        for number, (t, frame) in enumerate(frames(clip.path)):
            if number % STRIDE == 0:
                theirs.append(milliseconds(partial(_blobs, frame)))
            yield t, frame

    list(score_clip(clip, shown_to_both(), Tracker(reader, wanted), score))
    return 1000 * score.seconds / score.frames, mean(theirs), score.delays


def row(name: str, ours: float, theirs: float, delays: Sequence[float] = ()) -> None:
    delay = f"{median(delays):17.2f}" if delays else ""
    print(f"{name:36}{ours:8.2f}{theirs:8.2f}{ours / theirs:7.2f}{delay}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path, metavar="SET")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    title = f"mean ms a frame, OpenCV {cv2.__version__}"
    print(f"{title:36}{'ours':>8}{'blobs':>8}{'ratio':>7}{'rest to count, s':>17}")
    readers = ReaderChooser()
    for folder in (folder for given in args.sets for folder in sets_in(given)):
        image_set = load_set(folder)
        if image_set.labels:
            row(folder.name, *time_pictures(image_set, readers.for_folder(folder)))
        for clip in image_set.clips:
            row(f"{folder.name}/{clip.path.name}", *time_clip(clip, readers.for_folder(folder)))


if __name__ == "__main__":
    main()
