"""Tests for the lexicon, printed cards, user decks and repeat avoidance."""

from firmware_host.decks.cards import Deck, Term
from firmware_host.rules.activity import Mode
from firmware_host.storage.deck_store import DeckStore
from tests.board import BACK, BLUE, DIAL, ORANGE, RED

ALL_RED_HEADER = {"track": ["red"] * 32, "positions": [1, 1]}
FRUIT_TERMS = ("Apple", "Lemon", "Mango", "Peach")


def add_user_deck(board, *texts, name="fruit"):
    DeckStore(board.state_dir).add_deck(Deck(name, tuple((Term(text),) for text in texts)))


def test_presenter_opens_lexicon_only_if_allowed(board):
    for allowed in (True, False):
        board.start_game(lexicon=allowed, **ALL_RED_HEADER)
        longest_word = max(board.term.definition.split(), key=len)
        with board.hold_button(DIAL):
            board.press_button(BACK)
            assert board.is_text_displayed(longest_word) == allowed
        assert not board.is_text_displayed(longest_word)


def test_definition_is_shown_only_after_explain_turn(board):
    board.start_game(positions=[8, 2])
    for team, is_explain_turn in ((BLUE, True), (ORANGE, False)):
        term = board.term
        board.play_turn(team)
        assert (term.mode is Mode.EXPLAIN) == is_explain_turn
        with board.hold_button(DIAL):
            assert all(map(board.is_text_displayed, term.definition.split())) == is_explain_turn
        board.press_button(RED)


def test_printed_cards_show_stack_name_and_score(board):
    board.select_rows("Activity", "Cards", "Printed cards", "Done")
    board.start_game(positions=[1, 2])
    for team, stack in ((BLUE, "Take a red card"), (ORANGE, "Take a grey card")):
        assert board.is_text_displayed(stack)
        for button in (RED, team, RED, RED):
            board.press_button(button)
    assert board.get_piece_positions() == {BLUE: 3, ORANGE: 4}


def test_terms_do_not_repeat_across_games_and_power_loss_until_reshuffle(board):
    add_user_deck(board, *FRUIT_TERMS)
    dealt = []
    for _ in FRUIT_TERMS:
        board.start_game(decks=["fruit"], **ALL_RED_HEADER)
        assert not board.is_text_displayed("reshuffled")
        dealt.append(board.term.text)
        board.press_button(DIAL)
        board.cut_power()
    assert sorted(dealt) == list(FRUIT_TERMS)
    board.start_game(decks=["fruit"], **ALL_RED_HEADER)
    assert board.is_text_displayed("reshuffled") and board.term.text != dealt[-1]


def test_modes_are_dealt_evenly(board):
    board.start_game(**ALL_RED_HEADER)
    for _ in range(9):
        board.play_turn(board.game.turn, seconds=1)
        board.press_button(RED)
    assert sorted(line["mode"] for line in board.load_record().lines) == sorted([*Mode] * 3)


def test_selecting_second_deck_mixes_decks(board):
    add_user_deck(board, *FRUIT_TERMS)
    board.select_rows("Activity", "Cards", "fruit", "Done", "Start the game")
    assert board.load_record().header["decks"] == ["family", "fruit"]


def test_banned_card_is_never_dealt_after_restart_and_swaps(board):
    add_user_deck(board, *FRUIT_TERMS)
    board.start_game(decks=["fruit"], **ALL_RED_HEADER)
    banned = board.term.text
    board.select_from_menu("Ban the card")
    board.press_button(RED)
    board.cut_power()
    board.press_button(RED)
    dealt = []
    for _ in range(7):
        dealt.append(board.term.text)
        board.select_from_menu("Swap the card")
        assert board.term.text != dealt[-1]
    assert set(dealt) == set(FRUIT_TERMS) - {banned}


def test_resume_falls_back_to_family_deck_if_deck_is_deleted(board):
    add_user_deck(board, *FRUIT_TERMS)
    board.start_game(decks=["fruit"], **ALL_RED_HEADER)
    DeckStore(board.state_dir).remove_deck("fruit")
    board.cut_power()
    board.press_button(RED)
    assert board.is_text_displayed("Missing: fruit.") and board.is_text_displayed("Family.")
    board.press_button(BACK)
    assert board.screen_name == "ResumeScreen"
    board.press_button(RED)
    board.press_button(RED)
    board.prepare_turn()
    assert board.term.definition


def test_rematch_with_deleted_deck_opens_setup(board):
    add_user_deck(board, *FRUIT_TERMS)
    board.start_game(decks=["fruit"], positions=[32, 0], track=["red"] * 32)
    DeckStore(board.state_dir).remove_deck("fruit")
    board.play_turn(board.game.turn)
    board.press_button(RED)
    board.press_button(RED)
    board.select_rows("Rematch")
    assert board.screen_name == "ActivitySetupScreen" and board.view.notice == "Check the cards"


def test_card_can_be_unbanned_only_in_game_using_its_deck(board):
    add_user_deck(board, *FRUIT_TERMS)
    board.start_game(decks=["fruit"], **ALL_RED_HEADER)
    banned = board.term.text
    board.select_from_menu("Ban the card")
    board.press_button(RED)
    board.start_game(decks=["club"], adult=True)
    board.select_from_menu("Bring a card back")
    assert board.is_text_displayed("No card of these decks")
    board.start_game(decks=["fruit"], **ALL_RED_HEADER)
    board.select_from_menu("Bring a card back", banned)
    board.cut_power()
    board.press_button(RED)
    dealt = set()
    for _ in range(2 * len(FRUIT_TERMS)):
        dealt.add(board.term.text)
        board.select_from_menu("Swap the card")
    assert dealt == set(FRUIT_TERMS)


def test_last_card_cannot_be_banned(board):
    add_user_deck(board, "Apple", "Pear")
    board.start_game(decks=["fruit"], **ALL_RED_HEADER)
    for _ in range(2):
        board.select_from_menu("Ban the card")
        board.press_button(RED)
    assert board.is_text_displayed("That is the last card")
