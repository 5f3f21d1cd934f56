"""The system under test: the real daemon and server, its clients, and the command line."""

import copy
import io
import json
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from firmware_host import cli
from firmware_host.daemon.loop import Daemon
from firmware_host.engine.choices import ListScreen
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.screen import Overlay
from firmware_host.engine.screens.setup import SetupScreen
from tests.board import BACK, RED, BoardHarness

SEED_STEP = 1_000_003  # per restart, so that no two games share a seed


class FirstBootBoard(BoardHarness):
    """A board without the harness's defaults. It skips the frames of LED animations."""

    def __init__(self, state_dir, seed):
        super().__init__(state_dir, bouncing=False, seed=SEED_STEP * 1000 + seed, language=None)

    def power_on(self):
        self.seed += SEED_STEP
        self.daemon = Daemon(
            self.config,
            self.state_dir,
            clock=lambda: self.now,
            pin_factory=self.hardware.pin_factory,
            threaded=False,
            seed=self.seed,
        )
        self.advance_clock(0.1)
        return self

    def cut_power(self):
        """Restart. The daemon saves its state only if it was asked to power off."""
        self.daemon.stop(save=self.daemon.powering_off)
        self.daemon.close()
        self.now = 500.0
        self.power_on()

    def advance_clock(self, seconds):
        self.now += seconds
        self.daemon.run_step()

    @property
    def screen(self):
        return self.daemon.engine.screen

    @property
    def context(self):
        return self.daemon.engine.context

    @property
    def match(self):
        """The match on the board, or None."""
        screen = self.screen.base_screen
        return screen.match if isinstance(screen, MatchScreen) else None

    @property
    def setup_game(self):
        """The listing of the game whose set-up is open, possibly under overlays, or None."""
        screen = self.screen
        while isinstance(screen, Overlay):
            if isinstance(screen, SetupScreen):
                return screen.base_screen.selected_game
            screen = screen.parent_screen
        return None

    @property
    def dealt_terms(self):
        """The terms of Activity's current card, or of Fishbowl's bowl."""
        if self.match and self.match.header["game"] == "fishbowl":
            return [entry.term for entry in self.match.terms]
        turn = getattr(self.screen.base_screen, "turn", None)
        return list(turn.card) if turn else []

    def get_rows(self):
        """Return the rows of the OLED's list by action id, or {} if it shows no list."""
        if not isinstance(self.screen, ListScreen):
            return {}
        with self.daemon.engine.use_language():
            return {action.id: action for action in self.screen.get_rows(self.context)}

    def select_action(self, action_id):
        row_ids = list(self.get_rows())
        self.turn_dial(row_ids.index(action_id) - self.screen.selected_index % len(row_ids))
        self.press_button(RED)

    def open_menu(self):
        self.press_button(BACK, hold_seconds=1.0)

    def run_cli(self, *arguments, stdin=""):
        """Run a command on this board's state directory. Return its exit code and its output."""
        output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
        with (
            redirect_stdout(output),
            redirect_stderr(output),
            mock.patch("sys.stdin", io.StringIO(stdin)),
        ):
            exit_code = cli.main([*map(str, arguments), "--state-dir", str(self.state_dir)])
        return exit_code, output.buffer.getvalue().decode()


class Page:
    """One open page. `kind` is "tv", "phone" or "host"; the host's page shares a phone's cookie."""

    def __init__(self, kind, client, owner=None):
        self.kind, self.client, self.owner = kind, client, owner or self
        self.is_connected = True
        self.name = ""  # as the phone was last told
        self.ink = []

    def __repr__(self):
        return f"the {self.kind} page of {self.owner.name or 'nobody'}"

    @property
    def state(self):
        return self.client.state

    def read_messages(self):
        """Wait until the page is up to date, and return the messages since the last call."""
        if self.is_connected:
            self.client.wait_for_sync()
        text, self.client.received = self.client.received, ""
        messages, decoder, offset = [], json.JSONDecoder(), 0
        while offset < len(text):
            message, offset = decoder.raw_decode(text, offset)
            messages.append(message)
            if ink := message.get("ink"):
                self.ink = self.ink[: ink["from"]] + ink["points"]
        return messages

    def fetch_path(self, path):
        """Return the status and the body of a GET request."""
        client = self.owner.client
        unread_text = client.received
        response = client.fetch_path("GET", path)
        client.received = unread_text
        return response

    def connect_socket(self):
        self.is_connected, self.ink = True, []
        if self.kind == "host":
            self.client = open_host_socket(self.owner.client)
        else:
            self.client.connect_socket(self.kind)

    def disconnect_socket(self):
        self.is_connected = False
        self.client.disconnect_socket()


def open_page(party, kind):
    client = party.create_anonymous_client().join_party()
    client.received = ""
    return Page(kind, client.connect_socket(kind))


def open_host_socket(phone_client):
    """Return a client of the host's socket with the cookie of `phone_client` and its own log."""
    client = copy.copy(phone_client)
    client.received, client.replies = "", {}
    return client.connect_socket("../host/socket")
