"""Guesses from the names in a map what its parts are for."""

import re
from functools import lru_cache

from levels.importing.tiled.fields import Raw
from levels.importing.tiled.properties import flags

WALL = "wall|collision|collide|collider|collidable|solid|blocked|blocker|blocking|impassable|barrier"
OBSTACLE = "obstacle"
OPEN = "walkable|passable|traversable"
PLAYER = "player|hero"
AGENT = f"{PLAYER}|agent|npc|enemy|enemies|guard|monster|mob|zombie|bot|character|actor|unit|spawn"
ROUTE = "patrol|route|path"
ABOVE = "above|over|overhead|overlay|foreground|front|roof|rooftop|canopy|treetop|ceiling"
ZONE = "zone|trigger|area|region"


@lru_cache(maxsize=4096)
def says(text: str, words: str) -> bool:
    """Whether a name such as "outerWalls2" has one of the words, and no "no" or "non"."""
    found = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)]
    return {"no", "non", "not"}.isdisjoint(found) and any(re.fullmatch(f"({words})s?", one) for one in found)


def is_on(value: object) -> bool:
    return str(value).lower() in ("true", "1", "yes")


def is_closed(name: str, value: object) -> bool:
    """Whether a property is like `walkable`, and is false."""
    return str(value).lower() in ("false", "0", "no") and says(_meaning(name), OPEN)


def names_a_wall(name: str) -> bool:
    """Whether a property is like `solid`."""
    return says(_meaning(name), f"{WALL}|{OBSTACLE}")


def _meaning(name: str) -> str:
    """A class's member speaks for itself, unless it switches the class on, as `collision.enabled` does."""
    member = name.rpartition(".")[2]
    return name if member.lower() in ("enabled", "active", "on", "value") else member


def collides(values: Raw) -> bool:
    return any(
        is_closed(name, value) or (is_on(value) and names_a_wall(name)) for name, value in flags(values)
    )
