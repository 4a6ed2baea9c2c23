"""The events of spawning."""

from behaviours.trace.kinds import EventKind, Mark

EVENTS = (
    EventKind("spawned", "commands", "spawns {it}", "task", Mark("stimulus", "task"), writer="a spawn"),
    EventKind("arrival", "commands", "is spawned by {it}", writer="its spawner"),
    EventKind("despawned", "commands", "is despawned by {it}", without_detail="despawns", writer="a removal"),
)
