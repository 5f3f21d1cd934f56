"""The engine: interprets each gesture and dispatches it to the current screen.

It implements the behaviour common to all screens: double taps, the long press, rejected actions and
waking from idle.
"""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from firmware_host.board.gestures import Button, DialTurn, Gesture, Press, Release
from firmware_host.engine import approvals, faults, idle
from firmware_host.engine.approval_request import (
    ApprovalOutcome,
    ApprovalRequest,
    ApprovalRequiredError,
    RequestClosed,
)
from firmware_host.engine.context import Context
from firmware_host.engine.effects import apply_effect, expand_effect, get_party_to_store
from firmware_host.engine.journal_entries import GameStarted, MovePlayed, PartySaved
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.party.state import PartyState
from firmware_host.engine.rate_limit import RateLimit
from firmware_host.engine.screen import (
    ActionRejectedError,
    Effect,
    Notify,
    OpenMenu,
    Screen,
    TransitionLike,
)
from firmware_host.engine.screens.menu import MenuScreen, open_menu
from firmware_host.engine.views import Cue, Flash, Heading, OledView, RainbowLights, View
from firmware_host.locales import _, retranslate, use_language

DOUBLE_TAP_SECONDS = 0.35
LONG_PRESS_SECONDS = 0.8
DIAL_SETTLE_SECONDS = 0.25  # releasing the dial often rotates it
NOTICE_SECONDS = 2.0
LONG_NOTICE_SECONDS = 6.0
MIN_FLASH_GAP_SECONDS = 0.4  # keeps flashes under 3 Hz at any press rate
NEVER = -math.inf
FALLBACK_LED_VIEW: object = RainbowLights()
BLANK_OLED_VIEW = OledView(Heading(""), None, "")


class Notice(NamedTuple):
    text: str
    expires_at: float


class CountedRejectionError(ActionRejectedError):
    """A rejected command that counts against a limit. `engine` has recorded the attempt."""

    def __init__(self, message: str, engine: Engine) -> None:
        super().__init__(message)
        self.engine = engine


def _raise_error(error: Exception) -> None:
    raise error


@dataclass(frozen=True)
class Engine:
    """Immutable: methods return the next engine. `effects` accumulate until `drain_effects`."""

    screen: Screen
    context: Context
    effects: tuple[Effect, ...] = ()
    stored_party: PartyState | None = None  # as of the last `drain_effects`
    notice: Notice | None = None
    flash: Flash | None = None
    last_activity_at: float = 0.0  # time of the last input or screen deadline
    idle_stage: int = 0  # number of idle.IDLE_STAGE_SECONDS elapsed since then
    red_enabled_at: float = NEVER  # each control is ignored before its time
    back_enabled_at: float = NEVER
    dial_enabled_at: float = NEVER
    back_pressed_at: float | None = None  # set while the press may still become a long press
    back_consumed: bool = False  # this back press was already handled, or was a double tap
    # Increases with every change of the menus and prompts, but not with the moves of a game.
    menu_version: int = 0
    stalled_screen: Screen | None = None  # its `on_deadline` raised and is not called again
    report_error: Callable[[Exception], None] = _raise_error  # logs a caught exception

    def handle_gesture(self, gesture: Gesture) -> Engine:
        with self.use_language():
            engine = self.advance_time(gesture.timestamp)._track_held_buttons(gesture)
            was_idle = engine.idle_stage > 0
            engine = replace(engine, last_activity_at=gesture.timestamp, idle_stage=0)
            if was_idle:  # the waking press has no other effect
                enabled_at = gesture.timestamp + DOUBLE_TAP_SECONDS
                return replace(
                    engine, red_enabled_at=enabled_at, back_enabled_at=enabled_at
                )._apply_effects(Cue.CLICK)
            try:
                return engine._dispatch_gesture(gesture)
            except ActionRejectedError as rejection:
                return engine.reject_action(str(rejection))
            except Exception as error:
                self.report_error(error)
                return replace(engine, back_pressed_at=None).reject_action(
                    faults.get_internal_error_message()
                )

    def advance_time(self, now: float) -> Engine:
        """Advance to `now`, handling each elapsed deadline at its own timestamp."""
        engine = self
        while (deadline := engine.deadline) is not None and deadline <= now:
            with engine.use_language():
                engine = engine.with_context(now=deadline)._handle_deadline(deadline)
        return engine.with_context(now=now)

    def pause_timer(self) -> Engine:
        with self.use_language():
            paused = self._call_guarded(self.screen.pause_timer, None)
        return self if paused is None else self.apply_transition(paused)

    def apply_transition(self, transition: TransitionLike) -> Engine:
        """Switch to the screen of `transition` and apply its effects."""
        screen, effects = transition.with_effects()
        if any(isinstance(effect, OpenMenu) for effect in effects):
            screen = open_menu(screen)
        engine = self
        if type(screen) is not type(self.screen):
            engine = self.with_context(peeking=False)._lock_out_red()
        is_in_game = isinstance(screen, MatchScreen) and isinstance(self.screen, MatchScreen)
        starts_game = any(isinstance(effect, GameStarted) for effect in effects)
        if starts_game or not (is_in_game or screen is self.screen):
            engine = engine.increment_menu_version()
        engine = engine._apply_effects(*effects, screen=screen)
        if (correction := approvals.reconcile_screen(screen, engine.context)) is not None:
            engine = engine.apply_transition(correction)
        for effect in effects:
            if isinstance(effect, RequestClosed) and effect.outcome is ApprovalOutcome.APPROVED:
                request = self.context.access.approvals.find_pending(effect.request_id)
                engine = engine._execute_approved_command(request) if request else engine
        return engine

    def _execute_approved_command(self, request: ApprovalRequest) -> Engine:
        """Execute the command again, so that it is validated against the current state."""
        try:
            engine: Engine = request.command.apply_to_engine(
                self.with_access(approved_request=request), request.sender
            )
        except ApprovalRequiredError:
            raise ActionRejectedError(_("That has changed hands meanwhile. Ask again.")) from None
        return engine.with_access(approved_request=None)

    def increment_menu_version(self) -> Engine:
        return replace(self, menu_version=self.menu_version + 1)

    def apply_remote_transition(self, transition: TransitionLike) -> Engine:
        """Apply a phone's `transition` and wake the board. After a move, briefly ignore red."""
        resolved = transition.with_effects()
        engine = replace(self, last_activity_at=self.context.now, idle_stage=0).apply_transition(
            resolved
        )
        has_move = any(isinstance(effect, MovePlayed) for effect in resolved.effects)
        return engine._lock_out_red() if has_move else engine

    def reject_action(self, reason: str) -> Engine:
        return (
            self._apply_effects(Cue.NO, Notify(reason)) if reason else self._apply_effects(Cue.NO)
        )

    def consume_token(self, limit: RateLimit, error_message: str) -> Engine:
        """Take a token from `limit`, or raise `ActionRejectedError` with `error_message`."""
        refill_times, now = self.context.access.refill_times, self.context.now
        if not limit.has_token(refill_times, now):
            raise ActionRejectedError(error_message)
        return self.with_access(refill_times=limit.consume_token(refill_times, now))

    def with_fault(self, fault: str, is_present: bool) -> Engine:
        if is_present == (fault in self.context.status.faults):
            return self
        engine = self.with_status(faults=self.context.status.faults ^ {fault})
        with self.use_language():
            notification = faults.get_fault_notification(fault) if is_present else ""
        return (
            replace(engine, notice=Notice(notification, self.context.now + LONG_NOTICE_SECONDS))
            if notification
            else engine
        )

    def with_stored(self, **changes: Any) -> Engine:
        return replace(self, context=self.context.with_stored(**changes))

    def with_current(self, **changes: Any) -> Engine:
        return replace(self, context=self.context.with_current(**changes))

    def with_access(self, **changes: Any) -> Engine:
        return replace(self, context=self.context.with_access(**changes))

    def with_status(self, **changes: Any) -> Engine:
        return replace(self, context=self.context.with_status(**changes))

    def _with_controls(self, **changes: Any) -> Engine:
        return self.with_context(controls=self.context.controls._replace(**changes))

    def with_context(self, **changes: Any) -> Engine:
        return replace(self, context=replace(self.context, **changes))

    def drain_effects(self) -> tuple[Engine, tuple[Effect, ...]]:
        """Remove and return `effects`, followed by `PartySaved` if the party has changed."""
        party, effects = get_party_to_store(self.context), self.effects
        if party != self.stored_party:
            effects = (*effects, PartySaved(party))
        return (replace(self, effects=(), stored_party=party) if effects else self), effects

    def use_language(self) -> AbstractContextManager[None]:
        return use_language(self.language)

    @property
    def language(self) -> str:
        """The language of the OLED."""
        return self.context.get_person_language(self._call_guarded(self.screen.get_reader_id, None))

    @property
    def deadline(self) -> float | None:
        """The time of the next state change that needs no input."""
        deadlines = [self._screen_deadline, self._long_press_at, self._next_idle_at]
        deadlines.append(self.context.access.approvals.deadline)
        if self.notice:
            deadlines.append(self.notice.expires_at)
        has_warning = bool(self.context.status.faults - faults.SILENT_FAULTS)
        if (has_warning or self.context.access.approvals.pending) and self.idle_stage < 2:
            deadlines.append(
                (self.context.now // faults.WARNING_ROTATION_SECONDS + 1)
                * faults.WARNING_ROTATION_SECONDS
            )
        return min([time for time in deadlines if time is not None], default=None)

    def get_strip_view(self) -> View:
        """Return `get_view()` without the OLED content, so that the strip can update first."""
        led_view = self._call_guarded(self.screen.get_led_view, FALLBACK_LED_VIEW)
        view = View(
            BLANK_OLED_VIEW,
            led_view,
            self.flash,
            oled_failed=faults.OLED in self.context.status.faults,
        )
        return idle.apply_idle_stage(view, self.idle_stage)

    def get_view(self) -> View:
        context = self.context
        with self.use_language():
            oled_view = (
                self._call_guarded(self.screen.get_oled_view, None) or faults.build_fallback_view()
            )
            warnings = faults.format_warnings(
                self._call_guarded(self.screen.format_standings, ""), context
            )
            lines = [oled_view.hint, *self._list_approval_hints(), *warnings]
            view = self.get_strip_view()._replace(
                oled_view=oled_view._replace(
                    hint=lines[int(context.now // faults.WARNING_ROTATION_SECONDS) % len(lines)]
                ),
                notice=retranslate(self.notice.text) if self.notice else "",
                has_warning=bool(warnings),
                calibration=self.screen.get_calibration(context),
            )
            return idle.apply_idle_stage(view, self.idle_stage)

    def _list_approval_hints(self) -> list[str]:
        """Return the OLED's bottom line that says how to reach a pending request, if any."""
        is_reached = isinstance(self.screen, approvals.ApprovalScreen | MenuScreen)
        # Translators: the OLED's bottom line; holding the back button opens the menu.
        hint = _("A guest asks: hold back")
        return [hint] if self.context.access.approvals.pending and not is_reached else []

    def _call_guarded[ValueT](
        self, method: Callable[[Context], ValueT], fallback: ValueT
    ) -> ValueT:
        """Return `method(context)`. If it raises, report the error and return `fallback`."""
        try:
            return method(self.context)
        except Exception as error:
            self.report_error(error)
            return fallback

    def _run_screen_deadline(self, deadline: float) -> Engine:
        """Call `on_deadline`. If it fails, keep the screen but ignore its later deadlines."""
        try:
            engine = replace(self, last_activity_at=deadline).apply_transition(
                self.screen.on_deadline(self.context)
            )
            if engine.screen is self.screen and engine._screen_deadline == deadline:
                screen_name = type(self.screen).__name__
                raise RuntimeError(f"{screen_name}.on_deadline did not advance deadline {deadline}")
        except Exception as error:
            self.report_error(error)
            return replace(self, stalled_screen=self.screen).reject_action(
                faults.get_internal_error_message()
            )
        return engine

    @property
    def _screen_deadline(self) -> float | None:
        return (
            None
            if self.screen is self.stalled_screen
            else self._call_guarded(self.screen.get_deadline, None)
        )

    def _track_held_buttons(self, gesture: Gesture) -> Engine:
        match gesture:
            case Press(button):
                return self._with_controls(
                    held_buttons=self.context.controls.held_buttons | {button},
                    seen_buttons=self.context.controls.seen_buttons | {button},
                )
            case Release(button, timestamp):
                engine = self._with_controls(
                    held_buttons=self.context.controls.held_buttons - {button}
                )
                if button is Button.DIAL:
                    engine = replace(
                        engine, dial_enabled_at=timestamp + DIAL_SETTLE_SECONDS
                    ).with_context(peeking=False)
                # A release clears the stuck fault.
                return engine.with_fault(button, False)
            case DialTurn() if not self.context.controls.dial_turned:
                return self._with_controls(dial_turned=True)
        return self

    def _dispatch_gesture(self, gesture: Gesture) -> Engine:
        screen, context = self.screen, self.context
        if (transition := screen.intercept_gesture(gesture, context)) is not None:
            return replace(self, back_pressed_at=None).apply_transition(transition)
        match gesture:
            case DialTurn(clicks, timestamp) if (
                Button.DIAL not in context.controls.held_buttons
                and timestamp >= self.dial_enabled_at
            ):
                return self._accept_action(screen.on_dial_turn(clicks, context))
            case Press(Button.RED, timestamp) if timestamp >= self.red_enabled_at:
                return self._accept_action(screen.on_red_press(context))._lock_out_red()
            case Press(Button.DIAL):
                return self._accept_action(screen.on_dial_press(context)).with_context(peeking=True)
            case Press(Button.BACK, timestamp):
                return self._on_back_down(timestamp)
            case Release(Button.BACK):
                return self._on_back_up()
            case Press(button) if button.team is not None:
                return self._accept_action(screen.on_team_press(button.team, context))
        return self

    def _on_back_down(self, timestamp: float) -> Engine:
        """Pause a running timer, or else wait for the release, as this may be a long press."""
        engine = replace(
            self, back_pressed_at=timestamp, back_consumed=timestamp < self.back_enabled_at
        )
        if (
            not engine.back_consumed
            and (paused := self.screen.pause_timer(self.context)) is not None
        ):
            return replace(
                engine._accept_action(paused),
                back_consumed=True,
                back_enabled_at=timestamp + DOUBLE_TAP_SECONDS,
            )
        return engine

    def _on_back_up(self) -> Engine:
        engine = replace(self, back_pressed_at=None)
        if self.back_pressed_at is None or self.back_consumed:
            return engine
        try:
            engine = engine._accept_action(self.screen.on_back_press(self.context))
        except ActionRejectedError as rejection:
            return engine.reject_action(str(rejection))
        return replace(engine, back_enabled_at=self.back_pressed_at + DOUBLE_TAP_SECONDS)

    def _handle_deadline(self, deadline: float) -> Engine:
        if deadline == self._screen_deadline:
            return self._run_screen_deadline(deadline)
        if deadline == self._long_press_at:
            engine = replace(self, back_pressed_at=None).pause_timer()
            return engine._accept_action(open_menu(engine.screen))
        if deadline == self.context.access.approvals.deadline:
            engine = self.with_access(
                approvals=self.context.access.approvals.advance_time(deadline)
            )
            return engine.apply_transition(engine.screen)
        if deadline == self._next_idle_at:
            return replace(self, idle_stage=self.idle_stage + 1).with_context(peeking=False)
        if self.notice and deadline == self.notice.expires_at:
            return replace(self, notice=None)
        return self

    @property
    def _long_press_at(self) -> float | None:
        return None if self.back_pressed_at is None else self.back_pressed_at + LONG_PRESS_SECONDS

    @property
    def _next_idle_at(self) -> float | None:
        stages = idle.IDLE_STAGE_SECONDS[self.idle_stage :]
        return self.last_activity_at + stages[0] if stages else None

    def _accept_action(self, transition: TransitionLike) -> Engine:
        resolved = transition.with_effects()
        has_cue = any(isinstance(effect, Cue) for effect in resolved.effects)
        engine = replace(self, notice=None) if self.notice else self
        if not isinstance(self.screen, MatchScreen):  # a row may change without leaving its screen
            engine = engine.increment_menu_version()
        return engine.apply_transition(resolved if has_cue else resolved.with_effects(Cue.CLICK))

    def _lock_out_red(self) -> Engine:
        return replace(self, red_enabled_at=self.context.now + DOUBLE_TAP_SECONDS)

    def _apply_effects(self, *effects: Effect, screen: Screen | None = None) -> Engine:
        context, notice, flash, applied = self.context, self.notice, self.flash, self.effects
        for requested in effects:
            for effect in expand_effect(context, requested):
                context, applied = apply_effect(context, effect), (*applied, effect)
            if isinstance(requested, Notify):
                notice = Notice(requested.text, context.now + NOTICE_SECONDS)
            if isinstance(requested, Cue):
                flash = _schedule_flash(requested, flash, context.now)
        screen = screen or self.screen
        return replace(
            self, screen=screen, context=context, notice=notice, flash=flash, effects=applied
        )


def _schedule_flash(cue: Cue, last_flash: Flash | None, now: float) -> Flash | None:
    """Within `MIN_FLASH_GAP_SECONDS` of `last_flash`, drop a click's flash and delay any other."""
    if cue not in (Cue.CLICK, Cue.NO, Cue.PEEK):
        return last_flash
    if last_flash is None or now - last_flash.timestamp >= MIN_FLASH_GAP_SECONDS:
        return Flash(cue, now)
    if cue is Cue.CLICK:
        return last_flash
    if last_flash.timestamp > now:
        return Flash(cue, last_flash.timestamp)
    return Flash(cue, last_flash.timestamp + MIN_FLASH_GAP_SECONDS)
