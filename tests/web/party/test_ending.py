"""The end of a game on phones and the TV: voting, rematch and album access."""

import json
from pathlib import Path

import pytest

from firmware_host.engine.commands.host import ResetParty
from firmware_host.engine.journal_entries import AttachmentSaved
from firmware_host.engine.party.participants import assign_seats
from firmware_host.engine.party.people import Person
from firmware_host.engine.party.tally import compute_tally
from firmware_host.engine.screen import SetAdultUnlocked
from firmware_host.rules import tickle as tickle_rules
from tests.board import BACK, BLUE, ORANGE, RED
from tests.games.statues.helpers import start_game_with_hands, take_turn
from tests.games.tickle import helpers as tickle
from tests.web.party.harness import find_accessibility_violations

STROKE = [[100, 100, 0, 1, 0], [900, 500, 1]]
SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
SMALL_TV = {"viewport": {"width": 960, "height": 540}, "reduced_motion": "reduce"}
NO_ALBUM = 404, "There is no album to save."


@pytest.fixture
def guests(party):
    return (
        party.create_guest("Ann", BLUE),
        party.create_guest("Bob", ORANGE),
        party.create_guest("Cy", BLUE),
    )


def play_drawing_game(board, ann, bob, **header):
    """Ann and Bob draw on their phones, and then Cy wins for Blue on paper."""
    board.start_game(positions=[29, 20], track=["grey-draw"] * 32, **header)
    for artist, team in ((ann, BLUE), (bob, ORANGE), (None, BLUE)):
        board.prepare_turn()
        board.press_button(RED)
        assert artist is None or artist.send_command({"type": "draw", "ink": STROKE}) == ""
        board.advance_clock(5)
        board.press_button(team)
        ann.wait_for_sync()
        board.press_button(RED)
        board.press_button(RED)
    assert board.screen_name == "WinScreen"


def apply_effect(board, effect):
    engine = board.daemon.engine
    board.daemon.engine = engine.apply_transition(engine.screen.with_effects(effect))
    board.advance_clock(1.1)


def get_gallery_column(guest, key):
    return [row[key] for row in guest.page["ending"]["gallery"]["rows"]]


def cast_vote(guest, index):
    return guest.send_action(f"vote:{get_gallery_column(guest, 'id')[index]}")


def read_from_tv(tv, selector, expression="element.textContent"):
    """Advance the TV's clock until a scene matches `selector`; return `expression` per match."""
    script = f"(elements) => elements.map((element) => {expression})"
    for _scene in range(20):
        if values := tv.eval_on_selector_all(selector, script):
            return values
        tv.clock.fast_forward(10_000)
    return []


def test_one_vote_per_guest_excludes_own_drawing_and_album_shows_favourite(board, guests):
    ann, bob, cy = guests
    play_drawing_game(board, ann, bob)
    by_ann, by_bob, _on_paper = get_gallery_column(ann, "id")
    assert json.loads(cy.fetch_path("GET", "/album/drawings")[1]) == {
        by_ann: STROKE,
        by_bob: STROKE,
    }
    assert "Favourite" not in cy.fetch_path("GET", "/album")[1]
    assert cast_vote(ann, 0) == "You cannot do that now"
    for invalid_id in (None, "", [], "drawing-999"):
        assert ann.send_action(f"vote:{invalid_id}") == "You cannot do that now"
    assert (
        cast_vote(cy, 0)
        == cast_vote(cy, 0)
        == cast_vote(cy, 1)
        == cast_vote(ann, 1)
        == cast_vote(bob, 0)
        == ""
    )
    assert cy.page["own"]["vote"] == by_bob

    for button in (BACK, RED, RED, RED):  # undo the win, then confirm it again
        board.press_button(button)
    assert get_gallery_column(ann, "favourite") == ["", "Favourite: 2 votes", ""]
    album = cy.fetch_path("GET", "/album")[1]
    assert album.count('<svg class="sheet"') == 2
    assert 'Bob</bdi></span><p class="ribbon">Favourite: 2 votes' in album
    board.turn_dial(-1)
    assert board.is_text_displayed("Favourite drawing")
    assert board.is_text_displayed("Bob")


def test_rematch_requires_two_guests_and_album_stays_available(board, guests):
    ann, bob, cy = guests
    play_drawing_game(board, ann, bob)
    cast_vote(cy, 0)
    assert bob.send_action("request_rematch") == bob.send_action("request_rematch") == ""
    assert bob.page["actions"][0]["label"] == "Rematch: waiting for another player"
    assert board.screen_name == "WinScreen"
    assert ann.page["actions"][0]["label"] == "Start the rematch"
    assert ann.send_action("request_rematch") == ""
    assert board.game.positions == (0, 0)
    assert "votes" not in board.load_record().header
    assert cy.wait_for_sync()["lobby"]["has_album"]
    assert "<h1>Blue wins!</h1>" in cy.fetch_path("GET", "/album")[1]


def test_tally_tracks_people_across_teams(board, guests):
    ann, bob, cy = guests
    play_drawing_game(board, ann, bob)
    assert ann.page["ending"]["tally"] is None
    assert cy.take_seat("Cy", ORANGE) == ""
    assert ann.page["detail"] == "Ann, Cy"
    play_drawing_game(board, ann, bob)
    people = ann.page["ending"]["tally"]["people"]
    assert people == [{"name": "Ann", "wins": 2}, {"name": "Cy", "wins": 1}]


def test_watcher_can_vote_but_cannot_request_rematch(board, party, guests):
    ann, bob, _cy = guests
    dee = party.create_guest("Dee", None)
    play_drawing_game(board, ann, bob)
    assert cast_vote(dee, 1) == ""
    assert get_gallery_column(ann, "favourite") == ["", "Favourite: 1 vote", ""]
    assert dee.page["own"]["vote"] == get_gallery_column(dee, "id")[1]
    assert "request_rematch" not in [action["id"] for action in dee.page["actions"]]
    assert dee.send_action("request_rematch") == "You cannot do that now"


def test_other_games_update_tally_and_keep_album(board, party, guests):
    ann, bob, _cy = guests
    tv = party.create_tv_client()
    play_drawing_game(board, ann, bob)
    start_game_with_hands(board, "Ares statue", ["Ares piece 2"], ["Apollo piece 1"])
    assert ann.take_seat("Ann", 0) == ""
    take_turn(board, shout=True)
    assert tv.wait_for_sync()["party"]["tally"] == "Wins tonight: Ann\xa02, Cy\xa01"

    tickle.start_game(board)
    assert bob.take_seat("Bob", 0) == ann.take_seat("Ann", 1) == ""
    engine = board.daemon.engine
    match = engine.screen.match
    while not match.game.outcome:
        match = match.apply_line(tickle_rules.to_line(tickle_rules.bot_move(match.game)))
    board.daemon.engine = engine.apply_transition(match.flow.get_screen(match, engine.context))
    state = board.daemon.engine.context.party
    games, teams, people = compute_tally(state.tally, state.people)
    assert (games, teams) == (3, [(BLUE, 1), (ORANGE, 0)])
    wins = [{"Ann": 2, "Cy": 1, "Bob": 1}, {"Ann": 3, "Cy": 1}]
    assert dict(people) == wins[match.game.outcome.winner]
    assert "<h1>Blue wins!</h1>" in bob.fetch_path("GET", "/album")[1]


def test_album_requires_joined_guest_and_won_game(board, party, guests):
    ann, bob, _cy = guests
    board.start_game()
    assert ann.fetch_path("GET", "/album") == NO_ALBUM
    play_drawing_game(board, ann, bob)
    assert party.create_guest("Dee", None).fetch_path("GET", "/album")[0] == 200
    assert party.create_anonymous_client().fetch_path("GET", "/album")[0] == 403


def test_removing_all_guests_clears_album_and_results(board, party, guests):
    play_drawing_game(board, *guests[:2])
    party.run_command(ResetParty())
    zed = party.create_guest("Zed", BLUE)
    assert zed.fetch_path("GET", "/album") == zed.fetch_path("GET", "/album/drawings") == NO_ALBUM
    assert "Ann" not in zed.received


def test_corrupt_drawing_is_omitted_from_album(board, guests):
    ann, bob, _cy = guests
    play_drawing_game(board, ann, bob)
    apply_effect(board, AttachmentSaved(get_gallery_column(ann, "id")[0], b"ink1 and no more"))
    assert ann.fetch_path("GET", "/album")[1].count('<svg class="sheet"') == 1


@pytest.mark.parametrize("path", ["/album", "/album/drawings"])
def test_adult_album_requires_participant_and_unlocked_board(board, party, guests, path):
    ann, bob, kid = guests
    tv = party.create_tv_client()
    ids = {person.name: person.id for person in board.daemon.engine.context.party.people.members}
    adults = assign_seats([(Person(ids["Ann"], "Ann"), BLUE), (Person(ids["Bob"], "Bob"), ORANGE)])
    apply_effect(board, SetAdultUnlocked(True))
    play_drawing_game(board, ann, bob, adult=True, **adults.to_header())
    assert ann.fetch_path("GET", path)[0] == 200
    assert tv.fetch_path("GET", path)[0] == (404 if path == "/album" else 200)
    former_tv = party.create_tv_client()
    former_tv.disconnect_socket()
    assert former_tv.connect_socket().fetch_path("GET", path) == NO_ALBUM
    assert kid.fetch_path("GET", path) == NO_ALBUM
    assert not kid.wait_for_sync()["lobby"]["has_album"]
    apply_effect(board, SetAdultUnlocked(False))
    assert ann.fetch_path("GET", path) == tv.fetch_path("GET", path) == NO_ALBUM

    apply_effect(board, SetAdultUnlocked(True))
    board.start_game()
    assert ann.fetch_path("GET", path)[0] == 200
    assert kid.fetch_path("GET", path) == tv.fetch_path("GET", path) == NO_ALBUM


def test_results_page_in_browser(board, party, browser, guests):
    ann, bob, _cy = guests
    tv = party.open_tv(browser, SMALL_TV)
    dee = party.open_phone(browser, "<i>Dee", ORANGE, SMALL_PHONE)
    tv.clock.install()
    with tv.expect_response("**/album/drawings"):
        play_drawing_game(board, ann, bob)
    party.wait_until_idle()
    assert tv.inner_text(".members") == "Ann, Cy"
    assert sorted(read_from_tv(tv, ".award bdi")) == ["<i>Dee", "Ann", "Bob", "Cy"]
    assert dee.inner_text(".mine bdi") == "<i>Dee"

    dee.locator(".gallery button").first.click()
    party.wait_until_idle()
    assert read_from_tv(tv, ".plaque .favourite") == ["Favourite: 1 vote"]
    assert read_from_tv(tv, ".easel .sheet path", "element.getAttribute('d')") == [
        "M100 100h0L900 500"
    ]
    assert find_accessibility_violations(dee) == []

    with dee.expect_download() as download:
        dee.click(".farewells a")
    assert download.value.suggested_filename == "partyboard-1.html"
    assert "&lt;i&gt;Dee" in Path(download.value.path()).read_text()
    assert ann.send_action("request_rematch") == ""
    dee.get_by_role("button", name="Start the rematch", exact=True).click()
    party.wait_until_idle()
    assert tv.locator(".recap").count() == dee.locator(".recap").count() == 0
    assert party.console_errors == []
