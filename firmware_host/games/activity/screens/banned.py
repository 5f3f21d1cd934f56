"""Menu item for unbanning a card."""

from functools import partial

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    ChoiceScreen,
    Context,
    Notify,
    TransitionLike,
    _,
    get_language,
    navigate_to,
)
from firmware_host.api.cards import (
    BANNED_MARK,
    DEALT_MARK,
    Card,
    MarksAdded,
    MarksRemoved,
    MixedDecks,
    get_term_keys,
)
from firmware_host.games.activity.picture_cards import get_picture_deck
from firmware_host.games.activity.screens.base import ActivityScreen

MAX_LABEL_LENGTH = 26  # characters that fit in a list row


def build_unban_items(screen: ActivityScreen, context: Context) -> list[Action]:
    if not (_get_active_decks(screen, context) and context.get_marks(BANNED_MARK)):
        return []
    return [
        Action(
            "bring_card_back",
            _("Bring a card back"),
            partial(_open_banned_list, screen),
            allowed=BOARD_AND_HOST,
        )
    ]


def _open_banned_list(screen: ActivityScreen, context: Context) -> TransitionLike:
    """List the banned cards of this game's decks only, so a family game shows no adult term."""
    banned = context.get_marks(BANNED_MARK)
    cards = {
        get_term_keys(card): card
        for decks in _get_active_decks(screen, context)
        for card in decks.find_cards(banned)
    }
    if not cards:
        raise ActionRejectedError(_("No card of these decks is banned"))
    items = [
        Action(
            f"card:{card[0].key}",
            _format_card_label(card),
            navigate_to(_unban_card(screen, card)),
            allowed=BOARD_AND_HOST,
        )
        for card in sorted(cards.values(), key=lambda card: card[0].key)
    ]
    return ChoiceScreen(
        screen,
        _("Banned cards"),
        [Action("done", _("Done"), navigate_to(screen), allowed=BOARD_AND_HOST), *items],
    )


def _get_active_decks(screen: ActivityScreen, context: Context) -> list[MixedDecks]:
    decks = [screen.match.decks] if screen.match.decks else []
    uses_pictures = any(person.child or person.pictures for person in context.party.people.members)
    return [*decks, get_picture_deck()] if uses_pictures else decks


def _unban_card(screen: ActivityScreen, card: Card) -> TransitionLike:
    """Unban `card` and mark it as dealt, because the list has revealed it."""
    notification = Notify(_("It is back after the next reshuffle"))
    return screen.with_effects(
        MarksRemoved(BANNED_MARK, get_term_keys(card)),
        MarksAdded(DEALT_MARK, get_term_keys(card)),
        notification,
    )


def _format_card_label(card: Card) -> str:
    text = ", ".join(term.to_language(get_language()).text for term in card)
    return text if len(text) <= MAX_LABEL_LENGTH else text[: MAX_LABEL_LENGTH - 1].rstrip() + "…"
