"""Causes in the computer, on fakes of Linux, macOS and Windows."""

import errno

import pytest
import serial

from depthdie.install.system import Access, System
from depthdie.link.port_lock import PortLock

PORT = "/dev/ttyACM7"  # Only ever a name: `refusing` keeps it from being opened.
WINDOWS_BUSY = "could not open port 'COM4': PermissionError(13, 'Access is denied.', None, 5)"


@pytest.fixture(autouse=True)
def refusing(monkeypatch):
    """Makes every port fail to open with this error."""

    def refusing(*error):
        def refuse(*_, **__):
            raise serial.SerialException(*error)

        monkeypatch.setattr(serial, "serial_for_url", refuse)

    monkeypatch.setattr(serial, "serial_for_url", lambda *_, **__: pytest.fail("opened a port"))
    return refusing


def test_no_port_suspects_the_cable_and_lists_other_ports_without_opening_them(doctor, computer):
    assert "many only charge" in doctor()["no-port"]["cure"]
    computer.plug_in("COM9", usb_id=(0x1A86, 0x7523), description="USB-SERIAL CH340")
    assert "COM9 (USB-SERIAL CH340), name it with --port" in doctor()["no-port"]["cure"]


def test_a_mistyped_port(doctor, computer, refusing):
    computer.plug_in(PORT)
    refusing(errno.ENOENT, "No such file")
    assert f"ports here are {PORT}" in doctor("/dev/ttyAMC7")["no-port"]["cure"]
    refusing("Could not configure port: (25, 'Inappropriate ioctl for device')")
    assert list(doctor("notes.txt")) == ["not-a-port"]


@pytest.mark.parametrize(
    ("platform", "place"), [("linux", "media/ada/X"), ("darwin", "Volumes/X"), ("win32", "F")]
)
def test_a_board_in_its_bootloader(doctor, computer, platform, place):
    computer.platform = platform
    drive = computer.mount(place, "RP2350")
    (finding,) = doctor().values()
    assert (finding["code"], str(drive) in finding["cause"]) == ("bootloader", True)
    assert "download/RPI_PICO2/" in finding["cure"]


def test_a_bootloader_whose_drive_is_not_mounted(doctor, computer):
    computer.write("sys/bus/usb/devices/1-2/idVendor", "2e8a\n")
    computer.write("sys/bus/usb/devices/1-2/idProduct", "0003\n")
    computer.write("sys/bus/usb/devices/1-2:1.0/bInterfaceClass", "08\n")
    assert "not mounted" in doctor()["bootloader"]["cause"]


@pytest.mark.parametrize(
    ("access", "code", "commands"),
    [
        (Access("dialout", True, False, False), "permission", ['sudo usermod -aG dialout "$USER"']),
        (Access("uucp", True, False, False), "permission", ['sudo usermod -aG uucp "$USER"']),
        (Access("dialout", True, True, False), "log-in-again", ["newgrp dialout"]),
        (Access("dialout", True, True, True), "permission", []),
        (Access("root", True, False, False), "permission", [f'sudo chown "$USER" {PORT}']),
        (Access("dialout", False, True, True), "permission", [f'sudo chown "$USER" {PORT}']),
    ],
)
def test_no_permission(doctor, computer, refusing, access, code, commands):
    computer.plug_in(PORT)
    computer.access = access
    refusing(errno.EACCES, "Permission denied")
    assert doctor()[code]["commands"] == commands


def test_the_real_look_at_a_files_group(tmp_path):
    file = tmp_path / "port"
    file.touch()
    for mode, may_use in ((0o660, True), (0o640, False)):
        file.chmod(mode)
        access = System().access(str(file))
        assert (access.group, access.group_may_use) == (file.group(), may_use)


def test_the_holder_of_a_port_is_named_and_the_port_is_not_opened(doctor, computer):
    computer.plug_in(PORT)
    computer.run(4141, "bash", "/dev/null")
    computer.run(4242, "picocom", "/dev/null", PORT)
    assert doctor()["busy"]["cause"] == f"{PORT} is in use by picocom (process 4242)."


def test_a_busy_port_on_windows_and_macos(doctor, computer, refusing):
    computer.platform = "win32"
    refusing(WINDOWS_BUSY)
    assert (doctor("COM4")["busy"]["commands"], "Thonny" in doctor("COM4")["busy"]["cure"]) == (
        [],
        True,
    )
    computer.platform = "darwin"
    refusing(errno.EBUSY, "Resource busy")
    assert doctor("/dev/cu.usbmodem1")["busy"]["commands"] == ["sudo lsof /dev/cu.usbmodem1"]


def test_a_port_that_table_has_with_no_die_on_it(gm, doctor, refusing):
    refusing(errno.EAGAIN, "Could not exclusively lock port")
    with PortLock(gm.path, "table"):
        assert "probably by `depthdie table`" in doctor(PORT)["busy"]["cause"]


def test_modem_manager_is_named_until_the_rule_that_we_give_is_there(doctor, computer, refusing):
    computer.plug_in(PORT)
    refusing(errno.EBUSY, "Device or resource busy")
    assert list(doctor()) == ["busy"]
    computer.run(812, "ModemManager")
    findings = doctor()
    assert "ModemManager" in findings["busy"]["cause"]
    rule = findings["modem-manager"]["commands"][0].split("'")[1]
    assert rule == 'ATTRS{idVendor}=="2e8a", ATTRS{idProduct}=="0005", ENV{ID_MM_DEVICE_IGNORE}="1"'
    for useless in ("# " + rule, rule.replace("0005", "000a")):
        computer.write("etc/udev/rules.d/49-depthdie.rules", useless)
        assert "modem-manager" in doctor()
    computer.write("etc/udev/rules.d/49-depthdie.rules", rule)
    assert list(doctor()) == ["busy"]


def test_people_get_the_cause_then_the_cure_with_commands_unbroken(gm, computer, refusing):
    computer.plug_in(PORT)
    computer.run(812, "ModemManager")
    refusing(errno.EBUSY, "Device or resource busy")
    lines = gm("doctor").splitlines()
    assert lines[0].startswith(f"! {PORT} is in use")
    assert any(line.startswith("    echo '") and line.endswith(".rules") for line in lines)
    assert "Nothing is wrong" not in "".join(lines)
