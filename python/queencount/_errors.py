"""The exceptions. Each matches an exit code of the command line."""


class Error(Exception):
    """The base of this package's exceptions."""


class InputError(Error, ValueError):
    """Bad arguments or text, a damaged checkpoint, or a checkpoint of another problem."""


class OutOfReachError(Error, OverflowError):
    """The problem is over a limit of size, memory or time."""


class IncompleteError(Error, RuntimeError):
    """The work has gaps, as when shards are missing, so there is no result."""


class OutOfTimeError(IncompleteError, TimeoutError):
    """The `timeout` has passed. A checkpoint holds what was done."""


class MismatchError(Error, ArithmeticError):
    """Two routes, or two files, disagree on a count."""


class WriteError(Error, OSError):
    """A checkpoint could not be written."""


# Tracebacks should show the names that users import.
for _class in (Error, *Error.__subclasses__(), OutOfTimeError):
    _class.__module__ = "queencount"
