"""The game's menu items: leaving the game, browsing all hands, and the lesson."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TypeGuard

from firmware_host.api import (
    BOARD_AND_HOST,
    N_,
    Action,
    ActionRejectedError,
    ChoiceScreen,
    ConfirmScreen,
    Context,
    LessonPage,
    LessonScreen,
    Message,
    MirroredOverlay,
    OledView,
    Rebasable,
    Screen,
    TransitionLike,
    _,
    navigate_to,
)
from firmware_host.games.polka import texts
from firmware_host.games.polka.screens.base import PolkaScreen
from firmware_host.games.polka.views import CaptionedCardsView, OpenHandView
from firmware_host.rules.polka import DOT, Card, Colour, Leave, Phase

LESSON_PAGES: tuple[tuple[str, tuple[Card, ...] | str, str, str], ...] = (
    ("stop", "polka-stop", N_("No is fine"), N_("Any button stops the timer. Hold back to leave.")),
    (
        "cards",
        (Card("A", Colour.PINK), Card("B", Colour.BLUE)),
        N_("Two actions"),
        N_("Take, trade or exchange. Solid is pink, hollow blue."),
    ),
    (
        "dot",
        (DOT,),
        N_("Then a dot"),
        N_("It lifts you a stage. At stage 2 it plays a rung's two symbols."),
    ),
    (
        "ladder",
        "polka-rung",
        N_("Climb to win"),
        N_("Every rung, then one more dot. Hold the dial for scores."),
    ),
)
PHONE_LESSON_DETAILS = frozendict(
    stop=N_("You can tap No, Stop or Leave at any time."),
    ladder=N_("Every rung, then one more dot. Scroll down for scores."),
)


def build_menu_items(screen: PolkaScreen, context: Context) -> list[Action]:
    has_pending_offer = screen.match.game.phase is Phase.ANSWER
    return [
        *[
            Action(
                "withdraw_offer",
                _("Withdraw the offer"),
                screen.withdraw_offer,
                allowed=BOARD_AND_HOST,
            )
        ]
        * has_pending_offer,
        Action(
            "leave_game",
            _("Leave the game"),
            partial(_create_leaving_player_screen, screen),
            allowed=BOARD_AND_HOST,
        ),
        Action(
            "see_all_hands",
            _("See all hands"),
            navigate_to(HandBrowserScreen(screen)),
            allowed=BOARD_AND_HOST,
        ),
        Action(
            "lesson",
            _("How to play"),
            navigate_to(PolkaLessonScreen(screen)),
            allowed=BOARD_AND_HOST,
        ),
    ]


@dataclass(frozen=True)
class LeavingPlayerScreen(ChoiceScreen, Rebasable):
    """Selects who leaves. It stays open, on the same player, if a phone declines or leaves."""

    players: list[int]

    def rebase_onto(self, new_base: Screen, context: Context) -> Screen:
        if not _is_game_in_progress(new_base):
            return new_base
        rebuilt_screen = _create_leaving_player_screen(new_base, context)
        player = self.players[self.selected_index]
        return (
            replace(rebuilt_screen, selected_index=rebuilt_screen.players.index(player))
            if player in rebuilt_screen.players
            else new_base
        )


@dataclass(frozen=True)
class LeaveConfirmationScreen(ConfirmScreen, Rebasable):
    """Confirms a leave. It stays open if a phone declines or leaves, so red keeps its meaning."""

    player: int

    def rebase_onto(self, new_base: Screen, context: Context) -> Screen:
        if _is_game_in_progress(new_base) and self.player in _get_active_players(new_base):
            return _create_leave_confirmation(new_base, self.player, context)
        return new_base


def _create_leaving_player_screen(screen: PolkaScreen, context: Context) -> LeavingPlayerScreen:
    players = _get_active_players(screen)
    items = [
        Action(
            f"seat:{player}",
            screen.match.get_player_name(player, context),
            partial(_create_leave_confirmation, screen, player),
            allowed=BOARD_AND_HOST,
        )
        for player in players
    ]
    return LeavingPlayerScreen(screen, _("Who leaves?"), items, players)


def _create_leave_confirmation(
    screen: PolkaScreen, player: int, context: Context
) -> LeaveConfirmationScreen:
    ends_game = screen.match.would_end_without(player)
    message = Message(
        _("{name} leaves?").format(name=screen.match.get_player_name(player, context)),
        _("No penalty. The game ends here.") if ends_game else _("No penalty. The rest play on."),
    )
    leave = partial(screen.play_move, Leave(player))
    return LeaveConfirmationScreen(
        screen, _("Leave the game"), message, leave, player, allowed=BOARD_AND_HOST
    )


def _is_game_in_progress(screen: Screen) -> TypeGuard[PolkaScreen]:
    return isinstance(screen, PolkaScreen) and screen.match.game.outcome is None


def _get_active_players(screen: PolkaScreen) -> list[int]:
    return [seat for seat, player in enumerate(screen.match.game.players) if not player.left]


@dataclass(frozen=True)
class HandBrowserScreen(MirroredOverlay):
    parent_screen: PolkaScreen
    index: int = 0

    @property
    def player(self) -> int:
        active_players = _get_active_players(self.parent_screen)
        return active_players[self.index % len(active_players)]

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self, index=self.index + clicks)

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.parent_screen

    def get_led_view(self, context: Context) -> object:
        return self.parent_screen.build_ladder_view(self.player)

    def get_oled_view(self, context: Context) -> OledView:
        match = self.parent_screen.match
        player_state = match.game.players[self.player]
        rungs_text = _("Rungs: {rungs}").format(rungs=texts.format_marked_rungs(player_state))
        hand = OpenHandView(player_state, match.get_player_name(self.player, context), rungs_text)
        heading = self.parent_screen.build_player_heading(self.player, context)
        return OledView(heading, hand, _("Dial: next   Red: close"))


class PolkaLessonScreen(LessonScreen):
    is_mandatory = True  # the first page explains the right to decline

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        if not 0 <= self.page_index + clicks < len(LESSON_PAGES):
            raise ActionRejectedError(_("Red goes on"))
        return super().on_dial_turn(clicks, context)

    def get_pages(self, context: Context) -> list[LessonPage]:
        return [
            _build_lesson_page(art, illustration, _(headline), _(detail)).with_phone_version(
                _(PHONE_LESSON_DETAILS[art]) if art in PHONE_LESSON_DETAILS else ""
            )
            for art, illustration, headline, detail in LESSON_PAGES
        ]


def _build_lesson_page(
    art: str, illustration: tuple[Card, ...] | str, headline: str, detail: str
) -> LessonPage:
    if isinstance(illustration, str):
        return LessonPage.with_icon(headline, detail, art, illustration)
    return LessonPage(headline, detail, art, CaptionedCardsView(illustration, headline, detail))
