"""Where a scenario names assets, agents' fields and keys. It reads the raw file, errors and all."""

import copy
from collections.abc import Collection, Iterator
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.trees.document import members
from runtime.names.flow import ENTITIES
from runtime.project import settings
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO

# The files and placed agents in which a name means one key, from `reach_of_key`.
Reach = Collection[tuple[str, Place]]
_KIND_OF_FIELD = dict.fromkeys(("agent", "target", "entity", "to", "of"), ENTITIES) | {
    "tree": "trees",
    "ability": "abilities",
    "zone": "zones",
    "talent": "talents",
    "base": "items",
}


def placed_in(scenario: Document) -> Iterator[tuple[Place, Document]]:
    """The agents that it places, changes or spawns."""
    yield from ((("agents", index), agent) for index, agent in members(scenario, "agents"))
    for index, one in members(scenario, "inputs"):
        if isinstance(one.get("fields"), dict):
            yield ("inputs", index, "fields"), one["fields"]


def items_in(scenario: Document) -> Iterator[tuple[Place, Document]]:
    """Its stubs, inputs and facts."""
    for group in ("stubs", "inputs"):
        yield from (((group, index), one) for index, one in members(scenario, group))
    for index, expectation in members(scenario, "expect"):
        yield from ((("expect", index, "that", step), fact) for step, fact in members(expectation, "that"))


def names_in(scenario: Document) -> Iterator[tuple[Place, str, Any]]:
    """The place and kind of each name or list of names, and what is there; but not an agent's own fields."""
    yield ("level",), "levels", scenario.get("level")
    yield ("only",), ENTITIES, scenario.get("only")
    yield from (((*place, "id"), ENTITIES, agent.get("id")) for place, agent in placed_in(scenario))
    for place, item in items_in(scenario):
        kinds = _KIND_OF_FIELD | ({"of": "noises"} if item.get("stimulus") == "heard" else {})
        kinds |= {"kind": "noises"} if item.get("type") == "MakeNoise" else {}
        yield from (((*place, field), kinds[field], item[field]) for field in item if field in kinds)


def key_places(project: Project, scenario: Document, key: str, reach: Reach) -> Iterator[Place]:
    """Each holds the key's name, except under an agent's "keys", where it ends in that name."""
    agents = _agents_in_reach(project, scenario, reach)
    for place, item in items_in(scenario):
        if item.get("key") == key and str(item.get("agent")) in agents:
            yield (*place, "key")
    for place, agent in (pair for pair in placed_in(scenario) if str(pair[1].get("id")) in agents):
        if isinstance(agent.get("keys"), dict) and key in agent["keys"]:
            yield (*place, "keys", key)
        for sense in project.senses:
            writes = agent[sense].get("writes") if isinstance(agent.get(sense), dict) else None
            for field, name in writes.items() if isinstance(writes, dict) else ():
                if name == key:
                    yield (*place, sense, "writes", field)


def with_scenario_key_renamed(
    project: Project, scenario: Document, old: str, new: str, reach: Reach
) -> Document:
    renamed = copy.deepcopy(scenario)
    for place in key_places(project, scenario, old, reach):
        holder: Any = renamed
        for step in place[:-1]:
            holder = holder[step]
        if place[-2] == "keys":
            holder[new] = holder.pop(old)
        else:
            holder[place[-1]] = new
    return renamed


def with_nodes_moved(project: Project, old: str, new: str, nodes: Collection[str]) -> dict[str, Document]:
    """The scenarios that change when these nodes go from one tree to another."""
    changes = {}
    for file in (file for file in project.documents if SCENARIO.holds(file)):
        scenario = copy.deepcopy(project.documents[file])
        for _, item in items_in(scenario):
            if item.get("tree") == old and str(item.get("node")) in nodes:
                item["tree"], changes[file] = new, scenario
    return changes


def level_file_of(project: Project, scenario: Document) -> str:
    """Or "" if it has a room of its own."""
    level = scenario.get("level") or project.documents.get(settings.FILE, {}).get("start_level")
    name = str(level or next(iter(project.library.names("levels")), ""))
    return "" if scenario.get("room") else project.library.file("levels", name)


def _agents_in_reach(project: Project, scenario: Document, reach: Reach) -> set[str]:
    library, file = project.library, level_file_of(project, scenario)
    placed = members(project.documents.get(file, {}), "agents")
    found = {
        str(agent.get("id") or f"{agent.get('archetype') or 'agent'} #{index + 1}")
        for index, agent in placed
        if (file, ("agents", index)) in reach
    }
    for _, agent in placed_in(scenario):
        for field, kind in (("archetype", "archetypes"), ("tree", "trees")):
            if isinstance(name := agent.get(field), str):
                is_in = (library.file(kind, name), ()) in reach
                (found.add if is_in else found.discard)(str(agent.get("id")))
    return found
