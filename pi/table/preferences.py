"""The settings as they stand, and saving what the menus change."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pi import settings
from pi.problems import describe
from pi.settings import Settings
from pi.settings.keys import OF_THE_CAMERA
from rules.messages import msg


class Preferences:
    """With no `path` nothing is written.

    A change that cannot be saved still holds for now, and is saved with the next one that can.
    A mock or a clip neither uses nor overwrites what set-up has found out about a real camera.
    """

    def __init__(self, now: Settings, path: Path | None, real_camera: bool) -> None:
        self.warning = ""
        self._path = path
        self._never_saved = () if real_camera else OF_THE_CAMERA
        self._unsaved: dict[str, Any] = {}
        #: While there is a draft: the settings from before it, and what it has changed.
        self._draft: tuple[Settings, dict[str, Any]] | None = None
        self._watchers: list[Callable[[Settings, Settings], None]] = []
        self.now = replace(now, **{key: getattr(Settings, key) for key in self._never_saved})

    def watch(self, watcher: Callable[[Settings, Settings], None]) -> None:
        """`watcher` is given the settings before and after each change."""
        self._watchers.append(watcher)

    def assume(self, **values: Any) -> None:
        """For this run only."""
        self._become(replace(self.now, **values))

    def change(self, **values: Any) -> None:
        self.assume(**values)
        if self._draft:
            self._draft[1].update(values)
        else:
            self._save(values)

    def begin_draft(self) -> None:
        """From now on changes take effect, but are saved only by `keep_draft`."""
        self.drop_draft()
        self._draft = (self.now, {})

    def keep_draft(self) -> None:
        if draft := self._draft:
            self._draft = None
            self._save(draft[1])

    def drop_draft(self) -> None:
        """Put back all that the draft has changed, if there is one."""
        if draft := self._draft:
            self._draft = None
            self._become(draft[0])

    def _become(self, now: Settings) -> None:
        before, self.now = self.now, now
        for watcher in self._watchers:
            watcher(before, now)

    def _save(self, values: dict[str, Any]) -> None:
        self._unsaved |= {k: value for k, value in values.items() if k not in self._never_saved}
        if self._path and self._unsaved:
            try:
                settings.change(self._path, **self._unsaved)
            except (OSError, settings.SettingsError) as error:
                self.warning = msg("Settings are not being saved: {cause}", cause=describe(error))
            else:
                self.warning, self._unsaved = "", {}
