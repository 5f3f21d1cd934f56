"""Onboarding pages of an installed board: problems, the Wi-Fi QR code, then the invitation."""

import textwrap
from dataclasses import dataclass, replace
from typing import NamedTuple

from firmware_host.engine.choices import navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.screen import BOARD_AND_HOST, Action, Overlay, Screen, TransitionLike
from firmware_host.engine.screens.phones import InvitationScreen, select_qr_code_texts
from firmware_host.engine.system_state import Network, Problem, SystemState
from firmware_host.engine.views import Heading, OledView
from firmware_host.locales import N_, _

SECONDS_PER_PAGE = 12.0
CHARACTERS_PER_PAGE = 88
# Android prefers mobile data until its user accepts a Wi-Fi without internet.
HOTSPOT_ADVICE = N_("No internet? Stay connected, or switch mobile data off.")

_WIFI_ERROR_MESSAGES = {
    "wrong_password": N_("The password for {name} is wrong, so the board makes its own Wi-Fi."),
    "not_found": N_("{name} is not in reach, so the board makes its own Wi-Fi."),
    "failed": N_("{name} could not be joined, so the board makes its own Wi-Fi."),
}


class SmallTextView(NamedTuple):
    text: str


class WifiPicture(NamedTuple):
    """Fills the whole OLED, like `InvitationPicture`."""

    modules: tuple[bytes, ...]
    caption: str
    name: str
    password: str
    hint: str


def list_problems(system: SystemState) -> list[Problem]:
    problems = [
        Problem(
            _("{file}, line {line}").format(file=file, line=line) if line else file,
            cause[:1].upper() + cause[1:],
        )
        for file, line, cause in system.settings_errors
    ]
    if system.network and system.network.trouble:
        problems.insert(0, Problem(_("Wi-Fi"), _format_wifi_error(system.network)))
    return problems


def _format_wifi_error(network: Network) -> str:
    if network.trouble == "no_radio":
        return _("This Pi has no Wi-Fi. Use a network cable.")
    if network.mode == "off":
        return _("The Wi-Fi could not be started.")
    if not network.wanted:
        return _("No known Wi-Fi is in reach, so the board makes its own.")
    return _(_WIFI_ERROR_MESSAGES[str(network.trouble)]).format(name=network.wanted)


def build_problem_items(menu: Overlay, context: Context) -> list[Action]:
    count = len(list_problems(context.status.system))
    return (
        [
            Action(
                "problems",
                _("What is wrong"),
                navigate_to(WelcomeScreen(menu.parent_screen)),
                str(count),
                allowed=BOARD_AND_HOST,
            )
        ]
        if count
        else []
    )


def open_invitation(parent_screen: Screen, context: Context) -> Screen:
    """Return the invitation screen, preceded by the Wi-Fi QR code in hotspot mode."""
    if context.status.system.hotspot:
        return WelcomeScreen(parent_screen, show_problems=False)
    return InvitationScreen(parent_screen)


@dataclass(frozen=True)
class WelcomeScreen(InvitationScreen):
    """Red or the dial changes the page.

    Without input the pages cycle, as there may be no buttons.
    """

    show_problems: bool = True
    page_index: int = 0
    cycling_since: float | None = None

    def on_red_press(self, context: Context) -> TransitionLike:
        pages = self.build_pages(context)
        next_index = self._get_current_index(pages, context) + 1
        if next_index < len(pages):
            return replace(self, page_index=next_index, cycling_since=None)
        return self.parent_screen if self.show_problems else super().on_red_press(context)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        pages = self.build_pages(context)
        page_index = (self._get_current_index(pages, context) + clicks) % len(pages)
        return replace(self, page_index=page_index, cycling_since=None)

    def get_oled_view(self, context: Context) -> OledView:
        pages = self.build_pages(context)
        return pages[self._get_current_index(pages, context)]

    def build_pages(self, context: Context) -> list[OledView]:
        system = context.status.system
        pages = [
            OledView(Heading(location), SmallTextView(part), _("Red: go on"))
            for location, text in (list_problems(system) if self.show_problems else ())
            for part in textwrap.wrap(text, CHARACTERS_PER_PAGE)
        ]
        if (hotspot := system.hotspot) and system.wifi_qr_code and context.status.phones.enabled:
            caption, hint = select_qr_code_texts(_("Wi-Fi first"), _("Red: next"), context)
            picture = WifiPicture(
                system.wifi_qr_code, caption, hotspot.name, hotspot.password, hint
            )
            pages.append(OledView(Heading(_("Wi-Fi")), picture, ""))
            advice = _(HOTSPOT_ADVICE)
            pages.append(OledView(Heading(_("Wi-Fi")), SmallTextView(advice), _("Red: go on")))
        return (
            [*pages, super().get_oled_view(context)]
            if context.status.phones.enabled or not pages
            else pages
        )

    def _get_current_index(self, pages: list[OledView], context: Context) -> int:
        """Derive the index from the time.

        A deadline would prevent idling, and `SystemMonitor` already triggers periodic steps.
        """
        if self.cycling_since is None:
            return min(self.page_index, len(pages) - 1)
        return int((context.now - self.cycling_since) // SECONDS_PER_PAGE) % len(pages)
