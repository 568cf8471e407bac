"""Taking the reader and the tracker through whole image sets, for `check`."""

from collections.abc import Iterator, Sequence

from tqdm import tqdm

from pi.commands import Problems, one_line
from pi.commands.check.scores import SetScore
from vision.clips import ClipError, frames
from vision.image_set import Clip, ImageSet, ReaderChooser
from vision.image_set.report import Report
from vision.image_set.scoring import Failure, in_words, score_clip, score_picture
from vision.pictures import PictureError
from vision.reading import Picture
from vision.tray import Wanted

_BAR = "{percentage:3.0f}% |{bar:24}| {remaining} left  {desc}"


class Checker:
    """Scores `sets` one by one, with a progress bar over them all."""

    def __init__(
        self,
        sets: Sequence[ImageSet],
        readers: ReaderChooser,
        problems: Problems,
        report: Report | None,
        keep_size: bool,
    ) -> None:
        self._readers, self._problems, self._report = readers, problems, report
        self._keep_size = keep_size
        # A second of a clip takes about as long as a picture.
        total = sum(len(each.labels) + sum(map(_seconds, each.clips)) for each in sets)
        # With `disable=None` it shows only on a terminal.
        self._progress = tqdm(total=total, disable=None, leave=False, bar_format=_BAR)

    def close(self) -> None:
        self._progress.close()

    def score(self, image_set: ImageSet, name: str) -> SetScore:
        """Raises SetError if the set's dice cannot be learnt."""
        score = SetScore(name)
        try:
            for failure in self._failures(image_set, score):
                score.failures.append(_as_json(failure))
                if self._report:
                    self._report.add(name, failure)
        finally:
            self._progress.clear()
        return score

    def _failures(self, image_set: ImageSet, score: SetScore) -> Iterator[Failure]:
        kept = self._readers.for_folder(image_set.folder)
        for label in image_set.labels:
            reader = kept if self._keep_size else self._readers.for_folder(image_set.folder)
            try:
                if failure := score_picture(label, reader, score.pictures):
                    yield failure
            except PictureError as problem:
                self._complain(problem)
            self._advance(1, score.name)

        for clip in image_set.clips:
            from vision.tracker import Tracker

            wanted = Wanted(clip.count, "hand" if clip.keep else "new")
            tracker = Tracker(self._readers.for_folder(image_set.folder), wanted)
            yield from score_clip(clip, self._frames(clip, score.name), tracker, score.clips)

    def _frames(self, clip: Clip, name: str) -> Iterator[tuple[float, Picture]]:
        shown, length = 0.0, _seconds(clip)
        try:
            for t, frame in frames(clip.path):
                yield t, frame
                self._advance(min(t, length) - shown, f"{name}: {clip.path.name}")
                shown = min(t, length)
        except ClipError as problem:
            self._complain(problem)

    def _advance(self, amount: float, doing: str) -> None:
        self._progress.set_description_str(one_line(doing), refresh=False)
        self._progress.update(amount)

    def _complain(self, problem: Exception) -> None:
        self._progress.clear()
        self._problems.report(problem)


def _seconds(clip: Clip) -> float:
    return max((roll.until for roll in clip.rolls), default=0.0)


def _as_json(failure: Failure) -> dict[str, object]:
    return {
        "file": str(failure.path),
        "t": None if failure.t is None else round(failure.t, 3),
        "verdict": failure.verdict,
        "label": failure.label_in_words,
        "found": in_words(failure.dice),
    }
