"""The `partyboard` command. Each subcommand is a module, imported only when it is invoked."""

import argparse
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import NamedTuple

from firmware_host import __version__
from firmware_host.cli.streams import guard_stderr, guard_stdout
from firmware_host.util.errors import InputError
lazy import firmware_host.cli.backup as backup_command
lazy import firmware_host.cli.deck as deck_command
lazy import firmware_host.cli.doctor as doctor_command
lazy import firmware_host.cli.history as history_command
lazy import firmware_host.cli.pin as pin_command
lazy import firmware_host.cli.print_board as print_board_command
lazy import firmware_host.cli.replay as replay_command
lazy import firmware_host.cli.restore as restore_command
lazy import firmware_host.cli.run as run_command
lazy import firmware_host.cli.sim as sim_command


class _Command(NamedTuple):
    description: str
    # The module has `configure_parser(parser)` and `run(arguments) -> exit code`.
    load_module: Callable[[], ModuleType]


COMMANDS = {
    "sim": _Command("play in the browser, on a simulated board", lambda: sim_command),
    "run": _Command("play on the real board", lambda: run_command),
    "replay": _Command("score game records", lambda: replay_command),
    "history": _Command("list and export past games", lambda: history_command),
    "deck": _Command("check, add, list, remove and export your own decks", lambda: deck_command),
    "pin": _Command("set or reset the PIN for adult content", lambda: pin_command),
    "backup": _Command("write games, decks and settings to one file", lambda: backup_command),
    "restore": _Command("bring a backup back", lambda: restore_command),
    "doctor": _Command("check the set-up and say how to mend each fault", lambda: doctor_command),
    "print-board": _Command("write the board as a PDF at true scale", lambda: print_board_command),
}
UNSUPPORTED_ON_WINDOWS = ("run", "doctor")


def main(argv: Sequence[str] | None = None) -> int:
    command_line = list(sys.argv[1:] if argv is None else argv)
    with guard_stderr():
        try:
            with guard_stdout():
                parser = _build_parser(command_line[0] if command_line else "")
                arguments = parser.parse_args(command_line)
                exit_code: int = arguments.run(arguments)
        except InputError as error:
            print(f"partyboard: {error}", file=sys.stderr)
            return 2
        except KeyboardInterrupt:
            return 130
    return exit_code


def _build_parser(invoked_command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="partyboard", description="An electronic game board for a party table."
    )
    parser.add_argument("--version", action="version", version=f"partyboard {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (description, load_module) in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=description, description=description)
        if name == invoked_command and name in UNSUPPORTED_ON_WINDOWS and sys.platform == "win32":
            raise InputError(f"`{name}` is for the Raspberry Pi. On Windows, use `partyboard sim`")
        if name == invoked_command:
            module = load_module()
            module.configure_parser(subparser)
            subparser.set_defaults(run=module.run)
    return parser
