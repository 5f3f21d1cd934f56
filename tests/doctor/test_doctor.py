"""Each test injects one fault into a healthy board."""

import grp
import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from firmware_host.cli import main
from firmware_host.devices import probes
from firmware_host.doctor.findings import Level
from firmware_host.doctor.machine import Account, Machine
from firmware_host.doctor.strip import BRIDGE_MAX_LEDS
from firmware_host.storage import settings
from firmware_host.storage.journal import Journal
from tests.doctor.fake_pi import I2C_SPEED_PATH, FakePi
from tests.hardware.test_wiring import read_firmware_constant


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path, monkeypatch)
    with pi.exit_stack:
        yield pi


def get_problem_texts(pi):
    return [
        finding.text for _, finding in pi.run_checks() if finding.level in (Level.WARN, Level.FAIL)
    ]


def test_stopped_board_is_probed_and_devices_are_released(pi):
    assert get_problem_texts(pi) == ["the board is stopped"]
    assert "gpiod on" in pi.get_messages("Pins", Level.OK)
    assert "greets" in pi.get_messages("Strip", Level.OK)
    assert pi.kernel.requests == {}
    assert pi.virtual_board.oled.open_handle_count == pi.virtual_board.strip.open_handle_count == 0


def test_running_board_is_detected_and_not_probed(pi, monkeypatch):
    pi.start_daemon(pi.add_serial_adapter())
    monkeypatch.delattr(probes, "read_closed_lines")
    monkeypatch.delattr(probes, "probe_bridge")
    assert get_problem_texts(pi) == []
    assert "running as process 4999999" in pi.get_messages("Service", Level.OK)


def test_restarting_or_disabled_service_is_reported(pi):
    pi.command_outputs |= {"is-active": "activating", "is-enabled": "disabled"}
    assert "journalctl" in pi.get_messages("Service", Level.FAIL)
    assert "systemctl enable" in pi.get_messages("Service", Level.WARN)


def test_invalid_config_fails_and_other_checks_still_run(pi):
    pi.write_config("bawd = 9600")
    assert 'line 3: unknown key "bawd"' in pi.get_messages("Config", Level.FAIL)
    assert "it answers" in pi.get_messages("OLED", Level.OK)


def test_user_config_ignored_by_service_warns(pi):
    pi.write_file("home/.config/partyboard/config.toml", "")
    assert "does not read" in pi.get_messages("Config", Level.WARN)


@pytest.mark.parametrize(
    ("consumer", "expected_text"),
    [("onewire@0", 'GPIO17 is held by "onewire@0"'), ("partyboard", "another state directory")],
)
def test_pin_consumer_is_reported(pi, consumer, expected_text):
    pi.pin_consumers[17] = consumer
    assert expected_text in pi.get_messages("Pins", Level.FAIL)


def test_stuck_button_is_reported_but_idle_encoder_is_not(pi):
    pi.kernel.low_lines = {24, 27, 22}
    assert get_problem_texts(pi)[1:] == ["the back button on GPIO24 is down"]


def test_permissions_are_checked_for_service_account(pi):
    pi.account = Account("partyboard", 54321, frozenset())
    assert "partyboard may not use" in pi.get_messages("Pins", Level.FAIL)
    assert "udev rule" in pi.get_messages("OLED", Level.FAIL)
    assert "chown -R partyboard:" in pi.get_messages("Storage", Level.FAIL)


def test_missing_group_membership_is_distinguished_from_missing_udev_rule(tmp_path):
    device = tmp_path / "i2c-1"
    device.touch()
    device.chmod(0o660)
    group = grp.getgrgid(device.stat().st_gid)
    non_member = Machine(Account("ann", 54321, frozenset()))
    assert (
        f"usermod -aG {group.gr_name} ann"
        in non_member.check_device_access(device, group.gr_name).fix
    )
    member = Machine(Account("ann", 54321, frozenset({group.gr_gid})))
    assert member.check_device_access(device, group.gr_name) is None


def test_disabled_i2c_suggests_installer_or_reboot(pi):
    (pi.root / "dev/i2c-1").unlink()
    pi.write_file("boot/firmware/config.txt", "#dtparam=i2c_arm=on\n")
    assert "install.sh" in pi.get_messages("OLED", Level.FAIL)
    pi.write_file("boot/firmware/config.txt", "dtparam=i2c_arm=on\n")
    assert "sudo reboot" in pi.get_messages("OLED", Level.FAIL)


def test_slow_i2c_bus_warns(pi):
    pi.write_file(I2C_SPEED_PATH, (100_000).to_bytes(4))
    assert "100 kHz, so a picture takes 92 ms" in pi.get_messages("OLED", Level.WARN)


def test_oled_at_other_address_or_absent_fails(pi):
    pi.write_config("[oled]\naddress = 0x3D")
    assert "Set `address = 0x3C`" in pi.get_messages("OLED", Level.FAIL)
    pi.virtual_board.oled.unplug()
    assert "nothing answers on bus 1 at 0x3D" in pi.get_messages("OLED", Level.FAIL)


def test_missing_adapter_suggests_cable_or_removing_brltty(pi):
    pi.write_config("", port="")
    assert "cable that carries data" in pi.get_messages("Strip", Level.FAIL)
    pi.add_process(70, "brltty")
    assert "apt remove brltty" in pi.get_messages("Strip", Level.FAIL)


def test_adapters_are_listed_when_ambiguous_or_configured_port_is_missing(pi):
    pi.add_serial_adapter("ttyUSB0")
    pi.add_serial_adapter("ttyACM0")
    assert "several USB serial adapters" in pi.get_messages("Strip", Level.FAIL)
    pi.write_config("", port="/no/such/port")
    assert "dev/ttyACM0 or " in pi.get_messages("Strip", Level.FAIL)


def test_process_holding_port_is_reported(pi):
    pi.add_process(4_999_998, "ModemManager", pi.add_serial_adapter())
    assert "held by ModemManager, process 4999998" in pi.get_messages("Strip", Level.FAIL)


def test_missing_greeting_warns_and_invalid_ports_fail(pi):
    pi.add_serial_adapter()
    assert "nothing greets at 500000 baud" in pi.get_messages("Strip", Level.WARN)
    pi.write_config("", port="nonsense://")
    assert "does not open" in pi.get_messages("Strip", Level.FAIL)
    pi.write_config("", port=str(pi.root))
    assert "not a serial port" in pi.get_messages("Strip", Level.FAIL)


@pytest.mark.parametrize(
    ("layout", "expected_text"),
    [
        ("first_led = 478\nmax_milliamps = 2000", ""),
        ("first_led = 479\nmax_milliamps = 2000", "513 LEDs, and our bridge drives only 512"),
        ("leds_per_space = 2", ""),
        ("leds_per_space = 3", "102 LEDs take 102 mA of the 250 mA cap"),
        ("leds_per_space = 4\nmax_milliamps = 500", ""),
        ("leds_per_space = 5", "170 LEDs take 170 mA of the 340 mA cap"),
    ],
)
def test_layout_exceeding_bridge_or_current_limit_warns(pi, layout, expected_text):
    assert int(read_firmware_constant("MAX_LEDS")) == BRIDGE_MAX_LEDS
    pi.write_config(layout)
    warning = pi.get_messages("Strip", Level.WARN)
    assert expected_text in warning and bool(expected_text) == bool(warning)


def test_undervoltage_is_reported_from_vcgencmd_or_hwmon(pi):
    pi.command_outputs["get_throttled"] = "throttled=0x50005\n"
    assert "right now" in pi.get_messages("Power", Level.FAIL)
    pi.command_outputs["get_throttled"] = "throttled=0x50000\n"
    assert "since boot" in pi.get_messages("Power", Level.WARN)
    pi.command_outputs["get_throttled"] = ""
    assert "does not report" in pi.get_messages("Power", Level.NOTE)
    pi.write_file("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    pi.write_file("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n")
    assert "right now" in pi.get_messages("Power", Level.FAIL)


def test_corrupt_journal_fails_before_recovery_and_warns_after(pi):
    (pi.state_dir / "journal.db").write_bytes(b"noise" * 2000)
    assert "partyboard backup FILE" in pi.get_messages("Storage", Level.FAIL)
    with closing(Journal(pi.state_dir)):
        assert "damaged-1" in pi.get_messages("Storage", Level.WARN)


@pytest.mark.parametrize(("free_bytes", "level"), [(2**20, Level.WARN), (0, Level.FAIL)])
def test_low_disk_space_is_reported(pi, monkeypatch, free_bytes, level):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free_bytes))
    assert "Make room" in pi.get_messages("Storage", level)


def test_calibration_differing_from_config_is_noted(pi):
    dial = {"edges_per_click": 4, "reverse": True}
    settings.save_setting(pi.state_dir, "tuning", {"dial": dial, "oled": {"driver": "sh1106"}})
    messages = pi.get_messages("Learned", Level.NOTE)
    assert "[dial] with reverse = true." in messages
    assert '[oled] with driver = "sh1106"' in messages


def test_command_exits_1_on_failure_and_0_on_warning(pi, monkeypatch, capsys):
    monkeypatch.setattr(
        "firmware_host.cli.doctor.get_local_machine", lambda _: Machine(pi.account, pi.root)
    )
    argv = ["doctor", "--config", str(pi.root / "config.toml"), "--state-dir", str(pi.state_dir)]
    assert main(argv) == 0
    assert capsys.readouterr().out.endswith("\n1 warning.\n")
    pi.virtual_board.oled.unplug()
    assert main(argv) == 1
    assert "FAIL  OLED     nothing answers" in capsys.readouterr().out


def test_pi_zero_reports_undervoltage_as_unmeasurable(pi):
    pi.write_file("proc/device-tree/model", b"Raspberry Pi Zero 2 W Rev 1.0\0")
    assert pi.get_messages("Power", Level.OK) == ""
    assert "cannot measure undervoltage" in pi.get_messages("Power", Level.NOTE)


def test_unfitted_parts_are_not_reported_missing(pi):
    (pi.root / "dev/i2c-1").unlink()
    pi.pin_consumers = {17: "someone"}
    pi.write_config("fitted = false\n[oled]\nfitted = false\n[pins]\nfitted = false", port="")
    for component in ("Pins", "OLED", "Strip"):
        assert "as the config says" in pi.get_messages(component, Level.OK)
        assert pi.get_messages(component, Level.FAIL) + pi.get_messages(component, Level.WARN) == ""
