"""Select which presenters are dealt picture cards instead of the game's decks."""

from functools import cache

from firmware_host.api import Context, get_language
from firmware_host.api.cards import PICTURES, MixedDecks, load_shipped_deck
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.rules.referee import Line


@cache
def get_picture_deck() -> MixedDecks:
    return MixedDecks([load_shipped_deck(PICTURES)])


def is_enabled_for_presenter(match: ActivityMatch, context: Context) -> bool:
    person = match.get_presenting_person(context)
    return person is not None and (person.child or person.pictures)


def should_offer_pictures(match: ActivityMatch, context: Context) -> bool:
    """Return whether the decks have no card in a language that the presenter reads."""
    person = match.get_presenting_person(context)
    if person is None or match.decks is None or is_enabled_for_presenter(match, context):
        return False
    return not match.decks.select_by_reader(context.get_reader(person.id)).card_count


def parse_translations(line: Line) -> dict[str, str]:
    """Return the term in `line` by language. Records are untrusted, so other values are skipped."""
    translations = line.get("translations")
    items = translations.items() if isinstance(translations, dict) else ()
    return {language: text for language, text in items if isinstance(text, str)}


def get_recorded_term(line: Line) -> str:
    """Return the term in `line`, in the current language if the card has a translation."""
    if translation := parse_translations(line).get(get_language()):
        return translation
    # Earlier releases recorded no translations of a picture card.
    term, picture = str(line.get("term") or ""), line.get("picture")
    card = get_picture_deck().find_term(str(line.get("as_written") or term)) if picture else None
    return card.to_language(get_language()).text if card and card.picture == picture else term
