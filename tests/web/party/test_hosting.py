"""Becoming host requires approval at the board: with the buttons, or with a displayed code."""

import pytest

from firmware_host.engine import approval_admission
from firmware_host.engine.approval_admission import BOARD_REQUESTS_PER_MINUTE
from firmware_host.engine.approvals import BOARD_REQUEST_TIMEOUT_SECONDS, CODE_TIMEOUT_SECONDS
from firmware_host.engine.commands.approvals import (
    AnswerApprovalRequest,
    EnterApprovalCode,
    RequestFlash,
    RequestHostRole,
)
from firmware_host.engine.commands.base import SentCommand
from firmware_host.engine.commands.session import AdmitBrowser, RemovePeople
from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.engine.pages.approvals import build_approvals_view
from firmware_host.engine.pages.engine_pages import EnginePages
from firmware_host.engine.sender import Sender
from firmware_host.engine.viewer import Viewer, ViewerKind
from tests.board import BACK, RED
from tests.web.host.helpers import HostClient
from tests.web.host.installed import InstalledBoard


class Requester:
    """A joined browser that posts its commands straight to the daemon."""

    def __init__(self, board, phone="ann", address="10.0.0.2"):
        self._board, self._sender = board, Sender(phone, address=address)
        self.send_command(AdmitBrowser(phone))

    def send_command(self, command):
        """Return the error message, or "" if `command` is accepted."""
        self._board.daemon.post_event(SentCommand(command, self._sender))
        self._board.daemon.run_step()
        (result,) = self._board.daemon.responses
        self._board.advance_clock(0.4)
        return str(result.rejection or "")

    def request_host_role(self):
        return self.send_command(RequestHostRole())

    def request_code(self):
        return self.send_command(RequestHostRole(by_code=True))

    def enter_code(self, code):
        return self.send_command(EnterApprovalCode(self.view.outgoing.id, code))

    @property
    def view(self):
        viewer = Viewer(ViewerKind.HOST, phone=self._sender.phone)
        return build_approvals_view(EnginePages(self._board.daemon.engine), viewer)

    @property
    def is_host(self):
        return self._board.daemon.engine.context.party.is_host(self._sender.phone)


def approve_on_board(board):
    board.turn_dial(1)
    board.press_button(RED)


def get_displayed_code(board):
    code = board.view.oled_view.picture.headline
    assert board.is_text_displayed(code)
    return code


@pytest.fixture
def ann(board):
    return Requester(board)


def test_dial_and_red_grant_host_role_until_guest_is_removed(board, ann):
    assert ann.request_host_role() == ""
    assert board.is_text_displayed("New host?")
    assert ann.view.outgoing.text == "Now turn the board's dial right, and press red."
    approve_on_board(board)
    assert (ann.is_host, ann.view.outgoing, board.screen_name) == (True, None, "HomeScreen")
    ann.send_command(RemovePeople(phones=("ann",)))
    assert not ann.is_host


def test_host_role_outlasts_power_cut(board, party):
    host = HostClient(party)
    assert host.request_host_role()
    party.cut_power()
    assert host.state


def test_power_cut_drops_pending_request(board, ann):
    ann.request_host_role()
    board.cut_power()
    approve_on_board(board)
    assert (ann.is_host, ann.view.outgoing.status) == (False, "expired")


@pytest.mark.parametrize(
    ("respond", "expected_status"),
    [
        (lambda board: board.press_button(RED), "declined"),
        (lambda board: board.press_button(BACK), "declined"),
        (lambda board: board.advance_clock(BOARD_REQUEST_TIMEOUT_SECONDS), "expired"),
        (lambda board: board.select_from_menu("Close the menu"), "expired"),
    ],
    ids=["red", "back", "timeout", "menu"],
)
def test_other_responses_deny_host_role(board, ann, respond, expected_status):
    ann.request_host_role()
    respond(board)
    assert (ann.is_host, ann.view.outgoing.status) == (False, expected_status)
    assert board.screen_name == "HomeScreen"


def test_host_cannot_approve_board_request_from_page(board, ann):
    ann.request_host_role()
    approve_on_board(board)
    bob = Requester(board, "bob")
    bob.request_host_role()
    assert ann.view.incoming == []
    for requester in (ann, bob):
        answer = AnswerApprovalRequest(bob.view.outgoing.id, approved=True)
        assert requester.send_command(answer) == "That is not yours to answer."
        assert "no code" in requester.send_command(EnterApprovalCode(bob.view.outgoing.id, ""))
    assert bob.send_command(RequestFlash()) == "Only the host may do this."


def test_browser_that_has_not_joined_cannot_request_host_role(board, ann):
    ann.send_command(RemovePeople(phones=("ann",)))
    assert ann.request_host_role() == ann.request_code() == "Join with the board's code first."


def test_host_request_is_rejected_during_turn_and_rate_limited(board, ann):
    board.start_game()
    board.prepare_turn()
    board.press_button(RED)
    for _ in range(BOARD_REQUESTS_PER_MINUTE):
        assert "A turn is under way" in ann.request_host_role()
    assert ann.request_host_role() == "Too many requests. Wait a minute."
    assert "A turn is under way" in Requester(board, "bob").request_host_role()
    assert board.screen_name == "RunningScreen"


def test_repeated_host_requests_do_not_block_other_guests(board, ann):
    bob = Requester(board, "bob")
    ann.request_host_role()
    assert "busy" in bob.request_host_role()
    board.press_button(BACK)
    ann.request_host_role()
    board.turn_dial(1)
    assert bob.request_host_role() == ""
    assert not board.daemon.engine.screen.is_yes_selected
    approve_on_board(board)
    assert (ann.is_host, bob.is_host) == (False, True)


def test_displayed_code_grants_host_role_once(board, ann):
    ann.request_code()
    command = EnterApprovalCode(ann.view.outgoing.id, get_displayed_code(board))
    assert ann.send_command(command) == ""
    assert (ann.is_host, board.screen_name) == (True, "HomeScreen")
    assert "no code" in ann.send_command(command)


def test_code_is_valid_only_for_its_requester(board, ann):
    ann.request_code()
    bob = Requester(board, "bob")
    command = EnterApprovalCode(ann.view.outgoing.id, get_displayed_code(board))
    assert "no code for you" in bob.send_command(command)
    assert "busy" in bob.request_code()


def test_three_wrong_attempts_invalidate_code(board, ann):
    ann.request_code()
    code = get_displayed_code(board)
    assert "not the code" in ann.enter_code("é")
    assert "not the code" in ann.enter_code("")
    assert "new code" in ann.enter_code("\ud800")
    assert ann.enter_code(code)
    assert (ann.is_host, board.screen_name) == (False, "HomeScreen")


@pytest.mark.parametrize(
    "dismiss_code",
    [
        lambda board: board.press_button(BACK),
        lambda board: board.advance_clock(CODE_TIMEOUT_SECONDS),
    ],
    ids=["back", "timeout"],
)
def test_dismissed_or_expired_code_is_rejected(board, ann, dismiss_code):
    ann.request_code()
    code = get_displayed_code(board)
    dismiss_code(board)
    assert "no code" in ann.enter_code(code)
    assert not ann.is_host


def test_code_requests_are_rate_limited_per_minute(ann):
    errors = [ann.request_code() for _ in range(BOARD_REQUESTS_PER_MINUTE + 1)]
    assert errors == [""] * BOARD_REQUESTS_PER_MINUTE + ["Too many requests. Wait a minute."]


def test_code_requests_are_rate_limited_per_hour(board):
    for index in range(approval_admission.CODES_PER_HOUR):
        assert Requester(board, f"phone {index}", f"10.0.0.{index}").request_code() == ""
        board.press_button(BACK)
    assert "Wait three minutes" in Requester(board).request_code()
    board.advance_clock(180)
    assert Requester(board, "bob").request_code() == ""


def test_one_guest_cannot_exhaust_global_code_limit(monkeypatch, board, ann):
    monkeypatch.setattr(approval_admission, "BOARD_REQUESTS_PER_MINUTE", 100)
    errors = [ann.request_code() for _ in range(approval_admission.CODES_PER_HOUR)]
    assert errors.count("") == approval_admission.HOURLY_CODES_PER_GUEST
    assert "Too many codes" in errors[-1]
    assert Requester(board, "bob").request_code() == ""


def test_one_address_cannot_exhaust_global_code_limit_with_new_cookies(board):
    errors = []
    for index in range(approval_admission.HOURLY_CODES_PER_ADDRESS + 1):
        errors.append(Requester(board, f"phone {index}").request_code())
        board.press_button(BACK)
    assert "Too many codes" in errors.pop()
    assert set(errors) == {""}
    assert Requester(board, "bob", "10.0.0.3").request_code() == ""


def test_renewed_code_is_replaced_for_guest_with_fewer_requests(board, ann):
    bob = Requester(board, "bob")
    assert ann.request_code() == ann.request_code() == bob.request_code() == ""
    assert "busy" in ann.request_code()
    assert bob.enter_code(get_displayed_code(board)) == ""


def test_code_is_unavailable_after_red_button_and_dial_are_used(board, ann):
    board.press_button(RED)
    assert ann.view.offers_code
    board.turn_dial(1)
    assert not ann.view.offers_code
    assert "has a red button" in ann.request_code()


def test_without_oled_only_loopback_tv_shows_code(browser):
    with InstalledBoard("[oled]\nfitted = false") as installed:
        party = installed.party
        kiosk, remote_tv, phone = (
            party.open_tv(browser),
            party.create_tv_client(),
            party.create_guest("Ann", 0),
        )
        page = party.open_page(browser, "/host")
        page.get_by_role("button", name="No red button?").click()
        code = kiosk.locator("#board-code strong").inner_text()

        assert remote_tv.wait_for_sync()["system"]["code"] is None
        phone.wait_for_sync()
        for output in (remote_tv.received, phone.received, str(installed.board.view)):
            assert code not in output
            assert f'"{code.replace(" ", "")}"' not in output

        page.locator("#code").fill(code)
        page.keyboard.press("Enter")
        page.locator("#remote").wait_for()
        kiosk.locator("#board-code").wait_for(state="hidden")
        assert party.console_errors == []


def test_team_names_appear_on_oled_and_pages(board, party):
    names = SettingChanged("team_names", ["The Quizzly Bears", ""])
    board.daemon.engine = board.daemon.engine.apply_transition(
        board.daemon.engine.screen.with_effects(names)
    )
    board.start_game()
    assert board.is_text_displayed("The Quizzly")
    assert [team["name"] for team in party.create_tv_client().page["teams"]] == [
        "The Quizzly",
        "Orange",
    ]
