"""Per-phone page data. Card terms are exposed only through `_build_secret_terms`."""

from msgspec import UNSET, UnsetType

from firmware_host.api import (
    Context,
    PageStruct,
    PrivatePage,
    _,
    get_drawing_pad_labels,
    get_language,
)
from firmware_host.api.cards import Term
from firmware_host.api.render import get_emoji_url
from firmware_host.api.results import PrivateResultsView, build_private_results_page
from firmware_host.games.activity import texts
from firmware_host.games.activity.drawings import get_active_drawing_name
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.screens.clock import RunningScreen, TurnScreen
from firmware_host.games.activity.screens.ready import ReadyScreen, TermSelectionScreen
from firmware_host.games.activity.screens.selection import (
    DifficultySelectionScreen,
    ModeSelectionScreen,
    StackSelectionScreen,
)
from firmware_host.games.activity.screens.win import WinScreen
from firmware_host.rules.activity import Mode, Team


class SecretTermView(PageStruct, frozen=True):
    parts: list[str]  # the text before and after its split marker
    mode: Mode | None
    picture: str | UnsetType
    definition: str | UnsetType


class CardView(PageStruct, frozen=True):
    label: str
    stack: str
    secret: list[SecretTermView] | None
    lexicon: str | UnsetType  # the label of the button that reveals the definition


class ActivityPhonePage(PrivatePage, frozen=True):
    role: str
    card: CardView | UnsetType
    own: PrivateResultsView | UnsetType


def build_private_page(screen: ActivityScreen, seat: Team, context: Context) -> ActivityPhonePage:
    is_presenter = screen.is_presenter_phone(context)
    is_preparing = isinstance(
        screen,
        DifficultySelectionScreen
        | StackSelectionScreen
        | ModeSelectionScreen
        | TermSelectionScreen
        | ReadyScreen,
    )
    is_drawing = isinstance(screen, RunningScreen) and get_active_drawing_name(screen)
    return ActivityPhonePage(
        role=_format_role(screen, seat, context),
        card=_build_card_view(screen, context)
        if isinstance(screen, TurnScreen) and screen.can_see_card(context)
        else UNSET,
        own=build_private_results_page(screen, screen.build_report(context), context)
        if isinstance(screen, WinScreen)
        else UNSET,
        your_turn=is_presenter and is_preparing,
        pen=get_drawing_pad_labels() if is_presenter and is_drawing else UNSET,
    )


def _build_card_view(screen: TurnScreen, context: Context) -> CardView:
    has_lexicon = screen.match.is_lexicon_allowed and screen.turn.term and not screen.turn.pictures
    return CardView(
        label=_("Hold to see the card"),
        stack=screen.turn.stack,
        secret=_build_secret_terms(screen, context),
        lexicon=_("Hold for the lexicon") if has_lexicon else UNSET,
    )


def _build_secret_terms(screen: TurnScreen, context: Context) -> list[SecretTermView] | None:
    turn = screen.turn
    if not context.peeking or turn.is_unseen:
        return None
    terms = [turn.term] if turn.term else turn.card
    return [
        _build_term_data(
            term.to_language(get_language(), *context.get_reader(context.viewer_id).languages),
            include_definition=screen.match.is_lexicon_allowed,
        )
        for term in terms
    ]


def _build_term_data(term: Term, *, include_definition: bool) -> SecretTermView:
    split_index = len(term.text) if term.split is None else term.split
    definition = term.definition or _("This term is not in the lexicon")
    return SecretTermView(
        parts=[term.text[:split_index], term.text[split_index:]],
        mode=term.mode,
        picture=get_emoji_url(term.picture) or UNSET,
        definition=definition if include_definition else UNSET,
    )


def _format_role(screen: ActivityScreen, seat: Team, context: Context) -> str:
    game = screen.match.game
    if seat not in game.teams:
        return _("{team} is not playing").format(team=context.get_team_name(seat))
    if screen.match.lender_id == context.viewer_id and screen.is_presenter_phone(context):
        return _("{name} presents with this phone").format(name=screen.get_presenter_name(context))
    if screen.is_presenter_phone(context):
        return _("You present!")
    if isinstance(screen, TurnScreen) and screen.is_late_joiner(context):
        return _("You join in from the next card")
    if seat in game.guessers and isinstance(screen, TurnScreen) and screen.has_seen_card(context):
        return _("You have seen the card: no guessing")
    if seat in game.guessers:
        return _("You guess!")
    return (
        _("You watch for fouls") if game.is_closed_round else texts.format_guessers(game, context)
    )
