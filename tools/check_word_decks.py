"""Report how many terms of the word decks a dictionary lists: `python -m tools.check_word_decks`.

English terms are looked up in WordNet and Ding, German terms in Ding (the Debian packages
`wordnet-base` and `trans-de-en`). Case, spaces and hyphens are ignored.
"""

import argparse
import re
import sys
from pathlib import Path

from firmware_host.decks.shipped import ADULT_DECKS, DECK_LANGUAGES, load_shipped_deck

WORDNET_DIRECTORY = Path("/usr/share/wordnet")
DING_PATH = Path("/usr/share/trans/de-en")
FAMILY_TARGETS = {"red": 0.90, "grey": 0.85}
ADULT_TARGETS = {"red": 0.70, "grey": 0.70}

# Grammar, usage and sense notes, and abbreviations: {m}, [coll.], (coward), <variant>, /abbr./
_DING_NOTE = re.compile(r"\{[^}]*\}|\[[^\]]*\]|\([^)]*\)|<[^>]*>| /\S+/")


def normalize_term(text: str) -> str:
    return re.sub(r"[\s_-]", "", text).casefold().replace("’", "'")


def load_headwords() -> dict[str, set[str]]:
    """Return the normalized headwords by language code."""
    headwords: dict[str, set[str]] = {"de": set(), "en": set()}
    for path in WORDNET_DIRECTORY.glob("index.*"):
        lines = path.read_text("utf-8").splitlines()
        headwords["en"].update(normalize_term(line.partition(" ")[0]) for line in lines)
    for line in _DING_NOTE.sub("", DING_PATH.read_text("utf-8")).splitlines():
        for language, side in zip(("de", "en"), line.split(" :: "), strict=False):
            headwords[language].update(map(normalize_term, re.split("[;|]", side)))
    return headwords


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unlisted", action="store_true", help="also print the unlisted terms")
    arguments = parser.parse_args()
    if not (WORDNET_DIRECTORY.is_dir() and DING_PATH.is_file()):
        parser.error("the dictionaries are missing: sudo apt install wordnet-base trans-de-en")
    headwords, missed_count = load_headwords(), 0
    for name, language in DECK_LANGUAGES.items():
        deck = load_shipped_deck(name)
        targets = ADULT_TARGETS if name in ADULT_DECKS else FAMILY_TARGETS
        for stack, cards in (("red", deck.red), ("grey", deck.grey)):
            texts = [term.text for card in cards for term in card]
            unlisted = [text for text in texts if normalize_term(text) not in headwords[language]]
            listed_share = 1 - len(unlisted) / len(texts)
            missed_count += listed_share < targets[stack]
            print(f"{name} {stack}: {listed_share:.0%} listed (target {targets[stack]:.0%})")
            if arguments.unlisted:
                print("  " + "; ".join(unlisted))
    return 1 if missed_count else 0


if __name__ == "__main__":
    sys.exit(main())
