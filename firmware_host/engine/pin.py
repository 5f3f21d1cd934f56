"""The owner's PIN for adult content. It does not protect against access to the SD card."""

from firmware_host.util.digest import compute_sha256

PIN_SETTING = "pin"
PIN_LENGTH = 4


def is_valid_pin(digits: str) -> bool:
    return len(digits) == PIN_LENGTH and digits.isascii() and digits.isdigit()


def hash_pin(digits: str, salt: int) -> str:
    """Return the salted hash to store, so that a backup does not contain the PIN in plain text."""
    return _hash_with_salt(digits, f"{salt:x}")


def verify_pin(digits: str, pin_hash: object) -> bool:
    """Return whether `digits` matches `pin_hash`. False if `pin_hash` is None or malformed."""
    if not isinstance(pin_hash, str) or pin_hash.count("$") != 2:
        return False
    return _hash_with_salt(digits, pin_hash.split("$")[1]) == pin_hash


def _hash_with_salt(digits: str, salt: str) -> str:
    digest = compute_sha256(f"{salt}${digits}")
    return f"sha256${salt}${digest}"
