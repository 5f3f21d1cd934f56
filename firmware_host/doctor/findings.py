"""The result type of the checks, and its formatting."""

import textwrap
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

LINE_WIDTH = 100


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    WARN = "warn"  # the board works, but is degraded
    FAIL = "FAIL"


class Finding(NamedTuple):
    level: Level
    text: str
    fix: str = ""


Findings = Iterator[Finding]


def make_ok(text: str) -> Finding:
    return Finding(Level.OK, text)


def make_note(text: str) -> Finding:
    return Finding(Level.NOTE, text)


def make_warning(text: str, fix: str) -> Finding:
    return Finding(Level.WARN, text, fix)


def make_failure(text: str, fix: str) -> Finding:
    return Finding(Level.FAIL, text, fix)


def format_finding(component: str, finding: Finding) -> str:
    prefix = f"{finding.level:5} {component:8} "
    indent = " " * len(prefix)
    wrapper = textwrap.TextWrapper(
        LINE_WIDTH, prefix, indent, break_long_words=False, break_on_hyphens=False
    )
    lines = wrapper.wrap(finding.text)
    if finding.fix:
        wrapper.initial_indent, wrapper.subsequent_indent = f"{indent}Fix: ", f"{indent}     "
        lines += wrapper.wrap(finding.fix)
    return "\n".join(lines)


def format_summary(levels: list[Level]) -> str:
    counts = {"fault": levels.count(Level.FAIL), "warning": levels.count(Level.WARN)}
    phrases = [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    return f"{' and '.join(phrases)}." if phrases else "All is well."
