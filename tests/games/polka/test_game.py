"""Red Polka Dots from setup to game over, using the dial, red and back."""

from dataclasses import replace

import pytest

from firmware_host.games.polka.moves import get_selectable_moves
from firmware_host.games.polka.renderers.leds import get_rung_positions
from firmware_host.games.polka.screens.move_selection import create_selection_screen
from firmware_host.rules import polka
from firmware_host.rules.polka import Colour, Phase
from firmware_host.storage import history
from tests.board import BACK, BLUE, DIAL, RED
from tests.games.polka.helpers import (
    advance_game,
    confirm_consent,
    get_game,
    make_legal_move_predicate,
    make_phase_predicate,
    open_setup,
    play_move,
    read_state_bytes,
    set_number,
    start_from_setup,
    start_game,
    start_timer,
)

GAME_DATA_MARKERS = (b"polka", b"pink", b'"move"', b"any_partner", b'"ran"')


def assert_erased(board):
    stored_bytes = read_state_bytes(board)
    assert [marker for marker in GAME_DATA_MARKERS if marker in stored_bytes] == []
    assert not board.daemon.engine.context.stored.settings
    assert not board.daemon.engine.context.stored.marks


def test_full_game_is_won_and_erased(board):
    assert not board.is_text_displayed("Red Polka Dots")
    open_setup(board)
    start_from_setup(board)
    assert b"polka" in read_state_bytes(board)
    while board.screen_name != "PolkaGameOverScreen":
        advance_game(board)

    winner = get_game(board).outcome.winner
    assert len(get_game(board).players[winner].rungs) == 8
    assert board.is_text_displayed(f"Player {winner + 1}")
    assert board.is_text_displayed("and erased")
    assert_erased(board)
    board.cut_power()
    assert board.screen_name == "HomeScreen"


def test_default_moves_and_consent_finish_game(board):
    start_game(board, ladder=["AB", "CD"])
    for _ in range(300):
        if board.screen_name == "PolkaGameOverScreen":
            break
        if board.screen_name == "PolkaMoveScreen":
            board.press_button(RED)
        else:
            advance_game(board)
    assert get_game(board).outcome.winner is not None


def test_setup_options_are_applied_to_game(board):
    open_setup(board)
    set_number(board, "Players", 1)
    set_number(board, "Rungs", -5)
    board.select_rows("Colours", "Player 2", "Done", "Start the game")
    assert board.view.notice == "Only one colour"
    board.select_rows("Partners", "Start the game")
    assert board.is_text_displayed("No is fine")
    board.press_button(BACK)

    setup = get_game(board).setup
    assert setup.colours == (Colour.PINK,) * 3
    assert (setup.any_partner, setup.ladder) == (True, ("AB", "CD", "EF"))


def test_rematch_keeps_setup_with_new_seed(board):
    start_game(board, make_legal_move_predicate(polka.Finale), players=4, ladder=["AB"], seed=77)
    before = get_game(board).setup
    board.press_button(RED)
    board.press_button(RED)
    board.select_rows("Rematch")
    after = get_game(board).setup
    assert (after.players, after.ladder, get_game(board).moves_played) == (4, ("AB",), 0)
    assert after.seed != before.seed


@pytest.mark.parametrize("ending", ["menu", "leaving", "another game"])
def test_abandoned_game_is_erased(board, ending):
    start_timer(board, players=2, colours=["pink", "blue"], any_partner=False)
    board.advance_clock(9)
    assert all(marker in read_state_bytes(board) for marker in GAME_DATA_MARKERS)
    if ending == "another game":
        board.cut_power()
        board.select_rows("New game")
        board.press_button(RED)
        board.select_rows("Activity", "Start the game")
        assert [marker for marker in GAME_DATA_MARKERS if marker in read_state_bytes(board)] == []
        assert history.get_record(board.state_dir, None).header["game"] == "activity"
        return
    board.press_button(BACK)
    board.select_from_menu(
        *(["End the game"] if ending == "menu" else ["Leave the game", "Player 2"])
    )
    board.press_button(RED)
    assert board.is_text_displayed("Pick a game" if ending == "menu" else "No winner")
    assert_erased(board)


def test_interrupted_game_can_be_erased_while_locked(board):
    start_timer(board)
    board.cut_power()
    board.select_from_menu("End the game")
    board.press_button(RED)
    assert board.is_text_displayed("Pick a game")
    assert not board.daemon.engine.context.unlocked
    assert_erased(board)


def test_game_continues_after_one_player_leaves(board):
    start_game(board, players=4)
    board.select_from_menu("Leave the game", "Player 1")
    assert board.is_text_displayed("No penalty. The rest play on.")
    board.press_button(RED)
    board.press_button(BACK)
    assert board.view.notice == "Leaving cannot be undone"
    board.press_button(RED)
    assert (get_game(board).players[0].left, get_game(board).turn) == (True, 1)


def test_dial_offers_exactly_legal_moves(board):
    start_game(board, make_phase_predicate(Phase.ACT))
    play_move(board, polka.Take)
    offered = []
    for _ in get_selectable_moves(get_game(board)):
        offered.append(board.daemon.engine.screen.move)
        board.turn_dial(1)
    assert {*offered, polka.Leave(0)} == set(polka.legal_moves(get_game(board)))
    assert polka.Take(0) not in offered


def test_draw_cannot_be_undone(board):
    start_game(board, make_phase_predicate(Phase.ACT))
    board.press_button(BACK)
    assert board.view.notice == "Nothing to undo. Hold back for the menu"
    play_move(board, polka.Take)
    state_after_draw = get_game(board)
    board.press_button(BACK)
    assert (board.view.notice, get_game(board)) == ("A drawn card stays drawn", state_after_draw)


def test_back_reverts_trade_steps_and_undoes_completed_trade(board):
    start_game(board, make_legal_move_predicate(polka.Trade))
    before = get_game(board)
    for move_type in (polka.Trade, polka.Ask, polka.Pick):
        play_move(board, move_type)
    for _ in range(3):
        board.press_button(BACK)
    assert get_game(board) == before

    for move_type in (polka.Trade, polka.Ask, polka.Pick, polka.Pick):
        play_move(board, move_type)
    confirm_consent(board)
    assert get_game(board).players != before.players
    board.press_button(BACK)
    assert board.is_text_displayed("Undo this?")
    board.press_button(RED)
    assert (get_game(board).players, board.screen_name) == (before.players, "ConsentScreen")
    assert board.load_record().lines[-1]["move"] == "pick"


def test_game_resumes_after_power_loss_and_unlock(board):
    start_game(board, lambda game: game.turns_played == 9)
    before = get_game(board)
    board.cut_power()
    board.press_button(RED)
    board.select_rows("Yes, 18 or over")
    assert get_game(board) == before


def test_strip_and_held_dial_display_ladder(board):
    start_game(board, lambda game: game.players[game.turn].rungs == {1, 2} and not game.set_in_play)
    assert set(board.get_lit_pieces()) == {0, 1, *get_rung_positions(1), *get_rung_positions(2)}
    with board.hold_button(DIAL):
        assert board.is_text_displayed("Stages and rungs")
    board.press_button(BLUE)
    assert board.view.notice == "Play with the dial and red"


def test_locking_after_game_over_hides_game(board):
    start_game(board, players=2)
    board.select_from_menu("Leave the game", "Player 1")
    board.press_button(RED)
    assert board.is_text_displayed("No winner")
    board.select_from_menu("Adult content")
    board.advance_clock(3)
    assert not board.is_text_displayed("No winner")
    board.press_button(RED)
    assert board.screen_name == "HomeScreen"


def start_game_with_hands(board, *hands):
    """Start a game with player 0 to act. Each of `hands` is (symbol count, dot count)."""
    start_game(board, players=len(hands), any_partner=True)
    engine, card = board.daemon.engine, polka.Card("A", Colour.PINK)
    match = engine.screen.match
    players = tuple(
        player._replace(symbols=(card,) * symbols, dots=dots, finales=())
        for player, (symbols, dots) in zip(match.game.players, hands, strict=True)
    )
    match = replace(match, game=replace(match.game, players=players, turn=0))
    board.daemon.engine = engine.apply_transition(create_selection_screen(match))


def test_trade_can_be_cancelled_if_every_card_exceeds_symbol_limit(board):
    start_game_with_hands(board, (6, 1), (3, 0))
    for move in (polka.Trade, polka.Ask, polka.Pick(0, polka.DOT)):
        play_move(board, move)
    assert board.is_text_displayed("Six symbols at most")
    board.press_button(RED)
    assert (get_game(board).phase, get_game(board).done) == (Phase.ACT, frozenset())


def test_trade_can_be_cancelled_after_last_eligible_partner_leaves(board):
    start_game_with_hands(board, (3, 0), (3, 0), (0, 0))
    play_move(board, polka.Trade)
    board.select_from_menu("Leave the game", "Player 2")
    board.press_button(RED)
    assert get_game(board).players[1].left
    board.press_button(RED)
    assert board.is_text_displayed("Nobody to ask")
    board.press_button(RED)
    assert get_game(board).phase is Phase.ACT
