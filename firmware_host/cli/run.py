"""`partyboard run`: the daemon on the real board."""

import argparse
import logging

from firmware_host.cli.options import add_config_option, add_state_dir_option, get_state_dir
from firmware_host.config import find_config, load_config
lazy from firmware_host.cli import real_board


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    add_state_dir_option(parser)


def run(arguments: argparse.Namespace) -> int:
    logging.basicConfig(format="partyboard: %(message)s", level=logging.INFO)
    path = arguments.config or find_config()
    config = load_config(path)  # before `real_board` triggers the slow import of the drivers
    daemon = real_board.start_daemon(config, path, get_state_dir(arguments))
    daemon.run()
    return real_board.request_power_off() if daemon.powering_off else 0
