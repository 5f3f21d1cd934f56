"""The record format: a header, then one line per run."""

from typing import Any

from firmware_host.rules import notation
from firmware_host.rules.fishbowl.game import (
    TEAM_COUNTS,
    TEAM_SIZES,
    TERM_COUNTS,
    Game,
    Run,
    Setup,
    get_default_term_count,
    new_game,
    play,
)
from firmware_host.rules.referee import (
    Line,
    Malformed,
    format_value,
    parse_bool_field,
    parse_int_field,
)

__all__ = ["apply_line", "from_header", "from_line", "summary", "to_header", "to_line"]


def from_header(header: Line) -> Game:
    notation.check_game_name(header, "fishbowl")
    team_count = parse_int_field(header, "teams")
    notation.check_range("teams", team_count, TEAM_COUNTS[0], TEAM_COUNTS[-1])
    lists = notation.parse_list_fields(
        header, team_count, players=_parse_int, absent_teams=_parse_int
    )
    players = lists.get("players", (TEAM_SIZES[0],) * team_count)
    if len(players) != team_count:
        raise Malformed(f'"players" must have {team_count} entries, one for each team')
    absent_teams = lists.get("absent_teams", ())
    sizes = {team: size for team, size in enumerate(players) if team not in absent_teams}
    return new_game(
        Setup(
            players,
            parse_int_field(header, "terms", get_default_term_count(sum(sizes.values()))),
            first=parse_int_field(header, "first", min(sizes, default=0)),
            absent_teams=absent_teams,
            **notation.parse_int_fields(header, "rounds", "seed", "timer"),
        )
    )


def to_header(setup: Setup) -> dict[str, Any]:
    header = {
        "game": "fishbowl",
        "teams": len(setup.players),
        "terms": setup.terms,
        "rounds": setup.rounds,
        "seed": setup.seed,
        "players": list(setup.players),
        "timer": setup.timer,
        "first": setup.first,
    }
    return header | ({"absent_teams": list(setup.absent_teams)} if setup.absent_teams else {})


def from_line(line: Line) -> Run:
    guessed, seconds_left = parse_int_field(line, "guessed"), line.get("seconds_left")
    if seconds_left is not None and type(seconds_left) not in (int, float):
        raise Malformed(f'"seconds_left" must be a number, not {format_value(seconds_left)}')
    return Run(
        guessed,
        seconds_left or 0,
        skipped=parse_bool_field(line, "skipped"),
        **notation.parse_list_fields(line, TERM_COUNTS[-1], terms=_parse_int),
    )


def to_line(run: Run) -> dict[str, Any]:
    optional_fields = {
        "seconds_left": run.seconds_left,
        "terms": list(run.terms or ()),
        "skipped": run.skipped,
    }
    return {"guessed": run.guessed} | {key: item for key, item in optional_fields.items() if item}


def apply_line(state: Game, line: Line) -> Game:
    return play(state, from_line(line))


def summary(state: Game) -> dict[str, Any]:
    return {
        "scores": list(state.scores),
        "round": state.round,
        "turn": state.turn,
        "winner": state.winner,
        "winners": list(state.winners),
        "terms_left": len(state.bowl),
        "positions": list(state.positions),
    }


def _parse_int(value: object, description: str) -> int:
    if type(value) is not int:
        raise Malformed(f"{description} must be a whole number, not {format_value(value)}")
    return value
