"""Which overlays the player's window shows. A feature lists its own in `player/overlays.py`."""

from functools import cache
from typing import Literal

from runtime.plugins.discovery import modules_named

# Behind the title, with a camera that the player moves, and with one that follows a character.
ViewKind = Literal["title", "free", "direct"]


@cache
def shown_overlays(view: ViewKind) -> tuple[str, ...]:
    declared = (module.OVERLAYS for module in modules_named("player.overlays"))
    return tuple(name for overlays in declared for name, views in overlays.items() if view in views)
