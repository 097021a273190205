import pickle

import numpy as np
import pytest

import snakepath


def test_goals_are_keywords_and_fields():
    assert snakepath.solve("1@.@", goal="all").route == "RRR"
    assert snakepath.solve(["1.", "23"], targets="tail").route == "RD"
    assert snakepath.solve("1...", targets=np.array([[0, 3], [0, 2]])).moves == 2
    board = {"grid": ["....", "...."], "snake": [(0, 0)], "apples": [(0, 3), (0, 1)]}
    assert snakepath.solve({**board, "goal": "in-order"}).moves == 5
    assert snakepath.solve(board, goal="in-order").moves == 5
    assert snakepath.solve(snakepath.Puzzle(board), goal="in-order").moves == 5
    assert snakepath.solve(board, goal="all").moves == 3

    puzzle = snakepath.Puzzle("21@.", targets=[(0, 3), "tail"])
    assert (puzzle.goal, puzzle.targets, puzzle.meals("RR")) == ("target", [(0, 0), (0, 3)], [1])


def test_a_pickle_keeps_the_goal_in_mid_game():
    puzzle = snakepath.Puzzle(["1..", "..."], apples=[(0, 1), (0, 1), (0, 0)], goal="in-order").after("R")
    restored = pickle.loads(pickle.dumps(puzzle))
    assert restored == puzzle
    assert (restored.apples, snakepath.solve(restored).moves) == ([(0, 1), (0, 0)], 3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": "every"}, "in-order"),
        ({"goal": "target"}, "needs targets"),
        ({"targets": (0, 1)}, "list of"),
        ({"targets": "head"}, "tail"),
        ({"targets": [(-1, 0)]}, "both from 0"),
        ({"apples": (0, 1)}, "list of"),
    ],
)
def test_a_bad_goal_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        snakepath.solve("1.@", **options)
