"""`make test-image`: test one SD card from its first boot, on QEMU's Raspberry Pi 3.

Usage: scenarios.py IMAGE DIRECTORY [SCENARIO]...
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path

from firmware_host.doctor.findings import Level
from tests.image import kiosk
from tests.image.pi import CARD_BYTES, SETTINGS_FILE, SdCard
from tests.image.radios import create_radios
from tests.system.game_driver import GameDriver
from tests.system.machine import TIMEOUT_SECONDS, report_pass, wait_until

FIRST_RELEASE_BACKUP = Path(__file__).parents[1] / "storage/fixtures/backup-1.zip"
HOME_WIFI = {"name": "Café 5; upstairs", "password": r"a \secret #1", "country": "DE"}
KILL_COUNT = 10
MAX_KILL_DELAY_SECONDS = 0.5  # from the press to the kill


def check_first_boot(pi):
    assert (
        pi.get_unit_property("ActiveState") == "active" and pi.get_unit_property("NRestarts") == "0"
    )
    assert pi.run_shell(f"stat -c %U /proc/{pi.get_unit_property('MainPID')}") == "partyboard"
    assert pi.run_shell("systemctl --failed --no-legend") == ""
    ready_seconds = int(pi.get_unit_property("ActiveEnterTimestampMonotonic")) / 1e6
    report_pass(
        f"the service is ready under its own user, {ready_seconds:.0f} s after the kernel's start"
    )

    assert "/3f804000.i2c/" in pi.run_shell("realpath /sys/class/i2c-dev/i2c-1")
    frequency = pi.read_binary_output("cat /sys/bus/i2c/devices/i2c-1/of_node/clock-frequency")
    assert int.from_bytes(frequency) == 400_000
    pi.run_shell("runuser -u partyboard -- test -w /dev/i2c-1 -a -w /dev/gpiochip0")
    report_pass("/dev/i2c-1 is the header's bus at 400 kHz, and the service may use it")

    partition_bytes = int(pi.run_shell("df --output=size -B1 /var/lib/partyboard").split()[1])
    assert partition_bytes > CARD_BYTES / 2
    assert pi.run_shell("findmnt -no OPTIONS /boot/firmware").startswith("ro,")
    report_pass(f"the games' partition has grown to {partition_bytes / 2**30:.1f} GiB")

    assert (
        ":22 " not in pi.run_shell("ss -ltn")
        and pi.run_shell("pgrep 'getty|cog'", expected_status=1) == ""
    )
    report_pass("no SSH, no login, and no browser without a screen")


def check_hotspot(pi, phone):
    hotspot = pi.wait_for_network("hotspot")
    wifi = phone.run_client_job("get_tv_state")["system"]["wifi"]
    assert (wifi["name"], wifi["password"]) == (hotspot["network"], hotspot["password"])
    phone.join_network(wifi["name"], wifi["password"])
    android, apple = phone.run_client_job(
        "fetch_urls",
        "http://connectivitycheck.gstatic.com/generate_204",
        "http://captive.apple.com/hotspot-detect.html",
    )
    assert android == [204, ""] and "Success" in apple[1]
    report_pass("a second radio joins the hotspot that the TV shows; captive portal probes succeed")

    memory = phone.run_client_job("play_turn", pi.get_unit_property("MainPID"))
    report_pass(
        "four phones at http://partyboard.local join with the code and play a turn; the daemon has "
        "{daemon:.0f} MiB, and {available:.0f} of {total:.0f} MiB are left".format(**memory)
    )
    return hotspot


def check_home_wifi(pi, phone, router, hotspot):
    router.start_access_point(HOME_WIFI["name"], HOME_WIFI["password"])
    phone.run_client_job(
        "request_as_host", "wifi", json.dumps(HOME_WIFI | {"password": "misremembered"})
    )
    fallback = pi.wait_for_network("hotspot", error_code="wrong_password")
    assert fallback["password"] == hotspot["password"]
    (problem,) = phone.run_client_job("get_tv_state")["system"]["problems"]
    assert f"The password for {HOME_WIFI['name']} is wrong" in problem["text"]
    report_pass("with a wrong password it falls back to the hotspot, and the TV shows the error")

    phone.join_network(hotspot["network"], hotspot["password"])
    phone.run_client_job("request_as_host", "wifi", json.dumps(HOME_WIFI))
    assert pi.wait_for_network("wifi")["network"] == HOME_WIFI["name"]
    assert "country DE" in pi.run_shell("iw reg get")
    address = router.run_client_job("resolve_mdns")
    ((status, page),) = router.run_client_job("fetch_urls", f"http://{address}/join")
    assert status == 200 and "<html" in page
    report_pass("with the correct password it joins, resolves by mDNS and serves port 80")


def check_initial_setup(card):
    with card.boot() as pi:
        print(pi.run_shell("uname -rm; systemctl --version | head -1; python3 -V"), flush=True)
        check_first_boot(pi)
        phone, router = create_radios(pi)
        check_home_wifi(pi, phone, router, check_hotspot(pi, phone))
    assert f'password = "{HOME_WIFI["password"]}"' in card.read_boot_file(SETTINGS_FILE).decode()
    report_pass("the Wi-Fi from the host's page is in partyboard.txt")


def check_usb_setup(card):
    card.write_notepad_config("[strip]\nbrigthness = 1\n")
    key = card.directory / "owner"
    key.unlink(missing_ok=True)
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    card.write_boot_file(
        "id_ed25519.pub", key.with_suffix(".pub").read_bytes().replace(b"\n", b"\r\n")
    )
    with card.boot() as pi:
        phone, _ = create_radios(pi)
        hotspot = pi.wait_for_network("hotspot")
        (problem,) = phone.run_client_job("get_tv_state")["system"]["problems"]
        assert problem["where"] == "partyboard.txt, line 6" and "brightness" in problem["text"]
        report_pass(
            "a file from Notepad is read; the TV names its wrong line, and the board starts"
        )

        pi.press_button("back")
        pi.plug_bridge()
        GameDriver(pi).play_turn()
        GameDriver(pi).wait_for_pieces()
        report_pass("a USB keyboard plays a turn, and a USB serial adapter gets the pieces")

        phone.join_network(hotspot["network"], hotspot["password"])
        pi.write_file("/run/owner", key.read_bytes())
        login = "ssh -i /run/owner -o StrictHostKeyChecking=no -o LogLevel=error partyboard.local"
        assert phone.run_shell(f"chmod 600 /run/owner; {login} -n whoami") == "root"
        report_pass("with the owner's key on the boot partition, SSH lets that key in")

        check_restore(pi, phone)
        phone.run_client_job("power_off")
        assert pi.qemu.wait(TIMEOUT_SECONDS) == 0 and "reboot: Power down" in pi.read_console()
        report_pass("the host's page powers it off")
    card.delete_boot_file("id_ed25519.pub")


def check_restore(pi, phone):
    def restart_and_become_host():
        pi.run_shell("systemctl restart partyboard")
        phone.run_client_job("become_host")

    pi.write_file("/run/backup.zip", FIRST_RELEASE_BACKUP.read_bytes())
    restart_and_become_host()
    findings = phone.run_client_job("request_as_host", "doctor")["findings"]
    assert findings and Level.FAIL not in [finding["level"] for finding in findings], findings
    restored = phone.run_client_job("request_as_host", "restore", "/run/backup.zip")
    assert restored == {"games": 3, "decks": 1, "warnings": []}
    wait_until("a restart", lambda: pi.get_unit_property("NRestarts") == "1" and _is_running(pi))
    # The backup's config has wired buttons, and QEMU's pins all read as held down.
    pi.run_shell(r"printf '\n[pins]\nfitted = false\n' >>/etc/partyboard/config.toml")
    restart_and_become_host()
    assert len(phone.run_client_job("request_as_host", "history")["games"]) == 3
    assert GameDriver(pi).read_record().lines[0]["term"] == "Opera singer"
    assert "brightness = 0.25" in pi.run_shell(f"cat /boot/firmware/{SETTINGS_FILE}")
    report_pass("the first release's backup restores through the host's page, with its config")


def _is_running(pi):
    return pi.get_unit_property("SubState") == "running"


def check_power_cuts(card):
    """On each boot, play one turn and cut the power at the verdict of the next."""
    card.write_notepad_config()
    rng, lines, persisted_count = random.Random(1), None, 0
    for cut_index in range(KILL_COUNT + 1):
        with card.boot() as pi:
            game = GameDriver(pi)
            assert _is_running(pi) and pi.get_unit_property("NRestarts") == "0"
            assert pi.run_shell("findmnt -no FSTYPE /var/lib/partyboard") == "ext4"
            assert "damaged" not in pi.run_shell("ls /var/lib/partyboard")
            if lines is not None:
                stored_lines = game.read_record().lines
                assert stored_lines[: len(lines)] == lines and len(stored_lines) <= len(lines) + 1
                persisted_count += len(stored_lines) - len(lines)
                pi.plug_bridge()
                game.wait_for_pieces()
                print(
                    f"    journal intact after kill {cut_index}, with {len(stored_lines)} moves",
                    flush=True,
                )
            if cut_index < KILL_COUNT:
                pi.press_button("back")  # dismisses the invitation, if it is displayed
                game.play_turn()
                game.play_to_verdict()
                lines = game.read_record().lines
                pi.send_key("red")
                time.sleep(rng.uniform(0, MAX_KILL_DELAY_SECONDS))
    report_pass(
        f"{KILL_COUNT} kills: the game is intact after each boot, "
        f"{persisted_count} times with the last verdict"
    )


SCENARIOS = {
    "initial-setup": check_initial_setup,
    "power-cuts": check_power_cuts,
    "usb-setup": check_usb_setup,
    "kiosk": kiosk.check_kiosk,
}


def main(image, directory, *selected):
    image, directory = Path(image).absolute(), Path(directory).absolute()
    subprocess.run(["sha256sum", "--check", f"{image}.sha256"], cwd=image.parent, check=True)
    directory.mkdir(exist_ok=True)
    card = SdCard(directory)
    card.flash_image(image)
    root_checksum = card.compute_root_checksum()
    for name in selected or SCENARIOS:
        SCENARIOS[name](card)
    assert card.compute_root_checksum() == root_checksum
    report_pass("the root partition is unchanged")


if __name__ == "__main__":
    main(*sys.argv[1:])
