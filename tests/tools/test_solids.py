"""The shapes of the dice that are no cubes, against what is known of those solids."""

import numpy as np
import pytest

from tools.scenes.solids import solid


@pytest.mark.parametrize(("faces", "corners"), [(4, 4), (8, 6), (10, 12), (12, 20), (20, 12)])
@pytest.mark.parametrize("below", [True, False])
def test_each_has_its_corners_and_rests_on_a_face(faces, corners, below):
    die = solid(faces, below)
    assert (len(die.faces), len(die.corners)) == (faces, corners)
    # The glass is on the near side of a die seen from below, and the table on the far side.
    assert die.faces[0, 0] == pytest.approx([0, 0, -1 if below else 1], abs=1e-6)


@pytest.mark.parametrize("faces", [4, 8, 10, 12, 20])
def test_no_face_has_its_number_in_mirror_writing(faces):
    normal, across, down = solid(faces, below=True).faces.transpose(1, 0, 2)
    assert np.cross(across, down) == pytest.approx(-normal, abs=1e-5)
