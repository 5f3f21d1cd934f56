"""Resolves the people, settings, decks and track into the plan of an Activity game."""

from collections.abc import Iterator

from firmware_host.api import Context, GamePlan, PlanIssue, _, check_stored_settings
from firmware_host.api.cards import (
    build_filter_fields,
    check_decks,
    check_eligible_cards,
    get_selected_decks,
    has_adult_deck,
    prune_deleted_decks,
)
from firmware_host.api.party import (
    PreviousLineup,
    check_empty_teams,
    check_undecided_adults,
    with_participants,
)
from firmware_host.games.activity.duration import estimate_minutes_for_everybody
from firmware_host.games.activity.lineup import ALL_TEAMS, resolve_lineup
from firmware_host.games.activity.pace import DURATION_KEY
from firmware_host.games.activity.settings import ActivitySettings
from firmware_host.rules import activity
from firmware_host.rules.activity import TEAM_SIZES, Drop, Game
from firmware_host.rules.referee import Line


def plan_game(previous: PreviousLineup | None, context: Context) -> GamePlan:
    settings, is_adult = context.get_settings(ActivitySettings), has_adult_cards(context)
    lineup = resolve_lineup(previous, context, adult=is_adult)
    teams = range(max(lineup.sizes) + 1)
    game = activity.new_game(
        len(teams),
        three_players=lineup.three_players,
        bonus=settings.bonus,
        track=settings.track,
        players=tuple(lineup.sizes.get(team, TEAM_SIZES.start) for team in teams),
        timer=settings.timer,
        pick_difficulty=settings.pick_difficulty,
    )
    # Team indices are colours, so a gap in them is a team that is dropped before the first turn.
    lines = tuple(activity.to_line(Drop(team)) for team in teams if team not in lineup.sizes)
    header = _build_header(game, settings, context, adult=is_adult)
    plan = GamePlan(with_participants(header, lineup.participants), lines=lines)
    readers = [context.get_reader(participant.id) for participant in lineup.participants]
    issues = (
        *(() if settings.printed else check_decks(context)),
        *(() if settings.printed else check_eligible_cards(readers, context)),
        *check_stored_settings(ActivitySettings, context),
        *(check_undecided_adults(context) if is_adult else ()),
        *check_empty_teams(lineup, previous, context),
        *_check_duration(get_initial_game(plan), settings),
    )
    return GamePlan(plan.header, issues, lines, prune_deleted_decks(context))


def get_initial_game(plan: GamePlan) -> Game:
    """Return the state in which the first turn of `plan` is played."""
    game = activity.from_header(plan.header)
    for line in plan.lines:
        game = activity.apply_line(game, line)
    return game


def has_adult_cards(context: Context) -> bool:
    return not context.get_settings(ActivitySettings).printed and has_adult_deck(context)


def _build_header(game: Game, settings: ActivitySettings, context: Context, *, adult: bool) -> Line:
    header = activity.to_header(game) | {
        "rules_version": game.rules_version,
        "lexicon": settings.lexicon,
    }
    if settings.minutes:
        header[DURATION_KEY] = settings.minutes
    if any(context.board_settings.team_names):
        header["team_names"] = [context.get_team_name(team) for team in ALL_TEAMS]
    if settings.printed:
        return header | {"printed": True}
    header |= {"decks": get_selected_decks(context), **build_filter_fields(context)}
    return header | ({"adult": True} if adult else {})


def _check_duration(game: Game, settings: ActivitySettings) -> Iterator[PlanIssue]:
    required_minutes = estimate_minutes_for_everybody(game)
    if 0 < settings.minutes < required_minutes:
        yield PlanIssue(
            "short_duration",
            _("Needs {minutes} min for all").format(minutes=required_minutes),
            _("The game goes on until everybody has presented."),
        )
