"""Setup screens. The selected values exist only in these screens and are never stored."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from typing import Any, Self

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Context,
    GamePlan,
    Heading,
    ListScreen,
    MirroredOverlay,
    NumberPickerScreen,
    OledView,
    Overlay,
    SetupScreen,
    Transition,
    TransitionLike,
    _,
    navigate_to,
    pgettext,
)
from firmware_host.api.party import Side, SignUpScreen, get_signed_up_players
from firmware_host.games.polka import texts
from firmware_host.games.polka.labels import load_user_labels
from firmware_host.games.polka.plan import SIDES, PolkaOptions, get_seat_assignments
from firmware_host.games.polka.screens.menu import PolkaLessonScreen
from firmware_host.games.polka.views import ErrorTextView
from firmware_host.rules.polka import LADDER, Colour
from firmware_host.rules.polka.game import MAX_PLAYERS

# The indices of the teams with the same colours.
BADGE_BY_COLOUR = {Colour.BLUE: 0, Colour.PINK: 3}


@dataclass(frozen=True)
class PolkaSetupScreen(SetupScreen[PolkaOptions], SignUpScreen):
    max_players = MAX_PLAYERS

    def with_options(self, **changes: Any) -> Self:
        return replace(self, options=replace(self.options, **changes))

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Red Polka Dots"), _("Set-up"))

    def get_sides(self, context: Context) -> list[Side]:
        return [
            Side(_(texts.COLOUR_NAMES[colour]).capitalize(), BADGE_BY_COLOUR[colour])
            for colour in SIDES
        ]

    def get_setup_actions(self, plan: GamePlan, context: Context) -> list[Action]:
        colours = plan.header["colours"]
        player_count, pink_count = len(colours), colours.count(Colour.PINK)
        min_players = max(len(get_signed_up_players(context)), 2)
        allowed_player_counts = range(min_players, MAX_PLAYERS + 1)
        allowed_rung_counts = range(1, len(LADDER) + 1)
        player_picker = NumberPickerScreen(
            self,
            _("Players"),
            _("How many are you?"),
            allowed_player_counts,
            player_count,
            self._set_player_count,
            allowed=BOARD_AND_HOST,
        )
        rung_picker = NumberPickerScreen(
            self,
            _("Rungs"),
            _("Fewer for a short game"),
            allowed_rung_counts,
            self.options.rung_count,
            self._set_rung_count,
            allowed=BOARD_AND_HOST,
        )
        colours_text = _("{pink} pink, {blue} blue").format(
            pink=pink_count, blue=player_count - pink_count
        )
        partners_text = _("anyone") if self.options.any_partner else _("other colour")
        return [
            *self.build_player_items(context),
            Action(
                "players",
                _("Players"),
                navigate_to(player_picker),
                str(player_count),
                allowed=BOARD_AND_HOST,
            ),
            Action(
                "colours",
                _("Colours"),
                navigate_to(ColourListScreen(self)),
                colours_text,
                allowed=BOARD_AND_HOST,
            ),
            Action(
                "partners",
                _("Partners"),
                navigate_to(self.with_options(any_partner=not self.options.any_partner)),
                partners_text,
                allowed=BOARD_AND_HOST,
            ),
            Action(
                "rungs",
                _("Rungs"),
                navigate_to(rung_picker),
                str(self.options.rung_count),
                allowed=BOARD_AND_HOST,
            ),
            self._build_labels_item(),
        ]

    def on_start(self, context: Context) -> Transition:
        screen, effects = self.start_game(context).with_effects()
        return Transition(PolkaLessonScreen(screen), effects)

    def _set_player_count(self, player_count: int, context: Context) -> TransitionLike:
        colours = [colour for colour, _person in get_seat_assignments(self.options, context)]
        added_colours = islice(cycle(Colour), len(colours), MAX_PLAYERS)
        return self.with_options(colours=(*colours, *added_colours)[:player_count])

    def _set_rung_count(self, rung_count: int, context: Context) -> TransitionLike:
        return self.with_options(rung_count=rung_count)

    def _build_labels_item(self) -> Action:
        if self.options.user_labels.error:
            return Action(
                "labels",
                _("Labels"),
                navigate_to(LabelErrorScreen(self)),
                _("faulty file"),
                allowed=BOARD_AND_HOST,
            )
        return Action(
            "labels",
            _("Labels"),
            self._toggle_labels,
            pgettext("labels", "your own") if self.options.labels.texts else _("neutral"),
            allowed=BOARD_AND_HOST,
        )

    def _toggle_labels(self, context: Context) -> TransitionLike:
        user_labels = load_user_labels(context)
        if not (user_labels.texts or user_labels.error):
            raise ActionRejectedError(_("Your own go in labels/polka.toml, in the state directory"))
        return self.with_options(
            user_labels=user_labels, use_neutral_labels=bool(self.options.labels.texts)
        )


@dataclass(frozen=True)
class ColourListScreen(ListScreen, Overlay):
    """Red toggles a player's colour. Players are numbered clockwise."""

    parent_screen: PolkaSetupScreen

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Colours"), _("Sit clockwise"))

    def get_actions(self, context: Context) -> list[Action]:
        seats = get_seat_assignments(self.parent_screen.options, context)
        items = [
            Action(
                f"seat:{index}",
                person.name
                if person
                else self.parent_screen.options.labels.get_player_label(index),
                partial(self._toggle_colour, index),
                _(texts.COLOUR_NAMES[colour]),
                allowed=BOARD_AND_HOST,
            )
            for index, (colour, person) in enumerate(seats)
        ]
        return [Action("done", _("Done"), self.on_back_press, allowed=BOARD_AND_HOST), *items]

    def _toggle_colour(self, player: int, context: Context) -> TransitionLike:
        seats = get_seat_assignments(self.parent_screen.options, context)
        colours, person = [colour for colour, _person in seats], seats[player][1]
        colours[player] = Colour.BLUE if colours[player] is Colour.PINK else Colour.PINK
        updated_screen = replace(
            self, parent_screen=self.parent_screen.with_options(colours=tuple(colours))
        )
        if person is None:
            return updated_screen
        return updated_screen.with_effects(
            self.parent_screen.sign_up(person.id, SIDES.index(colours[player]), context)
        )


@dataclass(frozen=True)
class LabelErrorScreen(MirroredOverlay):
    parent_screen: PolkaSetupScreen

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.parent_screen.with_options(user_labels=load_user_labels(context))

    def get_oled_view(self, context: Context) -> OledView:
        error = self.parent_screen.options.user_labels.error
        assert error
        line = _("line {line}").format(line=error.line) if error.line else ""
        heading = Heading("labels/polka.toml", line)
        return OledView(heading, ErrorTextView(error.cause), _("Red: read it again"))
