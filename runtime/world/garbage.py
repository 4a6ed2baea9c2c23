"""Keeps Python's garbage collector from stalling a frame, or slowing a start."""

import gc
from collections.abc import Callable
from functools import partial

# Collections of young objects between two full ones. A crowd has one in each frame, so with Python's ten,
# a full one would go through the orders and lists of all its agents about once a second.
_YOUNG_TO_FULL = 300
_NEVER = 1 << 30


def pause_collections() -> None:
    """Until `set_aside_garbage`. What a program makes as it starts lasts, so there is little to find."""
    gc.disable()


def set_aside_garbage() -> None:
    """Call once a world is built. A full collection over all its nodes would take longer than a frame."""
    if gc.isenabled():
        gc.unfreeze()
        gc.collect()
    gc.freeze()
    _space_full_collections(max(gc.get_threshold()[2], _YOUNG_TO_FULL))
    gc.enable()


def stop_full_collections() -> Callable[[], None]:
    """For a program that makes its own. What it returns lets Python start them again."""
    before = gc.get_threshold()[2]
    _space_full_collections(_NEVER)
    return (lambda: None) if before == _NEVER else partial(_space_full_collections, before)


def _space_full_collections(young: int) -> None:
    gc.set_threshold(*gc.get_threshold()[:2], young)
