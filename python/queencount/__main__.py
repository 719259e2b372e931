"""The `queencount` command, which is also `python -m queencount`."""

import os
import signal
import sys

from . import _native


def main(script: str | None = None) -> int:
    """Run the command line as the Rust program does, and return its exit code.

    `script` is the installed command, which `queencount slurm` has its jobs run.
    """
    # Undo Python's start-up. It ignores SIGPIPE too, but so does Rust's.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    # A checkpoint must not take a closed stream's number, and then get what is printed.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    return _native.main(script or os.path.abspath(sys.argv[0]), ["queencount", *sys.argv[1:]])


def _installed_script() -> str:
    """Find the command that came with this package, or else leave it to the PATH."""
    from importlib.metadata import distributions

    for package in distributions(name="queencount"):
        for file in package.files or ():
            if file.name in ("queencount", "queencount.exe"):
                return os.path.abspath(str(file.locate()))
    return "queencount"


if __name__ == "__main__":
    sys.exit(main(_installed_script()))
