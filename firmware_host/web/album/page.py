"""Renders a `GameReport` as the album page."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from firmware_host.engine.awards import Award, Player
from firmware_host.engine.game_report import GameReport, SideReport, TurnReport
from firmware_host.engine.pages.results import format_favourite_label
from firmware_host.locales import _, ngettext
from firmware_host.render import emoji
from firmware_host.web.album.markup import Markup, build_tag
from firmware_host.web.album.race_chart import render_badge, render_chart

PACKAGE_DIRECTORY = Path(__file__).parent
FONT_PATH = PACKAGE_DIRECTORY.parent / "static" / "shared" / "fredoka-600.woff2"
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"
)


class Album(NamedTuple):
    title: str
    date: str
    language: str
    report: GameReport
    drawings: Mapping[str, Markup]  # by name
    favourites: Mapping[str, int]


def render_album(album: Album) -> str:
    """Return the album as ASCII-only HTML, which survives any terminal, locale or mail program."""
    report, caption = album.report, f"{album.title} · {album.date}"
    head = build_tag(
        "head",
        build_tag("meta", charset="utf-8"),
        build_tag("meta", http_equiv="Content-Security-Policy", content=CONTENT_SECURITY_POLICY),
        build_tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        build_tag("title", f"{caption} · {report.headline}"),
        build_tag("style", _build_stylesheet()),
    )
    cover = build_tag(
        "header",
        build_tag("p", caption, class_="caption"),
        build_tag("h1", report.headline),
        build_tag("p", ", ".join(report.winners), class_="winners", dir="auto")
        if report.winners
        else None,
    )
    teams = build_tag("ul", *map(_render_side, report.sides), class_="sides")
    sections = (
        _render_race(report),
        _render_awards(report),
        _render_gallery(album),
        _render_turns(report),
    )
    body = build_tag(
        "body", cover, build_tag("main", teams, *sections), build_tag("footer", "partyboard")
    )
    page = f"<!doctype html>\n{build_tag('html', head, body, lang=album.language)}\n"
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _build_stylesheet() -> Markup:
    source = f"url(data:font/woff2;base64,{b64encode(FONT_PATH.read_bytes()).decode()})"
    font = f"@font-face {{ font-family: Fredoka; font-weight: 600; src: {source}; }}\n"
    return Markup(font + (PACKAGE_DIRECTORY / "album.css").read_text("ascii"))


def _render_section(title: str, *content: Markup, css_class: str) -> Markup:
    return build_tag("section", build_tag("h2", title), *content, class_=css_class)


def _render_player(player: Player) -> Markup:
    return build_tag("span", render_badge(player.seat), build_tag("bdi", player.name), class_="who")


def _render_card_picture(turn: TurnReport) -> Markup | None:
    if png := turn.picture and emoji.load_colour_png(emoji.get_emoji_code(turn.picture)):
        return build_tag("img", src=f"data:image/png;base64,{b64encode(png).decode()}", alt="")
    return None


def _render_side(side: SideReport) -> Markup:
    members = build_tag("p", ", ".join(side.members), dir="auto") if side.members else None
    score = build_tag("b", str(side.positions[-1])) if side.positions else None
    name = build_tag(
        "span", render_badge(side.seat), build_tag("bdi", side.name), score, class_="who"
    )
    return build_tag("li", name, members, data_seat=side.seat)


def _render_race(report: GameReport) -> Markup | None:
    if report.finish is None or not report.turns:
        return None
    count = len(report.turns)
    title = ngettext("The race, in {count} turn", "The race, in {count} turns", count)
    return _render_section(
        title.format(count=count), render_chart(report.sides, report.finish), css_class="whole"
    )


def _render_awards(report: GameReport) -> Markup | None:
    def render_award(award: Award) -> Markup:
        return build_tag(
            "li",
            build_tag("h3", award.title),
            _render_player(award.player),
            build_tag("p", award.reason),
        )

    cards = build_tag("ul", *map(render_award, report.awards), class_="cards")
    return _render_section(_("Awards"), cards, css_class="awards") if report.awards else None


def _render_gallery(album: Album) -> Markup | None:
    def render_drawing(name: str, turn: TurnReport) -> Markup:
        votes = album.favourites.get(name)
        ribbon = build_tag("p", format_favourite_label(votes), class_="ribbon") if votes else None
        term = (
            build_tag("h3", _render_card_picture(turn), turn.term, dir="auto")
            if turn.term
            else None
        )
        return build_tag("li", album.drawings[name], term, _render_player(turn.player), ribbon)

    drawing_turns = [(turn.drawing, turn) for turn in album.report.turns if turn.drawing]
    pictures = [
        render_drawing(name, turn) for name, turn in drawing_turns if name in album.drawings
    ]
    cards = build_tag("ul", *pictures, class_="cards")
    return _render_section(_("The gallery"), cards, css_class="gallery") if pictures else None


def _render_turns(report: GameReport) -> Markup | None:
    def render_row(number: int, turn: TurnReport) -> Markup:
        term = (
            build_tag("b", turn.term, dir="auto")
            if turn.term
            else build_tag("i", _("A printed card"))
        )
        credit = turn.author and _("Written by {name}").format(name=turn.author)
        return build_tag(
            "tr",
            build_tag("td", str(number)),
            build_tag("td", _render_player(turn.player)),
            build_tag(
                "td",
                _render_card_picture(turn),
                term,
                " ",
                build_tag("small", " · ".join(filter(None, (turn.kind, credit)))),
            ),
            build_tag("td", turn.result, class_="success" if turn.success else "miss"),
        )

    titles = "#", _("Presented by"), _("Term"), _("Result")
    head = build_tag(
        "thead", build_tag("tr", *(build_tag("th", title, scope="col") for title in titles))
    )
    rows = build_tag(
        "tbody", *(render_row(*numbered_turn) for numbered_turn in enumerate(report.turns, start=1))
    )
    return (
        _render_section(_("Every turn"), build_tag("table", head, rows), css_class="turns")
        if report.turns
        else None
    )
