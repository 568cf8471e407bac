"""Text comes out in the same lines however it is cut up, and a file is replaced whole or not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.files import NOT_TEXT, replacing, text_lines, write_whole


@given(
    st.lists(st.text("aë я😀", min_size=1), max_size=5),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.integers(1, 9),
)
def test_lines_do_not_depend_on_the_chunks(lines, ending, encoding, size):
    data = "".join(line + ending for line in lines).encode(encoding)
    chunks = [data[at : at + size] for at in range(0, len(data), size)]
    assert list(text_lines(chunks, 1000)) == lines


def test_a_long_line_is_cut_short_and_a_stray_byte_is_marked():
    assert list(text_lines([b"long "] * 99 + [b"\nZo\xeb"], 7)) == ["long long ", f"Zo{NOT_TEXT}"]


def test_a_draft_that_fails_leaves_the_old_file_alone(tmp_path):
    (file := tmp_path / "file").write_text("old")
    with pytest.raises(KeyError), replacing(file) as draft:
        draft.write_text("new")
        raise KeyError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_file_that_ends_in_ctrl_z_is_written_whole(tmp_path):
    write_whole(tmp_path / "a", b"dice\x1a")
    assert (tmp_path / "a").read_bytes() == b"dice\x1a"
