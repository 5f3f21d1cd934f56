"""The self-test: buttons, dial, OLED driver, LEDs and buzzer, in that order.

A USB key pressed at a control's prompt is mapped to that control.
"""

from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from firmware_host.board.gestures import Button, DialTurn, Gesture, Press, Release
from firmware_host.board.track import FINISH
from firmware_host.board.usb_keys import Control, KeyMap, TurnDirection, UsbKey
from firmware_host.engine.context import Context
from firmware_host.engine.faults import BUTTON_NAMES
from firmware_host.engine.screen import ActionRejectedError, Notify, Overlay, Screen, TransitionLike
from firmware_host.engine.screens.flashing import request_flash_on_board
from firmware_host.engine.settings import (
    BoardSettings,
    Calibration,
    DialCalibration,
    OledCalibration,
)
from firmware_host.engine.views import (
    RGB,
    CalibrationView,
    Cue,
    Heading,
    Message,
    OledView,
    PickerView,
    StaticLights,
)
from firmware_host.locales import N_, _

RELEASE_TIMEOUT_SECONDS = 8.0
SKIP_AFTER_SECONDS = 20.0  # a broken button must not block the test
DOUBLE_TAP_SECONDS = 0.35  # a double tap of red must not skip the next button
PART_NAMES = {
    "buttons": N_("Buttons"),
    "dial": N_("Dial"),
    "oled": N_("Screen"),
    "strip": N_("Strip"),
    "buzzer": N_("Buzzer"),
}
TURN_NAMES = {
    TurnDirection.CLOCKWISE: N_("Turn right"),
    TurnDirection.ANTICLOCKWISE: N_("Turn left"),
}
CALIBRATION_CLICKS = 10
VERIFICATION_CLICKS = 3  # odd, so that a dial that counts double cannot reach it
EDGES_PER_CLICK: tuple[Literal[1, 2, 4], ...] = (1, 2, 4)
OLED_PRESETS = (
    OledCalibration(),  # use the config
    OledCalibration("ssd1306", column_offset=0),
    OledCalibration("ssd1309", column_offset=0),
    OledCalibration("sh1106", column_offset=2),
    OledCalibration("sh1106", column_offset=0),
)
COLOURS: dict[str, RGB] = {
    N_("red"): (255, 0, 0),
    N_("green"): (0, 255, 0),
    N_("blue"): (0, 0, 255),
}


@dataclass(frozen=True)
class RedHeldScreen(Overlay):
    """Red was held at power-on.

    Releasing it starts the self-test; on timeout it counts as stuck.
    """

    started_at: float

    def intercept_gesture(self, gesture: Gesture, context: Context) -> TransitionLike | None:
        is_red_release = isinstance(gesture, Release) and gesture.button is Button.RED
        return (
            ButtonTestScreen(self.parent_screen, context.now).with_effects(Cue.CLICK)
            if is_red_release
            else None
        )

    def get_deadline(self, context: Context) -> float:
        return self.started_at + RELEASE_TIMEOUT_SECONDS

    def on_deadline(self, context: Context) -> TransitionLike:
        return self.parent_screen

    def get_oled_view(self, context: Context) -> OledView:
        message = Message(_("Let go of red"), _("to test the board"))
        return OledView(Heading(_("Self-test")), message, "")


class KeyLearningScreen(Overlay):
    def on_usb_key_press(self, key: UsbKey, context: Context) -> TransitionLike | None:
        """Handle a press of `key`. Return None to let it act as its mapped control."""
        raise NotImplementedError


@dataclass(frozen=True)
class _ControlPromptScreen(KeyLearningScreen):
    """Prompts for each control in sequence."""

    started_at: float
    control_index: int = 0
    skipped_buttons: tuple[Button, ...] = ()
    learned_keys: tuple[UsbKey, ...] = ()  # during this test run

    def on_usb_key_press(self, key: UsbKey, context: Context) -> TransitionLike:
        key_map = get_key_map(context)
        if key not in self.learned_keys or key not in key_map.learned:
            save_effect = BoardSettings.build_change(
                "usb_keys", key_map.with_mapping(key, self._expected_control).to_setting()
            )
            updated = replace(self, learned_keys=(*self.learned_keys, key))
            return updated._advance_prompt(context).with_effects(save_effect, Cue.CLICK)
        if context.now < self.started_at + DOUBLE_TAP_SECONDS:
            return self
        return self._on_wrong_control(key_map.learned[key], context)

    def get_deadline(self, context: Context) -> float:
        return self.started_at + SKIP_AFTER_SECONDS

    def _on_wrong_control(self, pressed: Control, context: Context) -> TransitionLike:
        if pressed is Button.RED:
            return self.on_deadline(context)
        return self.with_effects(
            Cue.NO, Notify(_("That was: {button}").format(button=_get_control_name(pressed)))
        )

    @property
    def _expected_control(self) -> Control:
        raise NotImplementedError

    def _advance_prompt(self, context: Context) -> Screen:
        raise NotImplementedError


@dataclass(frozen=True)
class ButtonTestScreen(_ControlPromptScreen):
    """Prompts for each button by name, which reveals swapped wires."""

    opened_by_new_key: bool = False  # opened by holding a USB key, possibly by accident

    def intercept_gesture(self, gesture: Gesture, context: Context) -> TransitionLike:
        if not isinstance(gesture, Press):
            return self
        if gesture.button is self._expected_control:
            return self._advance_prompt(context).with_effects(Cue.CLICK)
        return self._on_wrong_control(gesture.button, context)

    def on_deadline(self, context: Context) -> TransitionLike:
        if self.opened_by_new_key and not self.control_index:
            return self.parent_screen
        return replace(
            self, skipped_buttons=(*self.skipped_buttons, self._expected_control)
        )._advance_prompt(context)

    def get_oled_view(self, context: Context) -> OledView:
        hint = "" if self._expected_control is Button.RED else _("Not fitted? Red skips it")
        instruction = _("Press it now")
        if (team := self._expected_control.team) is not None:
            instruction = _("Press the one for {team}").format(team=context.get_team_name(team))
        elif self._expected_control is Button.DIAL and self.learned_keys:
            instruction = _("Pick one to show cards")
        return OledView(
            _build_heading("buttons", context),
            Message(_get_control_name(self._expected_control), instruction),
            hint,
        )

    @property
    def _expected_control(self) -> Button:
        return list(Button)[self.control_index]

    def _advance_prompt(self, context: Context) -> Screen:
        if self.control_index + 1 < len(Button):
            return replace(self, control_index=self.control_index + 1, started_at=context.now)
        if self.learned_keys or "dial" in context.status.absent_parts:
            return TurnKeysTestScreen(
                self.parent_screen, context.now, 0, self.skipped_buttons, self.learned_keys
            )
        return DialTestScreen(self.parent_screen, self.skipped_buttons)


class TurnKeysTestScreen(_ControlPromptScreen):
    """Prompts for the two USB keys that emulate dial rotation."""

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.on_deadline(context)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return self.on_deadline(context)

    def on_deadline(self, context: Context) -> TransitionLike:
        if self.control_index or "dial" in context.status.absent_parts:
            return _get_next_test("dial", self, context)
        return DialTestScreen(self.parent_screen, self.skipped_buttons)

    def get_oled_view(self, context: Context) -> OledView:
        message = Message(
            _get_control_name(self._expected_control), _("Press a key, or push a stick")
        )
        return OledView(_build_heading("dial", context), message, _("Not fitted? Red skips it"))

    @property
    def _expected_control(self) -> TurnDirection:
        return list(TurnDirection)[self.control_index]

    def _advance_prompt(self, context: Context) -> Screen:
        if self.control_index + 1 < len(TurnDirection):
            return replace(self, control_index=self.control_index + 1, started_at=context.now)
        return _get_next_test("dial", self, context)


@dataclass(frozen=True)
class _TestStageScreen(Overlay):
    skipped_buttons: tuple[Button, ...]  # for the report


@dataclass(frozen=True)
class DialTestScreen(_TestStageScreen, KeyLearningScreen):
    """Counts encoder edges over `CALIBRATION_CLICKS` clicks."""

    edge_count: int = 0

    def on_usb_key_press(self, key: UsbKey, context: Context) -> TransitionLike | None:
        """Switch to learning turn keys: key presses must not be counted as encoder edges."""
        if isinstance(get_key_map(context).get_control(key), Button):
            return None
        return TurnKeysTestScreen(
            self.parent_screen, context.now, 0, self.skipped_buttons
        ).on_usb_key_press(key, context)

    def intercept_gesture(self, gesture: Gesture, context: Context) -> TransitionLike | None:
        if isinstance(gesture, DialTurn):
            return replace(self, edge_count=self.edge_count + gesture.clicks)
        return None

    def on_red_press(self, context: Context) -> TransitionLike:
        if not self.edge_count:
            notification = _("No turn seen: check the dial's A and B")
            return _get_next_test("dial", self, context).with_effects(Notify(notification))
        edges_per_click = abs(self.edge_count) / CALIBRATION_CLICKS
        candidates = [size for size in EDGES_PER_CLICK if abs(edges_per_click - size) <= size / 4]
        if not candidates:
            return _restart_dial_test(self)
        calibration = DialCalibration(candidates[0], reverse=self.edge_count < 0)
        return DialCheckScreen(self.parent_screen, self.skipped_buttons, calibration)

    def get_calibration(self, context: Context) -> Calibration:
        dial = DialCalibration(edges_per_click=1, reverse=False)
        return msgspec.structs.replace(super().get_calibration(context), dial=dial)

    def get_oled_view(self, context: Context) -> OledView:
        instruction = _("Turn {count} clicks clockwise").format(count=CALIBRATION_CLICKS)
        count_text = _("Edges so far: {count}").format(count=abs(self.edge_count))
        return OledView(
            _build_heading("dial", context), Message(instruction, count_text), _("Then press red")
        )


@dataclass(frozen=True)
class DialCheckScreen(_TestStageScreen):
    """Verifies the calibration before saving it, because a wrong one would break every list."""

    calibration: DialCalibration
    click_count: int = 0

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self, click_count=self.click_count + clicks)

    def on_red_press(self, context: Context) -> TransitionLike:
        if self.click_count != VERIFICATION_CLICKS:
            return _restart_dial_test(self)
        direction = _("reversed") if self.calibration.reverse else _("as wired")
        edges_per_click = self.calibration.edges_per_click
        notification = _("Edges a click: {edges}, {way}").format(
            edges=edges_per_click, way=direction
        )
        return _get_next_test("dial", self, context).with_effects(
            BoardSettings.build_change("calibration", self.get_calibration(context)),
            Notify(notification),
        )

    def get_calibration(self, context: Context) -> Calibration:
        return msgspec.structs.replace(super().get_calibration(context), dial=self.calibration)

    def get_oled_view(self, context: Context) -> OledView:
        instruction = _("Turn {count} clicks clockwise").format(count=VERIFICATION_CLICKS)
        return OledView(
            _build_heading("dial", context),
            PickerView(instruction, str(self.click_count)),
            _("Then press red"),
        )


@dataclass(frozen=True)
class OledTestScreen(_TestStageScreen):
    """The dial cycles through the drivers. A wrong one crops, shifts or garbles the frame."""

    preset_index: int = 0  # into OLED_PRESETS

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self, preset_index=(self.preset_index + clicks) % len(OLED_PRESETS))

    def on_red_press(self, context: Context) -> TransitionLike:
        return _get_next_test("oled", self, context).with_effects(
            BoardSettings.build_change("calibration", self.get_calibration(context))
        )

    def get_calibration(self, context: Context) -> Calibration:
        return msgspec.structs.replace(
            super().get_calibration(context), oled=OLED_PRESETS[self.preset_index]
        )

    def get_oled_view(self, context: Context) -> OledView:
        preset = OLED_PRESETS[self.preset_index]
        name = _("As configured")
        if preset.driver:
            name = f"{preset.driver.upper()} +{preset.column_offset}"
        test_pattern = CalibrationView(name, _("Turn until the frame is whole and clean"))
        return OledView(_build_heading("oled", context), test_pattern, _("Red: keep this one"))


@dataclass(frozen=True)
class StripTestScreen(_TestStageScreen):
    """Red cycles all LEDs through `COLOURS`; then the dial moves one lit LED along the track."""

    colour_index: int = 0
    position: int = 0

    def on_red_press(self, context: Context) -> TransitionLike:
        if self.colour_index < len(COLOURS):
            return replace(self, colour_index=self.colour_index + 1)
        return _get_next_test("strip", self, context).with_effects(Cue.RING)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        if self.colour_index < len(COLOURS):
            raise ActionRejectedError
        return replace(self, position=(self.position + clicks) % (FINISH + 1))

    def on_dial_press(self, context: Context) -> TransitionLike:
        return (
            request_flash_on_board(self, context)
            if context.status.system.can_flash
            else super().on_dial_press(context)
        )

    def get_led_view(self, context: Context) -> StaticLights:
        if self.colour_index < len(COLOURS):
            return StaticLights((list(COLOURS.values())[self.colour_index],) * (FINISH + 1))
        return StaticLights(
            tuple((255 * (index == self.position),) * 3 for index in range(FINISH + 1))
        )

    def get_oled_view(self, context: Context) -> OledView:
        picture: object
        if self.colour_index < len(COLOURS):
            picture = Message(_(list(COLOURS)[self.colour_index]), _("Is every LED this colour?"))
        else:
            position_label = {0: _("Start"), FINISH: _("Finish")}.get(
                self.position, str(self.position)
            )
            picture = PickerView(_("The dial moves the light"), position_label)
        hint = (
            _("Red: next   Push dial: flash") if context.status.system.can_flash else _("Red: next")
        )
        return OledView(_build_heading("strip", context), picture, hint)


class BuzzerTestScreen(_TestStageScreen):
    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return self.with_effects(Cue.RING)

    def on_red_press(self, context: Context) -> TransitionLike:
        return SelfTestReportScreen(self.parent_screen, self.skipped_buttons)

    def get_oled_view(self, context: Context) -> OledView:
        repeat_hint = _("Turn the dial to ring again")
        detail = repeat_hint if context.board_settings.sound else _("Sound is off in the menu")
        return OledView(
            _build_heading("buzzer", context), Message(_("Did it ring?"), detail), _("Red: next")
        )


class SelfTestReportScreen(_TestStageScreen):
    def on_red_press(self, context: Context) -> TransitionLike:
        return self.parent_screen

    def get_oled_view(self, context: Context) -> OledView:
        detail = _("Every button answered")
        if self.skipped_buttons:
            detail = _("Skipped: {buttons}").format(buttons=_format_buttons(self.skipped_buttons))
        return OledView(
            Heading(_("Self-test")), Message(_("Done"), detail), _("Red: leave the test")
        )


def _restart_dial_test(stage: _TestStageScreen) -> TransitionLike:
    return DialTestScreen(stage.parent_screen, stage.skipped_buttons).with_effects(
        Cue.NO, Notify(_("That did not add up. Try again"))
    )


def get_key_map(context: Context) -> KeyMap:
    return KeyMap.from_setting(context.board_settings.usb_keys)


def _get_tested_parts(context: Context) -> list[str]:
    """Return the parts to test.

    The dial is always included: without an encoder, it maps two keys.
    """
    return [
        part for part in PART_NAMES if part == "dial" or part not in context.status.absent_parts
    ]


def _get_next_test(
    part: str, stage: _TestStageScreen | _ControlPromptScreen, context: Context
) -> Screen:
    tests: dict[str, type[_TestStageScreen]] = {
        "oled": OledTestScreen,
        "strip": StripTestScreen,
        "buzzer": BuzzerTestScreen,
    }
    tested_parts = _get_tested_parts(context)
    remaining_tests = [tests[name] for name in tested_parts[tested_parts.index(part) + 1 :]]
    screen_type = remaining_tests[0] if remaining_tests else SelfTestReportScreen
    return screen_type(stage.parent_screen, stage.skipped_buttons)


def _build_heading(part: str, context: Context) -> Heading:
    tested_parts = _get_tested_parts(context)
    corner = _("Test {number}/{count}").format(
        number=tested_parts.index(part) + 1, count=len(tested_parts)
    )
    return Heading(_(PART_NAMES[part]), corner)


def _get_control_name(control: Control) -> str:
    return _(TURN_NAMES[control] if isinstance(control, TurnDirection) else BUTTON_NAMES[control])


def _format_buttons(buttons: tuple[Button, ...]) -> str:
    """Return the translated names of `buttons`, with the team buttons' numbers in one entry."""
    names = [_(BUTTON_NAMES[button]) for button in buttons if button.team is None]
    if numbers := [str(button.team + 1) for button in buttons if button.team is not None]:
        names.append(_("Team button {numbers}").format(numbers="/".join(numbers)))
    return ", ".join(names)
