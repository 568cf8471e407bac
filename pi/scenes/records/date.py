"""Setting the date and time with the buttons."""

import calendar
from datetime import datetime

from display.events import Button
from display.views import Buttons, Item, MenuView, View
from pi.scenes.common.dates import MONTHS, day_in_words
from pi.store import Store
from pi.table.menu import BACK, NEXT
from pi.table.stage import Scene, Stage
from rules.messages import msg

_YEARS = range(2020, 2100)
_MINUTES_A_PRESS = 5
_FIELDS = {
    "year": msg("Year"),
    "month": msg("Month"),
    "day": msg("Day"),
    "hour": msg("Hour"),
    "minute": msg("Minute"),
}


class SetDate(Scene):
    """STAY and HOLD turn one figure, and ROLL goes on. Nothing changes until the last is taken."""

    def __init__(self, stage: Stage, store: Store) -> None:
        super().__init__(stage)
        self._store = store
        now = store.now()
        self._values = {field: int(getattr(now, field)) for field in _FIELDS}
        self._selected = 0

    def _allowed(self, field: str) -> range:
        days = calendar.monthrange(self._values["year"], self._values["month"])[1]
        return {
            "year": _YEARS,
            "month": range(1, 13),
            "day": range(1, days + 1),
            "hour": range(24),
            "minute": range(0, 60, _MINUTES_A_PRESS),
        }[field]

    @property
    def _time(self) -> datetime:
        year, month, day, hour, minute = self._values.values()
        return datetime(year, month, day, hour, minute).astimezone()

    def _in_words(self, field: str) -> str:
        value = self._values[field]
        return MONTHS[value - 1] if field == "month" else f"{value:02}"

    def view(self) -> View:
        last = self._selected == len(_FIELDS) - 1
        return MenuView(
            title=day_in_words(self._time),
            items=tuple(Item(label, value=self._in_words(f)) for f, label in _FIELDS.items()),
            selected=self._selected,
            art=("calendar",),
            buttons=Buttons(msg("Done") if last else NEXT, msg("Earlier"), msg("Later"), BACK),
        )

    def press(self, button: Button) -> None:
        self.stage.cue("tick")
        if button != "roll":
            self._turn(list(_FIELDS)[self._selected], later=button == "hold")
        elif self._selected < len(_FIELDS) - 1:
            self._selected += 1
        else:
            self._store.set_clock(self._time)
            self.stage.pop()

    def pick(self, index: int) -> None:
        if 0 <= index < len(_FIELDS):
            self._selected = index

    def _turn(self, field: str, later: bool) -> None:
        now, allowed = self._values[field], self._allowed(field)
        if later:
            self._values[field] = next((value for value in allowed if value > now), allowed[0])
        else:
            self._values[field] = next((v for v in reversed(allowed) if v < now), allowed[-1])
        self._values["day"] = min(self._values["day"], self._allowed("day")[-1])
