"""The public API for games; see docs/add-a-game.md and docs/api.md.

The names in `__all__`, here and in the submodules, keep working in every later release. All imports
are lazy, so that a listing can import this package without slowing the start.
"""

lazy from firmware_host.api._definition import GameDefinition
lazy from firmware_host.board.gestures import Button, DialTurn, Gesture, Press, Release
lazy from firmware_host.config.labels import parse_labels
lazy from firmware_host.engine.choices import (
    ChoiceScreen,
    ConfirmScreen,
    ListScreen,
    MirroredOverlay,
    NumberPickerScreen,
    build_setting_menu_item,
    get_selection_hint,
    navigate_to,
)
lazy from firmware_host.engine.context import Context
lazy from firmware_host.engine.effects import apply_effect
lazy from firmware_host.engine.faults import get_secret_hint, is_oled_unavailable
lazy from firmware_host.engine.game_listing import Audience, GameListing
lazy from firmware_host.engine.game_pages import (
    Pages,
    PrivatePage,
    PublicPage,
    SeatChange,
    Seating,
    allow_any_seat,
    get_drawing_pad_labels,
)
lazy from firmware_host.engine.game_plan import GamePlan, PlanIssue, check_stored_settings
lazy from firmware_host.engine.game_status import GameEvent, GameStatus, TimerStatus
lazy from firmware_host.engine.host_form import HostForm
lazy from firmware_host.engine.journal_entries import (
    AttachmentSaved,
    GameClosed,
    MovePlayed,
    MoveUndone,
    SavedGame,
    TurnProgress,
)
lazy from firmware_host.engine.lesson import (
    AutoAdvanceLessonScreen,
    LessonPage,
    LessonScreen,
    show_lesson_once,
)
lazy from firmware_host.engine.match import (
    Flow,
    Match,
    MatchScreen,
    UndoableMove,
    UndoPrompt,
    get_move_id,
)
lazy from firmware_host.engine.page_struct import PageStruct
lazy from firmware_host.engine.remote_moves import Rebasable
lazy from firmware_host.engine.screen import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Actor,
    Effect,
    Notify,
    Overlay,
    Screen,
    ScreenCallback,
    Transition,
    TransitionLike,
    allow_phone_if,
)
lazy from firmware_host.engine.screens.home import GameOverScreen, leave_game
lazy from firmware_host.engine.screens.setup import SetupScreen
lazy from firmware_host.engine.settings import BoardSettings, Settings, limit_to_range
lazy from firmware_host.engine.views import (
    CelebrationLights,
    Cue,
    Heading,
    ListView,
    Message,
    OledView,
    PickerView,
    RainbowLights,
    StaticLights,
)
lazy from firmware_host.locales import (
    LANGUAGES,
    N_,
    _,
    get_language,
    join_translated,
    ngettext,
    pgettext,
    use_language,
)
lazy from firmware_host.render.drawing import pack_drawing
lazy from firmware_host.render.renderers import Renderers
lazy from firmware_host.util.errors import InputError

__all__ = [
    "BOARD_AND_HOST",
    "LANGUAGES",
    "N_",
    "Action",
    "ActionRejectedError",
    "Actor",
    "AttachmentSaved",
    "Audience",
    "AutoAdvanceLessonScreen",
    "BoardSettings",
    "Button",
    "CelebrationLights",
    "ChoiceScreen",
    "ConfirmScreen",
    "Context",
    "Cue",
    "DialTurn",
    "Effect",
    "Flow",
    "GameClosed",
    "GameDefinition",
    "GameEvent",
    "GameListing",
    "GameOverScreen",
    "GamePlan",
    "GameStatus",
    "Gesture",
    "Heading",
    "HostForm",
    "InputError",
    "LessonPage",
    "LessonScreen",
    "ListScreen",
    "ListView",
    "Match",
    "MatchScreen",
    "Message",
    "MirroredOverlay",
    "MovePlayed",
    "MoveUndone",
    "Notify",
    "NumberPickerScreen",
    "OledView",
    "Overlay",
    "PageStruct",
    "Pages",
    "PickerView",
    "PlanIssue",
    "Press",
    "PrivatePage",
    "PublicPage",
    "RainbowLights",
    "Rebasable",
    "Release",
    "Renderers",
    "SavedGame",
    "Screen",
    "ScreenCallback",
    "SeatChange",
    "Seating",
    "Settings",
    "SetupScreen",
    "StaticLights",
    "TimerStatus",
    "Transition",
    "TransitionLike",
    "TurnProgress",
    "UndoPrompt",
    "UndoableMove",
    "_",
    "allow_any_seat",
    "allow_phone_if",
    "apply_effect",
    "build_setting_menu_item",
    "check_stored_settings",
    "get_drawing_pad_labels",
    "get_language",
    "get_move_id",
    "get_secret_hint",
    "get_selection_hint",
    "is_oled_unavailable",
    "join_translated",
    "leave_game",
    "limit_to_range",
    "navigate_to",
    "ngettext",
    "pack_drawing",
    "parse_labels",
    "pgettext",
    "show_lesson_once",
    "use_language",
]
