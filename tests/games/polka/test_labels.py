"""The user's label file."""

import re
from pathlib import Path

import pytest

from firmware_host.games.polka.labels import LABEL_SCHEMA, load_user_labels
from firmware_host.rules.polka import Phase
from firmware_host.util.errors import InputError
from tests.board import RED, create_context
from tests.games.polka.helpers import (
    make_phase_predicate,
    open_setup,
    read_state_bytes,
    start_from_setup,
    start_game,
    write_labels,
)

MANUAL_PATH = Path(__file__).parents[3] / "docs" / "games" / "polka.md"


def read_labels(board):
    labels = load_user_labels(create_context(board.state_dir))
    if labels.error:
        raise labels.error
    return labels.texts


def test_labels_are_displayed_and_not_journalled(board):
    write_labels(board, '[players]\n1 = "Zoë"\n2 = "Kim"')
    open_setup(board)
    start_from_setup(board)
    assert board.is_text_displayed("Zoë (pink)")
    board.cut_power()
    board.press_button(RED)
    board.select_rows("Yes, 18 or over")
    assert board.is_text_displayed("Zoë (pink)")
    assert read_state_bytes(board).count(b"Kim") == 1  # only in the label file


def test_setup_can_disable_user_labels(board):
    write_labels(board, '[players]\n1 = "Zoë"')
    open_setup(board)
    board.select_rows("Labels")
    start_from_setup(board)
    assert board.is_text_displayed("Player 1 (pink)")


def test_consent_screen_displays_rung_label(board):
    write_labels(board, '[rungs]\n1 = "Waltz"')
    start_game(board, make_phase_predicate(Phase.CONSENT), labels=True)
    assert board.is_text_displayed("Waltz")


def test_invalid_file_displays_error_and_can_be_reloaded(board):
    write_labels(board, '\n[rung]\n1 = "Waltz"')
    open_setup(board)
    board.select_rows("Labels")
    assert board.is_text_displayed("line 2")
    assert board.is_text_displayed('did you mean "rungs"?')
    write_labels(board, '[rungs]\n1 = "Waltz"')
    board.press_button(RED)
    assert ("Labels", "your own") in board.view.oled_view.picture.rows


def test_manual_example_is_valid(board):
    write_labels(board, re.search(r"```toml\n(.*?)```", MANUAL_PATH.read_text("utf-8"), re.S)[1])
    assert set(read_labels(board)) == set(LABEL_SCHEMA)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_common_encodings_and_crlf_are_accepted(board, encoding):
    write_labels(board, '[rungs]\r\n1 = " Cafe\u0301  crème"\r\n2 = ""\r\n'.encode(encoding))
    assert read_labels(board) == {"rungs": {"1": "Café crème"}}


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ('[rungs]\n9 = "x"', 2, 'unknown key "9"; there are 1, 2'),
        ('[symbols]\na = "x"', 2, 'did you mean "A"?'),
        ("[rungs]\n\n1 = 5", 3, "text in quotes"),
        ("[rungs]\n1 = Waltz", 2, "not valid TOML"),
        ('A = "x"', 1, "needs a [section]"),
        ('[rungs]\n1 = "\\u001b[2J"', 2, "control characters"),
        (f'[players]\n1 = "{"x" * 13}"', 2, "13 characters, and the most is 12"),
        pytest.param("#" * 70_000, None, "at most 64 KiB", id="huge"),
        pytest.param("a = " + "[" * 5000, 1, "nested", id="deep"),
    ],
)
def test_error_names_file_line_and_cause(board, content, line, cause):
    write_labels(board, content)
    with pytest.raises(InputError) as exc_info:
        read_labels(board)
    assert (exc_info.value.file.name, exc_info.value.line) == ("polka.toml", line)
    assert cause in exc_info.value.cause


def test_directory_is_rejected_as_label_file(board):
    (board.state_dir / "labels" / "polka.toml").mkdir(parents=True)
    with pytest.raises(InputError, match="not a plain file"):
        read_labels(board)
