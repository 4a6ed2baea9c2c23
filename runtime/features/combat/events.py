"""The events of combat."""

from behaviours.trace.kinds import EventKind, Mark

_STAGGERS = {"stagger": "is staggered", "knocked_down": "is knocked down"}
_LOSS = Mark("loss", "failure")

EVENTS = (
    EventKind("wind_up", "combat", "winds up {it}"),
    EventKind("reel", "combat", "is {it}", "running", by_subject=_STAGGERS),
    EventKind("used", "combat", "uses {it}", "task", writer="using an ability"),
    EventKind("reloaded", "combat", "has reloaded {it}", writer="reloading"),
    EventKind("hurt", "combat", "loses {detail} health", "failure", writer="harm"),
    EventKind("healed", "combat", "gains {detail} health", "success", writer="healing"),
    EventKind("marked", "combat", "is marked by {it}", "running", by_subject={"": "is marked"}),
    EventKind("died", "combat", "is killed by {it}", "failure", _LOSS, by_subject={"": "is killed"}),
    EventKind("blocked", "combat", "blocks {it}", "success"),
    EventKind("parried", "combat", "parries {it}", "success"),
    EventKind("dodged", "combat", "dodges {it}", "success"),
    EventKind("guard_broken", "combat", "has its guard broken by {it}", "failure", gives_reason=True),
    EventKind("unblocked", "combat", "fails to block {it}", "failure", gives_reason=True),
    EventKind("defence", "", "a hit meets a defence"),
    EventKind("dash", "", "someone dodges with {it}"),
    EventKind("guard", "", "has {it} up", without_detail="lowers {it}", keeps="blocking"),
    EventKind(
        "sights",
        "combat",
        "aims down {it}'s sights",
        without_detail="lowers {it}'s sights",
        keeps="sights_up",
    ),
    EventKind("reserve", "", "has {detail} of {it}", keeps="reserves"),
    EventKind("took", "combat", "picks up {it}", "success", writer="a pickup"),
    EventKind("shatter", "combat", "a tile is broken"),
    EventKind("stock", "", "has {detail} of {it}", keeps="supplies"),
)
