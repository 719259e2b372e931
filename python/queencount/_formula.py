"""Generating functions."""

from __future__ import annotations

import re
from dataclasses import InitVar, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, SupportsIndex

from . import _native
from ._board import Board, Piece
from ._errors import InputError
from ._settings import Callback, bounded, counter, watch

if TYPE_CHECKING:
    from sympy import Expr, Symbol


@dataclass(frozen=True)
class Polynomial:
    """The polynomial in n that a count equals from some n on.

    Attributes:
        coefficients: With the lowest power first.
        holds_from: The least n from which on it gives every count.
    """

    coefficients: tuple[int, ...]
    holds_from: int

    def sympy(self, n: Symbol | None = None) -> Expr:
        """Return it as a SymPy expression in `n`, by default the symbol n. It needs SymPy."""
        import sympy

        return sympy.Poly(self.coefficients[::-1], sympy.Symbol("n") if n is None else n).as_expr()


@dataclass(frozen=True)
class ClosedForm:
    """A count on a torus, as an expression in n.

    Attributes:
        text: As `queencount formula --format closed` prints it, which PARI/GP reads.
    """

    text: str

    def sympy(self, n: Symbol | None = None) -> Expr:
        """Return it as a SymPy expression in `n`, by default the symbol n. It needs SymPy."""
        import sympy

        # SymPy would take `==` for Python's own, and so for false.
        text = re.sub(r"\(n%(\d+)==0\)", r"Piecewise((1, Eq(Mod(n, \1), 0)), (0, True))", self.text)
        return sympy.sympify(text, {"n": sympy.Symbol("n") if n is None else n})


@dataclass(frozen=True)
class Formula:
    """A generating function, from `formula`: its coefficient of x^n is the count for n.

    Call it with n to get that count. As a string it is a fraction in lowest terms, which PARI/GP,
    Sage and SymPy read.

    Attributes:
        k: The number of queens.
        rows: The count is on this many rows and n columns, or if None, on n x n.
        torus: Whether opposite edges are joined.
        piece: The piece.
    """

    k: int
    rows: int | None
    torus: bool
    piece: Piece
    text: InitVar[str]
    _text: ClassVar[str]

    def __post_init__(self, text: str) -> None:
        # A field would become a column in a table of results.
        vars(self).update(_text=text)

    @cached_property
    def _series(self) -> _native.Formula:
        """It does not pickle, so a copy looks it up, or works it out, on first use."""
        return formula(self.k, rows=self.rows, torus=self.torus, piece=self.piece)._series

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_series"}

    def __call__(self, n: SupportsIndex) -> int:
        """Return the count for `n`, which is quick for any n up to 10^18."""
        return self._series.count(bounded("n", n))

    def __str__(self) -> str:
        return self._text

    @property
    def numerator(self) -> list[int]:
        """The numerator's coefficients, with the lowest power first."""
        return self._series.numerator()

    @property
    def denominator(self) -> list[int]:
        """The expanded denominator's coefficients, with the lowest power first."""
        return self._series.denominator()

    @property
    def polynomial(self) -> Polynomial | None:
        """The count as a polynomial in n with whole coefficients, if it ends as one."""
        ending = self._series.polynomial()
        return ending and Polynomial(tuple(ending[0]), ending[1])

    @property
    def closed_form(self) -> ClosedForm | None:
        """On a torus, the count as an expression in n."""
        text = self._series.closed_form()
        return None if text is None else ClosedForm(text)

    def sympy(self, x: Symbol | None = None) -> Expr:
        """Return it as a SymPy expression in `x`, by default the symbol x. It needs SymPy."""
        import sympy

        x = sympy.Symbol("x") if x is None else x
        # The text has the denominator in factors. A numerator is too long for SymPy's parser.
        denominator = sympy.sympify(self._text.partition("/")[2], {"x": x})
        return sympy.Poly(self.numerator[::-1], x).as_expr() / denominator

    def _sympy_(self) -> Expr:
        return self.sympy()


def formula_from(
    series: _native.Formula, k: int, rows: int | None, torus: bool, piece: Piece
) -> Formula:
    made = Formula(k, rows, torus, piece, series.text())
    vars(made)["_series"] = series
    return made


def formula(
    k: SupportsIndex,
    *,
    rows: SupportsIndex | None = None,
    torus: bool = False,
    piece: Piece = "queen",
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> Formula:
    """Return the generating function for `k` queens on n x n, or on `rows` x n.

    Those for squares are stored, and reach 8 queens. One for a number of rows is worked out, for
    queens on a board with edges; only then do the last four keywords, which are `count`'s, matter.

    >>> two = formula(2)
    >>> print(two)
    (8*x^3+4*x^4)/((1-x)^5)
    >>> two(8)
    1288
    >>> formula(3, rows=3).polynomial
    Polynomial(coefficients=(-36, 30, -9, 1), holds_from=3)
    """
    k, board = bounded("k", k), Board(0, torus=torus, piece=piece)
    if rows is None:
        series = _native.Formula.stored(k, board.piece, board.torus)
    elif board == Board(0):
        rows = bounded("rows", rows)
        clock = watch(timeout, progress)
        series = _native.Formula.for_rows(k, rows, counter(threads, memory), clock)
    else:
        raise InputError("a formula for a number of rows is only for queens on a board with edges")
    return formula_from(series, k, rows, board.torus, board.piece)
