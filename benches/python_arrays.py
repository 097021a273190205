"""`solve_arrays` beside a loop over `Puzzle` and `first_moves`, on positions from games of classic Snake.

python benches/python_arrays.py
"""

import random
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

import snakepath

SIDE = 10
OBSERVATIONS = 100_000
# A learner's games end early, so its snakes are seldom longer than this.
LONGEST = 40
ROUNDS = 3
# The loop has no limit on work, so the batch must not stop at its default one.
NO_LIMIT = 10**9
GRID = ["." * SIDE] * SIDE
CELLS = [(row, column) for row in range(SIDE) for column in range(SIDE)]
NAMES = ("up", "right", "down", "left")

Array = NDArray[np.int64]


def observe() -> tuple[Array, Array, Array]:
    """Each position of games in which the snake takes the shortest route, until it is trapped or long."""
    rng = random.Random(1)
    bodies, lengths, apples = np.full((OBSERVATIONS, SIDE * SIDE, 2), -1), list[int](), []
    snake = [(5, 2), (5, 1), (5, 0)]
    while len(lengths) < OBSERVATIONS:
        apple = rng.choice([cell for cell in CELLS if cell not in snake])
        puzzle = snakepath.Puzzle({"grid": GRID, "snake": snake, "apples": [apple]})
        route = snakepath.solve(puzzle).route or ""
        for move in route[: OBSERVATIONS - len(lengths)]:
            bodies[len(lengths), : len(snake)] = snake
            lengths.append(len(snake))
            apples.append(apple)
            puzzle = puzzle.after(move)
            snake = puzzle.snake
        if not route or len(snake) > LONGEST:
            snake = [(5, 2), (5, 1), (5, 0)]
    return bodies, np.array(lengths), np.array(apples)


def in_a_loop(bodies: Array, lengths: Array, apples: Array, safe: bool) -> list[list[int]]:
    distances = []
    for body, length, apple in zip(bodies, lengths.tolist(), apples.tolist(), strict=True):
        board = {"grid": GRID, "snake": body[:length].tolist(), "apples": [apple], "safe": safe}
        outcomes = snakepath.first_moves(snakepath.Puzzle(board))
        distances.append([(outcomes[name].moves or -1) if name in outcomes else -1 for name in NAMES])
    return distances


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    arrays = observe()
    print("| `safe` | `solve_arrays` | The loop | Ratio |\n|---|---|---|---|")
    for safe in False, True:
        at_once = partial(snakepath.solve_arrays, (SIDE, SIDE), *arrays, safe=safe, node_limit=NO_LIMIT)
        loop = partial(in_a_loop, *arrays, safe)
        assert at_once()[0].tolist() == loop()
        ours, theirs = map(min, zip(*([seconds(at_once), seconds(loop)] for _ in range(ROUNDS)), strict=True))
        print(f"| {'on' if safe else 'off'} | {ours:.3f} s | {theirs:.2f} s | {theirs / ours:.1f}× |")


if __name__ == "__main__":
    main()
