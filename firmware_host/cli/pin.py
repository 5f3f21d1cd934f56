"""`partyboard pin`: sets or removes the PIN that unlocks adult content."""

import argparse
import getpass
import secrets
import sys

from firmware_host.cli import options
from firmware_host.engine import pin
from firmware_host.storage import history, settings
from firmware_host.util.errors import InputError


def configure_parser(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", dest="action", required=True)
    options.add_state_dir_option(parser)
    options.add_state_dir_option(
        actions.add_parser("set", help=f"choose a PIN of {pin.PIN_LENGTH} digits")
    )
    options.add_state_dir_option(actions.add_parser("reset", help="remove the PIN"))


def run(arguments: argparse.Namespace) -> int:
    state_dir = options.get_state_dir(arguments)
    stored_hash = history.read_settings(state_dir).get(pin.PIN_SETTING)
    if arguments.action == "set":
        settings.save_setting(
            state_dir, pin.PIN_SETTING, pin.hash_pin(_prompt_new_pin(), secrets.randbits(64))
        )
        print(f"The PIN is set in {state_dir}.")
    elif stored_hash is None:
        print(f"No PIN is set in {state_dir}.")
    else:
        settings.save_setting(state_dir, pin.PIN_SETTING, None)
        print("The PIN is removed. Adult content still asks whether you are 18 or over.")
    return 0


def read_secret(prompt: str) -> str:
    """Read from a terminal without echo, or else one line from standard input."""
    try:
        if sys.stdin is None:
            return ""
        return (getpass.getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline(80)).strip()
    except EOFError, UnicodeDecodeError:
        return ""


def _prompt_new_pin() -> str:
    digits = read_secret(f"New PIN ({pin.PIN_LENGTH} digits): ")
    if not pin.is_valid_pin(digits):
        raise InputError(f"a PIN is exactly {pin.PIN_LENGTH} digits, 0 to 9; nothing was changed")
    if sys.stdin.isatty() and read_secret("Once more: ") != digits:
        raise InputError("the two PINs differ; nothing was changed")
    return digits
