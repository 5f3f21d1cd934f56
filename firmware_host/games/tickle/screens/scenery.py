"""The map's scenery: three presets, or a custom layout edited hex by hex with the dial."""

from dataclasses import dataclass, replace

from firmware_host.api import (
    BOARD_AND_HOST,
    N_,
    Action,
    ActionRejectedError,
    ChoiceScreen,
    Context,
    Heading,
    MirroredOverlay,
    OledView,
    Screen,
    TransitionLike,
    _,
    navigate_to,
)
from firmware_host.games.tickle.settings import (
    FLOWERS,
    PARK_LAYOUT,
    TREE,
    SceneryLayout,
    TickleSettings,
    create_preview_game,
)
from firmware_host.games.tickle.views import HexMapView
from firmware_host.rules.referee import Illegal
from firmware_host.rules.tickle import HEXES, SIZE

PRESET_LAYOUTS: dict[str, SceneryLayout] = {
    N_("Park"): PARK_LAYOUT,
    N_("Meadow"): dict.fromkeys(("b2", "e3", "h4", "a5", "d6", "g7"), FLOWERS),
    N_("Forest"): dict.fromkeys(("b3", "f2", "d4", "g4", "b5", "e5", "c7", "g6"), TREE),
}
# Figures start on the edge rows.
EDITABLE_HEXES = tuple(position for position in HEXES if 0 < position.row < SIZE - 1)


def get_scenery_layout(context: Context) -> SceneryLayout:
    return dict(context.get_settings(TickleSettings).scenery)


def build_scenery_item(parent_screen: Screen, context: Context) -> Action:
    presets = list(PRESET_LAYOUTS.values())
    selected_index = (
        presets.index(get_scenery_layout(context))
        if get_scenery_layout(context) in presets
        else len(presets)
    )
    items = [
        Action(
            f"preset:{index}",
            _(name),
            navigate_to(parent_screen.with_effects(TickleSettings.build_change("scenery", layout))),
            allowed=BOARD_AND_HOST,
        )
        for index, (name, layout) in enumerate(PRESET_LAYOUTS.items())
    ]
    items.append(
        Action(
            "our_own",
            _("Our own"),
            navigate_to(MapEditorScreen(parent_screen)),
            allowed=BOARD_AND_HOST,
        )
    )
    choice_screen = ChoiceScreen(parent_screen, _("Map"), items, selected_index=selected_index)
    return Action(
        "map",
        _("Map"),
        navigate_to(choice_screen),
        items[selected_index].label,
        allowed=BOARD_AND_HOST,
    )


@dataclass(frozen=True)
class MapEditorScreen(MirroredOverlay):
    """Red cycles the selected hex through empty, tree and flowers."""

    selected_index: int = 0

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self, selected_index=(self.selected_index + clicks) % len(EDITABLE_HEXES))

    def on_red_press(self, context: Context) -> TransitionLike:
        layout, hex_name = get_scenery_layout(context), str(EDITABLE_HEXES[self.selected_index])
        previous_type = layout.pop(hex_name, None)
        if previous_type != FLOWERS:
            layout[hex_name] = FLOWERS if previous_type else TREE
        try:
            create_preview_game(layout)
        except Illegal:
            raise ActionRejectedError(_("Leave a way through the trees")) from None
        return self.with_effects(TickleSettings.build_change("scenery", layout))

    def get_oled_view(self, context: Context) -> OledView:
        layout, position = get_scenery_layout(context), EDITABLE_HEXES[self.selected_index]
        game = create_preview_game(layout)
        icon, caption = {
            TREE: ("tickle-tree", _("Tree")),
            FLOWERS: ("tickle-flowers", _("Flowers")),
        }.get(layout.get(str(position), ""), ("tickle-paws", _("Grass")))
        hex_map = HexMapView(game.figures, game.setup.scenery, (), icon, caption, cursor=position)
        return OledView(Heading(_("Map")), hex_map, _("Red: plant   Back: done"))
