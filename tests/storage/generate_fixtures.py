"""Generates the journal, deck and backup fixtures of the current versions from one party.

Usage: python -m tests.storage.generate_fixtures

Once a version is released, its fixtures must never be regenerated.

Ann, Bob and Cy join by phone, beside a TV, and one child is added on the board. Blue wins one game
with two drawings and one vote. Bob has one undealt term, and a second game has begun.
"""

import shutil
import tempfile
from pathlib import Path

from firmware_host.decks.cards import Deck, Labels, Term
from firmware_host.games.activity import LISTING
from firmware_host.rules.track import Mode
from firmware_host.storage import archive, database, deck_store, schema
from firmware_host.storage.backup import create_backup
from tests.board import BLUE, ORANGE, BoardHarness
from tests.web.party.harness import PartyHarness
from tests.web.party.test_ending import cast_vote, play_drawing_game

FIXTURES_DIR = Path(__file__).parent / "fixtures"
CONFIG = b"[strip]\nbrightness = 0.25\n"
DOG = Term("dog", Mode.MIME, None, "Barks", (("de", "Hund"), ("en", "dog")), "🐕")
PETS = Deck(
    "Pets",
    red=((DOG._replace(labels=Labels(1, "animals", 4)),), (Term("goldfish", split=4),)),
    grey=((Term("cat", Mode.DRAW), Term("newt", Mode.EXPLAIN), Term("hen", Mode.MIME)),),
)


def write_fixtures(output_directory):
    LISTING.load()  # registers the renderers
    with (
        tempfile.TemporaryDirectory() as directory,
        BoardHarness(Path(directory)) as board,
        PartyHarness(board.power_on()) as party,
    ):
        ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
        cy = party.create_guest("Cy", BLUE)
        party.create_tv_client()
        play_drawing_game(board, ann, bob)
        assert cast_vote(cy, 0) == ""
        board.start_game()
        assert bob.send_command({"type": "add_term", "text": "Quokka disco"}) == ""
        board.select_from_menu("Children", "Add a child: Orange", "Done")
        with database.open_for_reading(board.state_dir) as db:
            statements = [
                f"PRAGMA application_id = {schema.APPLICATION_ID};",
                f"PRAGMA user_version = {schema.get_version(db)};",
                *db.iterdump(),
            ]
        journal_path = output_directory / f"journal-{len(schema.MIGRATIONS)}.sql"
        journal_path.write_text("\n".join(statements) + "\n", encoding="utf-8")
        deck_store.DeckStore(board.state_dir).add_deck(PETS)
        decks_directory = output_directory / f"deck-store-{deck_store.FORMAT_VERSION}"
        shutil.copytree(board.state_dir / "decks", decks_directory, dirs_exist_ok=True)
        backup_path = output_directory / f"backup-{archive.FORMAT_VERSION}.zip"
        create_backup(board.state_dir, backup_path, CONFIG, force=True)


if __name__ == "__main__":
    write_fixtures(FIXTURES_DIR)
