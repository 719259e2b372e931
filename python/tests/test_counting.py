"""Counts, plans, checkpoints and formulas, against published counts and brute force."""

# Some calls here are wrong on purpose.
# mypy: disable-error-code="arg-type"

import csv
import itertools
import math
import pickle
import random
from pathlib import Path
from typing import Any

import pytest

import queencount as qc

PUBLISHED = Path(__file__).parents[2] / "tests/published/counts.tsv"


def attacked(board: qc.Board, row: int, col: int) -> set[qc.Square]:
    """Walk out from a square, with none of the library's arithmetic."""
    steps = [(0, 1), (1, 0), (1, -1)] + ([] if board.piece == "semi-queen" else [(1, 1)])
    reach = board.rows * board.cols
    moves = [(down * i, across * i) for down, across in steps for i in range(-reach, reach + 1)]
    if board.piece == "amazon":
        moves += [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
    ends = {(row + down, col + across) for down, across in moves}
    return {(r % board.rows, c % board.cols) for r, c in ends} if board.torus else ends


def brute_force(board: qc.Board, k: int) -> set[tuple[qc.Square, ...]]:
    squares = itertools.product(range(board.rows), range(board.cols))
    attacks = {each: attacked(board, *each) for each in squares if each not in board.blocked}
    return {
        queens
        for queens in itertools.combinations(attacks, k)
        if set(board.placed) <= set(queens)
        and not any(one in attacks[other] for one, other in itertools.combinations(queens, 2))
    }


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("piece", ["queen", "semi-queen", "amazon"])
def test_every_call_agrees_with_brute_force(piece: Any, torus: bool) -> None:
    rng = random.Random(1)
    for size in [(5, 5), (5, 5), (4, 6), (6, 3), (3, 5)]:
        marked = rng.sample(list(itertools.product(*map(range, size))), 3)
        placed = marked[2 : rng.randint(2, 3)]
        board = qc.Board(size, blocked=marked[:2], placed=placed, torus=torus, piece=piece)
        for k in (2, 3):
            expected = brute_force(board, k)
            assert qc.count(board, k) == qc.counts(board)[k] == len(expected), board
            assert {each.queens for each in qc.placements(board, k)} == expected
            solved = qc.solve(board, k)
            assert solved.queens in expected if solved else not expected
            drawn = qc.sample(board, k, count=4, seed=1)
            assert len(drawn) == (4 if expected else 0)
            assert all(each.queens in expected for each in drawn)
            heat = qc.heatmap(board, k)
            for square in itertools.product(*map(range, size)):
                assert heat[square[0], square[1]] == sum(square in each for each in expected)
        free = [each for each in itertools.product(*map(range, size)) if each not in marked[:2]]
        plain = qc.Board(size, torus=torus, piece=piece)
        valid = brute_force(plain, 2)
        for pair in itertools.combinations(free, 2):
            assert qc.Placement(pair, plain).is_valid() == (pair in valid)


def test_published_counts() -> None:
    with PUBLISHED.open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    quick = [row for row in rows if max(int(row["rows"]), int(row["cols"])) <= 10]
    assert len(quick) > 100
    for row in quick:
        k: Any = row["k"] if row["k"] == "total" else int(row["k"])
        assert qc.count((int(row["rows"]), int(row["cols"])), k) == int(row["count"]), row


def test_counts_are_ints_of_any_size() -> None:
    n = 10**18
    assert qc.count(n, 2) == n * (n - 1) * (n - 2) * (3 * n - 1) // 6
    assert type(qc.count(8)) is int
    # Neither of these has a decimal form that Python would write.
    assert qc.count(8, 10**5000) == 0
    with pytest.raises(qc.OutOfReachError, match=r"10\^18"):
        qc.count(10**5000)


def test_symmetry() -> None:
    assert qc.count(8, unique=True) == len(list(qc.placements(8, unique=True))) == 12
    turned = [each for each in qc.placements(8) if {(7 - r, 7 - c) for r, c in each} == set(each)]
    assert list(qc.placements(8, symmetric="half-turn")) == turned
    assert qc.count(8, symmetric="half-turn") == len(turned) == 4
    assert qc.counts(5, symmetric="quarter-turn")[5] == 2


@pytest.mark.parametrize(
    "variant", [{}, {"piece": "semi-queen"}, {"piece": "amazon"}, {"torus": True}]
)
def test_a_range_of_lengths_never_counts_another_variant(variant: dict[str, Any]) -> None:
    boards = [qc.Board((3, n), **variant) for n in range(3, 9)]
    try:
        swept = list(qc.counts_by_length(boards[0], boards[-1]))
    except qc.OutOfReachError:
        assert variant
    else:
        assert swept == [qc.counts(board) for board in boards]


def test_an_endless_range_is_lazy() -> None:
    assert next(qc.counts_by_length((3, 10), (3, 10**18), 2)) == qc.counts((3, 10))[:3]


def test_a_plan_obeys_its_settings() -> None:
    plan = qc.plan(9, 5, method="search", kernel="portable", threads=1, memory=1 << 26)
    assert (plan.method, plan.kernel, plan.threads) == ("search", "portable", 1)
    assert plan.problem == qc.Problem(qc.Board(9), 5)
    assert 0 < plan.seconds < 10
    assert plan.memory <= 1 << 26
    assert qc.plan(9, 5, scheme="split-1").method == "split"
    assert plan.recount().route.startswith("by ")
    assert plan.run(verify=True).by_k() == {5: qc.count(9, 5, verify=True)}
    with pytest.raises(qc.OutOfReachError, match="memory"):
        qc.plan(20, "all", memory=1)


def test_shards_merge_only_when_all_are_there(tmp_path: Path) -> None:
    files = [tmp_path / f"{index}.ckpt" for index in range(3)]
    board = qc.Board(12, blocked=["a1"])
    for index, file in enumerate(files):
        plan = qc.plan(board, method="search", shard=(index, 3), checkpoint=file)
        with pytest.raises(qc.IncompleteError):
            pickle.loads(pickle.dumps(plan)).run().count()
    part = qc.merge(files[1:])
    assert (part.missing_shards, part.problem.board) == (((0, 3),), board)
    assert 0 < part.fraction < 1
    with pytest.raises(qc.IncompleteError, match="not counted yet"):
        part.by_k()
    assert qc.merge(tmp_path.glob("*.ckpt")).count() == qc.count(board)
    with pytest.raises(qc.InputError, match=r"0\.ckpt"):
        qc.count(11, checkpoint=files[0])


def test_formulas() -> None:
    assert [qc.formula(3)(n) for n in range(9)] == [
        qc.count(n, 3, method="search") for n in range(9)
    ]
    for variant in ({"torus": True}, {"piece": "semi-queen"}):
        options: dict[str, Any] = dict(variant)
        formula = qc.formula(3, **options)
        assert formula(8) == qc.count(qc.Board(8, **options), 3, method="search")
        assert qc.plan_formula(3, **options).run().formula() == formula
    assert (qc.formula(2).numerator, qc.formula(1).denominator) == ([0, 0, 0, 8, 4], [1, -3, 3, -1])
    assert qc.formula(3).polynomial is None
    assert pickle.loads(pickle.dumps(qc.formula(3, rows=4)))(9) == qc.count((4, 9), 3)
    with pytest.raises(qc.InputError, match="not the derivation"):
        qc.plan(8).run().formula()


def test_a_derivation_in_shards(tmp_path: Path) -> None:
    for index in range(2):
        qc.plan_formula(4, shard=(index, 2), checkpoint=tmp_path / str(index)).run()
    assert qc.merge(tmp_path.iterdir()).formula() == qc.formula(4)


def test_seeds() -> None:
    assert qc.sample(9, count=5, seed=1, threads=1)[:3] == qc.sample(9, count=3, seed=1, threads=2)
    assert qc.sample(9, count=20) != qc.sample(9, count=20)
    assert qc.sample(40, approximate=True, seed=1)[0].is_valid()
    assert qc.solve(50, seed=1) == qc.solve(50, seed=1) != qc.solve(50, seed=2)


def test_an_estimate_does_not_pass_for_a_count() -> None:
    figure = qc.estimate(100, 10, error=0.01, seed=1)
    assert 0 < figure.ln_error <= 0.01
    # It is below the count for rooks, and above what 4 x 100 attacked squares a queen would leave.
    least = math.prod(10_000 - 400 * queens for queens in range(10)) // math.factorial(10)
    assert math.log(least) < figure.ln < math.log(math.comb(100, 10) * math.perm(100, 10))
    assert figure.exact is None
    assert "+-" in repr(figure)
    assert qc.estimate(6).exact == 4


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: qc.count(-1), ValueError, "side must not be negative"),
        (lambda: qc.count(8, -1), ValueError, "k must not be negative"),
        (lambda: qc.count(8, "some"), ValueError, "some"),
        (lambda: qc.count(8.0), TypeError, "size"),
        (lambda: qc.count("8"), TypeError, "size"),
        (lambda: qc.count(8, 3.0), TypeError, "k must be an integer"),
        (lambda: qc.count(8, threads=0), ValueError, "threads"),
        (lambda: qc.count(8, method="guess"), ValueError, "no method is called"),
        (lambda: qc.count(8, symmetric="mirror"), ValueError, "no turn is called"),
        (lambda: qc.count(8, timeout=math.nan), ValueError, "timeout"),
        (lambda: qc.count(8, progress=True), TypeError, "progress"),
        (lambda: qc.count(100), OverflowError, "limit"),
        (lambda: qc.count(8, checkpoint=Path(__file__).parent / "none/x"), OSError, "none"),
        (lambda: qc.plan(8, shard=(0, 2)), ValueError, "checkpoint"),
        (lambda: qc.plan(8, shard=(2, 2), checkpoint="x"), ValueError, "no shard 2/2"),
        (lambda: qc.formula(30), OverflowError, "30"),
        (lambda: qc.formula(3, rows=3, torus=True), ValueError, "edges"),
        (lambda: qc.sample(8, seed=2**64), ValueError, "seed"),
        (lambda: qc.estimate(30, error=0), ValueError, "above 0"),
    ],
)
def test_errors_are_the_built_in_ones(call: Any, kind: type[Exception], words: str) -> None:
    with pytest.raises(kind, match=words) as raised:
        call()
    assert isinstance(raised.value, qc.Error) == (kind is not TypeError)
    assert type(pickle.loads(pickle.dumps(raised.value))) is type(raised.value)


def test_maximal_placements_and_the_most_and_fewest(tmp_path: Path) -> None:
    assert qc.counts(8, maximal=True, verify=True) == [0, 0, 0, 0, 0, 728, 6912, 2456, 92]
    assert len(list(qc.placements(8, "min", maximal=True, unique=True))) == 91
    file = tmp_path / "fewest.ckpt"
    assert qc.plan(8, "min", maximal=True, checkpoint=file).run().by_k() == {5: 728}
    assert qc.merge(file).problem == qc.Problem(qc.Board(8), "min", maximal=True)
    assert qc.Placement([(0, 0)], 3, maximal=True).check().squares == ((1, 2),)
    assert [verdict.kind for verdict in qc.check("1 3 0\n1 0 0", k="max")] == ["valid", "queens"]
    for refused in (lambda: qc.count(8, "min"), lambda: qc.sample(8, "max")):
        with pytest.raises(qc.InputError):
            refused()
