"""The simulator's WebSocket protocol, tested without a browser."""

import asyncio
import json

import aiohttp
import pytest
from aiohttp import WSCloseCode, web
from aiohttp.test_utils import make_mocked_request

from firmware_host.util.errors import InputError
from firmware_host.web.simulator.gamepads import MAX_KEYS_DOWN
from firmware_host.web.simulator.routes import MAX_MESSAGE_BYTES, MAX_PAGES

GAMEPAD_CHANGE = {"model": "m", "slot": 0, "code": "c", "down": True}


class SocketClient:
    def __init__(self, harness, session):
        self._run_coroutine = harness.run_coroutine
        self.socket = harness.run_coroutine(
            self._connect(session, f"{harness.url}simulator/socket")
        )

    async def _connect(self, session, url):
        return await session.ws_connect(url)

    def send_commands(self, *commands):
        for command in commands:
            self._run_coroutine(self.socket.send_json(command))

    def wait_for_cables(self, **plugged):
        """Return the next cable update whose state includes `plugged`."""
        while True:
            cables = self._run_coroutine(self.socket.receive_json()).get("cables")
            if cables and plugged.items() <= cables["plugged"].items():
                return cables

    def wait_for_close_code(self):
        while (
            message := self._run_coroutine(self.socket.receive())
        ).type is aiohttp.WSMsgType.TEXT:
            pass
        return message.data


@pytest.fixture
def connect(harness):
    async def create_session():
        return aiohttp.ClientSession()

    session = harness.run_coroutine(create_session())
    yield lambda: SocketClient(harness, session)
    harness.run_coroutine(session.close())


def test_zero_duration_clicks_pass_glitch_filter(harness, connect):
    connect().send_commands(*[{"press": "red"}, {"release": "red"}] * 10)
    harness.assert_gestures(*["press red", "release red"] * 10)


def test_button_stays_pressed_until_last_page_releases_it(harness, connect):
    first, second = connect(), connect()
    first.send_commands({"press": "dial"})
    harness.assert_gestures("press dial")
    second.send_commands(
        {"press": "dial"}, {"release": "dial"}, {"press": "red"}, {"release": "red"}
    )
    harness.assert_gestures("press red", "release red")
    first.send_commands({"release": "dial"})
    harness.assert_gestures("release dial")


def test_invalid_message_closes_socket_and_releases_buttons(harness, connect, caplog):
    invalid_gamepad_values = {
        "slot": [-1, 64],
        "down": [1],
        "code": [None, "\n"],
        "model": ["\ud800"],
    }
    invalid_messages = [
        *("", "red", "[]", "{}", "null", "[" * 200, '{"press": "red", "turn": 1}'),
        *('{"press": "green"}', '{"press": ["red"]}', '{"plug": {}}', '{"poke": "red"}'),
        *('{"turn": 21}', '{"turn": 1.5}', '{"turn": true}', '{"turn": NaN}', b"\0"),
        *('{"turn": -21}', '{"press": null}', '{"turn": 1, "poke": 1}', '{"gamepad": []}'),
        *(
            json.dumps({"gamepad": GAMEPAD_CHANGE | {key: value}})
            for key, values in invalid_gamepad_values.items()
            for value in values
        ),
    ]
    oversized = " " * MAX_MESSAGE_BYTES + '{"turn": 1}'
    for text in [*invalid_messages, oversized]:
        client = connect()
        client.send_commands({"press": "back"})
        harness.assert_gestures("press back")
        harness.run_coroutine(
            (client.socket.send_str if isinstance(text, str) else client.socket.send_bytes)(text)
        )
        code = WSCloseCode.MESSAGE_TOO_BIG if text is oversized else WSCloseCode.UNSUPPORTED_DATA
        assert client.wait_for_close_code() == code, text
        harness.assert_gestures("release back")
    assert [record for record in caplog.records if record.exc_info] == []


def test_gamepad_key_beyond_max_keys_down_closes_socket(harness, connect, monkeypatch):
    key_events = []
    monkeypatch.setattr(harness.cables, "post_key_event", key_events.append)
    commands = [
        {"gamepad": GAMEPAD_CHANGE | {"code": str(code)}} for code in range(MAX_KEYS_DOWN + 1)
    ]
    client = connect()
    client.send_commands(*commands[:-1], {"turn": -1})
    harness.assert_gestures("turn -1")
    assert len(key_events) == MAX_KEYS_DOWN
    client.send_commands(commands[-1])
    assert client.wait_for_close_code() == WSCloseCode.UNSUPPORTED_DATA


def test_connection_beyond_max_pages_is_rejected(connect):
    pages = [connect() for _ in range(MAX_PAGES)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        pages.append(connect())


def test_power_cut_skips_save_and_preserves_cable_state(harness, connect):
    client = connect()
    client.send_commands({"unplug": "oled"}, {"unplug": "power"}, {"unplug": "power"})
    assert client.wait_for_cables(power=False)["fault"] is None
    assert harness.daemons[0].saved is False
    assert not harness.board.strip.is_plugged_in

    client.send_commands({"plug": "power"}, {"plug": "power"}, {"turn": 1})
    client.wait_for_cables(power=True, oled=False)
    harness.assert_gestures("turn 1")
    assert len(harness.daemons) == 2
    assert (harness.board.oled.is_plugged_in, harness.board.strip.is_plugged_in) == (False, True)


def test_daemon_exit_is_reported_as_power_unplugged(harness, connect):
    client = connect()
    harness.daemons[0].stop()
    assert client.wait_for_cables(power=False)["fault"] is None


def test_crash_and_boot_error_are_reported_and_recoverable(harness, connect):
    client = connect()
    harness.daemons[0].inject_crash()
    assert "crashed" in client.wait_for_cables(power=False)["fault"]

    harness.boot_error = InputError("another partyboard is running")
    client.send_commands({"plug": "power"})
    assert "another partyboard is running" in client.wait_for_cables(power=False)["fault"]

    harness.boot_error = None
    client.send_commands({"plug": "power"})
    assert client.wait_for_cables(power=True)["fault"] is None


def test_simulator_routes_reject_non_loopback_clients(harness):
    static_paths = ("/static/{name}", "/pictures/{code}.png")
    routes = [
        route
        for route in harness.app.router.routes()
        if route.resource.canonical not in static_paths
    ]
    assert len(routes) >= 3

    async def call_handler(route):
        request = make_mocked_request("GET", "/", headers={"Host": "localhost"})
        await route.handler(request.clone(remote="192.0.2.7"))

    for route in routes:
        with pytest.raises(web.HTTPForbidden):
            asyncio.run(call_handler(route))
