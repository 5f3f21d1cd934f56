"""Tests for the winners, awards and session tally on the board's OLED."""

import random

import pytest

from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.party.participants import assign_seats, with_participants
from firmware_host.engine.party.people import Person
from firmware_host.engine.party.tally import compute_tally
from firmware_host.games.activity.flow import FLOW
from firmware_host.rules import activity
from tests.board import BACK, BLUE, ORANGE, RED

TEAM_BY_NAME = {"Ann": BLUE, "Bob": ORANGE, "Cy": BLUE, "Dee": ORANGE, "Eve": BLUE}
CLOSED_TRACK = ["red"] * 32


def build_header(people=TEAM_BY_NAME, **overrides):
    participants = assign_seats((Person(name, name), team) for name, team in people.items())
    return with_participants(
        {"game": "activity", "teams": 2, "track": CLOSED_TRACK, **overrides}, participants
    )


def build_turn_line(name, mode, seconds=None):
    guesser = None if seconds is None else TEAM_BY_NAME[name]
    presenter_fields = {"presenter": name, "presenter_id": name}
    return {
        "guesser": guesser,
        "seconds": 60 if seconds is None else seconds,
        "mode": mode,
        **presenter_fields,
    }


def get_awards(header, *lines):
    report = FLOW.build_report(SavedGame(header, lines))
    return {award.player.name: (award.title, award.reason) for award in report.awards}


def collect_slides(board):
    """Turn the dial through all slides; return each heading, headline and detail."""
    oled_views = []
    while not oled_views or board.view.oled_view != oled_views[0]:
        oled_views.append(board.view.oled_view)
        board.get_oled_image()
        board.turn_dial(1)
    return [
        (oled_view.heading.text, oled_view.picture.headline, oled_view.picture.detail)
        for oled_view in oled_views
    ]


def win_game(board, team=BLUE):
    board.start_game(positions=[32, 32])
    if team == ORANGE:
        board.play_turn(None)
        board.press_button(RED)
    board.play_turn(team)
    board.press_button(RED)
    assert board.screen_name == "WinScreen"


def get_win_counts(board):
    party = board.daemon.engine.context.party
    current_tally = compute_tally(party.tally, party.people)
    return current_tally and dict(current_tally.team_wins)


def test_each_player_gets_highest_earned_award():
    assert get_awards(
        build_header(positions=[29, 0]),
        build_turn_line("Ann", "mime", 4.2),
        build_turn_line("Bob", "draw", 50),
        build_turn_line("Cy", "explain"),
        build_turn_line("Dee", "mime", 57),
        build_turn_line("Ann", "explain", 20),
    ) == {
        "Ann": ("Fastest guess", "Got a term across in 4.2 s"),
        "Bob": ("Best artist", "1 drawing guessed"),
        "Cy": ("In the spotlight", "Took the stage 1 time"),
        "Dee": ("Nerves of steel", "Guessed with 3.0 s to spare"),  # Ann was the better mime
        "Eve": ("Team spirit", "Blue guessed 2 terms"),
    }


def test_tied_award_is_shared_and_scoreless_game_gives_participation_awards():
    slow_turns = [build_turn_line("Cy", None, 29), build_turn_line("Dee", None, 29)] * 2
    tied_awards = get_awards(
        build_header(),
        build_turn_line("Ann", None, 5),
        build_turn_line("Bob", None, 5),
        *slow_turns,
    )
    assert (
        tied_awards["Ann"] == tied_awards["Bob"] == ("Fastest guess", "Got a term across in 5.0 s")
    )
    scoreless_awards = get_awards(
        build_header(), build_turn_line("Ann", "draw"), {"foul": True, "presenter_id": "Bob"}
    )
    assert scoreless_awards["Bob"] == ("In the spotlight", "Took the stage 1 time")
    assert scoreless_awards["Dee"] == ("Great company", "Played for Orange")


def test_three_player_guess_is_credited_to_guesser():
    three_player_header = build_header({"Ann": 0, "Bob": 1, "Cy": 2}, teams=3, three_players=True)
    assert get_awards(three_player_header, {"guesser": 2, "seconds": 9})["Cy"] == (
        "Mind reader",
        "Guessed 1 term",
    )


@pytest.mark.parametrize("seed", range(25))
def test_random_game_gives_one_award_per_player_and_best_awards_are_maximal(seed):
    rng = random.Random(seed)
    game_header = build_header(track=[space.value for space in activity.DEFAULT_TRACK])
    game, lines = activity.from_header(game_header), []
    while game.winner is None:
        name = rng.choice([name for name, team in TEAM_BY_NAME.items() if team == game.turn])
        line = build_turn_line(name, rng.choice(["draw", "mime", "explain"]), rng.randint(1, 60))
        lines.append(line | {"guesser": rng.choice([None, *game.guessers])})
        game = activity.apply_line(game, lines[-1])
    report = FLOW.build_report(SavedGame(game_header, tuple(lines)))
    assert sorted(award.player.name for award in report.awards) == sorted(TEAM_BY_NAME)
    guessed_lines = [line for line in lines if line["guesser"] is not None]
    for (_id, name, _seat), _merit, _icon, title, reason in report.awards:
        player_lines = [line for line in guessed_lines if line["presenter"] == name]
        if title == "Fastest guess":
            assert min(line["seconds"] for line in player_lines) == min(
                line["seconds"] for line in guessed_lines
            )
        if title == "Best mime":
            mime_presenters = [
                line["presenter"] for line in guessed_lines if line["mode"] == "mime"
            ]
            assert (
                int(reason.split()[0])
                == mime_presenters.count(name)
                == max(map(mime_presenters.count, mime_presenters))
            )


def test_award_slides_advance_automatically_then_board_idles(board):
    win_game(board)
    assert board.is_text_displayed("Blue wins!")
    board.advance_clock(8)
    assert board.is_text_displayed("Fastest guess")
    assert board.is_text_displayed("Blue, player 1")
    board.advance_clock(4)
    assert board.is_text_displayed("Blue wins!")
    board.advance_clock(7 * 60)
    assert board.is_text_displayed("Resting")


def test_maximum_length_names_fit_on_slides(board):
    names = [letter * 12 for letter in "WMABCDEFG"]
    board.start_game(**build_header(dict.fromkeys(names, BLUE), positions=[32, 0]))
    board.play_turn(BLUE)
    board.press_button(RED)
    slide_texts = collect_slides(board)
    assert ", ".join(text for title, text, _ in slide_texts if title == "The winners") == ", ".join(
        names
    )
    assert sorted(text for _, text, reason in slide_texts[1:] if reason) == sorted(names)


def test_open_menu_pauses_slides(board):
    win_game(board)
    board.press_button(RED)
    board.advance_clock(60)
    board.select_rows("Not yet")
    assert board.is_text_displayed("Fastest guess")


def test_tally_counts_session_wins_and_excludes_undone_win(board):
    win_game(board)
    assert get_win_counts(board) is None
    win_game(board, ORANGE)
    win_game(board)
    assert collect_slides(board)[-1] == ("Wins tonight", "Blue\xa02, Orange\xa01", "After 3 games")
    board.press_button(BACK)
    board.press_button(RED)
    assert get_win_counts(board) == {BLUE: 1, ORANGE: 1}
    board.press_button(RED)
    board.press_button(RED)
    assert get_win_counts(board) == {BLUE: 2, ORANGE: 1}


def test_tally_survives_power_loss_during_and_after_game(board):
    win_game(board)
    win_game(board)
    board.start_game()
    board.cut_power()
    assert get_win_counts(board) == {BLUE: 2, ORANGE: 0}
    win_game(board)
    board.cut_power()
    board.select_rows("See who won")
    assert get_win_counts(board) == {BLUE: 3, ORANGE: 0}
