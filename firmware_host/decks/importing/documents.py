"""Parses JSON, YAML, TOML and list literals in source code into lists, dicts and strings."""

import ast
import json
import re
import tomllib
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice, takewhile
from typing import Any

import pyjson5
import yaml

from firmware_host.decks import limits
from firmware_host.decks.exporting import COLUMNS
from firmware_host.decks.importing.job import ImportJob, NumberLiteral, is_majority
from firmware_host.decks.importing.json_keys import is_group_key, is_term_collection_key
from firmware_host.decks.importing.vocabulary import get_label_role, is_number
from firmware_host.locales import N_, _
from firmware_host.util.errors import InputError

# Linear time, even if unclosed.
COMMENTS = r"(?:\s++|//[^\n]*+|\#[^\n]*+|/\*(?s:(?!/\*).)*?\*/)*+"
# Does not match `[Animals]` above a list, or `[draw] dog`.
JSON_START = re.compile(rf"{COMMENTS}(?=[\[{{])(?!\[[^\"'\[\]{{}},\n]+\]\s*[^\s\[])")
# `const words = [`, `String[] WORDS = {`, `val words = listOf(`, and then a quote or a bracket.
ASSIGNMENT = re.compile(
    rf"^(?P<target>[\w$ \t.:&;<>,|\[\]]{{1,150}}=|export default|return) *+[\w.!&<>\[\] ]{{0,40}}?"
    rf"(?=(?P<value>[\[{{(])(?:[\[{{(]|{COMMENTS}(?:[\"'\[{{(]|\w+ ?[:(=])))",
    re.MULTILINE,
)
STATEMENT = re.compile(
    r"^[ \t]*+(?:(?i:insert (?:\w+ ){0,2}into \S+ ?(?:\(|values\b)|create table [^(\n]{1,80}\()"
    r"|(?:export |public )?(?:(?:const|let|var|val) \w+ ?=|(?:class|enum) \w+ ?\{)"
    r"|[\w$.]++ ?= ?(?:%w|\"\"\"|'''|`|\($)|export default|<\?php|#!/)",
    re.MULTILINE,
)
YAML_LINE = re.compile(r"( *)(- +)?(?:(\w[\w -]{0,40}|\"[^\"]*\"): ?(?<=[ :])(?:$|(?<= )(.+)))?")
MISSING_COMMA = re.compile(r"""[^\s(=\[,]["'](?: *#.*)?\s+["']""")  # Python would join the two
YAML_SUFFIXES = (".yaml", ".yml")
SAMPLE_LENGTH = 20_000  # characters
NUMBER_HOOKS: dict[str, Any] = {"parse_int": NumberLiteral, "parse_float": NumberLiteral}


def parse_document(text: str, job: ImportJob) -> Any:
    """Return the parsed document, or None if `text` is in none of these formats."""
    try:
        if job.suffix == ".toml":
            document = _stringify_numbers(tomllib.loads(text))
        elif job.suffix not in YAML_SUFFIXES and (start := JSON_START.match(text)):
            document = _parse_json("\n" * start[0].count("\n") + text[start.end() :], job)
        # A partyboard CSV export, whatever its terms contain.
        elif text.startswith(",".join(COLUMNS)):
            return None
        elif _is_yaml(text, job):
            document = _parse_yaml(text, job)
        else:
            document = _parse_source_code(text, job)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_("this TOML is broken: {problem}").format(problem=error)) from None
    except RecursionError, pyjson5.Json5NestingTooDeep:
        raise limits.NESTING_LIMIT.build_error() from None
    limits.check_document(document)
    return document


def _parse_json(text: str, job: ImportJob) -> Any:
    if text.count(",") + text.count("[") + text.count("{") > limits.MAX_VALUES:
        raise limits.VALUE_LIMIT.build_error()
    with suppress(ValueError):
        return _parse_strict_json(text, job)
    with suppress(ValueError):  # JSON Lines
        return _parse_strict_json(
            "[" + re.sub(r"(?<=[\]}]),?\s*\n\s*(?=[\[{])", ",", text).rstrip(",\n") + "]", job
        )
    try:
        return _stringify_numbers(pyjson5.decode(text.rstrip("; \n")))
    except pyjson5.Json5NestingTooDeep:
        raise
    except pyjson5.Json5Exception as error:
        if literals := _parse_python_literals(f"words = {text.lstrip()}"):
            return literals["words"]
        position_match = re.search(r"near (\d+)", str(error.message))
        line = text.count("\n", 0, int(position_match[1]) - 1) + 1 if position_match else None
        unclosed_message = _("this JSON is broken: what opens here is not closed")
        syntax_message = _("this JSON is broken: a comma or a quote is amiss")
        cause = unclosed_message if isinstance(error, pyjson5.Json5EOF) else syntax_message
        raise InputError(cause, line=line) from None


def _parse_strict_json(text: str, job: ImportJob) -> Any:
    """Parse standard JSON, keeping numbers as their source text, since `1984` may be a term."""
    return json.loads(text, object_pairs_hook=partial(_merge_duplicate_keys, job), **NUMBER_HOOKS)


def _stringify_numbers(value: Any) -> Any:
    text = json.dumps(value, default=lambda v: sorted(v) if type(v) is set else None)
    return json.loads(text, **NUMBER_HOOKS)


def _merge_duplicate_keys(job: ImportJob, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a dict from `pairs`, concatenating the lists of a repeated key."""
    merged: dict[str, Any] = {}
    for key, value in pairs:
        is_repeated_list = isinstance(value, list) and isinstance(merged.get(key), list)
        if not is_repeated_list and key in merged and merged[key] != value:
            job.add_warning(N_("A key is repeated, so only its last value was kept"))
        merged[key] = merged[key] + value if is_repeated_list else value
    return merged


def _parse_source_code(text: str, job: ImportJob) -> Any:
    may_have_assignment = "=" in text or "export default" in text or "return" in text
    matches = ASSIGNMENT.finditer(text) if may_have_assignment else ()
    assignments = list(islice(matches, limits.MAX_COLUMNS + 1))
    first_match = (
        assignments[0] if assignments else not job.options.force and STATEMENT.search(text)
    )
    if not first_match:
        return None
    literals = _parse_python_literals(text)
    with suppress(pyjson5.Json5Exception):
        literals = literals or {
            re.sub(r".* ", "", re.split(r" *[:=]", assignment["target"])[0]): _stringify_numbers(
                pyjson5.decode(text[assignment.end() :], some=True)
            )
            for assignment in assignments
            if len(assignments) <= limits.MAX_COLUMNS
        }
    sample_length = len(" ".join(text[:SAMPLE_LENGTH].split()))
    is_main_content = len(literals) == 1 and 4 * len(str(literals)) > sample_length
    if is_main_content or (
        literals and all(is_term_collection_key(name) or is_group_key(name) for name in literals)
    ):
        job.add_guess(N_("This is a program; read its plain lists, and none of its code"))
        return literals if len(literals) > 1 else literals.popitem()[1]
    job.offer_reading(separator="tab" if "\t" in text else "none")
    raise InputError(
        _("this is a program; paste only the terms, or the one list from its [ to its ]"),
        line=text.count("\n", 0, first_match.start()) + 1,
    )


def _parse_python_literals(text: str) -> dict[str, Any]:
    """Return top-level literals by name, without executing code.

    Skip long text: its AST is huge.
    """
    if len(text) > limits.MB / 4 or MISSING_COMMA.search(text):
        return {}
    with suppress(SyntaxError, ValueError, TypeError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return {
            ast.unparse(node).split()[0]: _stringify_numbers(ast.literal_eval(node.value))
            for node in ast.parse(text).body
            if isinstance(node, ast.Assign | ast.AnnAssign)
            and isinstance(node.value, ast.List | ast.Tuple | ast.Set | ast.Dict)
        }
    return {}


def _is_yaml(text: str, job: ImportJob) -> bool:
    """Return whether `text` is YAML.

    Text with only bullets is a plain list, in which `Mission: Impossible` is a term.
    """
    lines = [
        line for line in text[:SAMPLE_LENGTH].split("\n") if line.strip("- ") and line[0] != "#"
    ]
    parsed_lines = [
        match.groups() for match in map(YAML_LINE.match, lines) if match and match[0].strip()
    ]
    keyed_lines = [
        (indent, dash, key, value or "") for indent, dash, key, value in parsed_lines if key
    ]
    if job.suffix in YAML_SUFFIXES:
        return bool(
            keyed_lines or is_majority(len(parsed_lines), len(lines)) or JSON_START.match(text)
        )
    if job.suffix in (".md", ".markdown") or re.match(
        r"---(?s:.*?)\n--- *\n\s*\S", text[:SAMPLE_LENGTH]
    ):
        return False
    has_items = any(dash for _, dash, _, _ in parsed_lines)
    has_yaml_syntax = is_majority(len(parsed_lines), len(lines)) and not ASSIGNMENT.search(
        text[:SAMPLE_LENGTH]
    )
    return has_yaml_syntax and any(
        (indent and not dash)
        or value.startswith(("[", "{", "&"))
        or (
            key.islower()
            and value
            and has_items
            and (not dash or len(keyed_lines) == len(parsed_lines))
        )
        for indent, dash, key, value in keyed_lines
    )


def _parse_yaml(text: str, job: ImportJob) -> Any:
    """Parse YAML from parser events, so `no` stays a string and no node tree is allocated."""
    events = yaml.parse(text.replace("\xa0", " "), yaml.CBaseLoader)
    limited_events = limits.VALUE_LIMIT.iter_checked(events)
    anchors: dict[str | None, Any] = {}

    def iter_values() -> Iterator[Any]:
        for event in takewhile(
            lambda event: not isinstance(event, yaml.CollectionEndEvent), limited_events
        ):
            if isinstance(event, yaml.AliasEvent):
                yield anchors.get(event.anchor)
            elif isinstance(event, yaml.NodeEvent):
                anchors[event.anchor] = value = build_value(event)
                yield value

    def build_value(event: yaml.NodeEvent) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            is_unquoted_number = is_number(event.value) and not event.style
            return NumberLiteral(event.value) if is_unquoted_number else str(event.value)
        children = list(iter_values())
        if isinstance(event, yaml.SequenceStartEvent):
            is_mostly_strings = 2 * sum(isinstance(c, str) for c in children) >= len(children)
            return list(map(_rejoin_colon_term, children)) if is_mostly_strings else children
        pairs = [
            pair
            for pair in zip(children[::2], children[1::2], strict=True)
            if isinstance(pair[0], str)
        ]
        merge_sources = (
            value.items() for key, value in pairs if key == "<<" and isinstance(value, dict)
        )
        explicit_pairs = [pair for pair in pairs if pair[0] != "<<"]
        return dict(chain(*merge_sources)) | _merge_duplicate_keys(job, explicit_pairs)

    try:
        documents = list(iter_values())
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "bad text")
        cause = _("this YAML is broken: {problem}; it takes plain spaces, and no tabs")
        raise InputError(cause.format(problem=problem), line=mark and mark.line + 1) from None
    return documents if len(documents) != 1 else documents[0]


def _rejoin_colon_term(item: Any) -> Any:
    """Restore a term such as `Mission: Impossible`, which YAML parses as a key and a value."""
    ((key, value),) = item.items() if isinstance(item, dict) and len(item) == 1 else [("", None)]
    return (
        f"{key}: {value}" if value and isinstance(value, str) and not get_label_role(key) else item
    )
