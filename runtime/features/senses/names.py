"""Where files name a kind of noise, or whom a sense notices."""

from collections.abc import Iterator

from behaviours.assets.files import Document
from runtime.names.naming import ENTITIES, Naming, Text, as_object
from runtime.project import settings
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.mentions import items_in


class SenseNaming(Naming):
    """What the senses' fields name."""

    agent_fields = {("hearing", "kinds"): "noises"}
    sense_keys = {("hearing", "writes", "kind"): "noises"}
    parameters = columns = {"noise_kind": "noises"}

    def texts(self, file: str, document: Document) -> Iterator[tuple[Text, str]]:
        if file == settings.FILE:
            for name in as_object(document.get("noise_sounds")):
                yield Text(file, ("noise_sounds", name), name, is_field=True), "noises"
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
