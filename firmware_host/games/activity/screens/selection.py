"""Start of a turn: select the difficulty, and the stack or mode if the space does not fix it."""

from dataclasses import dataclass, replace
from functools import partial

from firmware_host.api import (
    Action,
    ActionRejectedError,
    Actor,
    Context,
    OledView,
    PickerView,
    Transition,
    TransitionLike,
    TurnProgress,
    _,
    get_selection_hint,
)
from firmware_host.api.cards import get_difficulty_name
from firmware_host.games.activity import eligibility, texts
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.games.activity.screens.base import PresenterScreen
from firmware_host.games.activity.screens.ready import draw_card
from firmware_host.games.activity.screens.win import open_win_screen
from firmware_host.games.activity.views import TrackLedView
from firmware_host.rules.activity import Mode, Stack


def begin_turn(match: ActivityMatch, context: Context) -> Transition:
    """Start the next turn, saving its presenter at once so that it survives power loss."""
    match = match.with_next_presenter(context).with_presenter_timer(context).with_difficulty(None)
    presenter_fields = match.get_presenter_fields() if match.game.winner is None else {}
    transition = open_first_screen(match, context)
    return (
        transition.with_effects(TurnProgress(presenter_fields)) if presenter_fields else transition
    )


def open_first_screen(match: ActivityMatch, context: Context) -> Transition:
    space = match.game.space
    if match.game.winner is not None:
        return open_win_screen(match, match.game.winner, context)
    if match.game.pick_difficulty and match.game.difficulty is None:
        return Transition(DifficultySelectionScreen(match, started_at=context.now))
    if space.stack is None:
        return Transition(StackSelectionScreen(match, started_at=context.now))
    if space.stack is Stack.GREY and space.mode is None:
        return Transition(ModeSelectionScreen(match, started_at=context.now))
    return draw_card(match, space.stack, space.mode, context, started_at=context.now)


@dataclass(frozen=True)
class _SelectionScreen(PresenterScreen):
    started_at: float
    selected_index: int = 0

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self, selected_index=self.selected_index + clicks)

    def on_dial_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Pick first, then press red"))

    def get_led_view(self, context: Context) -> TrackLedView:
        return super().get_led_view(context)._replace(turn_started_at=self.started_at)


class DifficultySelectionScreen(_SelectionScreen):
    """Our house rule. It offers only the difficulties that have an eligible card."""

    step_id = "difficulty"

    def get_actions(self, context: Context) -> list[Action]:
        actions = [
            Action(
                f"difficulty:{difficulty}",
                get_difficulty_name(difficulty),
                partial(self._pick_difficulty, difficulty),
                self._format_bonus(difficulty),
                allowed=Actor.HOST | self.allow_presenter(context),
            )
            for difficulty in eligibility.list_difficulties(self.match, context)
        ]
        return [*actions, *super().get_actions(context)]

    def on_red_press(self, context: Context) -> TransitionLike:
        return self._pick_difficulty(self._get_selected_difficulty(context), context)

    def get_oled_view(self, context: Context) -> OledView:
        difficulty = self._get_selected_difficulty(context)
        picker = PickerView(
            _("House rule: how hard?"),
            get_difficulty_name(difficulty),
            self._format_bonus(difficulty),
        )
        return OledView(self.get_heading(context), picker, get_selection_hint())

    def _get_selected_difficulty(self, context: Context) -> int:
        difficulties = eligibility.list_difficulties(self.match, context)
        return difficulties[self.selected_index % len(difficulties)]

    def _format_bonus(self, difficulty: int) -> str:
        bonus = self.match.with_difficulty(difficulty).game.difficulty_bonus
        return _("Bonus: +{bonus}").format(bonus=bonus)

    def _pick_difficulty(self, difficulty: int, context: Context) -> Transition:
        match = self.match.with_difficulty(difficulty)
        progress = TurnProgress(match.get_presenter_fields())
        return open_first_screen(match, context).with_effects(progress)


class StackSelectionScreen(_SelectionScreen):
    step_id = "stack"

    def get_actions(self, context: Context) -> list[Action]:
        actions = [
            Action(
                stack.value,
                texts.get_stack_name(stack),
                partial(draw_card, self.match, stack, None),
                self.get_stack_note(stack, context),
                allowed=self.allow_presenter(context),
                style="go" if stack is Stack.RED else "plain",
                icon="card",
            )
            for stack in Stack
        ]
        return [*actions, *super().get_actions(context)]

    @property
    def stack(self) -> Stack:
        return list(Stack)[self.selected_index % len(Stack)]

    def on_red_press(self, context: Context) -> TransitionLike:
        return draw_card(self.match, self.stack, None, context)

    def get_oled_view(self, context: Context) -> OledView:
        name, note = texts.get_stack_name(self.stack), self.get_stack_note(self.stack, context)
        picker = PickerView(_("On start: pick a card"), name, note)
        return OledView(self.get_heading(context), picker, get_selection_hint())


class ModeSelectionScreen(_SelectionScreen):
    step_id = "mode"

    def get_actions(self, context: Context) -> list[Action]:
        actions = [
            Action(
                mode.value,
                texts.get_mode_name(mode),
                partial(draw_card, self.match, Stack.GREY, mode),
                allowed=self.allow_presenter(context),
                icon=mode.value,
            )
            for mode in Mode
        ]
        return [*actions, *super().get_actions(context)]

    @property
    def mode(self) -> Mode:
        """The selected mode. The selection starts at the least played mode."""
        counts = list(self.match.counts_by_mode.values())
        rarest_index = counts.index(min(counts))
        return list(Mode)[(rarest_index + self.selected_index) % len(Mode)]

    def on_red_press(self, context: Context) -> TransitionLike:
        return draw_card(self.match, Stack.GREY, self.mode, context)

    def get_oled_view(self, context: Context) -> OledView:
        guessers_text = texts.format_guessers(self.match.game, context)
        picker = PickerView(
            _("Pick how to present"), texts.get_mode_name(self.mode), guessers_text, self.mode
        )
        return OledView(self.get_heading(context), picker, get_selection_hint())
