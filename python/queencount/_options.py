"""The command line's options for a board, as the keywords of any function that takes one."""

from collections.abc import Hashable, Iterable
from dataclasses import asdict
from typing import Any, TypedDict

from ._board import Board, BoardLike, Piece, Squares, as_board


class BoardOptions(TypedDict, total=False):
    """Each is as in `Board`, but `block` and `place` add to the squares that a board has."""

    block: Squares
    place: Squares
    torus: bool
    cylinder: bool
    piece: Piece
    regions: Iterable[Iterable[Hashable]]


def with_options(given: BoardLike, options: BoardOptions) -> Board:
    board = as_board(given)
    if not options:
        return board
    if unknown := options.keys() - BoardOptions.__optional_keys__:
        known = ", ".join(sorted(BoardOptions.__optional_keys__))
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}; a board's are {known}")
    # A bare size names no piece, which regions then choose.
    fields: dict[str, Any] = asdict(board) if board is given else {"size": board.size}
    fields.update(options)
    fields["blocked"] = (*board.blocked, *board._squares(fields.pop("block", ())))
    fields["placed"] = (*board.placed, *board._squares(fields.pop("place", ())))
    return Board(**fields)
