"""A tap applies to the state that its user saw. Only `advance_phone_clock` moves phone clocks."""

from dataclasses import replace

import pytest

from firmware_host.engine.match import get_move_id
from firmware_host.games.polka.screens.timer import LEAD_IN_SECONDS
from firmware_host.games.statues.screens.playing import create_next_screen
from firmware_host.rules.polka import Phase, PlaySet, Take, legal_moves, to_line
from tests.board import BLUE, ORANGE, RED
from tests.games.polka.helpers import (
    confirm_consent,
    get_game,
    join_before_first_move,
    make_legal_move_predicate,
    make_phase_predicate,
    play_move,
    start_game,
    start_timer,
)
from tests.games.statues.helpers import start_game_with_hands
from tests.web.party.turn_helpers import EXPLAINING_SPACE

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
# Buffers outgoing WebSocket messages, like stalled Wi-Fi. `flush()` sends them all.
STALL_SOCKET_SCRIPT = """() => {
  const [send, queued] = [WebSocket.prototype.send, []];
  WebSocket.prototype.send = function (text) { queued.push([this, text]); };
  window.restoreSend = () => { WebSocket.prototype.send = send; };
  window.flush = () => { restoreSend(); for (const [socket, text] of queued) socket.send(text); };
}"""


def open_paused_phone(party, browser, name, seat):
    phone = party.open_phone(browser, name, seat, PHONE)
    phone.clock.install(time=0)
    phone.clock.pause_at(3600)
    return phone


def advance_phone_clock(party, phone, seconds):
    party.wait_until_idle()
    phone.clock.run_for(round(seconds * 1000))


def get_centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_at(party, phone, point):
    """Tap `point` and return the label of the button there."""
    script = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.textContent"
    label = phone.evaluate(script, point)
    phone.touchscreen.tap(*point)
    party.wait_until_idle()
    return label


def test_changed_controls_ignore_taps_for_one_second(board, party, browser):
    ann, bob = (open_paused_phone(party, browser, name, BLUE) for name in ("Ann", "Bob"))
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    board.prepare_turn()
    board.press_button(RED)
    advance_phone_clock(party, ann, 2)
    stop = get_centre(ann.locator('[data-key="stop"]'))
    board.press_button(BLUE)
    advance_phone_clock(party, ann, 0.4)
    assert tap_at(party, ann, (stop[0] + 60, stop[1])).startswith(("Foul", "Nobody"))
    ann.keyboard.press("Enter")
    advance_phone_clock(party, ann, 0.5)
    assert board.screen_name == "VerdictScreen"

    # A press that starts too early is ignored, however long it is held.
    ann.mouse.move(*get_centre(ann.locator('[data-key="foul"]')))
    ann.mouse.down()
    advance_phone_clock(party, ann, 0.2)
    ann.mouse.up()
    party.wait_until_idle()
    assert board.screen_name == "VerdictScreen"
    tap_at(party, ann, get_centre(ann.locator('[data-key="team:0"]')))
    assert board.game.positions == (EXPLAINING_SPACE + 2, 0)

    board.advance_clock(0.5)
    board.press_button(RED)
    board.play_turn(ORANGE)
    advance_phone_clock(party, ann, 2)
    advance_phone_clock(party, bob, 2)
    stale_point = get_centre(ann.locator('[data-key="next"]'))
    tap_at(party, bob, get_centre(bob.locator('[data-key="next"]')))
    advance_phone_clock(party, ann, 0.7)
    assert tap_at(party, ann, stale_point) == "I present instead"
    assert ann.inner_text(".presenter").strip() == "Bob presents"


def test_double_tap_plays_one_move(board, party, browser):
    start_game(board)
    seat = get_game(board).turn
    ann = open_paused_phone(party, browser, "Ann", seat)
    take = get_centre(ann.get_by_role("button", name="Take a card"))
    tap_at(party, ann, take)
    advance_phone_clock(party, ann, 0.3)
    assert tap_at(party, ann, take)
    assert get_game(board).moves_played == 1


def test_stop_has_no_delay_and_double_tap_draws_no_card(board, party, browser):
    start_game(board, make_legal_move_predicate(PlaySet))
    ann = join_before_first_move(
        board, open_paused_phone, party, browser, "Ann", get_game(board).turn
    )
    ann.locator("#me").tap()  # the list of seats must not hide it
    play_move(board, PlaySet)
    board.press_button(RED)
    confirm_consent(board)
    confirm_consent(board)
    board.advance_clock(LEAD_IN_SECONDS + 1)
    party.wait_until_idle()
    stop = get_centre(ann.get_by_role("button", name="Stop"))
    tap_at(party, ann, stop)
    stopped = get_game(board)
    assert stopped.set_in_play is None
    advance_phone_clock(party, ann, 0.2)
    tap_at(party, ann, stop)
    assert get_game(board) == stopped
    assert ann.locator(".choice:not([aria-disabled])").count() == 0


def test_stop_lost_on_dead_connection_is_resent(board, party, browser):
    start_timer(board)
    ann = join_before_first_move(
        board, party.open_phone, browser, "Ann", get_game(board).turn, PHONE
    )
    ann.evaluate(STALL_SOCKET_SCRIPT)
    ann.get_by_role("button", name="Stop").tap()
    ann.evaluate("restoreSend()")
    assert board.screen_name == "SetTimerScreen"
    party.disconnect_guest("Ann")
    party.wait_until(lambda: get_game(board).set_in_play is None)


def test_stale_move_keeps_shout_selected(board, party, browser):
    start_game_with_hands(
        board, "Ares statue", ["zeus"], ["Hermes statue"] * 2, ["Ares piece 2", "Apollo statue"]
    )
    ann, dealt = party.open_phone(browser, "Ann", 0, PHONE), board.game
    ann.locator(".hand button").tap()
    ann.locator(".shout").tap()
    ann.evaluate(STALL_SOCKET_SCRIPT)
    ann.get_by_role("button", name="Play Zeus").tap()
    engine = board.daemon.engine
    advanced_game = replace(dealt, turn=1, turns_played=1)
    board.daemon.engine = engine.apply_transition(
        create_next_screen(replace(engine.screen.match, game=advanced_game), 0)
    )
    board.advance_clock(0.5)
    ann.evaluate("flush()")
    party.wait_until_idle()
    assert board.game == advanced_game
    assert ann.get_attribute(".shout", "aria-pressed") == "true"
    ann.get_by_role("button", name="Play Zeus").tap()
    party.wait_until_idle()
    assert board.game.outcome.winners == (0,)


@pytest.mark.parametrize("role", ["no", "leave"])
def test_decline_and_leave_are_accepted_from_stale_page(board, party, role):
    start_game(board, make_phase_predicate(Phase.CONSENT), players=6)
    ann = join_before_first_move(board, party.create_guest, "Ann", get_game(board).turn)
    action = ann.find_action(role)["id"]
    assert (
        ann.send_request({"type": "action", "action_id": "yes", "state_version": "stale"})["status"]
        == "stale"
    )
    assert len(get_game(board).set_in_play.waiting_for) == 2
    assert (
        ann.send_request({"type": "action", "action_id": action, "state_version": "stale"})[
            "status"
        ]
        == "ok"
    )
    assert get_game(board).set_in_play is None
    assert ann.send_command({"type": "action", "action_id": action, "state_version": "stale"}) == ""


@pytest.mark.parametrize("is_confirming", [False, True], ids=["player_list", "confirmation"])
def test_red_confirms_selected_leave_despite_phone_actions(board, party, is_confirming):
    start_game(board, players=6)
    turn = get_game(board).turn
    other, dan = (turn + 1) % 6, (turn + 2) % 6
    ann, bob, _ = map(party.create_guest, ("Ann", "Bob", "Dan"), (turn, other, dan), strict=True)
    board.advance_clock(3)
    board.select_from_menu("Leave the game")
    board.turn_dial(dan)
    if is_confirming:
        board.press_button(RED)
    take = next(move for move in legal_moves(get_game(board), turn) if isinstance(move, Take))
    assert ann.send_action(get_move_id(to_line(take))) == "The board's menu is open."
    assert bob.send_action_by_role("leave") == ""
    board.advance_clock(0.5)
    if not is_confirming:
        board.press_button(RED)
    assert board.is_text_displayed("Dan leaves?")
    board.press_button(RED)
    assert board.load_record().lines[-2:] == (
        {"move": "leave", "player": other},
        {"move": "leave", "player": dan},
    )


def open_menu_during_offer(board, party):
    """Open the menu during an offer, and return the phone that can withdraw the offer."""
    start_game(board, make_phase_predicate(Phase.ANSWER))
    ann = join_before_first_move(board, party.create_guest, "Ann", get_game(board).turn)
    board.select_from_menu()
    return ann


@pytest.mark.parametrize(
    ("row", "expected_screen"),
    [("Leave the game", "LeavingPlayerScreen"), ("Withdraw the offer", "PolkaMoveScreen")],
)
def test_menu_keeps_row_after_decline_and_closes_if_row_is_removed(
    board, party, row, expected_screen
):
    ann = open_menu_during_offer(board, party)
    board.turn_dial([label for label, _value in board.view.oled_view.picture.rows].index(row))
    assert ann.send_action_by_role("no") == ""
    withdrawn = get_game(board)
    board.advance_clock(0.5)
    board.press_button(RED)
    assert (board.screen_name, get_game(board), withdrawn.offer) == (
        expected_screen,
        withdrawn,
        None,
    )


def test_red_still_ends_game_after_decline(board, party):
    ann = open_menu_during_offer(board, party)
    board.select_rows("End the game")
    assert ann.send_action_by_role("no") == ""
    board.advance_clock(0.5)
    board.press_button(RED)
    assert board.screen_name == "HomeScreen"


def test_open_submenu_does_not_restore_state_before_decline(board, party):
    ann = open_menu_during_offer(board, party)
    board.select_rows("Sound")
    board.turn_dial(1)
    assert ann.send_action_by_role("no") == ""
    board.advance_clock(0.5)
    board.press_button(RED)
    assert board.daemon.engine.context.board_settings.sound is False
    assert (board.screen_name, get_game(board).offer) == ("MenuScreen", None)


@pytest.mark.parametrize(("players", "warned"), [(2, True), (6, False)])
def test_phone_is_warned_if_leaving_ends_game(board, party, players, warned):
    start_game(board, players=players)
    question = party.create_guest("Ann", 0).find_action("leave")["details"]["question"]
    assert ("the game ends" in question) == warned


def test_notification_names_actor(board, party):
    start_game(board)
    ann, tv = party.create_guest("Ann", get_game(board).turn), party.create_tv_client()
    ann.send_action(get_move_id(to_line(Take(get_game(board).turn))))
    assert tv.wait_for_sync()["notification"].startswith("Ann: Drew ")
