"""One seeded party, from the first power-on. Every input is followed by all checks."""

import json
import random
import zipfile
from collections import deque

from firmware_host.engine.screen import Overlay
from firmware_host.engine.screens.home import ResumeScreen, is_game_over
from tests.board import BACK, RED
from tests.model import restart_check, secrecy
from tests.model.harness import Page, open_host_socket, open_page
from tests.model.plan_check import PlanModel
from tests.model.secrecy import SecrecyModel, format_canary

NAMES = ("Annika", "Bodo", "Cyrus", "Deedee", "Evander", "Florin", "Gustl", "Halina")
PHONE_COUNT = 4
PIN = "2101"
DECK_SIZE = 150
RESTART_PROBABILITY = 0.01  # after a step on a screen that has already had a restart
TRACE_LENGTH = 25


class PartyRun:
    """The operations of a party's users. `scenario.py` decides which one comes next."""

    def __init__(self, board, party, seed, coverage):
        self.board, self.party, self.coverage = board, party, coverage
        self.rng = random.Random(seed)
        self.secrecy, self.plan = SecrecyModel(board, coverage), PlanModel(board, coverage)
        self.trace = deque(maxlen=TRACE_LENGTH)
        self.step_count = 0
        self.phones, self.tv, self.host = [], None, None
        self.has_pin = False
        self.guest_term_count = 0
        self.requester_names = {}  # by request id
        self._match_seed = self._setup_game = None

    @property
    def pages(self):
        return [self.tv, self.host, *self.phones] if self.host else []

    @property
    def phase(self):
        """Identifies what the board is doing, for the coverage of restarts."""
        board = self.board
        if board.match:
            return f"{board.match.header['game']}:{type(board.screen.base_screen).__name__}"
        return "setup" if board.setup_game else "lobby"

    def finish_step(self, description):
        """Bring every page up to date, update the models, and check the invariants."""
        board = self.board
        self.step_count += 1
        self.trace.append(f"{self.step_count}: {description} -> {board.screen_name}")
        if not self.pages:
            return
        messages_by_page = {page: page.read_messages() for page in self.pages}
        for phone in self.phones:
            if phone.is_connected:
                phone.name = phone.state["identity"]["name"]
        has_started = board.match and board.match.header["seed"] != self._match_seed
        is_from_setup = self._setup_game is not None
        if has_started:
            self._match_seed = board.match.header["seed"]
            self.secrecy.start_match(is_from_setup=is_from_setup)
        if board.setup_game is not self._setup_game:
            self._setup_game, self.secrecy.setup_opt_ins = board.setup_game, set()
        if not board.context.unlocked:  # the board may close the lock, but only the test opens it
            self.secrecy.is_unlocked = False
        self.secrecy.check_messages(messages_by_page, self.tv)
        if has_started:
            self.plan.check_start(
                self.tv,
                self.host.state["host"],
                self.secrecy.match_opt_ins,
                is_from_setup=is_from_setup,
            )
            kind = "start" if is_from_setup else "rematch"
            self.coverage.add(f"{kind}:{board.match.header['game']}")
        self.plan.check_card()
        if board.match and is_game_over(board.screen):
            self.coverage.add(f"game_over:{board.match.header['game']}")

    # The board

    def press_button(self, button):
        self.board.press_button(button)
        self.finish_step(f"press {button}")

    def select_actions(self, *action_ids):
        for action_id in action_ids:
            self.board.advance_clock(1.0)  # the host's page may have locked red out
            self.board.select_action(action_id)
            self.finish_step(f"select {action_id}")

    def select_from_menu(self, *action_ids):
        self.board.open_menu()
        self.finish_step("open the menu")
        self.select_actions(*action_ids)

    def close_overlays(self):
        """Return to the set-up, or else to the screen beneath all overlays."""
        for _ in range(10):
            if not isinstance(self.board.screen, Overlay) or "start" in self.board.get_rows():
                return
            self.press_button(BACK)

    def pass_age_check(self):
        while self.board.screen_name == "ChildPresentScreen":
            self.board.turn_dial(1)
            self.press_button(RED)
        assert self.board.screen_name == "AgeCheckScreen"
        self.board.select_action("yes")
        for digit in PIN if self.has_pin else "":
            self.finish_step("enter a digit of the PIN")
            assert self.board.screen_name == "PinEntryScreen"
            self.board.turn_dial(int(digit))
            self.board.press_button(RED)
            self.coverage.add("pin_entered")
        self.secrecy.is_unlocked = True
        self.finish_step("pass the age check")

    def unlock_board(self):
        if not self.secrecy.is_unlocked:
            self.select_from_menu("unlock")
            self.pass_age_check()
            self.select_actions("close_menu")

    def read_setup(self):
        rows, deck_names = self.board.get_rows(), set()
        if "cards" in rows:
            self.select_actions("cards")
            deck_names = {
                action_id.removeprefix("deck:")
                for action_id, action in self.board.get_rows().items()
                if action_id.startswith("deck:") and action.is_checked
            }
            self.press_button(BACK)
        self.plan.read_setup(self.board.setup_game.name, rows, deck_names)

    # Pages

    def open_pages(self):
        """Switch phones on, let the guests join, and make the first of them the host."""
        self.select_from_menu("phones")
        self.party.wait_until_listening()
        self.press_button(RED)
        self.tv = open_page(self.party, "tv")
        self.phones = [open_page(self.party, "phone") for _ in range(PHONE_COUNT)]
        self.host = Page("host", open_host_socket(self.phones[0].client), self.phones[0])
        self.send_message(self.host, type="request_host_role")
        self.board.advance_clock(0.5)
        self.board.turn_dial(1)
        self.press_button(RED)
        assert self.host.state["host"]
        for index, phone in enumerate(self.phones):
            self.send_message(phone, type="take_seat", name=NAMES[index], seat=index % 2)

    def list_requesters(self):
        return [
            phone
            for phone in self.phones
            if phone.is_connected
            and (phone.state["approvals"]["outgoing"] or {}).get("status") == "pending"
        ]

    def send_message(self, page, **body):
        """Send `body`, and return whether it was accepted."""
        is_accepted = page.client.send_request(body)["status"] == "ok"
        if is_accepted:
            self._record_accepted_message(page, body)
        self.finish_step(f"{page} sends {body}, accepted: {is_accepted}")
        return is_accepted

    def _record_accepted_message(self, page, body):
        model, name = self.secrecy, page.owner.name
        opt_ins = model.match_opt_ins if self.board.match else model.setup_opt_ins
        match body:
            case {"type": "opt_in"} | {"action_id": "opt_in"}:
                opt_ins.add(body.get("name") or name)
            case {"type": "opt_out"}:
                opt_ins.discard(name)
            case {"action_id": "lend"}:
                model.lender_names.add(name)
            case {"type": "add_term", "text": text} if model.is_unlocked:
                model.adult_canaries.add(text)
            case {"type": "change_settings", "game_settings": settings}:
                self.plan.record_saved_settings(settings)
            case {"type": "answer_request", "request_id": request_id, "approved": True}:
                model.approved_names.add(self.requester_names[request_id])
                self.coverage.add("approval")

    def tap_action(self, page, action_id):
        self.board.now += 0.4  # a game may ignore a faster tap
        view = page.state["panel" if page.kind == "host" else "page"] or {}
        is_hold, version = action_id == "peek", view.get("state_version", "")
        is_accepted = self.send_message(
            page, type="action", action_id=action_id, state_version=version, hold=is_hold
        )
        if is_hold:
            self.send_message(page, type="release_card")
        if is_accepted:
            self.coverage.add(f"tap:{page.kind}:{action_id.partition(':')[0]}")

    def replace_phone(self, phone):
        """Lose the cookie of `phone`, and ask for its name from a new browser."""
        phone.disconnect_socket()
        self.finish_step(f"{phone} loses its cookie")
        new_phone = self.phones[self.phones.index(phone)] = open_page(self.party, "phone")
        self.send_message(new_phone, type="assume_identity", name=phone.name)

    # Commands

    def add_decks(self):
        for name, prefix, flag in (
            (secrecy.FAMILY_DECK, secrecy.FAMILY_PREFIX, "--no-adult"),
            (secrecy.ADULT_DECK, secrecy.ADULT_PREFIX, "--adult"),
        ):
            path = self.board.state_dir.parent / f"{name}.txt"
            path.write_text("\n".join(format_canary(prefix, index) for index in range(DECK_SIZE)))
            exit_code, output = self.board.run_cli("deck", "add", path, "--name", name, flag)
            assert exit_code == 0, output
            self.finish_step(f"deck add {name}")

    def toggle_pin(self):
        self.has_pin = not self.has_pin
        action = "set" if self.has_pin else "reset"
        assert self.board.run_cli("pin", action, stdin=PIN)[0] == 0
        self.board.advance_clock(0.1)
        self.finish_step(f"pin {action}")

    def export_history(self):
        export = ("history", "export")
        for arguments, stdin, may_be_adult in (
            (("history", "list", "--json"), "", False),
            (export, "", False),
            ((*export, "--format", "html"), "", False),
            ((*export, "--adult"), "0000", not self.has_pin),
            ((*export, "--adult"), PIN, True),
        ):
            _exit_code, output = self.board.run_cli(*arguments, stdin=stdin)
            self.secrecy.check_document(output, arguments, may_be_adult=may_be_adult)
        self.finish_step("history export")

    def create_backup(self):
        """A backup has the owner's decks, but no guest's secret, no cookie and no erased game."""
        path = self.board.state_dir.parent / f"backup-{self.step_count}.zip"
        exit_code, output = self.board.run_cli("backup", path)
        assert exit_code == 0, output
        with zipfile.ZipFile(path) as archive:
            text = "".join(archive.read(name).decode("latin-1") for name in archive.namelist())
        self.secrecy.check_backup(text)
        self.coverage.add("backup")
        self.finish_step("backup")

    def download_documents(self, phone):
        model = self.secrecy
        for path in ("/album", "/host/api/history"):
            status, text = phone.fetch_path(path)
            if path.startswith("/host") and phone is not self.host.owner:
                assert status == 403
            model.check_document(text, phone, may_be_adult=model.may_read_album(phone.name))
            self.coverage.add(f"download:{path}:{status}")
        games = json.loads(self.host.fetch_path("/host/api/history")[1])["games"]
        for game in games[:2]:
            assert model.is_unlocked or not game["adult"]
            for part in ("record", "turns"):
                _status, text = self.host.fetch_path(f"/host/api/history/{game['id']}/{part}")
                model.check_document(text, self.host, may_be_adult=model.is_unlocked)
                model.check_owner_secrets(text, self.host)
        self.finish_step(f"{phone} downloads documents")

    # Restarts

    def restart_at_random(self):
        is_new_phase = f"restart:{self.phase}" not in self.coverage
        if self.rng.random() < (0.5 if is_new_phase else RESTART_PROBABILITY):
            self.restart_board(is_power_off=self.rng.random() < 0.3)

    def restart_board(self, *, is_power_off):
        board = self.board
        for page in self.pages:
            if not page.is_connected:
                page.connect_socket()
        self.finish_step("reconnect every page")
        phase, screen_name = self.phase, type(board.screen.base_screen).__name__
        has_overlay, was_unlocked = isinstance(board.screen, Overlay), self.secrecy.is_unlocked
        if is_power_off:
            self.select_from_menu("power_off")
            screen_name, has_overlay = type(board.screen.base_screen).__name__, True
        stored_state = restart_check.read_stored_state(board)
        is_resumable = board.match and board.context.game
        match_state = restart_check.read_match_state(board) if is_resumable else None
        is_comparable = is_resumable or not (board.match or board.setup_game)
        views = restart_check.read_views(self.pages)
        requesters = self.list_requesters()
        if is_power_off:
            self.press_button(RED)
            assert board.daemon.powering_off

        self.party.cut_power()
        self.secrecy.close_lock()
        for page in self.pages:
            page.connect_socket()
        self.finish_step("power off and on" if is_power_off else "cut the power")
        assert not (board.context.unlocked or board.context.access.approvals.pending)
        restart_check.check_equal(stored_state, restart_check.read_stored_state(board), "the party")
        for phone in requesters:
            assert phone.state["approvals"]["outgoing"]["status"] == "expired"
        assert isinstance(board.screen, ResumeScreen) == bool(is_resumable)
        if is_resumable and was_unlocked and not board.context.game.adult:
            self.unlock_board()
        self._resume_party(is_resumable)
        if was_unlocked and not is_resumable:
            self.unlock_board()
        if match_state:
            restart_check.check_equal(match_state, restart_check.read_match_state(board), phase)
        if is_comparable:
            new_views = restart_check.read_views(self.pages)
            restart_check.check_views(views, new_views, screen_name, has_overlay=has_overlay)
        self.coverage |= {f"restart:{phase}", f"restart:{phase.partition(':')[0]}"}
        self.coverage.add("power_off" if is_power_off else "power_cut")

    def _resume_party(self, has_game):
        rows = self.board.get_rows()
        (action_id,) = rows.keys() & {"resume", "see_who_won", "resume_party"}
        self.select_actions(action_id)
        if has_game and self.board.context.game.adult:
            self.pass_age_check()
