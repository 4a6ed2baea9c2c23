"""A tip on the quest log, where the level has missions."""

from runtime.player.modes.tips import Tip

TIPS = (
    Tip(
        "quest_log",
        "{} opens the quest log, which says what is left to do.",
        lambda world: bool(world.level.missions),
    ),
)
