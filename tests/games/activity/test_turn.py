"""End-to-end turn tests: input through bouncing contacts, output from the OLED and strip."""

import json

import pytest

from firmware_host.cli import main
from firmware_host.games.activity import texts
from firmware_host.rules.activity import Mode
from tests.board import BACK, BLUE, DIAL, ORANGE, PINK, RED, WHITE

OPEN_POSITION = 4


def split_term_words(term):
    """Return the words of `term`, also breaking at its split marker."""
    return term.marked.replace("|", " ").split()


def is_term_displayed(board, term):
    return all(board.is_text_displayed(part) for part in split_term_words(term))


def start_clock(board, **header):
    board.start_game(**header)
    board.prepare_turn()
    board.press_button(RED)


def test_full_game_from_first_boot_with_buttons_and_dial(board, capsys):
    board.press_button(RED)
    board.press_button(RED)
    assert board.get_piece_positions() == {BLUE: 0, ORANGE: 0}
    position_history = []
    while board.screen_name != "WinScreen":
        team = board.game.turn
        assert board.is_text_displayed(["Blue", "Orange"][team])
        board.play_turn(team, seconds=5 if team == BLUE else 31)
        assert all(map(board.is_text_displayed, board.load_record().lines[-1]["term"].split()))
        position_history.append(board.get_piece_positions())
        assert (
            list(dict(sorted(position_history[-1].items())).values())
            == board.replay_record().summary["positions"]
        )
        board.press_button(RED)

    assert position_history[:4] == [{0: 2, 1: 0}, {0: 2, 1: 1}, {0: 4, 1: 1}, {0: 4, 1: 2}]
    assert board.is_text_displayed("wins!") and board.get_piece_positions()[BLUE] == 33
    assert {board.match_team_colour(led) for led in board.hardware.strip.leds if any(led)} == {
        BLUE,
        ORANGE,
    }

    main(["history", "export", "--state-dir", str(board.state_dir)])
    record_path = board.state_dir.parent / "game.jsonl"
    record_path.write_text(capsys.readouterr().out)
    main(["replay", "--json", str(record_path)])
    assert json.loads(capsys.readouterr().out)["winner"] == BLUE

    board.press_button(RED)
    board.select_rows("Rematch")
    assert board.get_piece_positions() == {BLUE: 0, ORANGE: 0}


def test_hit_animation_advances_piece_then_moves_occupant_back(board):
    board.start_game(positions=[3, 5])
    frames = []
    board.step_callbacks.append(lambda: frames.append(board.get_lit_pieces()))
    board.play_turn(BLUE, seconds=12)
    assert board.get_piece_positions() == {BLUE: 5, ORANGE: 4}
    distinct = [frame for index, frame in enumerate(frames) if frame not in frames[:index]]
    assert distinct == [{3: BLUE, 5: ORANGE}, {4: BLUE, 5: ORANGE}, {5: BLUE}, {4: ORANGE, 5: BLUE}]


def test_term_is_hidden_before_result_unless_dial_is_held(board):
    board.start_game(positions=[1, 0])
    term, leaks = board.term, []

    def record_leak():
        if DIAL not in board.daemon.engine.context.controls.held_buttons and is_term_displayed(
            board, term
        ):
            leaks.append(board.screen_name)

    board.step_callbacks.append(record_leak)
    # Screens: ready, running, paused, running, verdict, running.
    for next_button in (RED, BACK, RED, RED, BACK, None):
        with board.hold_button(DIAL):
            assert is_term_displayed(board, term)
        if next_button:
            board.press_button(next_button)
    board.select_from_menu("Close the menu")
    board.press_button(RED)
    board.advance_clock(60)
    assert board.is_text_displayed("Time is up!") and not leaks
    board.press_button(RED)
    assert leaks[0] == "TurnResultScreen"


def test_dial_held_from_previous_screen_does_not_reveal_card(board):
    board.start_game(positions=[1, 1])
    board.prepare_turn()
    with board.hold_button(DIAL):
        board.press_button(RED)
        assert not is_term_displayed(board, board.term)
        for _ in range(3):
            board.press_button(RED)
        assert board.screen_name == "ReadyScreen" and not is_term_displayed(board, board.term)


def test_red_before_first_peek_shows_peek_instruction(board):
    board.start_game(positions=[1, 0])
    board.press_button(RED)
    assert board.screen_name == "ReadyScreen" and board.is_text_displayed("First hold the dial")


def test_study_countdown_and_show_card_prompt_in_closed_round(board):
    board.start_game(positions=[1, 0])
    with board.hold_button(DIAL):
        assert board.is_text_displayed("Study: 10")
        assert board.is_text_displayed("For your eyes only")
        board.advance_clock(3)
        assert board.is_text_displayed("Study: 7")
    assert board.is_text_displayed("the other teams")
    assert board.is_text_displayed(texts.format_foul_rules(board.term.mode))
    board.advance_clock(7)
    assert not board.is_text_displayed("Study")


@pytest.mark.parametrize(
    "header", [{"positions": [OPEN_POSITION, 0]}, {"teams": 3, "three_players": True}]
)
def test_open_and_three_player_rounds_do_not_prompt_to_show_card(board, header):
    board.start_game(**header)
    board.prepare_turn()
    assert not board.is_text_displayed("the other teams") and board.is_text_displayed("nobody")


def test_grey_card_on_start_is_seen_before_mode_selection(board):
    board.start_game()
    board.turn_dial(1)
    board.press_button(RED)
    board.press_button(RED)
    assert board.screen_name == "TermSelectionScreen"
    card = board.daemon.engine.screen.turn.card
    with board.hold_button(DIAL):
        assert all(is_term_displayed(board, term) for term in card)
    board.turn_dial(2)
    board.press_button(RED)
    assert board.term == card[2] and board.is_text_displayed("Pantomime")


def test_grey_open_space_selects_mode_before_deal(board):
    board.start_game(positions=[6, 0])
    board.press_button(DIAL)
    assert board.is_text_displayed("Pick first")
    board.turn_dial(1)
    board.press_button(RED)
    assert board.term.mode is Mode.EXPLAIN and board.is_text_displayed("may guess")


def get_bar(board):
    """Return spaces 2 to 32 as letters: g for pure green, r for pure red, ? for other colours."""
    letters = {(False, True, False): "g", (True, False, False): "r", (False, False, False): " "}
    leds = board.hardware.strip.leds[2:33]
    return "".join(letters.get(tuple(map(bool, led)), "?") for led in leds).rstrip()


def test_dial_winds_five_seconds_per_click_and_strip_fills_and_drains(board):
    board.start_game(teams=4, positions=[1, 0, 0, 0], track=["red"] * 32)
    board.turn_dial(6)
    board.advance_clock(0.5)
    assert (board.view.oled_view.picture.seconds, get_bar(board)) == (30, "g" * 15)
    board.press_button(DIAL)
    board.press_button(RED)
    assert (board.view.oled_view.picture.seconds, get_bar(board)) == (60, "g" * 31)
    board.advance_clock(29)
    assert (board.view.oled_view.picture.seconds, get_bar(board)) == (31, "g" * 16)
    board.advance_clock(16)
    assert (board.view.oled_view.picture.seconds, get_bar(board)) == (15, "r" * 7)


def test_open_round_timer_uses_no_team_colour(board):
    start_clock(board, teams=4, positions=[OPEN_POSITION, 0, 0, 0])
    bar = get_bar(board)
    assert bar == "g" * (OPEN_POSITION - 2) + "?" + "g" * (32 - OPEN_POSITION)
    assert not any(board.hardware.strip.leds[33])


@pytest.mark.parametrize("team_count", [2, 3, 4])
def test_all_pieces_on_shared_space_appear_within_one_second(board, team_count):
    board.start_game(teams=team_count, positions=[5] * team_count)
    displayed_teams = set()
    for _ in range(10):
        board.advance_clock(0.1)
        displayed_teams.add(board.get_lit_pieces()[5])
    assert displayed_teams == set(range(team_count))


def test_dial_turns_are_ignored_while_held_and_just_after_release(board):
    board.start_game(positions=[1, 0])
    board.set_contact(DIAL, closed=True)
    board.advance_clock(0.1)
    board.turn_dial(2)
    board.set_contact(DIAL, closed=False)
    board.advance_clock(0.05)
    board.turn_dial(1)
    assert board.daemon.engine.screen.wound_seconds == 0


def test_buzzer_sounds_at_30_seconds_last_five_seconds_and_timeout(board):
    start_clock(board)
    started_at, board.beep_times = board.now - 0.5, []
    board.advance_clock(62)
    beep_seconds = sorted({int(timestamp - started_at + 0.01) for timestamp in board.beep_times})
    assert beep_seconds == [30, 55, 56, 57, 58, 59, 60, 61]


def test_muted_board_does_not_beep(board):
    board.select_from_menu("Sound", "off", "Close the menu")
    board.beep_times.clear()
    board.start_game()
    board.play_turn()
    assert not board.beep_times


def test_peek_during_turn_beeps_and_flashes(board):
    start_clock(board)
    board.beep_times.clear()
    with board.hold_button(DIAL):
        assert board.beep_times
        assert all(board.match_team_colour(led) == WHITE for led in board.hardware.strip.leds[2:33])


@pytest.mark.parametrize(("seconds", "position"), [(30.0, 2), (30.001, 1)])
def test_guess_time_uses_edge_timestamps_despite_late_handling(board, seconds, position):
    board.start_game()
    board.prepare_turn()
    started_at = board.now
    board.press_button(RED)
    board.now = started_at + seconds
    board.set_contact(BLUE, closed=True)
    board.now += 40  # the daemon stalls past the timeout
    board.set_contact(BLUE, closed=False)
    board.advance_clock(1)
    board.press_button(RED)
    assert board.get_piece_positions()[BLUE] == position
    assert board.load_record().lines[0]["seconds"] == seconds


def test_timeout_proposes_nobody_and_late_guess_scores_one(board):
    start_clock(board)
    board.advance_clock(60)
    assert board.is_text_displayed("Nobody")
    board.press_button(BLUE)
    board.press_button(RED)
    assert board.get_piece_positions()[BLUE] == 1


def test_red_just_after_timeout_does_not_confirm_verdict(board):
    start_clock(board)
    board.advance_clock(59.6)
    board.press_button(RED)
    assert board.screen_name == "VerdictScreen"


def test_open_round_stopped_with_red_has_no_proposal_until_dial_turn(board):
    start_clock(board, positions=[OPEN_POSITION, 0])
    board.press_button(RED)
    board.press_button(RED)
    assert board.screen_name == "VerdictScreen"
    board.turn_dial(2)
    board.press_button(RED)
    assert board.get_piece_positions() == {BLUE: 5, ORANGE: 2}


def test_foul_moves_no_piece(board):
    start_clock(board)
    board.press_button(RED)
    board.turn_dial(-1)
    board.press_button(RED)
    assert board.load_record().lines[0]["foul"]
    assert board.get_piece_positions() == {BLUE: 0, ORANGE: 0}


@pytest.mark.parametrize("team", [ORANGE, PINK])
def test_wrong_team_buzz_is_rejected_with_flash_and_beeps(board, team):
    start_clock(board)
    board.beep_times.clear()
    board.press_button(team, wait_seconds=0.05)
    assert len(board.beep_times) == 2
    assert all(red and not green for red, green, _ in board.hardware.strip.leds[1:])
    assert board.screen_name == "RunningScreen"


def test_earliest_of_four_simultaneous_buzzes_scores_once(board):
    start_clock(board, teams=4, positions=[OPEN_POSITION, 10, 20, 25])
    pressed_buttons = (WHITE, BLUE, PINK, RED, ORANGE)
    for closed in (True, False):
        for button in pressed_buttons:
            board.set_contact(button, closed=closed)
            board.now += 0.001
        board.advance_clock(0.3)
    assert board.screen_name == "VerdictScreen"
    board.press_button(RED)
    board.press_button(ORANGE)
    assert board.get_piece_positions() == {BLUE: 5, ORANGE: 10, WHITE: 22, PINK: 25}


def test_double_tap_counts_once_and_lockout_is_under_400_ms(board):
    board.start_game(positions=[1, 1])
    board.prepare_turn()
    for expected in ("RunningScreen", "VerdictScreen", "TurnResultScreen", "ReadyScreen"):
        board.press_button(RED, wait_seconds=0.1)
        board.press_button(RED, wait_seconds=0.18)
        assert board.screen_name == expected


def test_pause_preserves_elapsed_time_exactly(board):
    start_clock(board)
    board.advance_clock(9.25)
    board.press_button(BACK)
    board.advance_clock(100)
    board.press_button(RED)
    board.advance_clock(4)
    board.press_button(BACK, hold_seconds=1.5)  # the menu pauses too
    board.select_rows("Close the menu", "Run on")
    board.press_button(BLUE)
    board.press_button(RED)
    assert board.load_record().lines[0]["seconds"] == 9.75 + 4.5 + 0.5


def test_back_resumes_clock_after_wrong_buzz(board):
    start_clock(board)
    board.press_button(BLUE)
    board.press_button(BACK)
    assert board.screen_name == "RunningScreen" and not board.load_record().lines


def test_wall_clock_changes_do_not_affect_timer(board, monkeypatch):
    start_clock(board)
    for wall_time in (2e9 + 3 * 3600, 2e9 - 3600):
        monkeypatch.setattr("time.time", lambda wall_time=wall_time: wall_time)
        board.advance_clock(5)
    board.press_button(BLUE)
    board.press_button(RED)
    assert board.load_record().lines[0]["seconds"] == 10.5
