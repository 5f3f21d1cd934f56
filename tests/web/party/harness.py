"""Test harness: a board with Phones enabled, the real server on loopback, and guest clients."""

import asyncio
import json
import sys
import threading
from concurrent.futures import InvalidStateError
from contextlib import ExitStack, suppress
from pathlib import Path

import aiohttp

from firmware_host.engine.commands.approvals import AnswerApprovalRequest
from firmware_host.engine.commands.base import Command, SentCommand
from firmware_host.engine.screen import ActionRejectedError, SetPhoneServerEnabled
from firmware_host.engine.sender import Sender
from firmware_host.web.installation import LAPTOP
from firmware_host.web.server_lifecycle import ServerLifecycle
from tests.tools import skip_or_fail
from tests.web.browser import PHONE, collect_console_errors

TV = {"viewport": {"width": 1920, "height": 1080}}
REMOTE_HEADERS = {"X-Forwarded-For": "elsewhere"}  # makes a loopback request count as remote
AXE_PATH = Path(sys.prefix) / "share" / "axe-core" / "axe.min.js"
TIMEOUT_SECONDS = 60


class SetPhonesEnabled(Command, frozen=True):
    on: bool

    def apply_to_engine(self, engine, sender):
        return engine.apply_transition(engine.screen.with_effects(SetPhoneServerEnabled(self.on)))


class PartyHarness:
    """With `switch_on=False`, the test must enable Phones through the menu."""

    def __init__(self, board, *, switch_on=True, port=0, installation=LAPTOP):
        self.board = board
        self.pages = []
        self._console_error_lists = []
        self._guests = []
        self._stack = ExitStack()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._step_condition = threading.Condition()
        self.server_lifecycle = ServerLifecycle(
            port, board.state_dir, installation, interface="127.0.0.1"
        )
        self._step_on_request(board.daemon)
        board.daemon.observers.append(self.server_lifecycle)
        if switch_on:
            self._set_phones_enabled(on=True)
            self.wait_until_listening()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._stack.close()
        self._set_phones_enabled(on=False)
        if server_thread := self.server_lifecycle.server_thread:
            # After a power cut no daemon stops the thread.
            with suppress(InvalidStateError):
                server_thread.stop_future.set_result(None)
            server_thread.join(TIMEOUT_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _step_on_request(self, daemon):
        """Patch `daemon` to step on each request, since nothing runs it under the fake clock."""
        step, post = daemon.run_step, daemon.post_event

        def step_with_lock(*args):
            with self._step_condition:
                self._step_condition.notify_all()
                return step(*args)

        def post_and_step(item):
            post(item)
            if isinstance(item, Command | SentCommand):
                step_with_lock()

        daemon.run_step, daemon.post_event = step_with_lock, post_and_step

    def _set_phones_enabled(self, *, on):
        self.board.daemon.post_event(SetPhonesEnabled(on))

    def cut_power(self):
        """Restart the board and the server. Guests keep their cookies and must reconnect."""
        if not self.server_lifecycle.server_thread.stop_future.done():
            self.server_lifecycle.server_thread.stop_future.set_result(None)
        self.server_lifecycle.server_thread.join(TIMEOUT_SECONDS)
        self.board.cut_power()
        self.server_lifecycle = ServerLifecycle(0, self.board.state_dir, interface="127.0.0.1")
        self._step_on_request(self.board.daemon)
        self.board.daemon.observers.append(self.server_lifecycle)
        self.board.advance_clock(0.5)
        self.wait_until_listening()
        for guest in self._guests if self.phones.enabled else ():
            guest._url = self.url

    def wait_until(self, condition):
        with self._step_condition:
            assert self._step_condition.wait_for(condition, TIMEOUT_SECONDS)

    def wait_until_listening(self):
        self.wait_until(lambda: self.phones.invitation or not self.phones.enabled)

    def run_coroutine(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(TIMEOUT_SECONDS)

    @property
    def phones(self):
        return self.board.daemon.engine.context.status.phones

    @property
    def url(self):
        return f"http://{self.phones.invitation.address}"

    @property
    def code(self):
        return self.phones.invitation.code

    def run_command(self, command):
        """Execute `command` through the server, without a sender."""
        self.run_on_server(self.server_lifecycle.server_thread.party.link.send_command(command))

    def run_on_server(self, coroutine):
        """Run `coroutine` on the server's event loop and return its result."""
        loop = self.server_lifecycle.server_thread.party.link.loop
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result(TIMEOUT_SECONDS)

    def answer_as_host(self, request_id, *, approved):
        """Answer an approval request as the host. Return the rejection message, or ""."""
        try:
            self.run_on_server(
                self.server_lifecycle.server_thread.party.link.send_command(
                    AnswerApprovalRequest(request_id, approved), Sender(is_host=True)
                )
            )
        except ActionRejectedError as error:
            return str(error)
        return ""

    def disconnect_guest(self, name):
        async def abort_clients():
            for client in self.server_lifecycle.server_thread.party.clients:
                if client.guest and client.guest.name == name:
                    client.abort_connection()

        self.run_on_server(abort_clients())

    # Clients without a browser

    def create_anonymous_client(self):
        guest = GuestClient(self)
        self._stack.callback(guest.close_session)
        self._guests.append(guest)
        return guest

    def create_guest(self, name, seat):
        guest = self.create_anonymous_client().join_party().connect_socket()
        assert guest.take_seat(name, seat) == ""
        return guest

    def create_tv_client(self):
        return self.create_anonymous_client().join_party().connect_socket("tv")

    # Browser pages

    def open_page(self, browser, path, device=PHONE):
        context = browser.new_context(**device)
        self._stack.callback(context.close)
        page = context.new_page()
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        self._console_error_lists.append(collect_console_errors(page))
        page.goto(self.url + path)
        return page

    def open_tv(self, browser, device=TV):
        page = self.open_page(browser, "/tv", device)
        page.locator("#corner").wait_for()
        self.pages.append(page)
        self.wait_until_idle()
        return page

    def open_phone(self, browser, name, seat, device=PHONE):
        page = self.open_page(browser, f"/J/{self.code}", device)
        page.locator("#name").fill(name)
        if page.locator("#opt-in").is_visible():
            page.locator("#opt-in").click()
            page.locator("#opt-in").wait_for(state="hidden")
        page.locator(f'#seats [data-key="{seat}"]').click()
        page.locator("#seating").wait_for(state="hidden")
        self.pages.append(page)
        self.wait_until_idle()
        return page

    def wait_until_idle(self):
        """Sync each page twice: first its messages reach the server, then the updates return."""
        for page in 2 * self.pages:
            assert page.evaluate(_WAIT_FOR_SYNC_SCRIPT, TIMEOUT_SECONDS * 1000), (
                "the page has no WebSocket connection to the board"
            )

    @property
    def console_errors(self):
        return [error for errors in self._console_error_lists for error in errors]


_WAIT_FOR_SYNC_SCRIPT = """async (timeoutMs) => {
  const { connection } = await import("/party/session.js");
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  for (let elapsedMs = 0; elapsedMs < timeoutMs; elapsedMs += 500) {
    const retryDelay = sleep(500);
    if (await Promise.race([connection.waitForSync(), retryDelay])) return true;
    await retryDelay;
  }
}"""


class GuestClient:
    """An HTTP and WebSocket client that the server treats as a browser on another machine."""

    def __init__(self, party):
        self._run_coroutine, self._party, self._url = party.run_coroutine, party, party.url
        self._session = self._run_coroutine(self._create_session())
        self._last_message_id = 0
        self.replies = {}  # by message id
        self.socket = None
        self.state = {}
        self.received = ""

    async def _create_session(self):
        return aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True), headers=REMOTE_HEADERS
        )

    def fetch_path(self, method, path, **options):
        async def send_command():
            async with self._session.request(method, self._url + path, **options) as response:
                text = await response.text(errors="replace")
                self.received += f"{response.raw_headers}{text}"
                return response.status, text

        return self._run_coroutine(send_command())

    @property
    def cookies(self):
        return {cookie.key: cookie for cookie in self._session.cookie_jar}

    def join_party(self):
        assert self.fetch_path("POST", "/join", data=self._party.code) == (204, "")
        return self

    def connect_socket(self, kind="phone", **options):
        async def open_socket():
            return await self._session.ws_connect(f"{self._url}/party/{kind}", **options)

        self.socket, self.state = self._run_coroutine(open_socket()), {}
        self.wait_for_sync()
        return self

    def disconnect_socket(self):
        self._run_coroutine(self.socket.close())

    def close_session(self):
        self._run_coroutine(self._session.close())

    def send_text(self, text):
        self._run_coroutine(self.socket.send_str(text))

    def send_message(self, body):
        """Send `body` without waiting for the reply, and return the message id."""
        self._last_message_id += 1
        self.send_text(json.dumps({"id": self._last_message_id, "body": body}))
        return self._last_message_id

    def wait_for_reply(self, message_id):
        while message_id not in self.replies:
            assert self.receive_message(), f"the socket was closed: {self.state['closed']}"
        return self.replies.pop(message_id)

    def send_request(self, body):
        """Send `body` and return the reply."""
        return self.wait_for_reply(self.send_message(body))

    def receive_message(self):
        """Receive one message into `state`. Return False once the socket is closed."""
        message = self._run_coroutine(self.socket.receive())
        if message.type is not aiohttp.WSMsgType.TEXT:
            self.state["closed"] = message.data, message.extra
            return False
        self.received += message.data
        update = json.loads(message.data)
        self.replies |= {reply["id"]: reply for reply in update.pop("replies", ())}
        self.state |= update
        return True

    def wait_for_sync(self):
        self.send_request({"type": "ping"})
        return self.state

    def wait_for_close(self):
        """Wait until the server closes the socket, and return the close code and reason."""
        while self.receive_message():
            pass
        return self.state["closed"]

    def send_command(self, message):
        """Send `message`. Return the error message, the pending request's text, or ""."""
        reply = self.send_request(message)
        if reply["status"] == "pending":
            return self.state["approvals"]["outgoing"]["text"]
        return reply["error_message"]

    def take_seat(self, name, seat):
        return self.send_command({"type": "take_seat", "seat": seat, "name": name})

    def opt_in(self, side=None):
        """Opt in to the adult game that this phone is offered."""
        game = self.wait_for_sync()["lobby"]["opt_in"]["game"]
        return self.send_command({"type": "opt_in", "game": game, "side": side})

    def send_action(self, action_id, *, hold=False):
        return self.send_command(
            {
                "type": "action",
                "action_id": action_id,
                "state_version": (self.page or {}).get("state_version", ""),
                "hold": hold,
            }
        )

    def find_action(self, role):
        """Return the page's first action whose details have `role`."""
        return next(
            action for action in self.page["actions"] if action["details"].get("role") == role
        )

    def send_action_by_role(self, role):
        return self.send_action(self.find_action(role)["id"])

    def answer_request(self, *, approved):
        """Answer the single approval request that is pending for this phone's person."""
        (approval_request,) = self.wait_for_sync()["approvals"]["incoming"]
        return self.send_command(
            {"type": "answer_request", "request_id": approval_request["id"], "approved": approved}
        )

    def release_card(self):
        self.send_command({"type": "release_card"})

    @property
    def page(self):
        return self.wait_for_sync()["page"]


# Finish animations first, or axe would measure the transient contrast of text that is fading in.
_RUN_AXE_SCRIPT = """() => {
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  }
  return axe.run({ preload: false, resultTypes: ["violations"] });
}"""


def find_accessibility_violations(page):
    """Return the violations that axe-core rates serious or critical."""
    if not AXE_PATH.exists():
        skip_or_fail("axe-core is not installed; run `make axe`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_PATH.read_text())
    violations = page.evaluate(_RUN_AXE_SCRIPT)["violations"]
    return [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
