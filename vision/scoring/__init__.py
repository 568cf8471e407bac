"""Scoring the reader and the tracker against an image set's labels. See docs/image-sets.md."""

from vision.scoring.clips import ClipScore, score_clip
from vision.scoring.failure import Failure, in_words
from vision.scoring.pictures import PictureScore, judge, score_picture

__all__ = [
    "ClipScore",
    "Failure",
    "PictureScore",
    "in_words",
    "judge",
    "score_clip",
    "score_picture",
]
