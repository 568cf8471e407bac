"""Are our dice fair?"""

from display.events import Button
from display.views import Buttons, FairnessView, Tone, View
from pi.record_book import RecordBook
from pi.table.menu import BACK
from pi.table.stage import Scene, Stage
from rules.messages import msg

_TONES: dict[str, Tone] = {"fair": "good", "doubtful": "warn", "unfair": "bad"}


class FairnessPage(Scene):
    def __init__(self, stage: Stage, book: RecordBook) -> None:
        super().__init__(stage)
        self._results = {quilt: book.fairness(quilt) for quilt in (False, True)}
        self._quilt = sum(self._results[True].counts) > sum(self._results[False].counts)

    def view(self) -> View:
        result = self._results[self._quilt]
        other = msg("Plain dice") if self._quilt else msg("Quilt dice")
        return FairnessView(
            title=msg("Are our quilt dice fair?") if self._quilt else msg("Are our dice fair?"),
            counts=tuple(result.counts),
            verdict=result.text,
            tone=_TONES.get(result.verdict, "plain"),
            quilt=self._quilt,
            buttons=Buttons(BACK, other, other, BACK),
        )

    def shown(self) -> None:
        self.stage.say(self._results[self._quilt].text)

    def press(self, button: Button) -> None:
        if button == "roll":
            self.stage.pop()
        else:
            self._quilt = not self._quilt
            self.shown()
