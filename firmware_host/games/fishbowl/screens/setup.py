"""The setup screen. Choices persist as settings, so one red press starts the next game."""

from dataclasses import dataclass, replace
from functools import partial

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    BoardSettings,
    Context,
    GamePlan,
    Heading,
    SetupScreen,
    TransitionLike,
    _,
    build_setting_menu_item,
)
from firmware_host.api.cards import (
    PICTURES,
    DeckSelectionScreen,
    build_card_filter_item,
    get_deck_title,
    has_adult_deck,
)
from firmware_host.api.party import ChildrenScreen, Side, SignUpScreen, build_team_sizes_item
from firmware_host.games.fishbowl import texts
from firmware_host.games.fishbowl.plan import PreviousGame
from firmware_host.games.fishbowl.screens.lesson import FishbowlLessonScreen
from firmware_host.games.fishbowl.settings import FishbowlSettings
from firmware_host.rules import fishbowl
from firmware_host.rules.fishbowl import TEAM_COUNTS, TERM_COUNTS, TIMER

TIMER_CHOICES = (30, TIMER, 60, 90)


@dataclass(frozen=True)
class FishbowlSetupScreen(SetupScreen[PreviousGame | None], SignUpScreen):
    def get_heading(self, context: Context) -> Heading:
        return Heading(
            _("Fishbowl"), texts.format_term_count(self.get_plan(context).header["terms"])
        )

    def get_sides(self, context: Context) -> list[Side]:
        return super().get_sides(context) if has_adult_deck(context) else []

    def get_setup_actions(self, plan: GamePlan, context: Context) -> list[Action]:
        setup = fishbowl.from_header(plan.header).setup
        settings = context.get_settings(FishbowlSettings)
        build_item = partial(build_setting_menu_item, self)
        team_labels = {count: _("{count} teams").format(count=count) for count in TEAM_COUNTS}
        round_labels = {1: _("1, a quick game"), 3: "3", 4: _("4, with drawing")}
        term_labels = {None: _("4 a person")} | {count: str(count) for count in TERM_COUNTS[::4]}
        timer_labels = {seconds: f"{seconds} s" for seconds in TIMER_CHOICES}
        cards_item = DeckSelectionScreen(self).build_item(context)
        if plan.header.get("pictures"):
            cards_item = replace(cards_item, value=get_deck_title(PICTURES))
        return [
            *self.build_player_items(context),
            build_item(_("Line-up"), BoardSettings, "teams", len(setup.teams), team_labels),
            build_team_sizes_item(self, self._get_team_sizes, context),
            build_item(_("Rounds"), FishbowlSettings, "rounds", setup.rounds, round_labels),
            build_item(_("Terms"), FishbowlSettings, "terms", settings.terms, term_labels),
            cards_item,
            build_card_filter_item(self, context),
            ChildrenScreen(self, setup.teams).build_item(context),
            build_item(_("Timer"), FishbowlSettings, "timer", setup.timer, timer_labels),
            Action("lesson", _("How to play"), self._open_lesson, allowed=BOARD_AND_HOST),
        ]

    def _get_team_sizes(self, context: Context) -> dict[int, int]:
        setup = fishbowl.from_header(self.get_plan(context).header).setup
        return {team: setup.players[team] for team in setup.teams}

    def _open_lesson(self, context: Context) -> TransitionLike:
        round_count = context.get_settings(FishbowlSettings).rounds
        return FishbowlLessonScreen(self, round_count, page_shown_at=context.now)
