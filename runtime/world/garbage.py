"""Keeps Python's garbage collector from stalling a frame."""

import gc


def set_aside_garbage() -> None:
    """Call once a world is built. A full collection over all its nodes would take longer than a frame."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
