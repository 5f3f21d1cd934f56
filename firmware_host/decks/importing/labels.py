"""Reads a term's difficulty, theme, minimum age and spice level from the cells of a list."""

import re
from collections.abc import Mapping
from functools import lru_cache

from firmware_host.decks.cards import DIFFICULTIES, SPICE_LEVELS, Labels
from firmware_host.decks.importing.job import Entry, ImportJob, is_majority
from firmware_host.decks.importing.vocabulary import DIFFICULTY_NAMES, LABEL_NAMES, is_label_in
from firmware_host.locales import N_

AGES = range(1, 100)
MAX_THEME_LENGTH = 60
POINTS = re.compile(r"[(\[](?<=..)(10|[1-9]) ?(?i:p|pts?|points?|pkt|punkte?)?\.?[)\]]$")


def find_label_field(header: str) -> str | None:
    """Return the field of `Labels` that a column's `header` names."""
    return next((field for field, names in LABEL_NAMES.items() if is_label_in(names, header)), None)


def parse_labels(cells: Mapping[str, str]) -> tuple[Labels, list[str]]:
    """Return the labels in `cells`, which are keyed by field, and the fields that are invalid."""
    return _parse_cells(*(cells.get(field, "") for field in Labels._fields))


def convert_points(entries: list[Entry], job: ImportJob) -> None:
    """If most of `entries` end in points, as `dog (3)` does, turn those into difficulties."""
    points = [int(match[1]) for entry in entries if (match := POINTS.search(entry.text))]
    if job.options.keeps_points or job.is_export or not is_majority(len(points), len(entries)):
        return
    job.add_guess(N_("The points in brackets give the difficulty"))
    job.offer_reading(keeps_points=True)
    lowest = 3 if min(points) >= 3 else 1  # printed cards are commonly worth 3, 4 or 5 points
    span = max(max(points) - lowest + 1, len(DIFFICULTIES))
    for index, entry in enumerate(entries):
        if match := POINTS.search(entry.text):
            level = DIFFICULTIES[(int(match[1]) - lowest) * len(DIFFICULTIES) // span]
            labels = entry.labels._replace(difficulty=entry.labels.difficulty or level)
            entries[index] = entry._replace(text=entry.text[: match.start()], labels=labels)


@lru_cache(maxsize=1024)  # so that the terms of a large list share their `Labels` objects
def _parse_cells(difficulty: str, theme: str, min_age: str, spice: str) -> tuple[Labels, list[str]]:
    named_levels = (
        int(level) for level, names in DIFFICULTY_NAMES.items() if is_label_in(names, difficulty)
    )
    labels = Labels(
        _parse_number(difficulty, DIFFICULTIES) or next(named_levels, None),
        theme if 0 < len(theme) <= MAX_THEME_LENGTH and theme.isprintable() else None,
        _parse_number(min_age.removesuffix("+"), AGES),
        _parse_number(spice, SPICE_LEVELS),
    )
    fields = zip(Labels._fields, (difficulty, theme, min_age, spice), labels, strict=True)
    return labels, [field for field, cell, value in fields if cell and value is None]


def _parse_number(text: str, allowed: range) -> int | None:
    return next((number for number in allowed if text == str(number)), None)
