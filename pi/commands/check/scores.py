"""What `check` found in one set, and the three ways to tell it: tables, JSON and the gate."""

from __future__ import annotations

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pi.commands import one_line
from vision.image_set.scoring import ClipScore, PictureScore

Rows = list[list[str]]

_PICTURE_HEADINGS = ["set", "pictures", "right", "asked", "miscounted", "silently wrong"]
_PICTURE_HEADINGS += ["cocked asked", "ms a read"]
_CLIP_HEADINGS = ["clips of", "rolls", "right", "missed", "extra", "silently wrong"]
_CLIP_HEADINGS += ["s to count", "ms a frame"]


@dataclass
class SetScore:
    name: str
    pictures: PictureScore = field(default_factory=PictureScore)
    clips: ClipScore = field(default_factory=ClipScore)
    #: Each as it stands in the JSON line.
    failures: list[dict[str, object]] = field(default_factory=list)

    def as_json(self) -> dict[str, object]:
        pictures, clips = self.pictures, self.clips
        return {
            "set": self.name,
            "pictures": pictures.pictures,
            "right": pictures.right,
            **{
                verdict: pictures.verdicts[verdict]
                for verdict in ("asked", "miscounted", "wrong", "unread", "misplaced")
            },
            "cocked": pictures.cocked,
            "cocked_asked": pictures.verdicts["cocked-asked"],
            "read_ms": _spread([1000 * seconds for seconds in pictures.seconds], 1),
            "clips": {
                "rolls": clips.rolls,
                **{
                    verdict: clips.verdicts[verdict]
                    for verdict in ("right", "wrong", "missed", "doubled", "phantom")
                },
                "delay_s": _spread(clips.delays, 3),
                "frames": clips.frames,
                "frame_ms": round(1000 * clips.seconds / clips.frames, 2) if clips.frames else None,
            },
            "failures": self.failures,
        }

    def shortfalls(
        self, min_right: float | None, max_wrong: int | None, min_cocked: float | None
    ) -> Iterator[str]:
        """A sentence for each threshold that the set does not meet. Shares are in percent."""
        pictures, clips = self.pictures, self.clips
        shares = (
            (pictures.right, pictures.pictures, "pictures right", min_right),
            (clips.verdicts["right"], clips.rolls + clips.extra, "rolls right", min_right),
            (pictures.verdicts["cocked-asked"], pictures.cocked, "cocked asked about", min_cocked),
        )
        for part, whole, what, least in shares:
            if least is not None and 100 * part < least * whole - 1e-9:
                yield f"{part} of {whole} {what} ({_percent(part, whole)}) is below {least:g}%"
        wrong = pictures.verdicts["wrong"] + clips.verdicts["wrong"]
        if max_wrong is not None and wrong > max_wrong:
            yield f"{wrong} silently wrong is more than {max_wrong}"


def tables(scores: Sequence[SetScore]) -> list[Rows]:
    """One table of pictures and one of clips, where there are any. The first row is headings."""
    with_pictures = [(s.name, s.pictures) for s in scores if s.pictures.verdicts]
    with_clips = [(s.name, s.clips) for s in scores if s.clips.rolls or s.clips.frames]
    if len(with_pictures) > 1:
        with_pictures.append(("all", sum((s.pictures for s in scores), PictureScore())))
    if len(with_clips) > 1:
        with_clips.append(("all", sum((s.clips for s in scores), ClipScore())))
    both = (
        [_PICTURE_HEADINGS, *([name, *_picture_cells(score)] for name, score in with_pictures)],
        [_CLIP_HEADINGS, *([name, *_clip_cells(score)] for name, score in with_clips)],
    )
    return [table for table in both if len(table) > 1]


def as_text(table: Rows) -> str:
    rows = [[one_line(cell) for cell in row] for row in table]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )


def _picture_cells(score: PictureScore) -> list[str]:
    return [
        str(score.pictures),
        _with_share(score.right, score.pictures),
        *(str(score.verdicts[verdict]) for verdict in ("asked", "miscounted", "wrong")),
        f"{score.verdicts['cocked-asked']} of {score.cocked}" if score.cocked else "-",
        f"{1000 * statistics.median(score.seconds):.1f}" if score.seconds else "-",
    ]


def _clip_cells(score: ClipScore) -> list[str]:
    return [
        str(score.rolls),
        _with_share(score.verdicts["right"], score.rolls + score.extra),
        *map(str, (score.verdicts["missed"], score.extra, score.verdicts["wrong"])),
        f"{statistics.median(score.delays):.2f}" if score.delays else "-",
        f"{1000 * score.seconds / score.frames:.2f}" if score.frames else "-",
    ]


def _with_share(part: int, whole: int) -> str:
    return f"{part} {f'({_percent(part, whole)})':>8}"


def _percent(part: int, whole: int) -> str:
    """Rounded down, so that only a perfect score shows as 100%."""
    return f"{1000 * part // whole / 10:.1f}%" if whole else "-"


def _spread(values: Sequence[float], digits: int) -> dict[str, float] | None:
    if not values:
        return None
    return {"median": round(statistics.median(values), digits), "max": round(max(values), digits)}
