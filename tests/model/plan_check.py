"""Holds a game to what its set-up showed, and a rematch to that and to what was saved since."""

import re
from functools import cache

from firmware_host.decks.shipped import SHIPPED_DECKS, load_shipped_deck
from firmware_host.games import registry
from firmware_host.rules import fishbowl
from tests.model import secrecy

DEFAULT_DECKS = {"en": "family", "de": "family-de"}  # any other language gets "world"
CANARY_PREFIXES = {
    secrecy.FAMILY_DECK: secrecy.FAMILY_PREFIX,
    secrecy.ADULT_DECK: secrecy.ADULT_PREFIX,
}
# By game and by the id of a set-up row that shows a number: that number, from a record's header.
NUMBER_ROWS = {
    "activity": {
        "timer": lambda header: header.get("timer", 60),
        "minutes": lambda header: header.get("minutes", 0),
        "bonus": lambda header: header.get("bonus", 0),
    },
    "fishbowl": {
        "fishbowl.rounds": lambda header: header.get("rounds", 3),
        "fishbowl.timer": lambda header: header.get("timer", fishbowl.TIMER),
    },
    "tickle": {"feathers": lambda header: header["feathers"]},
    "statues": {
        "statues.people": lambda header: header["players"] - header["bots"],
        "statues.bots": lambda header: header["bots"],
    },
    "polka": {
        "players": lambda header: header["players"],
        "rungs": lambda header: len(header["ladder"]),
    },
}


def parse_number(text):
    """Return the first number in `text`, or 0 for a word such as "none"."""
    match = re.search(r"\d+", text)
    return int(match[0]) if match else 0


@cache
def load_shipped_terms(deck_name):
    deck = load_shipped_deck(deck_name)
    return frozenset(term.text for term in deck.terms)


class PlanModel:
    def __init__(self, board, coverage):
        self._board, self._coverage = board, coverage
        self._numbers = {}  # by row id
        self._team_count = None
        self._deck_names = set()
        self._occupied_teams = set()  # at the start of the last game
        self.has_selected_decks = False

    def read_setup(self, game_name, rows, deck_names):
        """Record what the set-up shows. `deck_names` are the ticked rows under Cards."""
        row_ids = NUMBER_ROWS.get(game_name, {})
        self._numbers = {row_id: parse_number(rows[row_id].value) for row_id in row_ids}
        self._team_count = parse_number(rows["teams"].value) if "teams" in rows else None
        self._deck_names = deck_names
        if deck_names and not self.has_selected_decks:
            assert deck_names == {DEFAULT_DECKS.get(self._board.context.language, "world")}

    def record_saved_settings(self, settings):
        """Record the Activity `settings` that the host has saved, which a rematch must use."""
        self._numbers |= {key: value for key, value in settings.items() if key in self._numbers}

    def check_start(self, tv, host_view, opt_ins, *, is_from_setup):
        """Check the stored header and the TV against the set-up and the host's page."""
        header = self._board.load_record().header
        game_name, seats = header["game"], tv.state["party"]["seats"]
        played = {key: read(header) for key, read in NUMBER_ROWS.get(game_name, {}).items()}
        assert played == self._numbers, f"{game_name} started with {header}"
        seat_by_name = {
            name: index for index, seat in enumerate(seats) for name in seat["member_names"]
        }
        if registry.is_adult(header):
            assert seat_by_name.keys() <= opt_ins, "somebody was seated without an opt-in"
        if self._deck_names:
            assert set(header["decks"]) == self._deck_names
        if game_name != "activity":
            return
        page = tv.state["page"]
        teams = [team["team"] for team in page["teams"]]
        assert page["track"] == host_view["settings"]["game_settings"]["track"]
        if is_from_setup:
            assert len(teams) == self._team_count
        elif len(set(seat_by_name.values())) >= 2:
            vacated_teams = self._occupied_teams.intersection(teams) - set(seat_by_name.values())
            assert not vacated_teams, "the rematch kept a team that everybody has left"
        self._occupied_teams = set(seat_by_name.values())
        if not (registry.is_adult(header) or header.get("three_players")):
            roster = host_view["roster"]["guests"]
            assert seat_by_name == {
                guest["name"]: guest["team"] for guest in roster if guest["team"] is not None
            }

    def check_card(self):
        """A card must come from a deck that the set-up showed, or from a guest."""
        match, turn = self._board.match, getattr(self._board.screen.base_screen, "turn", None)
        if not match or match.header.get("pictures") or (turn and turn.pictures):
            return
        for term in self._board.dealt_terms:
            sources = [name for name in self._deck_names if _contains_term(name, term.text)]
            if term.text.startswith(secrecy.GUEST_PREFIX):
                sources = ["guests"]
            assert sources, f"{term.text!r} is in none of {self._deck_names}"
            self._coverage.add(f"dealt:{sources[0]}")


def _contains_term(deck_name, text):
    if deck_name in SHIPPED_DECKS:
        return text in load_shipped_terms(deck_name)
    return text.startswith(CANARY_PREFIXES[deck_name])
