"""Runs a crowd's kernel on another core, beside Python work that does not depend on it."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")

# With fewer bodies, starting a thread takes longer than it saves.
FEWEST_BODIES = 2500


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def is_worth_a_thread(bodies: int) -> bool:
    return bodies >= FEWEST_BODIES and cores() > 1


def beside(kernel: Callable[[], T], work: Callable[[], None]) -> T:
    """Does both at once, and returns the kernel's result.

    The Python stays on this thread, since it may free Qt's objects. The other lasts only for this call, so
    there is nothing to shut down, and nothing that a forked process would lack.
    """
    with ThreadPoolExecutor(1, "kernel") as pool:
        result = pool.submit(copy_context().run, kernel)
        work()
        return result.result()
