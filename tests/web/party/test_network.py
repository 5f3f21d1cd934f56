"""A phone on another host joins by QR code. Loopback clients never need a code."""

import io
import shlex
import subprocess
from contextlib import contextmanager

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.tools import require_program, skip_or_fail
from tests.web.browser import CHROMIUM_FLAGS, collect_console_errors
from tests.web.simulator.process import SOURCE_COMMAND, Players, Simulator

BOARD_ADDRESS, GUEST_ADDRESS = "10.42.0.1", "10.42.0.2"
TIMEOUT_MS = 60_000


@contextmanager
def create_network_namespace(*unshare):
    """Create a network namespace for the `with` block. Yield its pid and nsenter command."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*unshare, "--net", "sh", "-c", "echo; cat"], **pipes) as holder:
        if not holder.stdout.readline():
            skip_or_fail("this user cannot create network namespaces")
        nsenter_command = [
            "nsenter",
            f"--target={holder.pid}",
            "--user",
            "--net",
            "--preserve-credentials",
        ]
        yield holder.pid, nsenter_command


@pytest.fixture
def two_hosts():
    """Two network namespaces that are connected only to each other."""
    ip, unshare = require_program("ip", "/usr/sbin/ip"), require_program("unshare")
    with (
        create_network_namespace(unshare, "--map-root-user") as (_, board),
        create_network_namespace(*board, unshare) as (pid, guest),
    ):
        veth_command = f"link add name wlan0 type veth peer name wlan0 netns {pid}"
        subprocess.run([*board, ip, *veth_command.split()], check=True)
        for nsenter_command, address in ((board, BOARD_ADDRESS), (guest, GUEST_ADDRESS)):
            commands = f"address add {address}/24 dev wlan0\nlink set wlan0 up\nlink set lo up\n"
            subprocess.run(
                [*nsenter_command, ip, "-batch", "-"], input=commands, text=True, check=True
            )
        yield board, guest


def launch_chromium_in_namespace(playwright, nsenter_command, script):
    program = require_program("chromium", "chromium-browser", "google-chrome")
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*nsenter_command, program])} "$@"\n')
    script.chmod(0o755)
    flags = [flag for flag in CHROMIUM_FLAGS if "host-resolver" not in flag]
    return playwright.chromium.launch(executable_path=script, args=flags)


def test_phone_joins_by_tv_qr_code_and_stays_awake(two_hosts, tmp_path):
    board, guest = two_hosts
    with (
        Simulator(tmp_path, [*board, *SOURCE_COMMAND]).run_server("--lan") as address,
        sync_playwright() as playwright,
        launch_chromium_in_namespace(
            playwright, board, tmp_path / "board-chromium"
        ) as local_browser,
        launch_chromium_in_namespace(
            playwright, guest, tmp_path / "phone-chromium"
        ) as remote_browser,
    ):
        tv = local_browser.new_page(viewport={"width": 960, "height": 540})
        tv.goto(f"{address}tv")
        tv.locator("#qr svg").wait_for(timeout=TIMEOUT_MS)
        (qr_code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tv.screenshot())))
        assert qr_code.text.startswith(f"HTTP://{BOARD_ADDRESS}:")

        phone = remote_browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
        phone.set_default_timeout(TIMEOUT_MS)
        console_errors = collect_console_errors(phone)
        phone.goto(qr_code.text.rpartition("/J/")[0])
        phone.locator("#door").wait_for()  # without the code, the join form is shown
        phone.goto(qr_code.text)
        phone.locator("#name").fill("Ann")
        phone.locator('#seats [data-key="0"]').tap()
        expect(tv.locator("#seats")).to_contain_text("Ann", timeout=TIMEOUT_MS)
        assert phone.locator("#awake").count() == 0

        simulator = local_browser.new_page()
        simulator.goto(address)
        Players(simulator).set_up_game()
        simulator.close()
        phone.locator(".game-activity").wait_for()
        assert not phone.evaluate("'wakeLock' in navigator")  # since this is plain HTTP
        phone.locator("#awake").wait_for()
        playback_script = """() => new Promise((resolve) => {
          const video = document.querySelector("#awake");
          video.ontimeupdate = () => resolve([video.paused, video.videoWidth > 0]);
        })"""
        assert phone.evaluate(playback_script) == [False, True]
        assert console_errors == []
