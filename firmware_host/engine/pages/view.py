"""Assembles a viewer's view from the parts that `access` allows."""

from collections.abc import Callable, Collection

from msgspec import UNSET, UnsetType

from firmware_host.engine import access
from firmware_host.engine.access import ViewPart
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.pages.approvals import ApprovalsView, build_approvals_view
from firmware_host.engine.pages.engine_pages import EnginePages, GamePage
from firmware_host.engine.pages.host import HostView, build_host_view
from firmware_host.engine.pages.lessons import LessonView
from firmware_host.engine.pages.lobby import (
    IdentityView,
    LobbyView,
    PartyView,
    build_identity_view,
    build_lobby_view,
    build_party_view,
)
from firmware_host.engine.pages.panel import PanelView, build_panel_view
from firmware_host.engine.pages.system import (
    InvitationView,
    SystemView,
    build_invitation_view,
    build_oled_mirror,
    build_system_view,
)
from firmware_host.engine.viewer import Viewer
from firmware_host.engine.views import View


class PageView(PageStruct, frozen=True):
    """All that one viewer is sent. A part that the viewer's kind never gets is `UNSET`."""

    party: PartyView | UnsetType
    page: GamePage | UnsetType | None
    lesson: LessonView | UnsetType | None
    identity: IdentityView | UnsetType
    lobby: LobbyView | UnsetType
    approvals: ApprovalsView | UnsetType
    system: SystemView | UnsetType
    oled_mirror: View | UnsetType | None  # the web layer encodes it as pixels
    invitation: InvitationView | UnsetType | None
    host: HostView | UnsetType | None  # None until the board has approved this browser
    panel: PanelView | UnsetType | None


def build_view(
    pages: EnginePages,
    viewer: Viewer,
    *,
    is_peeking: bool = False,
    online_browsers: Collection[str] = (),
) -> PageView:
    """Return the view of `viewer`. `is_peeking` is true while their finger holds their card."""
    engine, is_host = pages.engine, access.can_use_host_controls(pages.context, viewer)

    def build_part[PartT](part: ViewPart, build: Callable[[], PartT]) -> PartT | UnsetType:
        return build() if access.is_part_allowed(viewer, part) else UNSET

    with pages.use_language():
        return PageView(
            party=build_part(ViewPart.PARTY, lambda: build_party_view(pages, viewer)),
            page=build_part(ViewPart.PAGE, lambda: pages.get_page(viewer, is_peeking=is_peeking)),
            lesson=build_part(ViewPart.LESSON, lambda: pages.get_lesson(viewer)),
            identity=build_part(ViewPart.LOBBY, lambda: build_identity_view(pages, viewer)),
            lobby=build_part(ViewPart.LOBBY, lambda: build_lobby_view(pages, viewer)),
            approvals=build_part(ViewPart.APPROVALS, lambda: build_approvals_view(pages, viewer)),
            system=build_part(
                ViewPart.SYSTEM,
                lambda: build_system_view(
                    engine, includes_code=access.can_see_approval_code(viewer)
                ),
            ),
            oled_mirror=build_part(
                ViewPart.OLED_MIRROR,
                lambda: build_oled_mirror(engine) if access.can_see_oled(engine, viewer) else None,
            ),
            invitation=build_part(ViewPart.SYSTEM, lambda: build_invitation_view(engine.context)),
            host=build_part(
                ViewPart.HOST_CONTROLS,
                lambda: build_host_view(pages, viewer, online_browsers) if is_host else None,
            ),
            panel=build_part(
                ViewPart.HOST_CONTROLS, lambda: build_panel_view(pages, viewer) if is_host else None
            ),
        )
