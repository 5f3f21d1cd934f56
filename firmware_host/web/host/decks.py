"""Lists and removes deck files for the host's page. All functions block."""

from firmware_host.engine import access
from firmware_host.engine.context import Context
from firmware_host.engine.decks import get_deck_title
from firmware_host.engine.page_struct import PageStruct
from firmware_host.locales import _
from firmware_host.storage.deck_store import DeckStore, list_shipped_decks
from firmware_host.util.errors import InputError
from firmware_host.web.host.uploads import find_visible_deck


class DeckRow(PageStruct, frozen=True):
    name: str
    title: str
    term_count: int
    is_adult: bool
    is_user_deck: bool
    is_damaged: bool = False


def list_decks(deck_store: DeckStore, context: Context) -> list[DeckRow]:
    user_decks, errors = deck_store.list_decks()
    rows = [
        DeckRow(
            deck.name,
            get_deck_title(deck.name),
            deck.term_count,
            deck.adult,
            is_user_deck,
            is_damaged=is_user_deck and _is_damaged(deck.name, deck_store, context),
        )
        for is_user_deck, decks in ((False, list_shipped_decks(user_decks)), (True, user_decks))
        for deck in decks
        if access.can_see_deck(context, deck.adult)
    ]
    # A file with an unreadable header may be an adult deck, so its name is not shown.
    unreadable_row = DeckRow("", _("A deck that cannot be read"), 0, False, True, is_damaged=True)
    return rows + [unreadable_row] * len(errors)


def _is_damaged(name: str, deck_store: DeckStore, context: Context) -> bool:
    try:
        deck_store.find_intact_file(name)
    except InputError:
        return True
    return name in context.library.damaged


def remove_deck(name: str, deck_store: DeckStore, context: Context) -> None:
    """Remove the user deck `name`. A locked deck raises the same error as a missing one."""
    if find_visible_deck(name, deck_store, access.is_adult_content_allowed(context)) is None:
        raise InputError(_("you have no deck of that name"))
    deck_store.remove_deck(name)
