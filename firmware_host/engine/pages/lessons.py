"""A game's lesson for the TV and phones: the one open on the board, or the rules reference."""

from firmware_host.engine.context import Context
from firmware_host.engine.lesson import LessonScreen, find_open_lesson
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.screen import Screen
from firmware_host.locales import _


class LessonPageView(PageStruct, frozen=True):
    headline: str
    detail: str
    art: str | None
    phone_detail: str
    phone_art: str


class LessonLabels(PageStruct, frozen=True):
    rules: str
    title: str
    previous: str
    next: str
    close: str


class LessonView(PageStruct, frozen=True):
    game: str
    pages: list[LessonPageView]
    page_index: int | None  # the board's page, or None if the lesson is closed there
    hint: str
    is_mandatory: bool
    labels: LessonLabels


def build_lesson_view(screen: Screen, game: str, context: Context) -> LessonView | None:
    open_lesson = find_open_lesson(screen)
    lesson = open_lesson or _get_match_lesson(screen.base_screen, context)
    if lesson is None:
        return None
    return LessonView(
        game=game,
        pages=[
            LessonPageView(
                page.headline,
                page.detail,
                page.art_name,
                page.phone_detail or page.detail,
                page.phone_art_name or page.art_name,
            )
            for page in lesson.get_pages(context)
        ],
        page_index=open_lesson.page_index if open_lesson else None,
        hint=open_lesson.get_hint(context) if open_lesson else "",
        is_mandatory=lesson.is_mandatory,
        labels=LessonLabels(
            rules=_("Rules"),
            title=_("How to play"),
            previous=_("Previous page"),
            next=_("Next page"),
            close=_("Close the rules"),
        ),
    )


def _get_match_lesson(base_screen: Screen, context: Context) -> LessonScreen | None:
    return (
        base_screen.match.flow.build_lesson(base_screen, context)
        if isinstance(base_screen, MatchScreen)
        else None
    )
