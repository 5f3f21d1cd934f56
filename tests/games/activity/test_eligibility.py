"""Cards by language, age and filter, and the house rule that picks the difficulty."""

from functools import reduce

from firmware_host.engine.party.people import Person
from firmware_host.games.activity.flow import FLOW
from firmware_host.games.activity.turn_history import iter_history_rows
from firmware_host.locales import use_language
from firmware_host.rules.activity import apply_line, from_header
from tests.board import BACK, BLUE, DIAL, ORANGE, RED
from tests.games.activity.test_picture_cards import CLOSED_POSITION, add_people

POSITIONS = [CLOSED_POSITION, CLOSED_POSITION]
ANN, BOB = Person("ann", "Ann", BLUE), Person("bob", "Bob", ORANGE)
ODILE = Person("odile", "Odile", BLUE, language="fr")


def get_plan(board):
    board.advance_clock(0.1)
    return FLOW.plan_game(None, board.daemon.engine.context)


def get_rows(board):
    return dict(board.view.oled_view.picture.rows)


def swap_cards(board, count):
    """Return the terms of `count` consecutive cards of one turn."""
    terms = []
    for _index in range(count):
        board.prepare_turn()
        terms.append(board.term)
        board.select_from_menu("Swap the card")
    return terms


def test_world_is_loaded_only_once_it_is_default(board):
    add_people(board, ANN, BOB)
    assert get_plan(board).header["decks"] == ["family"]
    assert "world" not in board.daemon.engine.context.library.loaded
    add_people(board, ODILE)
    for _boot in range(2):
        plan = get_plan(board)
        assert (plan.header["decks"], plan.issues) == (["world"], ())
        board.cut_power()


def test_setup_names_unserved_reader_and_offers_world(board):
    board.select_rows("Activity", "Cards", "Family, German", "Done")
    add_people(board, ANN, BOB, ODILE)
    assert [(issue.summary, issue.is_blocking) for issue in get_plan(board).issues] == [
        ("Cannot read: Odile", False)
    ]
    board.select_rows("Add the World deck")
    assert get_plan(board).issues == ()
    board.start_game(positions=POSITIONS)
    assert all(term.translations for term in swap_cards(board, 4))


def test_warning_detail_names_all_unserved_readers(board):
    board.select_rows("Activity", "Cards", "Family, German")
    add_people(board, ANN, BOB, ODILE, Person("ute", "Ute", ORANGE, language="de"))
    (issue,) = get_plan(board).issues
    assert (issue.summary, issue.detail) == ("Cannot read: Odile +1", "Odile, Ute")


def test_extra_language_serves_reader(board):
    board.select_rows("Activity", "Cards", "Family, German")
    add_people(board, ANN, BOB, ODILE._replace(extra_languages=("en",)))
    assert get_plan(board).issues == ()


def test_record_alone_translates_term(board):
    add_people(board, ANN, BOB, ODILE)
    board.advance_clock(0.1)
    board.start_game(positions=POSITIONS)
    board.prepare_turn()
    expected_text = board.term.to_language("uk").text
    board.play_turn(BLUE)
    record = board.load_record()
    with use_language("uk"):
        assert FLOW.build_report(record).turns[0].term == expected_text
        assert next(iter_history_rows(record, str)).turn.term == expected_text


def test_card_suits_guessing_child_added_after_deal(board):
    add_people(board, ANN, BOB)
    board.start_game(positions=POSITIONS)
    board.select_from_menu("Children", "Add a child: Blue", "Age: Child 1")
    assert board.view.oled_view.picture.value == "5"
    board.turn_dial(2)
    board.press_button(RED)
    assert get_rows(board)["Age: Child 1"] == "7"
    while board.screen_name != "ReadyScreen":
        board.press_button(BACK)
    assert all(term.labels.min_age <= 7 and not term.picture for term in swap_cards(board, 6))


def test_child_guesses_pictures_if_filter_leaves_too_few_suitable_cards(board):
    add_people(board, ANN, BOB, Person("mia", "Mia", BLUE, child=True))
    board.select_rows("Activity", "Filter", "Difficulty", "Hard")
    assert [issue.summary for issue in get_plan(board).warnings] == ["Too young: Mia"]
    board.start_game(positions=POSITIONS)
    assert board.term.picture


def test_filter_count_matches_header_and_filter_applies(board):
    board.select_rows("Activity", "Filter", "Easy cards", "Done")
    header = get_plan(board).header
    assert header["card_filter"] == {"difficulties": [1]}
    assert get_rows(board)["Easy cards"] == f"{header['card_count']} cards"
    board.start_game(positions=POSITIONS)
    board.cut_power()
    board.press_button(RED)
    assert {term.labels.difficulty for term in swap_cards(board, 4)} == {1}


def test_empty_filter_blocks_start_until_cleared(board):
    board.select_rows("Activity", "Filter", "Difficulty", "Hard", "Done", "Age", "for age 5")
    board.select_rows("Done", "Themes", "Clothes")
    board.select_rows("Done", "Done")
    assert [issue.id for issue in get_plan(board).problems] == ["no_cards"]
    board.select_rows("Clear the filter")
    assert "card_filter" not in get_plan(board).header


def test_picked_difficulty_survives_power_cut_and_undo(board):
    assert "pick_difficulty" not in get_plan(board).header
    board.select_rows("Activity", "Our house rule", "difficulty")
    board.start_game(positions=[CLOSED_POSITION, 0])
    board.turn_dial(2)
    board.press_button(RED)
    board.cut_power()
    board.press_button(RED)
    board.press_button(DIAL)
    assert board.term.labels.difficulty == 3
    board.play_turn(BLUE)
    for button in (BACK, RED):
        board.press_button(button)
    assert board.load_record().lines[-1]["difficulty"] == 3
    assert board.game.positions[BLUE] == CLOSED_POSITION + 4
    record = board.load_record()
    replayed_game = reduce(apply_line, record.lines, from_header(record.header))
    assert replayed_game.positions == board.game.positions
    board.press_button(RED)
    assert board.screen_name == "DifficultySelectionScreen"
