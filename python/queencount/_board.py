"""Boards, their squares, and board files."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, cast

from . import _native, _text
from ._errors import InputError
from ._settings import bounded
from ._text import MAX_SHOWN, File, Numbers, Star, inline, listed

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Square: TypeAlias = tuple[int, int]
"""A row and a column, from 0 at the top left."""

SquareLike: TypeAlias = str | tuple[SupportsIndex, SupportsIndex]
"""A `Square`, or its name: "b4" as in chess, or "r5c2" counted from 1 at the top left."""

Squares: TypeAlias = Iterable[SquareLike]
"""Some squares, or a NumPy array of booleans that is true on them."""

Size: TypeAlias = SupportsIndex | tuple[SupportsIndex, SupportsIndex]
Piece: TypeAlias = str
"""A piece's name, or parts that are joined by "+", as in "rook+leaper:1,3"."""

BoardFields: TypeAlias = tuple[
    Square, list[Square], list[Square], str, Piece, list[list[int]] | None
]

_NAME = re.compile(r"r([1-9][0-9]{0,18})c([1-9][0-9]{0,18})|([a-z])([1-9][0-9]{0,18})")


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """A rectangle, cylinder or torus, with its piece, regions, placed queens and blocked squares.

    A board never changes: `dataclasses.replace` makes another. Attacks pass over blocked squares.

    >>> board = Board((3, 4), placed=["b1"], blocked=[(0, 3)])
    >>> board
    Board((3, 4), placed=[(2, 1)], blocked=[(0, 3)])
    >>> print(board)
    . . . #
    . . . .
    . Q . .

    Attributes:
        size: Rows and columns, each up to 10^18. One number is taken as the side of a square.
        placed: The queens that every placement has, in reading order.
        blocked: The squares that no queen may stand on, in reading order. These and the placed
            ones may be given as a NumPy array of booleans.
        torus: Whether opposite edges are joined, so that a diagonal runs on until it closes.
        piece: "queen", "semi-queen", "amazon", "empress" or "rook", and after each "+" one more
            of those, or "king", "knight", "bishop", "nightrider", "leaper:R,S" or "rider:R,S".
            The default is "queen", and with regions "rook+king".
        cylinder: Whether the left and the right edge are joined.
        regions: Each square's region, which holds one queen at most, row by row. Any labels are
            taken, as in ["AAB", "ACB", "CCB"], and are kept as numbers from 0.
    """

    size: tuple[int, int]
    placed: tuple[Square, ...] = ()
    blocked: tuple[Square, ...] = ()
    torus: bool = False
    piece: Piece = "queen"
    cylinder: bool = False
    regions: tuple[tuple[int, ...], ...] | None = None

    def __init__(
        self,
        size: Size,
        *,
        placed: Squares = (),
        blocked: Squares = (),
        torus: bool = False,
        piece: Piece | None = None,
        cylinder: bool = False,
        regions: Iterable[Iterable[Hashable]] | None = None,
    ) -> None:
        if torus and cylinder:
            raise InputError("a board is a torus or a cylinder, and not both")
        fields = vars(self)
        fields.update(size=_size(size), torus=bool(torus), cylinder=bool(cylinder))
        fields["regions"] = None if regions is None else _numbered(regions)
        fields["piece"] = _usual_piece(self) if piece is None else piece
        fields["placed"] = tuple(sorted(set(self._squares(placed))))
        fields["blocked"] = tuple(sorted(set(self._squares(blocked))))
        fields["piece"] = _native.check_board(self)

    @classmethod
    def from_mask(cls, free: ArrayLike) -> Board:
        """Return the board whose free squares are the true, or 1, entries of an array.

        >>> Board.from_mask([[1, 1, 0], [1, 1, 1]])
        Board((2, 3), blocked=[(0, 2)])
        """
        import numpy

        mask = numpy.asarray(free)
        if mask.ndim != 2 or not numpy.isin(mask, (0, 1)).all():
            raise InputError("a mask is a table of 0 and 1, or of booleans, with two dimensions")
        return cls((mask.shape[0], mask.shape[1]), blocked=mask == 0)

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self.size[0]

    @property
    def cols(self) -> int:
        """The number of columns."""
        return self.size[1]

    def square(self, square: SquareLike) -> Square:
        """Return a square of this board as (row, column).

        >>> Board(8).square("b4"), Board(8).square("r5c2")
        ((4, 1), (4, 1))
        """
        rows, cols = self.size
        if not isinstance(square, str):
            row, col = as_pair(square)
        elif not (name := _NAME.fullmatch(square.strip().lower())):
            raise InputError(
                f"{square!r} is not a square: write b4, as in chess, or r5c2, "
                "counted from 1 at the top left"
            )
        elif name[1]:
            row, col = int(name[1]) - 1, int(name[2]) - 1
        else:
            row, col = rows - int(name[4]), ord(name[3]) - ord("a")
        if not (0 <= row < rows and col < cols):
            raise InputError(f"{square!r} is off the {rows}x{cols} board")
        return row, col

    def _squares(self, squares: Squares) -> Iterable[Square]:
        if isinstance(squares, str):
            raise TypeError(f"squares come in a list, as in [{squares!r}]")
        if getattr(squares, "dtype", None) != "bool":
            return map(self.square, squares)
        mask = cast("NDArray[Any]", squares)
        if mask.shape != self.size:
            raise InputError(f"a mask of shape {mask.shape} does not fit a board of {self.size}")
        return map(self.square, zip(*mask.nonzero(), strict=True))

    def attack(self) -> tuple[Square, Square] | None:
        """Return the first two placed queens that attack each other. Every count is then 0."""
        return _native.attack(self)

    def text(self) -> str:
        """Return the grid, which `parse_boards` reads back. It does not hold the variant."""
        return _native.draw_grid(self)

    def svg(self) -> str:
        """Return a picture, for a side of up to 1000."""
        return _native.draw_board(self)

    def _repr_svg_(self) -> str | None:
        return inline(self.svg()) if is_shown(self) else None

    def __str__(self) -> str:
        return self.text().rstrip() if is_shown(self) else repr(self)

    def __repr__(self) -> str:
        words = [str(self.rows if self.rows == self.cols else self.size)]
        words += [f"placed={listed(self.placed)}"] if self.placed else []
        words += [f"blocked={listed(self.blocked)}"] if self.blocked else []
        words += ["torus=True"] if self.torus else []
        words += ["cylinder=True"] if self.cylinder else []
        words += [f"piece={self.piece!r}"] if self.piece != _usual_piece(self) else []
        words += [f"regions={listed(self.regions)}"] if self.regions else []
        return f"Board({', '.join(words)})"


BoardLike: TypeAlias = Board | Size
"""A `Board`, or just the size of a plain one."""


def as_board(board: BoardLike) -> Board:
    return board if isinstance(board, Board) else Board(board)


def as_pair(square: object) -> Square:
    try:
        row, col = cast("tuple[SupportsIndex, SupportsIndex]", square)
    except (TypeError, ValueError):
        raise TypeError(f"a square is a name or a pair (row, column), not {square!r}") from None
    return bounded("a row", row), bounded("a column", col)


def _size(size: object) -> tuple[int, int]:
    if isinstance(size, tuple | list) and len(size) == 2:
        return bounded("the number of rows", size[0]), bounded("the number of columns", size[1])
    if getattr(size, "ndim", None) == 2:
        raise TypeError("an array is no size: Board.from_mask makes a board of its free squares")
    if hasattr(size, "__index__"):
        side = bounded("the side", size)
        return side, side
    raise TypeError(f"a board's size is a side or a pair (rows, columns), not {size!r}")


def _numbered(regions: Iterable[Iterable[Hashable]]) -> tuple[tuple[int, ...], ...]:
    if isinstance(regions, str):
        raise TypeError('regions come row by row, as in ["AAB", "ACB", "CCB"]')
    numbers: dict[Hashable, int] = {}
    return tuple(tuple(numbers.setdefault(label, len(numbers)) for label in row) for row in regions)


def _usual_piece(board: Board) -> Piece:
    return "queen" if board.regions is None else "rook+king"


def is_shown(board: Board) -> bool:
    return 0 < min(board.size) <= max(board.size) <= MAX_SHOWN


def from_fields(fields: BoardFields) -> Board:
    size, placed, blocked, surface, piece, regions = fields
    return Board(
        size,
        placed=placed,
        blocked=blocked,
        torus=surface == "torus",
        piece=piece,
        cylinder=surface == "cylinder",
        regions=regions,
    )


def parse_boards(
    text: str, *, star: Star | None = None, numbers: Numbers | None = None, regions: bool = False
) -> list[Board]:
    r"""Read one board or more from text: grids, FEN, facts, lists or a CSPLib .param file.

    >>> parse_boards("Q..\n..#")
    [Board((2, 3), placed=[(0, 0)], blocked=[(1, 2)])]

    Args:
        text: What a board file holds.
        star: What `*` stands for in a grid. The default is a blocked square.
        numbers: What bare numbers mean, as `--as` says on the command line.
        regions: Whether each cell names its region, as `--regions` says.
    """
    each = _text.parse(lambda data: _native.read_boards(data, star, numbers, regions), text)
    return [from_fields(fields) for fields in each]


def read_boards(
    file: File, *, star: Star | None = None, numbers: Numbers | None = None, regions: bool = False
) -> list[Board]:
    """Read the boards in a file, as `parse_boards` does in text."""
    each = _text.read(lambda data: _native.read_boards(data, star, numbers, regions), file)
    return [from_fields(fields) for fields in each]
