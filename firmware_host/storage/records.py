"""Parses, scores and serializes game records: JSON Lines with a header, then one move per line."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, BinaryIO, NamedTuple, NoReturn

from firmware_host.engine.context import TEAM_NAMES
from firmware_host.engine.game_listing import GameLoadError
from firmware_host.engine.match import Flow
from firmware_host.engine.party.names import is_displayable
from firmware_host.engine.party.result import GameResult
from firmware_host.games import registry
from firmware_host.rules.referee import Line, Malformed, RuleError, format_value
from firmware_host.util.errors import InputError
from firmware_host.util.text import decode_unicode

MAX_RECORD_BYTES = 8 * 1024 * 1024
MAX_LINE_COUNT = 100_000
MAX_LINE_LENGTH = 100_000  # characters; parsed JSON uses up to 30 times as much memory
MAX_NESTING_DEPTH = 16
MAX_DIGITS = 40

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]')
_IGNORED_CHARACTERS = " \t\f\xa0\u200b\ufeff\x1a"  # left by editors and pasting
_HEADER_EXAMPLE = 'such as {"game": "activity", ...}'


class ScoredRecord(NamedTuple):
    header: Line
    move_count: int
    summary: dict[str, Any]

    @property
    def standing(self) -> str:
        """The name of the winner, or of the seat whose turn is next."""
        winners = self.summary.get("winners") or [self.summary["winner"]]
        if winners != [None]:
            winner_text = f"{' and '.join(map(self.format_seat, winners))} won"
            members = [name for team in winners for name in _get_member_names(self.header, team)]
            return (
                f"{winner_text} ({', '.join(members)})"
                if members and "teams" in self.header
                else winner_text
            )
        turn = self.summary["turn"]
        return "ended with no winner" if turn is None else f"{self.format_seat(turn)} is next"

    def format_seat(self, seat_index: int) -> str:
        return get_seat_name(self.header, seat_index)


def get_seat_name(header: Line, seat_index: int) -> str:
    """Return the seat's team name or colour, or else its player's name, its label or its number."""
    for names in (header.get("team_names"), header.get("names")):
        if (
            isinstance(names, list)
            and seat_index < len(names)
            and _is_valid_name(names[seat_index])
        ):
            return str(names[seat_index])
    if "teams" in header and seat_index < len(TEAM_NAMES):
        return TEAM_NAMES[seat_index]
    if member_names := _get_member_names(header, seat_index):
        return member_names[0]
    definition = registry.find_definition(header.get("game"))
    get_label = definition.get_seat_label if definition else None
    return get_label(header, seat_index) if get_label else f"player {seat_index + 1}"


def _get_member_names(header: Line, seat: int) -> list[str]:
    return list(filter(_is_valid_name, GameResult.from_header(header).get_member_names(seat)))


def replay_record(file: BinaryIO, name: str) -> ScoredRecord:
    """Score a record file. Any error in it raises `InputError` with the line number."""
    data = file.read(MAX_RECORD_BYTES + 1)
    if len(data) > MAX_RECORD_BYTES:
        raise InputError(f"a record may hold at most {MAX_RECORD_BYTES // 2**20} MiB", name)
    raw_lines = decode_unicode(data, name).rstrip("\n").split("\n", MAX_LINE_COUNT)
    if len(raw_lines) > MAX_LINE_COUNT:
        raise InputError(f"a record may have at most {MAX_LINE_COUNT:,} lines", name)
    line_number = 0

    def iter_lines() -> Iterator[Line]:
        nonlocal line_number
        line_number = 0
        for text in raw_lines:
            line_number += 1
            if text := text.strip(_IGNORED_CHARACTERS):
                yield parse_line(text)

    try:
        header = next(iter_lines(), None)
        if header is None:
            raise InputError(f"it is empty; a record begins with a header {_HEADER_EXAMPLE}", name)
        return _score_moves(header, lambda: islice(iter_lines(), 1, None))
    except RuleError as error:
        raise InputError(str(error), name, line_number) from None


def score_record(header: Line, lines: Sequence[Line]) -> ScoredRecord:
    """Apply `lines` in order. Raise `RuleError` at the first line that the referee rejects."""
    return _score_moves(header, lambda: lines)


def _score_moves(header: Line, iter_moves: Callable[[], Iterable[Line]]) -> ScoredRecord:
    """Call `iter_moves` once per pass, so that a file's parsed lines need not fit in memory."""
    flow = _get_flow(header)
    referee = flow.rules
    state = referee.from_header(flow.resolve_header(header, iter_moves()))
    move_count = 0
    for line in iter_moves():
        state = referee.apply_line(state, line)
        move_count += 1
    return ScoredRecord(header, move_count, referee.summary(state))


def serialize_record(header: Line, lines: Iterable[Line]) -> str:
    """Return the record as ASCII, so that no terminal, locale or mail client can corrupt it."""
    return "".join(json.dumps(line) + "\n" for line in (header, *lines))


def parse_line(text: str) -> Line:
    _check_nesting_depth(text[:MAX_LINE_LENGTH])
    if len(text) > MAX_LINE_LENGTH:
        raise Malformed(f"a line may have at most {MAX_LINE_LENGTH:,} characters")
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Malformed(f"not valid JSON at column {error.colno}: {_suggest_fix(error)}") from None
    if not isinstance(value, Mapping):
        raise Malformed(f"each line must be one JSON object in braces, not {format_value(value)}")
    return value


def _get_flow(header: Line) -> Flow[Any]:
    if "game" not in header:
        raise Malformed(f'"game" is missing; a record begins with a header {_HEADER_EXAMPLE}')
    listing = registry.get_listing(header["game"])
    if listing is None:
        known_games = ", ".join(game.name for game in registry.GAMES)
        raise Malformed(
            f"unknown game {format_value(header['game'])}; this board knows {known_games}"
        )
    try:
        return listing.load().flow
    except GameLoadError as error:
        raise Malformed(f'the game "{listing.name}" cannot be loaded: {error}') from None


def _check_nesting_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_NESTING_DEPTH:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
        if depth > MAX_NESTING_DEPTH:
            raise Malformed(f"nested more than {MAX_NESTING_DEPTH} levels deep")
        if depth < 0:
            return  # the decoder also fails at this token


def _suggest_fix(error: json.JSONDecodeError) -> str:
    remaining_text = error.doc[error.pos :]
    if not remaining_text or error.msg == "Extra data":
        return "write one whole object on each line, with nothing after it"
    if remaining_text.startswith(("#", "//", "/*", "```")):
        return "a record cannot hold comments or code fences; remove this"
    if re.match(r",?\s*[]}]", remaining_text) and error.doc[: error.pos + 1].rstrip("]} ").endswith(
        ","
    ):
        return "remove the comma before the closing bracket"
    if remaining_text[0] in "'“”„‘’":
        return 'use straight double quotes (")'
    if remaining_text.startswith(("True", "False", "None", "TRUE", "FALSE", "NULL")):
        return "write true, false and null in lower case"
    if remaining_text[0] == "\xa0":
        return "this is a no-break space; type the space again"
    if re.search(r"\d,$", error.doc[: error.pos]) and remaining_text[0].isdigit():
        return "write decimals with a point, as in 12.5"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")


def _build_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise Malformed(f"{format_value(key)} stands twice in one object")
        result[key] = value
    return result


def _parse_int(text: str) -> int:
    if len(text.lstrip("-")) > MAX_DIGITS:
        raise Malformed(f"a whole number may have at most {MAX_DIGITS} digits")
    return int(text)


def _parse_float(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise Malformed(f"the number {text[:MAX_DIGITS]} is too large")
    return value


def _reject_constant(text: str) -> NoReturn:
    raise Malformed(f"{text} is not a number that a record may hold")


def _is_valid_name(value: object) -> bool:
    return isinstance(value, str) and is_displayable(value) and 0 < len(value.strip()) <= 48


_DECODER = json.JSONDecoder(
    object_pairs_hook=_build_object,
    parse_int=_parse_int,
    parse_float=_parse_float,
    parse_constant=_reject_constant,
)
