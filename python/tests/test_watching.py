"""Slow calls can be watched and stopped, and let other threads run."""

import itertools
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pytest

import queencount as qc

# So full a torus has no quick placement, and no quick proof that there is none.
CROWDED = qc.Board(200, torus=True, piece="amazon", blocked=["a1"])

# Each of these takes far longer than a test waits.
SLOW: dict[str, Callable[..., object]] = {
    "count": lambda **how: qc.count(22, method="search", **how),
    "counts": lambda **how: qc.counts(18, method="search", **how),
    "plan": lambda threads, **how: qc.plan(22, method="search", threads=threads).run(**how),
    "lengths": lambda **how: qc.counts_by_length((11, 11), (11, 1000), **how),
    "formula": lambda **how: qc.formula(11, rows=11, **how),
    "derivation": lambda threads, **how: qc.plan_formula(8, threads=threads).run(**how),
    "listing": lambda **how: sum(1 for _ in qc.placements(20, **how)),
    "fruitless listing": lambda **how: next(qc.placements(CROWDED, 198, **how)),
    "solve": lambda **how: qc.solve(CROWDED, 198, **how),
    "sample": lambda **how: qc.sample(1000, 4, count=10**9, **how),
    "heatmap": lambda **how: qc.heatmap(20, 10, **how),
    "estimate": lambda **how: qc.estimate(1000, error=1e-6, **how),
}
each_slow_call = pytest.mark.parametrize("call", SLOW.values(), ids=SLOW)


@contextmanager
def ctrl_c_after(seconds: float) -> Iterator[None]:
    """Expect KeyboardInterrupt. The signal comes from a thread, so the GIL must be free."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(seconds, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


@each_slow_call
def test_ctrl_c(call: Callable[..., object]) -> None:
    with ctrl_c_after(0.3):
        call(threads=1)


@each_slow_call
def test_an_exception_in_the_callback_ends_the_work(call: Callable[..., object]) -> None:
    seen: list[threading.Thread] = []

    def fail_at_the_second_call(_: qc.Progress) -> None:
        seen.append(threading.current_thread())
        if len(seen) > 1:
            raise LookupError

    with pytest.raises(LookupError):
        call(threads=1, progress=fail_at_the_second_call)
    assert seen == [threading.current_thread()] * 2


@each_slow_call
def test_timeout(call: Callable[..., object]) -> None:
    with pytest.raises(TimeoutError, match="out of time at"):
        call(threads=1, timeout=0)


def test_ctrl_c_saves_the_checkpoint(tmp_path: Path) -> None:
    file, seen = tmp_path / "count.ckpt", []

    def interrupt_once_a_unit_is_done(progress: qc.Progress) -> None:
        seen.append(progress.fraction)
        if "\nunit " in file.read_text():
            os.kill(os.getpid(), signal.SIGINT)

    options: dict[str, Any] = {"method": "search", "threads": 1, "checkpoint": file}
    with ctrl_c_after(600):
        qc.count(18, progress=interrupt_once_a_unit_is_done, **options)
    saved = qc.merge(file).fraction
    assert 0 < saved < 1
    with pytest.raises(qc.OutOfTimeError):
        qc.count(18, progress=lambda progress: seen.append(progress.fraction), timeout=0, **options)
    assert seen[-1] == saved


def test_a_listing_goes_on_after_an_exception() -> None:
    failures = [LookupError()]

    def fail_once(_: qc.Progress) -> None:
        if failures:
            raise failures.pop()

    listing = qc.placements(8, progress=fail_once)
    with pytest.raises(LookupError):
        next(listing)
    assert len(list(listing)) == 92


def test_a_listing_is_lazy() -> None:
    assert len(list(itertools.islice(qc.placements(10**9, 3), 5))) == 5


@pytest.mark.parametrize(
    "call", [qc.count, qc.counts, qc.solve, qc.sample, qc.heatmap, qc.estimate, qc.placements]
)
def test_progress_rises_to_one(call: Callable[..., Any]) -> None:
    seen: list[qc.Progress] = []
    outcome = call(8, progress=seen.append)
    if call is qc.placements:
        list(outcome)
    fractions = [progress.fraction for progress in seen]
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


def test_an_estimate_gives_what_it_has_at_the_timeout() -> None:
    for doublings in itertools.count():
        # Until there is a first figure, it raises.
        with suppress(qc.OutOfTimeError):
            figure = qc.estimate(100, 10, error=1e-9, timeout=0.1 * 2**doublings, threads=1)
            break
    assert figure.ln_error > 1e-9


FORK_DURING_FIRST_USE = """
import os, signal, threading, time
import queencount as qc

thread = threading.Thread(target=qc.count, args=(10**9, 8))
thread.start()
time.sleep({pause})
if os.fork() == 0:
    signal.alarm(60)
    os.write(1, str(qc.count(10**9, 8)).encode())
    os._exit(0)
os.wait()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")
@pytest.mark.parametrize("pause", [0.001, 0.01, 0.03])
def test_a_child_forked_during_the_first_use_of_a_formula(pause: float) -> None:
    words = [sys.executable, "-c", FORK_DURING_FIRST_USE.format(pause=pause)]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    assert done.stdout == str(qc.count(10**9, 8))
