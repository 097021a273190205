import pickle
import subprocess
import sys

import pytest

import snakepath


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("2.@1", "pass wrap=True"),
        ("1 3\n0#A", 'format="kattis"'),
        ({"snake": [[0, 0]], "apples": []}, "need map="),
    ],
)
def test_advice_names_keywords_and_no_flags(board, words):
    with pytest.raises(ValueError, match=words) as raised:
        snakepath.solve(board)
    assert "--" not in str(raised.value)


def test_a_snake_remembers_its_full_health_through_moves_and_pickles():
    moved = pickle.loads(pickle.dumps(snakepath.Puzzle("1..@", health=150).after("R").after("R")))
    assert moved.after("R").health == 150


def test_threads_share_one_memory_limit_and_change_no_answer():
    boards = [{"grid": ["." * 500] * 500, "snake": [[0, 0]], "apples": [[499, 499]]}] * 16
    for threads in (1, 16):
        outcomes = snakepath.solve_many(boards, threads=threads, memory_limit=32 << 20)
        assert [outcome.moves for outcome in outcomes] == [998] * 16


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_threads_that_cannot_start_are_done_without():
    program = """
import resource, snakepath
resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))
print(sum(outcome.moves for outcome in snakepath.solve_many(["1.@"] * 500, threads=500)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "1000"


def test_numbers_past_any_range_are_bad_input_and_infinite_time_is_no_limit():
    board = {"grid": [".."], "snake": [[0, 0]], "apples": [[0, 1]]}
    with pytest.raises(ValueError, match="health"):
        snakepath.solve(board, health=10**400)
    with pytest.raises(ValueError, match=r"too large|out of range"):
        snakepath.solve({**board, "health": 10**400})
    assert snakepath.solve(board, time_limit=float("inf")).moves == 1
    with pytest.raises(ValueError, match="time_limit"):
        snakepath.solve(board, time_limit=float("nan"))
