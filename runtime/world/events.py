"""The events of bodies, commands and the level."""

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind, Mark


def _door(event: Event, door: str) -> str:
    return f"the door {door} {'opens' if event.detail else 'shuts'}"


EVENTS = (
    EventKind("displace", "nodes", "{it} loses the {detail} channel", "running"),
    EventKind("gait", "moves", "changes its gait to {it}"),
    EventKind("leap", "moves", "{it}"),
    EventKind("teleport", "moves", "{it} teleports"),
    EventKind("door", "moves", _door),
    EventKind("arrived", "moves", "arrives"),
    EventKind("turned", "moves", "has turned"),
    EventKind("gave_up", "moves", "gives up", "failure", gives_reason=True),
    EventKind("outcome", "commands", "the game is {it}", "running"),
    EventKind("spawn", "commands", "enters the world", writer="its starting value"),
    EventKind("gone", "commands", "leaves the world", writer="a removal"),
    EventKind("command", "commands", "the command {it} is given", mark=Mark("edit", "text"), writer="a poke"),
    EventKind(
        "sent",
        "commands",
        "the project's Python sends the command {it}",
        "task",
        writer="a command from Python",
    ),
    EventKind("reject", "commands", "the command {it} is rejected", "failure", gives_reason=True),
    EventKind("revise", "commands", "{it} is edited", "task", writer="an edit"),
)
