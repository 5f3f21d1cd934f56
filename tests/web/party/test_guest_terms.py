"""Secret terms added by guests."""

import zipfile

import pytest
from playwright.sync_api import expect

from firmware_host.engine.commands.host import ResetParty
from firmware_host.games.activity import guest_cards
from firmware_host.rules.activity import DEFAULT_TRACK, Space
from firmware_host.storage.backup import create_backup
from firmware_host.storage.deck_store import DeckStore
from tests.board import BACK, BLUE, ORANGE, RED
from tests.web.host.helpers import UNLOCK_MENU_PATH, HostClient
from tests.web.party.harness import find_accessibility_violations

SECRET = "Quokka disco"
CLOSED, OPEN = (DEFAULT_TRACK.index(space) + 1 for space in (Space.RED, Space.RED_OPEN))


@pytest.fixture(autouse=True)
def full_guest_term_share(monkeypatch):
    monkeypatch.setattr(guest_cards, "GUEST_CARD_PROBABILITY", 1)


@pytest.fixture
def bob(party):
    """A guest with one secret term, in the team that does not present first."""
    bob = party.create_guest("Bob", ORANGE)
    assert bob.send_command({"type": "add_term", "text": SECRET}) == ""
    return bob


def get_pending_term_ids(guest):
    return guest.wait_for_sync()["lobby"]["terms"]["pending_ids"]


def deal_first_card(board, space=CLOSED, **header):
    board.start_game(positions=[space, space], **header)
    board.prepare_turn()
    return board.term.text


def is_secret_in_backup(board, directory):
    create_backup(board.state_dir, target := directory / f"{len([*directory.iterdir()])}.zip")
    with zipfile.ZipFile(target) as backup:
        return any(b"quokka" in backup.read(name).lower() for name in backup.namelist())


def test_term_is_secret_until_played_and_result_names_author(board, party, bob, tmp_path_factory):
    host, tv, ann = HostClient(party), party.create_tv_client(), party.create_guest("Ann", BLUE)
    assert host.request_host_role()
    directory = tmp_path_factory.mktemp("backups")
    assert deal_first_card(board) == SECRET
    board.press_button(RED)
    board.advance_clock(6)
    assert host.state["guest_terms"] == {"total_count": 1, "dealt_count": 1}
    for page in (tv, ann, bob):
        page.wait_for_sync()
    assert not [client for client in (tv, ann, bob, host.phone) if "Quokka" in client.received]
    assert not is_secret_in_backup(board, directory)

    board.press_button(BLUE)
    board.press_button(RED)
    assert board.is_text_displayed("From Bob")
    assert "From Bob" in tv.page["detail"]
    assert is_secret_in_backup(board, directory)
    board.press_button(BACK)
    board.press_button(RED)
    assert [board.load_record().lines[-1][key] for key in ("term", "author")] == [SECRET, "Bob"]
    assert deal_first_card(board) != SECRET


@pytest.mark.parametrize(
    ("team", "space", "dealt"), [(BLUE, CLOSED, False), (ORANGE, OPEN, False), (None, OPEN, True)]
)
def test_author_is_never_among_guessers(board, bob, team, space, dealt):
    assert bob.take_seat("Bob", team) == ""
    assert (deal_first_card(board, space) == SECRET) is dealt


def test_author_of_duplicate_term_is_never_among_guessers(board, party, bob):
    assert (
        party.create_guest("Ann", BLUE).send_command({"type": "add_term", "text": SECRET.upper()})
        == ""
    )
    assert deal_first_card(board).casefold() != SECRET.casefold()


def test_team_change_before_first_peek_replaces_card(board, bob):
    board.start_game(positions=[CLOSED, CLOSED])
    assert board.term.text == SECRET
    assert bob.take_seat("Bob", BLUE) == ""
    board.prepare_turn()
    assert board.term.text != SECRET
    assert len(get_pending_term_ids(bob)) == 1


def test_about_half_of_red_cards_are_guest_terms(board, bob, monkeypatch):
    monkeypatch.undo()
    board.start_game(positions=[CLOSED, CLOSED])
    engine = board.daemon.engine
    flow, header = engine.screen.match.flow, engine.screen.match.header
    matches = (flow.create_match({**header, "seed": seed}, engine.context) for seed in range(200))
    assert 80 < sum(bool(guest_cards.draw_card(match, engine.context)) for match in matches) < 120


def test_term_survives_power_cut_and_is_erased_when_party_ends(board, party, bob):
    assert bob.send_command({"type": "add_term", "text": "Quokka tango"}) == ""
    term = deal_first_card(board)
    board.press_button(RED)
    party.cut_power()
    board.select_rows("Go on with the game")
    assert (board.screen_name, board.term.text) == ("PausedScreen", term)
    assert len(get_pending_term_ids(bob.connect_socket())) == 1

    party.run_command(ResetParty())
    files = [path for path in board.state_dir.rglob("*") if path.is_file()]
    assert not [path for path in files if b"quokka" in path.read_bytes().lower()]
    board.cut_power()
    board.select_rows("Go on with the game")
    assert (board.screen_name, "Quokka" in board.term.text) == ("ReadyScreen", False)


def test_banned_term_is_removed_without_stored_mark(board, bob):
    deal_first_card(board)
    board.select_from_menu("Ban the card")
    board.press_button(RED)
    context = board.daemon.engine.context
    assert (
        "quokka"
        not in repr((context.party.people, context.stored.marks, context.stored.settings)).lower()
    )


def test_guest_terms_can_be_disabled_in_setup(board, bob):
    board.select_rows("Activity", "Cards", "From the guests")
    assert deal_first_card(board) != SECRET


def test_term_added_while_unlocked_is_dealt_only_in_adult_game(board, party):
    board.select_from_menu(*UNLOCK_MENU_PATH)
    assert (
        party.create_guest("Bob", ORANGE).send_command({"type": "add_term", "text": SECRET}) == ""
    )
    board.select_from_menu("Adult content")
    assert deal_first_card(board) != SECRET
    board.select_from_menu(*UNLOCK_MENU_PATH)
    assert deal_first_card(board) != SECRET
    assert deal_first_card(board, adult=True) == SECRET


def test_host_saves_terms_as_deck_after_game_ends(board, party, bob):
    host = HostClient(party)
    assert host.request_host_role()
    board.start_game()
    assert "when it is over" in host.send_command("save_guest_terms", deck_name="Ours")
    board.select_from_menu("End the game")
    board.press_button(RED)
    assert "comes with the board" in host.send_command("save_guest_terms", deck_name="family")
    assert host.send_command("save_guest_terms", deck_name="Ours") == ""
    assert [term.text for term in DeckStore(board.state_dir).load_deck("Ours").terms] == [SECRET]
    assert get_pending_term_ids(bob) == []


def test_term_limits_apply_per_guest(party, bob):
    ann = party.create_guest("Ann", BLUE)
    for text in ("", " \u200b", "x" * 41):
        assert bob.send_command({"type": "add_term", "text": text}) == "A term has 1 to 40 letters."
    assert "cannot show: क" in bob.send_command({"type": "add_term", "text": "a क"})
    assert (
        bob.send_command({"type": "add_term", "text": " quokka  DISCO"})
        == "You have added that one already."
    )
    rejections = [bob.send_command({"type": "add_term", "text": f"term {n}"}) for n in range(30)]
    assert rejections[3:5] == ["", "You have 5 terms waiting already."]
    assert "Too many requests. Wait a minute." in rejections
    assert (
        ann.send_command({"type": "remove_term", "term_id": get_pending_term_ids(bob)[0]})
        == ann.send_command({"type": "add_term", "text": "owl"})
        == ""
    )
    assert (len(get_pending_term_ids(bob)), len(get_pending_term_ids(ann))) == (5, 1)


def test_phone_adds_and_removes_term(party, browser):
    phone = party.open_phone(browser, "Ann", BLUE)
    phone.get_by_label("Your own terms").fill("<i>owl</i>")
    phone.keyboard.press("Enter")
    expect(phone.locator("#own-terms")).to_contain_text("<i>owl</i>")
    assert find_accessibility_violations(phone) == []
    phone.reload()
    phone.get_by_role("button", name="Take back: Secret term").click()
    expect(phone.locator("#term-count")).to_have_text("0/5")
    assert party.console_errors == []
