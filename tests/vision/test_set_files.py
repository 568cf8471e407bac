"""`set.toml`, `labels.jsonl` and `clips.jsonl`: as Windows saves them, at their limits, fuzzed."""

import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.face import Face
from vision.image_set import Label, LabelledRoll, SetError, Setup, load_set, load_setup, sets_in
from vision.image_set import labels as labels_file
from vision.image_set import setup as setup_file

SETUP = '# Zoë\nview = "above"\ndice = "pip"\nempty = "empty.jpg"\n'
LABELS = '{"file": "été.jpg", "values": [2, 5]}\n\n{"file": "b.jpg", "values": []}\n'


def labelled(folder, *lines, file="labels.jsonl"):
    text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    (folder / file).write_text(text, "utf-8")
    return load_set(folder)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_saved_on_windows(tmp_path, encoding, line_end):
    for name, text in (("Set.toml.txt", SETUP), ("LABELS.jsonl", LABELS)):
        (tmp_path / name).write_bytes(text.replace("\n", line_end).encode(encoding))
    image_set = load_set(tmp_path)
    assert image_set.setup == Setup("above", "pip", tmp_path / "empty.jpg")
    assert image_set.labels == (
        Label(tmp_path / "été.jpg", (Face(2), Face(5))),
        Label(tmp_path / "b.jpg", ()),
    )
    assert not image_set.faults


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16-le", 1), ("utf-32", 1)])
def test_another_encoding_is_named_and_not_guessed_at(tmp_path, encoding, line):
    text = 'view = "above"\r\n# Zoë' if encoding == "cp1252" else 'view = "above"'
    (tmp_path / "set.toml").write_bytes(text.encode(encoding))
    with pytest.raises(SetError, match=rf"set\.toml: line {line}: .*save the file as UTF-8"):
        load_setup(tmp_path)


def test_a_name_that_was_right_on_windows_or_a_mac_finds_its_file(tmp_path):
    picture = tmp_path / "Day 1" / unicodedata.normalize("NFD", "Été.JPG")
    picture.parent.mkdir()
    picture.touch()
    (label,) = labelled(tmp_path, {"file": ".\\day 1\\été.jpg", "values": [1]}).labels
    assert label.path.samefile(picture)


def test_with_no_set_toml_the_view_is_below(tmp_path):
    assert load_setup(tmp_path) == Setup("below", "pip")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('view = "sideways"', "view must be 'below' or 'above', not 'sideways'"),
        ('veiw = "above"', "did you mean 'view'"),
        ('[camera]\nview = "above"', "view must stand at the top"),
        ("view = above", "not valid TOML.*line 1"),
        ('view =\xa0"above"', "no-break spaces"),
        ("view = “above”", "straight quotes"),
        ('empty = "day\\empty.jpg"', "write file names with /"),
        ('teach = ["a.jpg"]', "six pictures"),
        ("empty = 3", "empty must be a file name"),
        ("format = 2", "needs a newer dice-table"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a" + ".a" * 30_000 + " = 1", "nested too deeply"),
        ("a = " + "9" * 5000, "too long"),
        ("#" * (setup_file.MOST_BYTES + 1), "over the limit of 64,000 bytes"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_set_toml_is_named_with_its_cause(tmp_path, text, cause):
    (tmp_path / "set.toml").write_text(text, "utf-8")
    with pytest.raises(SetError, match=rf"set\.toml: .*{cause}"):
        load_setup(tmp_path)


def test_a_first_format_set_with_every_key_opens(tmp_path):
    teach = [f"t{pattern}.jpg" for pattern in range(1, 7)]
    (tmp_path / "set.toml").write_text(
        f'format = 1\nview = "below"\ndice = "quilt"\nteach = {json.dumps(teach)}\nlamp = "warm"'
    )
    dice = [{"value": 4, "colour": "Light Gray", "seen": 3, "x": 10, "y": 20.5}]
    labelled(tmp_path, {"file": "a.jpg", "values": [4.0], "dice": dice, "cocked": True, "by": 1})
    roll = {"rest": 1, "until": 2.5, "values": ["1", 6], "colours": ["red", None], "event": "bump"}
    image_set = labelled(
        tmp_path, {"file": "a.mp4", "count": 2, "rolls": [roll]}, file="clips.jsonl"
    )

    assert image_set.setup.teach == tuple(tmp_path / name for name in teach)
    assert image_set.labels == (
        Label(tmp_path / "a.jpg", (Face(4, "light-grey"),), ((10, 20.5),), cocked=True),
    )
    assert image_set.clips[0].rolls == (LabelledRoll(1, 2.5, (Face(1, "red"), Face(6))),)


def test_unknown_dice_custom_dice_and_kept_dice_are_understood(tmp_path):
    (tmp_path / "set.toml").write_text('dice = "custom"')
    labelled(tmp_path, {"file": "a.jpg", "unknown": True})
    roll = {"rest": 1, "until": 2, "values": [6, 1, 4], "kept": [6, 4]}
    line = {"file": "a.mp4", "count": 3, "keep": True, "rolls": [roll]}
    image_set = labelled(tmp_path, line, file="clips.jsonl")
    assert image_set.setup.dice == "custom"
    assert image_set.labels == (Label(tmp_path / "a.jpg", (), unknown=True),)
    assert image_set.clips[0].keep and image_set.clips[0].rolls[0].kept == (4, 6)


def test_values_corrected_by_hand_win_over_the_dice_beside_them(tmp_path):
    line = {"file": "a.jpg", "values": [3], "dice": [{"value": 4, "x": 1, "y": 2}]}
    assert labelled(tmp_path, line).labels == (Label(tmp_path / "a.jpg", (Face(3),)),)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{'file': 'a.jpg'}", "not valid JSON at column 2"),
        ("[1]", "must be one object"),
        ("[" * 100_000, "nested too deeply"),
        ({"values": [1]}, '"file" must be a file name'),
        ({"file": "a\0.jpg", "values": [1]}, '"file" must be a file name'),
        ({"file": "good.jpg", "values": [2]}, "listed twice"),
        ({"file": "a.jpg"}, '"values" must be a list'),
        ({"file": "a.jpg", "values": [7]}, "from 1 to 6, not 7"),
        ({"file": "a.jpg", "values": [True]}, "from 1 to 6, not True"),
        ({"file": "a.jpg", "values": [1] * 101}, "at most 100 dice"),
        ({"file": "a.jpg", "values": [1], "cocked": "no"}, "true or false"),
        ('{"file": "a", "values": [1], "dice": [{"value": 1, "x": NaN, "y": 1}]}', '"x" must be'),
    ],
    ids=lambda case: str(case)[:30],
)
def test_a_bad_label_costs_only_its_own_line(tmp_path, line, cause):
    image_set = labelled(tmp_path, {"file": "good.jpg", "values": [1]}, line)
    assert [label.path.name for label in image_set.labels] == ["good.jpg"]
    (fault,) = image_set.faults
    assert "labels.jsonl: line 2: " in fault and cause in fault


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"count": 0}, '"count" must be'),
        ({"keep": "yes"}, '"keep" must be true or false'),
        ({"rolls": [{"rest": 1, "until": 2, "values": [1], "kept": [2]}]}, '"kept" values'),
        ({"rolls": None}, '"rolls" must be a list'),
        ({"rolls": [{"rest": 2, "until": 1, "values": [1]}]}, '"until" must be from 2'),
        ({"rolls": [{"rest": 1, "until": 2, "values": [1, 2]}]}, 'does not have "count" values'),
    ],
)
def test_a_bad_clip_line_is_named(tmp_path, change, cause):
    line = {"file": "a.mp4", "count": 1, "rolls": []} | change
    (fault,) = labelled(tmp_path, line, file="clips.jsonl").faults
    assert cause in fault


def test_a_file_of_something_else_is_given_up_early(tmp_path):
    faults = labelled(tmp_path, *["a,1,2"] * 10_000).faults
    assert len(faults) == labels_file.MOST_FAULTS + 1 and "stopped after" in faults[-1]


def test_labels_past_the_limits_are_refused(tmp_path):
    with pytest.raises(SetError, match="over the limit of 100,000 lines"):
        labelled(tmp_path, *["{}"] * (labels_file.MOST_LINES + 1))
    with (tmp_path / "labels.jsonl").open("wb") as file:
        file.truncate(labels_file.MOST_BYTES + 1)
    with pytest.raises(SetError, match="over the limit of 32,000,000 bytes"):
        load_set(tmp_path)


def test_sets_are_found_at_any_depth(tmp_path):
    for name in ("a/labels.jsonl", "b/c/clips.jsonl", "d/set.toml", ".old/labels.jsonl"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    assert list(sets_in(tmp_path)) == [tmp_path / "a", tmp_path / "b/c"]


LEAVES = st.one_of(
    st.none(), st.booleans(), st.integers(0, 7), st.integers(), st.floats(), st.text(max_size=5)
)
ANYTHING = LEAVES | st.lists(LEAVES, max_size=3) | st.sampled_from([{}, [{}], [[1]], 10**400])
DIE = {"value": 2, "colour": "red", "x": 1, "y": 2}
ROLL = {"rest": 1, "until": 2, "values": [2], "colours": ["red"], "kept": [2]}
LINE = {"file": "a", "values": [2], "dice": [DIE], "cocked": False, "count": 1, "rolls": [ROLL]}


@settings(max_examples=200)
@given(st.sampled_from(sorted({*LINE, *DIE, *ROLL})), ANYTHING)
@pytest.mark.slow
def test_any_value_under_any_key_gives_an_entry_or_a_fault(tmp_path, key, value):
    line = LINE | {"dice": [DIE | {key: value}], "rolls": [ROLL | {key: value}]} | {key: value}
    labelled(tmp_path, line)
    image_set = labelled(tmp_path, line, file="clips.jsonl")
    assert len(image_set.labels) + len(image_set.clips) + len(image_set.faults) == 2
    assert all(1 <= face.value <= 6 for label in image_set.labels for face in label.faces)


@settings(max_examples=200)
@given(st.sampled_from(["set.toml", "labels.jsonl"]), st.integers(0, 70), st.binary(max_size=8))
@pytest.mark.slow
def test_damaged_bytes_load_or_are_named(tmp_path, name, place, junk):
    files = {"set.toml": SETUP.encode(), "labels.jsonl": LABELS.encode()}
    files[name] = files[name][:place] + junk + files[name][place + 2 :]
    for file, content in files.items():
        (tmp_path / file).write_bytes(content)
    try:
        faults = load_set(tmp_path).faults
    except SetError as error:
        faults = [str(error)]
    assert all(name in fault for fault in faults)


@given(st.sampled_from(["format", "view", "dice", "empty", "teach", "taught"]), ANYTHING)
def test_any_value_in_set_toml_loads_or_is_named(tmp_path, key, value):
    (tmp_path / "set.toml").write_text(f"{key} = {json.dumps(value)}")
    try:
        setup = load_setup(tmp_path)
    except SetError as error:
        # JSON's null and objects are no TOML.
        said = str(error).partition("set.toml: ")[2]
        assert key in said or said.startswith("not valid TOML")
        return
    # What was taken is what was written, and no default has been put in its place.
    taken = {
        "format": lambda: value == 1,
        "view": lambda: setup.view == value.strip().lower(),
        "dice": lambda: setup.dice == value.strip().lower(),
        "empty": lambda: setup.empty == tmp_path / value.replace("\\", "/"),
        "teach": lambda: setup.teach == tuple(tmp_path / one.replace("\\", "/") for one in value),
        "taught": lambda: setup.taught == value,
    }
    assert taken[key]()
