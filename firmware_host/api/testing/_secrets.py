"""Finds data in a game's public page that only one seat should have."""

import json
import re
from collections.abc import Iterator, Set
from dataclasses import replace
from typing import Any

from firmware_host.engine.context import Context
from firmware_host.engine.faults import OLED
from firmware_host.engine.game_pages import Pages
from firmware_host.engine.match import MatchScreen
from firmware_host.web.encoding import encode_json

MIN_SECRET_LENGTH = 8  # characters of JSON; shorter values are often equal by chance
MIN_SUBSTRING_LENGTH = 10  # shorter texts are often words of an unrelated sentence


def find_leaks(
    pages: Pages[Any], screen: MatchScreen[Any], context: Context, terms: Set[str]
) -> Iterator[str]:
    """Yield a description of each secret in the public page.

    The secrets are the seed, any of `terms` that the OLED hides while the TV mirrors it, and what
    one seat's private page has and another's lacks: the value of a field, or one of `terms`.
    """
    context = replace(context, peeking=False)
    public_page = _to_json_data(pages.build_public_page(screen, context).get_fields())
    if str(screen.match.header["seed"]) in json.dumps(public_page):
        yield "the public page contains the seed"
    for term in _find_oled_secrets(screen, context, terms):
        if _contains_value(public_page, term):
            yield f"the public page contains {term!r}, which is a secret on the OLED"
    seat_names = pages.get_seat_names(screen, context)
    public_names = [*seat_names, *(person.name for person in context.party.people.members)]
    private_pages = list(_build_private_pages(pages, screen, context, len(seat_names)))
    for seat, private_page in enumerate(private_pages):
        for key in private_page.keys() - public_page.keys():
            for value in _iter_secret_candidates(private_page[key], terms):
                is_shared = all(_contains_value(page, value) for page in private_pages)
                if not (is_shared or value in public_names) and _contains_value(public_page, value):
                    yield f"the public page contains {value!r}, from {key!r} of seat {seat}"


def _find_oled_secrets(screen: MatchScreen[Any], context: Context, terms: Set[str]) -> Set[str]:
    def find_terms(view_context: Context) -> Set[str]:
        values = _iter_values(screen.get_oled_view(view_context))
        return {value for value in values if isinstance(value, str) and value in terms}

    context = replace(context, peeking=True)
    return find_terms(context) - find_terms(context.with_status(absent_parts=frozenset({OLED})))


def _build_private_pages(
    pages: Pages[Any], screen: MatchScreen[Any], context: Context, seat_count: int
) -> Iterator[Any]:
    """Yield each occupant's page while they peek, or one page for a seat that is empty."""
    for seat in range(seat_count):
        occupant_ids: list[str | None] = [
            occupant.id for occupant in context.participants.get_occupants(seat)
        ]
        fields: dict[str, object] = {}
        for viewer_id in occupant_ids or [None]:
            viewer_context = replace(context, peeking=True, viewer_id=viewer_id)
            page = pages.build_private_page(screen, seat, viewer_context)
            fields |= {key: value for key, value in page.get_fields().items() if value}
        yield _to_json_data(fields)


def _iter_secret_candidates(value: Any, terms: Set[str]) -> Iterator[Any]:
    if len(json.dumps(value)) >= MIN_SECRET_LENGTH:
        yield value
    yield from (item for item in _iter_values(value) if isinstance(item, str) and item in terms)


def _contains_value(page: Any, secret: Any) -> bool:
    if isinstance(secret, str) and len(secret) >= MIN_SUBSTRING_LENGTH:
        pattern = re.compile(rf"(?<!\w){re.escape(secret)}(?!\w)")
        return any(isinstance(item, str) and pattern.search(item) for item in _iter_values(page))
    return secret in _iter_values(page)


def _iter_values(value: Any) -> Iterator[Any]:
    """Yield `value` and every value nested in it."""
    yield value
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _iter_values(item)


def _to_json_data(value: object) -> Any:
    return json.loads(encode_json(value))
