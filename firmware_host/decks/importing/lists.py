"""Parses plain lists: one term per line, with comments, headings, bullets and quotes."""

import re
from collections.abc import Iterator
from itertools import pairwise

from firmware_host.decks import limits
from firmware_host.decks.diagnostics import AdultReason
from firmware_host.decks.importing.headers import count_header_rows
from firmware_host.decks.importing.job import Entry, ImportJob, Row, is_majority
from firmware_host.decks.importing.printable_cards import extract_card_terms, offer_keys_as_terms
from firmware_host.decks.importing.vocabulary import parse_mode
from firmware_host.locales import N_
from firmware_host.rules.track import Mode

COMMENT = re.compile(r"\s*(#(?!\d)|//|; )")
END_COMMENT = re.compile(r"(\s\s#|\t#|\s//)\s.*")  # does not match `Route # 66`
DECORATION = re.compile(r"[-=*_~]{3,}|[\[\],;]+")
HEADING = re.compile(r"\[[^\]]+\]|【[^】]+】|[^:]+:|(==|--).*\1|\*\*[^*]+:?\*\*")
BULLET = re.compile(r"([-*+•–·>]|\d{1,6}[.)])\s+(\[[ xX]\] )?|[•・]")
NUMBERING = re.compile(r"(\d{1,6})[-–.．、:=) ]+(?=[^\W\d]|(?<= )\S)")
# `dog - bark, bone`, `dog: bark-bone-lead`, `dog (bark, bone)`, `dog/a/b/c`; not `Queen - Help`.
ANNOTATED_TERM = re.compile(
    r"([^,;|\t\"]{1,60}?)(?:(?: (?:[-–—=→]|[-=]>) |:(?=[^\W\d]))"
    r"(?=[^,]++,(?: \D|[^,\d]++,\D)|(?:[^\s,]++ ){6})[^;|\t]+"
    r"|: (?:[^-/,:;|\t]++[-/]){2,}[^-/,:;|\t]+"
    r"| [(\[][^,()]+,[^()]+[)\]]|([/#:])(?:[^/#:,;|\t]+\2){2,}[^/#:,;|\t]+)"
)
HAN_GAP = re.compile(r"(?<=[一-鿿])[ \u3000；/]+(?=[一-鿿])")
LABELLED = re.compile(r"([^:：,;|\t\"]{1,40})(?:: +|：)(.+)")
MODE_AFTER = re.compile(r"(.*\S) ?(?:[(\[（]([^()\[\]]{3,20})[)\]）]|[-–:=] (\w{3,20}))")
MODE_CELL = re.compile(r"(.*\S) ?[\t,;|] ?(\w{3,20})")  # on too few lines for a table
MODE_BEFORE = re.compile(r"\[?(\w{3,20})(?:\]|:| [-–]) +(.+)")
QUOTED = re.compile(
    r"""(?:"((?:[^"]|"")*)"|'((?:[^']|'(?=\w))*)'|[“„]([^“”]*)[”“]|[«»「]([^«»」]*)[«»」])[\s,;]*"""
)
OTHER_COMMAS = re.compile("[，、､،]")
ANY_COMMA = re.compile("[,，、､،]")
LONG_WORDS = re.compile(r"[^\W\d]{4,}+(?: ++[^\W\d]{4,}+){2,}")  # phrases have short words too
SAMPLE_LINES = 300
SAMPLE_LENGTH = 20_000  # characters


def _is_labelled(lines: list[str]) -> bool:
    """Return whether most lines have the form `Animals: dog, cat, fish`."""
    matches = (LABELLED.fullmatch(line) for line in lines)
    return is_majority(
        sum(bool(match and ANY_COMMA.search(match[2])) for match in matches), len(lines)
    )


def is_plain_list(lines: list[str]) -> bool:
    """Return whether labels, annotations, bullets or quotes show that `lines` are not a table."""
    quoted_count = sum(
        bool('"' not in line and _parse_quoted_terms(line.strip())) for line in lines
    )
    bulleted_count = sum(bool(re.fullmatch(r"[-*•] [^;|\t]+", line)) for line in lines)
    return (
        _is_labelled(lines)
        or _is_annotated(lines)
        or is_majority(quoted_count + bulleted_count, len(lines))
    )


def _is_annotated(lines: list[str]) -> bool:
    matches = [bool(ANNOTATED_TERM.fullmatch(line)) for line in lines]  # a header would not match
    return (
        len(matches) > 2
        and sum(matches) >= 0.8 * len(matches)
        and (matches[0] or "," not in lines[0])
    )


def parse_list_entries(text: str, job: ImportJob) -> Iterator[Entry]:
    lines = limits.NON_EMPTY_LINE_LIMIT.collect_checked(_iter_lines(text))
    lines = lines[_find_first_term_index(lines, job) :]
    sample = [line for _, line in lines[:SAMPLE_LINES] if not _is_heading(line)]
    if bullet := _detect_bullet_pattern(sample):
        job.add_guess(N_("Left out the bullets or numbers before the terms"))
    keep_whole_lines = job.options.separator is not None
    is_labelled = not keep_whole_lines and _is_labelled(sample)
    is_annotated = not keep_whole_lines and _is_annotated(sample)
    if is_labelled:
        offer_keys_as_terms([len(ANY_COMMA.findall(line)) + 1 for line in sample], job)
    _offer_separators(sample, job)
    indents = [" " * line[:1].isspace() for line in text.split("\n")]
    rows = (Row(n, [indents[n - 1] + line]) for n, line in lines if not _is_heading(line))
    if card_terms := extract_card_terms(list(rows), job):
        for number, line, *_details in card_terms:
            yield Entry(number, _strip_bullet_and_comment(number, line.strip(), bullet, job))
        return
    heading_mode = None
    for line_number, line in lines:
        if _is_heading(line):
            heading_mode = _parse_heading(line_number, line, heading_mode, job)
            continue
        if bullet and not bullet.match(line):
            job.add_warning(
                N_("Left out lines that have no bullet or number, as the others do"), line_number
            )
            continue
        line = _strip_bullet_and_comment(line_number, line, bullet, job)
        if is_labelled and (match := LABELLED.fullmatch(line)):
            yield from _parse_labelled_line(line_number, match[1], match[2], job)
            continue
        if is_annotated and (match := ANNOTATED_TERM.fullmatch(line)):
            job.add_guess(N_("Left out what follows each term; to keep it, use --separator none"))
            job.offer_reading(separator="none")
            line = match[1]
        line, mode = _split_inline_mode(line, keep_whole_lines)
        if mode:
            job.add_guess(N_("A mode stands beside the term"), line_number)
        for term in (
            [line] if keep_whole_lines and line[0] != '"' else _split_terms(line_number, line, job)
        ):
            yield Entry(line_number, term, mode or heading_mode)


def parse_heading_entries(text: str, job: ImportJob) -> list[Entry]:
    """Return the headings as terms, with the sentences below as definitions; [] for categories."""
    bodies = [body for _, _, body in _split_sections(text[:SAMPLE_LENGTH])]
    card_count = sum(_is_sentence(body) if body else job.is_markdown for body in bodies)
    is_default = len(bodies) > 1 and is_majority(card_count, len(bodies))
    if not (is_default if job.options.keys_are_terms is None else job.options.keys_are_terms):
        offer_keys_as_terms([len(body) for body in bodies if body], job)
        return []
    if not (is_default or 12 * len(bodies) > sum(map(len, bodies))):
        return []  # comments in a list whose keys are something else
    job.offer_reading(keys_are_terms=False)
    job.add_guess(N_("The headings are the terms; left out any other text but their definitions"))
    return [
        Entry(number, heading.strip("#*[]【】=-: "), None, " ".join(body) * _is_sentence(body))
        for number, heading, body in _split_sections(text)
    ]


def _split_sections(text: str) -> list[tuple[int, str, list[str]]]:
    """Return the line number, text and body lines of each heading of the most common level."""
    sections: list[tuple[int, str, list[str]]] = []
    for number, line in limits.NON_EMPTY_LINE_LIMIT.iter_checked(_iter_lines(text)):
        if _is_heading(line):
            sections.append((number, line, []))
        elif sections:
            sections[-1][2].append(line)
    levels = [len(heading) - len(heading.lstrip("#")) for _, heading, _ in sections]
    common_level = max(sorted({0, *levels}, reverse=True), key=levels.count)
    return [s for s, level in zip(sections, levels, strict=True) if level == common_level]


def _is_sentence(body: list[str]) -> bool:
    return 0 < len(body) <= 3 and body[-1][-1] in ".!?。" and not BULLET.match(body[0])


def _offer_separators(lines: list[str], job: ImportJob) -> None:
    for name, mark in (("colon", ": "), ("dash", " - "), ("dash", " – ")):
        if is_majority(sum(mark in line for line in lines), len(lines)):
            job.offer_reading(separator=name, column="1")
    word_list_count = sum(bool(LONG_WORDS.fullmatch(line)) for line in lines)
    is_word_list = is_majority(word_list_count, len(lines)) and not job.options.separator
    if is_word_list:
        job.add_warning(
            N_("A line may hold several terms, but the cuts are ambiguous; put commas between them")
        )
    if is_word_list or len(lines) == 1:
        job.offer_reading(separator="space", column="all")


def _iter_lines(text: str) -> Iterator[tuple[int, str]]:
    lines = [line.strip() for line in text.split("\n")]
    for index, line in enumerate(lines):
        next_line = lines[index + 1] if index + 1 < len(lines) else ""
        if not line or DECORATION.fullmatch(line):
            continue
        if line[0] == '"' and line.count('"') == next_line.count('"') == 1 and next_line[-1] == '"':
            line, lines[index + 1] = f"{line} {next_line}", ""  # a line break inside a cell
        elif next_line.startswith(("===", "---")) and (index == 0 or not lines[index - 1]):
            line = line if line[0] == "#" else f"[{line}]"  # an underlined heading
        yield index + 1, line


def _find_first_term_index(lines: list[tuple[int, str]], job: ImportJob) -> int:
    """Return the index in `lines` of the first term, after any title and header."""
    top_lines = [
        (index, row) for index, row in enumerate(lines[:SAMPLE_LINES]) if not _is_heading(row[1])
    ]
    header_row_count = count_header_rows(
        [Row(line_number, [line]) for _, (line_number, line) in top_lines], job
    )
    return top_lines[header_row_count - 1][0] + 1 if header_row_count else 0


def _detect_bullet_pattern(lines: list[str]) -> re.Pattern[str] | None:
    """Return the bullet pattern or None. Consecutive numbers are bullets with any delimiter."""
    if is_majority(sum(bool(BULLET.match(line)) for line in lines), len(lines)):
        return BULLET
    numbers = [int(match[1]) for match in map(NUMBERING.match, lines) if match]
    consecutive_count = sum(current == previous + 1 for previous, current in pairwise(numbers))
    return NUMBERING if is_majority(consecutive_count, len(lines)) else None


def _is_heading(line: str) -> bool:
    if line[0].isalnum():
        return line[-1] == ":"
    return bool(COMMENT.match(line) or HEADING.fullmatch(line))


def _parse_heading(line_number: int, line: str, mode: Mode | None, job: ImportJob) -> Mode | None:
    """Return the mode for the terms below the heading `line`."""
    job.check_adult_name(line if len(line.split()) <= 3 else "", AdultReason.HEADING)
    if heading_mode := parse_mode(line):
        job.add_guess(N_("A heading gives the mode of the terms below it"), line_number)
        return heading_mode
    job.add_guess(N_("Left out comments and headings"), line_number)
    return mode


def _strip_bullet_and_comment(
    line_number: int, line: str, bullet: re.Pattern[str] | None, job: ImportJob
) -> str:
    if bullet and (match := bullet.match(line)):
        line = line[match.end() :] or line
    if ("#" not in line and "//" not in line) or _parse_quoted_terms(line):
        return line
    if comment := END_COMMENT.search(line):
        job.add_guess(N_("Left out comments and headings"), line_number)
        return line[: comment.start()].strip()
    return line


def _parse_labelled_line(
    line_number: int, label: str, terms_text: str, job: ImportJob
) -> Iterator[Entry]:
    if job.options.keys_are_terms:
        job.add_guess(N_("Left out what follows each term; to keep it, use --separator none"))
        yield Entry(line_number, label)
        return
    job.add_guess(
        N_("A category stands before each colon; if that is the term, use --keys-are-terms")
    )
    for term in ANY_COMMA.split(terms_text):
        yield Entry(line_number, term, parse_mode(label))


def _split_inline_mode(line: str, keep_whole_lines: bool) -> tuple[str, Mode | None]:
    """Return the term and mode of a line such as `dog (draw)`, `dog - draw` or `draw: dog`."""
    if len(line) <= limits.MAX_TERM_LENGTH:
        if (suffix := MODE_AFTER.fullmatch(line)) and (mode := parse_mode(suffix[2] or suffix[3])):
            return suffix[1], mode
        if (prefix := MODE_BEFORE.fullmatch(line)) and (mode := parse_mode(prefix[1])):
            return prefix[2], mode
        cells = None if keep_whole_lines else MODE_CELL.fullmatch(line)
        if cells and (mode := parse_mode(cells[2])):
            return cells[1], mode
    return line, None


def _split_terms(line_number: int, line: str, job: ImportJob) -> list[str]:
    if not line[0].isalnum():
        if terms := _parse_quoted_terms(line):
            return terms
        if line[0] == '"' and line.count('"') == 1:
            job.add_warning(N_("Kept a quote that opens and is not closed"), line_number)
    if len(parts := HAN_GAP.split(line)) > 2 and not ANY_COMMA.search(line):
        line = "、".join(parts)
    parts = ANY_COMMA.split(line := line.strip(",，、､،"))
    if len(parts) > 4 or "、" in line or "､" in line:  # these commas occur only in lists
        job.offer_reading(separator="none")
        job.add_guess(N_("Took a line with many commas or gaps as several terms"), line_number)
        return parts
    if parts[1:]:
        job.offer_reading(separator="comma", column="all")
    return [line.rstrip(";")]


def _parse_quoted_terms(line: str) -> list[str]:
    """Return the terms if `line` consists only of quoted terms, else []."""
    terms: list[str] = []
    offset = 0
    while offset < len(line) and len(terms) <= limits.MAX_TERMS:
        match = QUOTED.match(line, offset)
        if not match:
            return []
        terms.append(match[match.lastindex or 0].replace('""', '"'))
        offset = match.end()
    return terms
