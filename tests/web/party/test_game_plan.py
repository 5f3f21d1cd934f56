"""What the setup shows is what is played. Every test starts from an empty state directory."""

import pytest

from firmware_host.cli import main
from firmware_host.decks.cards import Deck, Term
from firmware_host.decks.shipped import load_shipped_deck
from firmware_host.games.activity import guest_cards
from firmware_host.rules.activity import DEFAULT_TRACK
from firmware_host.storage.deck_store import DeckStore, get_deck_file_name
from firmware_host.storage.settings import save_setting
from tests.board import BLUE, ORANGE, PINK, RED, WHITE, BoardHarness
from tests.games.polka import helpers as polka
from tests.web.host.helpers import HostClient

PETS = Deck("Pets", tuple((Term(text),) for text in ("cat", "dog", "newt")))
ALL_RED_TRACK = ["red"] * len(DEFAULT_TRACK)


@pytest.fixture
def host(party):
    host = HostClient(party)
    assert host.request_host_role()
    return host


def get_setup_values(board):
    return dict(board.view.oled_view.picture.rows)


def get_presenter_name(board):
    engine = board.daemon.engine
    match = engine.screen.match
    person = match.get_presenting_person(engine.context)
    return person.name if person else (match.game.turn, match.presenter_number)


def play_missed_turn(board, seconds=10):
    """Play a turn that nobody guesses, and return its presenter."""
    presenter_name = get_presenter_name(board)
    board.play_turn(None, seconds)
    board.press_button(RED)
    return presenter_name


def finish_game(board):
    """Call the last round, and let the first team win it."""
    board.select_from_menu("Call the last round")
    board.press_button(RED)
    board.play_turn(board.game.turn)
    board.press_button(RED)
    while board.game.winner is None:
        play_missed_turn(board)
    board.advance_clock(1)


def start_rematch(board):
    board.press_button(RED)
    board.select_rows("Rematch")


def test_german_setup_deals_german_cards(tmp_path):
    with BoardHarness(tmp_path / "state", language=None) as board:
        board.power_on()
        board.select_rows("Deutsch", "Activity")
        assert "Familie, Deutsch" in get_setup_values(board).values()
        board.press_button(RED)
        board.prepare_turn()
        assert board.term in load_shipped_deck("family-de").terms


@pytest.mark.parametrize("remaining_bytes", [slice(-12), slice(5)], ids=["cards", "header"])
def test_damaged_deck_is_named_and_blocks_start(board, capsys, remaining_bytes):
    DeckStore(board.state_dir).add_deck(PETS)
    board.select_rows("Activity", "Cards", "Pets", "Family", "Done")
    (board.state_dir / "deck-copies" / get_deck_file_name("Pets")).unlink()
    path = board.state_dir / "decks" / get_deck_file_name("Pets")
    path.write_bytes(path.read_bytes()[remaining_bytes])
    board.cut_power()
    board.select_rows("Activity")
    assert board.is_text_displayed("Damaged: Pets")
    board.select_rows("Start the game")
    assert (board.screen_name, board.view.notice) == ("ActivitySetupScreen", "Damaged: Pets")

    main(["deck", "list", "--state-dir", str(board.state_dir)])
    output = capsys.readouterr()
    assert f"{path.name}: this deck's file is damaged" in output.err
    assert all("damaged" in line for line in output.out.splitlines() if "Pets" in line)

    board.select_rows("Cards", "Family", "Pets", "Done", "Start the game")
    assert board.load_record().header["decks"] == ["family"]


def test_deleted_deck_is_reported_by_one_setup(board):
    DeckStore(board.state_dir).add_deck(PETS)
    board.select_rows("Activity", "Cards", "Pets", "Family", "Done")
    DeckStore(board.state_dir).remove_deck("Pets")
    board.cut_power()
    board.select_rows("Activity")
    assert board.is_text_displayed("A deck is gone")
    assert get_setup_values(board)["Cards"] == "Family"
    board.select_rows("Start the game")
    finish_game(board)
    start_rematch(board)
    assert (board.game.winner, board.game.positions) == (None, (0, 0))


def test_setup_reports_invalid_setting_until_it_is_set(board):
    save_setting(board.state_dir, "timer", 3)
    board.select_rows("Activity")
    assert board.is_text_displayed("Bad setting: timer")
    board.select_rows("Timer", "90 s")
    assert not board.is_text_displayed("Bad setting")


def test_rematch_uses_settings_saved_since_start(board, host):
    board.select_rows("Activity", "Start the game")
    finish_game(board)
    assert host.change_settings(timer=45, minutes=30, track=ALL_RED_TRACK) == ""
    start_rematch(board)
    assert (board.game.timer, list(board.game.track)) == (45, ALL_RED_TRACK)
    assert board.load_record().header["minutes"] == 30


def test_rematch_omits_vacated_team(board, party):
    _ann, _bob, cy = map(
        party.create_guest, ("Ann", "Bob", "Cy"), (BLUE, ORANGE, WHITE), strict=True
    )
    board.select_rows("Activity", "Line-up", "3 teams", "Start the game")
    finish_game(board)
    assert cy.take_seat("Cy", BLUE) == ""
    start_rematch(board)
    assert board.game.teams == (BLUE, ORANGE)


def test_rematch_against_vacated_team_opens_setup(board, party):
    _ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
    board.select_rows("Activity", "Start the game")
    finish_game(board)
    assert bob.take_seat("Bob", BLUE) == ""
    start_rematch(board)
    assert (board.screen_name, board.view.notice) == ("ActivitySetupScreen", "Nobody in Orange")


def test_empty_team_is_reported_and_kept_for_rematch(board, party):
    party.create_guest("Ann", BLUE)
    board.select_rows("Activity")
    assert board.view.oled_view.hint == "Nobody in Orange"
    board.select_rows("Start the game")
    finish_game(board)
    start_rematch(board)
    assert (board.game.teams, board.game.winner) == ((BLUE, ORANGE), None)


def test_shuffle_sets_team_count(board, party, host):
    for team, name in enumerate("ABCD"):
        party.create_guest(name, team)
    board.select_rows("Activity", "Line-up", "4 teams")
    assert host.send_command("shuffle_teams", team_count=2) == ""
    assert get_setup_values(board)["Line-up"] == "2 teams"
    board.select_rows("Start the game")
    assert board.game.teams == (BLUE, ORANGE)


def test_latecomer_is_offered_only_playing_teams(board, party):
    ann, _bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", PINK)
    board.select_rows("Activity", "Start the game")
    latecomer = party.create_guest("Cy", None)
    seats = latecomer.wait_for_sync()["party"]["seats"]
    assert [seat["name"] for seat in seats if not seat["is_closed"]] == ["Blue", "Pink"]
    assert latecomer.take_seat("Cy", ORANGE) == "Orange is not in this game."
    finish_game(board)
    assert ann.take_seat("Ann", ORANGE) == ""


def test_child_added_during_game_joins_rotation_without_replacing_anyone(board):
    board.select_rows("Activity", "Start the game")
    board.prepare_turn()
    term = board.term
    board.select_from_menu("Children", "Add a child: Blue", "Done")
    assert board.term == term
    presenters = [play_missed_turn(board) for _ in range(5)]
    assert presenters[::2] == [(BLUE, 0), (BLUE, 1), "Child 1"]


def test_everybody_presents_before_planned_duration_ends_game(board, party):
    names = list("ABCDEFGH")
    for index, name in enumerate(names):
        party.create_guest(name, index % 2)
    board.select_rows("Activity", "Timer", "120 s", "Finish in", "about 15 min")
    assert board.view.oled_view.hint == "Needs 17 min for all"
    board.select_rows("Start the game")
    presenters = []
    while board.game.last_round is None or board.game.owed_a_turn:
        presenters.append(play_missed_turn(board, seconds=115))
    assert presenters == names


def test_corrected_tie_break_verdict_keeps_turn_order_after_drop(board):
    board.select_rows("Activity", "Start the game")
    board.select_from_menu("Call the last round")
    board.press_button(RED)
    play_missed_turn(board)
    play_missed_turn(board)
    board.select_from_menu("Add a latecomer", "White")
    board.play_turn(BLUE)
    board.press_button(RED)
    board.select_from_menu("Drop a team", "White")
    board.press_button(RED)
    board.select_from_menu("Correct last verdict", "Nobody")
    assert (board.game.turn, board.game.winner) == (ORANGE, None)


@pytest.mark.parametrize("is_seen", [False, True])
def test_swapped_guest_term_is_dealt_again_but_not_to_guesser_who_saw_it(
    board, party, host, monkeypatch, is_seen
):
    monkeypatch.setattr(guest_cards, "GUEST_CARD_PROBABILITY", 1)
    _ann, _cy, bob = map(
        party.create_guest, ("Ann", "Cy", "Bob"), (BLUE, BLUE, ORANGE), strict=True
    )
    assert bob.send_command({"type": "add_term", "text": "Quokka"}) == ""
    assert host.change_settings(track=ALL_RED_TRACK) == ""
    board.select_rows("Activity", "Start the game")
    board.select_from_menu("Put a piece right", "Blue")
    board.turn_dial(1)
    board.press_button(RED)
    if is_seen:
        board.prepare_turn()
    assert board.term.text == "Quokka"
    board.select_from_menu("Swap the card")
    presenters = []
    for _ in range(6):
        board.prepare_turn()
        is_guest_term, presenter = board.term.text == "Quokka", play_missed_turn(board)
        presenters += [presenter] * is_guest_term
    assert presenters == ["Ann" if is_seen else "Cy"]


def test_adult_who_selects_no_colour_is_seated(board, party):
    ann = party.create_guest("Ann", BLUE)
    polka.open_setup(board)
    assert ann.opt_in() == ""
    polka.start_from_setup(board)
    assert [participant.name for participant in board.daemon.engine.context.participants] == ["Ann"]


def test_uneven_colours_selected_on_phones_are_reported(board, party):
    guests = [party.create_guest(name, BLUE) for name in ("Ann", "Bob", "Cy")]
    polka.open_setup(board)
    for guest, side in zip(guests, (0, 0, 1), strict=True):
        assert guest.opt_in(side) == ""
    assert board.view.oled_view.hint == "Favours blue: see Partners"
