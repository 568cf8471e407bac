"""The screen that stays up while a stick is in use, and says when it can be pulled out."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Generic, TypeVar

from display.events import Button
from display.views import Buttons, PageView, View
from pi.problems import BadInput, describe
from pi.stick import mounts
from pi.store import StoreError
from pi.table.menu import GO_ON, Action
from pi.table.stage import Scene, Stage
from rules.messages import msg

T = TypeVar("T")
log = logging.getLogger(__name__)

#: Seconds after the work for which the buttons wait for the stick to be unmounted.
PATIENCE = 30.0


class Working(Scene, Generic[T]):
    """`work` runs on a thread, since a stick can be slow and the watchdog must be fed.

    `told` puts its result into words. `then` is done when the page is left, if all went well.
    """

    def __init__(
        self,
        stage: Stage,
        title: str,
        stick: Path | None,
        work: Callable[[], T],
        told: Callable[[T], tuple[str, ...]],
        then: Action | None = None,
    ) -> None:
        super().__init__(stage)
        self._stick, self._told, self._then = stick, told, then
        leave_it = msg("Do not pull the stick out yet.") if stick else ""
        self._page = PageView(title=title, art="disk", status=leave_it, tone="warn")
        self._result: Future[T] = Future()
        self._finished: float | None = None
        self._safe = False
        threading.Thread(target=self._do, args=[work], name="stick", daemon=True).start()

    def view(self) -> View:
        return self._page

    def tick(self) -> None:
        if self._finished is None:
            if self._result.done():
                self._finished = self.stage.now
                self._page = replace(self._page, paragraphs=self._outcome())
            return
        if not self._safe and (not self._stick or mounts.is_safe_to_pull(self._stick)):
            self._safe = True
            safe = msg("It is safe to pull the stick out.") if self._stick and mounts.find() else ""
            self._page = replace(self._page, status=safe, tone="good", buttons=Buttons(GO_ON))
            self.stage.say(*self._page.paragraphs, safe)
        elif self.stage.now - self._finished > PATIENCE:
            self._page = replace(self._page, buttons=Buttons(GO_ON))

    def press(self, button: Button) -> None:
        if button == "roll" and self._page.buttons.roll:
            self.stage.pop()
            if self._then and not self._result.exception():
                self._then()

    def long_press(self) -> None:
        self.press("roll")

    def _do(self, work: Callable[[], T]) -> None:
        try:
            self._result.set_result(work())
        except Exception as error:
            self._result.set_exception(error)

    def _outcome(self) -> tuple[str, ...]:
        try:
            return self._told(self._result.result())
        except (OSError, BadInput, StoreError) as error:
            log.warning("The work with the stick failed: %s", describe(error))
            why = msg("The table's own card is full or damaged.")
            if self._stick and isinstance(error, OSError):
                why = mounts.in_words(self._stick, error)
            self._page = replace(self._page, art="warning")
            return why, msg("Nothing has been lost.")
