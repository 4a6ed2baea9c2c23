"""Where a scenario names assets, ids and keys."""

from collections.abc import Iterable, Iterator

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.trees.document import members
from runtime.names.naming import ENTITIES, KeyValue, Mention, Naming, Reach, References
from runtime.names.references import places_writing
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO, level_file_of
from runtime.scenarios.mentions import items_in, placed_in


def item_fields(**kinds: str) -> References:
    """These fields of any stub, input or fact."""
    items = ("stubs", "*"), ("inputs", "*"), ("expect", "*", "that", "*")
    return {(*path, field): kind for path in items for field, kind in kinds.items()}


class ScenarioNaming(Naming):
    """What a scenario names, whichever features it uses."""

    fields = {
        SCENARIO.folder: {
            **dict.fromkeys([("only",), ("agents", "*", "id"), ("inputs", "*", "fields", "id")], ENTITIES),
            **item_fields(
                agent=ENTITIES, target=ENTITIES, entity=ENTITIES, to=ENTITIES, tree="trees", zone="zones"
            ),
        }
    }

    def agents(self, file: str, document: Document) -> Iterable[tuple[Place, Document]]:
        return placed_in(document) if SCENARIO.holds(file) else ()

    def key_values(self, file: str, document: Document) -> Iterator[KeyValue]:
        if not SCENARIO.holds(file):
            return
        by_id = {str(agent.get("id")): agent for _, agent in placed_in(document)}
        for place, item in items_in(document):
            key = str(item.get("key")).rpartition("/")[2]
            yield (*place, "value"), by_id.get(str(item.get("agent")), {}), key, item.get("value")

    def key_mentions(self, project: Project, key: str, reach: Reach) -> Iterator[Mention]:
        for file in filter(SCENARIO.holds, project.documents):
            scenario = project.documents[file]
            agents = _agents_in_reach(project, scenario, reach)
            for place, item in items_in(scenario):
                if item.get("key") == key and str(item.get("agent")) in agents:
                    yield Mention(file, (*place, "key"), writes=place[0] != "expect")
            for place, agent in placed_in(scenario):
                if str(agent.get("id")) in agents:
                    yield from (
                        Mention(file, (*place, *one), True) for one in places_writing(project, agent, key)
                    )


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
            if not isinstance(name := agent.get(field), str):
                continue
            if (library.file(kind, name), ()) in reach:
                found.add(str(agent.get("id")))
            else:
                found.discard(str(agent.get("id")))
    return found
