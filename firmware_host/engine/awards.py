"""Selects one award per player from those that a game's record qualifies them for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from firmware_host.locales import _, ngettext


class Player(NamedTuple):
    id: str  # a Person.id, or a synthetic id for an unregistered player
    name: str
    seat: int


class Merit(IntEnum):
    BEST = auto()  # no player scored higher
    ACHIEVEMENT = auto()
    SUCCESS = auto()
    PARTICIPATION = auto()


class Award(NamedTuple):
    """`reason` is a fact from the record. Neither `reason` nor `title` may mention a failure."""

    player: Player
    merit: Merit
    icon: str
    title: str
    reason: str


def select_awards(earned_awards: Iterable[Award]) -> list[Award]:
    """Return one award per player: `Merit.BEST` if earned, else the least-used title."""
    awards_by_player: dict[str, list[Award]] = {}
    for award in sorted(earned_awards, key=lambda award: award.merit):
        awards_by_player.setdefault(award.player.id, []).append(award)
    title_counts = Counter[str]()

    def get_sort_key(award: Award) -> tuple[bool, bool, int]:
        return (
            award.merit > Merit.BEST,
            award.merit == Merit.PARTICIPATION,
            title_counts[award.title],
        )

    awards = []
    for player_awards in awards_by_player.values():
        awards.append(min(player_awards, key=get_sort_key))
        title_counts[awards[-1].title] += 1
    return awards


def find_leaders(scores: dict[Player, tuple[float, ...]]) -> list[Player]:
    return [player for player, score in scores.items() if score == max(scores.values())]


def iter_participation_awards(
    player: Player, presented_count: int, guessed_count: int, team_name: str
) -> Iterator[Award]:
    def build_award(icon: str, title: str, reason: str) -> Award:
        return Award(player, Merit.PARTICIPATION, icon, title, reason)

    if presented_count:
        text = ngettext(
            "Took the stage {count} time", "Took the stage {count} times", presented_count
        )
        yield build_award("mime", _("In the spotlight"), text.format(count=presented_count))
    if guessed_count:
        text = ngettext(
            "{team} guessed {count} term", "{team} guessed {count} terms", guessed_count
        )
        yield build_award("eye", _("Team spirit"), text.format(team=team_name, count=guessed_count))
    if not presented_count:
        yield build_award("card", _("Great company"), _("Played for {team}").format(team=team_name))
