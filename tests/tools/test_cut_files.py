"""The laser-cut box, rebuilt from the SVG files that the program writes."""

import math
from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest

from tools.drawings import box, cut, laser_box
from tools.drawings.__main__ import CUT_FOLDER
from tools.drawings.laser_box import LaserBox
from tools.drawings.pieces import around, overlap

GUIDE = (Path(__file__).parents[2] / "docs/build.md").read_text("utf-8")
SVG = "{http://www.w3.org/2000/svg}"
#: How far the camera may be turned, in degrees, and shifted, in mm.
ASKEW, OFF_CENTRE = 3, 2
each_camera = pytest.mark.parametrize("mount", box.MOUNTS, ids=cut.slug)


class CutOut:
    """What is left of a piece once a beam `kerf` wide has followed its lines."""

    def __init__(self, placed, group, kerf):
        self.placed, self.piece, self._burn = placed, placed.piece, kerf / 2
        *self.openings, self.edge = (
            np.array([pair.split(",") for pair in polygon.get("points").split()], np.float32)
            for polygon in group.iter(f"{SVG}polygon")
        )
        self.holes = [
            ((float(each.get("cx")), float(each.get("cy"))), float(each.get("r")) + self._burn)
            for each in group.iter(f"{SVG}circle")
        ]

    def depth(self, on_sheet):
        """How far a point is inside the wood, if there were no round holes."""
        inside = [cv2.pointPolygonTest(self.edge, on_sheet, True)]
        inside += [-cv2.pointPolygonTest(opening, on_sheet, True) for opening in self.openings]
        return min(inside) - self._burn

    def has(self, place):
        low, high = self.piece.block[self.piece.across]
        point = self.placed.on_sheet(np.delete(place, self.piece.across))
        return low < place[self.piece.across] < high and self.depth(point) > 0


def cut_out(design, kerf=cut.KERF):
    sheets = cut.lay_out(design.pieces(), cut.BED)
    roots = [ElementTree.fromstring(text) for text in cut.files(design, kerf).values()]
    for root in roots[:-1]:
        assert (root.get("width"), root.get("viewBox")) == ("600mm", "0 0 600 400")
    return [
        [CutOut(*both, kerf) for both in zip(sheet, root.iter(f"{SVG}g"), strict=True)]
        for sheet, root in zip(sheets, roots[:-1], strict=True)
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mount", "thickness", "kerf"),
    [(box.MOUNTS[0], 3, 0.1), (box.MOUNTS[1], 5.7, 0.2), (box.MOUNTS[2], 9, 0.5)],
)
def test_every_joint_is_filled_by_exactly_one_piece_to_a_fiftieth_of_a_mm(mount, thickness, kerf):
    parts = [part for sheet in cut_out(LaserBox(mount, thickness), kerf) for part in sheet]
    joints = 0
    for one, other in combinations(parts, 2):
        if not (shared := overlap(one.piece, other.piece)):
            continue
        along = 3 - one.piece.across - other.piece.across
        near = [part for part in parts if overlap(part.piece, one.piece)]
        ends = {end for side in one.piece.openings for span in side for end in span}
        ends |= {end for side in other.piece.openings for span in side for end in span}
        steps = sorted(end + side for end in ends for side in (-0.02, 0.02))
        # Corners are tried a little further in: the beam rounds them.
        ranges = [(low + 0.3, high - 0.3) for low, high in shared]
        ranges[along] = [step for step in steps if shared[along][0] < step < shared[along][1]]
        owners = [[part for part in near if part.has(place)] for place in product(*ranges)]
        assert all(len(found) == 1 for found in owners), (one.piece.name, other.piece.name)
        assert {one, other} <= {found[0] for found in owners}
        joints += 1
    assert joints == 12 + 4 + 8 + 5  # the box's edges, the divider's, the rim's and the frame's


@pytest.mark.parametrize("thickness", [3, 9])
@pytest.mark.parametrize("screen", [laser_box.SMALLEST_SCREEN, laser_box.LARGEST_SCREEN])
def test_pieces_lie_apart_on_their_sheets_and_every_hole_has_wood_round_it(thickness, screen):
    for sheet in cut_out(LaserBox(box.MOUNTS[1], thickness, screen)):
        bounds = [(part.edge.min(axis=0), part.edge.max(axis=0)) for part in sheet]
        assert all((low > 0).all() and (high < cut.BED).all() for low, high in bounds)
        for (low, high), (other_low, other_high) in combinations(bounds, 2):
            assert (high < other_low).any() or (other_high < low).any()
        for part in sheet:
            assert all(part.depth(centre) >= radius + 2 for centre, radius in part.holes)
            for (centre, radius), (other, other_radius) in combinations(part.holes, 2):
                assert math.dist(centre, other) >= radius + other_radius + 2


@pytest.mark.parametrize("screen", [laser_box.SCREEN, laser_box.LARGEST_SCREEN])
def test_the_screen_stands_above_the_rim_and_the_buttons_go_through_the_lid(screen):
    design = LaserBox(box.LOWEST, screen=screen)
    parts = {part.piece.name: part for sheet in cut_out(design) for part in sheet}
    x, y, z = design.screen_centre
    corners = product(around(x, screen[0]), [y + 1], around(z, screen[1]))
    assert all(map(parts["frame"].has, corners))
    assert not parts["frame"].has((x + screen[0] / 2 - laser_box.LIP - 0.1, y + 1, z))
    assert z - screen[1] / 2 >= parts["long fence"].piece.block[2][1]
    nuts = [spot for x, y in design.buttons for spot in product(around(x, 38), around(y, 38))]
    assert not any(parts["lid"].has((*spot, design.top - 1)) for spot in nuts)
    assert min(at for _, at in nuts) > y + design.thickness
    assert [round(2 * radius, 2) for _, radius in parts["panel"].holes[:3]] == [30] * 3


def sees(mount, places, turn=(0, 0, 0), shift=(0, 0)):
    """Whether each place, given from the lens, is in the picture of a camera that is askew."""
    rotation = cv2.Rodrigues(np.radians(np.array(turn, float)))[0]
    rays = (np.array(places, float) - (*shift, 0)) @ rotation
    return (np.abs(rays[:, :2] / rays[:, 2:]) < np.tan(np.radians(mount.field) / 2)).all(axis=1)


def askew():
    axes = [np.array(axis) for axis in product((-2, -1, 0, 1, 2), repeat=3) if any(axis)]
    turns = [ASKEW * axis / np.linalg.norm(axis) for axis in axes]
    return product(turns, product((-OFF_CENTRE, OFF_CENTRE), repeat=2))


@each_camera
def test_the_camera_sees_the_whole_tray_and_no_led_when_it_is_three_degrees_off(mount):
    design = LaserBox(mount)
    glass = design.top + box.PANE - box.STAND
    tray = [(i * box.TRAY[0] / 2, j * box.TRAY[1] / 2, glass) for i, j in product((-1, 1), (-1, 1))]
    leds = list(product((-150, 0, 150), (-box.LED_OUT, box.LED_OUT), [glass - mount.led_depth]))
    for turn, shift in askew():
        assert sees(mount, tray, turn, shift).all()
        assert not sees(mount, leds, turn, shift).any()
    assert not sees(mount, tray, (3 * ASKEW, 3 * ASKEW, 0)).all()


@each_camera
def test_both_faces_of_the_pane_mirror_the_leds_outside_the_tray(mount):
    for face, edge in product((0, box.PANE), (-5, 5)):  # a strip is 10 mm wide
        lens, led = mount.distance - face, mount.led_depth + edge - face
        mirrored = (box.LED_OUT + OFF_CENTRE) * lens / (lens + led) - OFF_CENTRE
        assert mirrored >= box.TRAY[1] / 2 + 5


def test_the_mask_hides_the_board_and_the_ribbon_up_to_the_divider_but_not_the_lens():
    mask = LaserBox(box.MOUNTS[2]).mask()
    ((left, right), (front, back)), ((lens_x, _),) = mask.face, mask.openings
    (board_left, board_right), (_, board_back) = laser_box.CAMERA_BOARD
    assert left < board_left < lens_x[0] < -5.5 and 5.5 < lens_x[1] < board_right < right
    assert front <= -box.INSIDE[1] / 2 + 1 and back > board_back
    assert mask.block[2][1] < box.STAND


@each_camera
@pytest.mark.parametrize("screen", [laser_box.SCREEN, laser_box.LARGEST_SCREEN])
def test_the_cables_in_the_parts_list_reach_with_the_panel_lifted(mount, screen):
    design, lifted, in_plugs = LaserBox(mount, 9, screen), 100, 40

    def flat(*places):
        """A ribbon lies along the walls, and turns only by square folds."""
        return np.abs(np.diff(places, axis=0)).sum()

    slot = (0, design.console[1], 8)
    x, y, z = design.screen_centre
    furthest = (*design.buttons[0], design.top + lifted)
    needed = {
        "camera ribbon": flat((0, 0, box.STAND), slot, design.pi),
        "display ribbon or HDMI lead": flat(design.pi, (x, y, z + lifted)),
        "button wires": math.dist(design.pi, furthest),
    }
    for cable, length in laser_box.CABLES.items():
        assert needed[cable] + in_plugs <= length
    for part in ("Camera ribbon", "Display ribbon", "HDMI lead", "wires"):
        assert f"{part}, 500 mm" in GUIDE


def test_the_ready_made_files_are_current(tmp_path):
    (tmp_path / "cut-module-3-sheet-99.svg").touch()
    cut.main([str(tmp_path)])
    made, kept = ({p.name: p.read_text() for p in f.iterdir()} for f in (tmp_path, CUT_FOLDER))
    assert made == kept, "run python -m tools.drawings"


@pytest.mark.parametrize(
    ("flag", "complaint"),
    [
        ("--thickness=12", "from 3 to 9 mm"),
        ("--thickness=nan", "from 3 to 9 mm"),
        ("--kerf=-0.1", "the kerf must be"),
        ("--screen=250x150", "to 194x140 mm"),
        ("--screen=7in", "like 600x400"),
        ("--bed=300x200", "needs a bed of 360x376 mm"),
    ],
)
def test_measurements_that_cannot_be_built_are_refused(tmp_path, capsys, flag, complaint):
    with pytest.raises(SystemExit):
        cut.main([str(tmp_path / "out"), flag])
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
