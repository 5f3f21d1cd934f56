"""The host's deck list marks the decks that cannot be played."""

import pytest

from firmware_host.storage.deck_store import get_deck_file_name


@pytest.mark.parametrize(
    ("remaining_bytes", "expected_row"),
    [
        (slice(None), ("Pets", False)),
        (slice(-5), ("Pets", True)),
        (slice(5), ("A deck that cannot be read", True)),
    ],
    ids=["intact", "truncated cards", "truncated header"],
)
def test_damaged_deck_is_marked(board, host, remaining_bytes, expected_row):
    assert host.add_deck("watchdog\ngoldfish", name="Pets") == ""
    (board.state_dir / "deck-copies" / get_deck_file_name("Pets")).unlink()
    path = board.state_dir / "decks" / get_deck_file_name("Pets")
    path.write_bytes(path.read_bytes()[remaining_bytes])
    user_decks = [deck for deck in host.get_json("decks") if deck["is_user_deck"]]
    assert [(deck["title"], deck["is_damaged"]) for deck in user_decks] == [expected_row]
