import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import NotRequired, Self, Unpack

__all__ = [
    "Escape",
    "Map",
    "Outcome",
    "Player",
    "Position",
    "Puzzle",
    "__version__",
    "_outcome_v1",
    "_outcome_v2",
    "_player_v1",
    "_puzzle_v1",
    "_puzzle_v2",
    "_puzzle_v3",
    "certify",
    "check",
    "distances",
    "escape",
    "explain",
    "first_moves",
    "move_arrays",
    "moves",
    "solve",
    "solve_arrays",
    "solve_many",
    "verify",
]
__version__: str

@type_check_only
class _Array(Protocol):
    def tolist(self) -> Any: ...

_Cell: TypeAlias = tuple[int, int]
_Point: TypeAlias = Mapping[str, int]
_Ending: TypeAlias = Literal["loss", "draw", "win"]
_Move: TypeAlias = Literal["up", "right", "down", "left"]
_Moves: TypeAlias = str | SupportsIndex | Iterable[str | SupportsIndex]
_Model: TypeAlias = Literal["still", "cautious", "territory"]
_Goal: TypeAlias = Literal["nearest", "target", "all", "in-order"]
_Status: TypeAlias = Literal["optimal", "unreachable", "feasible", "unknown"]
_Board: TypeAlias = Puzzle | Position | str | bytes | Mapping[str, Any] | Sequence[str] | _Array

@type_check_only
class _SharedRules(TypedDict, total=False):
    tail: Literal["follow", "block"] | None
    growth: int | None
    no_reverse: bool | None
    wrap: bool | None
    safe: bool | None
    opens: Iterable[Sequence[int]] | _Array | None
    damage: Iterable[Sequence[int]] | _Array | None

@type_check_only
class _Rules(_SharedRules, total=False):
    format: Literal["grid", "holedox", "kattis", "json", "battlesnake"] | None
    map: Map | None
    cautious: bool | None
    snake: str | None
    last_move: Literal["up", "right", "down", "left"] | None
    health: int | None
    apples: Iterable[Sequence[int]] | _Array | None
    goal: _Goal | None
    targets: Iterable[Sequence[int] | _Point | Literal["tail"]] | _Point | Literal["tail"] | _Array | None

@type_check_only
class _Limits(TypedDict, total=False):
    engine: Literal["auto", "bfs", "dfs"] | None
    time_limit: float | None
    node_limit: int | None
    memory_limit: int | None

@type_check_only
class _ArrayOptions(_SharedRules, _Limits, total=False):
    health: ArrayLike | None
    walls: ArrayLike | None
    releases: ArrayLike | None
    mask: ArrayLike | None
    threads: int | None

@type_check_only
class _Options(_Rules, _Limits): ...

@type_check_only
class _SolveOptions(_Options, total=False):
    opponents: _Model | None
    stats: bool | None

@type_check_only
class _MovesOptions(_SolveOptions, total=False):
    horizon: int | None
    distances: bool | None

@type_check_only
class _ExplainOptions(_SolveOptions, total=False):
    traces: bool | None

@type_check_only
class _Verified(TypedDict):
    status: Literal["optimal", "unreachable"]
    moves: int | None

@type_check_only
class _Judgement(TypedDict):
    verdict: Literal["optimal", "longer", "illegal", "incomplete", "unsafe", "safety_undecided", "length_undecided"]
    moves: int
    number: NotRequired[int]
    move: NotRequired[_Move]
    fault: NotRequired[str]
    stop: NotRequired[str]
    best: NotRequired[dict[str, Any]]

@type_check_only
class _Count(TypedDict):
    min: int
    max: int | None

@type_check_only
class _ModelFacts(TypedDict):
    escape: bool | None
    escape_after_replies: bool | None
    apple: _Count | None
    cells_first: int | None
    cells_lost: int | None

@type_check_only
class _Lookahead(TypedDict):
    ending: _Ending | None
    turns: int
    score: int

@type_check_only
class _MoveFacts(TypedDict):
    escape: bool | None
    lives: _Count | None
    apple: _Count | None
    safe_apple: _Count | None
    cells: int | None
    head_to_head: Literal["lose", "tie", "win"] | None
    model: _ModelFacts
    lookahead: _Lookahead | None

@type_check_only
class _Turn(TypedDict, total=False):
    turn: int | None
    snake: str | None
    warnings: list[str]

@type_check_only
class _Rank(TypedDict):
    move: _Move
    why: str | None

@type_check_only
class _MovesResult(_Turn):
    id: str | None
    move: _Move | None
    decided: bool
    opponents: _Model
    moves: dict[_Move, _MoveFacts]
    ranking: list[_Rank]
    distances: NotRequired[list[list[int | None]] | None]
    nodes: int
    seconds: float

_Stage: TypeAlias = Literal["empty", "walls", "waiting", "exact", "health", "safe"]

@type_check_only
class _Answer(TypedDict):
    status: _Status
    moves: int | None
    lower_bound: int | None

@type_check_only
class _StageAnswer(_Answer):
    stage: _Stage
    label: str
    adds: int | None

@type_check_only
class _Reason(TypedDict):
    stage: _Stage
    kind: str
    sentence: str
    cells: list[list[int]]
    route: str | None
    cell: NotRequired[list[int]]
    moves: NotRequired[int]
    release: NotRequired[int]
    arrival: NotRequired[int]
    within: NotRequired[int | None]
    number: NotRequired[int]

@type_check_only
class _Mistake(TypedDict):
    kind: Literal["rules_out", "strays", "illegal", "unsafe"]
    number: int
    cell: list[int]
    sentence: str

@type_check_only
class _Claim(_Answer):
    shortcut: Literal["body-as-walls", "one-visit", "no-revisit", "other-tail"]
    route: str | None
    right: bool | None
    mistake: _Mistake | None
    visits: NotRequired[list[list[int]]]
    cut_short: NotRequired[bool]

@type_check_only
class _Report(_Answer, _Turn):
    id: str | None
    route: str | None
    escape: NotRequired[dict[str, str] | None]
    move: NotRequired[_Move | None]
    nodes: int
    seconds: float

@type_check_only
class _Certified(_Report):
    certificate: str | None
    uncertified: str | None

@type_check_only
class _Explanation(_Report):
    sentence: str
    stages: list[_StageAnswer]
    reasons: list[_Reason]
    shortcuts: list[_Claim]

@type_check_only
class _Opponent(TypedDict):
    body: list[_Cell]
    health: int | None
    squad: int | None
    vacated: int

@final
class Map:
    def __new__(cls, text: str | bytes) -> Self: ...
    @staticmethod
    def read(path: str | os.PathLike[str]) -> Map: ...

@final
class Puzzle:
    def __new__(cls, board: _Board, **rules: Unpack[_Rules]) -> Self: ...
    @property
    def id(self) -> str | None: ...
    @property
    def grid(self) -> list[str]: ...
    @property
    def snake(self) -> list[_Cell]: ...
    @property
    def apples(self) -> list[_Cell]: ...
    @property
    def goal(self) -> _Goal: ...
    @property
    def targets(self) -> list[_Cell]: ...
    @property
    def health(self) -> int | None: ...
    @property
    def full_health(self) -> int | None: ...
    @property
    def opens(self) -> list[tuple[int, int, int]]: ...
    @property
    def damage(self) -> list[tuple[int, int, int]]: ...
    @property
    def fade(self) -> int: ...
    @property
    def tail(self) -> Literal["follow", "block"]: ...
    @property
    def growth(self) -> int: ...
    @property
    def no_reverse(self) -> bool: ...
    @property
    def last_move(self) -> Literal["up", "right", "down", "left"] | None: ...
    @property
    def wrap(self) -> bool: ...
    @property
    def safe(self) -> bool: ...
    @property
    def battlesnake(self) -> bool: ...
    @property
    def opponents(self) -> list[_Opponent]: ...
    @property
    def modes(self) -> list[str]: ...
    def after(self, moves: _Moves) -> Puzzle: ...
    def replay(self, route: _Moves, escape: Escape | None = None) -> None: ...
    def meals(self, moves: _Moves) -> list[int]: ...
    def to_json(self) -> str: ...
    def to_svg(self, outcome: Outcome | None = None) -> str: ...
    def _repr_svg_(self) -> str | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Position:
    def __new__(cls, board: _Board, **rules: Unpack[_Rules]) -> Self: ...
    @property
    def snake(self) -> list[_Cell]: ...
    @property
    def apples(self) -> list[_Cell]: ...
    @property
    def health(self) -> int | None: ...
    @property
    def opponents(self) -> list[_Opponent]: ...
    @property
    def ending(self) -> _Ending | None: ...
    def legal_moves(self) -> list[_Move]: ...
    def turn_moves(self) -> list[list[_Move]]: ...
    def make_move(self, step: str | SupportsIndex, /) -> bool: ...
    def make_turn(self, moves: _Moves) -> _Ending | None: ...
    def take_back(self) -> _Move | None: ...
    def score(self) -> int | None: ...
    def to_puzzle(self) -> Puzzle: ...
    def __copy__(self) -> Position: ...
    def __deepcopy__(self, _memo: object, /) -> Position: ...

@final
class Escape:
    def __new__(cls, stem: _Moves, cycle: _Moves) -> Self: ...
    @property
    def stem(self) -> str: ...
    @property
    def cycle(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Outcome:
    @property
    def id(self) -> str | None: ...
    @property
    def status(self) -> _Status: ...
    @property
    def moves(self) -> int | None: ...
    @property
    def route(self) -> str | None: ...
    @property
    def lower_bound(self) -> int | None: ...
    @property
    def escape(self) -> Escape | None: ...
    @property
    def move(self) -> _Move | None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def seconds(self) -> float: ...
    @property
    def turn(self) -> int | None: ...
    @property
    def snake(self) -> str | None: ...
    @property
    def warnings(self) -> list[str]: ...
    def __eq__(self, other: object, /) -> bool: ...

@type_check_only
class _Way(TypedDict):
    route: str
    cycle: list[tuple[int, int]]

@type_check_only
class _Certificate(TypedDict):
    stem: str
    ways: list[_Way]

@final
class Player:
    def __new__(
        cls,
        rows: int,
        columns: int,
        snake: Sequence[Sequence[int]] | ArrayLike,
        *,
        seed: int = 0,
        effort: int | None = None,
        tail: Literal["follow", "block"] | None = None,
        steady_apple: bool = False,
    ) -> Self: ...
    @staticmethod
    def from_puzzle(
        puzzle: _Board, *, seed: int = 0, effort: int | None = None, steady_apple: bool = False
    ) -> Player: ...
    @staticmethod
    def from_json(text: str) -> Player: ...
    def to_json(self) -> str: ...
    def next_move(self, board: _Board) -> _Move | None: ...
    def promise(self, board: _Board) -> Literal["fill", "alive", "best-effort"]: ...
    @property
    def left_alone(self) -> list[tuple[int, int]]: ...
    @property
    def snake(self) -> list[tuple[int, int]]: ...
    @property
    def guaranteed_length(self) -> int: ...
    def route_to(self, apple: Sequence[int] | ArrayLike) -> str: ...
    def certificate(self) -> _Certificate: ...
    def __copy__(self) -> Player: ...
    def __deepcopy__(self, _memo: object, /) -> Player: ...

def solve(board: _Board, **options: Unpack[_SolveOptions]) -> Outcome: ...
def solve_many(
    boards: Iterable[_Board] | str | bytes, *, threads: int | None = None, **options: Unpack[_SolveOptions]
) -> list[Outcome]: ...
def solve_arrays(
    grid: tuple[int, int] | Map | Sequence[str] | ArrayLike,
    bodies: ArrayLike,
    lengths: ArrayLike,
    apples: ArrayLike,
    **options: Unpack[_ArrayOptions],
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]: ...
def move_arrays(
    grid: tuple[int, int] | Map | Sequence[str] | ArrayLike,
    bodies: ArrayLike,
    lengths: ArrayLike,
    apples: ArrayLike,
    **options: Unpack[_ArrayOptions],
) -> NDArray[np.int32]: ...
def first_moves(board: _Board, **options: Unpack[_SolveOptions]) -> dict[_Move, Outcome]: ...
def moves(board: _Board, **options: Unpack[_MovesOptions]) -> _MovesResult: ...
def explain(board: _Board, **options: Unpack[_ExplainOptions]) -> _Explanation: ...
def certify(board: _Board, **options: Unpack[_SolveOptions]) -> _Certified: ...
def verify(board: _Board, certificate: str, **options: Unpack[_SolveOptions]) -> _Verified: ...
def check(board: _Board, route: _Moves, **options: Unpack[_Options]) -> _Judgement: ...
def escape(board: _Board, **options: Unpack[_Options]) -> Escape | None: ...
def distances(board: _Board, **options: Unpack[_Options]) -> list[list[int | None]]: ...
def _puzzle_v1(json: str, id: str | None, is_request: bool) -> Puzzle: ...
def _puzzle_v2(
    json: str, id: str | None, is_request: bool, battlesnake: bool, turn: tuple[Any, ...] | None
) -> Puzzle: ...
def _puzzle_v3(
    json: str, id: str | None, is_request: bool, battlesnake: bool, turn: tuple[Any, ...] | None
) -> Puzzle: ...
def _outcome_v1(fields: tuple[Any, ...]) -> Outcome: ...
def _outcome_v2(fields: tuple[Any, ...], turn: tuple[Any, ...]) -> Outcome: ...
def _player_v1(json: str) -> Player: ...
