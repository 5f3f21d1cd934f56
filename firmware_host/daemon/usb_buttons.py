"""Translates USB key events into gestures for the engine."""

from firmware_host.board.gestures import Button, DialTurn, Press, Release
from firmware_host.board.usb_keys import KeyEvent, TurnDirection, UsbKey
from firmware_host.engine import faults
from firmware_host.engine.engine import Engine
from firmware_host.engine.screen import Notify
from firmware_host.engine.screens.home import HomeScreen, ResumeScreen
from firmware_host.engine.screens.selftest import ButtonTestScreen, KeyLearningScreen, get_key_map
from firmware_host.locales import _

HOLD_TO_LEARN_SECONDS = 2.0
REPEAT_DELAY_SECONDS = 0.4
REPEAT_INTERVAL_SECONDS = 0.12
MAX_REPEAT_SECONDS = 10.0  # a jammed stick must not auto-repeat indefinitely
COALESCE_SECONDS = 1.0  # a trigger or a diagonal stick reports two keys within this time


class UsbButtons:
    def __init__(self) -> None:
        # Each key's mapping at the time of its press.
        self._pressed: dict[UsbKey, Button] = {}
        # The key press that the self-test consumed, until the key is released.
        self._learning_event: KeyEvent | None = None
        self._held_event: KeyEvent | None = None  # the last press, if it has a hold action
        self.deadline: float | None = None

    def handle_key_event(self, event: KeyEvent, engine: Engine) -> Engine:
        if event.down or (self._held_event and self._held_event.key == event.key):
            self._held_event = self.deadline = None
        with engine.use_language():
            engine = engine.advance_time(event.timestamp)
            try:
                return (
                    self._on_key_down(event, engine)
                    if event.down
                    else self._on_key_up(event, engine)
                )
            except Exception as error:
                engine.report_error(error)
                return engine.reject_action(faults.get_internal_error_message())

    def advance_time(self, now: float, engine: Engine) -> Engine:
        """Auto-repeat a held turn key, or open key learning for a held unmapped key."""
        if self._held_event is None or self.deadline is None or now < self.deadline:
            return engine
        self.deadline = None
        control = get_key_map(engine.context).get_control(self._held_event.key)
        if isinstance(control, TurnDirection):
            if now < self._held_event.timestamp + MAX_REPEAT_SECONDS:
                self.deadline = now + REPEAT_INTERVAL_SECONDS
            return engine.handle_gesture(DialTurn(control.clicks, now))
        if control is None and _is_between_games(engine):
            return engine.apply_remote_transition(
                ButtonTestScreen(engine.screen.base_screen, now, opened_by_new_key=True)
            )
        return engine

    def _on_key_down(self, event: KeyEvent, engine: Engine) -> Engine:
        if isinstance(engine.screen, KeyLearningScreen):
            if (
                self._learning_event
                and event.timestamp < self._learning_event.timestamp + COALESCE_SECONDS
            ):
                return engine
            if (
                transition := engine.screen.on_usb_key_press(event.key, engine.context)
            ) is not None:
                self._learning_event = event
                return engine.apply_remote_transition(transition)
        control = get_key_map(engine.context).get_control(event.key)
        if isinstance(control, Button):
            is_already_down = control in self._pressed.values()
            self._pressed[event.key] = control
            return (
                engine
                if is_already_down
                else engine.handle_gesture(Press(control, event.timestamp))
            )
        if isinstance(control, TurnDirection):
            self._held_event, self.deadline = event, event.timestamp + REPEAT_DELAY_SECONDS
            return engine.handle_gesture(DialTurn(control.clicks, event.timestamp))
        if not _is_between_games(engine):
            return engine
        self._held_event, self.deadline = event, event.timestamp + HOLD_TO_LEARN_SECONDS
        notification = Notify(_("A new button! Hold it down to set up the buttons"))
        return engine.apply_remote_transition(engine.screen.with_effects(notification))

    def _on_key_up(self, event: KeyEvent, engine: Engine) -> Engine:
        if self._learning_event and self._learning_event.key == event.key:
            self._learning_event = None
        button = self._pressed.pop(event.key, None)
        if button is None or button in self._pressed.values():
            return engine
        return engine.handle_gesture(Release(button, event.timestamp))


def _is_between_games(engine: Engine) -> bool:
    """Return whether no game is running. An unmapped key must not open the self-test during one."""
    return isinstance(engine.screen.base_screen, HomeScreen | ResumeScreen)
