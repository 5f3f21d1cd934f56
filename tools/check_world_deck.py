"""Check the `world` deck against word frequencies, FreeDict and a multilingual embedding model.

Run it with `make check-world-deck`. It prints a table of figures, and with `--flagged` the terms to
read.
"""

import argparse
import gzip
import re
import string
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from wordfreq import tokenize, zipf_frequency

from firmware_host.decks.shipped import WORLD, load_shipped_deck
from firmware_host.locales import LANGUAGES

ROOT_DIRECTORY = Path(__file__).parent.parent
DICTIONARY_DIRECTORY = Path("/usr/share/dictd")
MODEL_NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CACHE_PATH = ROOT_DIRECTORY / "build" / f"{MODEL_NAME.rpartition('/')[2]}.npz"
# Debian has no FreeDict dictionary for Ukrainian.
FREEDICT_CODES = {
    "de": "deu",
    "sv": "swe",
    "fr": "fra",
    "es": "spa",
    "it": "ita",
    "pl": "pol",
    "cs": "ces",
    "hu": "hun",
}
COMMON_ZIPF = 2.0  # one occurrence in ten million words
MAX_RANK = 10
COLUMNS = (
    "Language",
    "Attested",
    "Common",
    "In FreeDict",
    "Confirmed",
    f"Top {MAX_RANK}",
    "Flagged",
    "Wrong terms flagged",
)

_BASE64_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
# Grammar, usage and sense notes, cross-references, and sense numbers.
_ENTRY_NOTE = re.compile(r"<[^>]*>|\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|\b(?:\d+|[IVX]+)\.")

type Row = dict[str, str]
type Dictionary = dict[str, set[str]]


def read_rows() -> list[Row]:
    """Return each term's theme and its text by language code, without split marks."""
    return [
        {"theme": term.labels.theme, **{code: term.to_language(code).text for code in LANGUAGES}}
        for term in load_shipped_deck(WORLD).terms
    ]


def get_min_zipf(text: str, language: str) -> float:
    """Return the Zipf frequency of the rarest word in `text`, or 0 if wordfreq lacks a word."""
    return min(zipf_frequency(word, language) for word in tokenize(text, language))


def normalize_term(text: str) -> str:
    return re.sub(r"\W", "", text.strip().casefold().removeprefix("to "))


def list_english_forms(text: str) -> set[str]:
    """Return `text` and its possible base forms: `jump` for `jumping`, `lung` for `lungs`."""
    term = normalize_term(text)
    if term.endswith("ing"):
        stem = term.removesuffix("ing")
        return {term, stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem)}
    return {term, term.removesuffix("s")}


def decode_base64_integer(digits: str) -> int:
    return sum(_BASE64_DIGITS.index(digit) * 64**power for power, digit in enumerate(digits[::-1]))


def load_dictionary(name: str, headwords: set[str]) -> Dictionary:
    """Return the normalized translations of those `headwords` that dictd database `name` lists."""
    entries = gzip.decompress((DICTIONARY_DIRECTORY / f"freedict-{name}.dict.dz").read_bytes())
    dictionary: Dictionary = defaultdict(set)
    for line in (DICTIONARY_DIRECTORY / f"freedict-{name}.index").read_text("utf-8").splitlines():
        headword, *extent = line.split("\t")
        if (key := normalize_term(headword)) in headwords:
            offset, length = map(decode_base64_integer, extent[:2])
            body = entries[offset : offset + length].decode().partition("\n")[2]
            translations = re.split(r"[,;\n]", _ENTRY_NOTE.sub("", body))
            dictionary[key].update(map(normalize_term, translations))
    return dictionary


class PairDictionary:
    """FreeDict's dictionaries between English and one language, in both directions."""

    def __init__(self, rows: list[Row], language: str) -> None:
        self._forward: Dictionary = {}
        self._backward: Dictionary = {}
        if code := FREEDICT_CODES.get(language):
            english_forms = {form for row in rows for form in list_english_forms(row["en"])}
            terms = {normalize_term(row[language]) for row in rows}
            self._forward = load_dictionary(f"eng-{code}", english_forms)
            self._backward = load_dictionary(f"{code}-eng", terms)

    def has_entry(self, english: str, text: str) -> bool:
        return normalize_term(text) in self._backward or any(
            form in self._forward for form in list_english_forms(english)
        )

    def has_pair(self, english: str, text: str) -> bool:
        term = normalize_term(text)
        return any(
            term in self._forward.get(form, ()) or form in self._backward.get(term, ())
            for form in list_english_forms(english)
        )


def embed_texts(texts: set[str]) -> dict[str, np.ndarray]:
    """Return a unit vector for each text. Only texts missing from `CACHE_PATH` are encoded."""
    vectors = {}
    if CACHE_PATH.exists():
        with np.load(CACHE_PATH) as cache:
            vectors = dict(zip(cache["texts"].tolist(), cache["vectors"], strict=True))
    if missing_texts := sorted(texts - vectors.keys()):
        # Imported here because the import takes longer than a run with a complete cache.
        import torch
        from sentence_transformers import SentenceTransformer

        torch.set_num_threads(1)
        model = SentenceTransformer(MODEL_NAME, device="cpu")
        encoded = model.encode(missing_texts, batch_size=128, normalize_embeddings=True)
        vectors.update(zip(missing_texts, encoded, strict=True))
        CACHE_PATH.parent.mkdir(exist_ok=True)
        np.savez(CACHE_PATH, texts=list(vectors), vectors=np.stack(list(vectors.values())))
    return vectors


def compute_similarities(embeddings: dict[str, np.ndarray], language: str) -> np.ndarray:
    """Return the cosine of term i in `language` and the centroid of row j's other languages."""
    centroids = sum(matrix for code, matrix in embeddings.items() if code != language)
    return embeddings[language] @ (centroids / np.linalg.norm(centroids, axis=1, keepdims=True)).T


def choose_wrong_indices(rows: list[Row]) -> list[int]:
    """Return, for each row, the index of a random other row with the same theme."""
    generator = np.random.default_rng(0)
    indices_by_theme = defaultdict(list)
    for index, row in enumerate(rows):
        indices_by_theme[row["theme"]].append(index)
    return [
        generator.choice([other for other in indices_by_theme[row["theme"]] if other != index])
        for index, row in enumerate(rows)
    ]


def check_language(
    rows: list[Row], language: str, similarities: np.ndarray
) -> tuple[list[str], list[str]]:
    """Return the cells for `COLUMNS`, and one line for each flagged or unattested term."""
    dictionary = PairDictionary(rows, language)

    def evaluate_terms(indices: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """Return FreeDict's confirmation and the rank of term `indices[i]` as a term for row i."""
        scores = similarities[indices]
        pairs = zip(rows, indices, strict=True)
        return (
            np.array([dictionary.has_pair(row["en"], rows[i][language]) for row, i in pairs]),
            (scores >= scores.diagonal()[:, None]).sum(axis=1),
        )

    frequencies = np.array([get_min_zipf(row[language], language) for row in rows])
    listed = np.array([dictionary.has_entry(row["en"], row[language]) for row in rows])
    confirmed, ranks = evaluate_terms(list(range(len(rows))))
    wrong_confirmed, wrong_ranks = evaluate_terms(choose_wrong_indices(rows))
    flagged = ~confirmed & (ranks > MAX_RANK)
    masks = (
        frequencies > 0,
        frequencies >= COMMON_ZIPF,
        *((listed, confirmed) if language in FREEDICT_CODES else (None, None)),
        ranks <= MAX_RANK,
        flagged,
        ~wrong_confirmed & (wrong_ranks > MAX_RANK),
    )
    unattested = ~confirmed & (frequencies == 0)
    lines = [
        f"{language}\t{rows[index]['en']}\t{rows[index][language]}"
        f"\trank {ranks[index]}\tZipf {frequencies[index]}"
        for index in np.flatnonzero(flagged | unattested)
    ]
    return [language, *("–" if mask is None else f"{mask.mean():.1%}" for mask in masks)], lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flagged", action="store_true", help="list flagged and unattested terms")
    arguments = parser.parse_args()
    if missing_packages := [
        f"dict-freedict-{name}"
        for code in FREEDICT_CODES.values()
        for name in (f"eng-{code}", f"{code}-eng")
        if not (DICTIONARY_DIRECTORY / f"freedict-{name}.index").exists()
    ]:
        parser.error(f"dictionaries are missing: sudo apt install {' '.join(missing_packages)}")
    rows = read_rows()
    vectors = embed_texts({row[language] for row in rows for language in LANGUAGES})
    embeddings = {code: np.stack([vectors[row[code]] for row in rows]) for code in LANGUAGES}
    table, flagged_lines = [COLUMNS, ["---"] * len(COLUMNS)], []
    for language in LANGUAGES:
        cells, lines = check_language(rows, language, compute_similarities(embeddings, language))
        table.append(cells)
        flagged_lines += lines
    print(f"{len(rows)} terms")
    sys.stdout.writelines(f"| {' | '.join(cells)} |\n" for cells in table)
    if arguments.flagged:
        print(*flagged_lines, sep="\n")


if __name__ == "__main__":
    main()
