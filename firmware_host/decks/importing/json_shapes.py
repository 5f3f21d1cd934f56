"""Extracts the terms from a JSON or YAML document with any nesting or grouping."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from firmware_host.decks import limits
from firmware_host.decks.diagnostics import AdultReason, LocationUnit, quote_label
from firmware_host.decks.importing import json_keys, vocabulary
from firmware_host.decks.importing.columns import ColumnLayout, build_columns, choose_layout
from firmware_host.decks.importing.headers import find_header
from firmware_host.decks.importing.job import Entry, ImportJob, Row, build_trimmed_row, is_majority
from firmware_host.decks.importing.json_keys import JsonObject, get_branches, is_flat_list, is_text
from firmware_host.decks.importing.printable_cards import MAX_FORBIDDEN_WORDS, offer_keys_as_terms
from firmware_host.decks.importing.tables import parse_table_entries
from firmware_host.decks.importing.vocabulary import Role, get_label_role, is_number, parse_mode
from firmware_host.locales import N_
from firmware_host.rules.track import Mode

EXPORT_KEY = "partyboard"
SAMPLE_ITEMS = 50
MAX_BRANCHES_OFFERED = 4


def parse_document_entries(document: Any, job: ImportJob) -> Iterator[Entry]:
    job.unit = LocationUnit.ITEM
    if isinstance(document, dict) and EXPORT_KEY in document and is_text(document.get("name")):
        job.name, job.is_export = document["name"], True
    return DocumentWalker(document, job).visit_node(document, None)


class DocumentWalker:
    """Traverses a document, propagating the mode named by an enclosing key or field."""

    def __init__(self, document: Any, job: ImportJob) -> None:
        self._document = document
        self._job = job
        self._item_numbers = count(1)

    def visit_node(self, node: Any, mode: Mode | None) -> Iterator[Entry]:
        if isinstance(node, list | dict) and len(node) > limits.MAX_TERMS:
            raise limits.TERM_LIMIT.build_error()
        if isinstance(node, list):
            return self._visit_list(node, mode)
        if isinstance(node, dict):
            return self._visit_object(node, mode)
        return iter([self._create_entry(node, mode)] if isinstance(node, str) else [])

    def _create_entry(self, text: str, mode: Mode | None, definition: str = "") -> Entry:
        return Entry(next(self._item_numbers), str(text), mode, definition)

    def _visit_list(self, items: list[Any], mode: Mode | None) -> Iterator[Entry]:
        if is_flat_list(items):
            if any(map(is_text, items)):
                yield from (
                    self._create_entry(item, mode) for item in items if isinstance(item, str)
                )
            elif items:
                self._job.add_guess(N_("Left out what has no term"))
            return
        if rows := self._parse_table_rows(items):
            yield from parse_table_entries(rows, self._job, mode)
            return
        objects = [item for item in items if isinstance(item, dict) and item]
        sample = objects[:SAMPLE_ITEMS]
        if all(len(item) == 1 for item in objects):  # `- dog: [bark, bone]`
            lists = (v for item in objects for k, v in item.items() if not get_label_role(k))
            offer_keys_as_terms([len(value) for value in lists if is_flat_list(value)], self._job)
        if not is_majority(sum(map(self._is_record, sample)), len(sample)):
            for item in items:
                yield from self.visit_node(item, mode)
            return
        keys, layout = self._choose_layout(objects[:: len(objects) // 1000 + 1], objects)
        for item in items:
            if isinstance(item, dict):
                row = _build_row(next(self._item_numbers), item, keys)
                yield from layout.iter_entries(row, self._job, mode)
            else:
                yield from self.visit_node(item, mode)

    def _is_record(self, node: JsonObject) -> bool:
        options = self._job.options
        if options.column and options.column.lower() in map(str.lower, _get_scalar_fields(node)):
            return True
        if options.keys_are_terms and all(map(is_flat_list, get_branches(node).values())):
            return any(map(is_text, node.values()))
        return json_keys.is_record(node)

    def _choose_layout(
        self, sample: list[JsonObject], objects: list[JsonObject]
    ) -> tuple[list[str], ColumnLayout]:
        """Choose a layout, treating `objects` as table rows and their keys as the header."""
        # Include one object per key set, since `sample` may miss a rare key such as "adult".
        representatives = list({tuple(item): item for item in objects}.values())
        keys = list(
            dict.fromkeys(key for item in representatives for key in _get_scalar_fields(item))
        )
        if len(keys) > limits.MAX_COLUMNS:
            raise limits.KEY_LIMIT.build_error()
        members = (member for item in representatives for member in item.items())
        self._report_omitted_keys(k for k, v in members if v and not _get_scalar_fields({k: v}))
        rows = [_build_row(0, item, keys) for item in sample + representatives[:SAMPLE_ITEMS]]
        columns = build_columns(keys, rows)
        # Concatenated lists may use "word" in some objects and "term" in others.
        synonyms = [column for column in columns if column.role is Role.TERM]
        if self._job.options.column or any(
            sum(bool(row.get_cell(column.column_index)) for column in synonyms) > 1 for row in rows
        ):
            synonyms = []
        layout = choose_layout([c for c in columns if c not in synonyms[1:]], self._job)
        return keys, layout._replace(
            term_columns=layout.term_columns | {c.column_index: None for c in synonyms[1:]}
        )

    def _report_omitted_keys(self, keys: Iterable[str]) -> None:
        if where := ", ".join(map(quote_label, dict.fromkeys(keys))):
            self._job.add_guess(N_("Left out {where}"), where=where)

    def _parse_table_rows(self, items: list[Any]) -> list[Row]:
        """Return `items` as rows; [] if they have no header, modes, points or forbidden words."""
        if not all(isinstance(item, list) for item in items):
            return []
        sample = items[:SAMPLE_ITEMS]
        if any(isinstance(cell, dict) for item in sample for cell in item):
            return []
        rows = _build_rows(sample)
        detailed_count = sum(
            any(map(is_text, item)) and not all(is_text(c) and not parse_mode(c) for c in item)
            for item in sample
        )
        is_detailed = is_majority(detailed_count, len(sample)) and not all(
            map(_is_group_pair, sample)
        )
        if is_detailed or self._job.options.column or find_header(rows, self._job.options) == 0:
            return _build_rows(items)
        self._job.offer_reading(column="1")
        return []

    def _visit_object(self, node: JsonObject, mode: Mode | None) -> Iterator[Entry]:
        job = self._job
        values = list(node.values())
        has_only_lists = all(map(is_flat_list, values)) and not all(
            map(json_keys.is_term_collection_key, node)
        )
        if job.options.keys_are_terms and has_only_lists:
            job.add_guess(N_("The keys are the terms"))
            return (self._create_entry(key, mode) for key in node)
        is_detailed = all(map(json_keys.is_details_object, values)) and not all(
            map(is_number, node)
        )
        if is_detailed and get_branches(node):
            job.add_guess(N_("The keys are the terms"))
            return self._visit_list([{"term": key, **value} for key, value in node.items()], mode)
        if values and all(map(_is_term_record, values)) and not any(map(parse_mode, node)):
            return self._visit_list(values, mode)
        inline_lists = [
            v for k, v in node.items() if is_text(v) and json_keys.is_term_collection_key(k)
        ]
        if inline_lists and node is self._document and not get_branches(node):  # `words: dog, cat`
            self._report_omitted_keys(k for k, v in node.items() if v is not inline_lists[0])
            return self._visit_list(
                inline_lists[0].split("\n" if "\n" in inline_lists[0].strip() else ","), mode
            )
        has_term = any(get_label_role(k) is Role.TERM and is_text(v) for k, v in node.items())
        if has_term and json_keys.is_record(node):
            return self._visit_list([node], mode)
        if any(isinstance(value, list | dict) for value in values):
            return self._visit_groups(node, self._read_group_metadata(node) or mode)
        return self._visit_pairs(node, mode)

    def _read_group_metadata(self, node: JsonObject) -> Mode | None:
        """Return the mode named by the scalar fields of `node`, and record any adult flag."""
        mode = None
        for key, value in _get_scalar_fields(node).items():
            role = get_label_role(key)
            is_name = role in (Role.CATEGORY, Role.NAME) or key == "id"
            if role is Role.ADULT and vocabulary.is_yes(value):
                self._job.adult_reason = AdultReason.FIELD
            elif is_name and "adult" not in node:
                self._job.check_adult_name(value, AdultReason.CATEGORY)
            # A group's name can set its mode, but a document name such as "Charades" does not.
            if role is Role.MODE or (is_name and node is not self._document):
                mode = mode or parse_mode(value)
        return mode

    def _visit_groups(self, node: JsonObject, mode: Mode | None) -> Iterator[Entry]:
        job = self._job
        branches = get_branches(node)
        if job.options.branch in node:
            branches = {job.options.branch: node[job.options.branch]}
        if not job.is_export:
            self._report_omitted_keys(key for key in node if key not in branches)
        lists = [
            v
            for k, v in branches.items()
            if is_flat_list(v) and not json_keys.is_term_collection_key(k)
        ]
        if any(map(parse_mode, branches)):
            job.add_guess(N_("Keys that name a mode give it to the terms under them"))
        elif lists:
            job.add_guess(
                N_("The keys are categories; if they are the terms, use --keys-are-terms")
            )
        offer_keys_as_terms(list(map(len, lists)), job)
        nested_keys = [key for key, value in node.items() if isinstance(value, list | dict)]
        if node is self._document and 1 < len(nested_keys) <= MAX_BRANCHES_OFFERED:
            for key in nested_keys:
                job.offer_reading(branch=key)
        for key, value in branches.items():
            job.check_adult_name(key, AdultReason.CATEGORY)
            yield from self.visit_node(value, parse_mode(key) or mode)

    def _visit_pairs(self, node: JsonObject, mode: Mode | None) -> Iterator[Entry]:
        """Visit an object of scalars: numbered terms, or terms mapped to a mode or a definition."""
        if is_majority(sum(get_label_role(key) is not None for key in node), len(node)):
            self._report_omitted_keys(node)
            return
        if all(is_number(key) or parse_mode(key) for key in node):
            texts = ((key, value) for key, value in node.items() if is_text(value))
            yield from (self._create_entry(value, parse_mode(key) or mode) for key, value in texts)
            return
        self._job.add_guess(N_("The keys are the terms"))
        for key, value in node.items():
            term_mode = parse_mode(value) if is_text(value) else None
            yield self._create_entry(
                key, term_mode or mode, value if is_text(value) and not term_mode else ""
            )


def _is_term_record(node: Any) -> bool:
    roles = map(get_label_role, _get_scalar_fields(node)) if isinstance(node, dict) else ()
    return any(role in vocabulary.TERM_ROLES for role in roles) and json_keys.is_record(node)


def _is_group_pair(item: list[Any]) -> bool:
    """Return whether `item` is like `["Animals", [...]]` with over `MAX_FORBIDDEN_WORDS` words."""
    return len(item) == 2 and isinstance(item[1], list) and len(item[1]) > MAX_FORBIDDEN_WORDS


def _get_scalar_fields(node: JsonObject) -> dict[str, str]:
    """Return the scalar values of `node` as strings, with case-normalized keys."""
    fields = {}
    for key, value in node.items():
        name = key.lower() if key.istitle() or key.isupper() else key
        if isinstance(value, str | bool):
            fields[name] = str(value)
        elif json_keys.is_translation_map(key, value):
            fields |= {f"{name} {language}": text for language, text in value.items()}
        elif get_label_role(key) is Role.MODE and is_flat_list(value):
            fields[name] = " ".join(map(str, value))
    return fields


def _build_row(number: int, node: JsonObject, keys: list[str]) -> Row:
    fields = _get_scalar_fields(node)
    return build_trimmed_row(number, [fields.get(key, "") for key in keys])


def _build_rows(arrays: list[list[Any]]) -> list[Row]:
    texts = (["" if cell is None else str(cell) for cell in array] for array in arrays)
    return [
        row
        for row_number, cells in enumerate(texts, 1)
        if (row := build_trimmed_row(row_number, cells)).cells
    ]
