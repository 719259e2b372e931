"""What is to be counted."""

from dataclasses import dataclass
from typing import Literal, SupportsIndex, TypeAlias

from ._board import Board, BoardFields, BoardLike, as_board, from_fields
from ._errors import InputError
from ._settings import whole

AnyNumber: TypeAlias = Literal["all", "total"]
Extreme: TypeAlias = Literal["max", "min"]
Queens: TypeAlias = SupportsIndex | AnyNumber | Extreme | None
Turn: TypeAlias = Literal["half-turn", "quarter-turn"]
ProblemFields: TypeAlias = tuple[BoardFields, str, bool, Turn | None, bool]

_WORDS: dict[str, AnyNumber | Extreme] = {
    "all": "all",
    "total": "total",
    "max": "max",
    "min": "min",
}


@dataclass(frozen=True)
class Problem:
    """What a plan, a tally or a heat map is of.

    Attributes:
        board: The board.
        k: The number of queens, "all" or "total" for every number, or "max" or "min".
        unique: Whether placements that a symmetry of the board maps onto each other count once.
        symmetric: The turn that must map each placement onto itself, if any.
        maximal: Whether each placement must leave no free square unattacked.
    """

    board: Board
    k: int | AnyNumber | Extreme
    unique: bool = False
    symmetric: Turn | None = None
    maximal: bool = False


def as_problem(
    board: BoardLike,
    k: Queens,
    unique: bool = False,
    symmetric: Turn | None = None,
    maximal: bool = False,
) -> Problem:
    board = as_board(board)
    if k is None:
        k = min(board.size)
    elif not isinstance(k, str):
        k = whole("k", k)
    elif k not in _WORDS:
        raise InputError(f'k is a number, "all", "total", "max" or "min", not {k!r}')
    return Problem(board, k, bool(unique), symmetric, bool(maximal))


def problem_from_fields(fields: ProblemFields) -> Problem:
    board, k, unique, symmetric, maximal = fields
    return as_problem(from_fields(board), _WORDS.get(k) or int(k), unique, symmetric, maximal)
