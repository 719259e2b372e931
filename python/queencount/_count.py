"""Counts, in one call."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, SupportsIndex

from . import _native
from ._board import BoardLike, as_board
from ._options import BoardOptions, with_options
from ._problem import Queens, Turn, as_problem
from ._settings import MAX_SIDE, Callback, counter, watch, whole
from ._text import File

if TYPE_CHECKING:
    from typing_extensions import Unpack

_WHOLE = (0, 1)


def count(
    board: BoardLike,
    k: Queens = None,
    *,
    unique: bool = False,
    symmetric: Turn | None = None,
    maximal: bool = False,
    checkpoint: File | None = None,
    verify: bool = False,
    method: str | None = None,
    scheme: str | None = None,
    kernel: str | None = None,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
    **options: Unpack[BoardOptions],
) -> int:
    """Count the ways to place `k` queens on `board` so that none attacks another.

    >>> count(8), count((5, 9), 3), count(4, "total"), count(8, unique=True)
    (92, 2600, 87, 12)
    >>> count(8, "total", maximal=True), count(8, "min", maximal=True), count(3, "max")
    (10188, 728, 8)

    Args:
        board: A `Board`, a side, or (rows, columns).
        k: The number of queens, with the placed ones. The default is the shorter side.
            "total" or "all" adds up the counts for every number. "max" is the most that fit, and
            "min", with `maximal`, the fewest that will do: `Tally.by_k` tells how many those are.
        unique: Count once the placements that a symmetry of the board maps onto each other.
        symmetric: Count only those that a "half-turn", or a "quarter-turn", maps onto themselves.
        maximal: Count only those that leave no free square unattacked.
        checkpoint: A file that records the work as it is done. The same call resumes from it.
        verify: Count again by an independent route, and compare.
        method: Use this method or none, as in "split". The default is the fastest.
        scheme: Cut the work as this scheme does, as in "split-1".
        kernel: Use this kernel or none, as in "portable". The default is the fastest.
        threads: Use at most this many. The default is every core.
        memory: Use at most this many bytes. The default is what is available.
        timeout: Give up after this many seconds.
        progress: A function that is given a `Progress` about ten times a second.
        **options: `torus`, `cylinder`, `piece` and `regions`, as in `Board`, and squares to
            `block` and to `place`.

    Raises:
        OutOfReachError: No method can do it within the limits. `estimate` may.
        OutOfTimeError: The `timeout` has passed.
        MismatchError: The recount differs.
    """
    clock, settings = watch(timeout, progress), counter(threads, memory, method, scheme, kernel)
    problem = as_problem(with_options(board, options), k, unique, symmetric, maximal)
    plan = _native.Plan(problem, settings, checkpoint, _WHOLE, clock)
    return sum(count for _, count in plan.counts(clock, bool(verify)))


def counts(
    board: BoardLike,
    *,
    unique: bool = False,
    symmetric: Turn | None = None,
    maximal: bool = False,
    checkpoint: File | None = None,
    verify: bool = False,
    method: str | None = None,
    scheme: str | None = None,
    kernel: str | None = None,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
    **options: Unpack[BoardOptions],
) -> list[int]:
    """Count for every k from 0 to the shorter side, in one run. The keywords are `count`'s.

    >>> counts(4)
    [1, 16, 44, 24, 2]
    """
    clock, settings = watch(timeout, progress), counter(threads, memory, method, scheme, kernel)
    problem = as_problem(with_options(board, options), "all", unique, symmetric, maximal)
    plan = _native.Plan(problem, settings, checkpoint, _WHOLE, clock)
    return [count for _, count in plan.counts(clock, bool(verify))]


def counts_by_length(
    shortest: BoardLike,
    longest: BoardLike,
    max_k: SupportsIndex | None = None,
    *,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> Iterator[list[int]]:
    """Count on a thin board of every length in a range, for what the longest costs alone.

    Each length gives a list by k, from 0 to `max_k` or to the fixed side if that is less. The two
    boards must differ in one side at most. The lists are worked out as they are taken.

    >>> [by_k[4] for by_k in counts_by_length((4, 4), (4, 7))]
    [2, 12, 46, 140]
    """
    most = MAX_SIDE if max_k is None else min(whole("max_k", max_k), MAX_SIDE)
    ends = as_board(shortest), as_board(longest)
    return _native.Lengths(*ends, most, counter(threads, memory), watch(timeout, progress))
