"""The declaration of a page that a feature adds to the debugger."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from studio.panels.context import Context


class Page(NamedTuple):
    """A tab about the watched agent, beside its blackboard. A feature lists its own in `panels.PAGES`."""

    title: str
    make: Callable[[Context], QWidget]
    is_wanted: Callable[[Context], bool] | None = None  # For one that only some games have.
