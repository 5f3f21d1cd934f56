"""Tests for child players, the picture deck and multilingual cards."""

import io
import json

import pytest
from PIL import Image, ImageChops

from firmware_host.decks.exporting import export_json
from firmware_host.decks.importing import import_deck
from firmware_host.decks.shipped import PICTURES, load_shipped_deck
from firmware_host.engine.party.people import PeopleChanged, Person
from firmware_host.games.activity.views import SecretTermView
from firmware_host.render import emoji
from firmware_host.render.canvas import Canvas
from firmware_host.render.fonts import find_unsupported_characters
from firmware_host.render.pictures import draw_picture
from firmware_host.rules.activity import DEFAULT_TRACK, Mode, Space
from firmware_host.storage.deck_store import DeckStore
from tests.board import BACK, BLUE, DIAL, ORANGE, RED

LANGUAGES = ["cs", "de", "en", "es", "fr", "hu", "it", "pl", "sv", "uk"]
CLOSED_POSITION = DEFAULT_TRACK.index(Space.RED) + 1


def add_people(board, *people):
    for person in people:
        engine = board.daemon.engine
        change = PeopleChanged(engine.context.party.people.with_person(person))
        board.daemon.engine = engine.apply_transition(engine.screen.with_effects(change))


def is_picture_displayed(board, picture):
    corner = board.get_oled_image().crop((0, 0, emoji.LARGE_SIZE, emoji.LARGE_SIZE)).convert("1")
    return not ImageChops.logical_xor(corner, emoji.load_mask(picture, emoji.LARGE_SIZE)).getbbox()


@pytest.fixture
def board_with_child(board):
    """A game without phones whose first presenter is a child added on the board."""
    board.select_rows("Activity", "Children", "Add a child: Blue")
    board.start_game(positions=[CLOSED_POSITION, CLOSED_POSITION])
    return board


def test_picture_deck_has_240_distinct_cards_in_ten_languages():
    cards = json.loads(export_json(load_shipped_deck(PICTURES)))["cards"]
    assert all(sum(card["mode"] == mode for card in cards) >= 80 for mode in Mode)
    assert all(list(card["terms"]) == LANGUAGES for card in cards)
    assert all(card["term"] == card["terms"]["en"] for card in cards)
    for language in LANGUAGES:
        assert len({card["terms"][language] for card in cards} - {""}) == len(cards)
    for size in (emoji.LARGE_SIZE, emoji.SMALL_SIZE):
        assert len({emoji.load_mask(card["picture"], size).tobytes() for card in cards}) == len(
            cards
        )
    for card in cards:
        assert Image.open(
            io.BytesIO(emoji.load_colour_png(emoji.get_emoji_code(card["picture"])))
        ).getbbox()


def test_every_term_fits_beside_picture():
    for term in load_shipped_deck(PICTURES).terms:
        for language in LANGUAGES:
            canvas, translated_term = Canvas(), term.to_language(language)
            draw_picture(SecretTermView(translated_term), canvas)
            assert (canvas.truncated_texts, find_unsupported_characters(translated_term.text)) == (
                [],
                "",
            )


def test_only_child_gets_picture_card_and_longer_timer(board_with_child):
    board = board_with_child
    with board.hold_button(DIAL):
        assert is_picture_displayed(board, board.term.picture)
    board.play_turn(BLUE, seconds=40)  # still in the first half of 90 s
    assert (
        board.get_piece_positions()[BLUE]
        == board.replay_record().summary["positions"][0]
        == CLOSED_POSITION + 2
    )
    board.press_button(RED)
    board.prepare_turn()
    assert (board.term.picture, board.game.timer) == ("", 60)
    board.play_turn(ORANGE, seconds=40)
    assert board.get_piece_positions()[ORANGE] == CLOSED_POSITION + 1


def test_child_turn_survives_power_loss_and_undo(board_with_child):
    board = board_with_child
    board.prepare_turn()
    term = board.term
    board.press_button(RED)
    board.advance_clock(70)
    board.cut_power()
    board.select_rows("Go on with the game")
    assert not board.daemon.engine.context.status.phones.enabled
    assert (board.screen_name, board.term, board.game.timer) == ("PausedScreen", term, 90)
    for button in (RED, BLUE, RED, BACK):
        board.press_button(button)
    assert (board.screen_name, board.term, board.game.timer) == ("VerdictScreen", term, 90)


def test_next_child_gets_longer_timer_after_power_loss_on_result_screen(board):
    board.select_rows("Activity", "Children", "Add a child: Orange")
    board.start_game(positions=[CLOSED_POSITION, CLOSED_POSITION])
    board.play_turn(BLUE, seconds=40)
    assert (board.screen_name, board.game.timer) == ("TurnResultScreen", 60)
    board.cut_power()
    board.select_rows("Go on with the game")
    assert (board.game.turn, board.game.timer) == (1, 90)


def test_child_added_after_deal_gets_picture_even_with_printed_cards(board):
    # With three players, the child takes the presenter's own seat.
    board.start_game(teams=3, three_players=True, positions=[CLOSED_POSITION] * 3, printed=True)
    board.select_from_menu("Children", "Add a child: Blue", "Done")
    board.press_button(DIAL)
    assert board.term.picture
    assert board.game.timer == 90


def test_adult_content_is_locked_while_child_is_present(board):
    unlock_labels = ("Adult content", "Yes, 18 or over")
    board.select_from_menu(*unlock_labels, "Close the menu")
    board.select_rows("Activity", "Cards", "Club (18+)", "Done", "Children", "Add a child: Orange")
    assert (board.screen_name, board.daemon.engine.context.unlocked) == ("HomeScreen", False)
    board.select_from_menu("Adult content")
    assert board.screen_name == "ChildPresentScreen"
    board.press_button(RED)
    board.select_rows("Close the menu", "Activity", "Start the game")
    assert board.daemon.engine.screen.base_screen.match.decks.names == ["family"]
    board.select_from_menu("Children", "Child 1", "Has left", "Done")
    board.select_from_menu(*unlock_labels)
    assert board.daemon.engine.context.unlocked


def test_child_cannot_join_adult_game(board):
    board.select_from_menu("Adult content", "Yes, 18 or over", "Close the menu")
    board.start_game(decks=["club"], adult=True)
    board.select_from_menu("Children", "Add a child: Blue")
    assert board.view.notice == "End the game first"
    assert not board.daemon.engine.context.party.people.members


def test_card_uses_presenter_language_and_result_uses_all_languages(board):
    csv_data = b"de,en,sv,fr\nHund,dog,vovve,chien\n"
    DeckStore(board.state_dir).add_deck(import_deck(csv_data, "pets.csv").deck)
    add_people(board, Person("a", "Ann", 0, language="sv"), Person("o", "Oma", 1, language="de"))
    board.start_game(positions=[CLOSED_POSITION, CLOSED_POSITION], decks=["pets"])
    with board.hold_button(DIAL):
        assert board.is_text_displayed("vovve")
    board.play_turn(BLUE)
    assert board.is_text_displayed("dog · vovve · Hund")
    board.press_button(BACK)
    assert board.term.texts == ["Hund", "dog", "chien", "vovve"]


@pytest.mark.parametrize("is_child", [False, True])
def test_child_sees_no_mention_of_insults(board, is_child):
    board.select_rows("Activity", *["Children", "Add a child: Blue"] * is_child)
    board.start_game(positions=[DEFAULT_TRACK.index(Space.GREY_DRAW) + 1] * 2)
    assert ("insult" in str(board.view.oled_view)) != is_child
    board.start_game()
    board.turn_dial(1)
    assert ("insult" in str(board.view.oled_view)) != is_child
