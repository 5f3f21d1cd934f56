"""The end of a game: its result, the awards, and the album's report."""

lazy from firmware_host.engine.awards import (
    Award,
    Merit,
    Player,
    find_leaders,
    iter_participation_awards,
    select_awards,
)
lazy from firmware_host.engine.game_report import GameReport, SideReport, TurnReport
lazy from firmware_host.engine.pages.results import (
    PrivateResultsView,
    ResultsView,
    build_private_results_page,
    build_results_page,
)
lazy from firmware_host.engine.party.result import GameDecided, GameResult, build_win_effects
lazy from firmware_host.engine.screens.results import (
    FIRST_SLIDE_SECONDS,
    ResultsScreen,
    Slide,
    build_team_slides,
    decide_team_game,
)

__all__ = [
    "FIRST_SLIDE_SECONDS",
    "Award",
    "GameDecided",
    "GameReport",
    "GameResult",
    "Merit",
    "Player",
    "PrivateResultsView",
    "ResultsScreen",
    "ResultsView",
    "SideReport",
    "Slide",
    "TurnReport",
    "build_private_results_page",
    "build_results_page",
    "build_team_slides",
    "build_win_effects",
    "decide_team_game",
    "find_leaders",
    "iter_participation_awards",
    "select_awards",
]
