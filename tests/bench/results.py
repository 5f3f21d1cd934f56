"""Result rows and their Markdown table."""

import math
from statistics import median
from typing import NamedTuple


class ResultRow(NamedTuple):
    metric: str
    value: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    passed: bool = True


def compute_p99(values):
    """Return the nearest-rank 99th percentile, which is always one of `values`."""
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]


def build_ratio_row(
    metric, unit, samples, baseline_samples, max_ratio=None, *, baseline_name="", statistic=median
):
    """Compare `samples` with `baseline_samples`. Set `baseline_name` unless it is MPF."""
    value, baseline = statistic(samples), statistic(baseline_samples)
    return ResultRow(
        metric,
        f"{format_number(value)} {unit}",
        f"{format_number(baseline)} {unit}" + (baseline_name and f" ({baseline_name})"),
        f"{value / baseline:.2f}×",
        f"≤ {max_ratio:g}×" if max_ratio else "",
        not max_ratio or value / baseline <= max_ratio,
    )


def build_limit_row(metric, unit, value, limit=None, baseline=""):
    """Return a row whose target is the absolute `limit` instead of a ratio."""
    target = f"≤ {limit:g} {unit}" if limit else ""
    return ResultRow(
        metric, f"{format_number(value)} {unit}", baseline, "", target, not limit or value <= limit
    )


def format_number(value):
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def format_table(rows):
    """Return `rows` as a Markdown table."""
    lines = [("Measure", "partyboard", "MPF", "Ratio", "Target", "Result"), ("---",) * 6]
    for *cells, target, passed in rows:
        lines.append((*cells, target, target and ("held" if passed else "**missed**")))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
