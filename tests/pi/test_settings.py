"""The settings file: as people write it, as the menus change it, and as a fuzzer mangles it."""

import os
import re
import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi import paths
from pi.settings import Settings, SettingsError, change, load, load_what_is_good, template
from pi.settings.keys import KEYS, OF_THE_MACHINE
from pi.settings.kinds import spell
from tests.systems import needs_posix

MINE = '# Zoë’s table\nview = "above"  # over the tray\nquilt_set = "Zoë #2"\nvolume = 30\n'
AS_READ = Settings(view="above", quilt_set="Zoë #2", volume=30)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


def test_with_no_file_there_are_the_defaults_and_nothing_is_written(home):
    assert load() == Settings()
    assert not list(home.iterdir())


def test_the_template_shows_every_default(file):
    file.write_text(template())
    assert load(file) == Settings()
    shown = tomllib.loads(re.sub(r"(?m)^#(?=\w)", "", template()))
    assert shown == asdict(Settings()) | {"tray": [0, 0, 1, 1]}


def test_the_manual_gives_every_key_with_its_default():
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text("utf-8")
    rows = dict(re.findall(r"\| `([a-z_]+)` \| `(.*?)` ", page))
    assert rows == {name: spell(key.default) for name, key in KEYS.items()}
    marked = re.findall(r"(?m)^\| `([a-z_]+)` \| `.*?` \| \*", page)
    buttons = re.findall(r"\| `([a-z_]+)` \| `", page.partition("## Buttons")[2])
    assert {*marked, *buttons} == set(OF_THE_MACHINE)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_notepads_files_are_read_and_can_be_changed(file, encoding, ending):
    file.write_bytes(MINE.replace("\n", ending).encode(encoding))
    assert load(file) == AS_READ
    assert change(file, volume=31) == load(file) == Settings(**asdict(AS_READ) | {"volume": 31})
    assert "# Zoë’s table" in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("volum = 3", "unknown key 'volum'; the nearest is 'volume'"),
        ("Roll-Pin = 3", "the nearest is 'roll_pin'"),
        ("rotaton 90", "the nearest is 'rotation'"),
        ("view = above", 'view must be "below" or "above", written like view = "below"'),
        ("view = “above”", 'written like view = "below"'),
        ("sound = yes", "sound must be true or false"),
        ("sound = 1", "sound must be true or false, not 1"),
        ("volume = true", "a whole number from 0 to 100, not true"),
        ("volume = 2020-01-01", "a whole number"),
        ("long_press = nan", "a number from 0.3 to 5"),
        ("long_press = 1,5", "written like long_press = 0.8"),
        ("rotation = 45", '"auto", 0, 90, 180 or 270, not 45'),
        ("rotation = false", "not false"),
        (r'camera = "C:\clips\a.mp4"', "double any backslash"),
        ('camera = "picam"', 'or a recording, not "picam"'),
        ("tray = [0.5, 0, 0.5, 1]", "at least 0.1 wide"),
        ("tray = [0, 0,", "[left, top, right, bottom]"),
        ("stay_pin = 40", "GPIO (BCM) number from 2 to 27"),
        ("stay_pin = 5", "roll_pin and stay_pin are both 5"),
        ("[camera]", "no [sections]"),
        ("coach = false", "already set on line 2"),
        ("format = 0", "format must be 1"),
        ("; a remark", "start a comment with #"),
    ],
)
def test_a_mistake_names_its_line_and_the_other_lines_still_count(file, line, complaint):
    file.write_text(f"# mine\ncoach = true\n{line}\ncaller = true\n", "utf-8")
    with pytest.raises(SettingsError) as caught:
        load(file)
    assert str(caught.value).startswith(f"{file}, line 3: ")
    assert complaint in str(caught.value)
    assert load_what_is_good(file) == (Settings(coach=True, caller=True), [str(caught.value)])


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        ('quilt_set = "Großmutter"\n'.encode() + "# Zoë\n".encode("cp1252"), 2, "not UTF-8"),
        (MINE.encode("cp1252"), 1, "not UTF-8"),
        (b"\xef\xbb\xbfcoach = true\r\r\xe9", 3, "not UTF-8"),
        ("coach = true\n".encode("utf-16-le"), 1, "not UTF-8"),
        ("coach = true\n#".encode("utf-16")[:-1], 2, "not UTF-8"),
        (b"volume = 3\nformat = 2\n", 2, "a newer dice-table"),
    ],
)
def test_a_file_in_another_encoding_or_a_newer_format_is_left_alone(file, data, line, cause):
    file.write_bytes(data)
    settings, (complaint,) = load_what_is_good(file)
    assert settings == Settings()
    assert complaint.startswith(f"{file}, line {line}: ")
    assert cause in complaint
    with pytest.raises(SettingsError, match=cause):
        change(file, sound=False)
    assert file.read_bytes() == data


def test_letter_case_does_not_matter_but_in_names(file):
    file.write_text('View = "ABOVE"\nCAMERA = "USB:2"\ncoach = True # Yes\nquilt_set = "AUTO"\n')
    assert load(file) == Settings(view="above", camera="usb:2", coach=True, quilt_set="AUTO")
    change(file, view="below", coach=False)
    assert file.read_text().splitlines()[::2] == ['View = "below"', "coach = false # Yes"]


def test_the_first_releases_file_opens_as_before():
    assert load(Path(__file__).with_name("settings-format-1.toml")) == Settings(
        view="above",
        camera_turn=90,
        tray=(0.1, 0.05, 0.9, 0.95),
        die_size=52.25,
        set_up=True,
        quilt_set="Großmutter",
        rotation=270,
        volume=35,
        tray_light_pin=False,
    )


def test_invisible_spaces_from_a_web_page_do_no_harm(file):
    file.write_text('\u00a0volume\u00a0= 30\u200b\nquilt_set = "a\u00a0b"', "utf-8")
    assert load(file) == Settings(volume=30, quilt_set="a\u00a0b")


def test_a_light_gives_way_to_a_button_on_its_pin(file):
    file.write_text("roll_pin = 17")
    settings, (complaint,) = load_what_is_good(file)
    assert settings == Settings(roll_pin=17, tray_light_pin=False)
    assert "set tray_light_pin = false" in complaint
    file.write_text("roll_pin = 6\nstay_pin = 5\nroll_lamp_pin = false\nstay_lamp_pin = false")
    assert load(file).roll_pin == 6


def test_a_change_keeps_comments_and_mistakes_and_replaces_a_long_list(file):
    file.write_text(MINE + "tray = [\n  0.1, 0.1,\n  0.9, 0.9,\n]\noops\n#coach = false\n", "utf-8")
    change(file, view="below", quilt_set='"#"', tray=(0.2, 0, 1, 1), coach=True, sound=False)
    assert file.read_text("utf-8").splitlines()[1:] == [
        'view = "below"  # over the tray',
        r'quilt_set = "\"#\""',
        "volume = 30",
        "tray = [0.2, 0, 1, 1]",
        "oops",
        "coach = true",
        "sound = false",
    ]


def test_the_first_change_writes_the_commented_file():
    assert change(die_size=52.25) == load() == Settings(die_size=52.25)
    assert paths.settings_file().read_text() == template().replace(
        "#die_size = 0.0", "die_size = 52.25"
    )


def test_a_refused_or_failed_change_leaves_the_file_whole(file, monkeypatch):
    file.write_text(MINE, "utf-8")
    with pytest.raises(SettingsError, match="volume must be"):
        change(file, sound=False, volume=101)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        change(file, volume=1)
    assert load(file) == AS_READ
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("text", ["#" * 10**6, "\n#" * 1001, "tray = " + "[" * 3000], ids=len)
def test_a_file_past_the_limits_is_refused_and_never_overwritten(file, text):
    file.write_text(text)
    for use in (load, lambda path: change(path, sound=False)):
        with pytest.raises(SettingsError, match="over"):
            use(file)
    assert file.read_text() == text


def test_a_folder_is_no_settings_file(tmp_path):
    assert load_what_is_good(tmp_path) == (Settings(), [f"{tmp_path}: not a file"])


VALUES = st.sampled_from(
    [
        "true",
        "0",
        "5",
        "17",
        "-1",
        "1e999",
        "0x" + "f" * 1900,
        '"auto"',
        '"""',
        "'",
        "{a=1}",
        "[" * 900,
    ]
) | st.text(max_size=12)
LINES = st.builds("{} = {}".format, st.sampled_from(list(KEYS)), VALUES) | st.text(max_size=20)


@pytest.mark.slow
@given(st.lists(LINES, max_size=8).map(lambda lines: "\n".join(lines).encode()) | st.binary())
def test_any_file_gives_usable_settings_and_one_line_complaints(file, data):
    file.write_bytes(data)
    settings, complaints = load_what_is_good(file)
    assert all(KEYS[name].kind.accepts(value) for name, value in asdict(settings).items())
    pins = [value for name, value in asdict(settings).items() if name.endswith("_pin") and value]
    assert len(pins) == len(set(pins))
    assert all(
        re.fullmatch(rf"{re.escape(str(file))}, line \d+: .{{1,300}}", c) for c in complaints
    )
    if any("not UTF-8" in each or "a newer" in each for each in complaints):
        with pytest.raises(SettingsError):
            change(file, mains_hz=60)
        assert file.read_bytes() == data
    else:
        assert change(file, mains_hz=60).mains_hz == load_what_is_good(file)[0].mains_hz == 60


@pytest.mark.slow
@given(st.text(max_size=60).filter(str.isprintable))
def test_any_name_comes_back_as_it_was_saved(file, name):
    change(file, quilt_set=name)
    assert load(file) == Settings(quilt_set=name)


@needs_posix
def test_the_home_is_the_chosen_one_then_systemds_then_the_users(monkeypatch, tmp_path):
    monkeypatch.setenv("STATE_DIRECTORY", f"{tmp_path}/state:{tmp_path}/other")
    assert paths.home() == Path(os.environ["DICE_TABLE_HOME"])
    monkeypatch.delenv("DICE_TABLE_HOME")
    assert paths.store_file() == tmp_path / "state/games.sqlite3"
    monkeypatch.delenv("STATE_DIRECTORY")
    assert paths.home().name == "dice-table"
    assert paths.home().is_relative_to(os.environ["HOME"])
