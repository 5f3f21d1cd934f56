"""The screens of a timed run: ready, running and paused."""

import math
from dataclasses import dataclass, replace
from functools import partial

from firmware_host.api import (
    Action,
    ActionRejectedError,
    Actor,
    Context,
    Cue,
    Effect,
    Heading,
    Message,
    Notify,
    OledView,
    Transition,
    TransitionLike,
    TurnProgress,
    _,
    allow_phone_if,
    get_language,
    is_oled_unavailable,
    join_translated,
)
from firmware_host.api.cards import Term
from firmware_host.games.fishbowl import bowl, texts
from firmware_host.games.fishbowl.match import RunState
from firmware_host.games.fishbowl.renderers import RoundView, ScoreLedView, TermView, get_mode_icon
from firmware_host.games.fishbowl.screens.base import PresenterScreen
from firmware_host.games.fishbowl.screens.review import ReviewScreen, RunScreen
from firmware_host.rules import fishbowl
from firmware_host.rules.fishbowl import OpenRun

COUNTDOWN_TICK_SECONDS = 5
LATE_SECONDS = 10  # the timer bar is red for this long
SAVE_INTERVAL_SECONDS = 5  # a power cut gives the presenter at most this much extra time
TERM_LOCKOUT_SECONDS = 0.35  # an earlier input was aimed at the previous term


@dataclass(frozen=True)
class ReadyScreen(PresenterScreen):
    """The device that starts the clock shows the terms."""

    presenter_number: int

    phase = "ready"

    def get_presenter_number(self) -> int:
        return self.presenter_number

    def get_time_limit(self, context: Context) -> float:
        presenter = self.get_presenter(context)
        return self.match.game.get_time_limit(is_child=bool(presenter and presenter.child))

    def save_progress(self) -> Transition:
        return self.with_effects(TurnProgress({"presenter_number": self.presenter_number}))

    def get_actions(self, context: Context) -> list[Action]:
        if context.viewer_seat != self.match.team:
            return []
        actions = build_start_actions(
            self, self._create_state(context), _("Start the clock"), context
        )
        if not (self.is_viewer_presenter(context) or self.match.game.carried_seconds):
            label = _("I present instead")
            actions.append(
                Action("present", label, self._take_over, allowed=Actor.PHONE, style="quiet")
            )
        return actions

    def on_red_press(self, context: Context) -> TransitionLike:
        return start_clock(self, self._create_state(context), context)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        """Select another presenter, unless the turn continues from the previous round."""
        if self.match.game.carried_seconds:
            raise ActionRejectedError(_("Red: start the clock"))
        numbers = sorted(
            {*self.match.list_player_numbers(self.match.team, context), self.presenter_number}
        )
        number = numbers[(numbers.index(self.presenter_number) + clicks) % len(numbers)]
        return replace(self, presenter_number=number).save_progress()

    def on_dial_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("The clock is not running yet"))

    def get_oled_view(self, context: Context) -> OledView:
        game, team = self.match.game, self.match.team
        time_limit = f"{math.ceil(self.get_time_limit(context))} s"
        view = RoundView(
            game.mode,
            join_translated(", ", (texts.format_round(game), time_limit)),
            texts.get_mode_name(game.mode),
            self.format_standings(context),
            texts.get_mode_rule(game.mode),
        )
        heading = Heading(context.get_team_name(team), self.get_presenter_name(context), team)
        return OledView(heading, view, _("Red: start the clock"))

    def _create_state(self, context: Context) -> RunState:
        time_limit, run = self.get_time_limit(context), fishbowl.start_run(self.match.game)
        return RunState(self.presenter_number, run, time_limit, time_limit)

    def _take_over(self, context: Context) -> TransitionLike:
        participant = context.participants.find_by_id(context.viewer_id)
        assert participant
        notification = _("{name} takes over as presenter").format(name=participant.name)
        screen = replace(self, presenter_number=participant.number)
        return screen.save_progress().with_effects(Cue.PEEK, Notify(notification))


def build_start_actions(
    screen: PresenterScreen, state: RunState, label: str, context: Context
) -> list[Action]:
    """Return the action with which a phone starts the clock, and so stands in for the console."""
    start = partial(start_clock, screen, state.with_changes(phone_owner_id=context.viewer_id))
    if context.viewer_seat != screen.match.team:
        return []
    if screen.is_viewer_presenter(context) or state.phone_owner_id == context.viewer_id:
        return [Action("start", label, start, allowed=Actor.PHONE, style="go")]
    if screen.has_presenter_phone(context):
        return []
    label = _("Start for {name} on this phone").format(name=screen.get_presenter_name(context))
    return [Action("lend", label, start, allowed=Actor.PHONE, style="quiet")]


def start_clock(screen: PresenterScreen, state: RunState, context: Context) -> Transition:
    has_phone = state.phone_owner_id or screen.has_presenter_phone(context)
    if is_oled_unavailable(context) and not has_phone:
        raise ActionRejectedError(_("Borrow a teammate's phone"))
    running = RunningScreen(screen.match, state, context.now + state.seconds_left, context.now)
    return running.show_term(context).with_effects(Cue.START)


class TimerScreen(RunScreen):
    def get_led_view(self, context: Context) -> ScoreLedView:
        seconds_left = self.state.seconds_left
        view = super().get_led_view(context)
        return view._replace(
            timer_level=seconds_left / self.state.time_limit, is_late=seconds_left <= LATE_SECONDS
        )


@dataclass(frozen=True)
class RunningScreen(TimerScreen):
    """`state.seconds_left` is updated at each whole second."""

    ends_at: float
    term_shown_at: float

    phase = "running"

    def get_term(self, context: Context) -> Term:
        """Return the secret term in the presenter's language."""
        assert self.state.run.term is not None
        languages = context.get_reader(self.get_reader_id(context)).languages
        return self.match.terms[self.state.run.term].term.to_language(*languages, get_language())

    def is_term_on_oled(self, context: Context) -> bool:
        """The TV mirrors an unavailable OLED, so the presenter's phone then shows the term."""
        return self.state.phone_owner_id is None and not is_oled_unavailable(context)

    def can_viewer_see_term(self, context: Context) -> bool:
        if context.viewer_seat != self.match.team or self.is_term_on_oled(context):
            return False
        return context.viewer_id == (self.state.phone_owner_id or self.get_reader_id(context))

    def show_term(self, context: Context) -> Transition:
        assert self.state.run.term is not None
        effects = bowl.mark_term_shown(self.match.terms[self.state.run.term], context)
        return self.save_progress().with_effects(*effects)

    def get_actions(self, context: Context) -> list[Action]:
        can_see_term = self.can_viewer_see_term(context)
        allowed = allow_phone_if(can_see_term)
        is_opponent = context.viewer_seat not in (None, self.match.team)
        return [
            Action("guess", _("Got it!"), self.on_red_press, allowed=allowed, style="go"),
            Action(
                "skip",
                _("Skip"),
                self.on_dial_press,
                allowed=allow_phone_if(can_see_term and self.state.run.can_skip),
            ),
            Action(
                "pause", _("Pause"), self.pause_timer, allowed=allowed | Actor.HOST, style="quiet"
            ),
            Action(
                "foul",
                _("Foul!"),
                self._call_foul,
                allowed=allow_phone_if(is_opponent),
                icon="close",
            ),
        ]

    def on_red_press(self, context: Context) -> TransitionLike:
        return self._change_term(self.state.run.guess_term(), context, Cue.SCORE)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return self.on_dial_press(context)

    def on_dial_press(self, context: Context) -> TransitionLike:
        run = self.state.run
        if run.can_skip:
            return self._change_term(run.skip_term(), context, Cue.MISS)
        if self._is_locked_out(context):  # one turn of the dial has several clicks
            return self
        raise ActionRejectedError(
            _("One skip a turn") if run.queue[1:] else _("That is the last card")
        )

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        if team == self.match.team:
            raise ActionRejectedError(_("Red: got it"))
        if team not in self.match.game.setup.teams:
            raise ActionRejectedError(
                _("{team} is not playing").format(team=context.get_team_name(team))
            )
        return self._call_foul(context, context.get_team_name(team))

    def pause_timer(self, context: Context) -> Transition:
        return PausedScreen(self.match, self._get_current_state(context)).save_progress()

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.pause_timer(context)

    def get_deadline(self, context: Context) -> float:
        return self.ends_at - (self.displayed_seconds - 1)

    def on_deadline(self, context: Context) -> TransitionLike:
        seconds_left = self.displayed_seconds - 1
        state = self.state.with_changes(seconds_left=seconds_left)
        if seconds_left <= 0:
            return self._open_review(state).with_effects(Cue.RING)
        screen = replace(self, state=state)
        transition = (
            Transition(screen) if seconds_left % SAVE_INTERVAL_SECONDS else screen.save_progress()
        )
        return transition.with_effects(*[Cue.TICK] * (seconds_left <= COUNTDOWN_TICK_SECONDS))

    def get_oled_view(self, context: Context) -> OledView:
        game, run = self.match.game, self.state.run
        corner = f"{len(run.guessed)}/{len(game.bowl)} {self.displayed_seconds:3} s"
        heading = Heading(texts.get_mode_name(game.mode), corner)
        if not self.is_term_on_oled(context):
            message = Message(
                self.get_presenter_name(context), _("Look on your phone"), get_mode_icon(game.mode)
            )
            return OledView(heading, message, _("Red: got it"))
        term = self.get_term(context)
        hint = _("Red: got it   Dial: skip") if run.can_skip else _("Red: got it")
        return OledView(heading, TermView(term.text, term.picture), hint)

    def _call_foul(self, context: Context, caller_name: str = "") -> TransitionLike:
        caller_name = caller_name or context.get_reader(context.viewer_id).name
        notification = Notify(_("{name} calls a foul").format(name=caller_name))
        return self._change_term(self.state.run.call_foul(), context, Cue.FOUL, notification)

    def _change_term(self, run: OpenRun, context: Context, *effects: Effect) -> TransitionLike:
        if self._is_locked_out(context):
            return self
        state = self._get_current_state(context).with_changes(run=run)
        if run.term is None:
            return self._open_review(state).with_effects(*effects)
        screen = replace(self, state=state, term_shown_at=context.now)
        return screen.show_term(context).with_effects(*effects)

    def _is_locked_out(self, context: Context) -> bool:
        return context.now < self.term_shown_at + TERM_LOCKOUT_SECONDS

    def _get_current_state(self, context: Context) -> RunState:
        seconds_left = min(round(self.ends_at - context.now, 3), self.state.seconds_left)
        return self.state.with_changes(seconds_left=max(seconds_left, 0.001))

    def _open_review(self, state: RunState) -> Transition:
        return ReviewScreen(self.match, state.with_changes(is_finished=True)).save_progress()


class PausedScreen(TimerScreen):
    """Hides the term. The run may continue on another device."""

    phase = "paused"

    def get_actions(self, context: Context) -> list[Action]:
        return [
            Action("resume", _("Run on"), self.on_back_press, allowed=Actor.HOST, style="go"),
            *build_start_actions(self, self.state, _("Run on"), context),
        ]

    def on_red_press(self, context: Context) -> TransitionLike:
        return start_clock(self, self.state.with_changes(phone_owner_id=None), context)

    def on_back_press(self, context: Context) -> TransitionLike:
        return start_clock(self, self.state, context)

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("The clock is paused"))

    def get_oled_view(self, context: Context) -> OledView:
        team = self.match.team
        heading = Heading(context.get_team_name(team), self.get_presenter_name(context), team)
        detail = _("{seconds:.0f} s left").format(seconds=self.displayed_seconds)
        return OledView(heading, Message(_("Paused"), detail, "fishbowl-bowl"), _("Red: go on"))
