"""The lesson pages of Lost Statues."""

from dataclasses import dataclass
from functools import partial

from firmware_host.api import Context, LessonPage, LessonScreen, ScreenCallback, TransitionLike, _
from firmware_host.games.statues import texts
from firmware_host.games.statues.views import MatchingPairView
from firmware_host.rules.statues import Card, Kind

_EXAMPLE_PAIR = Card(Kind.STATUE, "Poseidon"), Card(Kind.PIECE, "Poseidon", 8)


@dataclass(frozen=True)
class StatuesLessonScreen(LessonScreen):
    human_count: int
    forfeit: bool
    callback: ScreenCallback

    def finish_lesson(self, context: Context) -> TransitionLike:
        return self.callback(context)

    def get_hint(self, context: Context) -> str:
        return _("Red: go on")

    def get_pages(self, context: Context) -> list[LessonPage]:
        shouts, shout_template = texts.get_shouts(context), _("HOLD red down and shout {shout}")
        # Translators: "Shout" is the label of a button on the phone.
        phone_template = _("Switch on Shout before your move, and shout {shout}")
        hand_text = _("Hold the dial down to see it, and turn to pick. Red plays.")
        goal_text = _("Match statue and piece. Empty your hand to win.")
        build_page = partial(LessonPage.with_icon, icon=None)
        pages = [
            LessonPage(
                _("Lost Statues"), goal_text, "pair", MatchingPairView(_EXAMPLE_PAIR, goal_text)
            ),
            build_page(_("Your hand is secret"), hand_text, "hand").with_phone_version(
                _("Tap a card, then a move below it.")
            ),
            build_page(
                _("Last card?"), shout_template.format(shout=shouts.last_card), "shout"
            ).with_phone_version(phone_template.format(shout=shouts.last_card), "speech"),
        ]
        if self.forfeit:
            loss_shout = shouts.loss.replace(" ", "\N{NO-BREAK SPACE}")
            pages.append(
                build_page(
                    _("Must you draw?"), shout_template.format(shout=loss_shout), "shout"
                ).with_phone_version(phone_template.format(shout=loss_shout), "speech")
            )
        colours = ", ".join(_(name) for name in texts.SEAT_NAMES[: self.human_count])
        seating_headline = _("Seats, clockwise") if self.human_count > 1 else _("Your colour")
        return [*pages, build_page(seating_headline, colours, "seats")]
