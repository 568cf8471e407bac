"""What can go wrong with the store, and the words for it."""

import errno
import sqlite3

#: All that a bad disk or a damaged file has been seen to raise, rows of the wrong type included.
FAULTS = (sqlite3.Error, OSError, ValueError, TypeError, LookupError, MemoryError)

_FULL = "The disk is full"
_READ_ONLY = "The disk is read-only"
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "The disk is read-only or cannot be reached",
    sqlite3.SQLITE_IOERR: "The disk is full or failing",
    sqlite3.SQLITE_BUSY: "Another program is using the saved games",
    sqlite3.SQLITE_LOCKED: "Another program is using the saved games",
    sqlite3.SQLITE_PROTOCOL: "Another program is using the saved games",
}
_BY_ERRNO = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: _FULL,
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
}


class StoreError(Exception):
    """The store cannot do this. The text is a sentence for the family, without its full stop."""


class DamagedError(ValueError):
    """The file does not hold what was written to it."""


def outside_cause(fault: BaseException) -> str | None:
    """The trouble in words if it lies with the disk or another program, and not in the file."""
    if isinstance(fault, OSError):
        other = f"The disk cannot be used ({fault.strerror or fault})"
        return _BY_ERRNO.get(fault.errno or 0, other)
    return _BY_SQLITE_CODE.get((getattr(fault, "sqlite_errorcode", None) or 0) & 0xFF)
