"""`partyboard backup`: writes games, decks and settings to one file."""

import argparse
import sys
from pathlib import Path

from firmware_host.cli import options
from firmware_host.config import load_config
from firmware_host.storage.archive import BackupContents
from firmware_host.storage.backup import create_backup


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup, a zip file")
    parser.add_argument("--config", type=Path, metavar="FILE", help="put this config in it too")
    parser.add_argument(
        "--force", action="store_true", help="replace an older backup even if it holds more"
    )
    options.add_state_dir_option(parser)


def run(arguments: argparse.Namespace) -> int:
    config = None
    if arguments.config:
        load_config(arguments.config)  # `restore` would reject an invalid config
        config = arguments.config.read_bytes()
    contents = create_backup(
        options.get_state_dir(arguments), arguments.file, config, force=arguments.force
    )
    for warning in contents.warnings:
        print(f"partyboard: warning: {warning}", file=sys.stderr)
    print(f"Saved {format_contents(contents, config is not None)} to {arguments.file}.")
    return 0


def format_contents(contents: BackupContents, with_config: bool) -> str:
    games = "1 game" if contents.game_count == 1 else f"{contents.game_count} games"
    decks = "1 deck" if contents.deck_count == 1 else f"{contents.deck_count} decks"
    suffix = ", the settings and the config" if with_config else " and the settings"
    return f"{games}, {decks}{suffix}"
