"""Where files name a kind of evidence."""

from collections.abc import Iterator

from behaviours.assets.files import Document
from behaviours.senses.suspicion_settings import LEVELS
from runtime.features.evidence.archetype_fields import ANY_KIND, KINDS, OF_THE_FALLEN
from runtime.features.things.assets import THING
from runtime.names.finding import agents_in
from runtime.names.naming import ENTITIES, Naming, Text, as_object, values_at
from runtime.project.asset_kinds import is_like_a_level
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.mentions import items_in

_IN_FACTS = {"kind": KINDS, "what": ENTITIES, "culprit": ENTITIES, "thing": ENTITIES}


class EvidenceNaming(Naming):
    """What the fields of evidence name."""

    agent_fields = {("evidence", "kinds"): KINDS, ("evidence", "reactions", "*", "up_to"): LEVELS}
    sense_keys = {("evidence", "writes", "kind"): KINDS}
    known = {KINDS: OF_THE_FALLEN}

    def texts(self, file: str, document: Document) -> Iterator[tuple[Text, str]]:
        agents = agents_in(file, document)
        found = [one for start, agent in agents for one in values_at(agent, ("evidence", "reactions"), start)]
        if THING.holds(file):
            found += values_at(document, ("amiss",))
        elif is_like_a_level(file):
            found += values_at(document, ("things", "*", "amiss"))
        for place, entries in found:
            for name in (name for name in as_object(entries) if name != ANY_KIND):
                yield Text(file, (*place, name), name, is_field=True), KINDS
        for place, item in items_in(document) if SCENARIO.holds(file) else ():
            for field, kind in _IN_FACTS.items() if item.get("type") in ("evidence", "amiss") else ():
                if item.get(field) and isinstance(item[field], str):
                    yield Text(file, (*place, field), item[field]), kind
