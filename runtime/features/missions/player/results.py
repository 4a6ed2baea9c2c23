"""What the end of a level says of its loot and its missions."""

from collections.abc import Iterator

from runtime.features.missions.progress import loot_in, loot_taken, quest_log
from runtime.player.menus.page import TableRow
from runtime.player.modes.results import Results
from runtime.snapshots.snapshot import Snapshot


class LootResults(Results):
    """How much of the level's loot was taken."""

    order = 10

    def rows(self, world: Snapshot) -> Iterator[TableRow]:
        if whole := loot_in(world.level):
            taken = loot_taken(world)
            yield TableRow("Loot", f"{taken:,} of {whole:,}", "good" if taken == whole else "plain")


class MissionResults(Results):
    """The missions that failed, and how each optional one went."""

    order = 90

    def rows(self, world: Snapshot) -> Iterator[TableRow]:
        for quest in sorted(quest_log(world), key=lambda quest: quest.mission.optional):
            if quest.state == "failed":
                yield TableRow(quest.title, "Failed", "bad")
            elif quest.mission.optional and quest.state == "done":
                yield TableRow(quest.title, "Done", "good")
            elif quest.mission.optional and world.outcome == "won":
                yield TableRow(quest.title, "Not done")
