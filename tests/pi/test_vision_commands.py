"""`read`, `watch`, `check`, `record` and `teach`, with the real reader on the mock's drawings."""

import io
import json
import shutil
import sys

import cv2
import pytest
from gpiozero.pins.mock import MockFactory
from PIL import Image

from hardware.camera import Camera, CameraError, Frame
from hardware.mock import MockCamera
from hardware.panel import Panel
from pi import settings
from pi.commands import _viewfinder
from pi.rig import wiring
from pi.settings import Settings
from rules.blocks import STICKER_DICE
from tests.systems import NOT_FOUND
from tests.vision.filming import film
from vision.image_set import load_set

THROWS = {"a.png": [2, 5], "b.png": [1, 3, 6], "c.png": []}
BELOW = 'view = "below"'


def drawn(faces, dice="pip"):
    camera = MockCamera(seed=1, dice=dice)
    if faces:
        camera.lay(faces, 0)
    return camera.capture(1).picture


def values(line):
    return sorted(die["value"] for die in line["dice"])


def write_lines(path, lines):
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))


def label(folder, throws):
    write_lines(folder / "labels.jsonl", ({"file": f, "values": v} for f, v in throws.items()))


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    for name, faces in THROWS.items():
        cv2.imwrite(str(folder / name), drawn(faces))
    label(folder, THROWS)
    (folder / "set.toml").write_text(BELOW)
    return folder


@pytest.fixture
def pictures(originals, tmp_path):
    return shutil.copytree(originals, tmp_path / "kitchen")


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """Two throws of two dice, in a set of its own."""
    camera, frames, rolls = MockCamera(seed=2), [], []

    def film_until(end):
        while (t := len(frames) / 15) < end:
            frames.append(camera.capture(t).picture)

    film_until(0.6)
    for faces in ([3, 4], [2, 6]):
        rest = camera.throw(2, len(frames) / 15, faces=faces).rest
        rolls.append({"rest": rest, "until": rest + 1, "values": faces})
        film_until(rest + 1)
    folder = tmp_path_factory.mktemp("filmed")
    (folder / "set.toml").write_text(BELOW)
    write_lines(folder / "clips.jsonl", [{"file": "play.avi", "count": 2, "rolls": rolls}])
    return film(folder / "play.avi", frames, rate=15)


@pytest.fixture
def placings(tmp_path):
    (folder := tmp_path / "placings").mkdir()
    (folder / "set.toml").write_text(BELOW)
    for pattern in range(1, 7):
        cv2.imwrite(str(folder / f"{pattern}.png"), drawn([pattern] * 3, "quilt"))
    return folder


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join([*lines, ""])))


class TestRead:
    def test_a_folder_gives_a_line_a_picture_and_never_uses_the_labels(self, dice_table, pictures):
        (pictures / "labels.jsonl").write_text("not even JSON")
        outcome = dice_table("read", pictures, "--json")
        assert (outcome.status, outcome.err) == (0, "")
        assert [(o["file"], o["status"], o["reason"], values(o)) for o in outcome.json] == [
            (str(pictures / name), "ok", None, faces) for name, faces in THROWS.items()
        ]

    def test_flags_override_set_toml(self, dice_table, pictures):
        (pictures / "set.toml").write_text('view = "above"')
        assert dice_table("read", pictures / "b.png").out.endswith("b.png: 1 4 6\n")
        assert dice_table("read", pictures / "b.png", "--view", "below").out.endswith(": 1 3 6\n")

    def test_the_view_is_never_guessed(self, dice_table, pictures, tmp_path):
        (pictures / "set.toml").unlink()
        for words in (
            ("read", pictures),
            ("read", pictures / "a.png"),
            ("teach", "ours", pictures),
            ("record", tmp_path / "new", "--camera", pictures),
        ):
            outcome = dice_table(*words)
            assert ("--view above" in outcome.complaint, outcome.out) == (True, "")

    def test_a_labelled_set_with_no_set_toml_is_still_scored(self, dice_table, pictures):
        (pictures / "set.toml").unlink()
        assert dice_table("check", pictures, "--json").json[0]["right"] == len(THROWS)

    def test_a_folder_inside_a_set_has_the_sets_view(self, dice_table, pictures):
        (pictures / "set.toml").write_text('view = "above"')
        (pictures / "day 2").mkdir()
        (pictures / "b.png").rename(pictures / "day 2" / "b.png")
        assert dice_table("read", pictures).out.endswith("b.png: 1 4 6\n")

    def test_the_bare_tray_is_skipped_unless_it_is_named(self, dice_table, pictures):
        (pictures / "set.toml").write_text('empty = "c.png"')
        assert "c.png" not in dice_table("read", pictures).out
        assert dice_table("read", pictures / "c.png").out.endswith("c.png: no dice\n")

    def test_a_bad_file_does_not_stop_the_others(self, dice_table, pictures):
        (pictures / "b.png").write_bytes(b"")
        outcome = dice_table("read", pictures / "b.png", "--json", pictures / "a.png")
        assert "b.png: the file is empty" in outcome.complaint
        assert [values(line) for line in outcome.json] == [[2, 5]]

    @pytest.mark.slow
    def test_a_big_turned_photograph_reads_alike_in_its_own_pixels(self, dice_table, pictures):
        image, exif = Image.open(pictures / "b.png"), Image.Exif()
        exif[0x0112] = 6
        big = image.resize((5 * image.width, 5 * image.height))
        big.transpose(Image.Transpose.ROTATE_90).save(pictures / "Zoë 1.JPG", exif=exif)
        small, large = dice_table("read", pictures / "b.png", pictures / "Zoë 1.JPG", "--json").json
        assert values(large) == [1, 3, 6]
        for was, now in zip(small["dice"], large["dice"], strict=True):
            assert (now["x"] / 5, now["y"] / 5) == pytest.approx((was["x"], was["y"]), abs=5)

    @pytest.mark.slow
    def test_drawings_replace_nothing_and_are_not_read_back(self, dice_table, pictures):
        shutil.copy(pictures / "a.png", pictures / "a.jpg")
        for _ in range(2):
            assert len(dice_table("read", pictures, "--annotate", pictures, "--json").json) == 4
        drawings = {path.name for path in pictures.glob("*-read.jpg")}
        assert drawings == {"a-read.jpg", "a-2-read.jpg", "b-read.jpg", "c-read.jpg"}
        assert (pictures / "a.jpg").read_bytes() == (pictures / "a.png").read_bytes()
        marks = cv2.absdiff(cv2.imread(str(pictures / "b-read.jpg")), drawn(THROWS["b.png"]))
        assert (marks > 80).sum() > 500


@pytest.mark.slow
def test_watch_prints_each_roll_once(dice_table, clip):
    first, second = dice_table("watch", clip, "--dice", 2, "--json").json
    assert (values(first), values(second)) == ([3, 4], [2, 6])
    roll = load_set(clip.parent).clips[0].rolls[1]
    assert roll.rest - 0.25 <= second["t"] <= roll.until


class TestCheck:
    def test_each_kind_of_mistake_is_counted_and_reported(self, dice_table, pictures, tmp_path):
        label(pictures, THROWS | {"a.png": [2, 4], "c.png": [1]})
        page = tmp_path / "out" / "report.html"
        outcome = dice_table("check", pictures, "--json", "--report", page)
        (line,) = outcome.json
        counts = [line[key] for key in ("pictures", "right", "asked", "miscounted", "wrong")]
        assert (outcome.status, counts) == (0, [3, 1, 0, 1, 1])
        assert line["read_ms"]["median"] > 0
        assert page.read_text().count("<img") == 2 and "b.png" not in page.read_text()

    @pytest.mark.parametrize(
        ("flag", "passes", "fails", "said"),
        [
            ("--min-right", "66%", "0.67", "2 of 3 pictures right (66.6%) is below 67%"),
            ("--max-wrong", 1, 0, "1 silently wrong is more than 0"),
        ],
    )
    @pytest.mark.slow
    def test_a_threshold_is_a_gate(self, dice_table, pictures, flag, passes, fails, said):
        label(pictures, THROWS | {"a.png": [2, 4]})
        assert dice_table("check", pictures, flag, passes).status == 0
        outcome = dice_table("check", pictures, flag, fails)
        assert said in outcome.complaint
        assert " ".join(outcome.out.splitlines()[1].split()[:7]) == "kitchen 3 2 (66.6%) 0 0 1"
        assert "a.png: wrong: found 2 5; label 2 4" in outcome.out

    @pytest.mark.slow
    def test_progress_shows_on_a_terminal_and_stays_out_of_logs(
        self, dice_table, pictures, monkeypatch
    ):
        assert dice_table("check", pictures).err == ""
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        assert "0% |" in dice_table("check", pictures).err

    def test_a_guess_at_a_cocked_picture_fails_its_gate(self, dice_table, pictures):
        write_lines(pictures / "labels.jsonl", [{"file": "a.png", "cocked": True}])
        outcome = dice_table("check", pictures, "--min-cocked", 90)
        assert "0 of 1 cocked" in outcome.complaint
        assert "found 2 5; label a cocked die" in outcome.out

    def test_a_missing_picture_counts_against_the_set(self, dice_table, pictures):
        (pictures / "a.png").unlink()
        outcome = dice_table("check", pictures, "--keep-size", "--json")
        assert f"a.png: {NOT_FOUND}" in outcome.complaint
        assert [outcome.json[0][key] for key in ("pictures", "right", "unread")] == [3, 2, 1]

    def test_a_set_with_nothing_in_it_does_not_pass(self, dice_table, pictures):
        assert "no labelled clips" in dice_table("check", pictures, "--only", "clips").complaint
        label(pictures, {})
        assert "nothing is labelled" in dice_table("check", pictures).complaint

    @pytest.mark.slow
    def test_clips_are_scored_with_their_delay(self, dice_table, clip):
        (line,) = dice_table("check", clip.parent, "--json", "--min-right", 100).json
        assert line["passed"] and line["clips"]["right"] == line["clips"]["rolls"] == 2
        assert -0.25 <= line["clips"]["delay_s"]["median"] < 1


def labelled_values(folder):
    return [sorted(face.value for face in each.faces) for each in load_set(folder).labels]


class LiveCamera(Camera):
    name, paced = "a webcam", True

    def __init__(self):
        self.picture, self.lit, self.exposures = drawn([2, 5]), set(), []
        self._pins = MockFactory()

    def open_panel(self, settings):
        return Panel(wiring(settings), lambda: self._pins)

    def capture(self, t):
        if self.picture is None:
            raise CameraError("No camera.", "Plug it in.")
        self.lit.add(bool(self._pins.pin(Settings().tray_light_pin).state))
        return Frame(self.picture, t)

    def expose_for(self, picture, faces):
        self.exposures.append(faces)


@pytest.fixture
def live(monkeypatch):
    camera = LiveCamera()
    monkeypatch.setattr(_viewfinder, "open_camera", lambda *_: camera)
    monkeypatch.setattr(_viewfinder, "open_panel", camera.open_panel)
    monkeypatch.setattr(_viewfinder, "_FIRST_WAIT", 0)
    monkeypatch.setattr(_viewfinder, "_LATER_WAIT", 0)
    return camera


class TestRecord:
    @pytest.mark.slow
    def test_readings_are_confirmed_corrected_and_skipped(self, dice_table, pictures, typing):
        typing("", "9", "1, 3, 4", "s")
        outcome = dice_table("record", new := pictures.parent / "new", "--camera", pictures)
        assert "a.png reads 2 5" in outcome.out and "Type faces from 1 to 6" in outcome.out
        assert labelled_values(new) == [[2, 5], [1, 3, 4]]
        assert [len(each.places) for each in load_set(new).labels] == [2, 0]

    @pytest.mark.slow
    def test_the_mock_makes_a_set_that_check_scores(self, dice_table, tmp_path, typing):
        line = ("record", tmp_path, "--camera", "mock", "--json", "--seed")
        typing("", "", "", "c", "u", "q")
        assert [set(kept) - {"file"} for kept in dice_table(*line, 1).json][-1] == {"removed"}
        typing("", "")
        (kept,) = dice_table(*line, 2).json
        assert kept["file"] == str(tmp_path / "00002.jpg") and len(kept["values"]) == 2
        assert dice_table("check", tmp_path, "--json").json[0]["right"] == 2
        assert "seen from below" in dice_table(*line, 3, "--view", "above").complaint

    @pytest.mark.slow
    def test_a_live_camera_is_lit_and_exposed_for_the_dice(
        self, dice_table, tmp_path, typing, live
    ):
        typing("", "", "", "")
        assert dice_table("record", tmp_path, "--camera", "pi", "--view", "below").status == 0
        assert labelled_values(tmp_path) == [[2, 5], [2, 5]]
        assert live.lit == {True} and [len(faces) for faces in live.exposures] == [2]

    def test_a_lost_camera_gets_one_line(self, dice_table, tmp_path, typing, live):
        live.picture = None
        typing("")
        settings.change(set_up=True)
        assert "No camera. Plug it in." in dice_table("record", tmp_path).complaint

    @pytest.mark.parametrize("command", ["record", "teach"])
    def test_a_camera_that_was_never_set_up_needs_a_view(self, dice_table, tmp_path, live, command):
        name = tmp_path if command == "record" else "ours"
        assert "--view above" in dice_table(command, name).complaint

    @pytest.mark.slow
    def test_a_clip_offers_each_throw(self, dice_table, clip, tmp_path, typing):
        typing(*[""] * 5)
        assert dice_table("record", tmp_path, "--camera", clip).status == 0
        assert labelled_values(tmp_path) == [[3, 4], [2, 6]]


class TestTeach:
    @pytest.mark.slow
    def test_dice_taught_from_pictures_are_kept_read_and_removed(self, dice_table, placings):
        (taught,) = dice_table("teach", "Zoë's", placings, "--json").json
        assert sorted(taught["dice"]) == sorted([d[k] for k in range(1, 7)] for d in STICKER_DICE)
        assert dice_table("teach", "--list", "--json").json == [taught]
        assert "--replace" in dice_table("teach", "Zoë's", placings).complaint

        (line,) = dice_table("read", placings / "4.png", "--quilt", "Zoë's", "--json").json
        assert [(d["value"], d["colour"]) for d in line["dice"]] == [
            (4, die[3]) for die in taught["dice"]
        ]
        assert dice_table("teach", "Zoë's", "--remove").status == 0
        assert dice_table("teach", "--list", "--json").json == []

    @pytest.mark.slow
    def test_a_wrong_placing_is_named_and_nothing_is_kept(self, dice_table, placings):
        shutil.copy(placings / "2.png", placings / "3.png")
        assert "3.png: " in dice_table("teach", "ours", placings).complaint
        assert dice_table("teach", "--list", "--json").json == []

    @pytest.mark.slow
    def test_a_camera_takes_six_placings_and_a_test_throw(self, dice_table, tmp_path, typing):
        line = ("teach", "ours", "--camera", "mock", "--seed", 1, "--keep", tmp_path)
        typing(*[""] * 7, "n")
        assert "nothing has been kept" in dice_table(*line).complaint
        typing(*[""] * 8)
        assert "on top?" in dice_table(*line).out

        typing("", "")
        dice_table("record", tmp_path, "--camera", "mock", "--seed", 1)
        assert all(face.colour for face in load_set(tmp_path).labels[0].faces)
        assert dice_table("check", tmp_path, "--json").json[0]["right"] == 1
