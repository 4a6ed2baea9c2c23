"""Lets the commands run for a user who has no home folder, as in many containers."""

import os
from pathlib import Path


def name_a_home() -> None:
    """Gives such a user a home that does not exist, so that writing there fails as any other write may.

    With none at all, some libraries raise an exception, and numba makes a folder called `~` where it is run.
    """
    try:
        Path.home()
    except RuntimeError:
        os.environ["HOME"] = "/nonexistent"
