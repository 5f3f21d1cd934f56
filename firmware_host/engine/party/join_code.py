"""The code that admits a browser to the party."""

from random import SystemRandom  # as secure as `secrets`, whose import loads OpenSSL

# No vowels, so a code spells no word and has no O or I.
CODE_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6


def generate_join_code() -> str:
    return "".join(SystemRandom().choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
