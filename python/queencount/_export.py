"""Instances for other solvers."""

from __future__ import annotations

import io
import os
from typing import TYPE_CHECKING, Literal, TypeAlias, overload

from . import _native
from ._board import BoardLike
from ._options import BoardOptions, with_options
from ._problem import Queens, Turn, as_problem
from ._text import File

if TYPE_CHECKING:
    from typing_extensions import Unpack

Format: TypeAlias = Literal["cnf", "mzn"]


@overload
def export(
    board: BoardLike,
    k: Queens = None,
    *,
    format: Format = "cnf",
    symmetric: Turn | None = None,
    maximal: bool = False,
    file: None = None,
    **options: Unpack[BoardOptions],
) -> str: ...
@overload
def export(
    board: BoardLike,
    k: Queens = None,
    *,
    format: Format = "cnf",
    symmetric: Turn | None = None,
    maximal: bool = False,
    file: File,
    **options: Unpack[BoardOptions],
) -> None: ...
def export(
    board: BoardLike,
    k: Queens = None,
    *,
    format: Format = "cnf",
    symmetric: Turn | None = None,
    maximal: bool = False,
    file: File | None = None,
    **options: Unpack[BoardOptions],
) -> str | None:
    """Return an instance with exactly one model for each placement, or stream it to a `file`.

    The `format` is "cnf" for DIMACS, where the square (r, c) is variable r * columns + c + 1, or
    "mzn" for MiniZinc. The other arguments are `count`'s.

    >>> export((1, 2)).splitlines()[-3:]
    ['p cnf 2 2', '-1 -2 0', '1 2 0']
    """
    problem = as_problem(with_options(board, options), k, symmetric=symmetric, maximal=maximal)
    instance = _native.Export(problem, format)
    if file is None:
        text = io.BytesIO()
        instance.write(text.write)
        return text.getvalue().decode()
    with open(os.fspath(file), "wb") as stream:
        instance.write(stream.write)
    return None
