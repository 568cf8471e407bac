import subprocess
from unittest.mock import MagicMock

import pytest

from hardware import board, power
from hardware.errors import HardwareError


@pytest.fixture(autouse=True)
def run(monkeypatch, tmp_path):
    """No test can reach the real systemctl."""
    monkeypatch.setattr(subprocess, "run", fake := MagicMock())
    monkeypatch.setattr(board, "MODEL", tmp_path / "model")
    return fake


def test_a_desktop_is_never_shut_down(run):
    assert not power.can_switch_off()
    with pytest.raises(HardwareError):
        power.switch_off()
    run.assert_not_called()


def test_another_board_is_no_pi():
    board.MODEL.write_bytes(b"Pine64 RockPro64\0")
    assert not board.is_pi()


def test_the_service_leaves_a_request_for_systemd(monkeypatch, tmp_path, run):
    monkeypatch.setenv(power.REQUEST_VARIABLE, str(tmp_path / "off"))
    power.switch_off()
    assert (tmp_path / "off").exists()
    run.assert_not_called()


def test_started_by_hand_on_a_pi_it_asks_systemctl_and_tells_of_a_refusal(run):
    board.MODEL.write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    power.switch_off()
    assert run.call_args.args[0][-1] == "poweroff"
    run.side_effect = subprocess.CalledProcessError(1, "systemctl")
    with pytest.raises(HardwareError, match="sudo poweroff"):
        power.switch_off()
