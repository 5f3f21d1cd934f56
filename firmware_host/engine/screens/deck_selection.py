"""The setup screen that selects the decks."""

from dataclasses import dataclass
from functools import partial

from firmware_host.engine.choices import ListScreen, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.decks import get_deck_title, get_selected_decks, list_selectable_decks
from firmware_host.engine.party import guest_terms
from firmware_host.engine.screen import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Overlay,
    Transition,
)
from firmware_host.engine.settings import BoardSettings
from firmware_host.engine.views import Heading
from firmware_host.locales import _


@dataclass(frozen=True)
class DeckSelectionScreen(ListScreen, Overlay):
    """Red toggles a deck. The selected decks are mixed."""

    def build_item(self, context: Context) -> Action:
        """Return the row that opens this screen."""
        names = get_selected_decks(context)
        count_text = _("{count} decks").format(count=len(names))
        summary = get_deck_title(names[0]) if len(names) == 1 else count_text
        return Action("cards", _("Cards"), navigate_to(self), summary, allowed=BOARD_AND_HOST)

    def get_checked_decks(self, context: Context) -> list[str]:
        return get_selected_decks(context)

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Cards"), _("Tick to mix"))

    def get_actions(self, context: Context) -> list[Action]:
        checked_decks = self.get_checked_decks(context)
        items = [Action("done", _("Done"), self.on_back_press, allowed=BOARD_AND_HOST)]
        items += (
            Action(
                f"deck:{name}",
                get_deck_title(name),
                partial(self.toggle_deck, name),
                is_checked=name in checked_decks,
                allowed=BOARD_AND_HOST,
            )
            for name in list_selectable_decks(context)
        )
        if checked_decks and any(guest_terms.iter_terms(context.party.people)):
            uses_guest_terms = context.board_settings.guest_terms
            change = BoardSettings.build_change("guest_terms", not uses_guest_terms)
            items.append(
                Action(
                    "from_guests",
                    _("From the guests"),
                    navigate_to(self.with_effects(change)),
                    is_checked=uses_guest_terms,
                    allowed=BOARD_AND_HOST,
                )
            )
        return items

    def toggle_deck(self, name: str, context: Context) -> Transition:
        checked_decks = self.get_checked_decks(context)
        if checked_decks == [name]:
            raise ActionRejectedError(_("Tick another deck first"))
        change = BoardSettings.build_change("decks", sorted({*checked_decks} ^ {name}))
        return self.with_effects(change)
