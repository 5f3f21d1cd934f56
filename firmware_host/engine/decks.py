"""The deck selection and the card filter for the next game."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from firmware_host.decks.dealing import MixedDecks, mix_decks
from firmware_host.decks.eligibility import CardFilter, Reader
from firmware_host.decks.shipped import CLUB, FAMILY, PICTURES, SHIPPED_DECKS, WORLD
from firmware_host.engine.context import Context
from firmware_host.engine.game_plan import PlanIssue, Remedy, check_stored_settings
from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.engine.settings import BoardSettings, Settings
from firmware_host.locales import ENGLISH, N_, _
from firmware_host.rules.referee import Line

_DECK_TITLES = {
    FAMILY: N_("Family"),
    CLUB: N_("Club (18+)"),
    "family-de": N_("Family, German"),
    "club-de": N_("Club, German (18+)"),
    WORLD: N_("World"),
    PICTURES: N_("Pictures"),
}


# The kinds of marks that hold term keys. All games share them.
DEALT_MARK = "dealt"
BANNED_MARK = "banned"
FILTER_KEY = "card_filter"  # of a record's header


class CardSettings(Settings, frozen=True):
    card_filter: CardFilter = CardFilter()


def get_default_deck(language: str, *other_languages: str) -> str:
    """Return the family deck of `language`, or `WORLD` if there is none or the languages differ."""
    name = FAMILY if language == ENGLISH else f"{FAMILY}-{language}"
    return name if name in SHIPPED_DECKS and {language}.issuperset(other_languages) else WORLD


def get_required_decks(settings: BoardSettings) -> list[str]:
    """Return the decks that the daemon loads, besides those of `get_selected_decks`.

    `WORLD` is large, so it is not loaded as a mere fallback.
    """
    default_deck = get_default_deck(settings.language)
    is_fallback_only = default_deck == WORLD and settings.decks
    return [*(() if is_fallback_only else [default_deck]), *settings.decks]


def is_selection_requested(context: Context) -> bool:
    """Return whether the library has loaded, or tried to load, each selected deck."""
    library = context.library
    return {*library.loaded, *library.loading, *library.damaged}.issuperset(
        get_selected_decks(context)
    )


def list_selectable_decks(context: Context) -> list[str]:
    """Return the decks that are not locked. Damaged ones are included, to be deselected."""
    library = context.library
    unlisted_names = sorted(library.damaged - library.available.keys())
    return [*library.list_deck_names(adult=context.unlocked), *unlisted_names]


def get_selected_decks(context: Context) -> list[str]:
    """Return the selected decks that are neither locked nor deleted, or else the default deck."""
    selected = [
        name for name in list_selectable_decks(context) if name in context.board_settings.decks
    ]
    return selected or [get_default_deck(context.language, *_list_player_languages(context))]


def _list_player_languages(context: Context) -> list[str]:
    people = context.party.people.members
    return [person.language for person in people if person.language and person.team is not None]


def has_adult_deck(context: Context) -> bool:
    return any(context.library.available.get(name) for name in get_selected_decks(context))


def mix_selected_decks(context: Context) -> MixedDecks:
    """Return the selected decks that are loaded, without applying the card filter."""
    loaded = context.library.loaded
    return mix_decks([loaded[name] for name in get_selected_decks(context) if name in loaded])


def get_card_filter(context: Context) -> CardFilter:
    """Return the stored filter, without the themes and the spice that no selected deck has."""
    card_filter = context.get_settings(CardSettings).card_filter
    if card_filter.themes:
        themes = set(card_filter.themes).intersection(mix_selected_decks(context).list_themes())
        card_filter = structs.replace(card_filter, themes=tuple(sorted(themes)))
    return card_filter if has_adult_deck(context) else structs.replace(card_filter, max_spice=None)


def count_filtered_cards(context: Context) -> int:
    return mix_selected_decks(context).select_by_filter(get_card_filter(context)).card_count


def build_filter_fields(context: Context) -> Line:
    """Return the header keys that record the card filter, or none if it admits every card."""
    fields = get_card_filter(context).to_json()
    return {FILTER_KEY: fields, "card_count": count_filtered_cards(context)} if fields else {}


def apply_header_filter(decks: MixedDecks, header: Line) -> MixedDecks:
    """Return the cards of `decks` that pass the filter which `build_filter_fields` recorded."""
    return decks.select_by_filter(CardFilter.from_json(header.get(FILTER_KEY)))


def check_eligible_cards(readers: Sequence[Reader], context: Context) -> Iterator[PlanIssue]:
    """Check that the filter leaves any card, and that the cards serve all of `readers` at once."""
    yield from check_stored_settings(CardSettings, context)
    selected_names, mixed_decks = get_selected_decks(context), mix_selected_decks(context)
    if mixed_decks.names != selected_names:  # `check_decks` reports the missing decks
        return
    decks = mixed_decks.select_by_filter(get_card_filter(context))
    if not decks.card_count:
        yield PlanIssue(
            "no_cards",
            _("The filter leaves no card"),
            _("Widen the filter, or tick another deck."),
            is_blocking=True,
            remedy=Remedy(_("Clear the filter"), (CardSettings.build_change("card_filter", None),)),
        )
        return
    # Readers of the board's language take precedence, so that the others are the ones named.
    readers = sorted(readers, key=lambda reader: context.language not in reader.languages)
    selection = decks.select_for_readers([reader._replace(age=None) for reader in readers])
    if unserved_readers := selection.unserved_readers:
        add_world = BoardSettings.build_change("decks", sorted({*selected_names, WORLD}))
        yield PlanIssue(
            "unreadable_cards",
            _("Cannot read: {names}").format(names=_abbreviate_names(unserved_readers)),
            _join_names(unserved_readers)
            if len(unserved_readers) > 1
            else _("Some cards will be in a language that they have not ticked."),
            remedy=None
            if WORLD in selected_names
            else Remedy(_("Add the World deck"), (add_world,)),
        )
    children = [reader for reader in readers if not decks.has_enough_cards([reader])]
    if children:
        yield PlanIssue(
            "unsuitable_cards",
            _("Too young: {names}").format(names=_abbreviate_names(children)),
            _("They guess picture cards instead."),
        )


def _abbreviate_names(readers: Sequence[Reader]) -> str:
    """Return the first name and the count of the others, to fit in one line of the OLED."""
    first, *others = readers
    return f"{first.name} +{len(others)}" if others else first.name


def _join_names(readers: Sequence[Reader]) -> str:
    return ", ".join(reader.name for reader in readers)


def check_decks(context: Context) -> Iterator[PlanIssue]:
    library, selected = context.library, get_selected_decks(context)
    for name in selected:
        if name in library.damaged:
            yield PlanIssue(
                f"damaged_deck:{name}",
                _("Damaged: {deck}").format(deck=get_deck_title(name)),
                _("Add the deck again, or untick it under Cards."),
                is_blocking=True,
            )
    if any(name not in library.loaded and name not in library.damaged for name in selected):
        yield PlanIssue("decks_loading", _("The cards are still loading"), "", is_blocking=True)
    # The deck is not named, because it may have been an adult one.
    if _find_deleted_decks(context):
        yield PlanIssue("deleted_deck", _("A deck is gone"), _("Check the cards"))


def prune_deleted_decks(context: Context) -> tuple[SettingChanged, ...]:
    """Return the effects that deselect deleted decks, so that only one setup warns of them."""
    deleted_names = _find_deleted_decks(context)
    remaining = [name for name in context.board_settings.decks if name not in deleted_names]
    return (BoardSettings.build_change("decks", remaining),) if deleted_names else ()


def _find_deleted_decks(context: Context) -> set[str]:
    library = context.library
    return set(context.board_settings.decks) - library.available.keys() - library.damaged


def get_deck_title(name: str) -> str:
    return _(_DECK_TITLES[name]) if name in _DECK_TITLES else name
