"""Keeps Python's garbage collector from stalling a frame, or slowing a start."""

import gc


def pause_collections() -> None:
    """Until `set_aside_garbage`. What a program makes as it starts lasts, so there is little to find."""
    gc.disable()


def set_aside_garbage() -> None:
    """Call once a world is built. A full collection over all its nodes would take longer than a frame."""
    if gc.isenabled():
        gc.unfreeze()
        gc.collect()
    gc.freeze()
    gc.enable()
