"""Where the queens stand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeVar, overload

from . import _native
from ._board import BoardLike, SquareLike, is_shown
from ._errors import InputError
from ._options import BoardOptions, with_options
from ._placement import as_array
from ._problem import Problem, Queens, as_problem
from ._settings import Callback, bounded, counter, fresh_or, watch

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Unpack

T = TypeVar("T")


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


@dataclass(frozen=True, repr=False)
class ApproximateHeatMap:
    """For each square, an estimate of the share of placements with a queen on it. From `heatmap`.

    Index it by a square, or iterate over its rows. `numpy.asarray` gives the shares.

    Attributes:
        problem: What the placements are of.
        samples: How many were drawn. It is 0 only if there is none, and every share is then 0.
        rows: The shares, for one row of the board after another.
        errors: Their standard errors, likewise. About 95% of the true shares lie within two.
    """

    problem: Problem
    samples: int
    rows: tuple[tuple[float, ...], ...]
    errors: tuple[tuple[float, ...], ...]

    @property
    def error(self) -> float:
        """The largest standard error of any square."""
        return max((error for row in self.errors for error in row), default=0.0)

    def svg(self) -> str:
        """Return a picture, for a side of up to 1000."""
        rows = zip(self.rows, self.errors, strict=True)
        shares = [share for row in rows for share in zip(*row, strict=True)]
        return _native.draw_approximate_heat_map(self.problem, shares)

    def _repr_svg_(self) -> str | None:
        return self.svg() if is_shown(self.problem.board) else None

    def __repr__(self) -> str:
        board, k = self.problem.board, self.problem.k
        return f"<ApproximateHeatMap of {board!r}, k={k!r}, +- {self.error:.2g}>"

    def __getitem__(self, square: SquareLike) -> float:
        row, col = self.problem.board.square(square)
        return self.rows[row][col]

    def __iter__(self) -> Iterator[tuple[float, ...]]:
        return iter(self.rows)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        dtype = "float64" if dtype is None else dtype
        return as_array(self.rows, self.problem.board.size, dtype, copy)


@overload
def heatmap(
    board: BoardLike,
    k: Queens = None,
    *,
    approximate: Literal[False] = False,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
    **options: Unpack[BoardOptions],
) -> HeatMap: ...
@overload
def heatmap(
    board: BoardLike,
    k: Queens = None,
    *,
    approximate: Literal[True],
    count: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
    **options: Unpack[BoardOptions],
) -> ApproximateHeatMap: ...
def heatmap(
    board: BoardLike,
    k: Queens = None,
    *,
    approximate: bool = False,
    count: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
    **options: Unpack[BoardOptions],
) -> HeatMap | ApproximateHeatMap:
    """Count, for each square, the placements with a queen on it.

    With `approximate`, estimate each square's share of them from `count` random ones, which reaches
    far larger boards. The default is as many as a few seconds give. One `seed` gives one map; the
    default is a fresh seed. The other arguments are those of the function `count`.

    >>> heat = heatmap(8)
    >>> heat.count, heat["a1"], heat[0, 3]
    (92, 4, 18)
    >>> heat = heatmap(30, approximate=True, count=1000, seed=1)
    >>> round(sum(heat.rows[0]), 6), heat.error < 0.01
    (1.0, True)
    """
    problem = as_problem(with_options(board, options), k)
    settings = counter(threads, memory), watch(timeout, progress)
    if approximate:
        wanted = None if count is None else bounded("count", count)
        drawn, shares, errors = _native.approximate_heat_map(
            problem, wanted, fresh_or(seed), *settings
        )
        return ApproximateHeatMap(problem, drawn, by_row(problem, shares), by_row(problem, errors))
    if count is not None or seed is not None:
        raise InputError("count and seed need approximate=True")
    total, heats = _native.heat_map(problem, *settings)
    return HeatMap(problem, total, by_row(problem, heats))


def by_row(problem: Problem, cells: Sequence[T]) -> tuple[tuple[T, ...], ...]:
    rows, cols = problem.board.size
    return tuple(tuple(cells[row * cols : (row + 1) * cols]) for row in range(rows))
