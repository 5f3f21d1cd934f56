"""The decks that come with the board, read from the tables in `data/NAME/`."""

from functools import cache
from itertools import batched
from pathlib import Path

from firmware_host.decks.cards import Deck, Labels, Term
from firmware_host.locales import ENGLISH, LANGUAGES
from firmware_host.rules.track import Mode

DATA_DIR = Path(__file__).parent / "data"
FAMILY = "family"
CLUB = "club"
PICTURES = "pictures"
WORLD = "world"
SHIPPED_DECKS = (FAMILY, CLUB, "family-de", "club-de", WORLD, PICTURES)
DECK_LANGUAGES = {FAMILY: "en", CLUB: "en", "family-de": "de", "club-de": "de"}
ADULT_DECKS = (CLUB, "club-de")


@cache
def load_shipped_deck(name: str) -> Deck:
    red = _read_terms(DATA_DIR / name / "red.tsv")
    grey = [] if name == PICTURES else _read_terms(DATA_DIR / name / "grey.tsv")
    return Deck(
        name,
        red=tuple((term,) for term in red),
        grey=tuple(batched(grey, len(Mode), strict=True)),
        adult=name in ADULT_DECKS,
    )


def _read_terms(path: Path) -> list[Term]:
    header, *rows = (line.split("\t") for line in path.read_text("utf-8").splitlines() if line)
    return [_build_term(dict(zip(header, row, strict=True))) for row in rows]


def _build_term(row: dict[str, str]) -> Term:
    """Build a term from a `term` column, or from one column per language."""
    translations = tuple((code, row[code]) for code in sorted(row.keys() & LANGUAGES.keys()))
    labels = Labels(
        int(row["difficulty"]),
        row["theme"],
        int(row["min_age"]),
        int(row["spice"]) if "spice" in row else None,
    )
    marked = row[ENGLISH if translations else "term"]
    term = Term.from_marked(marked, Mode(row["mode"]), row.get("definition", ""))
    return term._replace(translations=translations, picture=row.get("picture", ""), labels=labels)
