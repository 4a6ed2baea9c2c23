"""Tips for an RPG's hero."""

from runtime.features.rpg.systems import Rpg
from runtime.player.modes.tips import Tip

TIPS = (
    Tip("stand", "Hold {} to attack without walking."),
    Tip("talents", "{} opens your talents. A point that is spent can be taken back."),
    Tip(
        "attack",
        "Barrels and cracked walls break. {} attacks, with or without a target.",
        lambda world: bool(Rpg.find(world)) and world.grid.has_breakables,
    ),
    Tip("combat_log", "{} shows more of the combat log."),
)
