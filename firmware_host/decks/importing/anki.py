"""Parses Anki's text export, whose `#key:value` lines declare the separator and the columns."""

import html
import re
from collections.abc import Iterator

from firmware_host.decks.importing.job import Entry, ImportJob
from firmware_host.decks.importing.separators import parse_separator_name, split_rows
from firmware_host.decks.importing.tables import parse_column_entries
from firmware_host.locales import N_

HEADER = re.compile(r"\s*(?:#(?:separator|html|columns|notetype|deck|tags|\w+ column):.*\n)+")
MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\[sound:[^\[\]]*\]")


def parse_note_entries(text: str, job: ImportJob) -> Iterator[Entry]:
    """Take a note's first field as the term and its second field as the definition."""
    header = (HEADER.match(text) or [""])[0]
    settings = dict(re.findall(r"#(.+?):(.*?)[,;\t]*\n", header))
    separator = parse_separator_name(job.options.separator or settings.get("separator") or "tab")
    for name in ("tab", "semicolon", "comma") if (separator or "\t") not in text else ():
        job.offer_reading(separator=name)
    rows = split_rows("\n" * header.count("\n") + text[len(header) :], separator or "\t", job)
    for row in rows if settings.get("html") != "false" else ():
        if any(map(MARKUP.search, row.cells)):
            job.add_guess(N_("Left out HTML and sound tags"), row.line)
        row.cells[:] = [html.unescape(MARKUP.sub(" ", cell)).strip() for cell in row.cells]
    declared = {number: name for name, number in re.findall(r"#(\w+) column:(\d+)", header)}
    field_labels = iter(("term", "definition"))
    width = max((len(row.cells) for row in rows), default=0)
    labels = [declared.get(str(index + 1)) or next(field_labels, "") for index in range(width)]
    return parse_column_entries(rows, labels, job)
