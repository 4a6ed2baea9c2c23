"""What the end of a level says of being seen."""

from collections.abc import Iterator

from runtime.features.senses.game_fields import SpottedState
from runtime.features.senses.spotting import is_stealthy
from runtime.player.menus.page import TableRow
from runtime.player.modes.results import Results
from runtime.snapshots.snapshot import Snapshot


class SpottedResults(Results):
    """How often the players were spotted."""

    order = 20

    def rows(self, world: Snapshot) -> Iterator[TableRow]:
        if is_stealthy(world.loaded):
            count = SpottedState.of(world.game_state).times_spotted
            yield TableRow("Times spotted", str(count or "Never"), "plain" if count else "good")
