"""The current turn's card, dealing, and the persistent history of dealt cards."""

from functools import partial
from random import Random
from typing import Any, NamedTuple

from firmware_host.api import Context, Effect, Notify, TurnProgress, _
from firmware_host.api.cards import (
    BANNED_MARK,
    DEALT_MARK,
    Card,
    DealHistory,
    MarksAdded,
    MarksRemoved,
    Term,
    get_term_keys,
    is_reserved_by_guest,
    mark_guest_term_dealt,
    parse_card,
)
from firmware_host.games.activity import eligibility, guest_cards, picture_cards
from firmware_host.games.activity.card_visibility import CardVisibility
from firmware_host.games.activity.guest_cards import Authorship
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.games.activity.settings import ActivitySettings
from firmware_host.rules.activity import Mode, Stack
from firmware_host.rules.referee import Line


class TurnCard(NamedTuple):
    """The card of the current turn. The field names are the keys of the stored `TurnProgress`."""

    stack: Stack
    mode: Mode | None  # None: not yet selected, or determined by a printed card
    card: Card = ()  # empty with printed cards
    looks: int = 0  # number of times the card has been shown
    witnesses: CardVisibility = CardVisibility()
    author: Authorship | None = None  # set for a guest-submitted term
    pictures: bool = False  # dealt from the picture deck
    criteria_key: str = ""  # `build_criteria_key` at the deal

    @property
    def term(self) -> Term | None:
        return next((term for term in self.card if term.mode is self.mode), None)

    @property
    def is_unseen(self) -> bool:
        return bool(self.card) and not self.looks

    @property
    def is_seen(self) -> bool:
        return bool(self.card and self.looks)

    @property
    def guest_term_id(self) -> str | None:
        """The guest term's id, while its text must be excluded from backed-up data."""
        return self.author.term_id if self.author else None

    def to_progress(self, **clock_fields: Any) -> TurnProgress:
        card = [
            (term._replace(text="") if self.guest_term_id else term).to_json() for term in self.card
        ]
        return TurnProgress({**self._asdict(), "card": card, **clock_fields})

    @classmethod
    def from_progress(cls, progress: Line) -> TurnCard:
        card = parse_card(progress["card"])
        visibility = CardVisibility.from_progress(progress.get("witnesses"))
        author = Authorship(*progress["author"]) if progress.get("author") else None
        pictures = progress.get("pictures") is True
        stack, peek_count = Stack(progress["stack"]), progress["looks"]
        turn = cls(stack, _parse_mode(progress), card, peek_count, visibility, author, pictures)
        return turn._replace(criteria_key=str(progress.get("criteria_key", "")))

    def to_record_fields(self, language: str) -> dict[str, Any]:
        term = self.term and self.term.to_language(language)
        fields = {"stack": self.stack, "mode": self.mode, "term": term and term.text}
        if term and self.term and term.text != self.term.text:
            fields["as_written"] = self.term.text
        fields["picture"] = term and term.picture
        fields["author"] = self.author and self.author.name
        record_fields: dict[str, Any] = {key: str(value) for key, value in fields.items() if value}
        if self.term and self.term.translations:
            record_fields["translations"] = {
                code: self.term.to_language(code).text for code, _text in self.term.translations
            }
        return record_fields

    @classmethod
    def from_record(cls, line: Line, match: ActivityMatch, context: Context) -> TurnCard:
        mode, card = _parse_mode(line), tuple[Term, ...]()
        if text := line.get("as_written") or line.get("term"):
            deck_term = match.decks and match.decks.find_term(text)
            if line.get("picture") and not (deck_term and deck_term.picture):
                deck_term = picture_cards.get_picture_deck().find_term(text)
            translations = tuple(sorted(picture_cards.parse_translations(line).items()))
            term = deck_term or Term(text, translations=translations)
            card = (term._replace(mode=mode),)
        author = Authorship(str(line["author"])) if line.get("author") else None
        visibility = CardVisibility.from_current_seats(line.get("presenter_id"), context)
        return cls(Stack(line.get("stack", Stack.RED)), mode, card, 1, visibility, author)


def deal_card(
    match: ActivityMatch, stack: Stack, mode: Mode | None, context: Context
) -> tuple[TurnCard, list[Effect]]:
    """Deal the next card. It is marked as dealt only after it has been shown."""
    decks, use_pictures = eligibility.select_cards(match, context)
    empty_turn = TurnCard(stack, mode, criteria_key=eligibility.build_criteria_key(match, context))
    if decks is None:
        return empty_turn, []
    if match.game.difficulty:
        decks = decks.select_by_difficulty(match.game.difficulty)
    settings = context.get_settings(ActivitySettings)
    history = DealHistory(
        context.get_marks(DEALT_MARK),
        context.get_marks(BANNED_MARK),
        {*settings.last_red_card, *settings.last_grey_card},
        partial(is_reserved_by_guest, context.party.people),
    )
    rng = Random(f"{match.header.get('seed')}/{match.line_count}/{len(history.dealt)}")
    if stack is Stack.RED:
        rarest_first = sorted(
            rng.sample(list(Mode), len(Mode)), key=match.counts_by_mode.__getitem__
        )
        if not use_pictures and (guest_card := guest_cards.draw_card(match, context)):
            text, author = guest_card
            mode = rarest_first[0]
            return empty_turn._replace(mode=mode, card=(Term(text, mode),), author=author), []
        card, reshuffled_keys = decks.deal_red(rarest_first, history, rng)
        mode = card[0].mode
    else:
        card, reshuffled_keys = decks.deal_grey([mode] if mode else list(Mode), history, rng)

    effects: list[Effect] = []
    if reshuffled_keys:
        is_red = decks.get_source_stack(stack) is Stack.RED
        notification = (
            _("All red cards used: reshuffled") if is_red else _("All grey cards used: reshuffled")
        )
        effects = [MarksRemoved(DEALT_MARK, reshuffled_keys), Notify(notification)]
    if use_pictures and not picture_cards.is_enabled_for_presenter(match, context):
        effects.append(Notify(_("No other card suits everybody")))
    return empty_turn._replace(mode=mode, card=card, pictures=use_pictures), effects


def mark_card_dealt(match: ActivityMatch, turn: TurnCard, context: Context) -> list[Effect]:
    """Return the effects that mark the card as dealt, so later games do not repeat it."""
    decks = picture_cards.get_picture_deck() if turn.pictures else match.decks
    if decks is None:
        return []
    if turn.guest_term_id:
        return [mark_guest_term_dealt(turn.guest_term_id, context.party.people)]
    card_keys = get_term_keys(turn.card)
    is_red = decks.get_source_stack(turn.stack) is Stack.RED
    return [
        MarksAdded(DEALT_MARK, card_keys),
        ActivitySettings.build_change(
            "last_red_card" if is_red else "last_grey_card", sorted(card_keys)
        ),
    ]


def _parse_mode(line: Line) -> Mode | None:
    return Mode(line["mode"]) if line.get("mode") else None
