from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, final

from typing_extensions import Self

from ._board import Board, BoardFields, Piece, Square
from ._problem import Problem, ProblemFields
from ._text import File

__all__ = [
    "VERSION",
    "Counter",
    "Export",
    "Formula",
    "Lengths",
    "Listing",
    "Plan",
    "Tally",
    "Watch",
    "approximate_heat_map",
    "attack",
    "audit",
    "check",
    "check_board",
    "draw_approximate_heat_map",
    "draw_board",
    "draw_grid",
    "draw_heat_map",
    "draw_placements",
    "estimate",
    "heat_map",
    "main",
    "merge",
    "read_boards",
    "read_placements",
    "sample",
    "solve",
]

_Queens: TypeAlias = tuple[Square, ...]
_Shard: TypeAlias = tuple[int, int]

VERSION: str

@final
class Watch:
    def __new__(
        cls, show: Callable[[float, float | None], object] | None, timeout: float | None
    ) -> Self: ...

@final
class Counter:
    def __new__(
        cls,
        threads: int | None,
        memory: int | None,
        method: str | None,
        scheme: str | None,
        kernel: str | None,
    ) -> Self: ...

@final
class Plan:
    def __new__(
        cls,
        problem: Problem,
        counter: Counter,
        checkpoint: File | None,
        shard: _Shard,
        watch: Watch,
    ) -> Self: ...
    @staticmethod
    def derivation(
        k: int, piece: Piece, torus: bool, counter: Counter, checkpoint: File | None, shard: _Shard
    ) -> Plan: ...
    def problem(self) -> ProblemFields: ...
    def fields(self) -> tuple[str, str | None, str, int, int, float, int]: ...
    def recount(self) -> tuple[str, float]: ...
    def run(self, watch: Watch, verify: bool) -> Tally: ...
    def counts(self, watch: Watch, verify: bool) -> list[tuple[int, int]]: ...

@final
class Tally:
    def problem(self) -> ProblemFields: ...
    def fields(self) -> tuple[str, str | None, float, float, list[_Shard]]: ...
    def counts(self) -> list[tuple[int, int]]: ...
    def formula(self) -> Formula | None: ...

@final
class Lengths:
    def __new__(
        cls, shortest: Board, longest: Board, most_queens: int, counter: Counter, watch: Watch
    ) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> list[int]: ...

@final
class Listing:
    def __new__(cls, problem: Problem, counter: Counter, watch: Watch) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> _Queens: ...

@final
class Export:
    def __new__(cls, problem: Problem, format: str) -> Self: ...
    def write(self, take: Callable[[bytes], object]) -> None: ...

@final
class Formula:
    @staticmethod
    def stored(k: int, piece: Piece, torus: bool) -> Formula: ...
    @staticmethod
    def for_rows(k: int, rows: int, counter: Counter, watch: Watch) -> Formula: ...
    def count(self, n: int) -> int: ...
    def numerator(self) -> list[int]: ...
    def denominator(self) -> list[int]: ...
    def closed_form(self) -> str | None: ...
    def polynomial(self) -> tuple[list[int], int] | None: ...
    def text(self) -> str: ...

def main(script: str, args: list[str]) -> int: ...
def merge(files: Sequence[File], verify: bool) -> Tally: ...
def audit(
    files: Sequence[File], units: int, seed: int, counter: Counter, watch: Watch
) -> tuple[int, list[tuple[int, str, int]], str]: ...
def solve(problem: Problem, seed: int, counter: Counter, watch: Watch) -> _Queens | None: ...
def sample(
    problem: Problem, count: int, seed: int, approximate: bool, counter: Counter, watch: Watch
) -> list[_Queens]: ...
def heat_map(problem: Problem, counter: Counter, watch: Watch) -> tuple[int, list[int]]: ...
def approximate_heat_map(
    problem: Problem, count: int | None, seed: int, counter: Counter, watch: Watch
) -> tuple[int, list[float], list[float]]: ...
def estimate(
    problem: Problem, error: float, seed: int, counter: Counter, watch: Watch
) -> tuple[float, float, int | None, str]: ...
def check_board(board: Board) -> Piece: ...
def attack(board: Board) -> tuple[Square, Square] | None: ...
def check(
    problem: Problem, queens: _Queens
) -> tuple[
    Literal["valid", "attack", "queens", "blocked", "missing", "unattacked"], list[Square], str
]: ...
def read_boards(
    text: bytes, star: str | None, numbers: str | None, regions: bool
) -> list[BoardFields]: ...
def read_placements(
    text: bytes,
    star: str | None,
    numbers: str | None,
    goal: tuple[Board | None, str | None, Piece | None, str | None, bool],
) -> list[tuple[_Queens, int | None, BoardFields | None]]: ...
def draw_grid(board: Board) -> str: ...
def draw_board(board: Board) -> str: ...
def draw_placements(
    problem: Problem, placements: Sequence[_Queens], is_uniform: bool | None
) -> str: ...
def draw_heat_map(problem: Problem, count: int, heats: list[int]) -> str: ...
def draw_approximate_heat_map(problem: Problem, shares: list[tuple[float, float]]) -> str: ...
