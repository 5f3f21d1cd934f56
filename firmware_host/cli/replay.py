"""`partyboard replay`: scores game records."""

import argparse
import json
import sys
from pathlib import Path

from firmware_host.games import registry
from firmware_host.storage import records
from firmware_host.util.errors import InputError

HEADLINE_KEYS = ("turn", "winner", "winners")


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a record; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each file")


def run(arguments: argparse.Namespace) -> int:
    exit_code = 0
    for file in arguments.files:
        name = "standard input" if file == "-" else file.encode(errors="replace").decode()
        try:
            result = _replay_file(file, name)
        except InputError as error:
            sys.stdout.flush()
            print(f"partyboard: {error}", file=sys.stderr)
            exit_code = 2
            continue
        if arguments.json:
            source = {"file": name} if len(arguments.files) > 1 else {}
            print(json.dumps(result.summary | source))
        else:
            print(_format_result(name, result))
    return exit_code


def _replay_file(file: str, name: str) -> records.ScoredRecord:
    try:
        with open(0, "rb", closefd=False) if file == "-" else Path(file).open("rb") as stream:
            return records.replay_record(stream, name)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", name) from None


def _format_result(name: str, result: records.ScoredRecord) -> str:
    listing = registry.get_listing(result.header["game"])
    moves = "1 move" if result.move_count == 1 else f"{result.move_count} moves"
    details = {
        key.replace("_", " "): value
        for key, value in result.summary.items()
        if key not in HEADLINE_KEYS and value not in (None, [])
    }
    width = max(map(len, details), default=0)
    return "\n".join(
        [
            f"{name}: {listing and listing.title}, {moves}, {result.standing}",
            *(f"  {key:<{width}}  {_format_value(value)}" for key, value in details.items()),
        ]
    )


def _format_value(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(_format_value, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and value.isprintable():
        return value
    return "-" if value is None else json.dumps(value)
