"""Which terms go into the bowl, and who plays."""

from collections import Counter

from firmware_host.engine.party.guest_terms import iter_terms, remove_terms
from firmware_host.engine.party.people import GuestTerm, Person
from firmware_host.engine.screen import SetAdultUnlocked
from firmware_host.engine.settings import BoardSettings
from tests.board import BLUE, ORANGE, RED, WHITE
from tests.games.fishbowl.helpers import (
    add_people,
    apply_effects,
    create_author,
    get_screen,
    list_bowl_texts,
    open_setup,
    play_run,
    start_game,
)


def get_people(board):
    return board.daemon.engine.context.party.people


def test_guest_terms_come_first_without_duplicates_or_adult_terms(board):
    adult_author = Person("Cy", "Cy", BLUE, terms=(GuestTerm("1", "Zadult", adult=True),))
    authors = create_author("Ann", BLUE, "Zed", "Zoë"), create_author("Bo", ORANGE, "zoe")
    add_people(board, *authors, adult_author)
    start_game(board)
    texts = list_bowl_texts(board)
    assert (texts[0], texts[1].casefold()[:2], len(set(texts))) == ("Zed", "zo", 12)
    assert sum(bool(entry.author) for entry in get_screen(board).match.terms) == 2


def test_authors_share_full_bowl_equally(board):
    names = {"Ann": BLUE, "Bo": ORANGE, "Cy": BLUE, "Di": ORANGE}
    add_people(
        board,
        *(
            create_author(name, team, *(f"{name} {number}" for number in range(5)))
            for name, team in names.items()
        ),
    )
    start_game(board)
    assert Counter(entry.author for entry in get_screen(board).match.terms) == dict.fromkeys(
        names, 3
    )


def test_guest_term_is_stored_by_id_and_used_only_once_shown(board):
    texts = [f"Secret {number}" for number in range(12)]
    add_people(board, create_author("Ann", BLUE, *texts), Person("Bo", "Bo", ORANGE))
    start_game(board)
    board.press_button(RED)
    assert sum(term.dealt for _author, term in iter_terms(get_people(board))) == 1
    board.cut_power()
    assert "Secret" not in f"{board.daemon.engine.context.attachments}{board.load_record()}"
    board.press_button(RED)
    assert list_bowl_texts(board) == texts


def test_withdrawn_term_is_replaced_unless_it_was_guessed(board):
    texts = [f"Secret {number}" for number in range(12)]
    add_people(board, create_author("Ann", BLUE, *texts), Person("Bo", "Bo", ORANGE))
    start_game(board)
    play_run(board, 3)
    people = get_people(board)
    apply_effects(board, remove_terms({term.id for _author, term in iter_terms(people)}, people))
    play_run(board, 0)
    assert board.view.notice == "A missing term was replaced"
    new_texts = list_bowl_texts(board)
    assert (len(set(new_texts)), len(set(new_texts) & set(texts))) == (12, 3)
    board.cut_power()
    board.press_button(RED)
    assert list_bowl_texts(board) == new_texts


def test_child_gets_picture_cards_and_more_time(board):
    add_people(board, Person("Kim", "Kim", BLUE, child=True), Person("Bo", "Bo", ORANGE))
    open_setup(board)
    assert board.is_text_displayed("Pictures for Kim")
    board.select_rows("Start the game")
    assert all(entry.term.picture for entry in get_screen(board).match.terms)
    board.press_button(RED)
    board.get_oled_image()
    board.advance_clock(66.5)
    assert board.screen_name == "RunningScreen"
    board.advance_clock(1)
    assert board.screen_name == "ReviewScreen"


def test_deck_terms_are_readable_by_all_and_shown_in_presenter_language(board):
    apply_effects(board, BoardSettings.build_change("decks", ["family", "world"]))
    add_people(board, Person("Ola", "Ola", BLUE, language="uk"), Person("Bo", "Bo", ORANGE))
    start_game(board)
    terms = [entry.term for entry in get_screen(board).match.terms]
    assert all("uk" in dict(term.translations) for term in terms)
    board.press_button(RED)
    assert (
        board.view.oled_view.picture.text
        == terms[get_screen(board).state.run.term].to_language("uk").text
    )


def test_adult_deck_makes_adult_game_that_seats_only_those_who_opted_in(board):
    add_people(board, Person("Ann", "Ann", BLUE), Person("Bo", "Bo", ORANGE))
    apply_effects(board, SetAdultUnlocked(True), BoardSettings.build_change("decks", ["club"]))
    open_setup(board)
    board.select_rows("Who plays", "Ann", "Done", "Start the game")
    header = board.load_record().header
    assert (header["adult"], [entry["name"] for entry in header["people"]]) == (True, ["Ann"])


def test_teams_keep_their_colours(board):
    add_people(board, Person("Ann", "Ann", BLUE), Person("Bo", "Bo", WHITE))
    start_game(board)
    play_run(board, 1)
    assert (board.game.turn, board.get_piece_positions()) == (WHITE, {BLUE: 1, WHITE: 0})


def test_team_of_thirteen_blocks_start(board):
    add_people(board, *(Person(f"{number}", f"P{number}", BLUE) for number in range(13)))
    start_game(board)
    assert board.view.notice == "Too many in Blue"
