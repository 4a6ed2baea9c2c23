"""The lines of the page at the end of a level. A feature adds its own in `player/results.py`."""

from collections.abc import Iterable

from runtime.player.menus.page import TableRow
from runtime.plugins.discovery import classes_of
from runtime.snapshots.snapshot import Snapshot


class Results:
    """The base of what a feature says of a level that has ended."""

    order = 50  # A lower one comes first.

    def rows(self, world: Snapshot) -> Iterable[TableRow]:
        """None, where it does not apply."""
        raise NotImplementedError


def results_of(world: Snapshot) -> list[TableRow]:
    kinds = sorted(classes_of("player.results", Results), key=lambda kind: kind.order)
    return [row for kind in kinds for row in kind().rows(world)]
