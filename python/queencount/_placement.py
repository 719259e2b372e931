"""Queens on a board."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import InitVar, dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar, Literal, SupportsIndex, overload

from . import _native, _text
from ._board import (
    Board,
    BoardLike,
    Piece,
    Square,
    SquareLike,
    as_board,
    as_pair,
    from_fields,
    is_shown,
)
from ._errors import InputError
from ._problem import Problem, Queens, as_problem
from ._settings import whole
from ._text import File, Numbers, Star, inline, listed

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


@dataclass(frozen=True)
class Verdict:
    """What is wrong with a placement, if anything. It is true if nothing is.

    It prints as `queencount check` does.

    Attributes:
        kind: "valid", or the first fault of these: two queens "attack" each other; the number of
            "queens" is not k; one stands on a "blocked" square; a placed one is "missing"; a free
            square is "unattacked", though it is to be maximal.
        squares: The two queens of an attack, or the square that is blocked, missing or unattacked.
    """

    kind: Literal["valid", "attack", "queens", "blocked", "missing", "unattacked"]
    squares: tuple[Square, ...]
    text: InitVar[str]
    _text: ClassVar[str]

    def __post_init__(self, text: str) -> None:
        # A field would become a column in a table of results.
        vars(self).update(_text=text)

    def __bool__(self) -> bool:
        return self.kind == "valid"

    def __str__(self) -> str:
        return self._text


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
        queens: Their squares. One that you make has the board's placed queens among them.
        board: It sets the rules. The default is the least plain square that holds the queens.
        k: How many queens it must have to be valid, or None for any number.
        maximal: Whether it must leave no free square unattacked to be valid.
    """

    queens: tuple[Square, ...]
    board: Board = field(compare=False)
    k: int | None = field(compare=False)
    maximal: bool = field(compare=False)

    def __init__(
        self,
        queens: Iterable[SquareLike],
        board: BoardLike | None = None,
        k: SupportsIndex | None = None,
        *,
        maximal: bool = False,
    ) -> None:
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
        queens = replace(board, placed=(*board.placed, *squares)).placed
        self._set(queens, board, None if k is None else whole("k", k), bool(maximal))

    def _set(self, queens: tuple[Square, ...], board: Board, k: int | None, maximal: bool) -> None:
        object.__setattr__(self, "queens", queens)
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "k", k)
        object.__setattr__(self, "maximal", maximal)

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

    def check(self) -> Verdict:
        """Judge it by its board and its k.

        >>> print(Placement(["a1", "c2"], 3, k=3).check())
        invalid queens 2
        """
        problem = Problem(self.board, "all" if self.k is None else self.k, maximal=self.maximal)
        kind, squares, text = _native.check(problem, self.queens)
        return Verdict(kind, tuple(squares), text)

    def is_valid(self) -> bool:
        """Tell whether `check` finds nothing wrong."""
        return bool(self.check())

    def text(self) -> str:
        """Return the grid, which `parse_placements` reads back."""
        return self._on_board().text()

    def svg(self) -> str:
        """Return a picture, for a side of up to 1000."""
        return _native.draw_placements(Problem(self.board, len(self)), [self.queens], None)

    def _on_board(self) -> Board:
        blocked = set(self.board.blocked).difference(self.queens)
        return replace(self.board, placed=self.queens, blocked=tuple(blocked))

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


def found(
    board: Board, queens: tuple[Square, ...], k: int | None = None, maximal: bool = False
) -> Placement:
    """Wrap what the library has found, which needs no checks."""
    placement = object.__new__(Placement)
    placement._set(queens, board, k, maximal)
    return placement


def _reader(
    board: BoardLike | None,
    k: Queens,
    star: Star | None,
    numbers: Numbers | None,
    piece: Piece | None = None,
    surface: str | None = None,
    maximal: bool = False,
) -> Callable[[bytes], list[Placement]]:
    given = None if board is None else as_board(board)
    goal = given, None if k is None else str(as_problem(0, k).k), piece, surface, maximal

    def read(data: bytes) -> list[Placement]:
        placements: list[Placement] = []
        for queens, wanted, fields in _native.read_placements(data, star, numbers, goal):
            own = placements[-1].board if fields is None else from_fields(fields)
            placements.append(found(own, queens, wanted, maximal))
        return placements

    return read


def parse_placements(
    text: str,
    board: BoardLike | None = None,
    k: Queens = None,
    *,
    star: Star | None = None,
    numbers: Numbers | None = None,
) -> list[Placement]:
    r"""Read placements from text, in any notation that `queencount check` takes.

    Unless told otherwise, each is meant to be a solution: n queens on n x n. That settles what
    numbers mean, and which placements are valid.

    >>> [each.is_valid() for each in parse_placements("2 4 1 3\n1 2 3 4\n0 4 1 3")]
    [True, False, False]

    Args:
        text: Grids, lines of columns, JSON, FEN, chess squares or a solver's output.
        board: The board that they all stand on. The default is the one that each shows.
        k: How many queens each must have, or "all" or "max". The default is the shorter side.
        star: What `*` stands for in a grid. The default is a queen, unless the grid has a Q.
        numbers: What bare numbers mean, as `--as` says on the command line.
    """
    return _text.parse(_reader(board, k, star, numbers), text)


def read_placements(
    file: File,
    board: BoardLike | None = None,
    k: Queens = None,
    *,
    star: Star | None = None,
    numbers: Numbers | None = None,
) -> list[Placement]:
    """Read the placements in a file, as `parse_placements` does in text."""
    return _text.read(_reader(board, k, star, numbers), file)


def check(
    source: str | os.PathLike[str],
    board: BoardLike | None = None,
    k: Queens = None,
    *,
    maximal: bool = False,
    piece: Piece | None = None,
    torus: bool = False,
    cylinder: bool = False,
    star: Star | None = None,
    numbers: Numbers | None = None,
) -> list[Verdict]:
    """Judge each placement in a text, or in the file that a `Path` names.

    The arguments are those of `parse_placements` and of `Board`, and `maximal` is `count`'s.

    >>> [str(verdict) for verdict in check("2 0 1 3")]
    ['invalid r2c1 r3c2']
    >>> all(check("1 3 5 0 0", k=3, torus=True))
    True
    >>> print(*check("1 0 0", k="all", maximal=True))
    invalid unattacked r2c3
    """
    if torus and cylinder:
        raise InputError("a board is a torus or a cylinder, and not both")
    surface = "torus" if torus else "cylinder" if cylinder else None
    reader = _reader(board, k, star, numbers, piece, surface, bool(maximal))
    read = _text.parse(reader, source) if isinstance(source, str) else _text.read(reader, source)
    return [placement.check() for placement in read]
