"""The turn list in the host's history: each line of a record, and its effect on the score."""

from collections.abc import Callable, Iterator, Mapping

from firmware_host.api import PageStruct, SavedGame, _
from firmware_host.games.activity import texts
from firmware_host.games.activity.picture_cards import get_recorded_term
from firmware_host.rules import activity
from firmware_host.rules.activity import Game, Team
from firmware_host.rules.referee import Line


class PieceView(PageStruct, frozen=True):
    team: Team
    position: int  # after the line
    change: int  # spaces gained by the line; negative if the piece was hit or moved back


class TurnView(PageStruct, frozen=True):
    team: Team  # that presented
    presenter: str | None
    author: str | None
    term: str | None
    mode: str | None
    guesser: Team | None
    seconds: float | None
    foul: bool


class HistoryRow(PageStruct, frozen=True):
    turn: TurnView | None  # None for a correction between turns
    correction: str  # describes that correction, or the verdict that the turn's verdict replaced
    pieces: list[PieceView]


def iter_history_rows(
    record: SavedGame, get_team_name: Callable[[Team], str]
) -> Iterator[HistoryRow]:
    game = activity.from_header(activity.resolve_header(record.header, record.lines))
    for line in record.lines:
        before, move = game, activity.from_line(line)
        game = activity.apply_line(game, line)
        pieces = _build_piece_views(before, game)
        if not isinstance(move, activity.Verdict):
            yield HistoryRow(None, texts.format_move(move, get_team_name), pieces)
            continue
        correction = ""
        if isinstance(replaced_line := line.get("corrects"), Mapping):
            replaced = texts.format_move(activity.from_line(replaced_line), get_team_name)
            correction = _("Corrected from: {verdict}").format(verdict=replaced)
        yield HistoryRow(_build_turn_view(before.turn, line), correction, pieces)


def _build_turn_view(team: Team, line: Line) -> TurnView:
    return TurnView(
        team=team,
        presenter=line.get("presenter"),
        author=line.get("author"),
        term=get_recorded_term(line) or None,
        mode=line.get("mode"),
        guesser=line.get("guesser"),
        seconds=line.get("seconds"),
        foul=line.get("foul", False),
    )


def _build_piece_views(before: Game, after: Game) -> list[PieceView]:
    return [
        PieceView(
            team,
            after.positions[team],
            after.positions[team] - before.positions[team] if team in before.teams else 0,
        )
        for team in after.teams
    ]
