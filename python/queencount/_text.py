"""What reading and showing boards and placements have in common."""

import os
import re
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, TypeVar

from ._errors import Error

File: TypeAlias = str | os.PathLike[str]
Star: TypeAlias = Literal["free", "blocked", "queen"]
Numbers: TypeAlias = Literal[
    "columns", "columns0", "digits", "digits0", "matrix", "pairs", "pairs0", "free", "blocked"
]

T = TypeVar("T")

# What is shown unasked, in a notebook or at the prompt, must stay small.
MAX_SHOWN = 100


def parse(reader: Callable[[bytes], T], text: str) -> T:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return reader(text.encode())


def read(reader: Callable[[bytes], T], file: File) -> T:
    name = os.fspath(file)
    with open(name, "rb") as stream:
        text = stream.read()
    try:
        return reader(text)
    except Error as error:
        raise type(error)(f"{name}: {error}") from None


def listed(items: Sequence[object]) -> str:
    """Write a list, or the start of a long one."""
    if len(items) <= MAX_SHOWN:
        return repr(list(items))
    return f"[{', '.join(map(repr, items[:3]))}, ... {len(items) - 3} more]"


def inline(svg: str) -> str:
    """Give a picture's shapes names of their own, since some notebooks put all in one page."""
    return re.sub(r'(id="|href="#)(board|queen)', rf"\1\2-{hash(svg):x}", svg)
