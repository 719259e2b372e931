"""Boards, placements and results: as Python values, as text, as arrays and as pictures."""

import copy
import dataclasses
import pickle
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy
import pytest
import sympy

import queencount as qc

VALUES: list[Callable[[int], object]] = [
    lambda n: qc.Board((n, 7), placed=["b2"], blocked=[(0, 0)], torus=True, piece="amazon"),
    lambda n: qc.solve(n),
    lambda n: qc.sample(n, count=2, seed=1),
    lambda n: qc.heatmap(n),
    lambda n: qc.estimate(n, seed=1),
    lambda n: qc.formula(n - 2),
    lambda n: qc.formula(2, rows=n).polynomial,
    lambda n: qc.plan(n),
    lambda n: qc.plan(n).run(),
    lambda n: qc.plan_formula(n - 3),
    lambda n: qc.plan_formula(n - 3).run(),
]


@pytest.mark.parametrize("make", VALUES)
def test_values_compare_hash_and_pickle(make: Callable[[int], object]) -> None:
    value = make(5)
    for same in (make(5), pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert (same, hash(same), type(same)) == (value, hash(value), type(value))
    assert value != make(6)


def test_a_board_is_the_same_however_it_is_written() -> None:
    board = qc.Board(8, placed=["b4", (3, 3)], blocked=["a1"], piece="superqueen")
    assert board == qc.Board((8, 8), placed=["D5", "r5c2", "b4"], blocked=[(7, 0)], piece="amazon")
    assert board == eval(repr(board), vars(qc))
    assert dataclasses.replace(board, torus=True).placed == ((3, 3), (4, 1))
    assert board.attack() == ((3, 3), (4, 1))
    with pytest.raises(dataclasses.FrozenInstanceError):
        board.torus = True  # type: ignore[misc]


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"placed": ["i1"]}, ValueError, "'i1' is off the 8x8 board"),
        ({"placed": ["a9"]}, ValueError, "off"),
        ({"placed": [(8, 0)]}, ValueError, "off"),
        ({"placed": [(-1, 0)]}, ValueError, "negative"),
        ({"placed": ["a0"]}, ValueError, "not a square"),
        ({"placed": ["a1"], "blocked": ["a1"]}, ValueError, "both"),
        ({"placed": "a1"}, TypeError, "list"),
        ({"placed": (3, 3)}, TypeError, "pair"),
        ({"piece": "camel"}, ValueError, "no piece is called"),
        ({"piece": "king"}, ValueError, "lacks a rook's moves"),
    ],
)
def test_bad_boards(options: dict[str, Any], kind: type[Exception], words: str) -> None:
    with pytest.raises(kind, match=words):
        qc.Board(8, **options)


@pytest.mark.parametrize(
    ("queens", "words"), [(["a2", "a2"], "twice"), (["a1"], "blocked"), ([(4, 0)], "off")]
)
def test_bad_placements(queens: list[qc.SquareLike], words: str) -> None:
    with pytest.raises(qc.InputError, match=words):
        qc.Placement(queens, qc.Board(4, blocked=["a1"]))


def test_text_reads_back(tmp_path: Path) -> None:
    board, file = qc.Board((5, 6), placed=["b4"], blocked=["a1", "f5"]), tmp_path / "board.txt"
    file.write_text(board.text())
    assert qc.read_boards(file) == qc.parse_boards(board.text()) == [board]
    listed = list(qc.placements(board, 4))
    file.write_text("\n".join(each.text() for each in listed))
    assert qc.read_placements(file, board) == listed


def test_check_holds_placements_to_a_problem(tmp_path: Path) -> None:
    def verdicts(*args: Any, **keywords: Any) -> list[str]:
        return [str(verdict) for verdict in qc.check(*args, **keywords)]

    assert verdicts("2 4 1 3\n0 4 1 3") == ["valid", "invalid queens 3"]
    assert verdicts("0 4 1 3", k=3) == verdicts("0 4 1 3", 4, "all") == ["valid"]
    assert verdicts("2 4 1 3", torus=True) == ["invalid r2c4 r3c1"]
    assert verdicts("2 4 1 3", qc.Board(4, placed=["c4"])) == ["invalid missing r1c3"]
    file = tmp_path / "answer.txt"
    file.write_text("1 3 0 2")
    [verdict] = qc.check(file, qc.Board(4, blocked=["b4"]))
    assert (bool(verdict), verdict.kind, verdict.squares) == (False, "blocked", ((0, 1),))
    assert not qc.parse_placements(".Q..\n...Q\nQ...\n....")[0].is_valid()


def test_regions_are_read() -> None:
    [puzzle] = qc.parse_boards("AABB\nACCB\nCCDB\nCDDD", regions=True)
    assert (puzzle.piece, qc.count(puzzle)) == ("rook+king", 1)
    assert [bool(each) for each in qc.check("2 4 1 3\n3 1 4 2", puzzle)] == [True, False]


def test_readers_take_settings(tmp_path: Path) -> None:
    assert qc.parse_placements("1 3 0 2", numbers="columns0") == [next(qc.placements(4))]
    assert not qc.parse_placements("2 4 1 3", qc.Board(4, torus=True))[0].is_valid()
    assert qc.parse_boards("*.\n..", star="queen") == [qc.Board(2, placed=["a2"])]
    with pytest.raises(qc.InputError, match="star"):
        qc.parse_boards("**\n**")
    file = tmp_path / "ragged.txt"
    with pytest.raises(FileNotFoundError):
        qc.read_boards(file)
    file.write_text("...\n..\n...\n")
    with pytest.raises(qc.InputError, match=r"ragged\.txt: line 2"):
        qc.read_boards(file)


def test_numpy() -> None:
    heat = numpy.asarray(qc.heatmap((4, 6)))
    assert (heat.shape, heat.dtype.name, heat.sum()) == ((4, 6), "int64", 4 * 46)
    assert numpy.asarray(qc.heatmap((0, 3))).shape == (0, 3)
    drawn = qc.sample(8, count=3, seed=1)
    assert numpy.asarray(drawn).tolist() == [[list(queen) for queen in each] for each in drawn]
    assert qc.Placement(numpy.asarray(drawn)[0]) == drawn[0]
    assert qc.count(numpy.int64(8), numpy.uint8(3)) == 10320


def test_huge_heats_stay_exact() -> None:
    # The count has more digits than Python will write.
    heat = qc.HeatMap(qc.Problem(qc.Board((1, 2)), 1), 10**5000, ((10**5000 - 1, 1),))
    assert numpy.asarray(heat).tolist() == [[10**5000 - 1, 1]]
    assert "9" * 5000 in heat.svg()
    assert repr(heat) == "<HeatMap of Board((1, 2)), k=1>"


def test_sympy() -> None:
    x, n = sympy.symbols("x n")
    series = sympy.series(qc.formula(3).sympy(), x, 0, 7)
    assert [series.coeff(x, i) for i in range(7)] == [qc.count(i, 3) for i in range(7)]
    assert sympy.sympify(qc.formula(2)) == qc.formula(2).sympy(n).subs(n, x)
    polynomial = qc.formula(3, rows=3).polynomial
    assert polynomial
    assert polynomial.sympy().subs(n, 50) == qc.count((3, 50))
    assert qc.formula(4, rows=3).sympy() == 0
    assert qc.formula(7).sympy().subs(x, 0) == 0


def test_numpy_and_sympy_are_optional() -> None:
    program = (
        "import sys; sys.modules.update(numpy=None, sympy=None); import queencount as qc;"
        "print(qc.formula(2)(8), qc.heatmap(8).count, len(qc.sample(8).svg()) > 0)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1288 92 True\n"


def test_pictures() -> None:
    board = qc.Board(5, torus=True, piece="semi-queen", placed=["a1"])
    drawn = pickle.loads(pickle.dumps(qc.sample(board, count=2)))
    for value, queens in [(board, 1), (drawn[0], 5), (drawn, 10), (qc.heatmap(board), 0)]:
        picture = ElementTree.fromstring(value._repr_svg_() or "")
        assert "semi-queens" in (picture[0].text or "")
        assert "torus" in (picture[0].text or "")
        assert len(picture.findall(".//{*}use[@x]")) == queens


def test_pictures_on_one_page_do_not_share_shapes() -> None:
    def shapes(board: qc.Board) -> set[str]:
        svg = board._repr_svg_() or ""
        defined = set(re.findall(r'id="(.*?)"', svg))
        assert defined == set(re.findall(r'href="#(.*?)"', svg))
        return defined

    assert not shapes(qc.Board(4, placed=["a1"])) & shapes(qc.Board(5, placed=["a1"]))


def test_what_is_huge_shows_as_a_few_words() -> None:
    vast = qc.Board(10**18)
    values: list[Any] = [vast, qc.solve(vast, 2), qc.solve(2000), qc.sample(5, count=101)]
    for value in values:
        assert value._repr_svg_() is None
        assert len(str(value)) + len(repr(value)) < 1000
    for draw in (vast.svg, vast.text):
        with pytest.raises(qc.OutOfReachError, match="at most"):
            draw()
