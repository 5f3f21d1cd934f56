"""The result of an import, and its preview."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from firmware_host.decks.cards import Deck
from firmware_host.decks.diagnostics import sanitize_label
from firmware_host.decks.readings import Reading, select_samples
from firmware_host.locales import N_, _, ngettext
from firmware_host.rules.track import Mode

MAX_SAFE_TERM_LENGTH = 40
MAX_CHARACTERS_SHOWN = 12
MODE_COUNT_TEXTS = {
    # Translators: How many terms have that mode.
    Mode.DRAW: N_("{count:,} draw"),
    Mode.EXPLAIN: N_("{count:,} explain"),
    Mode.MIME: N_("{count:,} mime"),
    None: N_("{count:,} to be chosen at the deal"),
}


class ImportResult(NamedTuple):
    deck: Deck
    guesses: tuple[str, ...]
    warnings: tuple[str, ...]
    duplicate_count: int
    is_audience_uncertain: bool = False  # `deck.adult` is a precaution; ask the owner
    readings: tuple[Reading, ...] = ()  # ranked
    reading_number: int = 1  # 1-based; the reading that `deck` holds

    def add_readings(self, readings: tuple[Reading, ...], number: int | None) -> ImportResult:
        """Return a copy with `readings`. If no `number` was chosen, warn of the likely ones."""
        warnings = self.warnings
        if number is None and readings[1:] and readings[1].is_likely:
            warning = _("The file is ambiguous, so compare the readings and choose one.")
            warnings = (*warnings, warning)
        return self._replace(warnings=warnings, readings=readings, reading_number=number or 1)

    def add_display_warnings(
        self, find_unsupported_characters: Callable[[str], str]
    ) -> ImportResult:
        """Return a copy with warnings for terms that the OLED cannot display completely."""
        texts = [text for term in self.deck.terms for text in term.texts]
        warnings = list(self.warnings)
        if long_term_count := sum(len(text) > MAX_SAFE_TERM_LENGTH for text in texts):
            warning = ngettext(
                "The OLED may cut {count:,} term of over {most} characters short",
                "The OLED may cut {count:,} terms of over {most} characters short",
                long_term_count,
            )
            warnings.append(warning.format(count=long_term_count, most=MAX_SAFE_TERM_LENGTH))
        if missing_characters := dict.fromkeys(
            find_unsupported_characters("".join(dict.fromkeys("".join(texts))))
        ):
            count = sum(not missing_characters.keys().isdisjoint(text) for text in texts)
            labels = [
                character if character.isprintable() else f"U+{ord(character):04X}"
                for character in missing_characters
            ]
            examples = " ".join(
                labels[:MAX_CHARACTERS_SHOWN] + ["…"] * (len(labels) > MAX_CHARACTERS_SHOWN)
            )
            warning = ngettext(
                "The OLED's font cannot show all of {count:,} term. It lacks: {letters}",
                "The OLED's font cannot show all of {count:,} terms. It lacks: {letters}",
                count,
            )
            warnings.append(warning.format(count=count, letters=examples))
        return self._replace(warnings=tuple(warnings))

    def format_preview(self, show_adult: bool = False) -> list[str]:
        """Return a headline followed by `Label: text` lines, with the warnings last."""
        deck, terms = self.deck, self.deck.terms
        modes = Counter(term.mode for term in terms)
        mode_texts = (
            _(MODE_COUNT_TEXTS[mode]).format(count=modes[mode])
            for mode in MODE_COUNT_TEXTS
            if modes[mode]
        )
        lines = [
            _format_headline(deck, len(terms)),
            _("Modes: {shares}").format(shares=", ".join(mode_texts)),
        ]
        if deck.grey:
            cards = _("Cards: {red:,} red, {grey:,} grey")
            lines.append(cards.format(red=len(deck.red), grey=len(deck.grey)))
        if count := self.duplicate_count:
            dropped = ngettext(
                "Dropped: {count:,} duplicate", "Dropped: {count:,} duplicates", count
            )
            lines.append(dropped.format(count=count))
        if show_adult or not deck.adult:
            samples = " · ".join(select_samples([term.text for term in terms]))
            lines.append(_("Samples: {terms}").format(terms=samples))
        lines += [_("Guess: {note}").format(note=guess) for guess in self.guesses]
        return lines + [_("Warning: {note}").format(note=warning) for warning in self.warnings]

    def format_readings(self, show_adult: bool = False) -> list[str]:
        """Return one line for each reading, with `*` before the selected one."""
        lines = []
        for number, reading in enumerate(self.readings, 1):
            marker = "*" if number == self.reading_number else " "
            line = f"{marker} {number}. {reading.description} ({reading.format_count()})"
            samples = " · ".join(map(sanitize_label, reading.get_visible_samples(show_adult)))
            lines.append(f"{line}: {samples}" if samples else line)
        return lines


def _format_headline(deck: Deck, count: int) -> str:
    if deck.adult:
        text = ngettext(
            "{name}: {count:,} term, for adults", "{name}: {count:,} terms, for adults", count
        )
    else:
        text = ngettext("{name}: {count:,} term", "{name}: {count:,} terms", count)
    return text.format(name=deck.name, count=count)
