"""Base class of the in-game screens of Lost Statues."""

from functools import partial

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    Actor,
    ChoiceScreen,
    Context,
    Heading,
    MatchScreen,
    _,
    get_move_id,
    navigate_to,
)
from firmware_host.games.statues import texts
from firmware_host.games.statues.match import (
    StatuesMatch,
    add_shout,
    get_human_seats,
    get_selectable_moves,
)
from firmware_host.games.statues.screens.lesson import StatuesLessonScreen
from firmware_host.games.statues.views import DiscardPileView, HandSizeLedView
from firmware_host.rules import statues


class StatuesScreen(MatchScreen[StatuesMatch]):
    @property
    def state_version(self) -> str:
        view = statues.view(self.match.game, None)
        return f"{self.match.game.turns_played}/{view.cards_discarded}/{view.decider}"

    def get_actions(self, context: Context) -> list[Action]:
        seat = context.viewer_seat
        if seat is None or seat not in get_human_seats(self.match):
            return []
        moves = get_selectable_moves(self.match.game, seat)
        return [action for move in moves for action in self._build_move_actions(move)]

    def _build_move_actions(self, move: statues.Move) -> list[Action]:
        """Return the action that plays `move`, and the one that plays it with a shout."""
        line, shout_line = statues.to_line(move), statues.to_line(add_shout(move))
        label, details = texts.describe_move(move)[0], {"shout_id": get_move_id(shout_line)}
        if isinstance(move, statues.Play):
            template = _("Pair it, on {card}") if move.under else _("Play {card}")
            label = template.format(card=texts.format_card(move.under or move.card))
            details["card"] = str(move.card)  # the button is visible while this card is selected
        actions = [
            Action(
                get_move_id(line),
                label,
                partial(self.match.play_move, line),
                allowed=Actor.PHONE,
                details=details,
            )
        ]
        if shout_line != line:
            actions.append(
                Action(
                    get_move_id(shout_line),
                    label,
                    partial(self.match.play_move, shout_line),
                    allowed=Actor.PHONE,
                    style="custom",
                )
            )
        return actions

    def get_menu_items(self, context: Context) -> list[Action]:
        game = self.match.game
        names = [
            texts.get_player_name(self.match, seat, context) for seat in range(game.setup.players)
        ]
        piles = zip([*names, _("Draw pile")], [*game.hands, game.draw_pile], strict=True)
        items = [
            Action(
                f"pile:{index}", name, navigate_to(self), str(len(cards)), allowed=BOARD_AND_HOST
            )
            for index, (name, cards) in enumerate(piles)
        ]
        return [
            Action(
                "cards_left",
                _("Cards left"),
                navigate_to(ChoiceScreen(self, _("Cards left"), items)),
                allowed=BOARD_AND_HOST,
            ),
            Action(
                "lesson",
                _("How to play"),
                navigate_to(self.create_lesson()),
                allowed=BOARD_AND_HOST,
            ),
        ]

    def create_lesson(self) -> StatuesLessonScreen:
        forfeit = self.match.game.setup.forfeit
        return StatuesLessonScreen(
            self, len(get_human_seats(self.match)), forfeit, navigate_to(self)
        )

    def get_led_view(self, context: Context) -> HandSizeLedView:
        game = self.match.game
        return HandSizeLedView(tuple(map(len, game.hands)), game.decider)

    def format_standings(self, context: Context) -> str:
        return "/".join(str(len(hand)) for hand in self.match.game.hands)

    def build_player_heading(self, seat: int, context: Context) -> Heading:
        count_text = texts.format_card_count(len(self.match.game.hands[seat]))
        return Heading(texts.get_player_name(self.match, seat, context), count_text)

    def build_pile_view(self, context: Context) -> DiscardPileView:
        top = self.match.game.top
        return DiscardPileView(
            top,
            texts.format_card(top),
            texts.format_match_hint(top),
            texts.format_last_move(self.match, context),
        )
