"""Counts that are planned first, and run later."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import InitVar, dataclass
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple, SupportsIndex

from . import _native
from ._board import BoardLike, Piece
from ._errors import InputError
from ._options import BoardOptions, with_options
from ._problem import Problem, Queens, Turn, as_problem, problem_from_fields
from ._settings import Callback, bounded, counter, watch
from ._tally import Tally, tally_from
from ._text import File

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Recount(NamedTuple):
    """How a count would be verified.

    Attributes:
        route: The independent route, in words.
        seconds: Its estimated CPU time.
    """

    route: str
    seconds: float


@dataclass(frozen=True)
class Plan:
    """How a problem will be counted, from `plan` or `plan_formula`.

    A plan pickles as the call that made it, so it is planned again where it is unpickled.

    Attributes:
        problem: What is to be counted.
        method: The method.
        scheme: How the work is cut into units, or None if the count is plain on sight.
        kernel: The vector instructions, such as "avx2".
        threads: The number of threads.
        units: The number of work units, in all shards together.
        seconds: The estimated CPU time of all threads together. For a shard, of that shard.
        memory: The estimated peak memory, in bytes.
        shard: Its share of the units, as (index, number of shards).
    """

    problem: Problem
    method: str
    scheme: str | None
    kernel: str
    threads: int
    units: int
    seconds: float
    memory: int
    shard: tuple[int, int]
    made: InitVar[_native.Plan]
    again: InitVar[Callable[[], Plan]]
    _made: ClassVar[_native.Plan]

    def __post_init__(self, made: _native.Plan, again: Callable[[], Plan]) -> None:
        # A field would become a column in a table of results.
        vars(self).update(_made=made, _again=again)

    def run(
        self,
        *,
        verify: bool = False,
        timeout: float | None = None,
        progress: Callback | None = None,
    ) -> Tally:
        """Count the units of this run or shard that its checkpoint lacks.

        The keywords are `count`'s.
        """
        return tally_from(self._made.run(watch(timeout, progress), bool(verify)))

    def recount(self) -> Recount:
        """Tell how `verify` would check the count, without counting."""
        return Recount(*self._made.recount())

    def __reduce__(self) -> tuple[Callable[[], Plan], tuple[()]]:
        return vars(self)["_again"], ()


def plan(
    board: BoardLike,
    k: Queens = None,
    *,
    unique: bool = False,
    symmetric: Turn | None = None,
    maximal: bool = False,
    checkpoint: File | None = None,
    shard: tuple[int, int] | None = None,
    method: str | None = None,
    scheme: str | None = None,
    kernel: str | None = None,
    threads: int | None = None,
    memory: int | None = None,
    **options: Unpack[BoardOptions],
) -> Plan:
    """Decide how to count, and estimate the cost, without counting.

    The arguments are `count`'s, and `shard=(3, 16)` for share number 3, from 0, of 16. A shard
    needs a `checkpoint`, and `merge` adds up those files.

    >>> planned = plan(10, "all")
    >>> planned.seconds < 1
    True
    >>> planned.run().by_k()[7]
    2119176
    """
    problem, share = (
        as_problem(with_options(board, options), k, unique, symmetric, maximal),
        _share(shard, checkpoint),
    )
    return _plan_count(problem, checkpoint, share, (threads, memory, method, scheme, kernel))


def plan_formula(
    k: SupportsIndex,
    *,
    torus: bool = False,
    piece: Piece = "queen",
    checkpoint: File | None = None,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Plan:
    """Plan to work out afresh what `formula` has stored. The other keywords are `plan`'s.

    >>> plan_formula(3).run().formula() == formula(3)
    True
    """
    what = bounded("k", k), piece, bool(torus)
    return _plan_derivation(what, checkpoint, _share(shard, checkpoint), (threads, memory))


def _share(shard: tuple[int, int] | None, checkpoint: File | None) -> tuple[int, int]:
    if shard is None:
        return 0, 1
    if not (isinstance(shard, tuple | list) and len(shard) == 2):
        raise TypeError(f"a shard is a pair (index, number of shards), not {shard!r}")
    if checkpoint is None:
        raise InputError("a shard needs a checkpoint, which holds its result")
    return bounded("a shard's index", shard[0]), bounded("the number of shards", shard[1])


def _plan_count(
    problem: Problem,
    checkpoint: File | None,
    shard: tuple[int, int],
    settings: tuple[int | None, int | None, str | None, str | None, str | None],
) -> Plan:
    made = _native.Plan(problem, counter(*settings), checkpoint, shard, watch(None, None))
    again = partial(_plan_count, problem, checkpoint, shard, settings)
    return Plan(problem, *made.fields(), shard, made, again)


def _plan_derivation(
    what: tuple[int, Piece, bool],
    checkpoint: File | None,
    shard: tuple[int, int],
    limits: tuple[int | None, int | None],
) -> Plan:
    made = _native.Plan.derivation(*what, counter(*limits), checkpoint, shard)
    again = partial(_plan_derivation, what, checkpoint, shard, limits)
    return Plan(problem_from_fields(made.problem()), *made.fields(), shard, made, again)
