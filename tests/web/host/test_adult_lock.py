from dataclasses import replace

import pytest

from firmware_host.decks.shipped import ADULT_DECKS, SHIPPED_DECKS
from firmware_host.games import registry
from firmware_host.storage.deck_store import DeckStore
from firmware_host.web.host import history
from tests.board import BLUE, RED
from tests.games.statues.helpers import start_game
from tests.web.host.helpers import OPT_IN, UNLOCK_MENU_PATH, get_labels

NON_ADULT_DECKS = [name for name in SHIPPED_DECKS if name not in ADULT_DECKS]


@pytest.fixture
def adult_history(board, host):
    """One family game, then two with an adult user deck. The board is left unlocked."""
    board.start_game()
    board.select_from_menu(*UNLOCK_MENU_PATH)
    host.add_deck("tipsy owl", name="Late", adult="yes")
    for setup_labels in (("Cards", "Late", OPT_IN, "Family", "Done"), (OPT_IN,)):
        host.start_activity(*setup_labels)
        board.advance_clock(1)
        board.play_turn(BLUE)
    board.select_from_menu("End the game")
    board.press_button(RED)
    assert host.deck_names == [*SHIPPED_DECKS, "Late"]
    assert host.game_ids == [3, 2, 1]
    assert "tipsy owl" in host.fetch_api("history/2/record")[1]


def lock_adult_content(board):
    board.select_from_menu("Adult content")


def set_childrens_game(board):
    """Make a children's game current without changing the adult lock."""
    board.daemon.engine = board.daemon.engine.with_current(game=registry.get_listing("tickle"))
    board.advance_clock(0.1)


@pytest.mark.parametrize("restrict_content", [lock_adult_content, set_childrens_game])
def test_locked_adult_content_is_hidden_and_unmodifiable(
    board, host, adult_history, restrict_content
):
    restrict_content(board)
    assert not host.state["is_unlocked"]
    host.phone.received = ""

    assert host.deck_names == NON_ADULT_DECKS
    assert [game["id"] for game in host.get_json("history?count=1")["games"]] == [1]
    for part in ("record", "turns", "album"):
        assert host.fetch_api(f"history/2/{part}") == (422, "there is no game 2")
    assert (
        host.send_command("remove_deck", name="Late")
        == host.send_command("remove_deck", name="Never")
        != ""
    )
    preview = host.preview_deck("tipsy owl", adult="yes")
    assert preview["locked"]
    assert not [word for word in ("tipsy", "Late", "club") if word in host.phone.received]

    assert "is taken" in host.add_deck("newt", name="Late", replace="yes")
    assert DeckStore(board.state_dir).load_deck("Late").adult


def test_locked_adult_deck_is_neither_offered_nor_played(board, host, adult_history):
    lock_adult_content(board)
    host.tap_controls("Activity", "Cards")
    assert "Late" not in get_labels(host.panel)
    host.tap_controls("Done", "Start the game")
    assert board.load_record().header["decks"] == ["family"]


def test_host_api_cannot_unlock_adult_content(board, host):
    assert host.change_settings(unlocked=True)
    assert not board.daemon.engine.context.unlocked


def test_title_of_locked_resumable_game_is_hidden(board, party, host):
    start_game(board)
    party.cut_power()
    assert host.state["game_title"] == "A game"


def test_erased_game_is_omitted_from_history(board, monkeypatch):
    board.start_game()
    assert history.list_games(board.state_dir, board.daemon.engine, 20).games
    monkeypatch.setattr(
        registry, "GAMES", [replace(game, erase_on_close=True) for game in registry.GAMES]
    )
    assert history.list_games(board.state_dir, board.daemon.engine, 20).games == []
