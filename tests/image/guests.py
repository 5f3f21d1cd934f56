"""Runs on the emulated Pi: a TV client on loopback, and phone clients on a simulated radio.

Usage: guests.py JOB [ARGUMENT]... The last line of output is the result, as JSON.
"""

import asyncio
import json
import os
import socket
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp

BOARD_URL = "http://partyboard.local"
HOST_COOKIE_FILE = "/run/host-cookies"
TIMEOUT_SECONDS = 120
# Remote controls that lead to the first turn, by priority. Red closes the welcome and the lesson.
START_LABELS = ("Hide the invitation", "Start the game", "Activity", "English", "Red button")


class PageClient:
    """An HTTP client with its own cookie jar and the latest value of each message part."""

    def __init__(self, stack, url):
        self.session = aiohttp.ClientSession(url)
        self.parts, self._stack = {}, stack
        stack.push_async_callback(self.session.close)

    async def fetch_text(self, path, body=None):
        response = await self.session.request("GET" if body is None else "POST", path, data=body)
        assert response.ok, f"{path}: {response.status} {await response.text()}"
        return await response.text()

    async def connect_socket(self, path):
        async def receive_updates():
            async for message in self.socket:
                self.parts |= message.json()

        self.socket = await self.session.ws_connect(path)
        self._stack.callback(asyncio.create_task(receive_updates()).cancel)

    @property
    def page(self):
        return self.parts.get("page") or {}

    @property
    def buttons(self):
        return [action["id"] for action in self.page.get("actions", ())]

    async def send_action(self, key, **extra_fields):
        await self.socket.send_json(
            {
                "body": {
                    "type": "action",
                    "action_id": key,
                    "state_version": self.page["state_version"],
                    **extra_fields,
                }
            }
        )

    async def tap_button(self, key):
        await wait_until(f"the button {key}", lambda: key in self.buttons)
        await asyncio.sleep(1.5)  # otherwise it counts as a double tap
        await self.send_action(key)


async def wait_until(description, condition):
    for _ in range(TIMEOUT_SECONDS * 4):
        if value := condition():
            return value
        await asyncio.sleep(0.25)
    raise SystemExit(f"timed out after {TIMEOUT_SECONDS} s waiting for {description}")


async def _wait_for_first_match(pages, description, condition):
    return await wait_until(description, lambda: next(filter(condition, pages), None))


def _is_server_listening():
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", 8080)) == 0


async def _connect_tv(stack):
    own_namespace, board_namespace = (
        os.open(f"/proc/{process}/ns/net", os.O_RDONLY) for process in ("self", 1)
    )
    os.setns(board_namespace)
    tv = PageClient(stack, "http://127.0.0.1:8080")
    await wait_until("the pages", _is_server_listening)  # starts shortly after the service is ready
    await tv.connect_socket("/party/tv")
    os.setns(own_namespace)
    await wait_until(
        "the invitation", lambda: tv.parts.get("invitation") and tv.parts.get("system")
    )
    return tv


async def _connect_phone(stack, tv):
    phone, code = PageClient(stack, BOARD_URL), tv.parts["invitation"]["code"]
    assert "<html" in await phone.fetch_text(f"/J/{code}")
    assert await phone.fetch_text("/join", "") == "code"
    await phone.fetch_text("/join", code)
    await phone.connect_socket("/party/phone")
    return phone


async def _connect_host_page(stack):
    """Open the host's page in the browser whose cookies `_become_host` saved."""
    host = PageClient(stack, BOARD_URL)
    host.session.cookie_jar.load(HOST_COOKIE_FILE)
    await host.connect_socket("/host/socket")
    await wait_until("the host's page", lambda: host.parts)
    return host


async def _become_host(stack, tv, phone):
    phone.session.cookie_jar.save(HOST_COOKIE_FILE)
    host = await _connect_host_page(stack)
    await host.socket.send_json({"body": {"type": "request_host_role", "by_code": True}})
    code_state = await wait_until("the host's code", lambda: tv.parts["system"]["code"])
    request = await wait_until("the host request", lambda: host.parts["approvals"]["outgoing"])
    body = {"type": "enter_code", "request_id": request["id"], "code": code_state["code"]}
    await host.socket.send_json({"body": body})
    await wait_until("the host role", lambda: host.parts["host"])
    return host


async def _start_activity(host):
    """Start Activity with the default settings, through the host's remote control."""
    for _ in range(20):
        panel = host.parts["panel"]
        if host.parts["host"]["game_title"] and not panel["oled_mirror"]:
            return
        ids = {action["label"]: action["id"] for action in panel["actions"]}
        action_id = next(ids[label] for label in START_LABELS if label in ids)
        body = {"type": "action", "action_id": action_id, "state_version": panel["state_version"]}
        # The next iteration retries if the panel was stale.
        await host.socket.send_json({"body": body})
        await asyncio.sleep(1)
    raise SystemExit(f"the game did not start; remote control labels: {list(ids)}")


def _read_mib(file, key):
    return int(Path(file).read_text().partition(f"{key}:")[2].split()[0]) / 1024


# Jobs, which `main` looks up by name


async def get_tv_state(stack):
    return (await _connect_tv(stack)).parts


async def become_host(stack):
    tv = await _connect_tv(stack)
    await _become_host(stack, tv, await _connect_phone(stack, tv))


async def power_off(stack):
    host = await _connect_host_page(stack)
    await host.socket.send_json({"body": {"type": "power_off"}})


async def request_as_host(stack, path, body=None):
    """Call the host API at `path`. A `body` that starts with / is a path to a file to send."""
    phone = PageClient(stack, BOARD_URL)
    phone.session.headers["X-Backup-Authorization"] = json.dumps({"is_adult": True})
    phone.session.cookie_jar.load(HOST_COOKIE_FILE)
    body = Path(body).read_bytes() if body and body.startswith("/") else body
    return json.loads(await phone.fetch_text(f"/host/api/{path}", body))


async def play_turn(stack, daemon_pid):
    """Start a game with four phones, let the presenting team guess, and return memory use."""
    tv = await _connect_tv(stack)
    phones = [await _connect_phone(stack, tv) for _ in range(4)]
    for index, phone in enumerate(phones):
        await phone.socket.send_json(
            {"body": {"type": "take_seat", "seat": index % 2, "name": f"Guest {index}"}}
        )
        await wait_until(
            "a seat", lambda phone=phone: (phone.parts.get("identity") or {}).get("name")
        )
    await _start_activity(await _become_host(stack, tv, phones[0]))
    presenter = await _wait_for_first_match(
        phones, "a presenter", lambda client: client.page.get("role") == "You present!"
    )
    team = tv.page["turn"]["team"]
    before = tv.page["teams"][team]["position"]
    while "card" not in presenter.page:
        await presenter.tap_button(presenter.buttons[0])
        await asyncio.sleep(1)
    await presenter.send_action("peek", hold=True)
    await wait_until("the card", lambda: presenter.page["card"]["secret"])
    await presenter.socket.send_json({"body": {"type": "release_card"}})
    await presenter.tap_button("start")
    guesser = await _wait_for_first_match(phones, "a buzzer", lambda phone: "buzz" in phone.buttons)
    await guesser.tap_button("buzz")
    await presenter.tap_button(f"team:{team}")
    await wait_until("the move", lambda: tv.page["teams"][team]["position"] > before)
    own_mib = _read_mib("/proc/self/status", "RssAnon")
    return {
        "daemon": _read_mib(f"/proc/{daemon_pid}/status", "VmRSS"),
        "available": _read_mib("/proc/meminfo", "MemAvailable") + own_mib,
        "total": _read_mib("/proc/meminfo", "MemTotal"),
    }


async def fetch_urls(stack, *urls):
    session = await stack.enter_async_context(aiohttp.ClientSession())
    responses = [await session.get(url, headers={"Host": "partyboard.local"}) for url in urls]
    return [(response.status, await response.text()) for response in responses]


async def resolve_mdns(stack):
    """Resolve the board's address by mDNS. The address is the response's last four bytes."""
    query = bytes(5) + b"\1" + bytes(6) + b"\x0apartyboard\x05local\0" + b"\0\1\0\1"
    connection = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    connection.settimeout(TIMEOUT_SECONDS)
    await asyncio.sleep(5)  # an mDNS host first probes that its name is unused
    connection.sendto(query, ("224.0.0.251", 5353))
    return socket.inet_ntoa(connection.recv(512)[-4:])


async def main(job, *arguments):
    async with AsyncExitStack() as stack:
        print(json.dumps(await globals()[job](stack, *arguments)))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
