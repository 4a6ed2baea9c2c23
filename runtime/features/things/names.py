"""What the fields of things name."""

from runtime.names.naming import ENTITIES, Naming


class ThingNaming(Naming):
    """What a placed thing's fields name."""

    fields = {"levels": {("things", "*", "type"): "things", ("things", "*", "wires", "*", "thing"): ENTITIES}}
