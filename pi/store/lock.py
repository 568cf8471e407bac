"""One writer at a time in a folder. The lock dies with its holder, though its file may stay."""

from pathlib import Path

from filelock import FileLock, Timeout

from pi.store.errors import InUseError
from vision.files import give_to_folders_owner


class Lock:
    def __init__(self, folder: Path) -> None:
        self._path = folder / ".lock"
        self._lock = FileLock(self._path, timeout=0)

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def take(self) -> None:
        """Raises InUseError if another has it, or OSError."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise InUseError from None
        give_to_folders_owner(self._path)

    def release(self) -> None:
        self._lock.release(force=True)

    def __enter__(self) -> None:
        self.take()

    def __exit__(self, *_: object) -> None:
        self.release()
