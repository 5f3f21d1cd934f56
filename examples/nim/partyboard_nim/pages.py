"""Nim's TV and phone pages."""

from firmware_host.api import Context, MatchScreen, PrivatePage, PublicPage
from partyboard_nim.screens import NimMatch, format_headline

NimScreen = MatchScreen[NimMatch]


class NimPage(PublicPage, frozen=True):
    lights: int


def get_seat_names(screen: NimScreen, context: Context) -> list[str]:
    return [context.get_team_name(0), context.get_team_name(1)]


def build_public_page(screen: NimScreen, context: Context) -> NimPage:
    game = screen.match.game
    announcement = format_headline(game, context)
    return NimPage(announce=announcement, seats_fixed=False, lights=game.lights)


def build_private_page(screen: NimScreen, seat: int, context: Context) -> PrivatePage:
    return PrivatePage(your_turn=seat == screen.match.game.turn)
