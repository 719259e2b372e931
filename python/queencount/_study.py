"""The placements themselves: listed, found and drawn at random. And estimates of their number."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import InitVar, dataclass
from functools import partial
from typing import TYPE_CHECKING, ClassVar, SupportsIndex

from . import _native
from ._board import BoardLike, is_shown
from ._options import BoardOptions, with_options
from ._placement import Placement, found
from ._problem import Problem, Queens, Turn, as_problem
from ._settings import Callback, bounded, counter, fresh_or, watch
from ._text import MAX_SHOWN, inline, listed

if TYPE_CHECKING:
    from typing_extensions import Unpack


def placements(
    board: BoardLike,
    k: Queens = None,
    *,
    unique: bool = False,
    symmetric: Turn | None = None,
    maximal: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
    **options: Unpack[BoardOptions],
) -> Iterator[Placement]:
    """Iterate over the placements that `count` counts, which has the same arguments.

    They are found as they are asked for, in the order of `queencount list`. With `unique`, the
    first of each class stands for it. After a KeyboardInterrupt the iterator can go on.

    >>> for placement in placements(4):
    ...     print(list(placement))
    [(0, 1), (1, 3), (2, 0), (3, 2)]
    [(0, 2), (1, 0), (2, 3), (3, 1)]
    """
    problem = as_problem(with_options(board, options), k, unique, symmetric, maximal)
    listing = _native.Listing(problem, counter(threads, memory), watch(timeout, progress))
    return map(partial(found, problem.board), listing)


def solve(
    board: BoardLike,
    k: Queens = None,
    *,
    maximal: bool = False,
    seed: SupportsIndex = 0,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
    **options: Unpack[BoardOptions],
) -> Placement | None:
    """Find any one placement, on boards far beyond counting, or prove that there is none.

    Another `seed` most often gives another placement. The other arguments are `count`'s.

    >>> len(solve(1000))
    1000
    >>> len(solve(3, "max")), len(solve(8, "min", maximal=True))
    (2, 5)
    >>> print(solve(3))
    None
    """
    problem = as_problem(with_options(board, options), k, maximal=maximal)
    queens = _native.solve(
        problem, fresh_or(seed), counter(threads, memory), watch(timeout, progress)
    )
    return None if queens is None else found(problem.board, queens)


class Sample(tuple[Placement, ...]):
    """Random placements, from `sample`: a tuple that can draw itself.

    `numpy.asarray` gives the shape (placements, queens, 2).

    Attributes:
        problem: What they are placements of.
        approximate: Whether they are only close to uniform.
    """

    problem: Problem
    approximate: bool

    def svg(self) -> str:
        """Return a picture, of up to 10,000 boards with a side of up to 1000."""
        queens = [placement.queens for placement in self]
        return _native.draw_placements(self.problem, queens, not self.approximate)

    def _repr_svg_(self) -> str | None:
        is_small = len(self) <= MAX_SHOWN and is_shown(self.problem.board)
        return inline(self.svg()) if is_small else None

    def __repr__(self) -> str:
        return f"Sample({listed(self)})"


def sample(
    board: BoardLike,
    k: Queens = None,
    *,
    count: SupportsIndex = 1,
    seed: SupportsIndex | None = None,
    approximate: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
    **options: Unpack[BoardOptions],
) -> Sample:
    """Draw `count` placements, independent and exactly uniform. There are none if none exists.

    One `seed` gives one sample, on any number of threads; the default is a fresh seed. With
    `approximate` a Markov chain draws them, which reaches far larger boards and is only close to
    uniform. The other arguments are those of the function `count`.

    >>> drawn = sample(12, count=5, seed=1)
    >>> len(drawn), all(placement.is_valid() for placement in drawn)
    (5, True)
    """
    problem, approximate = as_problem(with_options(board, options), k), bool(approximate)
    order = bounded("count", count), fresh_or(seed), approximate
    each = _native.sample(problem, *order, counter(threads, memory), watch(timeout, progress))
    drawn = Sample(found(problem.board, queens) for queens in each)
    drawn.problem, drawn.approximate = problem, approximate
    return drawn


@dataclass(frozen=True, repr=False)
class Estimate:
    """An estimate of a count, from `estimate`. It prints as in `2.4e117 +- 4.6%`.

    Attributes:
        ln: The natural logarithm of the figure, which may be too large for a float.
        ln_error: The standard error of `ln`, which is the figure's own as a share of it.
        exact: The count itself where counting was quicker, and else None.
    """

    ln: float
    ln_error: float
    exact: int | None
    text: InitVar[str]
    _text: ClassVar[str]

    def __post_init__(self, text: str) -> None:
        # A field would become a column in a table of results.
        vars(self).update(_text=text)

    def __float__(self) -> float:
        """Return the figure. Above about 1e308 that raises `OverflowError`, and `ln` remains."""
        return math.exp(self.ln) if self.exact is None else float(self.exact)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Estimate {self}{'' if self.exact is None else ', exact'}>"


def estimate(
    board: BoardLike,
    k: Queens = None,
    *,
    error: float = 0.05,
    seed: SupportsIndex | None = None,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
    **options: Unpack[BoardOptions],
) -> Estimate:
    """Estimate a count that is out of exact reach, until the relative standard `error` is met.

    One `seed` gives one estimate, on any number of threads; the default is a fresh seed. At the
    `timeout` it returns what it has, with a larger error, and raises only if it has no figure yet.
    The other arguments are `count`'s.

    >>> figure = estimate(100, 10, error=0.01, seed=1)
    >>> round(figure.ln), figure.ln_error <= 0.01
    (75, True)
    """
    problem, settings = as_problem(with_options(board, options), k), counter(threads, memory)
    return Estimate(
        *_native.estimate(problem, error, fresh_or(seed), settings, watch(timeout, progress))
    )
