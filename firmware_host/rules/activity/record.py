"""Activity's game record: a header, then a line for each turn or correction."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from firmware_host.rules.activity.corrections import (
    Correction,
    Drop,
    Join,
    LastRound,
    Place,
    Resize,
    correct,
)
from firmware_host.rules.activity.game import (
    RULES_VERSION,
    TEAM_SIZES,
    TIMER,
    TIMER_RANGE,
    Game,
    new_game,
    require_active_team,
    require_in_range,
    set_difficulty,
)
from firmware_host.rules.activity.turns import Guess, Miss, Verdict, judge
from firmware_host.rules.referee import (
    Illegal,
    Line,
    Malformed,
    format_value,
    parse_bool_field,
    parse_int_field,
)
from firmware_host.rules.track import DEFAULT_TRACK, TRACK_SPACES, Space, Track

__all__ = [
    "Move",
    "apply_line",
    "from_header",
    "from_line",
    "play",
    "resolve_header",
    "revoke_provisional_win",
    "summary",
    "to_header",
    "to_line",
]

Move = Verdict | Correction

VERSION_KEY = "rules_version"
UNVERSIONED_DEFAULT = 2  # the newest version under which a record could omit `VERSION_KEY`


def from_header(header: Line) -> Game:
    game = new_game(
        parse_int_field(header, "teams"),
        three_players=parse_bool_field(header, "three_players"),
        bonus=parse_int_field(header, "bonus", 0),
        track=_parse_track(header),
        positions=_parse_int_list(header, "positions"),
        players=_parse_int_list(header, "players"),
        timer=parse_int_field(header, "timer", TIMER),
        pick_difficulty=parse_bool_field(header, "pick_difficulty"),
    )
    # Only a board writes a seed, and only the first release omitted the version.
    version = parse_int_field(header, VERSION_KEY, 1 if "seed" in header else UNVERSIONED_DEFAULT)
    require_in_range(range(1, RULES_VERSION + 1), version, f'"{VERSION_KEY}"')
    return replace(game, rules_version=version)


def to_header(game: Game) -> dict[str, Any]:
    """Return the header of an unstarted `game`, omitting keys with default values."""
    header: dict[str, Any] = {"game": "activity", "teams": len(game.positions)}
    if game.rules_version != UNVERSIONED_DEFAULT:
        header[VERSION_KEY] = game.rules_version
    if game.three_players:
        header["three_players"] = True
    elif set(game.players) != {TEAM_SIZES.start}:
        header["players"] = list(game.players)
    if game.bonus:
        header["bonus"] = game.bonus
    if game.pick_difficulty:
        header["pick_difficulty"] = True
    if game.timer != TIMER:
        header["timer"] = game.timer
    if any(game.positions):
        header["positions"] = list(game.positions)
    if game.track != DEFAULT_TRACK:
        header["track"] = [space.value for space in game.track]
    return header


def from_line(line: Line) -> Move:
    _require_single_move(line)
    if "guesser" in line or parse_bool_field(line, "foul"):
        return _parse_verdict(line)
    if "place" in line:
        return Place(parse_int_field(line, "place"), parse_int_field(line, "position"))
    if "join" in line:
        return Join(parse_int_field(line, "join"))
    if "resize" in line:
        return Resize(parse_int_field(line, "resize"), parse_int_field(line, "players"))
    if "drop" in line:
        return Drop(parse_int_field(line, "drop"))
    if parse_bool_field(line, "last_round"):
        return LastRound()
    raise Malformed('a turn needs "guesser" (a team, or null for nobody) or "foul": true')


def to_line(move: Move) -> dict[str, Any]:
    match move:
        case Guess(team, seconds):
            return {"guesser": team} if seconds is None else {"guesser": team, "seconds": seconds}
        case Miss.NOBODY:
            return {"guesser": None}
        case Miss.FOUL:
            return {"foul": True}
        case Place(team, position):
            return {"place": team, "position": position}
        case Join(team):
            return {"join": team}
        case Resize(team, players):
            return {"resize": team, "players": players}
        case Drop(team):
            return {"drop": team}
        case LastRound():
            return {"last_round": True}


def play(game: Game, move: Move) -> Game:
    return judge(game, move).game if isinstance(move, Verdict) else correct(game, move)


def apply_line(state: Game, line: Line) -> Game:
    before = revoke_provisional_win(state)
    after = _play_line(before, line)
    if after.winner is None and _is_decided(after) and not _is_decided(before):
        return replace(after, winner=after.lone_leader, is_win_provisional=True)
    return after


def revoke_provisional_win(game: Game) -> Game:
    """Return the state to which the next record line applies."""
    return replace(game, winner=None, is_win_provisional=False) if game.is_win_provisional else game


def resolve_header(header: Line, lines: Iterable[Line]) -> Line:
    """Return `header` with the `rules_version` under which `lines` are to be replayed.

    If `header` has none, this is the version that accepts the most lines, and in a tie the default
    of `from_header`.
    """
    if VERSION_KEY in header:
        return header
    default_game = from_header(header)
    other_version = UNVERSIONED_DEFAULT if default_game.rules_version == 1 else 1
    candidates = [default_game, replace(default_game, rules_version=other_version)]
    for line in lines:
        results = []
        for game in candidates:
            with suppress(Illegal):
                results.append(apply_line(game, line))
        candidates = results or candidates[:1]
        if len(candidates) == 1:
            break
    return {**header, VERSION_KEY: candidates[0].rules_version}


def summary(state: Game) -> dict[str, Any]:
    result: dict[str, Any] = {
        "positions": list(state.positions),
        "turn": state.turn if state.winner is None else None,
        "winner": state.winner,
    }
    if state.dropped:
        result["dropped"] = sorted(state.dropped)
    return result


def _is_decided(game: Game) -> bool:
    return game.had_last_turn.issuperset(game.teams) and game.lone_leader is not None


def _play_line(game: Game, line: Line) -> Game:
    move = from_line(line)
    if move is Miss.FOUL and line.get("guesser") is not None:
        require_active_team(game, line["guesser"])
    if game.pick_difficulty and "difficulty" in line and isinstance(move, Verdict):
        game = set_difficulty(game, parse_int_field(line, "difficulty"))
    # Per-turn timer, such as a child's.
    if "timer" in line and isinstance(move, Verdict):
        require_in_range(TIMER_RANGE, timer := parse_int_field(line, "timer"), "the timer")
        return replace(play(replace(game, timer=timer), move), timer=game.timer)
    return play(game, move)


def _require_single_move(line: Line) -> None:
    verdict = ["guesser"] if "guesser" in line else ["foul"] * parse_bool_field(line, "foul")
    corrections = [key for key in ("place", "join", "resize", "drop") if key in line]
    moves = verdict + corrections + ["last_round"] * parse_bool_field(line, "last_round")
    if len(moves) > 1:
        raise Malformed(f'"{moves[0]}" and "{moves[1]}" are two moves; give each a line of its own')


def _parse_verdict(line: Line) -> Verdict:
    seconds = line.get("seconds")
    if seconds is not None and (type(seconds) not in (int, float) or not seconds >= 0):
        raise Malformed(
            f'"seconds" must be a number that is not negative, not {format_value(seconds)}'
        )
    guesser = None if line.get("guesser") is None else parse_int_field(line, "guesser")
    if parse_bool_field(line, "foul"):
        return Miss.FOUL
    return Miss.NOBODY if guesser is None else Guess(guesser, seconds)


def _parse_int_list(header: Line, key: str) -> tuple[int, ...] | None:
    if key not in header:
        return None
    values = header[key]
    if not isinstance(values, list) or any(type(value) is not int for value in values):
        raise Malformed(f'"{key}" must be a list of whole numbers, not {format_value(values)}')
    return tuple(values)


def _parse_track(header: Line) -> Track:
    names = header.get("track", list(DEFAULT_TRACK))
    if not isinstance(names, list):
        raise Malformed(f'"track" must be a list of space names, not {format_value(names)}')
    for number, name in enumerate(names, start=1):
        if name not in TRACK_SPACES:
            raise Malformed(
                f'space {number} of the "track" is {format_value(name)}; '
                f"use {', '.join(TRACK_SPACES)}"
            )
    return tuple(Space(name) for name in names)
