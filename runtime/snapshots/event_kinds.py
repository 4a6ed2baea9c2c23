"""The kinds of event that a run can have: those of trees, of the world, of features and of its project."""

from behaviours.bodies import events as body_events
from behaviours.trace import tree_events
from behaviours.trace.kinds import EventKind, Mark
from runtime.plugins.clashes import refuse_clashes
from runtime.plugins.discovery import declared
from runtime.project.project import Project

_OF_WORLD = (
    EventKind("gait", "moves", "changes its gait to {it}"),
    EventKind("leap", "moves", "{it}"),
    EventKind("teleport", "moves", "{it} teleports"),
    EventKind("outcome", "commands", "the game is {it}", "running"),
    EventKind(
        "sent",
        "commands",
        "the project's Python sends the command {it}",
        "task",
        writer="a command from Python",
    ),
    EventKind(
        "diverged",
        "commands",
        "frame {it} ran differently on resuming: {detail}",
        "failure",
        Mark("fault", "failure"),
    ),
)


ALL_KINDS = (*tree_events.EVENTS, *body_events.EVENTS, *_OF_WORLD, *declared("events", "EVENTS"))
refuse_clashes("kind of event", ((kind.name, f'"{kind.sentence}"') for kind in ALL_KINDS))
BUILT_IN_KINDS = {kind.name: kind for kind in ALL_KINDS}


def event_kinds(project: Project) -> dict[str, EventKind]:
    """By name."""
    return BUILT_IN_KINDS | {kind.name: kind for kind in project.code.events}
