"""The Tickling Contest on the TV and on phones."""

import re

import pytest

from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.engine.match import get_move_id
from tests.board import RED
from tests.games.tickle.helpers import BEAR, MOUSE, get_game, start_game, start_game_at_encounter
from tests.games.tickle.test_child_safety import ADULT_PATTERN, simulate_adult_session
from tests.web.party.harness import PartyHarness, find_accessibility_violations

NAMES = ("Ann", "Bob")
# Small viewports and no animation, since Chromium renders in software.
SMALL_TV = {"viewport": {"width": 960, "height": 540}, "reduced_motion": "reduce"}
SMALL_PHONE = {"viewport": {"width": 390, "height": 780}, "reduced_motion": "reduce"}


@pytest.fixture
def party(board):
    with PartyHarness(board) as party:
        yield party


def get_offer_labels(guest):
    return [offer["label"] for offer in guest.page["actions"]]


def select_offer(guest, label):
    return guest.send_action(guest.page["actions"][get_offer_labels(guest).index(label)]["id"])


def test_full_game_on_two_phones(board, party, browser):
    start_game(board, feathers=1)
    tv = party.open_tv(browser, SMALL_TV)
    phones = [party.open_phone(browser, name, seat, SMALL_PHONE) for seat, name in enumerate(NAMES)]
    party.wait_until_idle()
    assert not find_accessibility_violations(tv) and not find_accessibility_violations(phones[0])

    phones[0].get_by_role("button", name="Bear").last.hover()
    for clicks in (1, 2):  # a slow double tap whose second tap hits "Rest"
        phones[0].mouse.down(click_count=clicks)
        phones[0].mouse.up(click_count=clicks)
        party.wait_until_idle()
    assert [line["move"] for line in board.load_record().lines] == ["choose"]

    while not get_game(board).outcome:
        move_count, phone = get_game(board).moves_played, phones[get_game(board).decider]
        hex_to_tap = tv.locator(".cursor").evaluate("mark => mark.parentNode.dataset.at")
        phone.locator(f'.target[data-at="{hex_to_tap}"]').last.click()
        party.wait_until_idle()
        assert get_game(board).moves_played == move_count + 1
        while board.screen_name in ("ThrowAnimationScreen", "TickleEventScreen"):
            board.advance_clock(0.4)
            board.press_button(RED)
        party.wait_until_idle()
        positions = tv.locator(".pawn").evaluate_all(
            "pawns => pawns.map((pawn) => pawn.dataset.at)"
        )
        assert positions == [str(figure.at or "") for figure in get_game(board).figures]

    winner = board.replay_record().summary["winner"]
    assert tv.locator(".scene h2").inner_text() == f"{NAMES[winner]} wins!"
    assert tv.locator(f'.side[data-side="{winner}"] .won').count() == 1
    phones[1].get_by_role("button", name="Rematch").click()
    party.wait_until_idle()
    assert get_game(board).moves_played == 0 and not party.console_errors


def test_phone_moves_only_own_figures_in_own_turn(board, party):
    start_game(board)
    ann, bob = party.create_guest("Ann", seat=0), party.create_guest("Bob", seat=1)
    assert (get_offer_labels(ann), get_offer_labels(bob)) == (["Bear", "Cat", "Duck", "Fox"], [])
    assert (
        bob.send_action(get_move_id({"move": "choose", "player": 0, "figure": BEAR}))
        == "You cannot do that now"
    )
    for invalid_action in (
        "",
        get_move_id({"move": "choose", "player": 0, "figure": MOUSE}),
        "rematch",
    ):
        assert ann.send_action(invalid_action) == "You cannot do that now"
    assert not board.load_record().lines


def test_phone_can_undo_walk_but_not_roll(board, party):
    start_game_at_encounter(board)
    ann, bob = party.create_guest("Ann", seat=0), party.create_guest("Bob", seat=1)
    assert ann.send_action("undo") == "You cannot do that now"
    select_offer(bob, "Take it back")
    assert str(get_game(board).figures[MOUSE].at) == "b6"
    select_offer(bob, "Go to b5")
    select_offer(bob, "Tickle Bear!")
    board.advance_clock(2)
    assert bob.send_action("undo") and len(board.load_record().lines) == 9


def test_pages_wait_for_die_and_phone_needs_no_red_press(board, party):
    start_game_at_encounter(board, die=["tickle"])
    ann, tv = party.create_guest("Ann", seat=0), party.create_tv_client()
    board.press_button(RED)
    assert (tv.page["sides"][1]["feathers"], get_offer_labels(ann)) == (0, [])
    board.advance_clock(2)
    assert (tv.page["sides"][1]["feathers"], tv.page["stage"]["caption"]) == (1, "Tickle!")
    assert select_offer(ann, "Spin!") == ""
    assert board.load_record().lines[-1]["move"] == "spin"


def test_phone_enters_physical_die_result(board, party):
    start_game_at_encounter(board, own_dice=True)
    select_offer(party.create_guest("Bob", seat=1), "Bear: Run away!")
    assert board.load_record().lines[-1]["result"] == "run away"


def test_robot_seat_cannot_be_taken(board, party):
    start_game(board, robot=True)
    tv = party.create_tv_client()
    assert tv.page["sides"][1]["name"] == "Robot"
    assert "Orange" not in tv.received


def test_no_adult_content_or_seed_is_sent_to_pages(board):
    simulate_adult_session(board)
    board.select_rows("Tickling Contest", "Start the game")
    with PartyHarness(board) as party:
        ann, tv = party.create_guest("Ann", seat=0), party.create_tv_client()
        for _ in range(60):
            board.press_button(RED)
            assert ann.page and tv.page
        for viewer in (ann, tv):
            text_without_digits = re.sub(r"\d+", "", viewer.received)
            assert (
                not ADULT_PATTERN.search(text_without_digits) and "seed" not in text_without_digits
            )


def test_custom_team_names_are_hidden_in_children_game(board):
    engine = board.daemon.engine
    board.daemon.engine = engine.apply_transition(
        engine.screen.with_effects(SettingChanged("team_names", ["Naughty"]))
    )
    board.select_rows("Tickling Contest")
    with PartyHarness(board) as party:
        tv = party.create_tv_client()
        assert tv.page is None and "Blue" in tv.received and "Naughty" not in tv.received
