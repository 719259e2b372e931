"""The keywords that slow calls share, and the checks on numbers."""

import operator
import os
from collections.abc import Callable
from typing import NamedTuple, SupportsIndex, TypeAlias

from . import _native
from ._errors import InputError, OutOfReachError

MAX_SIDE = 10**18
MAX_WORD = 2**64 - 1


class Progress(NamedTuple):
    """How far a call has come.

    Attributes:
        fraction: The share of the work that is done, from 0 to 1, with what a checkpoint holds.
        seconds_left: The time left at this pace, once there is a pace to tell by.
    """

    fraction: float
    seconds_left: float | None


Callback: TypeAlias = Callable[[Progress], object]


def whole(name: str, value: SupportsIndex) -> int:
    """Take any integer from 0 up, be it NumPy's or Sage's."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if number < 0:
        raise InputError(f"{name} must not be negative")
    return number


def bounded(name: str, value: SupportsIndex) -> int:
    """Take an integer from 0 to 10^18. The message leaves it out, since it may not print."""
    number = whole(name, value)
    if number > MAX_SIDE:
        raise OutOfReachError(f"{name} is over the limit of 10^18")
    return number


def fresh_or(seed: SupportsIndex | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    if (number := whole("seed", seed)) > MAX_WORD:
        raise InputError("seed must be below 2^64")
    return number


def counter(
    threads: int | None,
    memory: int | None,
    method: str | None = None,
    scheme: str | None = None,
    kernel: str | None = None,
) -> _native.Counter:
    threads = None if threads is None else bounded("threads", threads)
    memory = None if memory is None else bounded("memory", memory)
    return _native.Counter(threads, memory, method, scheme, kernel)


def watch(timeout: float | None, progress: Callback | None) -> _native.Watch:
    """Start the clock."""
    if timeout is not None and not timeout >= 0:
        raise InputError("timeout must be a number of seconds from 0 up")
    if progress is None:
        return _native.Watch(None, timeout)
    if not callable(progress):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}")
    return _native.Watch(lambda done, left: progress(Progress(done, left)), timeout)
