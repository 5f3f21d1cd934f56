"""No game or menu screen truncates text in any language."""

import pytest

from firmware_host import locales
from firmware_host.engine.remote_control import build_panel
from firmware_host.locales import LANGUAGES
from tests.locales.screen_crawler import crawl_screens, find_truncated_lines

REQUIRED_SCREENS = {
    "ApprovalScreen",
    "FishbowlResultsScreen",
    "HumanTurnScreen",
    "InvitationScreen",
    "LabelErrorScreen",
    "LanguageScreen",
    "MapEditorScreen",
    "MenuScreen",
    "PinEntryScreen",
    "PolkaGameOverScreen",
    "PolkaSetupScreen",
    "SelfTestReportScreen",
    "SetTimerScreen",
    "ShutdownScreen",
    "StatuesGameOverScreen",
    "TickleBotTurnScreen",
    "TickleGameOverScreen",
    "VerdictScreen",
    "WelcomeScreen",
    "WinScreen",
}


@pytest.fixture(scope="module")
def engines(tmp_path_factory):
    return crawl_screens(tmp_path_factory.mktemp("state"))


def assert_unique_action_ids(engine):
    for actions in (engine.screen.get_actions(engine.context), build_panel(engine).actions):
        action_ids = [action.id for action in actions]
        assert len(set(action_ids)) == len(action_ids), action_ids


def test_every_screen_fits_in_every_language_and_has_unique_action_ids(engines):
    """This is a single test so that parallel workers do not each repeat the crawl."""
    assert {type(engine.screen).__name__ for engine in engines} >= REQUIRED_SCREENS
    for engine in engines:
        assert_unique_action_ids(engine)
    truncations = [
        f"{language}: {truncated_line!r}, from {source_texts}"
        for language in LANGUAGES
        for truncated_line, source_texts in find_truncated_lines(language, engines).items()
    ]
    assert not truncations, "\n".join(truncations)


def test_truncated_text_is_reported_with_source_text(board, monkeypatch):
    hint = "Dial: pick   Red: OK"
    long_translations = {hint: "Drehknopf: auswählen   Rot: bestätigen"}
    monkeypatch.setattr(
        locales.load_catalogue("de"), "gettext", lambda text: long_translations.get(text, text)
    )
    assert find_truncated_lines("de", [board.daemon.engine]) == {long_translations[hint]: [hint]}
