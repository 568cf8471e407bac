"""A recording in place of a camera."""

from collections.abc import Generator

from hardware.camera import Camera, EndOfClip, Frame, Picture


class FileCamera(Camera):
    """Gives each (time, picture) in turn, however fast it is asked.

    The first is taken at once, so that a file that is no recording fails here.
    """

    def __init__(self, name: str, frames: Generator[tuple[float, Picture], None, None]) -> None:
        self.name = name
        self._frames = frames
        self._first = next(frames, None)

    def capture(self, t: float) -> Frame:
        found, self._first = self._first or next(self._frames, None), None
        if found is None:
            raise EndOfClip(self.name)
        return Frame(found[1], found[0])

    def close(self) -> None:
        self._first = None
        self._frames.close()
