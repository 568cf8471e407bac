"""Says why nothing counts, if the dice are too small in the picture."""

from collections.abc import Iterable, Iterator

from pi.commands import complain
from pi.table.camera.feed import TrackedFrame
from vision.reader.small_dice import MOVE_CLOSER, too_small
from vision.reading import Viewpoint
from vision.tracker.thumbnail import Thumbnail

#: Seconds. Dice that can be read have shown by then, and are spared the slow search.
_STILL = 0.8


def with_size_hint(frames: Iterable[TrackedFrame], view: Viewpoint) -> Iterator[TrackedFrame]:
    """Until a die is seen, the picture is searched each time that it has come to rest."""
    frames, still, searched, since = iter(frames), None, False, 0.0
    for frame in frames:
        yield frame
        if frame.tray.arrived or frame.tray.spent:
            break
        now = Thumbnail(frame.picture)
        if not still or still.pixels.shape != now.pixels.shape or now.change_from(still):
            still, searched, since = now, False, frame.t
        elif not searched and frame.t - since >= _STILL:
            searched = True
            if too_small(frame.picture, view):
                complain(f"at {frame.t:.1f} s: {MOVE_CLOSER}")
                break
    yield from frames
