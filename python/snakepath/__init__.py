"""The fewest moves for a snake to reach an apple while its body moves out of the way, proven.

>>> import snakepath
>>> snakepath.solve("21.@").route
'RR'
"""

from snakepath._native import (
    Escape,
    Map,
    Outcome,
    Player,
    Position,
    Puzzle,
    __version__,
    certify,
    check,
    distances,
    escape,
    explain,
    first_moves,
    move_arrays,
    moves,
    solve,
    solve_arrays,
    solve_many,
    verify,
)

__all__ = [
    "Escape",
    "Map",
    "Outcome",
    "Player",
    "Position",
    "Puzzle",
    "__version__",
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
