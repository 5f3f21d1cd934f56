"""Texts that the OLED, the pages and the album share."""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_host.api import N_, _, ngettext
from firmware_host.rules.fishbowl import Game, RoundMode


class ModeTexts(NamedTuple):
    """Untranslated."""

    name: str
    rule: str  # fits on one line of the OLED
    lesson: str


MODE_TEXTS = frozendict(
    {
        RoundMode.EXPLAIN: ModeTexts(
            N_("Explaining"),
            N_("Never the word or its parts"),
            N_("Say anything but the term's own words."),
        ),
        RoundMode.ONE_WORD: ModeTexts(
            N_("One word"),
            N_("One word, and no gestures"),
            N_("The same terms again. Say one word for each."),
        ),
        RoundMode.MIME: ModeTexts(
            N_("Pantomime"),
            N_("No words, sounds or props"),
            N_("The same terms again, without a sound."),
        ),
        RoundMode.DRAW: ModeTexts(
            N_("Drawing"),
            N_("No talk, gestures, ABC, 123"),
            N_("The same terms again, on paper or a phone."),
        ),
    }
)


def get_mode_name(mode: RoundMode) -> str:
    return _(MODE_TEXTS[mode].name)


def get_mode_rule(mode: RoundMode) -> str:
    return _(MODE_TEXTS[mode].rule)


def format_round(game: Game) -> str:
    return _("Round {number}/{count}").format(number=game.round, count=game.setup.rounds)


def format_term_count(count: int) -> str:
    return ngettext("{count} term", "{count} terms", count).format(count=count)


def format_outcome(winner_names: Sequence[str]) -> str:
    if not winner_names:
        return _("An unfinished game")
    return _("A tie!") if winner_names[1:] else _("{team} wins!").format(team=winner_names[0])
