"""The ids by which the parts of a level name each other, and what becomes of them as parts come and go."""

from collections.abc import Callable, Mapping
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.ids import label_of
from behaviours.assets.problems import Report, quoted
from behaviours.keys.types import ValueType
from behaviours.projects.archetypes import merged
from behaviours.projects.placements import PlacedAgent, Placement
from behaviours.projects.specs import AgentSpec
from levels.document import NAMED_BY
from runtime.names.naming import namings, values_at
from runtime.project.loading import SpecBuilder
from runtime.project.project import Project
from studio.documents.changes import ABSENT, with_value
from studio.documents.inheriting import whole_asset

# From a group such as "zones" and an id in it, gives the id to use now, or None if it leads nowhere.
Resolve = Callable[[str, str], str | None]
ENTITIES = "entities"  # Agents and things, which an actor key can hold.


class AgentKinds:
    """What a project makes of the fields of placed agents."""

    def __init__(self, project: Project) -> None:
        self._overridable, self.report = project.overridable, Report()
        self._builder, self._project = SpecBuilder(project, self.report), project

    def spec(self, fields: Document) -> AgentSpec | None:
        overrides = {name: value for name, value in fields.items() if name in self._overridable}
        placement = Placement((0, 0), archetype=fields.get("archetype"))
        return self._builder.spec(PlacedAgent(placement, overrides, ()), "")

    def whole(self, fields: Document) -> Document:
        """Its fields over those of its archetypes, as they are written."""
        return merged(whole_asset(self._project, "archetypes", fields.get("archetype")), fields)

    def key_types(self, fields: Document) -> Mapping[str, ValueType]:
        """Of the keys that it starts with. A value that does not fit its key is left out."""
        spec = self.spec(fields)
        return {name: spec.plan.keys[name].type for name in spec.keys} if spec and spec.plan else {}


def ids_in(level: Document) -> dict[str, set[str]]:
    found = {group: {one.get("id", "") for one in level.get(group, ())} for group in NAMED_BY}
    return found | {"patrols": set(level.get("patrols", ())), ENTITIES: found["agents"] | found["things"]}


def relinked(level: Document, resolve: Resolve, kinds: AgentKinds, notes: list[str]) -> Document:
    """With every id that its agents, things and zones hold resolved. Those that lead nowhere are dropped."""

    def followed(value: Any, group: str, holder: Document, field: str) -> Any:
        if isinstance(value, list | tuple):
            return [new for item in value if (new := followed(item, group, holder, field)) is not None]
        new = resolve(group, value) if value else value
        if value and new is None:
            whose = label_of(holder.get("id") or holder.get("archetype") or "an agent")
            notes.append(f"{quoted(value)} is not in this level, so {whose} no longer has it as “{field}”.")
        return new

    def with_field(holder: Document, group: str, field: str) -> Document:
        old = holder.get(field)
        new = followed(old, group, holder, field.replace("_", " "))
        return holder if new == old else with_value(holder, (field,), new or ABSENT)

    def with_keys(agent: Document) -> Document:
        """Its archetype's count too: one of those that it must not have is overridden."""
        spec, types = kinds.spec(agent), kinds.key_types(agent)
        for name, kind in types.items():
            if spec and (kind.of or kind).name == "actor":
                old = spec.archetype.keys[name]
                if (new := followed(old, ENTITIES, agent, name)) != old:
                    agent = with_value(agent, ("keys", name), new)
        return agent

    def with_names(agent: Document) -> Document:
        """Such as a routine's. One that leads nowhere stays, since a blank has a meaning of its own."""
        whole = kinds.whole(agent)
        for path, group in naming_fields:
            for place, old in list(values_at(whole, path)):
                if old and isinstance(old, str) and (new := resolve(group, old)) not in (None, old):
                    whole = with_value(whole, place, new)
                    agent = agent | {path[0]: whole[path[0]]}
        return agent

    def with_wires(thing: Document) -> Document:
        ends = (
            (wire, followed(wire.get("thing"), ENTITIES, thing, "a wire's end"))
            for wire in thing.get("wires", ())
        )
        wires = [wire | {"thing": end} if end else wire for wire, end in ends if end or not wire.get("thing")]
        return with_value(thing, ("wires",), wires or ABSENT)

    naming_fields = [
        (path, group)
        for naming in namings()
        for path, group in naming.agent_fields.items()
        if group in (ENTITIES, "patrols", "zones")
    ]
    links = [(named, *pair) for named, pairs in NAMED_BY.items() for pair in pairs if pair[0] != "missions"]
    for named, holders, field in (*links, ("patrols", "agents", "patrol")):
        if level.get(holders):
            level = level | {holders: [with_field(holder, named, field) for holder in level[holders]]}
    if any(thing.get("wires") for thing in level.get("things", ())):
        level = level | {"things": list(map(with_wires, level["things"]))}
    agents = [with_names(with_keys(agent)) for agent in level.get("agents", ())]
    return level | {"agents": agents} if agents else level
