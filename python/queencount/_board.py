"""Boards, their squares, and board files."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, SupportsIndex, TypeAlias, cast

from . import _native, _text
from ._errors import InputError
from ._settings import bounded
from ._text import MAX_SHOWN, File, Numbers, Star, inline, listed

Square: TypeAlias = tuple[int, int]
"""A row and a column, from 0 at the top left."""

SquareLike: TypeAlias = str | tuple[SupportsIndex, SupportsIndex]
"""A `Square`, or its name: "b4" as in chess, or "r5c2" counted from 1 at the top left."""

Size: TypeAlias = SupportsIndex | tuple[SupportsIndex, SupportsIndex]
Piece: TypeAlias = Literal["queen", "semi-queen", "amazon", "superqueen"]
BoardFields: TypeAlias = tuple[Square, list[Square], list[Square], bool, Piece]

_NAME = re.compile(r"r([1-9][0-9]{0,18})c([1-9][0-9]{0,18})|([a-z])([1-9][0-9]{0,18})")


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """A rectangle or a torus, with its piece, placed queens and blocked squares.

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
        blocked: The squares that no queen may stand on, in reading order.
        torus: Whether opposite edges are joined, so that a diagonal runs on until it closes.
        piece: "queen"; "semi-queen", who lacks the falling diagonal; or "amazon", who also
            attacks as a knight, and is also called "superqueen".
    """

    size: tuple[int, int]
    placed: tuple[Square, ...] = ()
    blocked: tuple[Square, ...] = ()
    torus: bool = False
    piece: Piece = "queen"

    def __init__(
        self,
        size: Size,
        *,
        placed: Iterable[SquareLike] = (),
        blocked: Iterable[SquareLike] = (),
        torus: bool = False,
        piece: Piece = "queen",
    ) -> None:
        fields = vars(self)
        fields.update(size=_size(size), torus=bool(torus), piece=piece)
        fields["placed"] = tuple(sorted(set(self._squares(placed))))
        fields["blocked"] = tuple(sorted(set(self._squares(blocked))))
        fields["piece"] = _native.check_board(self)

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

    def _squares(self, squares: Iterable[SquareLike]) -> Iterable[Square]:
        if isinstance(squares, str):
            raise TypeError(f"squares come in a list, as in [{squares!r}]")
        return map(self.square, squares)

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
        words += [f"piece={self.piece!r}"] if self.piece != "queen" else []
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
    if hasattr(size, "__index__"):
        side = bounded("the side", size)
        return side, side
    raise TypeError(f"a board's size is a side or a pair (rows, columns), not {size!r}")


def is_shown(board: Board) -> bool:
    return 0 < min(board.size) <= max(board.size) <= MAX_SHOWN


def from_fields(fields: BoardFields) -> Board:
    size, placed, blocked, torus, piece = fields
    return Board(size, placed=placed, blocked=blocked, torus=torus, piece=piece)


def parse_boards(
    text: str, *, star: Star | None = None, numbers: Numbers | None = None
) -> list[Board]:
    r"""Read one board or more from text: grids, FEN, facts, lists or a CSPLib .param file.

    What the reader has to assume, it says in a warning.

    >>> parse_boards("Q..\n..#")
    [Board((2, 3), placed=[(0, 0)], blocked=[(1, 2)])]

    Args:
        text: What a board file holds.
        star: What `*` stands for in a grid. The default is a blocked square.
        numbers: What bare numbers mean, as `--as` says on the command line.
    """
    return [from_fields(each) for each in _text.parse(_native.read_boards, text, star, numbers)]


def read_boards(
    file: File, *, star: Star | None = None, numbers: Numbers | None = None
) -> list[Board]:
    """Read the boards in a file, as `parse_boards` does in text."""
    return [from_fields(each) for each in _text.read(_native.read_boards, file, star, numbers)]
