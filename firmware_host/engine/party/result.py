"""The people and team names of a game, frozen at the move that decides it."""

from collections.abc import Iterable
from typing import NamedTuple

from firmware_host.engine.party.names import format_player_name
from firmware_host.engine.party.participants import Participants
from firmware_host.engine.party.tally import GameWon
from firmware_host.rules.referee import Line

UNNAMED_PLAYERS_KEY = "unnamed_players"


class GameResult(NamedTuple):
    """Stored in the game's header, where the history and the album read it."""

    participants: Participants
    team_names: tuple[str, ...] = ()  # by team; "" or a missing entry selects the colour's name
    # By team, the numbers of the players who are not among `participants`.
    unnamed_players: tuple[tuple[int, ...], ...] = ()

    def get_member_names(self, seat: int) -> list[str]:
        """Return the names of all players on `seat`, or [] if none of them has given a name."""
        names = {member.number: member.name for member in self.participants.get_occupants(seat)}
        if names and seat < len(self.unnamed_players):
            numbers = self.unnamed_players[seat]
            names = {number: format_player_name(number) for number in numbers} | names
        return [names[number] for number in sorted(names)]

    def to_header(self) -> Line:
        """Return the changes for `HeaderChanged`, with None for each key that is not needed."""
        unnamed_players = [*map(list, self.unnamed_players)]
        return {
            "people": self.participants.to_header()["people"] or None,
            "team_names": list(self.team_names) if any(self.team_names) else None,
            UNNAMED_PLAYERS_KEY: unnamed_players if any(unnamed_players) else None,
        }

    @classmethod
    def from_header(cls, header: Line) -> GameResult:
        """Parse `header`. Records are untrusted, so malformed entries are skipped."""
        return cls(
            Participants.from_header(header),
            tuple(str(name or "") for name in _get_list(header.get("team_names"))),
            tuple(
                tuple(number for number in _get_list(numbers) if isinstance(number, int))
                for numbers in _get_list(header.get(UNNAMED_PLAYERS_KEY))
            ),
        )


class GameDecided(NamedTuple):
    """Freezes `result` and adds `win` to the tally. Ignored if a result is frozen already."""

    result: GameResult
    win: GameWon | None  # None if the game has neither teams nor participants


def build_win_effects(
    seats: Iterable[int], header: Line, participants: Participants, *, adult: bool
) -> tuple[GameDecided]:
    """Return `GameDecided` for a game without teams."""
    player_ids = [participant.id for participant in participants if participant.seat is not None]
    winner_ids = [
        participant.id for seat in seats for participant in participants.get_occupants(seat)
    ]
    win = GameWon(header.get("seed"), adult, [], None, player_ids, winner_ids)
    return (GameDecided(GameResult(participants), win if player_ids else None),)


def _get_list(value: object) -> list[object]:
    return value if isinstance(value, list) else []
