"""The summary of one way to read a word list, and its wording for the preview."""

import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from firmware_host.decks.cards import Deck
from firmware_host.decks.diagnostics import quote_label
from firmware_host.locales import N_, _, ngettext

SAMPLE_COUNT = 5
# Keyed by a field of `ImportOptions` and its value. None stands for any other value.
DESCRIPTIONS: dict[tuple[str, object], str] = {
    ("keys_are_terms", True): N_("Keys, headings or top lines as terms"),
    ("keys_are_terms", False): N_("The text below the headings"),
    ("header", True): N_("Without the first row"),
    ("header", False): N_("With the first row"),
    ("column", "all"): N_("Every cell"),
    ("column", None): N_("Only column {value}"),
    ("separator", "none"): N_("Each line whole"),
    ("separator", "space"): N_("Split at spaces"),
    ("separator", None): N_("Split at punctuation"),
    ("sheet", None): N_("Only {value}"),
    ("branch", None): N_("Only {value}"),
    ("encoding", None): N_("In the encoding {value}"),
    ("card_height", None): N_("The top row of each card of {value} rows"),
    ("keeps_points", True): N_("With the numbers in brackets"),
}


class Reading(NamedTuple):
    overrides: Mapping[str, object]  # fields of `ImportOptions`; empty for the first reading
    term_count: int
    samples: tuple[str, ...]
    is_adult: bool
    is_likely: bool  # about as plausible as the first reading
    terms_hash: int

    @classmethod
    def from_deck(
        cls, deck: Deck, overrides: Mapping[str, object], is_likely: bool = False
    ) -> Reading:
        texts = tuple(term.text for term in deck.terms)
        encoded_texts = [text for text in texts if "encoding" in overrides and not text.isascii()]
        samples = select_samples(encoded_texts or texts)
        return cls(overrides, len(texts), samples, deck.adult, is_likely, hash(texts))

    @property
    def description(self) -> str:
        if not self.overrides:
            return _("Best guess")
        field, value = next(iter(self.overrides.items()))
        template = DESCRIPTIONS.get((field, value)) or DESCRIPTIONS[field, None]
        text = str(value)
        return _(template).format(value=text if text.isdigit() else quote_label(text))

    @property
    def has_flags(self) -> bool:
        """Whether the command line has a flag for each override."""
        has_internal_field = self.overrides.keys() & {"branch", "card_height", "keeps_points"}
        return not has_internal_field and self.overrides.get("keys_are_terms") is not False

    def format_count(self) -> str:
        template = ngettext("{count:,} term", "{count:,} terms", self.term_count)
        return template.format(count=self.term_count)

    def get_visible_samples(self, show_adult: bool) -> tuple[str, ...]:
        return self.samples if show_adult or not self.is_adult else ()


def select_samples(texts: Sequence[str]) -> tuple[str, ...]:
    """Include the first and last of `texts`, where a misparsed title or footer would be."""
    indexes = {(len(texts) - 1) * step // (SAMPLE_COUNT - 1) for step in range(SAMPLE_COUNT)}
    return tuple(texts[index] for index in sorted(indexes))


def append_flag_advice(cause: str, reading: Reading | None) -> str:
    """Return the refusal's `cause`, followed by the flags that give `reading`."""
    if reading is None:
        return cause
    flags = " ".join(_format_flag(field, value) for field, value in reading.overrides.items())
    advice = _("With {flags} the file gives {terms}").format(
        flags=flags, terms=reading.format_count()
    )
    samples = " · ".join(reading.get_visible_samples(show_adult=False))
    return f"{cause.removesuffix('.')}. {advice}" + (f": {samples}" if samples else "")


def _format_flag(field: str, value: object) -> str:
    name = field.replace("_", "-")
    if isinstance(value, bool):
        return "--" + (name if value else f"no-{name}")
    return f"--{name} {shlex.quote(str(value))}"
