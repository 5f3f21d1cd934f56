"""The six lesson pages, displayed before the first game and from the menu."""

from dataclasses import dataclass

from firmware_host.api import Context, LessonPage, LessonScreen, _, ngettext
from firmware_host.games.tickle.texts import RESULT_ICONS
from firmware_host.games.tickle.views import IconRowView
from firmware_host.rules.tickle import Face, Wedge


@dataclass(frozen=True)
class TickleLessonScreen(LessonScreen):
    goal: int

    def get_pages(self, context: Context) -> list[LessonPage]:
        goal_template = ngettext("Win {count} feather", "Win {count} feathers", self.goal)
        bear, owl, feather = "tickle-bear", "tickle-owl", "tickle-feather"
        wheel = RESULT_ICONS[Wedge.KEEP], "tickle-wheel-1", RESULT_ICONS[Wedge.STOP]
        return [
            _build_lesson_page("goal", (feather, "trophy"), goal_template.format(count=self.goal)),
            _build_lesson_page(
                "walk", (bear, "tickle-paws"), _("Walk 1 or 2 steps")
            ).with_phone_version(_("Tap an animal, then a lit space on the map.")),
            _build_lesson_page(
                "catch", (bear, "tickle-die", owl), _("Catch one? Roll!")
            ).with_phone_version(_("Tap the animal that you want to tickle.")),
            _build_lesson_page(
                "tickle", (RESULT_ICONS[Face.TICKLE], feather), _("Tickle for feathers")
            ),
            _build_lesson_page("spin", wheel, _("Giggling? Spin!")).with_phone_version(
                _("Tap the button with the wheel.")
            ),
            _build_lesson_page("eggs", ("tickle-egg",) * 3, _("Eggs are just for fun")),
        ]


def _build_lesson_page(art: str, icons: tuple[str, ...], caption: str) -> LessonPage:
    return LessonPage(caption, "", art, IconRowView(icons, caption))
