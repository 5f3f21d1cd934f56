"""The lobby determines the line-up, and people persist across a power cut."""

import pytest

from firmware_host.cli import main
from firmware_host.engine.commands.host import ResetParty
from firmware_host.engine.settings import BoardSettings
from firmware_host.storage import history, records
from tests.board import BLUE, ORANGE, PINK, RED, WHITE
from tests.games.polka.helpers import read_state_bytes
from tests.games.tickle import helpers as tickle
from tests.web.host.helpers import UNLOCK_MENU_PATH, HostClient
from tests.web.party.turn_helpers import (
    DRAWING_SPACE,
    EXPLAINING_SPACE,
    get_button_keys,
    peek_card,
    perform_action,
    start_turn,
)


@pytest.fixture
def host(party):
    host = HostClient(party)
    assert host.request_host_role()
    return host


def get_team_members(guest):
    return [seat["member_names"] for seat in guest.wait_for_sync()["party"]["seats"]]


def test_start_builds_teams_from_lobby(board, party):
    guests = [
        party.create_guest(name, team) for name, team in zip("ABCD", (1, 3, 3, 3), strict=True)
    ]
    watcher = party.create_guest("Wes", None)
    board.select_rows("Activity", "Start the game")
    assert (board.game.teams, board.game.turn, board.game.players[PINK]) == ((ORANGE, PINK), 1, 3)
    assert [guest.wait_for_sync()["identity"]["seat"] for guest in guests] == [
        ORANGE,
        PINK,
        PINK,
        PINK,
    ]
    assert watcher.page["turn"]["presenter"] == "A presents"
    assert watcher.state["party"]["spectator_names"] == ["Wes"]
    assert watcher.send_action("red")


def test_three_players_get_individual_seats_and_four_form_teams(board, party, host):
    ann, *_ = (party.create_guest(name, team) for name, team in zip("ABC", (0, 0, 1), strict=True))
    host.start_activity("Line-up", "3 players")
    assert (board.game.three_players, get_team_members(ann)) == (True, [["A"], ["C"], ["B"]])
    party.create_guest("D", ORANGE)
    host.start_activity()
    assert (board.game.three_players, get_team_members(ann)) == (False, [["A", "B"], ["C", "D"]])


def test_host_adds_moves_and_shuffles_people(board, party, host):
    ann = party.create_guest("Ann", BLUE)
    _bob = party.create_guest("Bob", BLUE)
    _wes = party.create_guest("Wes", None)
    for name in ("Gran", "Tim", "Zoe"):
        assert host.send_command("add_person", name=name, team=WHITE) == ""
    assert "is here already" in host.send_command("add_person", name="gran\ufe0f", team=None)
    assert "$.body.team" in host.send_command("add_person", name="Max", team=True)
    assert "$.body.team_count" in host.send_command("shuffle_teams", team_count=5)
    assert host.send_command("shuffle_teams", team_count=2) == ""
    blue, orange, white, _pink = get_team_members(ann)
    assert (len(blue), len(orange), white) == (3, 2, [])
    assert ("Ann" in blue) != ("Bob" in blue)

    board.start_game(positions=[DRAWING_SPACE, 0])
    assert "is over" in host.send_command("shuffle_teams", team_count=2)
    (wes,) = (row["id"] for row in host.guests if row["name"] == "Wes")
    assert host.send_command("move_person", id=wes, team=PINK) == "Pink is not in this game."
    assert host.send_command("move_person", id=wes, team=ORANGE) == ""
    assert get_team_members(ann) == [blue, [*orange, "Wes"]]


def test_person_added_by_host_gets_phone_after_host_approval(party, host):
    host.send_command("add_person", name="Gran", team=ORANGE)
    phone = party.create_anonymous_client().join_party().connect_socket()
    assert "a yes from the host" in phone.send_command({"type": "assume_identity", "name": "gran"})
    (approval_request,) = host.approvals["incoming"]
    assert (
        host.send_command("answer_request", request_id=approval_request["id"], approved=True) == ""
    )
    assert phone.wait_for_sync()["identity"] == {"name": "Gran", "seat": ORANGE}


@pytest.mark.parametrize("names", [["Owls", "owls\ufe0f"], ["white"], ["", "Blue\u200d"]])
def test_duplicate_team_names_are_rejected(host, names):
    assert "must differ" in host.change_settings(team_names=names)


def test_individual_seat_is_not_inherited_from_team(board, party):
    ann = party.create_guest("Ann", ORANGE)
    tickle.start_game(board)
    assert ann.wait_for_sync()["identity"]["seat"] is None
    assert ann.take_seat("Ann", 0) == ""
    assert ann.page["sides"][0]["name"] == "Ann"
    board.start_game()
    assert ann.wait_for_sync()["identity"]["seat"] == ORANGE


def test_stale_lobby_team_selection_does_not_take_game_seat(board, party):
    ann = party.create_guest("Ann", ORANGE)
    tickle.start_game(board)
    assert ann.send_command(
        {"type": "take_seat", "seat": 0, "name": "Ann", "expected_seating": "teams"}
    ).startswith("The seats have changed")


@pytest.mark.parametrize("card_shown", [False, True])
def test_power_cut_restores_guests_and_presenter(board, party, card_shown):
    tv = party.create_tv_client()
    ann, bob, cy = (party.create_guest(name, BLUE) for name in ("Ann", "Bob", "Cy"))
    board.start_game(positions=[DRAWING_SPACE, EXPLAINING_SPACE])
    perform_action(bob, "present")
    card = peek_card(bob) if card_shown else None
    party.cut_power()
    board.press_button(RED)
    assert tv.connect_socket("tv").page["turn"]["presenter"] == "Bob presents"
    assert peek_card(ann.connect_socket()) is None
    assert peek_card(bob.connect_socket())
    assert card in (None, peek_card(bob))
    assert cy.connect_socket().state["identity"] == {"name": "Cy", "seat": BLUE}
    assert bob.cookies["partyboard-guest"].value.encode() not in read_state_bytes(board)

    for _ in range(2):
        board.play_turn(board.game.turn)
        party.cut_power()
        board.press_button(RED)
    assert tv.connect_socket("tv").page["turn"]["presenter"] == "Cy presents"


@pytest.mark.parametrize(
    "ending", ["Switch phones off", "Power off", "End the game", "remove_all_guests"]
)
def test_people_are_erased_only_when_host_removes_them(board, party, ending):
    party.create_guest("Zebedee", None)
    board.start_game()
    if ending == "remove_all_guests":
        party.run_command(ResetParty())
    else:
        board.select_from_menu(ending)
        board.press_button(RED)
    party.cut_power()
    assert party.phones.enabled == (ending != "Switch phones off")
    assert bool(board.daemon.engine.context.party.people.members) == (ending != "remove_all_guests")
    assert "Zebedee" not in str(history.read_settings(board.state_dir))


def test_results_use_team_and_person_names(board, party, host, tmp_path, capsys):
    host.change_settings(team_names=["Owls"])
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", BLUE)
    board.start_game(positions=[32, 0])
    board.prepare_turn()
    start_turn(ann)
    perform_action(bob, "buzz")
    for key in ("team:0", "next"):
        perform_action(ann, key)
    assert bob.take_seat("Bob", ORANGE) == ""
    assert (ann.page["headline"], ann.page["detail"]) == ("Owls wins!", "Ann, Bob")
    assert board.is_text_displayed("Ann, Bob")
    assert get_button_keys(ann) == []

    (game,) = host.get_json("history")["games"]
    assert (game["standing"], game["teams"]) == ("Owls won (Ann, Bob)", ["Owls", "Orange"])
    assert [row["turn"]["presenter"] for row in host.get_json("history/1/turns")] == ["Ann"]
    (tmp_path / "game.jsonl").write_text(records.serialize_record(*board.load_record()[:2]))
    assert main(["replay", str(tmp_path / "game.jsonl")]) == 0
    assert "Owls won (Ann, Bob)" in capsys.readouterr().out

    board.advance_clock(1)
    board.press_button(RED)
    board.select_rows("Rematch")
    assert get_team_members(ann) == [["Ann"], ["Bob"]]


def test_lobby_reports_saved_game_after_power_cut(board, party):
    ann = party.create_guest("Ann", BLUE)
    assert ann.state["party"]["next_step_hint"].startswith("Start a game")
    board.start_game()
    party.cut_power()
    assert (
        ann.connect_socket().state["party"]["next_step_hint"]
        == "The game is saved. Go on with it on the board."
    )


def test_name_and_team_changes_before_resume_apply_to_saved_game(board, party):
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    party.cut_power()
    assert (
        bob.connect_socket().send_command(
            {"type": "take_seat", "seat": BLUE, "name": "Robert", "expected_seating": "teams"}
        )
        == ""
    )
    party.create_guest("Bob", ORANGE)
    party.cut_power()
    board.select_rows("Go on with the game")
    assert get_team_members(ann.connect_socket()) == [["Ann", "Robert"], ["Bob"]]


def test_seen_card_still_blocks_seat_change_after_power_cut(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    peek_card(ann)
    party.cut_power()
    assert ann.connect_socket().take_seat("Ann", ORANGE) == "Seats cannot be changed just now."


def test_rename_applies_to_saved_game_without_teams(board, party):
    tickle.start_game(board)
    ann = party.create_guest("Ann", 0)
    party.cut_power()
    assert ann.connect_socket().take_seat("Anna", ORANGE) == ""
    board.select_rows("Go on with the game")
    assert ann.page["sides"][0]["name"] == "Anna"


def win_game(board):
    board.play_turn(BLUE)
    board.press_button(RED)
    assert board.screen_name == "WinScreen"


def start_rematch(board):
    board.advance_clock(1)
    board.press_button(RED)
    board.select_rows("Rematch")


@pytest.mark.parametrize(("initial_team_count", "team_count"), [(2, 3), (3, 2)])
def test_rematch_uses_shuffled_teams(board, party, host, initial_team_count, team_count):
    ann, *_ = (
        party.create_guest(name, index % initial_team_count) for index, name in enumerate("ABCDEF")
    )
    board.start_game(positions=[32, 0, 0][:initial_team_count])
    win_game(board)
    assert host.send_command("shuffle_teams", team_count=team_count) == ""
    start_rematch(board)
    assert [board.game.players[team] for team in board.game.teams] == [6 // team_count] * team_count
    assert [len(names) for names in get_team_members(ann) if names] == [
        6 // team_count
    ] * team_count


def test_rematch_includes_team_added_by_host(board, party, host):
    ann, _bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
    board.start_game(positions=[32, 0])
    win_game(board)
    assert host.send_command("add_person", name="Gran", team=PINK) == ""
    start_rematch(board)
    assert (board.game.teams, get_team_members(ann)[PINK]) == ((BLUE, ORANGE, PINK), ["Gran"])


def test_adult_rematch_seats_only_opted_in_guests(board, party, host):
    ann = party.create_guest("Ann", BLUE)
    bob = party.create_guest("Bob", ORANGE)
    _kid = party.create_guest("Kid", BLUE)
    board.select_from_menu(*UNLOCK_MENU_PATH)
    engine = board.daemon.engine
    select_club = engine.screen.with_effects(BoardSettings.build_change("decks", ["club"]))
    board.daemon.engine = engine.apply_transition(select_club)
    board.start_game(positions=[32, 0], adult=True)
    assert ann.opt_in() == bob.opt_in() == ""
    win_game(board)
    ids = {row["name"]: row["id"] for row in host.guests}
    for name in ("Bob", "Kid"):
        assert host.send_command("move_person", id=ids[name], team=WHITE) == ""
    start_rematch(board)
    assert not ann.wait_for_sync()["lobby"]["opt_in"]["is_accepted"]
    assert ann.opt_in() == bob.opt_in() == ""
    board.select_rows("Start the game")
    assert get_team_members(ann) == [["Ann"], [], ["Bob"]]


def collect_blue_presenters(board, tv, turn_count):
    presenters = []
    for _ in range(turn_count):
        presenters.append(tv.page["turn"]["presenter"].removesuffix(" presents"))
        for team in (BLUE, ORANGE):
            board.play_turn(team)
            board.press_button(RED)
    return presenters


@pytest.mark.parametrize("seat", [None, ORANGE])
@pytest.mark.parametrize(("team_size", "third_presenter"), [(3, "Ann"), (4, "Player 4")])
def test_guest_leaving_team_is_removed_from_rotation(
    board, party, seat, team_size, third_presenter
):
    _ann, bob, _cy = (party.create_guest(name, BLUE) for name in ("Ann", "Bob", "Cy"))
    board.start_game(positions=[1, 2], players=[team_size, 2], track=["grey-draw"] * 32)
    assert bob.take_seat("Bob", seat) == ""
    assert collect_blue_presenters(board, party.create_tv_client(), 3) == [
        "Ann",
        "Cy",
        third_presenter,
    ]


def test_latecomer_without_phone_fills_vacated_slot(board, party):
    _ann, bob, _cy = (party.create_guest(name, BLUE) for name in ("Ann", "Bob", "Cy"))
    board.start_game(positions=[1, 2], track=["grey-draw"] * 32)
    assert bob.take_seat("Bob", None) == ""
    board.select_from_menu("Add a latecomer", "Blue")
    board.press_button(RED)
    assert collect_blue_presenters(board, party.create_tv_client(), 3) == ["Ann", "Player 2", "Cy"]
