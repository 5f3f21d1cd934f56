"""The timer of a set. Any button cancels it on the press, without waiting for the release."""

from dataclasses import dataclass, replace

from firmware_host.api import (
    ActionRejectedError,
    Button,
    Context,
    Cue,
    Effect,
    Gesture,
    Heading,
    MovePlayed,
    MoveUndone,
    Notify,
    OledView,
    Press,
    Transition,
    TransitionLike,
    TurnProgress,
    _,
)
from firmware_host.games.polka import texts
from firmware_host.games.polka.match import PolkaMatch
from firmware_host.games.polka.screens.base import PolkaScreen
from firmware_host.games.polka.views import CountdownView, TimerLedView
from firmware_host.rules import polka
from firmware_host.rules.polka import Move, Phase, TimeUp, to_line

LEAD_IN_SECONDS = 3  # delay between the second `Agree` and the start
FINAL_COUNTDOWN_SECONDS = 3
SAVE_INTERVAL_SECONDS = 5  # the maximum time that is repeated after a power loss


@dataclass(frozen=True)
class SetTimerScreen(PolkaScreen):
    start_time: float
    current_second: int = -LEAD_IN_SECONDS

    @property
    def remaining_seconds(self) -> int:
        return self.match.remaining_seconds - max(self.current_second, 0)

    def intercept_gesture(self, gesture: Gesture, context: Context) -> TransitionLike | None:
        # Leave red to `on_red_press`, where the engine drops double taps: a double tap on yes must
        # not stop the timer.
        should_stop = isinstance(gesture, Press) and gesture.button is not Button.RED
        return self.decline_proposal(context) if should_stop else None

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.decline_proposal(context)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Press any button to stop"))

    def play_move(self, move: Move, context: Context) -> Transition:
        """Play `move`. The timer keeps running if a player outside the set leaves."""
        match = self.match.apply_line(to_line(move))
        transition = super().play_move(move, context)
        if match.game.phase is not Phase.TIMER:
            return transition
        return replace(self, match=match).with_effects(*transition.effects, self._build_progress())

    def pause_timer(self, context: Context) -> Transition:
        """Stop the timer and request consent again. Called when the board shuts down."""
        return request_consent_again(
            replace(self.match, elapsed_seconds=self._elapsed_seconds), context
        )

    def get_deadline(self, context: Context) -> float:
        return self.start_time + self.current_second + 1

    def on_deadline(self, context: Context) -> TransitionLike:
        next_screen = replace(self, current_second=self.current_second + 1)
        if next_screen.remaining_seconds <= 0:
            return self.play_move(TimeUp(self.match.game.turn), context)
        if next_screen.current_second <= 0:
            return next_screen.with_effects(Cue.TICK if next_screen.current_second else Cue.START)
        if next_screen.remaining_seconds <= FINAL_COUNTDOWN_SECONDS:
            return next_screen.with_effects(Cue.TICK)
        if next_screen.current_second % SAVE_INTERVAL_SECONDS:
            return next_screen
        return next_screen.with_effects(next_screen._build_progress())

    def get_led_view(self, context: Context) -> object:
        game = self.match.game
        assert game.set_in_play
        colours = tuple(game.players[player].colour for player in self.match.pair)
        return TimerLedView(colours, self.remaining_seconds / game.set_in_play.seconds)

    def get_main_view(self, context: Context) -> OledView:
        assert self.match.game.set_in_play
        rung_label = texts.format_rung(self.match, self.match.game.set_in_play.rung)
        is_lead_in = self.current_second < 0
        countdown = (
            CountdownView(-self.current_second, _("Get ready"))
            if is_lead_in
            else CountdownView(self.remaining_seconds, rung_label)
        )
        return OledView(
            Heading(texts.format_pair(self.match, context)),
            countdown,
            _("Any button stops at once"),
        )

    @property
    def _elapsed_seconds(self) -> int:
        return self.match.elapsed_seconds + max(self.current_second, 0)

    def _build_progress(self) -> TurnProgress:
        return TurnProgress({"ran": self._elapsed_seconds})


def request_consent_again(match: PolkaMatch, context: Context) -> Transition:
    """Require both players to agree again after a power loss.

    Undo every move since the roll, then replay the `Leave` moves.
    """
    moves_since_roll: list[Move] = []
    while (move := match.last_move) and not isinstance(move, polka.PlaySet):
        moves_since_roll.insert(0, move)
        match = replace(match.get_previous(), elapsed_seconds=match.elapsed_seconds)
    effects: list[Effect] = [MoveUndone()] * len(moves_since_roll)
    for move in moves_since_roll:
        if not isinstance(move, polka.Agree):
            match = match.apply_line(to_line(move))
            effects.append(MovePlayed(to_line(move)))
    notice = Notify(_("Stopped. Both answer again"))
    return match.flow.get_screen(match, context).with_effects(
        *effects, *get_progress_effects(match), notice
    )


def get_progress_effects(match: PolkaMatch) -> tuple[TurnProgress, ...]:
    return (TurnProgress({"ran": match.elapsed_seconds}),) if match.elapsed_seconds else ()
