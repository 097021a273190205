import copy
import pickle
import random

import numpy as np
import pytest

import snakepath


def play(player, rows, columns, tail):
    """Plays to the guaranteed length, with each route replayed by a puzzle. It returns the routes."""
    rng, routes = random.Random(1), []
    while len(player.snake) < player.guaranteed_length:
        snake = player.snake
        apple = rng.choice([(r, c) for r in range(rows) for c in range(columns) if (r, c) not in snake])
        puzzle = snakepath.Puzzle({"grid": ["." * columns] * rows, "snake": snake, "apples": [apple]}, tail=tail)
        routes.append(player.route_to(apple))
        puzzle.replay(routes[-1])
        assert puzzle.after(routes[-1]).snake == player.snake
    return routes


@pytest.mark.parametrize(
    ("rows", "columns", "tail", "length"), [(6, 8, "block", 48), (5, 7, "block", 34), (5, 7, "follow", 35)]
)
def test_it_fills_the_board(rows, columns, tail, length):
    player = snakepath.Player(rows, columns, [(2, 3), (2, 2), (2, 1)], tail=tail)
    play(player, rows, columns, tail)
    assert len(player.snake) == length


def test_the_seed_and_the_effort_decide_the_routes():
    def routes(**options):
        return play(snakepath.Player(12, 12, np.array([[0, 0]]), **options), 12, 12, "block")

    assert routes(seed=3, effort=1) == routes(seed=3, effort=1) != routes(seed=4, effort=1)
    assert routes(effort=0) != routes()


def test_a_copy_plays_by_itself():
    player = snakepath.Player(4, 4, [(0, 0)])
    assert copy.deepcopy(player).route_to(np.array([0, 2])) == copy.copy(player).route_to((0, 2))
    assert player.snake == [(0, 0)]


def test_the_certificate_is_a_cycle_that_ends_with_the_snake():
    certificate = snakepath.Player(2, 2, [(0, 0), (0, 1)]).certificate()
    assert certificate == {"stem": "", "ways": [{"route": "", "cycle": [(1, 0), (1, 1), (0, 1), (0, 0)]}]}


@pytest.mark.parametrize(
    ("apple", "message"), [((0, 1), "on the snake"), ((4, 0), "off the board"), ((-1, 0), "off the"), (3, "row, col")]
)
def test_a_bad_apple_changes_nothing(apple, message):
    player = snakepath.Player(4, 4, [(0, 0), (0, 1)])
    with pytest.raises(ValueError, match=message):
        player.route_to(apple)
    assert player.snake == [(0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((0, 4, [(0, 0)]), {}, "no cells"),
        ((-4, 4, [(0, 0)]), {}, "rows"),
        ((4, 4, (0, 0)), {}, "snake: it is a list"),
        ((4, 4, [(0, 0), (2, 2)]), {}, "not next to"),
        ((4, 4, [(0, 0)]), {"effort": -1}, "effort"),
        ((4, 4, [(0, 0)]), {"tail": "long"}, "follow"),
    ],
)
def test_a_bad_start_is_named(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        snakepath.Player(*arguments, **options)


def test_a_board_gives_its_rules():
    assert snakepath.Player.from_puzzle(snakepath.Puzzle(["1..", "...", "..@"])).guaranteed_length == 9
    ring = ["1..", ".#.", "..@"]
    assert snakepath.Player.from_puzzle(ring).promise(ring) == "fill"


def test_a_pickled_player_goes_on_as_the_first_does():
    board = snakepath.Puzzle(["1@...@", "......", "..##..", "......"], growth=2, no_reverse=True)
    player = snakepath.Player.from_puzzle(board, seed=3)
    board = board.after(player.next_move(board))
    copies = [pickle.loads(pickle.dumps(player)), snakepath.Player.from_json(player.to_json())]
    while board.apples:
        step = player.next_move(board)
        assert [other.next_move(board) for other in copies] == [step, step]
        board = board.after(step)
    assert (len(board.snake), player.left_alone) == (5, [])
    with pytest.raises(ValueError, match="not a saved player"):
        snakepath.Player.from_json("[]")


@pytest.mark.parametrize("effort", [-1, 1001])
def test_an_effort_out_of_range_is_refused(effort):
    with pytest.raises(ValueError, match=r"effort: .* from 0 to 1000"):
        snakepath.Player(4, 4, [(0, 0)], effort=effort)
