"""The `queencount` command that comes with the package."""

import os
import signal
import subprocess
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path

import pytest

import queencount as qc

SCRIPT = os.path.join(sysconfig.get_path("scripts"), "queencount")
each_way = pytest.mark.parametrize(
    "command", [[SCRIPT], [sys.executable, "-m", "queencount"]], ids=["script", "module"]
)


def run(*words: str | Path, feed: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(words, input=feed, capture_output=True, text=True, check=False)


@each_way
def test_output_and_exit_codes(command: list[str]) -> None:
    assert run(*command, "8", "3").stdout == "10320\n"
    assert run(*command, feed="10 7\n").stdout == "2119176\n"
    assert run(*command, "--version").stdout == f"queencount {qc.__version__}\n"
    assert "Usage: queencount " in run(*command, "--help").stdout
    for code, words in enumerate(
        [["4"], ["solve", "3"], ["--no"], ["100"], ["20", "--timeout=0s"]]
    ):
        done = run(*command, *words)
        assert done.returncode == code
        assert "Traceback" not in done.stderr


def test_there_is_one_version() -> None:
    assert qc.__version__ == version("queencount")


def test_a_closed_pipe_is_no_error() -> None:
    with subprocess.Popen(
        [SCRIPT, "list", "20"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        assert child.stdout
        assert child.stderr
        assert child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_closed_streams_leave_the_checkpoint_whole(tmp_path: Path) -> None:
    file = tmp_path / "count.ckpt"
    assert (
        run("sh", "-c", '"$0" 9 --progress --checkpoint "$1" >&- 2>&-', SCRIPT, file).returncode
        == 0
    )
    assert qc.merge(file).count() == 352


def interrupted(*words: str | Path, feed: str = "") -> tuple[int, str]:
    """Send SIGINT once the command has printed more than notes. Give its code and what follows."""
    with subprocess.Popen(
        words,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        assert child.stdin
        assert child.stdout
        print(feed, file=child.stdin, flush=True)
        assert next(line for line in child.stdout if not line.startswith("note:"))
        child.send_signal(signal.SIGINT)
        rest = child.stdout.read()
        return child.wait(), rest


def test_ctrl_c_while_waiting_for_input() -> None:
    assert interrupted(SCRIPT, feed="4 2") == (-signal.SIGINT, "")


def test_ctrl_c_during_a_count(tmp_path: Path) -> None:
    words = ["22", "--method=search", "--threads=1", "--progress", f"--checkpoint={tmp_path}/c"]
    code, rest = interrupted(SCRIPT, *words)
    assert code == -signal.SIGINT
    assert rest.endswith("the same command resumes\n")


@each_way
def test_slurm_jobs_run_the_command_and_not_python(command: list[str], tmp_path: Path) -> None:
    done = run(*command, "slurm", "12", "--shards=2", "--dry-run", "--dir", tmp_path / "job")
    assert f"shard.sh {SCRIPT} " in done.stdout, done.stderr
