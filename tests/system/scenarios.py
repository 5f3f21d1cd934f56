"""`make test-system`: the appliance from install to uninstall, on a real kernel and systemd."""

import json
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.system import usb
from tests.system.game_driver import GameDriver
from tests.system.guest import Guest, power_on
from tests.system.machine import TIMEOUT_SECONDS, manage_machine, report_pass, wait_until

INSTALL_COMMAND = "sudo /srv/partyboard/systemd/install.sh"
CONFIG_PATH = "/etc/partyboard/config.toml"
PRESERVED_FILES = f"{CONFIG_PATH} /boot/firmware/config.txt"
IDLE_SECONDS = 25


def check_install(guest):
    """The config selects rpigpio, so the installer also adds rpi-lgpio and lgpio."""
    guest.run_shell("mkdir -p /etc/partyboard")
    _write_config(guest, "rpigpio")
    guest.run_as_owner(f"{INSTALL_COMMAND} --wheels /srv/wheels")
    assert guest.get_unit_property("ActiveState") == "active"
    assert guest.run_shell(f"stat -c %U /proc/{guest.get_unit_property('MainPID')}") == "partyboard"
    assert guest.run_shell("grep -c i2c_arm_baudrate=400000 /boot/firmware/config.txt") == "1"
    report_pass("installed; the service is ready and unprivileged")


def restart_with_backend(guest, backend):
    _write_config(guest, backend)
    guest.run_shell("systemctl restart partyboard")
    libraries = guest.run_shell(f"cat /proc/{guest.get_unit_property('MainPID')}/maps")
    assert ("_lgpio" in libraries) == (backend != "gpiod")
    print(f"On {backend}:", flush=True)


def check_strip_hotplug(guest, game):
    wait_until("the warning", lambda: game.is_text_displayed("No strip"))
    game.play_turn()
    guest.plug_bridge()
    game.wait_for_pieces()
    report_pass("a turn without the strip; plugged in late, it shows the pieces")

    game.play_turn()
    game.wait_for_pieces()
    guest.unplug_bridge()
    wait_until("the warning", lambda: game.is_text_displayed("No strip"))
    game.play_turn()
    guest.plug_bridge()
    game.wait_for_pieces()
    assert guest.get_unit_property("NRestarts") == "0"
    report_pass("a turn with the strip, one with it unplugged; replugged, it shows the pieces")


def check_dial(guest, game):
    """RPi.GPIO reports an edge without its level, which would break a rotary encoder first."""
    guest.press_button("back", hold_seconds=2)
    wait_until("the menu", lambda: game.is_highlighted("Close the menu"))
    guest.turn_dial(-2)
    wait_until("two rows back", lambda: game.is_highlighted("Self-test"))
    guest.turn_dial(2)
    wait_until("two rows on", lambda: game.is_highlighted("Close the menu"))
    guest.press_button("red")
    report_pass("the dial counts each click, both ways")


def check_stop(guest):
    start_time = guest.get_uptime()
    guest.run_shell("systemctl stop partyboard")
    log = guest.run_shell(
        f"journalctl -u partyboard --since -{guest.get_uptime() - start_time + 2:.0f}s"
    )
    assert guest.get_unit_property("Result") == "success" and "not released" not in log, log
    guest.run_shell("systemctl start partyboard")
    report_pass("a stop releases the pins")


def check_crash_recovery(guest, game):
    for signal, expected_log in (("KILL", "status=9/KILL"), ("STOP", "Watchdog timeout")):
        old_pid, score = guest.get_unit_property("MainPID"), game.get_score()
        start_time = guest.get_uptime()
        guest.run_shell(f"kill -{signal} {old_pid}")
        wait_until("a restart", lambda old_pid=old_pid: _has_restarted(guest, old_pid))
        elapsed_seconds = guest.get_uptime() - start_time
        assert expected_log in guest.run_shell(
            f"journalctl -u partyboard --since -{elapsed_seconds + 10:.0f}s"
        )
        wait_until("the resume prompt", lambda: game.is_text_displayed("Welcome back"))
        assert game.get_score() == score
        game.wait_for_pieces()
        report_pass(
            f"SIG{signal}: {expected_log}, and back with the game in {elapsed_seconds:.0f} s"
        )


def check_idle(guest):
    """Count wake-ups: the kernel counts a voluntary context switch each time a thread sleeps."""
    daemon_pid = guest.get_unit_property("MainPID")
    count_command = f"grep -h ^voluntary /proc/{daemon_pid}/task/*/status | cut -f2 | xargs"
    lines = guest.run_shell(
        f"sleep 5; {count_command}; sleep {IDLE_SECONDS}; {count_command}"
    ).splitlines()
    before, after = (map(int, line.split()) for line in lines)
    rates = [(last - first) / IDLE_SECONDS for first, last in zip(before, after, strict=True)]
    by_thread = ", ".join(f"{rate:.1f}" for rate in rates)
    assert guest.get_unit_property("NRestarts") == "2"
    report_pass(
        f"idle beyond the watchdog timeout: {sum(rates):.1f} wake-ups a second ({by_thread})"
    )


def check_commands(guest):
    guest.run_as_owner(
        'printf "teapot\\nlighthouse\\n" >mine.txt; umask 077; partyboard deck add mine.txt'
    )
    assert "mine" in guest.run_as_owner("partyboard deck list")
    assert "/var/lib/partyboard" in guest.run_as_owner("echo 1234 | partyboard pin set")
    assert "1 game, 1 deck, the settings and the config" in guest.run_as_owner(
        "partyboard backup b.zip"
    )
    assert guest.run_shell("stat -c %U ~owner/b.zip") == "owner"
    assert "stop it first" in guest.run_as_owner("partyboard restore b.zip", expected_status=2)
    assert "already running" in guest.run_as_owner("partyboard run", expected_status=2)
    report_pass("the owner's deck, pin, backup and history reach the service's games")

    assert "running as process" in guest.run_as_owner("partyboard doctor")
    guest.run_shell("systemctl stop partyboard")
    wait_until("the dark frame", lambda: not any(map(any, guest.read_strip().leds)))
    assert not guest.read_oled().is_lit
    assert guest.get_unit_property("Result") == "success"
    guest.run_as_owner("partyboard restore b.zip")
    assert guest.run_shell("find /var/lib/partyboard ! -user partyboard") == ""
    report_pass("stopping turns off the strip and the OLED; restore then succeeds")

    guest.run_shell(
        "chmod 600 /dev/i2c-1; systemd-run -u port-holder sh -c 'exec sleep 999 </dev/ttyUSB0'"
    )
    report = guest.run_as_owner("partyboard doctor", expected_status=1)
    assert "may not use /dev/i2c-1" in report and "held by sleep" in report, report
    guest.run_shell("chmod 660 /dev/i2c-1; systemctl stop port-holder; systemctl start partyboard")
    report_pass("doctor passes the running board, and names a locked bus and who holds the port")


def check_phones(guest, game):
    game.select_from_menu("Phones")
    request = r"GET /tv HTTP/1.0\r\nHost: 127.0.0.1:8080\r\n\r\n"
    script = f"exec 3<>/dev/tcp/127.0.0.1/8080 && printf '{request}' >&3 && head -1 <&3"
    wait_until(
        "the page",
        lambda: "200 OK" in guest.run_shell(f"bash -c {shlex.quote(script)}", expected_status=None),
    )
    guest.press_button("red")
    report_pass("with Phones on, the hardened service serves the TV's page")


def check_power_off(guest, game, qemu):
    game.select_from_menu("Power off")
    wait_until("the question", lambda: game.is_text_displayed("Power off?"))
    guest.press_button("red")
    assert qemu.wait(TIMEOUT_SECONDS) == 0
    assert "reboot: Power down" in guest.read_console()
    assert not any(map(any, guest.read_strip().leds))
    report_pass("the menu powers the machine off, with the strip dark")


def check_resume_after_reboot(guest, game, score):
    wait_until("the resume prompt", lambda: game.is_text_displayed("Welcome back"))
    replayed = guest.run_as_owner("partyboard history export | partyboard replay --json -")
    assert json.loads(replayed)["positions"] == list(score["positions"])
    guest.plug_bridge()
    game.wait_for_pieces()
    report_pass(
        "it boots into the same game, without a network, and takes a strip plugged in later"
    )


def check_upgrade(guest, game):
    _write_config(guest, "gpiod")
    before = game.get_score(), guest.run_shell(f"cat {PRESERVED_FILES}")
    old_pid = guest.get_unit_property("MainPID")
    guest.run_as_owner(f"{INSTALL_COMMAND} --wheels /srv/wheels")
    assert _has_restarted(guest, old_pid)
    assert (game.get_score(), guest.run_shell(f"cat {PRESERVED_FILES}")) == before
    game.wait_for_pieces()
    report_pass("reinstalled while running; config and game are unchanged")


def check_uninstall(guest):
    guest.run_as_owner(f"{INSTALL_COMMAND} --uninstall")
    assert guest.get_unit_property("LoadState") == "not-found"
    guest.run_shell(
        f"test ! -e /opt/partyboard -a -s /var/lib/partyboard/journal.db -a -s {CONFIG_PATH}"
    )
    assert "i2c" not in guest.run_shell("cat /boot/firmware/config.txt")
    report_pass("uninstalled; config and games are kept")


def _write_config(guest, backend):
    guest.run_shell(f"printf '[pins]\\nbackend = \"{backend}\"\\n' >{CONFIG_PATH}")


def _has_restarted(guest, old_pid):
    state = guest.run_shell("sleep 1; systemctl show -p MainPID,SubState partyboard").split()
    return "SubState=running" in state and f"MainPID={old_pid}" not in state


@contextmanager
def boot_guest(directory):
    qemu = power_on(directory)
    with manage_machine(qemu, lambda: Guest(directory)) as guest:
        yield guest, qemu


def main(directory):
    with boot_guest(directory) as (guest, qemu):
        print(guest.run_shell("uname -r; systemctl --version | head -1; python3 -V"), flush=True)
        game = GameDriver(guest)
        check_install(guest)
        for backend in ("rpigpio", "lgpio", "gpiod"):
            guest.unplug_bridge()
            restart_with_backend(guest, backend)
            check_strip_hotplug(guest, game)
            check_dial(guest, game)
            check_crash_recovery(guest, game)
            check_idle(guest)
            check_stop(guest)
        check_commands(guest)
        check_phones(guest, game)
        score = game.get_score()
        check_power_off(guest, game, qemu)
    with boot_guest(directory) as (guest, _):
        game = GameDriver(guest)
        check_resume_after_reboot(guest, game, score)
        check_upgrade(guest, game)
        usb.check_without_gpio(guest, CONFIG_PATH)
        check_uninstall(guest)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
