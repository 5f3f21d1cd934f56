"""Drivers for Debian's Firefox and WebKit: open pages, evaluate scripts and move a pointer."""

import json
import os
import re
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import websocket
from selenium import webdriver

from tests.tools import require_program, skip_or_fail
from tests.xvfb import start_virtual_display

TIMEOUT_SECONDS = 90


def _build_pointer_source(pointer_type, actions):
    return [
        {
            "type": "pointer",
            "id": pointer_type,
            "parameters": {"pointerType": pointer_type},
            "actions": actions,
        }
    ]


class Firefox:
    """Uses WebDriver BiDi directly, because Debian has no geckodriver."""

    pointer_type = "touch"

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._send_command("session.new", capabilities={})

    def _send_command(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        response = json.loads(self._socket.recv())
        assert response["type"] == "success", response
        return response["result"]

    def open_page(self, address, width, height):
        page = self._send_command("browsingContext.create", type="window")["context"]
        size = {"width": width, "height": height}
        self._send_command("browsingContext.setViewport", context=page, viewport=size)
        self._send_command("browsingContext.navigate", context=page, url=address, wait="complete")
        return page

    def evaluate_script(self, page, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": page}
        result = self._send_command(
            "script.evaluate", expression=script, target=target, awaitPromise=True
        )
        assert result["type"] == "success", result
        return json.loads(result["result"]["value"])

    def perform_pointer_actions(self, page, actions):
        self._send_command(
            "input.performActions",
            context=page,
            actions=_build_pointer_source(self.pointer_type, actions),
        )


class WebKit:
    """Uses a mouse, because WebKitWebDriver does not support touch."""

    pointer_type = "mouse"

    def __init__(self, driver):
        self._driver = driver

    def open_page(self, address, width, height):
        self._driver.switch_to.new_window("window")
        self._driver.set_window_size(width, height)
        self._driver.get(address)
        return self._driver.current_window_handle

    def evaluate_script(self, page, expression):
        self._driver.switch_to.window(page)
        return self._driver.execute_script(f"return {expression}")

    def perform_pointer_actions(self, page, actions):
        self._driver.switch_to.window(page)
        self._driver.execute(
            "actions", {"actions": _build_pointer_source(self.pointer_type, actions)}
        )


@contextmanager
def _run_process(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def launch_firefox(directory):
    program = require_program("firefox-esr", "firefox")
    # Disabling DNS prevents background network requests.
    (directory / "user.js").write_text('user_pref("network.dns.disabled", true);\n')
    command = [program, "--headless", "--no-remote", "--profile", directory]
    environment = {**os.environ, "HOME": str(directory)}
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with _run_process(
        [*command, "--remote-debugging-port=0"], env=environment, **output
    ) as process:
        matches = (re.search(r"BiDi listening on (\S+)", line) for line in process.stdout)
        address = next(filter(None, matches))[1]
        socket = websocket.create_connection(
            f"{address}/session", TIMEOUT_SECONDS, suppress_origin=True, http_no_proxy=["*"]
        )
        try:
            yield Firefox(socket)
        finally:
            socket.close()


@contextmanager
def launch_webkit(directory):
    driver = require_program("WebKitWebDriver")
    require_program("Xvfb")
    options = webdriver.WebKitGTKOptions()
    candidates = Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")
    options.binary_location = str(
        next(candidates, None) or skip_or_fail("WebKit's MiniBrowser is missing")
    )
    options.add_argument("--automation")
    with start_virtual_display(1400, 900) as display:
        variables = {"DISPLAY": display, "HOME": str(directory), "NO_AT_BRIDGE": "1"}
        variables["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # OpenGL in software is far slower
        service = webdriver.WebKitGTKService(driver, env={**os.environ, **variables})
        with webdriver.WebKitGTK(options=options, service=service) as web_driver:
            web_driver.set_script_timeout(TIMEOUT_SECONDS)
            yield WebKit(web_driver)
