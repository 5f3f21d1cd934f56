"""Flags that several commands share."""

import argparse
import os
from pathlib import Path

import platformdirs


def add_state_dir_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--state-dir",
        type=Path,
        metavar="DIR",
        # So that it is accepted before or after a subcommand.
        default=argparse.SUPPRESS,
        help="where games, decks and settings are kept",
    )


def get_state_dir(arguments: argparse.Namespace) -> Path:
    """Return --state-dir, else systemd's $STATE_DIRECTORY, else the user's state directory."""
    directory = getattr(arguments, "state_dir", None) or os.environ.get("STATE_DIRECTORY")
    if directory:
        return Path(directory).absolute()
    return platformdirs.user_state_path("partyboard")


def add_config_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the board's TOML config")
