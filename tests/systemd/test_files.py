"""The units and scripts agree with the program. tools/debian_root.sh runs the installer itself."""

import re
import tomllib
from pathlib import Path

from hardware import power
from pi.doctor import system
from pi.stick import mounts

ROOT = Path(__file__).parents[2]
INSTALLER = (ROOT / "systemd/install.sh").read_text()
DEBIAN_NAMES = {"opencv-python-headless": "opencv", "pillow": "pil", "pygame-ce": "pygame"}


def unit(name):
    return re.findall(r"(?m)^(\w+)=(.*)", (ROOT / "systemd" / name).read_text())


def array(name):
    return set(re.search(rf"(?m)^{name}=\(([^)]*)\)", INSTALLER)[1].split())


def test_the_installer_brings_every_library_and_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    names = (re.match(r"[\w-]+", needed)[0] for needed in project["project"]["dependencies"])
    assert {f"python3-{DEBIAN_NAMES.get(name, name)}" for name in names} <= array("PACKAGES")
    assert " ".join(project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]) in INSTALLER


def test_the_user_gets_the_groups_that_the_doctor_looks_for():
    assert array("DEVICE_GROUPS") == set(system.DEVICES.values())


def test_the_table_is_watched_restarted_unprivileged_and_off_the_network():
    service = dict(unit("dice-table.service"))
    assert (service["Type"], service["Restart"], service["User"]) == (
        "notify",
        "always",
        "dice-table",
    )
    assert int(service["WatchdogSec"]) > 0
    assert "INET" not in service["RestrictAddressFamilies"]
    assert Path("/var/lib", service["StateDirectory"]) == system.SERVICE_DATA
    assert not service.keys() & {"PrivateDevices", "DeviceAllow", "ProtectClock", "ProcSubset"}


def test_the_request_to_switch_off_is_the_file_that_systemd_waits_for():
    service = unit("dice-table.service")
    request = dict(unit("dice-table-off.path"))["PathExists"]
    assert ("Environment", f"{power.REQUEST_VARIABLE}={request}") in service
    assert Path(request).parent == Path("/run", dict(service)["RuntimeDirectory"])
    assert ("Wants", "dice-table-off.path") in service
    assert {("ExecStart", f"/bin/rm {request}"), ("SuccessAction", "poweroff")} <= set(
        unit("dice-table-off.service")
    )


def test_sticks_are_mounted_where_the_table_looks_and_nothing_on_them_can_run():
    rule = re.search(r'systemd-mount (.*)"', (ROOT / "systemd/90-dice-table.rules").read_text())[1]
    folder, service = rule.split()[-1].removesuffix("/%k"), unit("dice-table.service")
    assert ("Environment", f"{mounts.VARIABLE}={folder}") in service
    assert ("ReadWritePaths", f"-{folder}") in service
    assert f"install -d -m 755 {folder}" in INSTALLER
    assert {"noexec", "nosuid", "nodev"} <= set(re.search(r"--options=(\S+)", rule)[1].split(","))


def test_starting_the_login_prompt_neither_stops_the_table_nor_takes_its_console():
    service = dict(unit("dice-table.service"))
    link = f"/etc/systemd/system/{service['WantedBy']}.wants/dice-table.service"
    assert "Conflicts" not in service
    assert "userconfig.service" in service["After"].split()
    assert unit("no-login-prompt.conf") == [("ConditionPathExists", f"!{link}")]
    for script in ("install.sh", "uninstall.sh"):
        assert "getty@tty1.service.d/dice-table.conf" in (ROOT / "systemd" / script).read_text()
