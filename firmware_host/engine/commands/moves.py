"""The command that invokes an action from a phone or from the host's page."""

from firmware_host.engine import access
from firmware_host.engine.commands.base import Command, StaleActionError
from firmware_host.engine.commands.phone import OptIn
from firmware_host.engine.engine import Engine
from firmware_host.engine.pages.engine_pages import EnginePages, get_person_viewer
from firmware_host.engine.pages.panel import OPT_IN_ACTION_ID
from firmware_host.engine.remote_control import create_stale_panel_error, invoke_host_action
from firmware_host.engine.remote_moves import apply_beneath_prompt, has_open_prompt
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.sender import Sender
from firmware_host.engine.viewer import Viewer, ViewerKind
from firmware_host.locales import _


class InvokeAction(Command, tag="action", frozen=True):
    """Invokes `action_id` if the current screen offers it to the sender."""

    action_id: str
    state_version: str  # of the page that was tapped
    hold: bool = False  # the button is held down, which reveals a card until its release

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        if sender.is_host:
            return self._apply_for_host(engine, sender)
        context, pages = engine.context, EnginePages(engine)
        viewer = get_person_viewer(context.party.people.find_by_phone(sender.phone))
        if not pages.can_see_game(viewer):
            raise ActionRejectedError(_("No game is being played."))
        action = pages.find_action(viewer, self.action_id)
        if not (action and action.is_urgent):
            if self.state_version != pages.state_version and not context.access.approved_request:
                raise StaleActionError
            if has_open_prompt(engine.screen):
                raise ActionRejectedError(_("The board's menu is open."))
        if action is None:
            raise ActionRejectedError(_("You cannot do that now"))
        transition = action.callback(pages.build_viewer_context(viewer))
        return engine.apply_remote_transition(
            apply_beneath_prompt(engine.screen, transition, context)
        )

    def _apply_for_host(self, engine: Engine, sender: Sender) -> Engine:
        if self.action_id == OPT_IN_ACTION_ID:
            return OptIn(game=self.state_version).apply_to_engine(engine, sender)
        person = engine.context.party.people.find_by_phone(sender.phone)
        if access.needs_opt_in(engine, Viewer(ViewerKind.HOST, person and person.id, sender.phone)):
            raise create_stale_panel_error()
        return invoke_host_action(engine, self.action_id, self.state_version)
