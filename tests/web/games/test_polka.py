"""Red Polka Dots on the TV and on phones."""

import pytest

from firmware_host.engine.match import get_move_id
from firmware_host.games.polka.screens.timer import LEAD_IN_SECONDS
from firmware_host.rules import polka
from firmware_host.rules.polka import Phase, bot_move, to_line
from tests.board import RED
from tests.games.polka.helpers import (
    LONG_LABELS,
    confirm_consent,
    get_game,
    join_before_first_move,
    make_legal_move_predicate,
    make_phase_predicate,
    read_state_bytes,
    start_game,
    start_timer,
    write_labels,
)
from tests.web.party.harness import PartyHarness, find_accessibility_violations

YES = "yes"


def get_role_seats(board):
    """Return the seats of the player, the partner and an onlooker."""
    pair = get_game(board).turn, get_game(board).set_in_play.partner
    return *pair, min({*range(len(get_game(board).players))} - {*pair})


def seat_guests(party, *seats):
    return [
        join_before_first_move(party.board, party.create_guest, *name_and_seat)
        for name_and_seat in zip("ABC", seats, strict=False)
    ]


def test_phone_consents_only_for_own_seat(board):
    start_game(board, make_phase_predicate(Phase.CONSENT))
    with PartyHarness(board) as party:
        player, partner, onlooker = seat_guests(party, *get_role_seats(board))
        assert onlooker.send_action(YES) == "You cannot do that now"
        assert partner.send_action(YES) == ""
        assert partner.send_action(YES) == "You cannot do that now"
        assert board.is_text_displayed("A, you in?")
        assert player.send_action(YES) == ""
        assert board.screen_name == "SetTimerScreen"


def test_phone_consent_resets_dial_for_other_player(board):
    start_game(board, make_phase_predicate(Phase.CONSENT))
    with PartyHarness(board) as party:
        (player,) = seat_guests(party, get_game(board).turn)
        board.turn_dial(1)
        player.send_action(YES)
        board.advance_clock(0.5)
        board.press_button(RED)
        assert get_game(board).phase is Phase.CONSENT


@pytest.mark.parametrize("role_index", range(3))
def test_any_phone_stops_timer_anonymously(board, role_index):
    start_timer(board)
    before = get_game(board)
    with PartyHarness(board) as party:
        guest = join_before_first_move(
            board, party.create_guest, "Ann", get_role_seats(board)[role_index]
        )
        board.advance_clock(10)
        assert guest.send_action_by_role("no") == ""
        assert "Ann" not in guest.page["scene"]["detail"]
    assert (get_game(board).players, get_game(board).set_in_play) == (before.players, None)
    assert board.load_record().lines[-1] == {"move": "decline", "player": before.turn}


def test_open_menu_blocks_consent_but_not_decline_or_leave(board):
    start_game(board, make_phase_predicate(Phase.CONSENT))
    with PartyHarness(board) as party:
        player, partner = seat_guests(party, *get_role_seats(board)[:2])
        seat = get_game(board).turn
        board.select_from_menu()
        assert partner.send_action(YES) == "The board's menu is open."
        assert partner.send_action_by_role("no") == ""
        assert get_game(board).set_in_play is None
        board.select_from_menu()
        assert player.send_action_by_role("leave") == ""
        assert get_game(board).players[seat].left


def test_stop_sent_before_second_consent_stays_valid(board):
    start_game(board, make_phase_predicate(Phase.CONSENT))
    with PartyHarness(board) as party:
        player, partner = seat_guests(party, *get_role_seats(board)[:2])
        state_version = player.page["state_version"]
        player.send_action(YES)
        partner.send_action(YES)
        board.advance_clock(LEAD_IN_SECONDS + 5)
        assert player.page["state_version"] == state_version


def test_timer_continues_if_onlooker_leaves_and_stops_if_partner_leaves(board):
    start_timer(board, players=6)
    with PartyHarness(board) as party:
        partner, onlooker = seat_guests(party, *get_role_seats(board)[1:])
        board.advance_clock(10)
        remaining_seconds = partner.page["scene"]["seconds"]
        onlooker.send_action_by_role("leave")
        assert partner.page["scene"]["seconds"] == remaining_seconds
        assert onlooker.page["actions"] == []
        partner.send_action_by_role("leave")
        assert get_game(board).set_in_play is None


@pytest.mark.parametrize(
    "action",
    [
        get_move_id({"move": "time up", "player": 0}),
        get_move_id({"move": "leave", "player": 1}),
        "back",
        "",
    ],
)
def test_phone_cannot_end_timer_or_move_for_other_player(board, action):
    start_timer(board)
    before = get_game(board)
    with PartyHarness(board) as party:
        ann = join_before_first_move(board, party.create_guest, "Ann", 0)
        assert ann.send_action(action) == "You cannot do that now"
    assert get_game(board) == before


def test_full_game_in_chromium(board, browser):
    start_game(board, players=2, ladder=["AB", "CD"], seed=3)
    with PartyHarness(board) as party:
        tv = party.open_tv(browser)
        phones = [
            party.open_phone(browser, name, seat=index)
            for index, name in enumerate(("Ann", "<i>Bob"))
        ]
        for phone in phones:
            phone.clock.install()
        while not get_game(board).outcome:
            party.wait_until_idle()
            state = get_game(board)
            if state.phase is Phase.TIMER:
                board.advance_clock(LEAD_IN_SECONDS + 4)
                party.wait_until_idle()
                assert tv.get_by_role("timer").inner_text() == str(state.set_in_play.seconds - 4)
                board.advance_clock(60)
                continue
            move = bot_move(state)
            action = {polka.Agree: YES, polka.Decline: "no"}.get(type(move))
            key = action or get_move_id(to_line(move))
            # Skip the activation delay of a new button.
            phones[move.player].clock.fast_forward(1000)
            phones[move.player].locator(f'[data-key="{key}"]').click()
            party.wait_until_idle()
            assert get_game(board) != state
            if not get_game(board).outcome:
                marked_rung_count = sum(len(player.rungs) for player in get_game(board).players)
                assert tv.locator(".rung.done").count() == marked_rung_count
                assert "<i>Bob" in tv.inner_text(".players")
        assert b"polka" not in read_state_bytes(board)
        tv.get_by_text("wins!").first.wait_for()
        assert not party.console_errors


def test_double_tap_cannot_consent_and_held_stop_press_is_not_lost(board, browser):
    start_game(board, make_legal_move_predicate(polka.PlaySet))
    with PartyHarness(board) as party:
        phone = join_before_first_move(
            board, party.open_phone, browser, "Ann", get_game(board).turn
        )
        phone.clock.install(time=0)
        phone.clock.pause_at(3600)
        phone.get_by_role("button", name="Play rung").first.click()
        yes = phone.get_by_role("button", name="Yes")
        yes.wait_for()
        assert yes.is_disabled()
        phone.clock.resume()
        yes.click()
        phone.get_by_role("button", name="Stop").hover()
        party.wait_until_idle()
        phone.mouse.down()
        board.advance_clock(0.5)
        confirm_consent(board)
        board.advance_clock(LEAD_IN_SECONDS + 1)
        party.wait_until_idle()
        assert board.screen_name == "SetTimerScreen"
        phone.mouse.up()
        party.wait_until_idle()
        assert board.is_text_displayed("Called off")


def test_eight_full_hands_fit_tv_and_phone(board, browser):
    write_labels(board, LONG_LABELS)
    start_game(board, make_legal_move_predicate(polka.PlaySet), players=8, labels=True)
    overflow_script = """() => [document.documentElement, ...document.querySelectorAll(".player")]
        .some((element) => element.scrollWidth > element.clientWidth)"""
    with PartyHarness(board) as party:
        tv = party.open_tv(browser)
        phone = join_before_first_move(
            board, party.open_phone, browser, "Ann", get_game(board).turn
        )
        phone.get_by_role("button", name="Play rung").first.click()
        party.wait_until_idle()
        assert tv.locator(".player").count() == 8
        players_box = tv.locator(".players").bounding_box()
        top, bottom = players_box["y"], players_box["y"] + players_box["height"]
        assert 0 <= top < bottom <= tv.viewport_size["height"]
        assert tv.evaluate(
            "(game => game.scrollHeight <= game.clientHeight)(document.querySelector('.game'))"
        )
        for page in (tv, phone):
            assert not page.evaluate(overflow_script)
            assert not find_accessibility_violations(page)

        phone.get_by_role("button", name="Leave the game").click()
        phone.get_by_role("button", name="Leave", exact=True).click()
        party.wait_until_idle()
        assert tv.locator(".player.left").count() == 1
        assert not party.console_errors
