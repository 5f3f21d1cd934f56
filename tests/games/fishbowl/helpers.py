"""Helpers that start a game of Fishbowl, play its runs and visit each of its screens."""

from firmware_host.engine.party.people import GuestTerm, People, PeopleChanged, Person
from firmware_host.games.fishbowl.settings import FishbowlSettings
from tests.board import BACK, BLUE, ORANGE, RED


def apply_effects(board, *effects):
    engine = board.daemon.engine
    board.daemon.engine = engine.apply_transition(engine.screen.with_effects(*effects))
    board.advance_clock(0.1)


def add_people(board, *people):
    apply_effects(board, PeopleChanged(People(people)))


def create_author(name, team, *texts):
    terms = tuple(GuestTerm(f"{name}/{index}", text) for index, text in enumerate(texts))
    return Person(name, name, team, terms=terms)


def open_setup(board, **settings):
    settings = {"terms": 12, "lesson_shown": True} | settings
    apply_effects(board, *(FishbowlSettings.build_change(*entry) for entry in settings.items()))
    board.select_rows("Fishbowl")


def start_game(board, **settings):
    open_setup(board, **settings)
    board.select_rows("Start the game")


def get_screen(board):
    return board.daemon.engine.screen.base_screen


def list_bowl_texts(board):
    return [entry.term.text for entry in get_screen(board).match.terms]


def get_current_text(board):
    return list_bowl_texts(board)[get_screen(board).state.run.term]


def present_terms(board, count):
    """Start the clock, credit `count` terms, and wait for the review."""
    for _ in range(1 + count):
        board.press_button(RED)
    if board.screen_name == "RunningScreen":
        board.advance_clock(get_screen(board).ends_at - board.now + 0.5)


def play_run(board, count):
    present_terms(board, count)
    board.press_button(RED)


def visit_all_screens(board, name="Ann"):
    """Visit each screen and notice, and yield its name. Every term is a guest's."""
    texts = ["Lighthouse", "The last slice of Grandma's apple pie", "Moon", "Sleepwalking"]
    texts += [
        f"{adjective} penguin"
        for adjective in ("Lost", "Shy", "Old", "Wet", "Big", "Sly", "Sad", "Red")
    ]
    add_people(board, create_author(name, BLUE, *texts), Person("Bo", "Bo", ORANGE))
    open_setup(board, rounds=4, lesson_shown=False)
    yield "set-up"
    board.select_rows("Start the game")
    for page_number in range(1, 8):
        yield f"lesson-{page_number}"
        board.turn_dial(1)
    board.press_button(RED)
    yield "ready"
    board.press_button(RED)
    yield "running"
    board.turn_dial(1)
    board.advance_clock(0.5)
    board.turn_dial(1)
    yield "second-skip"
    board.press_button(ORANGE)
    yield "foul"
    board.press_button(BACK)
    yield "paused"
    present_terms(board, 5)
    yield "review"
    board.turn_dial(2)
    board.press_button(RED)
    yield "taken-back"
    board.turn_dial(-2)
    board.press_button(RED)
    board.press_button(BACK)
    yield "undo"
    board.press_button(BACK)
    present_terms(board, 8)
    yield "empty-bowl"
    board.press_button(RED)
    for mode in ("one-word", "mime", "draw"):
        yield mode
        board.press_button(RED)
        yield f"{mode}-running"
        board.press_button(BACK)
        play_run(board, 3)
        play_run(board, 9)
    yield "won"
    for number in range(1, 6):
        board.turn_dial(1)
        yield f"slide-{number}"
