"""Game setup screens. Choices persist as settings, so one red press starts the next game."""

from dataclasses import dataclass, replace

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    BoardSettings,
    Context,
    GamePlan,
    Heading,
    SetupScreen,
    Transition,
    TransitionLike,
    _,
    build_setting_menu_item,
    navigate_to,
    pgettext,
)
from firmware_host.api.cards import (
    DeckSelectionScreen,
    build_card_filter_item,
)
from firmware_host.api.party import (
    ChildrenScreen,
    PreviousLineup,
    Side,
    SignUpScreen,
    build_team_sizes_item,
)
from firmware_host.games.activity.duration import estimate_minutes
from firmware_host.games.activity.pace import (
    format_duration,
    get_duration_choices,
    get_planned_minutes,
)
from firmware_host.games.activity.plan import get_initial_game, has_adult_cards
from firmware_host.games.activity.screens.lesson import ActivityLessonScreen
from firmware_host.games.activity.settings import THREE_PLAYERS, ActivitySettings
from firmware_host.rules.activity import (
    BONUSES,
    TEAM_COUNTS,
    TIMER,
)

TIMER_CHOICES = (TIMER, 90, 120)


@dataclass(frozen=True)
class ActivitySetupScreen(SetupScreen[PreviousLineup | None], SignUpScreen):
    def get_heading(self, context: Context) -> Heading:
        plan = self.get_plan(context)
        minutes = estimate_minutes(get_initial_game(plan), get_planned_minutes(plan.header))
        return Heading(_("Activity"), format_duration(minutes))

    def get_sides(self, context: Context) -> list[Side]:
        return super().get_sides(context) if has_adult_cards(context) else []

    def get_setup_actions(self, plan: GamePlan, context: Context) -> list[Action]:
        game = get_initial_game(plan)

        def build_item(
            label: str, field_name: str, value: object, labels: dict[object, str]
        ) -> Action:
            return build_setting_menu_item(self, label, ActivitySettings, field_name, value, labels)

        lineup_labels: dict[object, str] = {
            count: _("{count} teams").format(count=count) for count in TEAM_COUNTS
        }
        lineup_labels[THREE_PLAYERS] = _("3 players")
        lineup = THREE_PLAYERS if game.three_players else len(game.teams)
        items = [
            *self.build_player_items(context),
            # Translators: how many teams play.
            build_setting_menu_item(
                self, _("Line-up"), BoardSettings, "teams", lineup, lineup_labels
            ),
        ]
        if not game.three_players:
            items.append(build_team_sizes_item(self, self._get_team_sizes, context))
        return [
            *items,
            *self._build_card_items(plan, context),
            ChildrenScreen(self, game.teams).build_item(context),
            # Translators: a row whose value is a number of minutes.
            build_item(
                _("Finish in"), "minutes", get_planned_minutes(plan.header), get_duration_choices()
            ),
            build_item(
                _("Bonus"),
                "bonus",
                game.bonus,
                {count: f"+{count}" if count else pgettext("bonus", "none") for count in BONUSES},
            ),
            build_item(
                _("Lexicon"),
                "lexicon",
                plan.header["lexicon"],
                {True: _("allowed"), False: pgettext("lexicon", "closed")},
            ),
            build_item(
                _("Timer"),
                "timer",
                game.timer,
                {seconds: f"{seconds} s" for seconds in TIMER_CHOICES},
            ),
            build_item(
                _("Our house rule"),
                "pick_difficulty",
                game.pick_difficulty,
                # Translators: the value of "Our house rule": the presenter picks the difficulty.
                {False: pgettext("house rule", "off"), True: pgettext("house rule", "difficulty")},
            ),
            Action("lesson", _("How to play"), self._open_lesson, allowed=BOARD_AND_HOST),
        ]

    def _build_card_items(self, plan: GamePlan, context: Context) -> list[Action]:
        decks_item = CardSourceScreen(self).build_item(context)
        if plan.header.get("printed"):
            return [replace(decks_item, value=_("printed"))]
        return [decks_item, build_card_filter_item(self, context)]

    def _get_team_sizes(self, context: Context) -> dict[int, int]:
        game = get_initial_game(self.get_plan(context))
        return {team: game.players[team] for team in game.teams}

    def _open_lesson(self, context: Context) -> TransitionLike:
        return ActivityLessonScreen(self, self.get_plan(context).header, page_shown_at=context.now)


@dataclass(frozen=True)
class CardSourceScreen(DeckSelectionScreen):
    """Adds printed cards as an alternative to the decks."""

    def get_checked_decks(self, context: Context) -> list[str]:
        is_printed = context.get_settings(ActivitySettings).printed
        return [] if is_printed else super().get_checked_decks(context)

    def toggle_deck(self, name: str, context: Context) -> Transition:
        transition = super().toggle_deck(name, context)
        return transition.with_effects(ActivitySettings.build_change("printed", False))

    def get_actions(self, context: Context) -> list[Action]:
        is_printed = context.get_settings(ActivitySettings).printed
        toggle_printed = self.with_effects(ActivitySettings.build_change("printed", not is_printed))
        return [
            *super().get_actions(context),
            Action(
                "printed_cards",
                _("Printed cards"),
                navigate_to(toggle_printed),
                is_checked=is_printed,
                allowed=BOARD_AND_HOST,
            ),
        ]
