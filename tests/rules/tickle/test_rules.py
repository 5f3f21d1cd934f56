"""One test or more for each rule of The Great Tickling Contest."""

from collections import Counter
from dataclasses import replace

import pytest

from firmware_host.rules.referee import Illegal
from firmware_host.rules.tickle import (
    HEXES,
    Binned,
    Choose,
    Cornered,
    Ending,
    Face,
    FoundEgg,
    Gait,
    Go,
    Moved,
    Outcome,
    Phase,
    Rest,
    Rolled,
    Scenery,
    Setup,
    Spin,
    Spun,
    Tickle,
    Wedge,
    bot_move,
    can_undo,
    legal_moves,
    new_game,
    play,
    view,
)
from firmware_host.rules.tickle.record import parse_hex

BEAR, CAT, DUCK, FOX, MOUSE, OWL, PIG, RABBIT = range(8)


def update_figure(game, number, **changes):
    figures = tuple(
        figure._replace(**changes) if figure.number == number else figure for figure in game.figures
    )
    return replace(game, figures=figures)


def create_game(positions, rocks="", eggs="", **options):
    """Return a game with `own_dice`, no default scenery, and figures moved to `positions`."""
    scenery = tuple(Scenery("rock", parse_hex(rock), blocks=True) for rock in rocks.split())
    egg_hexes = tuple(map(parse_hex, eggs.split()))
    game = new_game(Setup(1, **{"scenery": scenery, "eggs": egg_hexes, "own_dice": True} | options))
    for number, position in positions.items():
        game = update_figure(game, number, at=position and parse_hex(position))
    return game


def choose_figure(game, figure):
    return play(game, Choose(game.decider, figure))


def move_figure(game, position):
    return play(game, Go(game.decider, game.active, parse_hex(position)))


def play_tickle(game, figure, target, result):
    if game.phase is Phase.CHOOSE:
        game = choose_figure(game, figure)
    return play(game, Tickle(game.decider, figure, target, result))


def play_spin(game, result):
    return play(game, Spin(game.decider, game.active, result))


def play_rest(game):
    return play(play(game, legal_moves(game)[0]), Rest(game.decider))


def format_destinations(game):
    return " ".join(str(move.to) for move in legal_moves(game) if isinstance(move, Go))


def play_encounter(result, positions=None, **options):
    """Return the game after Bear has rolled `result` against Mouse on d4."""
    game = create_game({BEAR: "d4", MOUSE: "d4"} | (positions or {}), **options)
    return play_tickle(game, BEAR, MOUSE, result)


def test_each_player_has_four_named_figures_with_five_counters():
    game = new_game(Setup(1))
    expected = [(0, 5)] * 4 + [(1, 5)] * 4
    assert [(figure.owner, figure.counters) for figure in game.figures] == expected
    assert len({figure.name for figure in game.figures}) == 8


def test_player_0_starts_unless_first_is_set():
    assert (new_game(Setup(1)).decider, new_game(Setup(1, first=1)).decider) == (0, 1)


def test_map_is_8_by_8_and_figures_start_on_own_edge():
    assert len(set(HEXES)) == 64
    for name, expected in (("d4", "d3 e3 c4 e4 d5 e5"), ("a1", "b1 a2")):
        neighbours = [str(other) for other in HEXES if other.distance_to(parse_hex(name)) == 1]
        assert neighbours == expected.split()
    assert [figure.at.row for figure in new_game(Setup(1)).figures] == [0] * 4 + [7] * 4


def test_default_map_and_eggs_are_symmetric():
    games = [new_game(Setup(seed)) for seed in range(20)]
    assert len({game.eggs for game in games}) > 10
    for game in games:
        assert len(game.eggs) == 4
        for positions in (
            set(game.eggs),
            game.setup.blocked,
            {figure.at for figure in game.figures},
        ):
            assert {position.opposite for position in positions} == positions


def test_only_blocking_scenery_restricts_movement():
    game_with_flowers = create_game({}, scenery=(Scenery("flowers", parse_hex("a2")),))
    assert format_destinations(choose_figure(game_with_flowers, BEAR)) == "b1 c1 a2 b2 a3 b3"
    game_with_rock = choose_figure(create_game({}, rocks="a2"), BEAR)
    assert format_destinations(game_with_rock) == "b1 c1 b2"
    with pytest.raises(Illegal, match="scenery blocks a2"):
        move_figure(game_with_rock, "a2")


def test_egg_is_collected_when_move_ends_on_it():
    game = move_figure(choose_figure(create_game({}, eggs="a2 a3"), BEAR), "a3")
    assert (game.eggs, game.eggs_found) == ((parse_hex("a2"),), (1, 0))
    assert game.events == (
        Moved(BEAR, parse_hex("a1"), parse_hex("a3"), Gait.WALK),
        FoundEgg(BEAR, parse_hex("a3")),
    )
    assert move_figure(play_encounter(Face.RUN_AWAY, eggs="e4"), "e4").eggs_found == (0, 1)


def test_eggs_do_not_affect_outcome():
    game = replace(create_game({BEAR: "d4", MOUSE: "d4"}, feathers=1), eggs_found=(0, 9))
    assert play_tickle(game, BEAR, MOUSE, Face.TICKLE).outcome.winner == 0


def test_turn_starts_with_gigglers_stepping_away_then_spinning():
    game = update_figure(play_encounter(Face.TICKLE), BEAR, at=parse_hex("c4"))
    assert (game.decider, game.phase, game.active) == (1, Phase.GIGGLE, MOUSE)
    assert format_destinations(game) == "e3 e4 e5"
    with pytest.raises(Illegal, match="step away or spin"):
        choose_figure(game, OWL)
    game = move_figure(game, "e4")
    assert (game.phase, format_destinations(game)) == (Phase.SPIN, "")
    assert play_spin(game, Wedge.KEEP).phase is Phase.CHOOSE


def test_each_giggler_spins_once_and_turn_ends_if_all_still_giggle():
    game = update_figure(
        play_encounter(Face.TICKLE, {PIG: None, RABBIT: None}), OWL, giggles=1, tickler=CAT
    )
    game = play_spin(game, Wedge.KEEP)
    assert game.active == OWL
    assert play_spin(game, Wedge.KEEP).turn == 0


def test_giggler_cannot_step_away_from_binned_tickler():
    assert format_destinations(update_figure(play_encounter(Face.TICKLE), BEAR, at=None)) == ""


def test_stop_wedge_clears_giggles_without_restoring_counters():
    game = play_spin(
        update_figure(play_encounter(Face.TICKLE), MOUSE, giggles=3, counters=2), Wedge.STOP
    )
    assert (game.figures[MOUSE].giggles, game.figures[MOUSE].counters) == (0, 2)
    assert Choose(1, MOUSE) in legal_moves(game)


def test_half_of_spins_stop_giggling():
    game = play_encounter(Face.TICKLE)
    spins = [
        play_spin(replace(game, chance=game.chance.derive_stream(index)), None)
        for index in range(600)
    ]
    assert 260 < sum(state.figures[MOUSE].giggles == 0 for state in spins) < 340


def test_total_giggle_count_can_exceed_eight():
    game = create_game({BEAR: "d4", MOUSE: "d4"})
    for figure in (OWL, PIG):
        game = update_figure(game, figure, giggles=4, counters=1)
    assert (
        sum(figure.giggles for figure in play_tickle(game, BEAR, MOUSE, Face.TICKLE).figures) == 9
    )


def test_giggling_figure_cannot_act():
    game = play_spin(play_encounter(Face.TICKLE), Wedge.KEEP)
    assert [move.figure for move in legal_moves(game)] == [OWL, PIG, RABBIT]
    with pytest.raises(Illegal, match="Mouse is giggling"):
        choose_figure(game, MOUSE)


def test_rest_ends_turn_without_moving():
    game = create_game({})
    assert (play_rest(game).figures, play_rest(game).turn) == (game.figures, 1)


def test_figure_moves_up_to_two_hexes_and_can_tickle_at_destination():
    game = choose_figure(create_game({BEAR: "d4", MOUSE: "f4"}), BEAR)
    assert len(format_destinations(game).split()) == 18
    with pytest.raises(Illegal, match="cannot reach g4"):
        move_figure(game, "g4")
    with pytest.raises(Illegal, match="not an opponent in the hex"):
        play_tickle(game, BEAR, MOUSE, None)
    assert move_figure(game, "e4").turn == 1
    arrived_state = move_figure(game, "f4")
    assert format_destinations(arrived_state) == ""
    assert {Tickle(0, BEAR, MOUSE), Rest(0)} <= set(legal_moves(arrived_state))


def test_die_has_two_faces_per_result():
    assert Counter(Setup(1).die) == dict.fromkeys(Face, 2)
    game = create_game({BEAR: "d4", MOUSE: "d4"})
    games = (replace(game, chance=game.chance.derive_stream(index)) for index in range(600))
    results = Counter(play_tickle(game, BEAR, MOUSE, None).events[0].result for game in games)
    assert all(160 < results[face] < 240 for face in Face)


def test_die_and_wheel_are_configurable():
    game = play_encounter(None, die=(Face.TICKLE,), wheel=(Wedge.STOP,))
    assert game.feathers == (1, 0)
    assert play_spin(game, None).events == (Spun(MOUSE, Wedge.STOP),)
    with pytest.raises(Illegal, match="cannot come up"):
        play_spin(game, Wedge.KEEP)


def test_entered_result_requires_own_dice():
    assert play_encounter(Face.OH_DEAR).events == (Rolled(BEAR, MOUSE, Face.OH_DEAR, entered=True),)
    with pytest.raises(Illegal, match="own_dice"):
        play_encounter(Face.TICKLE, own_dice=False)


def test_tickle_scores_feather_and_converts_counter_to_giggle():
    game = play_encounter(Face.TICKLE)
    mouse = game.figures[MOUSE]
    assert (game.feathers, mouse.counters, mouse.giggles) == ((1, 0), 4, 1)


def test_runner_owner_selects_adjacent_hex():
    game = play_encounter(Face.RUN_AWAY, rocks="d3")
    assert (game.turn, game.decider, format_destinations(game)) == (0, 1, "e3 c4 e4 d5 e5")
    with pytest.raises(Illegal, match="for player 1 to run away"):
        play(game, Go(0, MOUSE, parse_hex("e4")))


def test_running_into_opponent_grants_it_free_roll():
    game = move_figure(play_encounter(Face.RUN_AWAY, {CAT: "e4"}), "e4")
    assert (game.decider, game.phase) == (0, Phase.FREE_ROLL)
    assert play_tickle(game, CAT, MOUSE, Face.TICKLE).feathers == (1, 0)


def test_runner_cannot_move_for_one_turn_but_can_tickle():
    game = play_tickle(
        move_figure(play_encounter(Face.RUN_AWAY, {CAT: "e4"}), "e4"), CAT, MOUSE, Face.OH_DEAR
    )
    game = choose_figure(game, MOUSE)
    assert format_destinations(game) == ""
    with pytest.raises(Illegal, match="just run away"):
        move_figure(game, "f4")
    game = play_rest(play_tickle(game, MOUSE, CAT, Face.OH_DEAR))
    assert "f4" in format_destinations(choose_figure(game, MOUSE))


def test_tickled_runner_spins_without_stepping_away():
    game = play_tickle(
        move_figure(play_encounter(Face.RUN_AWAY, {CAT: "e4"}), "e4"), CAT, MOUSE, Face.TICKLE
    )
    assert (game.phase, format_destinations(game)) == (Phase.GIGGLE, "")


def test_each_figure_rolls_at_most_once_per_turn():
    game = play_tickle(
        move_figure(play_encounter(Face.RUN_AWAY, {CAT: "e4"}), "e4"), CAT, MOUSE, Face.RUN_AWAY
    )
    assert move_figure(game, "d4").turn == 1


def test_cornered_target_stays_on_hex():
    game = play_encounter(Face.RUN_AWAY, rocks="d3 e3 c4 e4 d5 e5")
    assert game.events[-1] == Cornered(MOUSE)
    assert (game.figures[MOUSE].at, game.turn) == (parse_hex("d4"), 1)


def test_oh_dear_moves_nobody_and_target_can_tickle_or_move():
    game = choose_figure(play_encounter(Face.OH_DEAR), MOUSE)
    assert {Tickle(1, MOUSE, BEAR), Go(1, MOUSE, parse_hex("e4"))} <= set(legal_moves(game))
    assert game.feathers == (0, 0)


def test_last_arrival_leaves_crowded_hex_at_end_of_turn():
    game = move_figure(choose_figure(create_game({BEAR: "c4", CAT: "d4", MOUSE: "d4"}), BEAR), "d4")
    game = play_tickle(game, BEAR, MOUSE, Face.OH_DEAR)
    assert (game.phase, game.active) == (Phase.MAKE_ROOM, BEAR)
    assert move_figure(game, "e4").turn == 1


def test_owner_selects_nearest_empty_hex_to_make_room():
    game = move_figure(play_encounter(Face.RUN_AWAY, {OWL: "e4", PIG: "e4"}), "e4")
    assert (game.turn, game.decider, format_destinations(game)) == (0, 1, "e3 f3 f4 e5 f5")
    crowded_game = create_game({BEAR: "b1", CAT: "a1", DUCK: "a1", FOX: "b1", MOUSE: "a2"})
    assert (
        format_destinations(move_figure(choose_figure(crowded_game, BEAR), "a1")) == "c1 b2 a3 b3"
    )


def test_figure_without_counters_is_binned_permanently():
    game = update_figure(create_game({BEAR: "d4", MOUSE: "d4"}), MOUSE, counters=1)
    game = play_tickle(game, BEAR, MOUSE, Face.TICKLE)
    assert (game.events[-1], game.phase) == (Binned(MOUSE), Phase.CHOOSE)
    with pytest.raises(Illegal, match="in the tickle bin"):
        choose_figure(game, MOUSE)


@pytest.mark.parametrize(("options", "goal"), [({}, 5), ({"feathers": 3}, 3)])
def test_reaching_feather_goal_wins(options, goal):
    game = create_game({BEAR: "d4", MOUSE: "d4"}, **options)
    unfinished_game, won_game = (
        play_tickle(replace(game, feathers=(feather_count, 0)), BEAR, MOUSE, Face.TICKLE)
        for feather_count in (goal - 2, goal - 1)
    )
    assert (unfinished_game.outcome, won_game.outcome) == (None, Outcome(Ending.FEATHERS, 0))
    with pytest.raises(Illegal, match="over"):
        play(won_game, Rest(0))


def test_player_without_figures_loses():
    game = create_game({BEAR: "d4", MOUSE: "d4", OWL: None, PIG: None, RABBIT: None})
    game = play_tickle(update_figure(game, MOUSE, counters=1), BEAR, MOUSE, Face.TICKLE)
    assert game.outcome == Outcome(Ending.NO_FIGURES, 0)


def test_generated_roll_or_spin_cannot_be_undone():
    assert can_undo(choose_figure(create_game({}), BEAR))
    assert can_undo(play_encounter(Face.TICKLE))
    assert not can_undo(play_encounter(None))
    assert not can_undo(play_spin(play_encounter(Face.TICKLE), None))


def test_view_hides_future_rolls_and_lists_moves_only_for_decider():
    game = create_game({})
    assert "seed" not in repr(view(game, 0))
    assert [len(view(game, player).moves) for player in (0, 1, None)] == [4, 0, 0]


def test_bot_approaches_target_and_runs_away_from_opponents():
    game = create_game({CAT: "d4", MOUSE: "f4"})
    for expected in (Choose(0, CAT), Go(0, CAT, parse_hex("f4")), Tickle(0, CAT, MOUSE)):
        assert bot_move(game) == expected
        game = play(game, expected)
    surrounded_game = play_encounter(
        Face.RUN_AWAY, {CAT: "d3", DUCK: "e3", FOX: "c4"}, rocks="d5 e5"
    )
    assert bot_move(surrounded_game) == Go(1, MOUSE, parse_hex("e4"))
