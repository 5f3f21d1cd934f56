"""The seats of Activity, and when a person may change teams."""

from firmware_host.api import Context, SeatChange
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.rules.activity import Team


def get_seat_names(screen: ActivityScreen, context: Context) -> list[str]:
    return [context.get_team_name(team) for team in range(len(screen.match.game.positions))]


def get_closed_seats(screen: ActivityScreen) -> frozenset[Team]:
    """Return the dropped teams. After the win, people may select any of them for the rematch."""
    game = screen.match.game
    return game.dropped if game.winner is None else frozenset()


def check_seat_change(
    screen: ActivityScreen, person_id: str, seat: Team | None, context: Context
) -> SeatChange:
    """Return whether `person_id` may take `seat`.

    Team membership is locked from the first peek at the card until the verdict.
    """
    visibility = screen.get_card_visibility()
    is_locked = visibility is not None and visibility.get_seat(person_id) not in (None, seat)
    return SeatChange.DENIED if is_locked and seat is not None else SeatChange.ALLOWED
