"""What is to be counted."""

from dataclasses import dataclass
from typing import Literal, SupportsIndex, TypeAlias

from ._board import Board, BoardFields, BoardLike, as_board, from_fields
from ._errors import InputError
from ._settings import whole

AnyNumber: TypeAlias = Literal["all", "total"]
Queens: TypeAlias = SupportsIndex | AnyNumber | None
Turn: TypeAlias = Literal["half-turn", "quarter-turn"]
ProblemFields: TypeAlias = tuple[BoardFields, str, bool, Turn | None]


@dataclass(frozen=True)
class Problem:
    """What a plan, a tally or a heat map is of.

    Attributes:
        board: The board.
        k: The number of queens, or "all" or "total" for every number.
        unique: Whether placements that a symmetry of the board maps onto each other count once.
        symmetric: The turn that must map each placement onto itself, if any.
    """

    board: Board
    k: int | AnyNumber
    unique: bool = False
    symmetric: Turn | None = None


def as_problem(
    board: BoardLike, k: Queens, unique: bool = False, symmetric: Turn | None = None
) -> Problem:
    board = as_board(board)
    if k is None:
        k = min(board.size)
    elif not isinstance(k, str):
        k = whole("k", k)
    elif k not in ("all", "total"):
        raise InputError(f'k is a number, "all" or "total", not {k!r}')
    return Problem(board, k, bool(unique), symmetric)


def problem_from_fields(fields: ProblemFields) -> Problem:
    board, k, unique, symmetric = fields
    queens: Queens = "all" if k == "all" else "total" if k == "total" else int(k)
    return as_problem(from_fields(board), queens, unique, symmetric)
