"""Work that may have gaps: what a shard has done, or what some files hold."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import InitVar, dataclass, field
from typing import ClassVar

from . import _native
from ._errors import IncompleteError, InputError
from ._formula import Formula, formula_from
from ._problem import Problem, problem_from_fields
from ._text import File


@dataclass(frozen=True)
class Tally:
    """The finished units of a count, from `Plan.run` or `merge`.

    It gives a result only if no unit is missing, and raises `IncompleteError` otherwise.

    Attributes:
        problem: What is counted.
        method: The method.
        scheme: The scheme, which any shards that are still to be counted must use.
        fraction: The share of the whole count that is done: exactly 1 if all is.
        seconds: The time that the finished units took, on all threads and in all runs together.
        missing_shards: The shards that have units left, each as (index, number of shards).
    """

    problem: Problem
    method: str
    scheme: str | None
    fraction: float
    seconds: float = field(compare=False)
    missing_shards: tuple[tuple[int, int], ...]
    # Each k with its count, or else what is missing, in words.
    counts: InitVar[tuple[tuple[int, int], ...] | str]
    derived: InitVar[Formula | None]
    _counts: ClassVar[tuple[tuple[int, int], ...] | str]
    _derived: ClassVar[Formula | None]

    def __post_init__(
        self, counts: tuple[tuple[int, int], ...] | str, derived: Formula | None
    ) -> None:
        # A field would become a column in a table of results.
        vars(self).update(_counts=counts, _derived=derived)

    def by_k(self) -> dict[int, int]:
        """Return the count for each number of queens that the problem asks about."""
        if isinstance(self._counts, str):
            raise IncompleteError(self._counts)
        return dict(self._counts)

    def count(self) -> int:
        """Return the count. For every number of queens, that is their sum."""
        return sum(self.by_k().values())

    def formula(self) -> Formula:
        """Return what a plan from `plan_formula` has worked out."""
        self.by_k()
        if self._derived is None:
            raise InputError("this is a count, not the derivation of a formula")
        return self._derived


def tally_from(tally: _native.Tally) -> Tally:
    problem = problem_from_fields(tally.problem())
    method, scheme, fraction, seconds, missing = tally.fields()
    about = problem, method, scheme, fraction, seconds, tuple(missing)
    try:
        counts = tuple(tally.counts())
    except IncompleteError as gap:
        return Tally(*about, str(gap), None)
    derived, board = tally.formula(), problem.board
    formula = derived and formula_from(derived, counts[0][0], None, board.torus, board.piece)
    return Tally(*about, counts, formula)


def merge(files: File | Iterable[File], *, verify: bool = False) -> Tally:
    """Add up checkpoint files of one problem, in any order. Runs may still be writing to them.

    With `verify`, the count must be whole, and equal the recount that its shards have saved.

    Raises:
        InputError: A file is missing or damaged, or the files are of two problems or schemes.
        MismatchError: They hold two results for one unit, or their total fails a check.
        IncompleteError: No file holds any work yet, or `verify` finds a gap.
    """
    return tally_from(_native.merge(paths(files), bool(verify)))


def paths(files: File | Iterable[File]) -> list[File]:
    return [files] if isinstance(files, str | os.PathLike) else list(files)
