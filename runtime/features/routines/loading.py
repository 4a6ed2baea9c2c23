"""Makes each entry of an agent's routine a child of the node that follows it."""

import json
from collections.abc import Iterator, Sequence

from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from behaviours.engine.plan import PartPlan
from behaviours.projects.specs import Layer, origin
from runtime.features.routines.archetype_fields import Entry, Timetable
from runtime.project.archetypes import Archetype
from runtime.project.project import Project

SLOT = "/routine"
_ANYWHERE = 1000.0  # Metres.


def follows_routine(part: PartPlan) -> bool:
    return getattr(part.cls, "children_from", "") == SLOT


def given_children(
    project: Project, archetype: Archetype, layers: Sequence[Layer], report: Report
) -> Iterator[tuple[str, str]]:
    if not (routine := Timetable.of(archetype).routine):
        return
    (file, place), times = origin(layers, "routine"), set()
    for index, entry in enumerate(routine):
        if entry.time in times:
            report.error(file, (*place, index, "hour"), f"another entry begins at {entry.time} too")
        times.add(entry.time)
        if entry.do == "tree" and not entry.tree:
            report.error(file, (*place, index, "tree"), "choose the subtree that it runs")
        elif entry.do == "tree":
            project.library.follow("trees", entry.tree, file, (*place, index, "tree"), report)
    in_order = sorted(routine, key=lambda entry: entry.time)
    # The time is its id, so that an edit to one entry leaves another running.
    yield SLOT, json.dumps([_node_for(entry) | {"id": entry.time, "name": entry.title} for entry in in_order])


def _node_for(entry: Entry) -> Document:
    if entry.do == "tree":
        return {"type": "RunSubtree", "params": {"tree": entry.tree}}
    pace = {"pace": entry.pace}
    if entry.do == "patrol":
        return {"type": "WalkPatrol", "params": pace | {"patrol": entry.patrol}}
    if entry.do == "use":
        what = {"thing": entry.thing or None, "tag": entry.tag, "use": entry.use, "radius": _ANYWHERE}
        return {"type": "UseThing", "params": pace | what}
    walk = {"type": "MoveTo", "params": pace | {"goal": entry.to or {"key": "self.home"}, "within": 0.5}}
    if entry.facing is None:
        return walk
    return {"type": "Sequence", "children": [walk, {"type": "TurnTo", "params": {"target": entry.facing}}]}
