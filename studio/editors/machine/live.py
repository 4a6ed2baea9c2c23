"""Where the watched agent is in a machine, at the moment being shown."""

from collections.abc import Iterable
from typing import NamedTuple

from behaviours.trace.words import seconds
from runtime.debugging.outline import own_id
from studio.panels.context import Context


class Whereabouts(NamedTuple):
    """The state that an agent is in, its time there and the transition that led there, as far as known."""

    state: str = ""
    time: str = ""
    taken: str = ""


def whereabouts(context: Context, file: str, machine: str, transitions: Iterable[str]) -> Whereabouts:
    snapshot, run = context.tree_snapshot, context.session.run
    if snapshot is None or run is None or (prefix := context.use_of(snapshot, file)) is None:
        return Whereabouts()
    plan = snapshot.plan.parts.get(prefix + machine)
    if plan is None or not snapshot.is_running(plan):
        return Whereabouts()
    own = snapshot.state_of(plan) or {}
    running = (child.address for child in plan.children if snapshot.is_running(child))
    current, entered = next(running, own.get("current", "")), own.get("entered")
    events, now = run.event_index.events_of(snapshot.id), snapshot.moment.event
    found = filter(None, (events.latest(("transition",), now, prefix + one) for one in transitions))
    last = max(found, key=lambda event: event.number, default=None)
    # An older one belongs to an earlier run of the machine.
    led_here = last and last.detail == current and last.number > snapshot.status_of(plan).event
    is_timed = entered is not None and own.get("current") == current
    return Whereabouts(
        own_id(current),
        seconds(snapshot.frame - (entered or 0)) if is_timed else "",
        own_id(last.subject) if last and led_here else "",
    )
