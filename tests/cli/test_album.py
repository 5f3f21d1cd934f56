"""`partyboard history export --format html`."""

import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest

from firmware_host.engine.journal_entries import GameStarted, MovePlayed
from firmware_host.storage import history
from firmware_host.storage.backup import restore_backup
from firmware_host.web.album.builder import build_album
from tests.storage import helpers

TESTS_DIRECTORY = Path(__file__).parents[1]
HTML_INJECTION = '"><script src=//x></script>&amp; Åsa 🎈'


class ParsedPage(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, text):
        self.texts.append(text)


@pytest.fixture
def state_dir(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def partyboard(monkeypatch, capsys, state_dir):
    run = helpers.create_cli_runner(monkeypatch, capsys)
    return lambda *arguments, **options: run(*arguments, "--state-dir", state_dir, **options)


@pytest.fixture
def export(partyboard):
    return lambda *arguments, **options: partyboard(
        "history", "export", *arguments, "--format", "html", **options
    )


def make_won_game(term="kite", **header):
    started = GameStarted({"game": "activity", "teams": 2, "positions": [32, 0], **header})
    return started, MovePlayed(
        {"guesser": 0, "seconds": 4, "mode": "mime", "term": term, "author": term}
    )


def test_first_release_games_export_albums(state_dir, export):
    restore_backup(state_dir, TESTS_DIRECTORY / "storage/fixtures/backup-1.zip")
    lines = history.get_record(state_dir, 1).lines
    won, unfinished = ParsedPage(export("1").out), ParsedPage(export("2").out)
    assert {line["term"] for line in lines} <= set(won.texts)
    assert won.tags.count("tr") == 1 + len(lines)
    assert {"Blue wins!", "Fastest guess"} <= set(won.texts)
    assert "An unfinished game" in unfinished.texts
    assert export().out == export("3").out != ""


def test_first_release_last_round_winners_match_history(state_dir, export):
    state_dir.mkdir()
    with closing(sqlite3.connect(state_dir / "journal.db")) as db:
        db.executescript(
            (TESTS_DIRECTORY / "games/activity/first-release-last-rounds.sql").read_text()
        )
    for game in history.list_games(state_dir):
        headline = game.standing.replace(" won", " wins!").replace(
            "unfinished", "An unfinished game"
        )
        assert f"<h1>{headline}</h1>" in export(str(game.id)).out


def test_names_and_terms_are_escaped_and_no_resource_is_fetched(state_dir, export):
    people = [{"id": "a", "name": HTML_INJECTION, "seat": 0}]
    helpers.write_entries(
        state_dir,
        *make_won_game(HTML_INJECTION, people=people, team_names=[HTML_INJECTION, HTML_INJECTION]),
    )
    page = export().out
    parsed = ParsedPage(page)
    assert page.isascii()
    assert f"{HTML_INJECTION} wins!" in parsed.texts
    assert HTML_INJECTION in parsed.texts
    assert f"Pantomime · Written by {HTML_INJECTION}" in parsed.texts
    assert "script" not in parsed.tags
    assert not parsed.attributes & {"src", "href"}
    assert page.count("url(") == page.count("url(data:")


def test_picture_card_shows_image_and_translated_term(state_dir):
    started, move = make_won_game("Spritze")
    card = {"picture": "💉", "as_written": "Syringe"}
    helpers.write_entries(state_dir, started, MovePlayed({**move.line, **card}))
    page = build_album(state_dir, history.list_games(state_dir)[0], "uk")
    assert page.count('<img src="data:image/png;base64,iVBOR') == 1
    assert "img-src data:" in page
    assert "Шприц" in ParsedPage(page).texts


def test_adult_album_requires_flag_and_pin(state_dir, partyboard, export):
    helpers.write_entries(state_dir, *make_won_game("BLUSH", adult=True))
    rejected = export()
    assert (rejected.status, rejected.out) == (2, "")
    assert "needs --adult" in rejected.err
    assert partyboard("pin", "set", stdin_text="0042\n").status == 0
    assert export("--adult", stdin_text="0043\n").out == ""
    assert "BLUSH" in export("--adult", stdin_text="0042\n").out


def test_album_uses_requested_language(state_dir, export):
    helpers.write_entries(state_dir, *make_won_game())
    swedish = export("--language", "sv").out
    assert '<html lang="sv">' in swedish
    assert "Blå" in ParsedPage(swedish).texts


def test_game_without_report_lists_players(state_dir, export):
    people = [{"id": "a", "name": "Ann", "seat": 1}]
    helpers.write_entries(
        state_dir, GameStarted({"game": "tickle", "players": 2, "seed": 1, "people": people})
    )
    assert {"An unfinished game", "Blue", "Ann"} <= set(ParsedPage(export().out).texts)


@pytest.mark.parametrize(
    ("header", "cause"),
    [({"game": "activity", "teams": 9}, "cannot be scored"), ({"game": "dare"}, "has no album")],
)
def test_game_without_album_reports_cause(state_dir, export, header, cause):
    helpers.write_entries(state_dir, GameStarted(header))
    result = export("--adult")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
