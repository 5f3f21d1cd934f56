"""One-minute rules tutorial, shown before a board's first game and on request."""

from dataclasses import dataclass, replace

from firmware_host.api import AutoAdvanceLessonScreen, Context, LessonPage, _, is_oled_unavailable
from firmware_host.games.activity.views import ModeRowView
from firmware_host.rules import activity
from firmware_host.rules.activity import DEFAULT_TRACK, Game, Guess, Space, judge
from firmware_host.rules.referee import Line


@dataclass(frozen=True)
class ActivityLessonScreen(AutoAdvanceLessonScreen):
    header: Line  # the lesson reflects this game's settings

    def get_pages(self, context: Context) -> list[LessonPage]:
        build_page, modes_title = LessonPage.with_icon, _("Draw, explain or mime")
        goal_text = _("Each guessed term moves your piece.")
        if self.header.get("printed"):
            secret_page = build_page(
                _("One presents"), _("Take a card. Its term is secret."), "card", "card"
            )
        elif is_oled_unavailable(context):
            secret_page = build_page(
                _("One presents"), _("The secret term is on your phone."), "card", "card"
            )
        else:
            peek_text = _("Hold the dial down to see the secret term.")
            secret_page = build_page(
                _("One presents"), peek_text, "dial", "activity-dial"
            ).with_phone_version(_("Hold the card on your phone to see the secret term."), "card")
        buzz_text = _("Red starts it. Guessed? Your team's button, then red.")
        hit_text = _("Land on a piece, and it goes back one space.")
        return [
            build_page(_("Race to the finish"), goal_text, "race", "trophy"),
            secret_page,
            LessonPage(
                modes_title,
                _("Never say or write the term itself."),
                "modes",
                ModeRowView(modes_title),
            ),
            build_page(_("The clock"), buzz_text, "buttons", "activity-button").with_phone_version(
                _("The presenter starts it. Guessed? Tap the big button.")
            ),
            *_build_scoring_pages(activity.from_header(self.header)),
            build_page(_("Hit!"), hit_text, "hit", "activity-hit"),
        ]


def _build_scoring_pages(game: Game) -> list[LessonPage]:
    """Return the scoring pages, with values computed by the rules, including the bonus."""

    def compute_gains(space: Space, guess: Guess) -> list[int]:
        positions = (DEFAULT_TRACK.index(space) + 1,) * len(game.positions)
        outcome = judge(
            replace(game, track=DEFAULT_TRACK, positions=positions, pick_difficulty=False), guess
        )
        return [shift.target - shift.origin for shift in outcome.advances]

    build_page = LessonPage.with_icon
    guesser_gain, presenter_gain = compute_gains(Space.RED_OPEN, Guess(1))
    if game.three_players:
        three_player_text = _("The guesser and the presenter each get +{count}.").format(
            count=guesser_gain
        )
        return [build_page(_("Two guess"), three_player_text, "open", "activity-open")]
    (quick_gain,), (late_gain,) = (
        compute_gains(Space.RED, Guess(0, seconds)) for seconds in (0, game.timer)
    )
    (own_team_gain,) = compute_gains(Space.RED_OPEN, Guess(0))
    closed_text = _("Your team guesses. Within {seconds:g} s: +{quick}. Later: +{late}.")
    closed_text = closed_text.format(seconds=game.quick_guess, quick=quick_gain, late=late_gain)
    open_text = _("All guess. Your team: +{own}. Another team: +{other}, and you +{yours}.")
    open_text = open_text.format(own=own_team_gain, other=guesser_gain, yours=presenter_gain)
    return [
        build_page(_("Be quick"), closed_text, "clock", "activity-clock"),
        build_page(_("Open spaces"), open_text, "open", "activity-open"),
    ]
