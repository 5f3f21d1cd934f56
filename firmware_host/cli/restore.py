"""`partyboard restore`: replaces the stored state with a backup and keeps the old state."""

import argparse
from pathlib import Path

from firmware_host.cli import options
from firmware_host.cli.backup import format_contents
from firmware_host.storage.backup import restore_backup


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by `partyboard backup`")
    parser.add_argument("--config", type=Path, metavar="FILE", help="write its config to this file")
    options.add_state_dir_option(parser)


def run(arguments: argparse.Namespace) -> int:
    state_dir = options.get_state_dir(arguments)
    contents, previous_state_path = restore_backup(state_dir, arguments.file, arguments.config)
    print(f"Restored {format_contents(contents, arguments.config is not None)} to {state_dir}.")
    if previous_state_path:
        print(f"What was there before is kept in {previous_state_path}.")
    if contents.config is not None and not arguments.config:
        print("The backup also holds a config; --config FILE restores that too.")
    return 0
