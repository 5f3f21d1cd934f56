from firmware_host.rules.activity import DEFAULT_TRACK
from firmware_host.storage import history
from tests.board import RED, build_activity_header

CUSTOM_TRACK = list(reversed(DEFAULT_TRACK))
INVALID_SETTINGS = {
    "team_names": [
        ["x" * 13],
        ["a", "b", "c", "d", "e"],
        [7],
        ["Owls", "owls "],
        ["Orange"],
        ["a\0"],
        ["\ud800"],
        "Owls",
    ],
    "minutes": [-1, "30"],
    "timer": [9, 601, 60.5, "60"],
    "track": [CUSTOM_TRACK[1:], ["start", *CUSTOM_TRACK[1:]], [[]] * 32, {}],
    "decks": [["family"]],
    "pin": [None],
    "tuning": [{}],
    "\ud800": [1],
}


def test_game_starts_with_saved_settings(board, host):
    assert host.change_settings(timer=150, track=CUSTOM_TRACK, team_names=["  Night  owls "]) == ""
    host.start_activity("Line-up", "3 teams", "Bonus", "+1", "Lexicon", "closed")
    game = board.game
    assert (game.players, game.bonus, game.timer) == ((2, 2, 2), 1, 150)
    assert list(game.track) == CUSTOM_TRACK
    assert board.load_record().header["lexicon"] is False
    board.advance_clock(1)
    assert board.is_text_displayed("Night owls")


def test_settings_are_persisted_before_response(board, host):
    host.change_settings(timer=45, minutes=30)
    assert history.read_settings(board.state_dir) == {"timer": 45, "minutes": 30}


def test_page_defaults_match_board_defaults(board, host):
    default_header = build_activity_header(board.daemon.engine.context)
    assert host.change_settings(**host.state["settings"]["game_settings"]) == ""
    assert build_activity_header(board.daemon.engine.context) == default_header


def test_setting_changed_on_board_appears_in_state(board, host):
    board.select_rows("Activity", "Timer", "90 s")
    assert host.state["settings"]["game_settings"]["timer"] == 90


def test_invalid_value_rejects_whole_request(board, host):
    for key, values in INVALID_SETTINGS.items():
        for value in values:
            assert host.change_settings(**{"timer": 45} | {key: value}), (key, value)
    assert board.daemon.engine.context.stored.settings == {}
    assert (
        host.change_settings(timer=5) == "The timer must be a whole number from 10 to 600, not 5."
    )


def test_null_track_selects_default_track(host):
    host.change_settings(track=CUSTOM_TRACK)
    host.change_settings(track=None)
    assert host.state["settings"]["game_settings"]["track"] == list(DEFAULT_TRACK)


def test_state_reports_characters_missing_from_oled_font(host):
    host.change_settings(team_names=["Åsa क"])
    assert host.state["settings"]["unsupported_characters"] == "क"


def test_settings_change_keeps_running_turn_and_hides_card(board, host):
    board.start_game(positions=[1, 0])
    board.prepare_turn()
    board.press_button(RED)
    screen = board.daemon.engine.screen
    assert host.change_settings(timer=30, track=CUSTOM_TRACK) == ""
    assert board.daemon.engine.screen is screen
    host.get_json("history")
    assert board.term.text not in host.phone.received


def test_team_name_may_equal_colour_name_in_another_language(host):
    assert host.change_settings(team_names=["Rosa"]) == ""
