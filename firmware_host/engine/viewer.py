"""Identifies who a view is built for, or who invokes an action. `access.py` holds the policy."""

from dataclasses import dataclass
from enum import Enum, auto


class ViewerKind(Enum):
    BOARD = auto()  # the board's own OLED and buttons, or the simulator's copy of them
    TV = auto()
    PERSON = auto()  # a phone's page
    HOST = auto()  # the host's page
    EXPORT = auto()  # a command's output or a downloaded file
    INTEGRATION = auto()  # another program, such as an MQTT subscriber


@dataclass(frozen=True)
class Viewer:
    kind: ViewerKind
    # The `Person.id` behind the page, or None if its user has not entered a name.
    person_id: str | None = None
    phone: str | None = None  # hash of the browser's cookie, if it has one
    is_local: bool = False  # the page is open on the board's own computer, such as the HDMI kiosk


BOARD_VIEWER = Viewer(ViewerKind.BOARD)
TV_VIEWER = Viewer(ViewerKind.TV)
EXPORT_VIEWER = Viewer(ViewerKind.EXPORT)
