"""Full-sentence texts for pages. The OLED uses the shorter ones in `activity.texts`."""

from firmware_host.api import N_, Context, _, ngettext
from firmware_host.games.activity import texts
from firmware_host.rules.activity import Game, Mode, Outcome

_FOUL_RULES = {
    Mode.DRAW: N_("No talking, gestures, letters or digits"),
    Mode.EXPLAIN: N_("Never say the term, or any part of it"),
    Mode.MIME: N_("No words, no sounds and no props"),
    None: N_("The card says how to present it"),
}


def format_foul_rules(mode: Mode | None) -> str:
    return _(_FOUL_RULES[mode])


def format_guessers(game: Game, context: Context) -> str:
    if game.space.is_open and not game.three_players:
        return _("Open round: everybody may guess!")
    return texts.format_guessers(game, context)


def format_study_time(seconds: int) -> str:
    text = ngettext("{count} second to think", "{count} seconds to think", seconds)
    return text.format(count=seconds)


def format_stop_time(elapsed_seconds: float) -> str:
    return _("Stopped after {ran:.1f} seconds").format(ran=elapsed_seconds)


def format_outcome(outcome: Outcome, context: Context) -> str:
    """Describe every piece move in `outcome`, and a resulting win or tie."""
    move_template = _("{team} moves to space {position}.")
    hit_template = _("{team} is hit, and goes back a space.")
    sentences = [
        move_template.format(team=context.get_team_name(advance.team), position=advance.target)
        for advance in outcome.advances
    ] or [_("No piece moves.")]
    sentences += [hit_template.format(team=context.get_team_name(hit.team)) for hit in outcome.hits]
    if outcome.game.winner is not None:
        sentences.append(_("That decides the game!"))
    elif outcome.game.is_tie_break:
        sentences.append(_("It is a tie, so play goes on until one team leads."))
    return " ".join(sentences)
