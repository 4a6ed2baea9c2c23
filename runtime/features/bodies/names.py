"""Where scenarios name a load, and the tags that bodies and carrying go by."""

from runtime.features.bodies.state import BODY, DEAD, HIDDEN_BODY, PORTABLE, UNCONSCIOUS
from runtime.names.naming import ENTITIES, Naming
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.names import item_fields


class BodyNaming(Naming):
    """What the inputs and facts of carrying name."""

    fields = {SCENARIO.folder: item_fields(load=ENTITIES)}
    known = {"tags": (BODY, DEAD, UNCONSCIOUS, HIDDEN_BODY, PORTABLE)}
