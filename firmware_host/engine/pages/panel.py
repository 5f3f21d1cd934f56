"""The host's remote control, as it is sent to the host's page."""

from typing import Any

from firmware_host.engine import access
from firmware_host.engine.action_view import ActionView, build_action_view
from firmware_host.engine.choices import navigate_to
from firmware_host.engine.game_listing import GameListing
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.pages.engine_pages import EnginePages, get_person_viewer
from firmware_host.engine.pages.lobby import format_offer
from firmware_host.engine.remote_control import Panel, build_panel, get_panel_version
from firmware_host.engine.screen import Action, Actor
from firmware_host.engine.viewer import Viewer
from firmware_host.engine.views import Heading, View
from firmware_host.locales import _, retranslate

OPT_IN_ACTION_ID = "opt_in"


class PanelView(PageStruct, frozen=True):
    state_version: str
    title: str
    corner: str = ""
    headline: str = ""
    detail: str = ""
    turn_notice: str = ""  # set while the game waits for the host as a player
    actions: tuple[ActionView, ...] = ()
    oled_mirror: View | None = None  # the web layer encodes it as pixels


def build_panel_view(pages: EnginePages, viewer: Viewer) -> PanelView:
    """Return the panel in the current language."""
    engine = pages.engine
    if game := access.find_required_opt_in(engine, viewer):
        return _build_opt_in_panel(game, pages)
    try:
        panel = build_panel(engine)
    except Exception as error:  # a bug in one screen must not break the whole page
        engine.report_error(error)
        panel = Panel(Heading("partyboard"))
    person = engine.context.party.people.find_by_id(viewer.person_id)
    is_own_turn = pages.get_private_page(get_person_viewer(person)).your_turn
    view = PanelView(
        state_version=get_panel_version(engine),
        title=panel.heading.text,
        corner=panel.heading.corner,
        headline=panel.headline,
        detail=panel.detail,
        turn_notice=_("It is your turn. Open your player's page") if is_own_turn else "",
        actions=tuple(build_action_view(action) for action in panel.actions),
        oled_mirror=View(panel.oled_view, None) if panel.oled_view else None,
    )
    return retranslate(view)


def _build_opt_in_panel(game: GameListing[Any], pages: EnginePages) -> PanelView:
    """Return a panel whose state version is the game's name, so that a tap applies to it alone."""
    action = Action(
        OPT_IN_ACTION_ID,
        _("I am 18 or over, and want in"),
        navigate_to(pages.screen),
        allowed=Actor.HOST,
        group="key",
        style="go",
    )
    actions = (build_action_view(action),)
    return PanelView(game.name, _("18+"), headline=format_offer(game), actions=actions)
