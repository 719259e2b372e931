"""What a notebook's user tries first: keywords, masks, floats, tables and SymPy."""

from collections.abc import Callable
from typing import Any

import numpy
import pandas
import pytest
import sympy

import queencount as qc

REGIONS = ["AABB", "ACCB", "CCDB", "CDDD"]


def test_the_board_options_are_keywords() -> None:
    assert qc.count(13, torus=True) == 4524
    assert qc.count(8, piece="rook+king", cylinder=True) == 3920
    assert qc.count(8, place=["b4", "d5"]) == 2
    assert qc.count(qc.Board(8, placed=["b4"]), place=["d5"], block=["a1"]) == 2
    assert qc.counts(3, piece="rook") == [1, 9, 18, 6]
    assert qc.plan(5, torus=True).problem.board == qc.Board(5, torus=True)
    assert qc.solve(6, torus=True) is None
    assert len(list(qc.placements(5, torus=True))) == qc.heatmap(5, torus=True).count == 10
    assert qc.sample(5, torus=True)[0].board.torus
    assert qc.estimate(10, piece="amazon").exact == 4
    with pytest.raises(TypeError, match="'tours'"):
        qc.count(5, tours=True)  # type: ignore[call-arg]


def test_regions_choose_the_piece_unless_one_is_named() -> None:
    assert qc.plan(4, regions=REGIONS).problem.board.piece == "rook+king"
    assert qc.plan(qc.Board(4), regions=REGIONS).problem.board.piece == "queen"
    assert qc.count(4, regions=REGIONS) == 1
    assert qc.Board(4, regions=REGIONS) == qc.Board(4, regions=[row.lower() for row in REGIONS])
    with pytest.raises(qc.InputError, match="regions are 4x4"):
        qc.Board(5, regions=REGIONS)


def test_a_board_comes_from_a_mask() -> None:
    mask = numpy.array([[True, False], [False, False], [False, True]])
    expected = qc.Board((3, 2), blocked=[(0, 0), (2, 1)])
    assert qc.Board((3, 2), blocked=mask) == qc.Board.from_mask(~mask) == expected
    assert qc.Board.from_mask(1 - mask) == expected
    with pytest.raises(qc.InputError, match="does not fit"):
        qc.Board(3, blocked=mask)
    with pytest.raises(qc.InputError, match="0 and 1"):
        qc.Board.from_mask(2 * mask)
    with pytest.raises(TypeError, match="from_mask"):
        qc.count(mask)


def test_an_estimate_is_a_float() -> None:
    assert float(qc.estimate(8)) == 92
    assert float(qc.estimate(27, seed=1)) == pytest.approx(234907967154122528, rel=0.25)


@pytest.mark.parametrize(
    "make",
    [
        lambda: qc.estimate(8),
        lambda: qc.formula(2),
        lambda: qc.plan(8),
        lambda: qc.plan(8).run(),
        lambda: qc.check("2 4 1 3")[0],
    ],
)
def test_a_table_of_results_has_only_public_columns(make: Callable[[], Any]) -> None:
    columns = list(pandas.DataFrame([make()]).columns)
    assert columns
    assert not [name for name in columns if name.startswith("_")]


def test_a_closed_form_in_sympy_gives_the_counts() -> None:
    formula = qc.formula(4, torus=True)
    assert formula.closed_form is not None
    closed = formula.closed_form.sympy()
    assert [closed.subs(sympy.Symbol("n"), n) for n in range(1, 14)] == [
        *map(formula, range(1, 14))
    ]
    assert qc.formula(4).closed_form is None
