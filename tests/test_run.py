"""run.py, with stand-ins for pip and venv. CI and tools/wine.sh run it with the real ones."""

import shutil
import subprocess

import pytest

import run


@pytest.fixture
def done(monkeypatch, tmp_path):
    """The words of each command that run.py has given."""
    commands = []
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    environment = tmp_path / ".venv"

    def call(command, **_):
        commands.append(" ".join(map(str, command[1:])))
        if "--clear" in command:
            shutil.rmtree(environment)
        environment.mkdir(exist_ok=True)

    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "ENVIRONMENT", environment)
    monkeypatch.setattr(run, "environment_works", lambda: True)
    monkeypatch.setattr(run, "hand_over", lambda *words: commands.append(" ".join(words)))
    monkeypatch.setattr(subprocess, "check_call", call)
    return commands


def test_wheels_are_installed_once_and_again_when_the_pins_change(done):
    run.main([])
    assert "--only-binary :all: --constraint constraints.txt" in done[-2]
    done.clear()
    run.main(["read", "a.jpg"])
    assert done == ["-m pi read a.jpg"]
    (run.ROOT / "constraints.txt").write_text("numpy==2")
    run.main([])
    assert len(done) == 3 and done[1].startswith("-m pip install")


def test_an_environment_whose_python_has_gone_is_made_again(done, monkeypatch):
    run.main([])
    done.clear()
    monkeypatch.setattr(run, "environment_works", lambda: False)
    run.main([])
    assert "--clear" in done[0] and "--editable ." in done[-2]
