"""One game played with both phones and the board's buttons."""

import pytest

from firmware_host.engine import idle
from firmware_host.web.party import drawing, limits
from tests.board import BACK, BLUE, ORANGE, RED
from tests.web.party.turn_helpers import (
    DRAWING_SPACE,
    EXPLAINING_SPACE,
    OPEN_SPACE,
    get_button_keys,
    peek_card,
    perform_action,
    start_turn,
)
from tests.web.party.unresponsive_client import UnresponsiveTV


def test_presenter_rotation_uses_names_regardless_of_team_size(board, party):
    tv = party.create_tv_client()
    for name, seat in (("Ann", BLUE), ("Bob", BLUE), ("Cy", ORANGE), ("Dee", BLUE)):
        party.create_guest(name, seat)
    board.start_game(positions=[DRAWING_SPACE, EXPLAINING_SPACE])
    presenters = []
    for _ in range(7):
        presenters.append(board.view.oled_view.heading.corner)
        assert tv.page["turn"]["presenter"] == f"{presenters[-1]} presents"
        board.play_turn(board.game.turn)
        board.press_button(RED)
    assert presenters == ["Ann", "Cy", "Bob", "Player 2", "Dee", "Cy", "Ann"]


def test_grey_card_on_start_shows_all_faces_before_mode_selection(board, party):
    ann, cy = party.create_guest("Ann", BLUE), party.create_guest("Cy", ORANGE)
    board.start_game()
    assert cy.send_action("grey") == "You cannot do that now"
    perform_action(ann, "grey")
    assert get_button_keys(ann) == []
    faces = peek_card(ann)
    assert peek_card(cy) is None
    assert get_button_keys(ann) == [face["mode"] for face in faces] == ["draw", "explain", "mime"]
    perform_action(ann, "mime")
    assert peek_card(cy) == [faces[2]]


def test_printed_cards_require_no_peek(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[1, 0], printed=True)
    for key in ("start", "stop", "team:0"):
        perform_action(ann, key)
    assert board.game.positions == (3, 0)


@pytest.mark.parametrize("gap_seconds", [0, 0.002, 0.05, 0.3])
@pytest.mark.parametrize("phone_first", [True, False])
def test_simultaneous_board_and_phone_presses_score_once(board, party, phone_first, gap_seconds):
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    peek_card(ann)
    for key, screen in (
        ("start", "RunningScreen"),
        ("stop", "VerdictScreen"),
        ("team:0", "TurnResultScreen"),
    ):
        message = {"type": "action", "action_id": key, "state_version": ann.page["state_version"]}
        if phone_first:
            ann.send_command(message)
            board.advance_clock(gap_seconds)
        board.set_contact(RED, closed=True)
        if not phone_first:
            board.advance_clock(gap_seconds)
            ann.send_message(message)
        board.advance_clock(0.05)
        board.set_contact(RED, closed=False)
        board.advance_clock(0.05)
        ann.wait_for_sync()
        assert not any(reply["error_message"] for reply in ann.replies.values())
        board.advance_clock(1)
        assert board.screen_name == screen
    assert len(board.load_record().lines) == 1
    assert board.game.positions == (DRAWING_SPACE + 2, 0)


def test_first_buzz_is_proposed(board, party):
    ann = party.create_guest("Ann", BLUE)
    bob = party.create_guest("Bob", BLUE)
    cy = party.create_guest("Cy", ORANGE)
    board.start_game(positions=[OPEN_SPACE, 0])
    start_turn(ann)
    board.advance_clock(7)
    stale_message = {
        "type": "action",
        "action_id": "buzz",
        "state_version": bob.page["state_version"],
    }
    perform_action(cy, "buzz")
    bob.send_command(stale_message)
    board.press_button(BLUE)
    board.press_button(RED)
    assert board.game.positions == (OPEN_SPACE + 1, 2)
    assert board.load_record().lines[0]["seconds"] == 7


def test_reconnect_restores_seat_remaining_time_and_pause(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0], timer=90)
    start_turn(ann)
    ann.disconnect_socket()
    board.advance_clock(20.5)
    assert ann.join_party().connect_socket().state["identity"] == {"name": "Ann", "seat": BLUE}
    assert ann.page["clock"]["left"] == 70

    board.press_button(BACK)
    paused = board.daemon.engine.screen
    ann.disconnect_socket()
    board.advance_clock(100)
    assert ann.join_party().connect_socket().page["clock"]["left"] == 70
    assert board.daemon.engine.screen is paused


def test_phone_action_resets_idle_timer(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game()
    board.advance_clock(idle.DIM_AFTER_SECONDS)
    assert board.view.brightness < 1
    perform_action(ann, "red")
    board.advance_clock(idle.DIM_AFTER_SECONDS - 1)
    assert (board.screen_name, board.view.brightness) == ("ReadyScreen", 1)


def test_phone_action_does_not_close_board_menu(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game()
    board.select_from_menu()
    assert ann.send_action("red") == "The board's menu is open."
    board.select_rows("Phones")
    perform_action(ann, "red")
    assert board.screen_name == "ReadyScreen"


def test_only_presenter_draws_and_late_tv_gets_full_drawing(board, party, monkeypatch):
    tv = party.create_tv_client()
    ann = party.create_guest("Ann", BLUE)
    bob = party.create_guest("Bob", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_turn(ann)
    first, second = [[0, 0, 0], [500, 500, 1]], [[9, 9, 0]]
    for guest, ink in ((ann, first), (bob, [[1, 1, 0]]), (ann, second)):
        guest.send_command({"type": "draw", "ink": ink})
        tv.wait_for_sync()
    assert tv.state["ink"] == {"from": 2, "points": second}
    assert party.create_tv_client().state["ink"] == {"from": 0, "points": first + second}

    ann.send_command({"type": "draw", "ink": "undo"})
    assert tv.wait_for_sync()["ink"] == {"from": 2, "points": []}
    monkeypatch.setattr(drawing, "MAX_DRAWING_POINTS", 2)
    assert "is full" in ann.send_command({"type": "draw", "ink": second})

    for key in ("stop", "nobody", "next"):
        perform_action(ann, key)
    assert tv.wait_for_sync()["ink"] == {"from": 0, "points": []}


def test_unresponsive_client_does_not_block_others(board, party, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST_SIZE", 10_000)
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_turn(ann)
    with UnresponsiveTV(party.server_lifecycle.server_thread.party) as unresponsive_tv:
        for _ in range(90):
            ann.send_message({"type": "draw", "ink": [[1000, 1000, 0]] * 200})
        for _ in range(100):  # undoing a clear resends the whole drawing
            if unresponsive_tv.buffered_bytes:
                break
            ann.send_command({"type": "draw", "ink": "clear"})
            ann.send_command({"type": "draw", "ink": "undo"})
        assert unresponsive_tv.buffered_bytes
        perform_action(ann, "stop")
        assert party.create_tv_client().page["phase"] == "judging"


def test_tv_receives_ring_cue(board, party):
    tv = party.create_tv_client()
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_turn(party.create_guest("Ann", BLUE))
    board.advance_clock(60)
    assert (tv.page["headline"], tv.state["cue"]) == ("Time is up!", "ring")


def test_recap_summarizes_game(board, party):
    tv = party.create_tv_client()
    board.start_game(positions=[29, 31])
    terms = []
    for guesser, seconds in ((BLUE, 12), (None, 0), (BLUE, 4)):
        board.prepare_turn()
        terms.append(board.term)
        board.play_turn(guesser, seconds)
        board.press_button(RED)
    recap = tv.page["recap"]
    assert [line["positions"] for line in recap["race"]["lines"]] == [
        [29, 31, 31, 33],
        [31, 30, 30, 30],
    ]
    assert recap["fastest"]["figure"] == "4.0 s"
    assert recap["fastest"]["detail"] == f"Blue: {terms[2].text}"
    assert (recap["hits"]["figure"], recap["hits"]["detail"]) == ("1", "1 by Blue")
    for row in recap["modes"]["rows"]:
        played = [turn for turn, term in enumerate(terms) if term.mode == row["icon"]]
        assert row["tally"] == f"{len(set(played) - {1})} of {len(played)}"


def test_tv_uses_full_sentences_and_reports_every_moved_piece(board, party):
    tv = party.create_tv_client()
    board.start_game(positions=[DRAWING_SPACE, DRAWING_SPACE + 2])
    board.prepare_turn()
    assert tv.page["mode"]["fouls"] == "No talking, gestures, letters or digits"
    assert tv.page["detail"] == "10 seconds to think"
    board.play_turn(BLUE)
    assert tv.page["headline"] == "Blue got it"
    assert tv.page["detail"] == "Blue moves to space 4. Orange is hit, and goes back a space."
