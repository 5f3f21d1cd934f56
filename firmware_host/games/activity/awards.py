"""Compute each player's awards for a game of Activity.

The record stores the presenter and the guessing team, so a guess can be attributed to one person
only in a three-player game. A `Merit.BEST` award goes only to the top score, never to a runner-up.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from firmware_host.api import _, ngettext
from firmware_host.api.results import Award, Merit, Player, find_leaders, iter_participation_awards
from firmware_host.rules.activity import FINISH, Game, Guess, Mode, Outcome, Team

CLOSE_CALL_FRACTION = 0.1  # fraction of the timer


class Performance(NamedTuple):
    """One turn, attributed to its presenter."""

    player: Player
    game_before: Game
    mode: Mode | None
    guess: Guess | None
    outcome: Outcome

    @property
    def seconds(self) -> float:
        """Seconds until the guess; the full timer if the turn was not timed."""
        seconds = self.guess.seconds if self.guess else None
        return self.game_before.timer if seconds is None else seconds

    @property
    def is_timed(self) -> bool:
        return self.guess is not None and self.guess.seconds is not None

    @property
    def is_guessed_by_own_team(self) -> bool:
        return self.guess is not None and self.guess.team == self.game_before.turn

    @property
    def spaces_gained(self) -> int:
        own_advances = (
            shift for shift in self.outcome.advances if shift.team == self.game_before.turn
        )
        return sum(shift.target - shift.origin for shift in own_advances)


SuccessesByPlayer = dict[Player, list[Performance]]


def iter_earned_awards(
    turns: Sequence[Performance], players: Sequence[Player], get_team_name: Callable[[Team], str]
) -> Iterator[Award]:
    """Yield at least one award for each of `players`.

    Awards with the same `Merit` are yielded in descending priority.
    """
    successes = {
        player: [turn for turn in turns if turn.guess and turn.player == player]
        for player in players
    }
    successes = {player: player_turns for player, player_turns in successes.items() if player_turns}
    yield from _iter_fastest_awards(successes)
    for mode in Mode:
        yield from _iter_best_mode_awards(mode, successes)
    yield from _iter_furthest_awards(successes)
    for player in players:
        presented_count = sum(turn.player == player for turn in turns)
        guessed_turns = [turn for turn in turns if turn.guess and turn.guess.team == player.seat]
        if player in successes:
            yield from _iter_achievement_awards(player, successes[player], presented_count)
            yield from _iter_success_awards(player, successes[player])
        if guessed_turns and guessed_turns[0].game_before.three_players:
            text = ngettext("Guessed {count} term", "Guessed {count} terms", len(guessed_turns))
            reason = text.format(count=len(guessed_turns))
            yield Award(player, Merit.SUCCESS, "eye", _("Mind reader"), reason)
        yield from iter_participation_awards(
            player, presented_count, len(guessed_turns), get_team_name(player.seat)
        )


def _iter_fastest_awards(successes: SuccessesByPlayer) -> Iterator[Award]:
    times = {
        player: [turn.seconds for turn in values if turn.is_timed]
        for player, values in successes.items()
    }
    for player in find_leaders(
        {player: (-min(values),) for player, values in times.items() if values}
    ):
        yield Award(
            player, Merit.BEST, "start", _("Fastest guess"), _format_guess_time(min(times[player]))
        )


def _iter_best_mode_awards(mode: Mode, successes: SuccessesByPlayer) -> Iterator[Award]:
    """Yield the award for `mode`, ranked by most terms and then by least total time."""
    times = {
        player: [turn.seconds for turn in values if turn.mode is mode]
        for player, values in successes.items()
    }
    for player in find_leaders(
        {player: (len(values), -sum(values)) for player, values in times.items() if values}
    ):
        count = len(times[player])
        if mode is Mode.DRAW:
            title = _("Best artist")
            text = ngettext("{count} drawing guessed", "{count} drawings guessed", count)
        elif mode is Mode.MIME:
            title = _("Best mime")
            text = ngettext("{count} pantomime guessed", "{count} pantomimes guessed", count)
        else:
            title = _("Best explainer")
            text = ngettext("{count} explanation guessed", "{count} explanations guessed", count)
        yield Award(player, Merit.BEST, mode, title, text.format(count=count))


def _iter_furthest_awards(successes: SuccessesByPlayer) -> Iterator[Award]:
    spaces = {
        player: sum(turn.spaces_gained for turn in player_turns)
        for player, player_turns in successes.items()
    }
    for player in find_leaders({player: (count,) for player, count in spaces.items()}):
        count = spaces[player]
        text = ngettext("Won {count} space as presenter", "Won {count} spaces as presenter", count)
        # Translators: an award for moving the team the furthest.
        yield Award(player, Merit.BEST, "right", _("The engine"), text.format(count=count))


def _iter_achievement_awards(
    player: Player, player_turns: Sequence[Performance], presented_count: int
) -> Iterator[Award]:
    def build_award(icon: str, title: str, reason: str) -> Award:
        return Award(player, Merit.ACHIEVEMENT, icon, title, reason)

    final_game = player_turns[-1].outcome.game
    if final_game.winner == player.seat and final_game.positions[player.seat] == FINISH:
        yield build_award("finish", _("Grand finale"), _("Presented the winning turn"))
    if len(player_turns) == presented_count > 1:
        reason = _("Got every term across: {guessed} of {played}")
        yield build_award(
            "card",
            _("Clean sweep"),
            reason.format(guessed=len(player_turns), played=presented_count),
        )
    remaining_times = [
        (turn.game_before.timer - turn.seconds, turn.game_before.timer)
        for turn in player_turns
        if turn.is_timed
    ]
    if close_calls := [
        seconds_left
        for seconds_left, timer in remaining_times
        if 0.1 <= seconds_left <= timer * CLOSE_CALL_FRACTION
    ]:
        reason = _("Guessed with {left:.1f} s to spare").format(left=min(close_calls))
        yield build_award("start", _("Nerves of steel"), reason)
    if hit_count := sum(
        len(turn.outcome.hits) for turn in player_turns if turn.is_guessed_by_own_team
    ):
        text = ngettext("Knocked back {count} piece", "Knocked back {count} pieces", hit_count)
        # Translators: an award for knocking the most pieces back.
        yield build_award("back", _("Bumper car"), text.format(count=hit_count))
    if open_round_count := sum(
        turn.is_guessed_by_own_team and turn.game_before.space.is_open for turn in player_turns
    ):
        text = ngettext("Won {count} open round", "Won {count} open rounds", open_round_count)
        yield build_award("explain", _("Crowd pleaser"), text.format(count=open_round_count))


def _iter_success_awards(player: Player, player_turns: Sequence[Performance]) -> Iterator[Award]:
    text = ngettext("Got {count} term across", "Got {count} terms across", len(player_turns))
    yield Award(
        player, Merit.SUCCESS, "sound", _("Loud and clear"), text.format(count=len(player_turns))
    )
    if quick_times := [
        turn.seconds
        for turn in player_turns
        if turn.is_timed and turn.seconds <= turn.game_before.quick_guess
    ]:
        yield Award(
            player,
            Merit.SUCCESS,
            "start",
            _("Quick off the mark"),
            _format_guess_time(min(quick_times)),
        )


def _format_guess_time(seconds: float) -> str:
    return _("Got a term across in {ran:.1f} s").format(ran=seconds)
