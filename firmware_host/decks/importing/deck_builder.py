"""Builds a deck from entries: normalizes text, drops duplicates and assembles grey cards."""

import json
import re
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import batched

from firmware_host.decks import limits
from firmware_host.decks.cards import SPLIT_MARK, Card, Deck, Term
from firmware_host.decks.diagnostics import AdultReason, LocationUnit, format_code_like_error
from firmware_host.decks.import_result import ImportResult
from firmware_host.decks.importing.job import Entry, ImportJob
from firmware_host.decks.importing.labels import convert_points
from firmware_host.decks.importing.plain_text import MOJIBAKE
from firmware_host.decks.importing.vocabulary import KNOWN_NAMES, extract_words
from firmware_host.decks.translations import is_picture
from firmware_host.locales import N_, _
from firmware_host.rules.track import Mode
from firmware_host.util.errors import InputError

# ANSI colour codes, control codes, soft hyphens, direction marks and lone surrogates.
INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
CODE_OR_MARKUP = re.compile(
    r"^[\[\]{}()]+[,;]?$|[{}\[]$|[)\]\"'];$|=>|\w\(\)|://|</?[a-zA-Z][^<>]*>|\]\(|\\[a-z]+\{"
    r"|^[\"']?[a-z_][\w.-]*[\"']?(: |:[\"'\[]| ?= ?)\S|^[\"'][^\"']+[\"'] ?[:=]|^\w+(=|\d = )\S"
)
KEY_PREFIX = re.compile(r"([\w ]+): ")
MAX_EXAMPLE_TERMS = 8
BATCH_SIZE = 200  # terms
UNCERTAIN_REASONS = set(AdultReason) - {AdultReason.FIELD, AdultReason.FILE}
TWO_PART_TERM = re.compile(r"[^|]+\|[^|]+")


def build_deck(entries: Iterable[Entry], job: ImportJob) -> ImportResult:
    seen_keys: set[str] = set()
    duplicate_count = 0
    red: list[Card] = []
    grey: dict[str, list[tuple[int, Term]]] = {}
    line_numbers = array("L")  # of the red cards
    pending_entries = limits.TERM_LIMIT.collect_checked(entries)
    convert_points(pending_entries, job)
    pending_entries.reverse()
    while pending_entries:
        entry = pending_entries.pop()  # free each entry as its card is built
        term = _build_term(entry, job)
        if term is None:
            continue
        if (key := term.key) in seen_keys:
            duplicate_count += 1
        elif entry.grey_card:
            grey.setdefault(entry.grey_card, []).append((entry.line, term))
        else:
            red.append((term,))
            line_numbers.append(entry.line)
        seen_keys.add(key)
    if not seen_keys:
        raise InputError(" ".join([_("found no terms."), *job.warnings, *job.guesses]))
    grey_cards, extra_red_cards = _assemble_grey_cards(grey.values(), job)
    name = normalize_text(job.options.name or job.name)
    deck = Deck(name, (*red, *extra_red_cards), grey_cards)
    deck = deck._replace(adult=_is_adult(deck, job))
    _check_size(deck)
    can_show_terms = not deck.adult or bool(job.options.adult)
    if not (job.options.force or job.is_export):
        _reject_code_like_terms([term.text for (term,) in red], line_numbers, job, can_show_terms)
    if job.guessed_encoding:
        _report_guessed_encoding(deck, job, can_show_terms)
    is_uncertain = job.options.adult is None and job.adult_reason in UNCERTAIN_REASONS
    return ImportResult(deck, job.guesses, job.warnings, duplicate_count, is_uncertain)


def normalize_text(text: str) -> str:
    normalized = unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", text).split()))
    return text if normalized == text else normalized  # reuse the string to save memory


def _build_term(entry: Entry, job: ImportJob) -> Term | None:
    # Truncate first: NFC normalization is slow on long runs of combining characters.
    text = normalize_text(entry.text.strip()[: 10 * limits.MAX_TERM_LENGTH])
    if not text:
        return None
    if len(text) > limits.MAX_TERM_LENGTH:
        job.add_warning(
            N_("Left out text of over {most} characters"), entry.line, most=limits.MAX_TERM_LENGTH
        )
        return None
    if MOJIBAKE.search(text):
        job.add_warning(
            N_("Some letters look garbled by an earlier change of encoding"), entry.line
        )
    if len(entry.definition) > (most := limits.MAX_DEFINITION_LENGTH):
        job.add_warning(N_("Cut definitions to {most} characters"), entry.line, most=most)
    definition = entry.definition and normalize_text(entry.definition[:most])
    mode = entry.mode or job.options.mode
    term = Term(text, mode, None, definition, labels=entry.labels)
    if _has_split_mark(text):
        job.add_guess(N_("Took | inside a term as the mark between its two parts"), entry.line)
        term = Term.from_marked(text, mode, definition)._replace(labels=entry.labels)
    if entry.translations:
        translated_terms = (
            (code, _build_term(Entry(entry.line, translation), job))
            for code, translation in entry.translations
        )
        translations = (
            (code, translation.marked) for code, translation in translated_terms if translation
        )
        term = term._replace(translations=tuple(sorted(translations)))
    if is_picture(entry.picture):
        return term._replace(picture=normalize_text(entry.picture))
    if entry.picture:
        job.add_guess(N_("Left out an invalid value for {label}"), entry.line, label="picture")
    return term


def _has_split_mark(text: str) -> bool:
    if SPLIT_MARK not in text or not TWO_PART_TERM.fullmatch(text):
        return False
    joined = text.replace(SPLIT_MARK, "")
    return normalize_text(joined) == joined  # false for `this | that`


def _assemble_grey_cards(
    groups: Iterable[list[tuple[int, Term]]], job: ImportJob
) -> tuple[tuple[Card, ...], list[Card]]:
    """Return the complete grey cards, and red cards made from the incomplete groups."""
    grey_cards: list[Card] = []
    extra_red_cards: list[Card] = []
    for group in groups:
        by_mode = {term.mode: term for _, term in group}
        if len(group) == len(Mode) and by_mode.keys() == set(Mode):
            grey_cards.append(tuple(by_mode[mode] for mode in Mode))
        else:
            job.add_warning(
                N_("A grey card needs one term for each mode, so these are red"), group[0][0]
            )
            extra_red_cards += [(term,) for _, term in group]
    return tuple(grey_cards), extra_red_cards


def _is_adult(deck: Deck, job: ImportJob) -> bool:
    if job.options.adult is not None:
        return job.options.adult
    job.check_adult_name(job.options.name or "", AdultReason.FILE)
    if not (job.adult_reason or job.is_export) and _has_adult_terms(deck.terms):
        job.adult_reason = AdultReason.TERMS
    if job.adult_reason:
        add_diagnostic = job.add_warning if job.adult_reason is AdultReason.TERMS else job.add_guess
        add_diagnostic(job.adult_reason.value)
    return bool(job.adult_reason)


def _has_adult_terms(terms: list[Term]) -> bool:
    """Return whether one of `terms` is explicit, or at least two and 2 % are suggestive."""
    suggestive_count = sum(bool(term.labels.spice) for term in terms)
    for batch in batched(terms, BATCH_SIZE, strict=False):  # most batches need no test per term
        texts = [" / ".join(term.texts) for term in batch]
        words = extract_words(" x ".join(texts))  # the x keeps word pairs within one term
        if words & KNOWN_NAMES.explicit:
            return True
        if words & KNOWN_NAMES.suggestive:
            suggestive_count += sum(bool(extract_words(t) & KNOWN_NAMES.suggestive) for t in texts)
    return suggestive_count >= max(2, len(terms) / 50)


def _check_size(deck: Deck) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    texts = (encode("".join((*term.texts, term.definition))) for term in deck.terms)
    if sum(len(text.encode()) for text in texts) > limits.MAX_TEXT_BYTES:
        raise limits.TEXT_SIZE_LIMIT.build_error()


def _reject_code_like_terms(
    texts: list[str], line_numbers: Sequence[int], job: ImportJob, can_show_terms: bool
) -> None:
    """Final check: reject code, markup and `key: value` text that earlier stages took for terms."""
    keys = [match[1] if (match := KEY_PREFIX.match(text)) else "" for text in texts]
    min_key_count = max(2, len(keys) / 8)
    common_keys = {key for key, count in Counter(keys).items() if key and count > min_key_count}
    suspect_indexes = [
        index
        for index, text in enumerate(texts)
        if keys[index] in common_keys or CODE_OR_MARKUP.search(text)
    ]
    if len(suspect_indexes) >= max(2, len(texts) / 10):
        first_index = suspect_indexes[0]
        example = texts[first_index] if can_show_terms else None
        line = None if job.unit is LocationUnit.ITEM else line_numbers[first_index]
        cause = format_code_like_error(len(suspect_indexes), len(texts), example)
        raise InputError(cause, line=line)
    if suspect_indexes:
        job.add_warning(
            N_("Some terms look like code, markup or `key: value`"),
            *(line_numbers[index] for index in suspect_indexes),
        )


def _report_guessed_encoding(deck: Deck, job: ImportJob, can_show_terms: bool) -> None:
    """Record the guessed encoding, with example terms that each add a non-ASCII letter."""
    for encoding in ("cp1252", "cp1250"):  # short lists in these two are mistaken for each other
        job.offer_reading(encoding=encoding)
    letters: set[str] = set()
    examples = []
    for term in deck.terms:
        if new_letters := {letter for letter in term.text if not letter.isascii()} - letters:
            letters |= new_letters
            examples.append(term.text)
    example_text = " · ".join((examples if can_show_terms else sorted(letters))[:MAX_EXAMPLE_TERMS])
    message = N_(
        "The encoding is {name}, which gives {gives}; if letters are wrong, use --encoding"
    )
    if not example_text:
        message = N_("The encoding is {name}; if letters are wrong, use --encoding")
    job.add_guess(message, name=job.guessed_encoding, gives=example_text)
