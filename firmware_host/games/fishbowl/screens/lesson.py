"""The rules in under a minute, shown before a board's first game and on request."""

from dataclasses import dataclass

from firmware_host.api import AutoAdvanceLessonScreen, Context, LessonPage, _, is_oled_unavailable
from firmware_host.games.fishbowl.renderers import get_mode_icon
from firmware_host.games.fishbowl.texts import MODE_TEXTS


@dataclass(frozen=True)
class FishbowlLessonScreen(AutoAdvanceLessonScreen):
    round_count: int

    def get_pages(self, context: Context) -> list[LessonPage]:
        build_page = LessonPage.with_icon
        goal_text = _("Each term that your team guesses is a point.")
        console_text = _("Take the console. Red: got it. Dial: skip, once.")
        phone_text = _("Your phone shows the terms. Skip once a turn.")
        foul_text = _("The other teams call it with their button.")
        mode_pages = [
            build_page(_(name), _(lesson), mode.value, get_mode_icon(mode))
            for mode, (name, _rule, lesson) in MODE_TEXTS.items()
        ]
        presenter_text = phone_text if is_oled_unavailable(context) else console_text
        return [
            build_page(_("Empty the bowl"), goal_text, "bowl", "fishbowl-bowl"),
            build_page(_("One presents"), presenter_text, "card", "card").with_phone_version(
                phone_text
            ),
            *mode_pages[: self.round_count],
            build_page(_("Foul!"), foul_text, "foul", "undo").with_phone_version(
                _("The other teams tap Foul, and the term goes back.")
            ),
        ]
