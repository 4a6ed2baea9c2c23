"""Where files name a kind of trail."""

from collections.abc import Iterator

from behaviours.assets.files import Document
from behaviours.senses.suspicion_settings import LEVELS
from runtime.features.trails.archetype_fields import TRAILS
from runtime.names.finding import agents_in
from runtime.names.naming import Naming, Text, as_object


class TrailNaming(Naming):
    """What the fields of trails and of tracking name."""

    agent_fields = {
        ("tracking", "smells"): TRAILS,
        ("tracking", "sees"): TRAILS,
        ("tracking", "up_to"): LEVELS,
    }
    sense_keys = {("tracking", "writes", "kind"): TRAILS}
    parameters = {"trail_kind": TRAILS}

    def texts(self, file: str, document: Document) -> Iterator[tuple[Text, str]]:
        for start, agent in agents_in(file, document):
            for kind in as_object(agent.get("trails")):
                yield Text(file, (*start, "trails", kind), kind, is_field=True), TRAILS
