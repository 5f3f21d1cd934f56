"""Builds the album of a stored game. Every function blocks, and none checks the adult lock."""

import logging
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from firmware_host.engine.game_report import GameReport, SideReport
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.party.votes import get_leading_drawings
from firmware_host.games import registry
from firmware_host.locales import _, use_language
from firmware_host.render.drawing import Point, render_svg, unpack_drawing
from firmware_host.rules.referee import RuleError
from firmware_host.storage import history, records
from firmware_host.storage.history import PastGame
from firmware_host.util.errors import InputError
from firmware_host.web.album.markup import Markup
from firmware_host.web.album.page import Album, render_album

log = logging.getLogger(__name__)


def build_album(state_dir: Path, past_game: PastGame, language: str) -> str:
    """Return the album of `past_game` as HTML. Raises `InputError`."""
    game = history.get_record(state_dir, past_game.id)
    with use_language(language):
        title, report = _build_report(game, past_game.id)
        terms = {turn.drawing: turn.term or turn.kind for turn in report.turns}
        pictures = {
            name: Markup(render_svg(packed, terms[name]))
            for name, packed in _iter_drawings(state_dir, past_game.id, report)
        }
        day = f"{datetime.fromtimestamp(past_game.started):%Y-%m-%d}"
        return render_album(
            Album(title, day, language, report, pictures, get_leading_drawings(game.header))
        )


def load_gallery(state_dir: Path, game_id: int) -> dict[str, list[Point]]:
    """Return the points of each drawing, by drawing name."""
    _title, report = _build_report(history.get_record(state_dir, game_id), game_id)
    return {
        name: unpack_drawing(packed) for name, packed in _iter_drawings(state_dir, game_id, report)
    }


def _build_report(game: SavedGame, game_id: int) -> tuple[str, GameReport]:
    listing = registry.get_listing(game.header.get("game"))
    if not (listing and (definition := registry.find_definition(listing.name))):
        raise InputError(f"game {game_id} has no album, because its game type is not installed")
    try:
        return _(listing.title), (definition.build_report or _build_default_report)(game)
    except RuleError as error:
        raise InputError(f"game {game_id} cannot be scored: {error}") from None


def _iter_drawings(
    state_dir: Path, game_id: int, report: GameReport
) -> Iterator[tuple[str, bytes]]:
    """Yield each drawing's name and data. Skip blank ones, and log and skip corrupt ones."""
    stored_names = history.list_attachment_names(state_dir, game_id)
    for name in (
        turn.drawing for turn in report.turns if turn.drawing and turn.drawing in stored_names
    ):
        try:
            packed = history.get_attachment(state_dir, game_id, name)
            if packed and unpack_drawing(packed):
                yield name, packed
        except InputError as error:
            log.warning("skipping attachment %s of game %d: %s", name, game_id, error)


def _build_default_report(game: SavedGame) -> GameReport:
    """Build a report of only the players and winners, for a game that defines no report."""
    summary, header = records.score_record(game.header, game.lines).summary, game.header
    player_count, get_seat_name = header.get("players"), partial(records.get_seat_name, header)
    winners = [
        get_seat_name(seat)
        for seat in summary.get("winners") or [summary["winner"]]
        if seat is not None
    ]
    sides = [
        SideReport(seat, get_seat_name(seat))
        for seat in range(player_count if isinstance(player_count, int) else 0)
    ]
    if len(winners) > 1:
        return GameReport(_("The winners"), winners, sides)
    if winners:
        return GameReport(_("{team} wins!").format(team=winners[0]), (), sides)
    return GameReport(
        _("Game over") if summary["turn"] is None else _("An unfinished game"), (), sides
    )
