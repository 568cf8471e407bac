"""One archive that tells a maintainer about a table, and nothing about who plays on it."""

import contextlib
import json
import platform
import re
import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

from hardware import board
from hardware.address import without_secrets
from pi import paths
from pi.doctor import system
from pi.doctor.finding import Finding
from pi.settings import Settings
from pi.store import Store, StoreError, copy_to

#: The last lines of the service's log that are taken.
LOG_LINES = 2000
HIDDEN = "[hidden]"
#: Settings in which a family may have written a name.
_FREE_TEXT = ("quilt_set", "voice")
#: An exception's text may quote anything, such as a game with its players. Its kind is kept.
_EXCEPTION_TEXT = re.compile(r"(?m)\b(\w*Error|Exception|[A-Z][a-z]+[A-Z]\w+): .+$")
#: A line of the settings that a complaint quotes.
_QUOTED_SETTING = re.compile(r"(, not|unknown key) .*?(?=;|$)")


def write(
    path: Path,
    findings: Sequence[Finding],
    seconds: Mapping[str, float],
    settings: Settings,
    jpeg: bytes | None,
) -> None:
    """A ZIP file. `seconds` is the time that each check took."""
    names = _names()
    lines = [_without_quotes(finding).as_json() for finding in findings]
    chosen = asdict(settings) | {key: HIDDEN for key in _FREE_TEXT if getattr(settings, key)}
    parts = {
        "versions.json": _versions(),
        "findings.json": lines,
        "timings.json": {"seconds": dict(seconds), "boot": system.ask("systemd-analyze", "time")},
        "settings.json": chosen,
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, json.dumps(_scrubbed(part, names), indent=1))
        archive.writestr("log.txt", _scrub(_log(), names))
        if jpeg:
            archive.writestr("tray.jpg", jpeg)


def _versions() -> dict[str, str]:
    try:
        own = metadata.version("dice-table")
    except metadata.PackageNotFoundError:
        own = "not installed"
    try:
        os_name = platform.freedesktop_os_release().get("PRETTY_NAME", "")
    except OSError:
        os_name = platform.system()
    return {
        "dice-table": own,
        "board": board.model() or platform.machine(),
        "os": os_name,
        "kernel": platform.release(),
        "python": platform.python_version(),
        **system.versions(),
    }


def _log() -> str:
    words = ("--unit=dice-table", "--no-hostname", "--output=short-monotonic")
    log = system.ask("journalctl", *words, f"--lines={LOG_LINES}")
    return _EXCEPTION_TEXT.sub(rf"\1: {HIDDEN}", log) or "There is no service's log here."


def _without_quotes(finding: Finding) -> Finding:
    if finding.name != "settings":
        return finding
    return finding._replace(said=_QUOTED_SETTING.sub(rf"\1 {HIDDEN}", finding.said))


def _names() -> list[str]:
    """Everybody whom the record book knows, the longest first."""
    # From a copy, because opening a store may upgrade or mend it, and the doctor changes nothing.
    with contextlib.suppress(StoreError, OSError), tempfile.TemporaryDirectory() as folder:
        copy_to(paths.store_file(), copy := Path(folder, "games.sqlite3"))
        with Store(copy) as store:
            roster = store.roster()
        people = [*roster.players(), *roster.players(removed=True)]
        people += [joined for person in people for joined in roster.joined_to(person.id)]
        return sorted({person.name for person in people}, key=len, reverse=True)
    return []


def _scrubbed(part: object, names: Sequence[str]) -> object:
    if isinstance(part, dict):
        return {
            key: value if key == "check" else _scrubbed(value, names) for key, value in part.items()
        }
    if isinstance(part, list):
        return [_scrubbed(each, names) for each in part]
    return _scrub(part, names) if isinstance(part, str) else part


def _scrub(text: str, names: Iterable[str]) -> str:
    """Without the names, the user's own in the home folder's path, or a camera's password."""
    text = without_secrets(text)
    if (home := Path.home()) not in (system.SERVICE_DATA, Path("/")):
        text = text.replace(str(home), "~")
    for name in names:
        text = re.sub(rf"(?i)(?<![^\W_]){re.escape(name)}(?![^\W_])", HIDDEN, text)
    return text
