"""What a game provides for the TV and phone pages."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import UNSET, UnsetType

from firmware_host.engine.context import Context
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.page_struct import PageStruct
from firmware_host.locales import _
from firmware_host.rules.referee import Line


class DrawingPadLabels(PageStruct, frozen=True):
    label: str
    undo: str
    clear: str
    wide: str
    colours: list[str]  # in the order of render.drawing.COLOURS


def get_drawing_pad_labels() -> DrawingPadLabels:
    return DrawingPadLabels(
        label=_("Draw here, and everybody sees it"),
        undo=_("Undo"),
        clear=_("Clear"),
        wide=_("Wide"),
        colours=[
            _("Black pen"),
            _("Red pen"),
            _("Blue pen"),
            _("Green pen"),
            _("Yellow pen"),
            _("Brown pen"),
            _("Eraser"),
        ],
    )


class PublicPage(PageStruct, frozen=True, kw_only=True):
    """The fields that the shared page shell reads. Each game's page type extends it."""

    announce: str  # for a screen reader
    seats_fixed: bool  # a seat change will probably be rejected
    sheet: int | None = None  # a new value clears the drawing


class PrivatePage(PageStruct, frozen=True, kw_only=True):
    """What one phone gets in addition. A field replaces the public page's field of its name."""

    pen: DrawingPadLabels | UnsetType = UNSET  # set if this phone may draw
    your_turn: bool = False  # the phone alerts its user when this becomes true


class Seating(Enum):
    SHARED = auto()  # a seat is a team, and holds any number of people
    ONE_PHONE = auto()  # a seat has its own secrets or decisions


class SeatChange(Enum):
    """Whether a person may take or leave a seat.

    An occupied ONE_PHONE seat always needs approval.
    """

    ALLOWED = auto()
    NEEDS_APPROVAL = auto()  # the seat has another person's secret or decision
    DENIED = auto()


def allow_any_seat(screen: Any, person_id: str, seat: int | None, context: Context) -> SeatChange:
    """Allow every seat change. For games without secrets."""
    return SeatChange.ALLOWED


@dataclass(frozen=True, kw_only=True)
class Pages[ScreenT: MatchScreen[Any]]:
    """A game's callbacks and assets for the TV and phone pages."""

    static_directory: Path  # contains NAME.js and NAME.css
    get_seat_names: Callable[[ScreenT, Context], list[str]]
    build_public_page: Callable[[ScreenT, Context], PublicPage]  # shown on the TV
    build_private_page: Callable[[ScreenT, int, Context], PrivatePage]  # per-seat additions
    seating: Seating
    # Called with the screen, the person's id and the requested seat.
    check_seat_change: Callable[[ScreenT, str, int | None, Context], SeatChange]
    # The seats that are listed but out of the game, such as a dropped team's.
    get_closed_seats: Callable[[ScreenT], Set[int]] | None = None
    # Each seat's team colour and shape.
    get_badges: Callable[[ScreenT], list[int]] | None = None
    # Returns the attachment name for the drawing in progress, if a phone is drawing.
    get_drawing_name: Callable[[ScreenT], str | None] | None = None


class DrawingKey(NamedTuple):
    """Identifies the attachment that a drawing is saved as."""

    header: Line  # of its game
    name: str
