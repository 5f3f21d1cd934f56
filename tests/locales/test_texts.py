"""Tests for retranslation, language selection and the first-boot language prompt."""

import pytest

from firmware_host.config import parse_config
from firmware_host.engine.decks import get_selected_decks
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.locales import LANGUAGES, _, join_translated, translate_to, use_language
from firmware_host.util.errors import InputError
from firmware_host.web.language import negotiate_language
from firmware_host.web.page_translation import replace_texts
from tests.board import RED, BoardHarness


def test_retranslation_translates_arguments_but_not_names():
    text = join_translated(
        " ", [_("{team} wins!").format(team=team) for team in (_("Blue"), "Blue")]
    )
    with use_language("sv"):
        swedish = [_("{team} wins!").format(team=team) for team in ("Blå", "Blue")]
    assert text == "Blue wins! Blue wins!"
    assert translate_to("sv", {"why": [str(ActionRejectedError(text))]}) == {
        "why": [" ".join(swedish)]
    }


def test_retranslation_localises_numbers_but_not_names():
    duration_text = _("{ran:.1f} s").format(ran=12.5)
    assert (duration_text, translate_to("de", duration_text)) == ("12.5 s", "12,5 s")
    name_and_number = _("{name}: {most:,}").format(name="v1.2, new", most=100_000)
    assert [translate_to(code, name_and_number) for code in ("en", "de", "pl")] == [
        "v1.2, new: 100,000",
        "v1.2, new: 100.000",
        "v1.2, new: 100\xa0000",
    ]


@pytest.mark.parametrize(
    ("accept_language", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("ja, en;q=0.2, UK-ua; q=0.7", "uk"),
        ("fr;q=0, pl;q=soon, cs;q=0.1", "cs"),
        ("ja,*;q=0.5", None),
        ("../../x,;,", None),
    ],
)
def test_accept_language_header_selects_best_language(accept_language, language):
    assert negotiate_language(accept_language) == language


def test_unsupported_language_error_lists_supported_languages():
    assert parse_config(b'[game]\nlanguage = "de-AT"').game.language == "de"
    with pytest.raises(InputError) as exc_info:
        parse_config(b'[game]\nlanguage = "xx"')
    assert all(f'"{code}"' in str(exc_info.value) for code in LANGUAGES)


def test_translation_is_html_escaped():
    source = '<p title="Tip" id="own">Two\n  words <kbd translate="no">Esc</kbd> <b>1</b></p>'
    assert replace_texts(source, lambda text: f'<"{text}') == (
        '<p title="&lt;&quot;Tip" id="own">&lt;&quot;Two words '
        '<kbd translate="no">Esc</kbd> <b>1</b></p>'
    )


def test_first_boot_asks_language_once_and_red_confirms(tmp_path):
    with BoardHarness(tmp_path, language=None) as board:
        assert board.power_on().is_text_displayed("Deutsch")
        board.press_button(RED)
        assert board.is_text_displayed("Pick a game")
        board.cut_power()
        assert board.is_text_displayed("Pick a game")


def test_german_board_uses_german_deck(tmp_path):
    with BoardHarness(tmp_path, language=None) as board:
        board.power_on().select_rows("Deutsch")
        assert get_selected_decks(board.daemon.engine.context) == ["family-de"]
        for _press in range(4):
            board.press_button(RED)
        assert board.load_record().header["decks"] == ["family-de"]
