"""Fuzz the headers and lines of games that serialise moves with a `Notation`."""

import json
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from firmware_host.rules.referee import RuleError

ARBITRARY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats()
    | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def mutate_value(data, value):
    """Return `value` with one element, at any depth, deleted or replaced."""
    if not isinstance(value, dict | list) or not value:
        return data.draw(ARBITRARY_JSON)
    value = value.copy()
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    match data.draw(st.sampled_from(["drop", "replace", "recurse", "recurse"])):
        case "drop":
            del value[key]
        case "replace":
            value[key] = data.draw(ARBITRARY_JSON)
        case _:
            value[key] = mutate_value(data, value[key])
    return value


def play_bot_game(rules, header, max_moves=5000):
    """Play a game between bots; return its (state, line) pairs and the final state."""
    game = rules.from_header(header)
    steps = []
    while game.decider is not None and len(steps) < max_moves:
        line = rules.to_line(rules.bot_move(game))
        steps.append((game, line))
        game = rules.apply_line(game, line)
    return steps, game


def fuzz_rules(rules, header):
    """Fail if a mutated record raises anything but `RuleError`, or leaves no legal move."""
    steps, _ = play_bot_game(rules, header)

    @settings(max_examples=150, deadline=None, derandomize=True, suppress_health_check=HealthCheck)
    @given(st.data())
    def check_mutations(data):
        with suppress(RuleError):
            json.dumps(
                rules.summary(play_bot_game(rules, mutate_value(data, header), max_moves=10)[1])
            )
        game, line = steps[data.draw(st.integers(0, len(steps) - 1))]
        _, out_of_order_line = steps[data.draw(st.integers(0, len(steps) - 1))]
        for invalid_line in (
            mutate_value(data, line),
            out_of_order_line,
            mutate_value(data, out_of_order_line),
        ):
            with suppress(RuleError):
                next_game = rules.apply_line(game, invalid_line)
                assert next_game.decider is None or rules.legal_moves(next_game)

    check_mutations()
