"""Computes the awards that each player has earned in a game of Fishbowl."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from firmware_host.api import N_, _, ngettext
from firmware_host.api.results import Award, Merit, Player, find_leaders, iter_participation_awards
from firmware_host.games.fishbowl.match import PlayedRun
from firmware_host.rules.fishbowl import RoundMode

_ICONS_AND_TITLES = frozendict(
    {
        RoundMode.EXPLAIN: ("explain", N_("Best explainer")),
        # Translators: an award for the most terms in the round with one-word clues.
        RoundMode.ONE_WORD: ("help", N_("Wordsmith")),
        RoundMode.MIME: ("mime", N_("Best mime")),
        RoundMode.DRAW: ("draw", N_("Best artist")),
    }
)


def iter_earned_awards(
    runs: Sequence[tuple[Player, PlayedRun]],
    seated_players: Sequence[Player],
    scores: Sequence[int],
    get_team_name: Callable[[int], str],
) -> Iterator[Award]:
    """Yield at least one award for each player who is seated or has presented."""
    yield from _iter_best_awards([entry for entry in runs if entry[1].terms])
    cards = {index: card for _player, run in runs for index, card in run.cards.items()}
    author_counts = Counter(card.author for card in cards.values())
    for player in dict.fromkeys([*seated_players, *(player for player, _run in runs)]):
        own_runs = [run for presenter, run in runs if presenter == player]
        if any(len(run.terms) == len(run.game.bowl) for run in own_runs):
            yield Award(
                player, Merit.ACHIEVEMENT, "finish", _("Clean sweep"), _("Emptied the bowl")
            )
        if count := author_counts[player.name]:
            reason = ngettext("Wrote {count} term", "Wrote {count} terms", count).format(
                count=count
            )
            yield Award(player, Merit.SUCCESS, "draw", _("The author"), reason)
        if count := sum(len(run.terms) for run in own_runs):
            yield Award(player, Merit.SUCCESS, "sound", _("Loud and clear"), _format_success(count))
        team_score = scores[player.seat] if player.seat in range(len(scores)) else 0
        turn_count = sum(not run.game.carried_seconds for run in own_runs)
        yield from iter_participation_awards(
            player, turn_count, team_score, get_team_name(player.seat)
        )


def _iter_best_awards(runs: Sequence[tuple[Player, PlayedRun]]) -> Iterator[Award]:
    for mode, (icon, title) in _ICONS_AND_TITLES.items():
        counts = Counter(
            player for player, run in runs if run.game.mode is mode for _term in run.terms
        )
        for player in find_leaders({player: (count,) for player, count in counts.items()}):
            yield Award(player, Merit.BEST, icon, _(title), _format_success(counts[player]))
    best_count = max((len(run.terms) for _player, run in runs), default=0)
    text = ngettext("{count} term in one go", "{count} terms in one go", best_count)
    for player, run in runs:
        if len(run.terms) == best_count:
            yield Award(player, Merit.BEST, "start", _("On a roll"), text.format(count=best_count))


def _format_success(count: int) -> str:
    return ngettext("Got {count} term across", "Got {count} terms across", count).format(
        count=count
    )
