"""Where files name a kind of noise, a level of alert, or whom a sense notices."""

from collections.abc import Iterator
from typing import ClassVar

from behaviours.assets.files import Document
from behaviours.senses.suspicion_settings import ANY_NOISE, LEVELS
from runtime.features.senses.columns import ALERTNESS
from runtime.names.finding import agents_in
from runtime.names.naming import ENTITIES, Naming, Text, as_object
from runtime.project import settings
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.mentions import items_in


class SenseNaming(Naming):
    """What the senses' fields name."""

    agent_fields: ClassVar[dict[tuple[str, ...], str]] = {("hearing", "kinds"): "noises"}
    agent_fields |= {
        ("suspicion", *path): LEVELS
        for path in (
            ("alerted_to",),
            ("levels", "*", "falls_to"),
            ("levels", "*", "floor"),
            ("noises", "*", "up_to"),
        )
    }
    agent_expressions = (("sight", "choose"),)
    known = {LEVELS: ALERTNESS}
    sense_keys = {("hearing", "writes", "kind"): "noises"}
    columns = {"noise_kind": "noises"}
    parameters = columns | {"alert_level": LEVELS}

    def texts(self, file: str, document: Document) -> Iterator[tuple[Text, str]]:
        if file == settings.FILE:
            for name in as_object(document.get("noise_sounds")):
                yield Text(file, ("noise_sounds", name), name, is_field=True), "noises"
        for start, agent in agents_in(file, document):
            for field, named in (("noises", "noises"), ("levels", LEVELS)):
                for name in as_object(as_object(agent.get("suspicion")).get(field)).keys() - {ANY_NOISE}:
                    yield Text(file, (*start, "suspicion", field, name), name, is_field=True), named
        if not SCENARIO.holds(file):
            return
        for place, item in items_in(document):
            if isinstance(noticed := item.get("of"), str):
                yield (
                    Text(file, (*place, "of"), noticed),
                    "noises" if item.get("stimulus") == "heard" else ENTITIES,
                )
            if item.get("type") == "MakeNoise" and isinstance(kind := item.get("kind"), str):
                yield Text(file, (*place, "kind"), kind), "noises"
