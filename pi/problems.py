"""Problems in words, for the command line and the screen alike."""

from hardware.address import without_secrets


class BadInput(Exception):
    """Ends the command with this one line on standard error, and exit status 1."""


def describe(problem: object) -> str:
    """A problem in words, with no camera's password in them.

    For an OSError they are the file and the cause, without the error number.
    """
    words = str(problem)
    if isinstance(problem, OSError) and problem.strerror:
        cause = problem.strerror[0].lower() + problem.strerror[1:]
        words = f"{problem.filename}: {cause}" if problem.filename else cause
    return without_secrets(words)
