"""Activity's player-facing texts."""

from collections.abc import Callable, Iterable, Sequence

from firmware_host.api import N_, Context, Message, _, join_translated
from firmware_host.api.cards import get_deck_title
from firmware_host.api.party import TEAM_NAMES
from firmware_host.rules import activity
from firmware_host.rules.activity import Mode, Space, Stack
from firmware_host.rules.activity.turns import compute_spaces_won

MAX_GAINS_LENGTH = 22

_MODE_NAMES = {Mode.DRAW: N_("Drawing"), Mode.EXPLAIN: N_("Explaining"), Mode.MIME: N_("Pantomime")}
_STACK_NAMES = {Stack.RED: N_("Red card"), Stack.GREY: N_("Grey card")}
_FOUL_RULES = {
    Mode.DRAW: N_("No talk, gestures, ABC, 123"),
    Mode.EXPLAIN: N_("Never the word or its parts"),
    Mode.MIME: N_("No words, sounds or props"),
    None: N_("The card says how to present"),
}
_STACK_NOTES = {
    Stack.RED: N_("An ordinary word or phrase"),
    Stack.GREY: N_("A playful insult"),
}
_GREY_SPACE_HINT = N_("Grey space: an insult, presented as marked.")
_SPACE_HINTS = {
    Space.START: N_("Start space: the presenter picks the card."),
    Space.RED: N_("Red space: the card says how to present."),
    Space.RED_OPEN: N_("Open red space: the card says how to present."),
    Space.GREY_DRAW: _GREY_SPACE_HINT,
    Space.GREY_EXPLAIN: _GREY_SPACE_HINT,
    Space.GREY_MIME: _GREY_SPACE_HINT,
    Space.GREY_OPEN: N_("Open grey space: an insult, presented your way."),
}


def get_mode_name(mode: Mode) -> str:
    return _(_MODE_NAMES[mode])


def get_stack_name(stack: Stack) -> str:
    return _(_STACK_NAMES[stack])


def get_stack_note(stack: Stack) -> str:
    return _(_STACK_NOTES[stack])


def get_space_hint(space: Space, visited_spaces: Iterable[Space]) -> str:
    """Return the explanation of `space`, or "" if one of `visited_spaces` has the same one."""
    hint = _SPACE_HINTS.get(space)
    return _(hint) if hint and hint not in map(_SPACE_HINTS.get, visited_spaces) else ""


def get_mode_or_stack_name(mode: Mode | None, stack: Stack) -> str:
    return get_mode_name(mode) if mode else get_stack_name(stack)


def format_foul_rules(mode: Mode | None) -> str:
    return _(_FOUL_RULES[mode])


def format_guessers(game: activity.Game, context: Context) -> str:
    if game.three_players:
        return _("The other two guess")
    if game.space.is_open:
        return _("All teams may guess!")
    return _("Only {team} guesses").format(team=context.get_team_name(game.turn))


def get_verdict_name(verdict: activity.Verdict, context: Context) -> str:
    if isinstance(verdict, activity.Guess):
        return context.get_team_name(verdict.team)
    return _("Foul") if verdict is activity.Miss.FOUL else _("Nobody")


def format_gains(outcome: activity.Outcome, context: Context) -> str:
    """Format the advances in `outcome`, such as "Blue +2, Orange +1"."""

    def format_with(get_name: Callable[[activity.Team], str]) -> str:
        return ", ".join(
            f"{get_name(shift.team)} +{shift.target - shift.origin}" for shift in outcome.advances
        )

    with_team_names = format_with(context.get_team_name)
    return (
        with_team_names
        if len(with_team_names) <= MAX_GAINS_LENGTH
        else format_with(get_colour_name)
    )


def format_score_reason(game: activity.Game, verdict: activity.Verdict) -> str:
    """Format the scoring reason, such as "+2: within 30 s". Return "" for a miss."""
    if not isinstance(verdict, activity.Guess):
        return ""
    spaces_by_team = compute_spaces_won(game, verdict)
    if game.three_players:
        text = _("+{count} each: guesser, presenter")
    elif not game.is_closed_round:
        is_own_team = verdict.team == game.turn
        text = (
            _("+{count}: own team, open round")
            if is_own_team
            else _("+{count} guessed, +{own} presented")
        )
    elif spaces_by_team == compute_spaces_won(game, activity.Guess(verdict.team, 0)):
        text = _("+{count}: within {seconds:g} s")
    else:
        text = _("+{count}: after {seconds:g} s")
    reason = text.format(
        count=spaces_by_team[verdict.team], own=spaces_by_team[game.turn], seconds=game.quick_guess
    )
    bonus = game.bonus + game.difficulty_bonus
    with_bonus = _("{reason}. Bonus: +{bonus}").format(reason=reason, bonus=bonus)
    return with_bonus if bonus else reason


def get_colour_name(team: activity.Team) -> str:
    """Return the team's colour name, for where custom names are too long or too similar."""
    return _(TEAM_NAMES[team])


def get_round_label(game: activity.Game) -> str:
    """Return the label of the last round or tie-break, or "" before the last round."""
    if game.last_round is None:
        return ""
    return _("Tie-break") if game.is_tie_break else _("Last round")


def build_missing_decks_message(
    missing_decks: Sequence[str], remaining_decks: Sequence[str]
) -> Message:
    removed, cards = (
        join_translated(", ", map(get_deck_title, names))
        for names in (missing_decks, remaining_decks)
    )
    detail = _("Missing: {removed}. Cards will come from {cards}.")
    return Message(_("A deck is gone"), detail.format(removed=removed, cards=cards))


def format_outcome(outcome: activity.Outcome, context: Context) -> str:
    """Describe the hits and a resulting win or tie; if there are none, the first advance."""
    sentences = []
    if outcome.hits:
        teams = join_translated(", ", (context.get_team_name(hit.team) for hit in outcome.hits))
        sentences.append(_("Hit! {teams}: one space back").format(teams=teams))
    if outcome.game.winner is not None:
        sentences.append(_("That decides the game!"))
    elif outcome.game.is_tie_break:
        sentences.append(_("A tie! Play on until one leads"))
    if sentences:
        return join_translated(". ", sentences)
    if not outcome.advances:
        return _("No piece moves")
    advance = outcome.advances[0]
    text = _("{team} moves to space {position}")
    return text.format(team=context.get_team_name(advance.team), position=advance.target)


def describe_move(move: activity.Move, context: Context) -> str:
    return format_move(move, context.get_team_name)


def format_move(move: activity.Move, get_team_name: Callable[[int], str]) -> str:
    match move:
        case activity.Miss.NOBODY:
            return _("Nobody got it")
        case activity.Miss.FOUL:
            return _("Foul")
        case activity.LastRound():
            return _("Last round")
        case activity.Guess():
            text = _("{team} got it")
        case activity.Place():
            text = _("{team}: the piece is put right")
        case activity.Join():
            text = _("{team} joins")
        case activity.Resize():
            text = _("{team} has changed size")
        case activity.Drop():
            text = _("{team} leaves")
    return text.format(team=get_team_name(move.team))
