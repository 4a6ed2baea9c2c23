"""Which bodies lie where, and who carries what, in the present and the past.

A body is its agent, out of play: it has the same id and row, and is in `world.entities` and
`world.out_of_play` but not in `world.agents`. Its `team` is None, so ask its archetype whose it is.
"""

from collections.abc import Mapping

from behaviours.keys.declarations import hidden_key
from runtime.features.bodies.game_fields import BodiesState, Body
from runtime.snapshots.snapshot import Snapshot

BODY, DEAD, UNCONSCIOUS = "body", "dead", "unconscious"  # A body's tags: the first, and one of the others.
HIDDEN_BODY = "hidden_body"  # The only tag of one that is hidden, so that what looks for bodies misses it.
PORTABLE = "portable"  # The tag of a thing that can be carried.
NEWS = hidden_key("news", "bodies", "world", 0)  # Any change writes it, to wake the trees that ask.


def bodies_of(world: Snapshot) -> Mapping[str, Body]:
    """By id, in the order they fell. It is another object after any change to a body."""
    return BodiesState.of(world.game_state).fallen or {}


def bodies_hidden_in(world: Snapshot, thing: str) -> list[str]:
    return [own for own, body in bodies_of(world).items() if body.hidden_in == thing]


def loads_of(world: Snapshot) -> Mapping[str, str]:
    """The body or the thing that each carrier has."""
    return BodiesState.of(world.game_state).loads or {}


def carrier_of(world: Snapshot, load: str) -> str:
    """Or "" if no one has it."""
    return next((carrier for carrier, own in loads_of(world).items() if own == load), "")


def wakings_of(world: Snapshot) -> Mapping[str, tuple[int, int]]:
    """By agent, how often it has come round, and the frame in which it last did."""
    return BodiesState.of(world.game_state).wakings or {}
