"""Queens on a board."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from . import _native, _text
from ._board import Board, BoardLike, Square, SquareLike, as_board, as_pair, is_shown
from ._errors import InputError
from ._problem import Problem
from ._text import File, Numbers, Star, inline, listed

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


@dataclass(frozen=True, init=False, repr=False, slots=True)
class Placement(Sequence[Square]):
    """Queens on a board: a sequence of (row, column), in reading order.

    Two placements are equal if their queens are. Those that you make may hold an attack.

    >>> placement = Placement(["a1", "c2", "d4"], 4)
    >>> list(placement)
    [(0, 3), (2, 2), (3, 0)]
    >>> placement.attack()
    ((0, 3), (3, 0))

    Attributes:
        queens: Their squares. The board's placed queens are always among them.
        board: It sets the rules. The default is the least plain square that holds the queens.
    """

    queens: tuple[Square, ...]
    board: Board = field(compare=False)

    def __init__(self, queens: Iterable[SquareLike], board: BoardLike | None = None) -> None:
        if board is None:
            queens = list(queens)
            if any(isinstance(queen, str) for queen in queens):
                raise InputError("squares have names only on a board: give one")
            board = max((max(as_pair(queen)) + 1 for queen in queens), default=0)
        board = as_board(board)
        squares = sorted(board._squares(queens))
        for one, other in pairwise(squares):
            if one == other:
                raise InputError(f"{one} is given twice")
        self._set(replace(board, placed=(*board.placed, *squares)).placed, board)

    def _set(self, queens: tuple[Square, ...], board: Board) -> None:
        object.__setattr__(self, "queens", queens)
        object.__setattr__(self, "board", board)

    @classmethod
    def from_columns(
        cls, columns: Iterable[SupportsIndex | None], board: BoardLike | None = None
    ) -> Placement:
        """Make a placement from each row's column, from 0, or None for an empty row.

        >>> Placement.from_columns([1, 3, 0, 2]).is_valid()
        True
        """
        return cls([(row, col) for row, col in enumerate(columns) if col is not None], board)

    def attack(self) -> tuple[Square, Square] | None:
        """Return the first two queens that attack each other, by the board's piece and surface."""
        return self._on_board().attack()

    def is_valid(self) -> bool:
        """Tell whether no queen attacks another."""
        return self.attack() is None

    def text(self) -> str:
        """Return the grid, which `parse_placements` reads back."""
        return self._on_board().text()

    def svg(self) -> str:
        """Return a picture, for a side of up to 1000."""
        return _native.draw_placements(Problem(self.board, len(self)), [self.queens], None)

    def _on_board(self) -> Board:
        return replace(self.board, placed=self.queens)

    def _repr_svg_(self) -> str | None:
        return inline(self.svg()) if is_shown(self.board) else None

    def __str__(self) -> str:
        return self.text().rstrip() if is_shown(self.board) else repr(self)

    def __repr__(self) -> str:
        return f"Placement({listed(self.queens)}, {self.board!r})"

    def __len__(self) -> int:
        return len(self.queens)

    def __iter__(self) -> Iterator[Square]:
        return iter(self.queens)

    @overload
    def __getitem__(self, index: int) -> Square: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Square, ...]: ...
    def __getitem__(self, index: int | slice) -> Square | tuple[Square, ...]:
        return self.queens[index]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return as_array(self.queens, (len(self), 2), "int64" if dtype is None else dtype, copy)


def as_array(
    numbers: object, shape: tuple[int, int], dtype: DTypeLike, copy: bool | None
) -> NDArray[Any]:
    import numpy

    if copy is False:
        raise ValueError("an array of this is always a copy")
    return numpy.array(numbers, dtype).reshape(shape)


def found(board: Board, queens: tuple[Square, ...]) -> Placement:
    """Wrap what the library has found, which needs no checks."""
    placement = object.__new__(Placement)
    placement._set(queens, board)
    return placement


def parse_placements(
    text: str,
    board: BoardLike | None = None,
    *,
    star: Star | None = None,
    numbers: Numbers | None = None,
) -> list[Placement]:
    r"""Read placements from text, in any notation that `queencount check` takes.

    What the reader has to assume, it says in a warning.

    >>> [each.is_valid() for each in parse_placements("2 4 1 3\n1 2 3 4")]
    [True, False]

    Args:
        text: Grids, lines of columns from 1, JSON, FEN, chess squares or a solver's output.
        board: The board that they all stand on, as for `Placement`.
        star: What `*` stands for in a grid. The default is a queen, unless the grid has a Q.
        numbers: What bare numbers mean, as `--as` says on the command line.
    """
    each = _text.parse(_native.read_placements, text, star, numbers)
    return [Placement(queens, board) for queens in each]


def read_placements(
    file: File,
    board: BoardLike | None = None,
    *,
    star: Star | None = None,
    numbers: Numbers | None = None,
) -> list[Placement]:
    """Read the placements in a file, as `parse_placements` does in text."""
    each = _text.read(_native.read_placements, file, star, numbers)
    return [Placement(queens, board) for queens in each]
