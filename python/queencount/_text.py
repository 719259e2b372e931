"""What reading and showing boards and placements have in common."""

import os
import re
import warnings
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, TypeVar

from ._errors import Error

File: TypeAlias = str | os.PathLike[str]
Star: TypeAlias = Literal["free", "blocked", "queen"]
Numbers: TypeAlias = Literal[
    "columns", "columns0", "digits", "digits0", "matrix", "pairs", "pairs0"
]

T = TypeVar("T")
Reader: TypeAlias = Callable[[bytes, str | None, str | None], tuple[list[T], list[str]]]

# What is shown unasked, in a notebook or at the prompt, must stay small.
MAX_SHOWN = 100


def parse(reader: Reader[T], text: str, star: Star | None, numbers: Numbers | None) -> list[T]:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    items, notes = reader(text.encode(), star, numbers)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return items


def read(reader: Reader[T], file: File, star: Star | None, numbers: Numbers | None) -> list[T]:
    name = os.fspath(file)
    with open(name, "rb") as stream:
        text = stream.read()
    try:
        items, notes = reader(text, star, numbers)
    except Error as error:
        raise type(error)(f"{name}: {error}") from None
    for note in notes:
        warnings.warn(f"{name}: {note}", stacklevel=3)
    return items


def listed(items: Sequence[object]) -> str:
    """Write a list, or the start of a long one."""
    if len(items) <= MAX_SHOWN:
        return repr(list(items))
    return f"[{', '.join(map(repr, items[:3]))}, ... {len(items) - 3} more]"


def inline(svg: str) -> str:
    """Give a picture's shapes names of their own, since some notebooks put all in one page."""
    return re.sub(r'(id="|href="#)(board|queen)', rf"\1\2-{hash(svg):x}", svg)
