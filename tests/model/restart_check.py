"""Compares the state before a restart with the state after it."""

import copy

import msgspec

from firmware_host.engine.effects import restore_party
from firmware_host.games.activity.screens.clock import SAVE_INTERVAL_SECONDS
from firmware_host.storage import database, rows

# Messages that are sent once, pending requests, and the address, whose port is random in tests.
TRANSIENT_PARTS = ("approvals", "notification", "cue", "ink", "invitation")
# Screens that announce the last move. A restart skips them, as red does.
ANNOUNCEMENT_SCREENS = frozenset(
    {
        "TurnResultScreen",
        "ShoutScreen",
        "TickleEventScreen",
        "ThrowAnimationScreen",
        "PolkaEventScreen",
        "PartnerRollScreen",
    }
)
# Red Polka Dots pauses its clock by asking for consent again, which is a move.
CONSENT_SCREENS = frozenset({"SetTimerScreen", "ConsentScreen"})
# The fields of a page that differ between a running and a paused clock.
CLOCK_FIELDS = (
    "phase",
    "headline",
    "announce",
    "clock",
    "actions",
    "pen",
    "state_version",
    "secret",
    "role",
)


def read_stored_state(board):
    """Return what must be equal as soon as the board has started again."""
    context = board.context
    with database.open_for_command(board.state_dir) as db:
        stored_party = rows.read_party(db)
    party = context.party
    if context.current.is_game_erased:  # nothing may reveal who played an erased game
        party = context.with_party(adult_opt_ins=()).party
    assert restore_party(context, stored_party).party == party
    return {
        "party": party,
        "settings": {
            key: msgspec.json.encode(value)
            for key, value in context.stored.settings.items()
            if value is not None
        },
        "marks": {kind: keys for kind, keys in context.stored.marks.items() if keys},
    }


def read_match_state(board):
    """Return what must be equal once the game has been resumed."""
    result, match = board.context.result, board.match
    return {
        "game": match.game.players
        if type(board.screen.base_screen).__name__ in CONSENT_SCREENS
        else match.game,
        "participants": tuple(board.context.participants),
        "result": result and result.to_header(),
        "terms": [] if result else [term.text for term in board.dealt_terms],
    }


def read_views(pages):
    views = {}
    for index, page in enumerate(pages):
        view = {key: part for key, part in page.state.items() if key not in TRANSIENT_PARTS}
        views[f"{index}:{page.kind}"] = copy.deepcopy(view) | {"ink": list(page.ink)}
    return views


def check_views(before, after, screen_name, *, has_overlay):
    """Assert that each page shows what it showed on `screen_name`, but for a paused clock."""
    for key in before:
        expected, actual = before[key], after[key]
        for view in (expected, actual):
            if panel := view.get("panel"):
                del panel["state_version"]  # counts the menus since power-on
        ignored_parts = ["panel"] if has_overlay else []
        if screen_name in ANNOUNCEMENT_SCREENS | CONSENT_SCREENS:
            ignored_parts += ["page", "panel", "ink"]
            _remove_fields(["game_title"], expected.get("host"), actual.get("host"))
        elif screen_name == "RunningScreen":
            ignored_parts.append("panel")
            _check_paused_clock(expected.get("page"), actual.get("page"))
        elif screen_name == "CutInScreen":  # a prompt, which a restart closes
            ignored_parts.append("panel")
            _remove_fields(["actions"], expected.get("page"), actual.get("page"))
        elif screen_name == "ReadyScreen":  # the study countdown and the wound dial are reset
            _remove_fields(("phase", "detail", "clock"), expected.get("page"), actual.get("page"))
        if has_overlay:
            ignored_parts.append("lesson")
        _remove_fields(ignored_parts, expected, actual)
        check_equal(expected, actual, f"{key} on {screen_name}")


def check_equal(expected, actual, subject):
    differences = list(iter_differences(expected, actual, ""))
    assert not differences, f"a restart changed {subject}: {differences}"


def _check_paused_clock(before, after):
    if before:
        assert after["phase"] == "paused"
        old_clock, new_clock = (
            page.get("clock") or page["turn"].pop("clock") for page in (before, after)
        )
        assert 0 <= new_clock["left"] - old_clock["left"] <= SAVE_INTERVAL_SECONDS
        _remove_fields(CLOCK_FIELDS, before, after)


def _remove_fields(fields, *views):
    for view in filter(None, views):
        for field in fields:
            view.pop(field, None)


def iter_differences(expected, actual, path):
    if hasattr(expected, "_asdict") and type(expected) is type(actual):
        yield from iter_differences(expected._asdict(), actual._asdict(), path)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for key in sorted(expected.keys() | actual.keys()):
            yield from iter_differences(expected.get(key), actual.get(key), f"{path}.{key}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, items in enumerate(zip(expected, actual, strict=True)):
            yield from iter_differences(*items, f"{path}[{index}]")
    elif expected != actual:
        yield path, expected, actual
