"""The test's own model of who may know what. It never asks `engine.access`.

The secrets themselves are read from the game's state. Permissions are derived only from what the
test did and from what the TV shows.
"""

import json
import re
from typing import NamedTuple

from firmware_host.engine.screens.home import is_game_over
from firmware_host.games import registry
from firmware_host.locales import LANGUAGES, _, use_language
from firmware_host.util.digest import compute_sha256

# Every term that the test adds is a canary, which can be searched for in any output.
FAMILY_PREFIX, ADULT_PREFIX, GUEST_PREFIX = "Qfam", "Qadu", "Qgue"
CANARY_PATTERN = re.compile(r"Q(?:fam|adu|gue)[a-z]{3}")
FAMILY_DECK, ADULT_DECK = "picnic", "afterdark"
WORD_GAMES = ("activity", "fishbowl")


def format_canary(prefix, index):
    return prefix + "".join(chr(ord("a") + index // 26**power % 26) for power in range(3))


def iter_strings(value):
    """Yield each string in the JSON `value`, and each term that is sent in two parts."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        if isinstance(value.get("parts"), list):
            yield "".join(value["parts"])
        for item in value.values():
            yield from iter_strings(item)
    elif isinstance(value, list):
        for item in value:
            yield from iter_strings(item)


def _list_adult_markers():
    markers = {ADULT_DECK}
    for game in registry.GAMES:
        if game.adult:
            markers.add(f'"{game.name}"')
            for language in LANGUAGES:
                with use_language(language):
                    markers.add(str(_(game.title)))
    return markers


class Permissions(NamedTuple):
    """What applied at one moment."""

    is_unlocked: bool = False
    is_adult_match: bool = False
    admitted_names: frozenset = frozenset()  # may see the adult match
    hands: tuple = ()  # of Lost Statues: a set of card ids by seat


class SecrecyModel:
    def __init__(self, board, coverage):
        self._board, self._coverage = board, coverage
        self._adult_markers = _list_adult_markers()
        self._previous = Permissions()
        self.is_unlocked = False
        self.setup_opt_ins, self.match_opt_ins = set(), set()  # names
        self.approved_names = set()  # whose request was approved in this step
        self.lender_names = set()  # who has lent their phone for the current turn
        self._first_team_names = set()  # the presenting team at the first look
        self.adult_canaries = set()  # guests' terms that were added while the lock was open
        self.public_terms = set()  # revealed by a verdict
        self._public_strings = set()  # all that the TV has been sent
        self._card_terms = frozenset()
        self._card_readers = set()  # names that may see the current card
        self._informed_names = set()  # names that have been sent it
        self._adult_player_names = set()  # who has opted in to any match
        self._seat_owners = {}  # by seat, in a game with one person per seat

    def start_match(self, *, is_from_setup):
        self.match_opt_ins = set(self.setup_opt_ins) if is_from_setup else set()
        self._seat_owners = {}

    def check_messages(self, messages_by_page, tv):
        """Check what each page has received during one step."""
        current = self._get_permissions()
        self._adult_player_names |= self.match_opt_ins
        self._record_verdict()
        previous_terms, previous_readers = self._card_terms, set(self._card_readers)
        self._update_card_readers(tv)
        cookies = [
            cookie.value for page in messages_by_page for cookie in page.client.cookies.values()
        ]
        credentials = [*cookies, *map(compute_sha256, cookies)]
        for page, messages in messages_by_page.items():
            text = json.dumps(messages, ensure_ascii=False)
            assert not any(secret in text for secret in credentials), f"{page} got a cookie"
            self.check_owner_secrets(text, page)
            self._check_adult_content(page, messages, text, current)
            readable_terms = set()
            if page.kind == "phone":
                readable_terms |= self._card_terms if page.name in self._card_readers else set()
                readable_terms |= previous_terms if page.name in previous_readers else set()
            self._check_terms(page, messages, text, readable_terms)
            if page.kind == "phone" and page.is_connected:
                self._check_seat(page, current)
            self._check_hands(page, text, current)
        self._public_strings.update(iter_strings(messages_by_page[tv]))
        self._previous, self.approved_names = current, set()

    def check_owner_secrets(self, text, reader):
        """The PIN's hash and the seed of the game in progress go to nobody."""
        context, match = self._board.context, self._board.match
        pin_hash = context.board_settings.pin_hash
        assert not (pin_hash and pin_hash in text), f"{reader} got the PIN's hash"
        if match and not is_game_over(self._board.screen):
            assert str(match.header["seed"]) not in text, f"{reader} got the seed"

    def check_document(self, text, reader, *, may_be_adult):
        """Check an export or a download, which may contain only terms that were revealed."""
        for term in CANARY_PATTERN.findall(text):
            assert term in self.public_terms, f"{reader} got the unrevealed term {term}"
            assert may_be_adult or not self._is_adult_term(term), f"{reader} got {term}"
            self._coverage.add(f"exported:{term[:4]}")
        for game in registry.GAMES:
            if game.erase_on_close:
                assert game.name not in text.lower(), f"{reader} got a game of {game.name}"

    def check_backup(self, text):
        """A backup has the owner's decks, but no guest's secret term and no erased game."""
        guest_terms = {term for term in CANARY_PATTERN.findall(text) if GUEST_PREFIX in term}
        assert guest_terms <= self.public_terms, "the backup has a guest's secret term"
        assert (
            GUEST_PREFIX.lower()
            not in re.sub(
                "|".join(self.public_terms) or "^$", "", text, flags=re.IGNORECASE
            ).lower()
        ), "the backup has the key of a guest's secret term"
        for game in registry.GAMES:
            assert not (game.erase_on_close and f'"{game.name}"' in text)

    def may_read_album(self, name):
        """Return whether `name` may read the album of an adult game."""
        return self.is_unlocked and name in self._adult_player_names

    def close_lock(self):
        """Record a restart: nothing that is sent from now on was sent with an open lock."""
        self.is_unlocked, self._previous = False, Permissions()

    def _get_permissions(self):
        match = self._board.match
        is_statues = match and match.header["game"] == "statues"
        hands = match.game.hands if is_statues else ()
        return Permissions(
            self.is_unlocked,
            bool(match and registry.is_adult(match.header)),
            frozenset(self.match_opt_ins),
            tuple({str(card) for card in hand if card.size} for hand in hands),
        )

    def _is_adult_term(self, term):
        return term.startswith(ADULT_PREFIX) or term in self.adult_canaries

    # Adult content

    def _check_adult_content(self, page, messages, text, current):
        moments = (self._previous, current)
        if not any(moment.is_unlocked for moment in moments):
            for marker in self._adult_markers:
                assert marker not in text, f"{page} got {marker} while the lock was closed"
        may_see_match = [
            moment.is_unlocked and (page.kind == "tv" or page.owner.name in moment.admitted_names)
            for moment in moments
        ]
        if not any(may_see_match):
            for term in CANARY_PATTERN.findall(text):
                assert not self._is_adult_term(term), f"{page} got the adult term {term}"
        if not current.is_adult_match or may_see_match[-1] or not page.is_connected:
            return
        is_hidden_throughout = self._previous.is_adult_match and not may_see_match[0]
        for update in messages if is_hidden_throughout else [page.state]:
            assert not (update.get("page") or update.get("lesson")), f"{page} got an adult game"
            assert not update.get("party", {}).get("game"), f"{page} got an adult game's seats"
            action_ids = {action["id"] for action in (update.get("panel") or {}).get("actions", ())}
            assert action_ids <= {"opt_in"}, f"{page} got an adult game's controls"
            if is_hidden_throughout:
                assert not update.get("ink", {}).get("points"), f"{page} got an adult drawing"
                assert not update.get("notification"), f"{page} got an adult game's notification"
        self._coverage.add(f"adult_hidden:{page.kind}")

    # Cards

    def _record_verdict(self):
        """A verdict reveals Activity's term, and a review the terms that Fishbowl's run guessed."""
        match, screen = self._board.match, self._board.screen.base_screen
        if match and (line := match.last_line) and line.get("term"):
            self.public_terms |= {line["term"], line.get("as_written", line["term"])}
        if type(screen).__name__ == "ReviewScreen":
            for index in screen.state.run.guessed:
                self.public_terms.update(match.terms[index].term.texts)

    def _update_card_readers(self, tv):
        if (match := self._board.match) is None:  # the card outlasts a restart
            return
        terms = frozenset(text for term in self._board.dealt_terms for text in term.texts)
        if terms != self._card_terms:
            self._card_terms, self._card_readers, self._informed_names = terms, set(), set()
            if not terms:
                self.lender_names = set()
        if match.header["game"] == "fishbowl":
            self._update_fishbowl_readers(tv)
        elif terms and self._board.screen.base_screen.turn.is_seen:
            self._update_activity_readers(tv)

    def _update_fishbowl_readers(self, tv):
        """While the clock runs, the presenter may read the terms, or who lent a phone."""
        page = tv.state["page"]
        if page["phase"] not in ("running", "paused"):
            self._card_readers = set()
        elif page["phase"] == "running":
            team_names = tv.state["party"]["seats"][page["turn"]["team"]]["member_names"]
            self._card_readers |= {
                name
                for name in team_names
                if name in page["turn"]["presenter_label"] or name in self.lender_names
            }

    def _update_activity_readers(self, tv):
        """The presenter may read a card. So may, in a closed round, who sat in another team."""
        shown_turn, seats = tv.state["page"]["turn"], tv.state["party"]["seats"]
        team_names = set(seats[shown_turn["team"]]["member_names"])
        if not self._card_readers:
            self._card_readers = {None}  # marks the first look
            self._card_readers |= {name for name in team_names if name in shown_turn["presenter"]}
            self._first_team_names = team_names
            if not shown_turn["open"]:
                names = {name for seat in seats for name in seat["member_names"]}
                self._card_readers |= names - team_names
        self._card_readers |= self.approved_names & team_names
        self._card_readers |= self.lender_names & self._first_team_names

    def _check_terms(self, page, messages, text, readable_terms):
        strings = set(iter_strings(messages))
        sent_terms = {*CANARY_PATTERN.findall(text), *(strings & self._card_terms)}
        secret_terms = sent_terms - self.public_terms - self._public_strings
        assert secret_terms <= readable_terms, f"{page} got {secret_terms - readable_terms}"
        if secret_terms & self._card_terms:
            self._informed_names.add(page.name)
            self._coverage.add("card_on_phone")
        if page.kind == "phone" and "buzz" in list_action_ids(page.state.get("page")):
            is_informed = page.is_connected and page.name in self._informed_names
            assert not is_informed, f"{page} may guess a card that it has seen"
            self._coverage.add("buzzer_offered")

    # Seats and hands

    def _check_seat(self, page, current):
        """In an adult game with one person per seat, a seat changes hands only with approval."""
        seat = page.state["identity"]["seat"]
        if page.state["party"]["game"] not in ("statues", "polka") or seat is None:
            return
        if page.name in self.approved_names or is_game_over(self._board.screen):
            self._seat_owners[seat] = page.name
        owner = self._seat_owners.setdefault(seat, page.name)
        assert owner == page.name, f"{page} took seat {seat} from {owner} without approval"

    def _check_hands(self, page, text, current):
        for seat, (before, after) in enumerate(
            zip(self._previous.hands, current.hands, strict=False)
        ):
            if any(f'"{card}"' in text for card in before & after):
                is_owner = page.kind == "phone" and self._seat_owners.get(seat) == page.name
                assert is_owner, f"{page} got the hand of seat {seat}"
                self._coverage.add("hand_on_phone")


def list_action_ids(view):
    return [action["id"] for action in (view or {}).get("actions", ())]
