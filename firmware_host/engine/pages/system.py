"""The board's own state for a TV: the invitation, the hotspot, problems and the OLED mirror."""

from collections.abc import Iterable

from firmware_host.engine import faults
from firmware_host.engine.approvals import ApprovalScreen
from firmware_host.engine.context import Context
from firmware_host.engine.engine import Engine
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.screens.welcome import HOTSPOT_ADVICE, list_problems
from firmware_host.engine.system_state import Network
from firmware_host.engine.views import View
from firmware_host.locales import _, retranslate


class InvitationView(PageStruct, frozen=True):
    address: str
    code: str
    modules: list[str]  # the rows of the QR code; "1" is dark


class WifiView(PageStruct, frozen=True):
    title: str
    name: str
    password: str
    modules: list[str]
    advice: str


class ApprovalCodeView(PageStruct, frozen=True):
    title: str
    code: str
    reason: str


class SystemView(PageStruct, frozen=True):
    wifi: WifiView | None
    problems: list[dict[str, str]]
    code: ApprovalCodeView | None
    storage_warning: str
    network_hint: str  # which Wi-Fi a phone must be on; empty on the hotspot


def build_invitation_view(context: Context) -> InvitationView | None:
    if (invitation := context.status.phones.invitation) is None:
        return None
    return InvitationView(invitation.address, invitation.code, _format_qr_code(invitation.modules))


def build_system_view(engine: Engine, *, includes_code: bool) -> SystemView:
    system, screen = engine.context.status.system, engine.screen
    wifi = code = None
    if (hotspot := system.hotspot) and system.wifi_qr_code:
        modules = _format_qr_code(system.wifi_qr_code)
        wifi = WifiView(
            _("First join the Wi-Fi"), hotspot.name, hotspot.password, modules, _(HOTSPOT_ADVICE)
        )
    if includes_code and isinstance(screen, ApprovalScreen) and screen.request.code:
        reason = retranslate(screen.request.question.text)
        code = ApprovalCodeView(screen.title, screen.formatted_code, reason)
    problems = [problem._asdict() for problem in list_problems(system)]
    return SystemView(
        wifi,
        problems,
        code,
        faults.get_storage_warning(engine.context),
        _format_network_hint(system.network),
    )


def _format_network_hint(network: Network | None) -> str:
    if network and network.mode == "hotspot":
        return ""
    if network and network.mode == "wifi" and network.name:
        return _("Wi-Fi: {name}").format(name=network.name)
    return _("Use the same Wi-Fi as the board")


def build_oled_mirror(engine: Engine) -> View | None:
    """Return the OLED's view without any peeked secret, or None if the board has an OLED."""
    if not faults.is_oled_unavailable(engine.context):
        return None
    view = engine.with_context(peeking=False).get_view()
    if not engine.context.peeking:
        return view
    # This also replaces a rejection message, which may mention the hand that is displayed.
    with engine.use_language():
        return view._replace(notice=_("Not on the TV. Look on your phone"))


def _format_qr_code(modules: Iterable[bytes]) -> list[str]:
    return ["".join(map(str, row)) for row in modules]
