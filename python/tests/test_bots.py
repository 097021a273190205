import http.client
import json
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import snakepath

HERE = Path(__file__).parent
REQUEST = json.loads((HERE.parents[1] / "examples" / "boards" / "request.json").read_text())
NAMES = ["up", "right", "down", "left"]
TWO_SNAKES = {"grid": (1, 3), "bodies": [[[0, 0], [9, 9]], [[0, 1], [0, 0]]], "lengths": [1, 2], "apples": [[0, 2]] * 2}


def facts(board, **options):
    return {name: value for name, value in snakepath.moves(board, **options).items() if name != "seconds"}


def test_moves_takes_any_board():
    assert snakepath.moves(REQUEST)["move"] == "left"
    assert snakepath.moves(REQUEST, opponents="still")["move"] == "up"
    assert snakepath.moves(REQUEST, snake="rival")["snake"] == "rival"
    assert facts(snakepath.Puzzle(REQUEST), cautious=True) == facts(REQUEST, opponents="cautious")
    assert snakepath.moves("321..", health=9)["moves"]["right"]["lives"] == {"min": 2, "max": 2}
    assert snakepath.moves("21@\n...", health=9, horizon=200)["moves"]["right"]["lives"] == {"min": 100, "max": 100}
    assert snakepath.solve(REQUEST, opponents="territory").moves == 9


def test_an_outcome_names_the_turn_and_its_doubts():
    outcome = snakepath.solve({**REQUEST, "game": {}})
    for copy in outcome, pickle.loads(pickle.dumps(outcome)):
        assert (copy.turn, copy.snake, len(copy.warnings)) == (12, "me", 1)


def test_distances_are_a_map():
    assert snakepath.distances("21.\n.#.") == [[1, 0, 1], [2, None, 2]]


@pytest.mark.parametrize("board", ["21..", "21@.", {"grid": ["...."], "snake": [(0, 1), (0, 0)]}])
def test_apples_are_a_keyword(board):
    assert snakepath.solve(board, apples=np.array([[0, 3]])).route == "RR"


def test_every_field_of_a_puzzle_can_be_read():
    puzzle = snakepath.Puzzle((HERE.parents[1] / "examples" / "boards" / "rules.json").read_text(), tail="block")
    names = ["grid", "snake", "apples", "tail", "wrap", "opens", "health", "full_health", "damage", "safe"]
    fields = {name: getattr(puzzle, name) for name in [*names, "battlesnake", "id"]}
    assert snakepath.Puzzle(fields) == puzzle
    assert [snake["body"] for snake in snakepath.Puzzle(REQUEST).opponents] == [[(3, 4), (2, 4), (2, 3), (2, 2)]]


def test_integers_are_moves():
    puzzle = snakepath.Puzzle("....\n321@")
    assert puzzle.after(np.int8(0)) == puzzle.after("up")
    assert puzzle.after(np.array([0, 1])) == puzzle.after([0, "right"]) == puzzle.after("UR")
    puzzle.replay([], snakepath.Escape([], [0, 3, 2, 1]))
    with pytest.raises(ValueError, match="0 is up"):
        puzzle.after(-1)
    with pytest.raises(TypeError, match="float"):
        puzzle.after(1.0)


def test_pickles_of_version_2_keep_the_opponents_and_the_engines_tail():
    puzzle, outcome = pickle.loads((HERE / "version-2.pickle").read_bytes())
    for copy in puzzle, pickle.loads(pickle.dumps(snakepath.Puzzle(REQUEST))):
        assert facts(copy) == facts(REQUEST)
        assert copy.after("UUU").snake == [(1, 3), (2, 3), (3, 3), (3, 3)]
    assert (outcome.route, outcome.turn, outcome.snake) == ("UUU", 12, "me")


def random_snakes(count, side, longest):
    rng = random.Random(1)
    bodies, lengths, apples = np.full((count, longest, 2), 99), [], []
    cells = [(row, column) for row in range(side) for column in range(side)]
    for padded in bodies:
        body = [rng.choice(cells)]
        for _ in range(rng.randrange(longest)):
            row, column = body[-1]
            onward = [cell for cell in cells if abs(cell[0] - row) + abs(cell[1] - column) == 1 and cell not in body]
            body += rng.sample(onward, min(1, len(onward)))
        padded[: len(body)] = body
        lengths.append(len(body))
        apples.append(rng.choice([cell for cell in cells if cell not in body]))
    return bodies, np.array(lengths), np.array(apples)


@pytest.mark.parametrize("safe", [False, True])
def test_arrays_agree_with_one_call_for_each(safe):
    bodies, lengths, apples = random_snakes(600, 5, 14)
    distances, safety = snakepath.solve_arrays((5, 5), bodies, lengths, apples, safe=safe, health=7)
    for body, length, apple, distance, is_safe in zip(bodies, lengths, apples, distances, safety, strict=True):
        board = {"grid": ["....."] * 5, "snake": body[:length], "apples": [apple], "health": 7}
        outcomes, moves = snakepath.first_moves(board, safe=safe), snakepath.moves(board)["moves"]
        assert list(distance) == [(outcomes[name].moves or -1) if name in outcomes else -1 for name in NAMES]
        assert list(is_safe) == [name in moves and (moves[name]["escape"] or not safe) for name in NAMES]


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", ">i4", "int32", "uint32", "uint64"])
def test_arrays_of_any_integers_and_layout(dtype):
    bodies, lengths, apples = random_snakes(20, 5, 6)
    expected = snakepath.solve_arrays((5, 5), bodies, lengths, apples)
    padded_apples = np.stack([np.full_like(apples, -1), apples], axis=1)
    given = snakepath.solve_arrays(np.zeros((5, 5)), np.asfortranarray(bodies, dtype), list(lengths), padded_apples)
    assert np.array_equal(given, expected)


def test_no_snakes_give_empty_arrays():
    distances, safety = snakepath.solve_arrays((5, 5), np.zeros((0, 3, 2), int), [], np.zeros((0, 2), int))
    assert distances.shape == safety.shape == (0, 4)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"lengths": [1]}, r"lengths: the shape must be \(2,\)"),
        ({"bodies": [[[0.5, 0]], [[0, 0]]]}, "bodies: the array must hold integers"),
        ({"walls": np.zeros((2, 3))}, r"walls: the shape must be \(2, 1, 3\)"),
    ],
)
def test_bad_arrays_name_the_place(change, words):
    with pytest.raises(ValueError, match=words):
        snakepath.solve_arrays(**{**TWO_SNAKES, **change})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"lengths": [1, 3]}, "snake 1: its length, 3, is not from 1 to 2"),
        ({"apples": [[0, 2], [0, 9]]}, "snake 1: the apple is off the board"),
        ({"walls": [[[0, 0, 0]], [[1, 0, 0]]]}, "snake 1: segment 2 is on a wall"),
        ({"health": [5, 0]}, "snake 1: "),
    ],
)
def test_an_invalid_snake_is_marked_and_the_rest_are_answered(change, words):
    with pytest.warns(RuntimeWarning, match=words):
        assert snakepath.solve_arrays(**{**TWO_SNAKES, **change})[0].tolist() == [[-1, 2, -1, -1], [-3] * 4]
    with pytest.warns(RuntimeWarning, match=words):
        assert snakepath.move_arrays(**{**TWO_SNAKES, **change}).tolist() == [1, -3]
    assert snakepath.move_arrays(**{**TWO_SNAKES, **change}, mask=[True, False]).tolist() == [1, -1]


def test_each_snake_has_its_own_walls_and_timed_cells():
    bodies, lengths, apples = random_snakes(300, 5, 8)
    rng = np.random.default_rng(1)
    walls, releases = rng.random((300, 5, 5)) < 0.2, rng.integers(-6, 6, (300, 5, 5))
    for number, (body, length) in enumerate(zip(bodies, lengths, strict=True)):
        walls[number][tuple(np.vstack([body[:length], apples[number]]).T)] = False
    arrays = {"grid": (5, 5), "bodies": bodies, "lengths": lengths, "apples": apples, "releases": releases}
    distances, moves = snakepath.solve_arrays(**arrays, walls=walls)[0], snakepath.move_arrays(**arrays, walls=walls)
    for number, times in enumerate(releases):
        board = {"grid": walls[number], "snake": bodies[number, : lengths[number]], "apples": [apples[number]]}
        board["opens"] = [(*cell, times[tuple(cell)]) for cell in np.argwhere(times > 0)]
        outcomes = snakepath.first_moves(board)
        assert list(distances[number]) == [(outcomes[name].moves or -1) if name in outcomes else -1 for name in NAMES]
        assert [*NAMES, None][moves[number]] == snakepath.moves(board)["move"]


def test_any_array_gives_what_its_copy_gives():
    records = np.zeros(3, dtype=[("flag", "u1"), ("body", "i4", (2, 2)), ("health", "i8"), ("length", "i2")])
    records["body"], records["health"], records["length"] = [[0, 1], [0, 0]], [2, 4, 9], 2
    apples = np.broadcast_to(np.array([0, 5], dtype=">i4"), (3, 2))
    for step in 1, -1:
        fields = [records[name][::step] for name in ("body", "length", "health")]
        for bodies, lengths, health in fields, [field.copy() for field in fields]:
            distance, _ = snakepath.solve_arrays((1, 6), bodies, lengths, apples, health=health)
            assert distance[::step, 1].tolist() == [-1, 4, 4]


def test_a_batch_gives_every_result_or_the_error():
    boards = [snakepath.Puzzle("1@")] * 300 + ["no board"]
    for _ in range(500):
        with pytest.raises(ValueError, match=r"boards\[300\]"):
            snakepath.solve_many(boards, threads=2)


def test_the_manuals_bot_plays_over_http():
    manual = (HERE.parents[1] / "docs" / "bots.md").read_text()
    code = re.search(r"### A whole bot.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    assert len(code.splitlines()) < 30
    with subprocess.Popen([sys.executable, "-c", code, "0"], stdout=subprocess.PIPE, text=True) as bot:
        try:
            connection = http.client.HTTPConnection("127.0.0.1", int(bot.stdout.readline().split()[1]), timeout=30)

            def ask(method, path, body=None):
                connection.request(method, path, body)
                return json.load(connection.getresponse())

            assert ask("GET", "/") == {"apiversion": "1"}
            answers = [ask("POST", path, json.dumps(REQUEST)) for path in ("/start", "/move", "/end")]
            assert answers == [{}, {"move": "left"}, {}]
        finally:
            bot.kill()


def test_a_pickle_keeps_the_opponents_health():
    request = json.loads(json.dumps(REQUEST))
    request["board"]["snakes"][1]["health"] = 2
    request["board"]["food"] = []
    puzzle = pickle.loads(pickle.dumps(snakepath.Puzzle(request)))
    ahead = snakepath.moves(puzzle)["moves"]["left"]["lookahead"]
    assert (ahead["ending"], ahead["turns"]) == ("win", 2)


def test_a_pickle_keeps_caution_and_fading():
    cautious, fading = pickle.loads((HERE / "version-3.pickle").read_bytes())
    assert snakepath.solve(cautious).moves == snakepath.solve(REQUEST, opponents="cautious").moves == 5
    board = {"grid": ["...."], "snake": [[0, 0]], "apples": [[0, 3]], "health": 5, "damage": [[0, 2, 9]]}
    assert fading == snakepath.Puzzle({**board, "fade": 9})
    assert (fading.fade, snakepath.solve(fading).moves, snakepath.solve(board).moves) == (9, 3, None)


def test_check_gives_the_verdict_on_a_route():
    verdicts = [snakepath.check("....\n21.@", route)["verdict"] for route in ("RR", "URRD", "U", ["down"])]
    assert verdicts == ["optimal", "longer", "incomplete", "illegal"]
    assert snakepath.check(REQUEST, "UUU", cautious=True)["verdict"] == "illegal"


def test_nothing_drops_the_opponents():
    def verdicts(board):
        return snakepath.moves(board)["moves"]

    puzzle = snakepath.Puzzle(REQUEST)
    fields = {name: getattr(puzzle, name) for name in ["grid", "snake", "apples", "health", "opponents", "battlesnake"]}
    for board in puzzle.to_json(), fields, snakepath.Position(REQUEST):
        assert verdicts(board) == verdicts(REQUEST)
        assert snakepath.solve(board).move == "left"
    moved = pickle.loads(pickle.dumps(puzzle.after("up")))
    assert moved.opponents == [{**puzzle.opponents[0], "vacated": 1}]
    assert snakepath.solve(moved).moves == snakepath.solve(puzzle).moves - 1
    assert verdicts(moved.to_json()) == verdicts(moved)


def test_a_position_makes_turns_and_takes_them_back():
    position = snakepath.Position(REQUEST)
    before = position.to_puzzle(), position.score()
    assert position.make_turn(["up", "left"]) == position.ending == "loss"
    assert (position.legal_moves(), position.score()) == ([], -1_000_000)
    assert position.take_back() == "up"
    assert position.make_turn([3, 3]) is None
    assert (position.snake[0], position.opponents[0]["body"][0]) == ((4, 2), (3, 3))
    assert snakepath.solve(position).turn == 13
    with pytest.raises(ValueError, match="a move for each snake"):
        position.make_turn("up")
    position.take_back()
    assert (position.to_puzzle(), position.score()) == before


def test_a_target_may_be_a_point_of_the_request():
    food = REQUEST["board"]["food"][0]
    assert snakepath.Puzzle(REQUEST, targets=food).targets == [(REQUEST["board"]["height"] - 1 - food["y"], food["x"])]
    assert snakepath.solve(REQUEST, targets=[food]).moves == snakepath.solve(REQUEST).moves


def test_the_manuals_learner_imitates_the_moves():
    manual = (HERE.parents[1] / "docs" / "python.md").read_text()
    code = re.search(r"### Imitation learning.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    assert len(code.splitlines()) < 30
    names = {}
    exec(code, names)
    assert names["agreement"] > 0.6
