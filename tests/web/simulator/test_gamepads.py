"""Gamepads on the page in Chromium, up to the daemon's queue."""

import pytest

from firmware_host.board.usb_keys import KeyMap
from tests.web.simulator.canvas_readers import wait_until_ready
from tests.web.simulator.harness import wait_until

XBOX = "Xbox 360 Controller (STANDARD GAMEPAD Vendor: 045e Product: 028e)"
_CONNECT_GAMEPAD_SCRIPT = """([id, mapping, axes]) => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { id, mapping, axes, buttons, index: 1 };
    navigator.getGamepads = () => [null, window.pad];
    dispatchEvent(new Event("gamepadconnected"));
}"""


@pytest.fixture
def key_changes(harness, monkeypatch):
    changes = []
    monkeypatch.setattr(harness.daemons[-1], "post_event", changes.append, raising=False)
    return changes


def assert_script_posts(page, key_changes, script, *expected):
    key_changes.clear()
    page.evaluate(script)
    wait_until(lambda: [(change.key.code, change.down) for change in key_changes], list(expected))


def test_standard_gamepad_needs_no_mapping_and_releases_keys_on_disconnect(
    harness, page_opener, key_changes
):
    page = wait_until_ready(page_opener(harness.url))
    page.evaluate(_CONNECT_GAMEPAD_SCRIPT, [XBOX, "standard", [0, 0, 0, 0]])
    assert_script_posts(page, key_changes, "pad.buttons[0].pressed = true", ("pad0", True))
    assert (key_changes[0].key.model, KeyMap({}).get_control(key_changes[0].key)) == (
        "045e:028e",
        "red",
    )
    assert_script_posts(page, key_changes, "pad.axes[0] = -1", ("stick0-", True))
    assert KeyMap({}).get_control(key_changes[0].key) == "anticlockwise"
    assert_script_posts(
        page, key_changes, "pad.axes[0] = -0.5; pad.buttons[0].pressed = false", ("pad0", False)
    )
    assert_script_posts(page, key_changes, "pad = null", ("stick0-", False))

    page.evaluate(_CONNECT_GAMEPAD_SCRIPT, ["79-6-Ünknown encoder", "", [0, 0, -1, 1.28]])
    assert_script_posts(page, key_changes, "pad.buttons[0].pressed = true", ("button0", True))
    assert (key_changes[0].key.model, KeyMap({}).get_control(key_changes[0].key)) == ("79:6", None)
    page.close()
    wait_until(lambda: key_changes[-1].down, False)
