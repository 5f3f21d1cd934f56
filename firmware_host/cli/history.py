"""`partyboard history`: lists and exports past games, and deletes their drawings."""

import argparse
import json
import sys
from datetime import UTC, datetime
from pathlib import Path

from firmware_host.cli import options
from firmware_host.cli.pin import read_secret
from firmware_host.engine import access, pin
from firmware_host.engine.access import RecordAccess
from firmware_host.engine.viewer import EXPORT_VIEWER
from firmware_host.games import registry
from firmware_host.locales import LANGUAGES
from firmware_host.storage import history, pruning, records
from firmware_host.storage.history import PastGame
from firmware_host.util.errors import InputError
lazy from firmware_host.web.album.builder import build_album  # slow; `list` does not need it

DEFAULT_LIST_LIMIT = 20
JSON_KEYS = ("id", "game", "started", "moves", "adult", "summary", "standing")


def configure_parser(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    list_parser = actions.add_parser("list", help="the latest games, newest first")
    list_parser.add_argument(
        "--all", action="store_true", help=f"not only the latest {DEFAULT_LIST_LIMIT}"
    )
    list_parser.add_argument(
        "--json", action="store_true", help="print one JSON object for each game"
    )
    list_parser.set_defaults(action=_list_games)
    export_parser = actions.add_parser(
        "export", help="write a game's record or album to standard output"
    )
    export_parser.add_argument(
        "id", nargs="?", type=int, metavar="ID", help="by default the newest game"
    )
    export_parser.add_argument(
        "--adult",
        action="store_true",
        help="open an adult game's terms or album; asks for the PIN, if set",
    )
    export_parser.add_argument(
        "--format",
        choices=("jsonl", "html"),
        default="jsonl",
        help="jsonl, the default, is the record; html is the album",
    )
    export_parser.add_argument(
        "--language", choices=LANGUAGES, help="the album's; by default the one picked on the board"
    )
    export_parser.set_defaults(action=_export_game)
    delete_parser = actions.add_parser(
        "delete-drawings", help="free disk space by deleting the drawings of old games; asks first"
    )
    delete_parser.add_argument(
        "--keep",
        type=int,
        default=pruning.DEFAULT_KEPT_GAME_COUNT,
        metavar="COUNT",
        help="how many of the latest past games keep their drawings; default: %(default)s",
    )
    delete_parser.add_argument("--yes", action="store_true", help="do not ask")
    delete_parser.set_defaults(action=_delete_drawings)
    for subparser in (parser, list_parser, export_parser, delete_parser):
        options.add_state_dir_option(subparser)


def run(arguments: argparse.Namespace) -> int:
    arguments.action(options.get_state_dir(arguments), arguments)
    return 0


def _list_games(state_dir: Path, arguments: argparse.Namespace) -> None:
    games = history.list_games(state_dir, None if arguments.all else DEFAULT_LIST_LIMIT + 1)
    listed_games = games if arguments.all else games[:DEFAULT_LIST_LIMIT]
    if arguments.json:
        for game in listed_games:
            started = datetime.fromtimestamp(game.started, UTC).isoformat()
            fields = game._asdict() | {"started": started}
            print(json.dumps({key: fields[key] for key in JSON_KEYS}))
    elif listed_games:
        _print_table(
            [("ID", "Started", "Game", "Moves", "Result"), *map(_format_row, listed_games)]
        )
    if not games:
        print(f"No game has been played in {state_dir} yet.", file=sys.stderr)
    elif len(listed_games) < len(games):
        print("Older games are listed with --all.", file=sys.stderr)


def _delete_drawings(state_dir: Path, arguments: argparse.Namespace) -> None:
    if arguments.keep < 0:
        raise InputError(f"--keep must be 0 or more, not {arguments.keep}")
    last_game_id, drawing_count, size_bytes = pruning.find_old_drawings(state_dir, arguments.keep)
    if not drawing_count:
        print(f"There are no drawings before the latest {arguments.keep} past games.")
        return
    description = (
        f"{drawing_count:,} drawing{'s' * (drawing_count > 1)} ({size_bytes / 2**20:.1f} MiB)"
        f" of the games up to game {last_game_id}"
    )
    if not arguments.yes:
        print(f"Delete {description} for good? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin is None or sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise InputError("nothing was deleted; answer y, or add --yes")
    pruning.delete_drawings(state_dir, last_game_id)
    print(f"Deleted {description}.")


def _format_row(game: PastGame) -> tuple[str, ...]:
    listing = registry.get_listing(game.game)
    title = listing.title if listing else ascii(game.game[:24])
    return (
        str(game.id),
        f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}",
        f"{title} (18+)" if game.adult else title,
        str(game.moves),
        game.standing,
    )


def _print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, "><<><", widths, strict=True)
        print("  ".join(f"{cell:{alignment}{width}}" for cell, alignment, width in cells).rstrip())


def _export_game(state_dir: Path, arguments: argparse.Namespace) -> None:
    (_export_album if arguments.format == "html" else _export_record)(state_dir, arguments)


def _export_album(state_dir: Path, arguments: argparse.Namespace) -> None:
    game = history.get_game(state_dir, arguments.id)
    if _request_access(state_dir, arguments, is_adult=game.adult) is not RecordAccess.FULL:
        raise InputError(f"game {game.id} is for adults, so its album needs --adult")
    language = arguments.language or history.read_settings(state_dir).get("language") or "en"
    sys.stdout.write(build_album(state_dir, game, language))


def _export_record(state_dir: Path, arguments: argparse.Namespace) -> None:
    game = history.get_record(state_dir, arguments.id)
    is_adult = registry.is_adult(game.header)
    if _request_access(state_dir, arguments, is_adult=is_adult) is not RecordAccess.FULL:
        definition = registry.find_definition(game.header.get("game"))
        game = access.redact_record(game, definition.public_record_keys if definition else ())
        print("This adult game's terms are left out; --adult keeps them.", file=sys.stderr)
    sys.stdout.write(records.serialize_record(game.header, game.lines))


def _request_access(
    state_dir: Path, arguments: argparse.Namespace, *, is_adult: bool
) -> RecordAccess:
    """Return the access to a game. With --adult, an adult game first asks for the PIN."""
    if is_adult and arguments.adult:
        _require_pin(state_dir)
    return access.get_record_access(EXPORT_VIEWER, is_adult=is_adult, is_unlocked=arguments.adult)


def _require_pin(state_dir: Path) -> None:
    pin_hash = history.read_settings(state_dir).get(pin.PIN_SETTING)
    if pin_hash is not None and not pin.verify_pin(read_secret("PIN: "), pin_hash):
        raise InputError("that is not the PIN; `partyboard pin reset` removes a forgotten one")
