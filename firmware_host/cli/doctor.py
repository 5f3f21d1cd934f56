"""`partyboard doctor`: prints each check's findings, with a fix for every fault."""

import argparse

from firmware_host.cli.options import add_config_option, add_state_dir_option, get_state_dir
from firmware_host.doctor.findings import Level, format_finding, format_summary
from firmware_host.doctor.runner import get_local_machine, run_checks


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    add_state_dir_option(parser)


def run(arguments: argparse.Namespace) -> int:
    state_directory = get_state_dir(arguments)
    levels = []
    for component, finding in run_checks(
        get_local_machine(state_directory), arguments.config, state_directory
    ):
        print(format_finding(component, finding), flush=True)
        levels.append(finding.level)
    print(f"\n{format_summary(levels)}")
    return 1 if Level.FAIL in levels else 0
