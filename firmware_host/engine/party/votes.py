"""Votes after a game. Those for its best drawing are stored in its header, for the album."""

from collections import Counter
from typing import NamedTuple

from firmware_host.rules.referee import Line

VOTES_KEY = "votes"


class RematchRequested(NamedTuple):
    person_id: str


def get_ballots(header: Line) -> dict[str, str]:
    """Return the chosen drawing's name by voter id."""
    stored = header.get(VOTES_KEY)
    entries = stored.items() if isinstance(stored, dict) else ()
    return {person_id: drawing for person_id, drawing in entries if isinstance(drawing, str)}


def get_leading_drawings(header: Line) -> dict[str, int]:
    """Return the vote counts of the leading drawings. Other counts are never shown."""
    counts = Counter(get_ballots(header).values())
    return {name: count for name, count in counts.items() if count == max(counts.values())}
