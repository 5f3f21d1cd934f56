"""Every installed game passes the conformance test, and the test finds what it promises to."""

from dataclasses import replace

import pytest

import partyboard_nim
from firmware_host.api import (
    Heading,
    Match,
    Message,
    OledView,
    PrivatePage,
    Renderers,
    is_oled_unavailable,
)
from firmware_host.api.cards import load_shipped_deck
from firmware_host.api.testing import check_conformance
from firmware_host.games import registry
from partyboard_nim import pages, rules, screens
from partyboard_nim.definition import GAME

TERM = load_shipped_deck("family").terms[0].text


@pytest.mark.parametrize("game_name", [game.name for game in registry.GAMES])
def test_installed_game_conforms(game_name, tmp_path):
    check_conformance(game_name, tmp_path)


class LeakyPage(pages.NimPage, frozen=True):
    note: object


class HandPage(PrivatePage, frozen=True):
    hand: object


def install_nim(monkeypatch, **changes):
    definition = replace(GAME, renderers=Renderers(), **changes)
    listing = replace(partyboard_nim.LISTING, load=lambda: definition)
    monkeypatch.setattr(registry, "GAMES", (*registry.GAMES, listing))


@pytest.mark.parametrize(
    ("get_note", "hands", "expected_message"),
    [
        (lambda header: f"game {header['seed']}", [None, None], "contains the seed"),
        (lambda header: {"debug": [3, 9, 4]}, [[3, 9, 4], [1, 2, 5]], "'hand' of seat 0"),
        (lambda header: "It is a secret phrase.", [None, "secret phrase"], "'hand' of seat 1"),
        (lambda header: TERM, [{"text": TERM}, None], "'hand' of seat 0"),
    ],
)
def test_leak_is_found(monkeypatch, tmp_path, get_note, hands, expected_message):
    def build_public_page(screen, context):
        return LeakyPage(
            announce="", seats_fixed=False, lights=0, note=get_note(screen.match.header)
        )

    leaky_pages = replace(
        GAME.pages,
        build_public_page=build_public_page,
        build_private_page=lambda screen, seat, context: HandPage(hand=hands[seat]),
    )
    install_nim(monkeypatch, pages=leaky_pages)
    with pytest.raises(AssertionError, match=expected_message):
        check_conformance("nim", tmp_path)


def test_term_that_only_oled_may_show_is_found(monkeypatch, tmp_path):
    def get_oled_view(screen, context):
        return OledView(Heading(""), Message("" if is_oled_unavailable(context) else TERM), "")

    def build_public_page(screen, context):
        return LeakyPage(announce="", seats_fixed=False, lights=0, note=TERM)

    install_nim(monkeypatch, pages=replace(GAME.pages, build_public_page=build_public_page))
    monkeypatch.setattr(screens.TakeScreen, "get_oled_view", get_oled_view)
    with pytest.raises(AssertionError, match="a secret on the OLED"):
        check_conformance("nim", tmp_path)


def test_exception_in_gesture_is_raised_with_last_inputs(monkeypatch, tmp_path):
    install_nim(monkeypatch)
    monkeypatch.setattr(screens.TakeScreen, "on_team_press", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError, match="team button on TakeScreen"):
        check_conformance("nim", tmp_path)


def test_move_missing_from_journal_is_found(monkeypatch, tmp_path):
    def play_without_journal(screen, context):
        match = screen.match.apply_line({"take": 1})
        return match.flow.get_screen(match, context)

    install_nim(monkeypatch)
    monkeypatch.setattr(screens.TakeScreen, "on_red_press", play_without_journal)
    with pytest.raises(AssertionError, match=r"the record replays to|a restart changed"):
        check_conformance("nim", tmp_path)


def test_state_that_restart_changes_is_found(monkeypatch, tmp_path):
    def create_match(flow, header, context):
        return Match(flow, header, rules.Game(9, turn=int(context.now < 1000)))

    install_nim(monkeypatch)
    monkeypatch.setattr(type(GAME.flow), "create_match", create_match)
    with pytest.raises(AssertionError, match="a restart changed"):
        check_conformance("nim", tmp_path)


def test_game_that_is_not_installed_is_named(tmp_path):
    with pytest.raises(AssertionError, match="'nim' is not installed"):
        check_conformance("nim", tmp_path)
