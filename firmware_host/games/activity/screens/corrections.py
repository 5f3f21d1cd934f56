"""Menu items that correct a game: verdicts, pieces, teams and the last round."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    ChoiceScreen,
    ConfirmScreen,
    Context,
    Effect,
    Message,
    MovePlayed,
    MoveUndone,
    Notify,
    NumberPickerScreen,
    Screen,
    Transition,
    TransitionLike,
    _,
    navigate_to,
)
from firmware_host.api.party import ParticipantsChanged
from firmware_host.games.activity import texts
from firmware_host.games.activity.match import ActivityMatch, PlayedTurn
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.screens.clock import TurnScreen, VerdictScreen
from firmware_host.games.activity.screens.ready import CardScreen
from firmware_host.games.activity.screens.selection import begin_turn
from firmware_host.rules import activity
from firmware_host.rules.activity import Drop, Guess, Miss, Team, Verdict
from firmware_host.rules.referee import Line

TeamCallback = Callable[[ActivityScreen, Team, Context], TransitionLike]


def build_correction_items(screen: ActivityScreen, context: Context) -> list[Action]:
    match, game = screen.match, screen.match.game
    items = _build_verdict_items(screen, context)
    if game.winner is not None:
        return items

    def build_team_submenu(
        action_id: str, label: str, teams: Iterable[Team], callback: TeamCallback
    ) -> Action:
        team_items = [
            Action(
                f"team:{team}",
                context.get_team_name(team),
                partial(callback, screen, team),
                _format_team_position(match, team),
                allowed=BOARD_AND_HOST,
            )
            for team in teams
        ]
        return Action(
            action_id,
            label,
            navigate_to(ChoiceScreen(screen, label, team_items)),
            allowed=BOARD_AND_HOST,
        )

    items.append(
        build_team_submenu("move_piece", _("Put a piece right"), game.teams, _open_position_picker)
    )
    if not game.three_players:
        items.append(
            build_team_submenu(
                "add_latecomer",
                _("Add a latecomer"),
                (*activity.may_join(game), *game.teams),
                _add_latecomer,
            )
        )
    if activity.may_drop(game):
        items.append(build_team_submenu("drop_team", _("Drop a team"), game.teams, _drop_team))
    if game.last_round is None:
        confirmation = _("One turn each, then the leader wins. A tie plays on.")
        call_last_round = partial(
            _apply_correction, screen, activity.LastRound(), confirmation=confirmation
        )
        items.append(
            Action(
                "call_last_round", _("Call the last round"), call_last_round, allowed=BOARD_AND_HOST
            )
        )
    return items


def _format_team_position(match: ActivityMatch, team: Team) -> str:
    if team not in match.game.teams:
        return _("new team")
    # Translators: the space that a piece is on.
    return _("on {position}").format(position=match.game.positions[team])


def _open_position_picker(screen: ActivityScreen, team: Team, context: Context) -> TransitionLike:
    def set_position(position: int, context: Context) -> TransitionLike:
        return _apply_correction(screen, activity.Place(team, position), context)

    position = screen.match.game.positions[team]
    return NumberPickerScreen(
        screen,
        context.get_team_name(team),
        _("On which space?"),
        range(activity.FINISH),
        position,
        set_position,
        allowed=BOARD_AND_HOST,
    )


def _add_latecomer(screen: ActivityScreen, team: Team, context: Context) -> TransitionLike:
    game = screen.match.game
    if team not in game.teams:
        return _apply_correction(screen, activity.Join(team), context)

    def resize_team(player_count: int, context: Context) -> TransitionLike:
        transition = _apply_correction(
            screen, activity.Resize(team, player_count), context
        ).with_effects()
        # `player_count` already excludes those who left.
        remaining = context.participants.without_former_occupants(team)
        return (
            transition
            if remaining == context.participants
            else transition.with_effects(ParticipantsChanged(remaining))
        )

    player_count = min(
        len(screen.match.get_player_numbers(team, context)) + 1, activity.TEAM_SIZES[-1]
    )
    return NumberPickerScreen(
        screen,
        context.get_team_name(team),
        _("How many are you now?"),
        activity.TEAM_SIZES,
        player_count,
        resize_team,
        allowed=BOARD_AND_HOST,
    )


def _drop_team(screen: ActivityScreen, team: Team, context: Context) -> TransitionLike:
    return _apply_correction(
        screen, Drop(team), context, confirmation=_("Its piece comes off the track.")
    )


def _apply_correction(
    screen: ActivityScreen,
    correction: activity.Correction,
    context: Context,
    confirmation: str = "",
) -> TransitionLike:
    line = activity.to_line(correction)
    description = texts.describe_move(correction, context)
    return _amend_match(
        screen,
        screen.match.apply_line(line),
        [MovePlayed(line)],
        Message(description, confirmation),
        context,
    )


def _build_verdict_items(screen: ActivityScreen, context: Context) -> list[Action]:
    """Return the item that corrects the last verdict.

    It undoes the verdict, or replaces it in place if an undo would also discard later corrections.
    """
    match, label = screen.match, _("Correct last verdict")
    last_turn = next(match.iter_turns(), None)
    if last_turn is None:
        return []
    if last_turn.match_before is match.previous:
        return [
            Action(
                "correct_verdict",
                label,
                partial(match.flow.request_undo, screen),
                allowed=BOARD_AND_HOST,
            )
        ]
    game = last_turn.match_before.game
    guesses = [Guess(team, last_turn.line.get("seconds", game.timer)) for team in game.guessers]
    verdicts: list[Verdict] = [*guesses, *Miss]
    items = [
        Action(
            f"team:{verdict.team}" if isinstance(verdict, Guess) else verdict.value,
            texts.get_verdict_name(verdict, context),
            partial(_replace_verdict, screen, last_turn, verdict),
            allowed=BOARD_AND_HOST,
        )
        for verdict in verdicts
    ]
    selected_index = verdicts.index(last_turn.verdict) if last_turn.verdict in verdicts else 0
    return [
        Action(
            "correct_verdict",
            label,
            navigate_to(
                ChoiceScreen(screen, _("Who got it?"), items, selected_index=selected_index)
            ),
            allowed=BOARD_AND_HOST,
        )
    ]


def _replace_verdict(
    screen: ActivityScreen, last_turn: PlayedTurn, verdict: Verdict, context: Context
) -> TransitionLike:
    """Replace the verdict of `last_turn`, and reapply later corrections until the game ends."""
    if verdict == last_turn.verdict:
        return screen
    later_lines, match = list[Line](), screen.match
    while match.previous is not last_turn.match_before and match.last_line:
        later_lines, match = [match.last_line, *later_lines], match.get_previous()
    turn_fields = {
        key: value for key, value in last_turn.line.items() if key not in ("guesser", "foul")
    }
    line = {
        **turn_fields,
        **activity.to_line(verdict),
        "corrects": activity.to_line(last_turn.verdict),
    }
    entries: list[Effect] = [MoveUndone()] * (len(later_lines) + 1)
    match = last_turn.match_before
    for replayed_line in (line, *later_lines):
        if match.game.winner is None:
            match, entries = match.apply_line(replayed_line), [*entries, MovePlayed(replayed_line)]
    match = match.with_presenter_from_line(screen.match.get_presenter_fields())
    return _amend_match(
        screen, match, entries, Message(texts.describe_move(verdict, context)), context
    )


def _amend_match(
    screen: ActivityScreen,
    match: ActivityMatch,
    entries: Sequence[Effect],
    message: Message,
    context: Context,
) -> TransitionLike:
    """Continue with `match`.

    Ask for confirmation first if `message` has a detail, the game would end, or the current turn
    would be discarded.
    """
    if isinstance(screen, VerdictScreen) and not _is_same_turn(screen.match, match):
        raise ActionRejectedError(_("Give this turn's verdict first"))

    def apply_amendment(context: Context) -> Transition:
        return continue_turn(screen, match, context).with_effects(
            *entries, Notify(message.headline)
        )

    if (winner := match.game.winner) is not None:
        detail = _("That ends the game: {team} wins.").format(team=context.get_team_name(winner))
    elif would_discard_turn(screen, match):
        detail = _("This turn's card and clock are dropped.")
    else:
        detail = message.detail
    question = ConfirmScreen(
        screen,
        _("Are you sure?"),
        message._replace(detail=detail),
        apply_amendment,
        allowed=BOARD_AND_HOST,
    )
    return question if detail else apply_amendment(context)


def would_discard_turn(screen: Screen, match: ActivityMatch | None) -> bool:
    """Return whether continuing with `match` discards a seen card or a started clock.

    None for `match` means a different turn.
    """
    if not isinstance(screen, TurnScreen) or (match and _is_same_turn(screen.match, match)):
        return False
    return bool(screen.turn.looks) or not isinstance(screen, CardScreen)


def continue_turn(screen: Screen, match: ActivityMatch, context: Context) -> Transition:
    """Continue the current turn, or begin a new one if its team or space changed."""
    if isinstance(screen, TurnScreen) and _is_same_turn(screen.match, match):
        game = screen.match.game
        match = match.with_timer(game.timer).with_difficulty(game.difficulty)
        return replace(screen, match=match).save_progress()
    return begin_turn(match, context)


def _is_same_turn(before: ActivityMatch, after: ActivityMatch) -> bool:
    old_game, new_game = before.game, after.game
    is_same_team = old_game.turn == new_game.turn
    return is_same_team and old_game.space == new_game.space and new_game.winner is None
