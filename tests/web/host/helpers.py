"""Host clients with and without a browser, each approved by a button press on the board."""

import json
from contextlib import suppress

from tests.board import RED
from tests.web.browser import LAPTOP
from tests.web.party.harness import GuestClient

UNLOCK_MENU_PATH = ("Adult content", "Yes, 18 or over", "Close the menu")
OPT_IN = "I am 18 or over, and want in"


def answer_host_prompt(party, button=RED):
    party.wait_until(lambda: party.board.screen_name == "ApprovalScreen")
    party.board.advance_clock(0.5)
    party.board.turn_dial(1)
    party.board.press_button(button)


def open_host_page(party, browser, device=LAPTOP):
    page = party.open_page(browser, "/host", device)
    page.get_by_role("button", name="Ask the board").click()
    page.get_by_text("Now turn the board's dial").wait_for()
    answer_host_prompt(party)
    page.locator("#remote").wait_for()
    return page


def tap_controls(page, *labels):
    """Click the remote controls named by `labels` on the host's page, in order."""
    for label in labels:
        page.locator("#remote button", has=page.get_by_text(label, exact=True)).click()
        page.locator('#remote[aria-busy="false"]').wait_for()


def wait_for_host_sync(page):
    """Wait until the host's `page` has rendered the board's current state."""
    assert page.evaluate("async () => (await import('/host/server.js')).connection.waitForSync()")


def get_labels(panel):
    return [action["label"] for action in panel["actions"]]


class _HostSocket(GuestClient):
    """The host page's socket in the browser `phone`, whose cookies and `received` log it shares."""

    def __init__(self, phone, language):
        self._phone, self._run_coroutine = phone, phone._run_coroutine
        self._last_message_id, self.replies, self.state = 0, {}, {}
        self.language = language

        async def open_socket():
            url, headers = f"{phone._url}/host/socket", {"Accept-Language": language}
            return await phone._session.ws_connect(url, headers=headers)

        self.socket = self._run_coroutine(open_socket())

    @property
    def received(self):
        return self._phone.received

    @received.setter
    def received(self, text):
        self._phone.received = text


class HostClient:
    """The host's page without a browser. Commands return the error message, or "" on success."""

    language = ""  # sent as Accept-Language

    def __init__(self, party):
        self.party = party
        self.phone = party.create_anonymous_client().join_party()
        self._socket = None

    def sync_socket(self):
        """Return the socket with the current state. Like the page, reconnect if it is closed."""
        if self._socket and self._socket.language == self.language:
            with suppress(AssertionError, ConnectionError):
                self._socket.wait_for_sync()
                return self._socket
        self._socket = _HostSocket(self.phone, self.language)
        self._socket.wait_for_sync()
        return self._socket

    def send_command(self, message_type, **fields):
        """Send a message. If it does not decode, return the reason why the socket was closed."""
        socket = self.sync_socket()
        message_id = socket.send_message({"type": message_type, **fields})
        while message_id not in socket.replies:
            if not socket.receive_message():
                return socket.state["closed"][1]
        reply = socket.replies.pop(message_id)
        return reply["error_message"] or ("stale" if reply["status"] == "stale" else "")

    @property
    def state(self):
        """The `HostView`, or None if this client is not the host."""
        return self.sync_socket().state["host"]

    @property
    def panel(self):
        return self.sync_socket().state["panel"]

    @property
    def approvals(self):
        return self.sync_socket().state["approvals"]

    @property
    def guests(self):
        return self.state["roster"]["guests"]

    def request_host_role(self, button=RED):
        assert self.send_command("request_host_role") == ""
        answer_host_prompt(self.party, button)
        return self.state is not None

    def enter_code(self, code):
        request_id = self.approvals["outgoing"]["id"]
        return self.send_command("enter_code", request_id=request_id, code=code)

    def change_settings(self, team_names=None, **game_settings):
        return self.send_command(
            "change_settings", team_names=team_names, game_settings=game_settings
        )

    def tap_control(self, panel, label):
        action = panel["actions"][get_labels(panel).index(label)]
        return self.send_command(
            "action", action_id=action["id"], state_version=panel["state_version"]
        )

    def tap_controls(self, *labels):
        for label in labels:
            assert self.tap_control(self.panel, label) == ""

    def start_activity(self, *setup_labels):
        """End any game, tap `setup_labels` in Activity's set-up, start, and skip the lesson."""
        if self.state["game_title"]:
            self.tap_controls("End the game", "Yes")
        self.tap_controls("Activity", *setup_labels, "Start the game")
        while self.panel["oled_mirror"]:
            self.tap_controls("Red button")

    # HTTP

    def _send_post(self, path, **request):
        headers = {"Accept-Language": self.language} | request.pop("headers", {})
        return self.phone.fetch_path("POST", f"/host/api/{path}", headers=headers, **request)

    def post_command(self, path, **request):
        status, text = self._send_post(path, **request)
        assert status < 500
        return "" if status == 200 else text

    def post_json(self, path, **body):
        return self.post_command(path, json=body)

    def add_deck(self, data, **form):
        return self.post_command("decks/add", data=data, params=form)

    def preview_deck(self, data, **form):
        status, text = self._send_post("decks/preview", data=data, params=form)
        assert status == 200, text
        return json.loads(text)

    def fetch_api(self, path):
        return self.phone.fetch_path("GET", f"/host/api/{path}")

    def get_json(self, path):
        status, text = self.fetch_api(path)
        assert status == 200, text
        return json.loads(text)

    @property
    def deck_names(self):
        return [deck["name"] for deck in self.get_json("decks")]

    @property
    def game_ids(self):
        return [game["id"] for game in self.get_json("history")["games"]]
