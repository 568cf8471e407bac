"""Sets as each release wrote them, in format 1. The folders are named after the releases."""

import shutil
from pathlib import Path

import pytest

from rules.face import Face
from tests.vision import symbols, test_custom_dice
from tests.vision.symbols import WEATHER, CustomDie
from tests.vision.test_quilt import SETS, faces, throw
from vision.reader import Reader
from vision.taught.memory import FaceMemory
from vision.taught.storage import TaughtSets

KEPT = Path(__file__).parent / "kept"


@pytest.mark.parametrize(("release", "name"), [("c884bd3", "seams"), ("edd1ff3", "wood")])
def test_every_face_of_a_quilt_set_is_read_also_once_it_is_saved_anew(release, name, tmp_path):
    quilt = TaughtSets(KEPT / release).load(name)
    TaughtSets(tmp_path).save(quilt)
    readers = Reader("below", quilt), Reader("below", TaughtSets(tmp_path).load(name))
    for seed in range(6):
        picture, tops = throw(SETS[name], seed)
        assert [faces(reader, picture) for reader in readers] == [tops, tops]


def test_picture_dice_and_a_face_learnt_in_play_are_read_and_can_be_forgotten(tmp_path):
    sets = TaughtSets(shutil.copytree(KEPT / "edd1ff3", tmp_path / "sets"))
    memory, cross = FaceMemory(sets), CustomDie((symbols.times,) * 6)

    def read(die, tops):
        reader = Reader("below", custom=FaceMemory(sets).known)
        return test_custom_dice.values(reader, test_custom_dice.throw(die, tops))

    for tops in ([1, 2, 3], [4, 5, 6]):
        assert read(CustomDie(WEATHER), tops) == tops
    assert read(cross, [1]) == [4]
    memory.take_back(*memory.learnt)
    assert read(cross, [1]) == ["unknown"]
    memory.restore(*FaceMemory(sets).forgotten)
    assert [face.top for face in FaceMemory(sets).learnt] == [Face(4)]
    assert not memory.forgotten
