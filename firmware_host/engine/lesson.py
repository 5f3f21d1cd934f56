"""Paged game lessons. The OLED, the TV and phones show the same pages."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar, NamedTuple

from firmware_host.engine.choices import MirroredOverlay
from firmware_host.engine.context import Context
from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.engine.screen import Overlay, Screen, Transition, TransitionLike
from firmware_host.engine.views import Heading, Message, OledView
from firmware_host.locales import _

SECONDS_PER_PAGE = 9


class LessonPage(NamedTuple):
    headline: str
    detail: str
    art_name: str  # key of the illustration in the game's static/NAME-lesson.js
    picture: object  # the OLED picture, including its text
    # Phones show these instead of `detail` and `art_name`, unless they are empty.
    phone_detail: str = ""
    phone_art_name: str = ""

    @classmethod
    def with_icon(cls, headline: str, detail: str, art_name: str, icon: str | None) -> LessonPage:
        return cls(headline, detail, art_name, Message(headline, detail, icon))

    def with_phone_version(self, detail: str, art_name: str = "") -> LessonPage:
        """Return this page with a version that describes the phone's controls."""
        return self._replace(phone_detail=detail, phone_art_name=art_name)


@dataclass(frozen=True)
class LessonScreen(MirroredOverlay):
    """Red and the dial change the page; back closes the lesson."""

    # If True, a lesson skipped on the board stays open on each phone until it is closed there.
    is_mandatory: ClassVar[bool] = False

    _: KW_ONLY
    page_index: int = 0

    def get_pages(self, context: Context) -> Sequence[LessonPage]:
        raise NotImplementedError

    def finish_lesson(self, context: Context) -> TransitionLike:
        return self.parent_screen

    def get_reader_id(self, context: Context) -> None:
        """Return None: the lesson uses the board's language, regardless of the turn."""

    def get_hint(self, context: Context) -> str:
        return _("Red: next   Back: skip")

    def is_on_last_page(self, context: Context) -> bool:
        return self.page_index + 1 >= len(self.get_pages(context))

    def on_red_press(self, context: Context) -> TransitionLike:
        return (
            self.finish_lesson(context)
            if self.is_on_last_page(context)
            else self.on_dial_turn(1, context)
        )

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(
            self, page_index=min(max(self.page_index + clicks, 0), len(self.get_pages(context)) - 1)
        )

    def get_oled_view(self, context: Context) -> OledView:
        pages = self.get_pages(context)
        heading = Heading(_("How to play"), f"{self.page_index + 1}/{len(pages)}")
        return OledView(heading, pages[self.page_index].picture, self.get_hint(context))


@dataclass(frozen=True)
class AutoAdvanceLessonScreen(LessonScreen):
    """A lesson that auto-advances until the dial is turned. Red skips it."""

    _: KW_ONLY
    page_shown_at: float | None = None  # None disables auto-advance

    def get_hint(self, context: Context) -> str:
        return _("Red: play") if self.is_on_last_page(context) else _("Dial: turn page   Red: skip")

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.finish_lesson(context)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return LessonScreen.on_dial_turn(replace(self, page_shown_at=None), clicks, context)

    def get_deadline(self, context: Context) -> float | None:
        if self.page_shown_at is None or self.is_on_last_page(context):
            return None
        return self.page_shown_at + SECONDS_PER_PAGE

    def on_deadline(self, context: Context) -> TransitionLike:
        return replace(self, page_index=self.page_index + 1, page_shown_at=context.now)


def show_lesson_once(
    is_shown: bool, mark_shown: SettingChanged, lesson: LessonScreen, transition: Transition
) -> Transition:
    """Return `transition` with `lesson` on top, and the effect `mark_shown`, unless `is_shown`."""
    if is_shown:
        return transition
    return Transition(lesson, transition.effects).with_effects(mark_shown)


def find_open_lesson(screen: Screen) -> LessonScreen | None:
    """Return the lesson in the overlay stack of `screen`, or None."""
    while isinstance(screen, Overlay) and not isinstance(screen, LessonScreen):
        screen = screen.parent_screen
    return screen if isinstance(screen, LessonScreen) else None
