"""Holds Python's garbage collector off while many lasting objects are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """The collector would go through all that has been made so far again and again, and find nothing."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@contextmanager
def for_one_answer() -> Iterator[None]:
    """For a command that imports, reads, prints and exits. Nor is what it made gone through at the exit."""
    with without_collecting():
        try:
            yield
        finally:
            gc.freeze()
