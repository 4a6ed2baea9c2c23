"""What the entries of a routine name."""

from runtime.names.naming import ENTITIES, Naming

_KINDS = {"thing": ENTITIES, "to": ENTITIES, "use": "uses", "patrol": "patrols", "tree": "trees"}


class RoutineNaming(Naming):
    """What a routine's fields name."""

    agent_fields = {("routine", "*", field): kind for field, kind in _KINDS.items()}
    parameters = {"patrol": "patrols"}
