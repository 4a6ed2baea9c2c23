"""What the end of a level says of its fighting."""

from collections.abc import Iterator

from runtime.features.combat.game_fields import KillState
from runtime.player.menus.page import TableRow
from runtime.player.modes.results import Results
from runtime.snapshots.snapshot import Snapshot


class KillResults(Results):
    """How many the players killed, if any."""

    order = 30

    def rows(self, world: Snapshot) -> Iterator[TableRow]:
        if count := KillState.of(world.game_state).players_kills:
            yield TableRow("Kills", str(count))
