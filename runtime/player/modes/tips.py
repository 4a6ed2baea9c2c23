"""The pause menu's tips. A feature declares its `TIPS` in `player/tips.py`."""

from collections.abc import Callable
from typing import NamedTuple

from runtime.player.inputs.bindings import Keyset
from runtime.plugins.discovery import declared
from runtime.world.entities import Agent
from runtime.world.world import World


class Tip(NamedTuple):
    """Advice on one action. It is given only if that has an input, and the advice is true of the level."""

    action: str
    text: str  # With `{}` for the input.
    fits: Callable[[World], bool] = lambda world: True


def players_in(world: World) -> list[Agent]:
    return [agent for agent in world.agents.values() if agent.spec.archetype.player]


_LAST = (
    Tip("quick_load", "{} goes back to your quicksave. Load has the ones before it."),
    Tip("help", "{} lists the controls."),
    Tip("save_recording", "If something odd happens, {} saves a recording for the game's designer."),
)


def tips_for(world: World, keys: Keyset) -> list[str]:
    tips: list[Tip] = [*declared("player.tips", "TIPS"), *_LAST]
    return [tip.text.format(key) for tip in tips if (key := keys.label(tip.action)) and tip.fits(world)]
