"""Per-game adapters for the bot trial: header construction and conservation invariants."""

from collections import Counter
from dataclasses import replace

from firmware_host.rules import polka, statues, tickle


class BotTrial:
    blocked_endings = ()
    """Endings that should be rare."""

    def normalise_move(self, move):
        """Return `move` without optional flags that are accepted but not in `legal_moves`."""
        return move

    def is_rare(self, move):
        """Return whether random play should rarely pick `move`, because it ends the game early."""
        return False


class StatuesTrial(BotTrial):
    rules = statues
    blocked_endings = (statues.Ending.SMALLEST_PIECE, statues.Ending.FEWEST_CARDS)

    def build_header(self, seed):
        return {"game": "statues", "players": 2 + seed % 5, "seed": seed, "forfeit": seed % 3 == 0}

    def check_conservation(self, game):
        cards = sum(game.hands, game.draw_pile + game.discards)
        assert sorted(cards) == sorted(game.setup.deck.build_cards())

    def normalise_move(self, move):
        return move if isinstance(move, statues.Pass) else replace(move, shout=False)


class TickleTrial(BotTrial):
    rules = tickle

    def build_header(self, seed):
        return {"game": "tickle", "players": 2, "seed": seed, "own_dice": seed % 3 == 0}

    def check_conservation(self, game):
        for player in (0, 1):
            lost_counters = sum(
                tickle.COUNTERS - figure.counters
                for figure in game.figures
                if figure.owner != player
            )
            assert lost_counters == game.feathers[player]
        for figure in game.figures:
            assert (figure.at is None) == (figure.counters == 0)
            assert figure.counters + figure.giggles <= tickle.COUNTERS
            assert figure.at not in game.setup.blocked
        assert len(game.eggs) + sum(game.eggs_found) == 4


class PolkaTrial(BotTrial):
    rules = polka

    def build_header(self, seed):
        return {
            "game": "polka",
            "players": 2 + seed % 7,
            "seed": seed,
            "any_partner": seed % 3 == 0,
        }

    def check_conservation(self, game):
        held_cards = (player.hand + player.finales for player in game.players)
        assert Counter(sum(held_cards, game.deck + game.discards)) == Counter(
            game.setup.deck.build_cards()
        )
        assert min(player.dots for player in game.players) >= 0

    def is_rare(self, move):
        return isinstance(move, polka.Leave)


TRIALS = {"statues": StatuesTrial(), "tickle": TickleTrial(), "polka": PolkaTrial()}
