"""partyboard: an electronic game board for a party table."""

__version__ = "0.2.0"
