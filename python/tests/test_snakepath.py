import collections
import concurrent.futures
import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import snakepath

BOARDS = Path(__file__).parents[2] / "examples" / "boards"
TEXT = (BOARDS / "sample.txt").read_text()
NATIVE = {"grid": ["##...", "...#.", "...#.", "...#."], "snake": [[1, 2], [2, 2], [2, 1], [2, 0]], "apples": [[1, 4]]}
REQUEST = json.loads((BOARDS / "request.json").read_text())
# Far too hard for dfs.
HARD = ["@" + ">" * 58 + "1" + "." * 10] + ["#" * 60 + "." * 10] * 9


def with_grid(grid):
    return {**NATIVE, "grid": grid}


@pytest.mark.parametrize(
    "board",
    [
        TEXT,
        TEXT.encode("utf-16"),
        TEXT.split()[2:],
        np.array([list(row) for row in TEXT.split()[2:]]),
        NATIVE,
        json.dumps(NATIVE),
        collections.ChainMap({"snake": collections.deque(map(tuple, NATIVE["snake"])), "apples": {(1, 4)}}, NATIVE),
        {**NATIVE, "snake": np.array(NATIVE["snake"]), "apples": [(np.int8(1), 4.0)], "wrap": np.False_},
        with_grid(np.array(NATIVE["grid"])),
        with_grid(np.array([[cell == "#" for cell in row] for row in NATIVE["grid"]])),
        with_grid(np.array([[cell == "#" for cell in row] for row in NATIVE["grid"]], dtype=np.float32)),
        snakepath.Puzzle(TEXT),
    ],
)
def test_every_form_of_a_board_is_the_same_puzzle(board):
    assert snakepath.Puzzle(board) == snakepath.Puzzle(NATIVE)
    outcome = snakepath.solve(board)
    assert (outcome.status, outcome.moves, outcome.route, outcome.lower_bound) == ("optimal", 4, "URRD", 4)
    assert (outcome.id, outcome.escape, outcome.move, outcome.nodes) == (None, None, "up", 0)


def test_a_dict_with_every_field_means_what_its_text_does():
    board = {**json.loads((BOARDS / "rules.json").read_text()), "tail": "block"}
    assert snakepath.Puzzle(board) == snakepath.Puzzle(json.dumps(board))
    with pytest.raises(ValueError, match="missing field `apples`"):
        snakepath.Puzzle({"grid": ["."], "snake": [[0, 0]]})


def test_numpy_is_not_needed():
    program = "import sys; sys.modules['numpy'] = None; import snakepath; print(snakepath.solve(['1.@']).moves)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "2"


@pytest.mark.parametrize("make", [str, snakepath.Puzzle])
@pytest.mark.parametrize(
    ("board", "rules", "moves"),
    [
        ("@21", {"tail": "block"}, None),
        ("@.321", {"wrap": True}, 1),
        ("...\n41.\n32@", {"safe": True, "engine": "bfs"}, 4),
        ("21.@", {"health": 1}, None),
        (".1@", {"opens": [(0, 2, 4)], "health": None}, 5),
        ("21.@\n....", {"health": 10, "damage": np.array([[0, 2, 14]])}, 4),
    ],
)
def test_every_rule_is_a_keyword(make, board, rules, moves):
    assert snakepath.solve(make(board), **rules).moves == moves


def test_a_request_always_gets_a_move():
    assert snakepath.solve(REQUEST, safe=True).move == snakepath.moves(REQUEST, safe=True)["move"] == "left"
    assert snakepath.solve(REQUEST, cautious=True).moves == 5
    assert snakepath.solve_many(json.dumps(REQUEST), cautious=True)[0].moves == 5
    starved = snakepath.solve({**REQUEST, "board": {**REQUEST["board"], "food": None}})
    assert starved.status == "unreachable"
    assert starved.move in snakepath.first_moves(REQUEST)


def test_boards_share_a_map(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n")
    shared = pickle.loads(pickle.dumps(snakepath.Map.read(tmp_path / "a.map")))
    assert snakepath.solve({"snake": [[0, 0]], "apples": [[0, 2]]}, map=shared).moves == 4


@pytest.mark.parametrize("limit", [{"time_limit": 0.01}, {"node_limit": 10}, {"memory_limit": 100}])
def test_a_limit_leaves_bounds(limit):
    outcome = snakepath.solve(HARD, engine="dfs", **limit)
    assert (outcome.status, outcome.moves) == ("unknown", None)
    assert outcome.lower_bound <= snakepath.solve(HARD).moves


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        ("1.2@", {}, "line 1, column 3: segment 2 is not next to the head"),
        ({**NATIVE, "warp": True}, {}, "did you mean `wrap`"),
        ({**NATIVE, "snake": [[9, 10**30]]}, {}, "too large"),
        ({**NATIVE, "snake": [[True, 2]]}, {}, "whole number"),
        ({**NATIVE, "apples": [[-1, 2]]}, {}, "off the board"),
        (with_grid(np.full((4, 5), 2)), {}, "neither 0"),
        (TEXT, {"tail": "chase"}, "follow, block"),
        (TEXT, {"time_limit": -1}, "time_limit"),
        (TEXT, {"opens": [[9, 9, 1]]}, "off the board"),
        (TEXT, {"engine": "dfs", "safe": True}, "dfs"),
        (snakepath.Puzzle(REQUEST), {"snake": "me"}, "needs the request"),
    ],
)
def test_bad_input_raises_the_commands_message(board, options, words):
    with pytest.raises(ValueError, match=words):
        snakepath.solve(board, **options)


def test_wrong_kinds_of_argument_are_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(ValueError, match="Circular"):
        snakepath.solve({**NATIVE, "snake": loop})
    with pytest.raises(TypeError, match="warp"):
        snakepath.solve(TEXT, warp=True)
    with pytest.raises(TypeError, match="int"):
        snakepath.solve(7)


def test_many_boards_come_back_in_order():
    boards = ["1" + "." * gap + "@" for gap in range(200)]
    assert [outcome.moves for outcome in snakepath.solve_many(iter(boards))] == list(range(1, 201))
    assert snakepath.solve_many(TEXT * 2, threads=1) == [snakepath.solve(TEXT)] * 2
    assert snakepath.solve_many([]) == []
    with pytest.raises(ValueError, match=r"boards\[3\]: .*no apple"):
        snakepath.solve_many([*boards[:3], "1..", *boards])


def test_what_a_bot_needs():
    puzzle = snakepath.Puzzle("....\n321@")
    assert {move: outcome.moves for move, outcome in snakepath.first_moves(puzzle).items()} == {"up": 3, "right": 1}
    assert puzzle.after("right").snake == [(1, 3), (1, 2), (1, 1), (1, 0)]
    puzzle.replay("", snakepath.escape(puzzle))
    assert snakepath.escape("321.@") is None
    with pytest.raises(ValueError, match="move 1 hits the snake's own body"):
        puzzle.replay("L")


def test_solving_releases_the_gil():
    solving = threading.Thread(target=snakepath.solve, args=(HARD,), kwargs={"engine": "dfs", "time_limit": 1})
    solving.start()
    turns = 0
    while solving.is_alive():
        solving.join(0.001)
        turns += 1
    assert turns > 5


@pytest.mark.skipif(sys.platform == "win32", reason="needs a timer signal")
@pytest.mark.parametrize(("solve", "board"), [(snakepath.solve, HARD), (snakepath.solve_many, [HARD] * 4)])
def test_ctrl_c_stops_a_solve(solve, board):
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        solve(board, engine="dfs")
    signal.signal(signal.SIGALRM, before)


def test_puzzles_and_outcomes_cross_processes():
    puzzles = [snakepath.Puzzle((BOARDS / name).read_text()) for name in ["rules.json", "request.json", "holedox.txt"]]
    assert pickle.loads(pickle.dumps(puzzles)) == puzzles
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(snakepath.solve, puzzles)) == snakepath.solve_many(puzzles)


def test_pickles_of_version_1_open():
    puzzle, outcome = pickle.loads((Path(__file__).parent / "version-1.pickle").read_bytes())
    assert puzzle == snakepath.Puzzle((BOARDS / "rules.json").read_text())
    assert (outcome.id, outcome.status, outcome.moves) == ("every rule", "optimal", snakepath.solve(puzzle).moves)
    snakepath.Puzzle(puzzle, damage=[]).replay(outcome.route, outcome.escape)


def test_a_puzzle_shows_as_a_picture():
    puzzle = snakepath.Puzzle(TEXT)
    assert puzzle._repr_svg_().startswith("<svg")
    assert "<animate" in puzzle.to_svg(snakepath.solve(puzzle))
    assert snakepath.Puzzle("1" + "." * 2000 + "@")._repr_svg_() is None
