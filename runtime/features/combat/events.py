"""The events of combat."""

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind, Mark


def _staggered(_: Event, how: str) -> str:
    return {"stagger": "is staggered", "knocked_down": "is knocked down"}.get(how, f"is {how}")


def _died(_: Event, killer: str) -> str:
    return f"is killed by {killer}" if killer else "is killed"


def _marked(_: Event, marker: str) -> str:
    return f"is marked by {marker}" if marker else "is marked"


EVENTS = (
    EventKind("wind_up", "combat", "winds up {it}"),
    EventKind("reel", "combat", _staggered, "running"),
    EventKind("used", "combat", "uses {it}", "task", writer="using an ability"),
    EventKind("reloaded", "combat", "has reloaded {it}", writer="reloading"),
    EventKind("hurt", "combat", "loses {detail} health", "failure", writer="harm"),
    EventKind("healed", "combat", "gains {detail} health", "success", writer="healing"),
    EventKind("marked", "combat", _marked, "running"),
    EventKind("died", "combat", _died, "failure", Mark("loss", "failure")),
    EventKind("took", "combat", "picks up {it}", "success", writer="a pickup"),
    EventKind("shatter", "combat", "a tile is broken"),
)
