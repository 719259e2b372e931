"""Where the queens stand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._board import BoardLike, SquareLike, is_shown
from ._placement import as_array
from ._problem import Problem, Queens, as_problem
from ._settings import Callback, counter, watch

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


@dataclass(frozen=True, repr=False)
class HeatMap:
    """For each square, the number of placements that have a queen on it. From `heatmap`.

    Index it by a square, or iterate over its rows. `numpy.asarray` gives int64 if every number
    fits, and Python's own integers otherwise.

    Attributes:
        problem: What the placements are of.
        count: The number of all placements.
        rows: The numbers, for one row of the board after another.
    """

    problem: Problem
    count: int
    rows: tuple[tuple[int, ...], ...]

    def svg(self) -> str:
        """Return a picture, for a side of up to 1000."""
        heats = [heat for row in self.rows for heat in row]
        return _native.draw_heat_map(self.problem, self.count, heats)

    def _repr_svg_(self) -> str | None:
        return self.svg() if is_shown(self.problem.board) else None

    def __repr__(self) -> str:
        return f"<HeatMap of {self.problem.board!r}, k={self.problem.k!r}>"

    def __getitem__(self, square: SquareLike) -> int:
        row, col = self.problem.board.square(square)
        return self.rows[row][col]

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return iter(self.rows)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if dtype is None:
            fits = all(max(row, default=0) < 2**63 for row in self.rows)
            dtype = "int64" if fits else object
        return as_array(self.rows, self.problem.board.size, dtype, copy)


def heatmap(
    board: BoardLike,
    k: Queens = None,
    *,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> HeatMap:
    """Count, for each square, the placements with a queen on it. The arguments are `count`'s.

    >>> heat = heatmap(8)
    >>> heat.count, heat["a1"], heat[0, 3]
    (92, 4, 18)
    """
    problem = as_problem(board, k)
    count, heats = _native.heat_map(problem, counter(threads, memory), watch(timeout, progress))
    rows, cols = problem.board.size
    by_row = (tuple(heats[row * cols : (row + 1) * cols]) for row in range(rows))
    return HeatMap(problem, count, tuple(by_row))
