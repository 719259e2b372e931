"""Saved units, counted again."""

from collections.abc import Iterable
from typing import NamedTuple, SupportsIndex

from . import _native
from ._settings import Callback, bounded, counter, fresh_or, watch
from ._tally import paths
from ._text import File


class Audit(NamedTuple):
    """What `audit` has found.

    Attributes:
        agreed: How many units came out as they were saved.
        disputes: The units that did not, each as (unit, file, line).
        kernel: The vector instructions that counted them again.
    """

    agreed: int
    disputes: tuple[tuple[int, str, int], ...]
    kernel: str


def audit(
    files: File | Iterable[File],
    *,
    units: SupportsIndex = 20,
    seed: SupportsIndex | None = None,
    kernel: str | None = None,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> Audit:
    """Count again some units of these checkpoints, drawn at random, and compare.

    By default it takes a fresh seed, and a kernel that did not count those units. The other
    keywords are `count`'s, and the errors `merge`'s.
    """
    settings, draw = (
        counter(threads, memory, kernel=kernel),
        (bounded("units", units), fresh_or(seed)),
    )
    agreed, disputes, used = _native.audit(paths(files), *draw, settings, watch(timeout, progress))
    return Audit(agreed, tuple(disputes), used)
