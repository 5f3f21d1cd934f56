"""Game history, filtered to what the host may see. All functions block."""

from functools import partial
from pathlib import Path

from firmware_host.engine import access
from firmware_host.engine.context import TEAM_NAMES
from firmware_host.engine.engine import Engine
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.party.result import GameResult
from firmware_host.engine.viewer import Viewer, ViewerKind
from firmware_host.games import registry
from firmware_host.locales import _, get_language
from firmware_host.rules.referee import Line, RuleError
from firmware_host.storage import history, records
from firmware_host.storage.history import PastGame
from firmware_host.util.errors import InputError
from firmware_host.web.album import builder


class GameRow(PageStruct, frozen=True):
    id: int
    title: str
    started: int  # Unix time
    adult: bool
    in_play: bool
    standing: str
    positions: list[int] | None  # by team index; None if the row has no chart and no turn list
    teams: list[str]  # the team name for each of `positions`


class HistoryPage(PageStruct, frozen=True):
    games: list[GameRow]
    more: bool


def list_games(state_dir: Path, engine: Engine, count: int) -> HistoryPage:
    """Return the newest `count` visible games, and whether more exist."""
    query_limit = count + 1
    while True:
        games = history.list_games(state_dir, query_limit)
        visible_games = [game for game in games if _is_visible(game, engine)]
        if len(visible_games) > count or len(games) < query_limit:
            break
        query_limit *= 2
    rows = [
        _build_row(state_dir, game, is_active=_is_active(game, engine))
        for game in visible_games[:count]
    ]
    return HistoryPage(games=rows, more=len(visible_games) > count)


def load_record(state_dir: Path, engine: Engine, game_id: int) -> SavedGame:
    """Return the record of `game_id`. A locked game raises the same error as a missing one."""
    newest = history.list_games(state_dir, 1)
    not_found_error = InputError(f"there is no game {game_id}")
    if not newest or not 0 < game_id <= newest[0].id:
        raise not_found_error
    game = history.get_game(state_dir, game_id)
    if not _is_visible(game, engine):
        raise not_found_error
    if _is_active(game, engine):
        reason = _("this game is still on, and its record would give away the cards to come")
        raise InputError(reason)
    return history.get_record(state_dir, game_id)


def render_album(state_dir: Path, engine: Engine, game_id: int) -> str:
    load_record(state_dir, engine, game_id)  # raises if the host may not see the game
    language = get_language()
    return builder.build_album(state_dir, history.get_game(state_dir, game_id), language)


def list_turns(game: SavedGame) -> list[PageStruct]:
    definition = registry.find_definition(game.header.get("game"))
    if not (definition and (form := definition.host_form)):
        raise InputError("only Activity has a list of turns")
    try:
        return list(form.list_turns(game, partial(_get_seat_name, game.header)))
    except RuleError:
        raise InputError(_("this game cannot be scored")) from None


def _is_visible(game: PastGame, engine: Engine) -> bool:
    is_unlocked = access.is_adult_content_allowed(engine.context)
    record_access = access.get_record_access(
        Viewer(ViewerKind.HOST), is_adult=game.adult, is_unlocked=is_unlocked
    )
    return record_access is access.RecordAccess.FULL


def _is_active(game: PastGame, engine: Engine) -> bool:
    return not game.is_closed and access.is_game_in_progress(engine)


def _build_row(state_dir: Path, game: PastGame, *, is_active: bool) -> GameRow:
    listing = registry.get_listing(game.game)
    header = history.get_record(state_dir, game.id).header
    positions = _get_positions(game)
    return GameRow(
        id=game.id,
        title=_(listing.title) if listing else _("Unknown game"),
        started=game.started,
        adult=game.adult,
        in_play=is_active,
        standing=_("on the table") if is_active else _format_result(game, header),
        positions=positions,
        teams=[_get_seat_name(header, team) for team in range(len(positions or ()))],
    )


def _get_positions(game: PastGame) -> list[int] | None:
    """Return the summary's `positions`, or None if it has none or the game has no `host_form`.

    The page offers the turn list for every row with positions, and `host_form` provides that list.
    """
    if not game.summary or "positions" not in game.summary:
        return None
    definition = registry.find_definition(game.game)
    return game.summary["positions"] if definition and definition.host_form else None


def _format_result(game: PastGame, header: Line) -> str:
    if game.summary is None:
        return _("cannot be scored")
    winners = game.summary.get("winners") or [game.summary["winner"]]
    if winners == [None]:
        return _("ended with no winner") if game.summary["turn"] is None else _("unfinished")
    result_text = _("{winners} won").format(
        winners=" & ".join(_get_seat_name(header, seat) for seat in winners)
    )
    result = GameResult.from_header(header)
    members = [name for team in winners for name in result.get_member_names(team)]
    return f"{result_text} ({', '.join(members)})" if members and "teams" in header else result_text


def _get_seat_name(header: Line, seat: int) -> str:
    name = records.get_seat_name(header, seat)
    is_colour_name = seat < len(TEAM_NAMES) and name == TEAM_NAMES[seat]
    return _(name) if is_colour_name else name
