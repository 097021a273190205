#!/usr/bin/env python3
"""A Kattis validator. With no arguments it checks the input on standard input. With the input file, the answer
file and a folder for feedback, it checks the answers and routes on standard input."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import NamedTuple

ACCEPTED, REJECTED = 42, 43
STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


class Judge(NamedTuple):
    format: str
    rows: int
    columns: int
    shortest: int
    longest: int
    apples: int
    # Any of "wrap", "safe" and "all", and "follow" or "block" for another tail rule.
    rules: list[str]


JUDGE = Judge("grid", 15, 15, 3, 9, 1, [])


class Board(NamedTuple):
    size: tuple[int, int]
    free: set[tuple[int, ...]]
    snake: list[tuple[int, ...]]
    apples: set[tuple[int, ...]]


class RejectedError(Exception):
    pass


def require(condition: object, message: str) -> None:
    if not condition:
        raise RejectedError(message)


def take(lines: list[str]) -> str:
    require(lines, "the file ends too soon")
    return lines.pop(0)


def numbers(line: str, *limits: tuple[int, int]) -> tuple[int, ...]:
    require(re.fullmatch(" ".join(["(0|[1-9][0-9]{0,8})"] * len(limits)), line), f"{line!r} is not as it should be")
    values = tuple(map(int, line.split()))
    require(all(limits[at][0] <= value <= limits[at][1] for at, value in enumerate(values)), f"{line!r} is off limits")
    return values


def read_drawing(lines: list[str]) -> Board:
    ground, apple, digits = (".", "A", "0123456789abcdef") if JUDGE.format == "kattis" else (".#", "@", "123456789")
    rows, columns = numbers(take(lines), (1, JUDGE.rows), (1, JUDGE.columns))
    grid = [take(lines) for _ in range(rows)]
    require(all(len(row) == columns for row in grid), "a row is not as long as the header says")
    cells: dict[tuple[int, ...], str] = {(r, c): grid[r][c] for r in range(rows) for c in range(columns)}
    pieces = sorted(symbol for symbol in cells.values() if symbol not in ground + apple)
    length, apples = len(pieces), {cell for cell in cells if cells[cell] == apple}
    require(JUDGE.shortest <= length <= JUDGE.longest, "the snake's length is off limits")
    require(pieces == sorted(digits[:length]), "there should be one of each segment")
    require(1 <= len(apples) <= JUDGE.apples, "the number of apples is off limits")
    place = {symbol: cell for cell, symbol in cells.items()}
    free = {cell for cell in cells if cells[cell] != "#"}
    return Board((rows, columns), free, [place[digit] for digit in digits[:length]], apples)


def read_holedox(lines: list[str]) -> Board:
    limits = (1, JUDGE.rows), (1, JUDGE.columns), (JUDGE.shortest, JUDGE.longest)
    rows, columns, length = numbers(take(lines), *limits)
    snake = [numbers(take(lines), (1, rows), (1, columns)) for _ in range(length)]
    (count,) = numbers(take(lines), (0, rows * columns))
    stones = {numbers(take(lines), (1, rows), (1, columns)) for _ in range(count)}
    cells: set[tuple[int, ...]] = {(r + 1, c + 1) for r in range(rows) for c in range(columns)}
    return Board((rows, columns), cells - stones, snake, {(1, 1)})


def read_boards(text: str) -> list[Board]:
    *lines, rest = text.split("\n")
    require(lines and lines[0] and lines[-1] and not rest, "the file must have no empty line at an end, and end a line")
    if JUDGE.format == "holedox":
        require(lines.pop() == "0 0 0", "the last line must be 0 0 0")
        lines = [line for line in lines if line]
        boards = [read_holedox(lines)]
        while lines:
            boards.append(read_holedox(lines))
    else:
        boards = [read_drawing(lines)]
        require(not lines, "there are lines after the board")
    for board in boards:
        snake = board.snake
        require({*board.apples, *snake} <= board.free and len(set(snake)) == len(snake), "two things share a cell")
        is_whole = all(cell in beside(board, snake[at]).values() for at, cell in enumerate(snake[1:]))
        require(is_whole, "the snake is broken")
    return boards


def beside(board: Board, cell: tuple[int, ...]) -> dict[str, tuple[int, ...]]:
    """The free cell that each move leads to, if it leads to one."""
    (rows, columns), first = board.size, int(JUDGE.format == "holedox")
    cells = {letter: (cell[0] + down, cell[1] + right) for letter, (down, right) in STEPS.items()}
    if "wrap" in JUDGE.rules:
        cells = {step: ((r - first) % rows + first, (c - first) % columns + first) for step, (r, c) in cells.items()}
    return {letter: to for letter, to in cells.items() if to in board.free and to != cell}


def legal_moves(board: Board, snake: list[tuple[int, ...]]) -> dict[str, tuple[int, ...]]:
    blocks_here = JUDGE.format == "holedox" or (JUDGE.format == "kattis" and len(snake) == 2)
    tail_blocks = "block" in JUDGE.rules or (blocks_here and "follow" not in JUDGE.rules)
    in_the_way = snake if tail_blocks else snake[:-1]
    return {letter: cell for letter, cell in beside(board, snake[0]).items() if cell not in in_the_way}


def escapes(board: Board, snake: list[tuple[int, ...]], apples: set[tuple[int, ...]]) -> bool:
    """A snake can move for ever just if its head can come back to a cell, since it can then repeat that loop."""
    walks, seen = [(snake, {snake[0]})], set()
    while walks:
        body, visited = walks.pop()
        if tuple(body) not in seen:
            seen.add(tuple(body))
            cells = set(legal_moves(board, body).values()) - apples
            if cells & visited:
                return True
            walks += [([cell, *body[:-1]], {cell, *visited}) for cell in cells]
    return False


def check_route(board: Board, route: str) -> None:
    snake, apples, has_arrived = board.snake, set(board.apples), board.snake[0] in board.apples
    for number, letter in enumerate(route, 1):
        moves = legal_moves(board, snake)
        require(letter in moves and not has_arrived, f"move {number} is illegal, or comes after the last apple")
        eats = moves[letter] in apples
        apples.discard(moves[letter])
        snake = [moves[letter], *(snake if eats else snake[:-1])]
        has_arrived = eats and not (apples and "all" in JUDGE.rules)
    require(has_arrived, "the route does not reach its goal")
    is_safe = "safe" not in JUDGE.rules or len(snake) == len(board.free) or escapes(board, snake, apples)
    require(is_safe, "the snake has no escape after the route")


def check_output(boards: list[Board], answers: list[str], output: list[str]) -> None:
    before_route = 3 if JUDGE.format == "holedox" else 1
    for case, board in enumerate(boards):
        words = answers[case].split()
        for word in words[:before_route]:
            require(take(output) == word, f"expected {answers[case]!r}, or another route")
        if words[before_route:]:
            route = take(output)
            require(JUDGE.format == "kattis" or len(route) == len(words[-1]), "the route is not as long as it is said")
            check_route(board, route)
    require(not output, "there is more output than was asked for")


def main() -> int:
    given, arguments = sys.stdin.buffer.read().decode("latin-1"), sys.argv[1:]
    try:
        if arguments:
            boards = read_boards(Path(arguments[0]).read_text())
            check_output(boards, Path(arguments[1]).read_text().splitlines(), given.split())
        else:
            read_boards(given)
    except RejectedError as error:
        print(error, file=sys.stderr)
        if arguments:
            Path(arguments[2], "judgemessage.txt").write_text(f"{error}\n")
        return REJECTED
    return ACCEPTED


sys.exit(main())
