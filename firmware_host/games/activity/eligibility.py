"""Select the cards that the presenter and the guessers of the current turn may be dealt."""

from typing import NamedTuple

from firmware_host.api import Context
from firmware_host.api.cards import DIFFICULTIES, MixedDecks, Reader, apply_header_filter
from firmware_host.games.activity import picture_cards
from firmware_host.games.activity.match import ActivityMatch


class EligibleCards(NamedTuple):
    decks: MixedDecks | None  # None: printed cards are used
    is_picture_deck: bool = False


def list_readers(match: ActivityMatch, context: Context) -> list[Reader]:
    """Return the presenter, followed by the participants of the guessing teams."""
    presenter = match.get_presenting_person(context)
    guesser_ids = [
        participant.id
        for team in match.game.guessers
        for participant in context.participants.get_occupants(team)
    ]
    return [*map(context.get_reader, (presenter.id if presenter else None, *guesser_ids))]


def build_criteria_key(match: ActivityMatch, context: Context) -> str:
    """Return a key that changes if other decks, presenter or guessers affect `select_cards`."""
    readers = list_readers(match, context)
    criteria = {f"{reader.languages}/{reader.age}" for reader in readers if reader != Reader()}
    uses_pictures = picture_cards.is_enabled_for_presenter(match, context)
    return f"{uses_pictures}/{match.decks and match.decks.names}/{sorted(criteria)}"


def select_cards(match: ActivityMatch, context: Context) -> EligibleCards:
    """Return the eligible cards of every difficulty.

    These are picture cards if the presenter uses them, or if too few other cards suit a child.
    """
    if not picture_cards.is_enabled_for_presenter(match, context):
        if match.decks is None:
            return EligibleCards(None)
        decks, readers = (
            apply_header_filter(match.decks, match.header),
            list_readers(match, context),
        )
        if decks.has_enough_cards(readers):
            return EligibleCards(decks.select_for_readers(readers).decks)
    return EligibleCards(picture_cards.get_picture_deck(), is_picture_deck=True)


def list_difficulties(match: ActivityMatch, context: Context) -> list[int]:
    """Return the difficulties that have an eligible card, in ascending order."""
    decks = select_cards(match, context).decks
    return [
        difficulty
        for difficulty in DIFFICULTIES
        if decks is None or decks.select_by_difficulty(difficulty).card_count
    ]


def clamp_difficulty(match: ActivityMatch, context: Context) -> ActivityMatch:
    """Return `match` with the available difficulty that is nearest to the picked one.

    They differ if the presenter or the guessers have changed since the pick.
    """
    if (picked := match.game.difficulty) is None:
        return match
    difficulties = list_difficulties(match, context)
    return match.with_difficulty(min(difficulties, key=lambda other: abs(other - picked)))
