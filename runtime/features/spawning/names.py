"""What the nodes that spawn name."""

from collections.abc import Iterator

from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE
from behaviours.assets.problems import Place
from behaviours.engine.declaring import bound_key
from behaviours.trees.document import walk
from runtime.names.naming import ENTITIES, KeyValue, Mention, Naming, Reach, Text, as_object
from runtime.names.references import names_key
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.mentions import items_in


class SpawnNaming(Naming):
    """What the parameters and facts of spawning name."""

    def texts(self, file: str, document: Document) -> Iterator[tuple[Text, str]]:
        for node, field, kind in (("Spawn", "patrol", "patrols"), ("SpawnThing", "original", ENTITIES)):
            for place, given in _params_of(node, file, document):
                if isinstance(name := given.get(field), str) and name:
                    yield Text(file, (*place, field), name), kind
        for place, item in items_in(document) if SCENARIO.holds(file) else ():
            for field, kind in (("archetype", "archetypes"), ("original", ENTITIES)):
                if item.get("type") == "spawns" and isinstance(name := item.get(field), str) and name:
                    yield Text(file, (*place, field), name), kind

    def key_values(self, file: str, document: Document) -> Iterator[KeyValue]:
        for place, given in _params_of("Spawn", file, document):
            for name, raw in as_object(given.get("keys")).items():
                if bound_key(raw) is None:
                    yield (*place, "keys", name), {"archetype": given.get("archetype")}, name, raw

    def key_mentions(self, project: Project, key: str, reach: Reach) -> Iterator[Mention]:
        for file, document in project.documents.items():
            for place, given in _params_of("Spawn", file, document):
                archetype = project.library.file("archetypes", str(given.get("archetype")))
                for name in as_object(given.get("keys")):
                    if names_key(name, key) and (archetype, ()) in reach:
                        yield Mention(file, (*place, "keys", name), True)


def _params_of(node: str, file: str, document: Document) -> Iterator[tuple[Place, Document]]:
    for place, part in walk(document) if TREE.holds(file) else ():
        if part.get("type") == node:
            yield (*place, "params"), as_object(part.get("params"))
