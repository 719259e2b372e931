"""Counts, exactly, the ways to place k non-attacking queens on a board.

>>> import queencount as qc
>>> qc.count(8, 3)
10320
>>> qc.count(qc.Board(8, placed=["b4", "d5"]))
2

Most functions take a board and a number of queens. The board is a `Board`, a side, or a pair
(rows, columns). The number `k` includes the placed queens; left out, it is the shorter side.

Every call that can be slow releases the GIL, stops at Ctrl-C, and takes these keywords:

threads
    Use at most this many. The default is every core.
memory
    Use at most this many bytes. The default is what is available.
timeout
    Raise `OutOfTimeError` after this many seconds.
progress
    A function that is given a `Progress` about ten times a second, on the calling thread.
    If it raises, the work stops and the exception propagates.
"""

from ._audit import Audit, audit
from ._board import Board, BoardLike, Square, SquareLike, parse_boards, read_boards
from ._count import count, counts, counts_by_length
from ._errors import (
    Error,
    IncompleteError,
    InputError,
    MismatchError,
    OutOfReachError,
    OutOfTimeError,
    WriteError,
)
from ._export import export
from ._formula import ClosedForm, Formula, Polynomial, formula
from ._heatmap import ApproximateHeatMap, HeatMap, heatmap
from ._native import VERSION
from ._placement import Placement, Verdict, check, parse_placements, read_placements
from ._plan import Plan, Recount, plan, plan_formula
from ._problem import Problem
from ._settings import Progress
from ._study import Estimate, Sample, estimate, placements, sample, solve
from ._tally import Tally, merge

__version__: str = VERSION
del VERSION

__all__ = [
    "ApproximateHeatMap",
    "Audit",
    "Board",
    "BoardLike",
    "ClosedForm",
    "Error",
    "Estimate",
    "Formula",
    "HeatMap",
    "IncompleteError",
    "InputError",
    "MismatchError",
    "OutOfReachError",
    "OutOfTimeError",
    "Placement",
    "Plan",
    "Polynomial",
    "Problem",
    "Progress",
    "Recount",
    "Sample",
    "Square",
    "SquareLike",
    "Tally",
    "Verdict",
    "WriteError",
    "audit",
    "check",
    "count",
    "counts",
    "counts_by_length",
    "estimate",
    "export",
    "formula",
    "heatmap",
    "merge",
    "parse_boards",
    "parse_placements",
    "placements",
    "plan",
    "plan_formula",
    "read_boards",
    "read_placements",
    "sample",
    "solve",
]
