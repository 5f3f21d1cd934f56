"""Resolves the people, settings and decks into the plan of a Fishbowl game."""

from collections.abc import Iterator
from typing import NamedTuple

from firmware_host.api import Context, GamePlan, PlanIssue, _, check_stored_settings
from firmware_host.api.cards import (
    PICTURES,
    build_filter_fields,
    check_decks,
    check_eligible_cards,
    get_selected_decks,
    has_adult_deck,
    prune_deleted_decks,
)
from firmware_host.api.party import (
    TEAM_NAMES,
    Lineup,
    PreviousLineup,
    check_empty_teams,
    check_undecided_adults,
    resolve_team_lineup,
    with_participants,
)
from firmware_host.games.fishbowl import bowl
from firmware_host.games.fishbowl.settings import FishbowlSettings
from firmware_host.rules import fishbowl
from firmware_host.rules.fishbowl import TEAM_SIZES
from firmware_host.rules.referee import Line


class PreviousGame(NamedTuple):
    lineup: PreviousLineup
    header: Line


def plan_game(previous: PreviousGame | None, context: Context) -> GamePlan:
    previous_lineup, is_adult = previous.lineup if previous else None, has_adult_deck(context)
    lineup = resolve_team_lineup(previous_lineup, context, adult=is_adult)
    picture_reader_names = [
        person.name
        for person in context.party.people.members
        if (person.child or person.pictures) and lineup.participants.find_by_id(person.id)
    ]
    optional_keys = {
        "adult": is_adult,
        "pictures": bool(picture_reader_names),
        "team_names": any(context.board_settings.team_names)
        and [*map(context.get_team_name, range(len(TEAM_NAMES)))],
    }
    header = with_participants(
        fishbowl.to_header(_build_setup(lineup, previous, context))
        | {"decks": get_selected_decks(context)}
        | dict(build_filter_fields(context))
        | {key: value for key, value in optional_keys.items() if value},
        lineup.participants,
    )
    issues = (
        *_check_terms(header, context),
        *_check_pictures(picture_reader_names, header, previous),
        *check_stored_settings(FishbowlSettings, context),
        *(check_undecided_adults(context) if is_adult else ()),
        *check_empty_teams(lineup, previous_lineup, context),
        *_check_team_sizes(lineup, context),
    )
    return GamePlan(header, issues, effects=prune_deleted_decks(context))


def _build_setup(lineup: Lineup, previous: PreviousGame | None, context: Context) -> fishbowl.Setup:
    settings, teams = context.get_settings(FishbowlSettings), range(max(lineup.sizes) + 1)
    previous_first = previous.header.get("first", 0) if previous else -1
    return fishbowl.Setup(
        players=tuple(lineup.sizes.get(team, TEAM_SIZES[0]) for team in teams),
        terms=settings.terms or fishbowl.get_default_term_count(sum(lineup.sizes.values())),
        rounds=settings.rounds,
        timer=settings.timer,
        first=next((team for team in lineup.sizes if team > previous_first), min(lineup.sizes)),
        absent_teams=tuple(team for team in teams if team not in lineup.sizes),
    )


def _check_terms(header: Line, context: Context) -> Iterator[PlanIssue]:
    missing_count = header["terms"] - len(bowl.list_guest_terms(header, context))
    if header.get("pictures") or missing_count <= 0:
        return
    issues = [
        *check_decks(context),
        *check_eligible_cards(bowl.list_readers(header, context), context),
    ]
    yield from issues
    is_blocked = any(issue.is_blocking for issue in issues)
    if not is_blocked and bowl.select_decks(header, context).card_count < missing_count:
        advice = _("Tick more decks, or put fewer terms in the bowl.")
        yield PlanIssue("too_few_terms", _("Too few terms"), advice, is_blocking=True)


def _check_pictures(
    reader_names: list[str], header: Line, previous: PreviousGame | None
) -> Iterator[PlanIssue]:
    """Warn that the picture deck replaces the selected decks, unless it did in the last game."""
    is_expected = header["decks"] == [PICTURES] or (previous and previous.header.get("pictures"))
    if reader_names and not is_expected:
        summary = _("Pictures for {name}").format(name=reader_names[0])
        yield PlanIssue("pictures", summary, _("All share one bowl, so all get picture cards."))


def _check_team_sizes(lineup: Lineup, context: Context) -> Iterator[PlanIssue]:
    for team in lineup.sizes:
        if len(lineup.participants.get_occupants(team)) > TEAM_SIZES[-1]:
            yield PlanIssue(
                f"large_team:{team}",
                _("Too many in {team}").format(team=context.get_team_name(team)),
                _("A team has {count} players at most.").format(count=TEAM_SIZES[-1]),
                is_blocking=True,
            )
