"""What a choice of squad names."""

from runtime.names.naming import ENTITIES, Naming


class SquadNaming(Naming):
    """The units that a scenario chooses."""

    fields = {"scenarios": {("inputs", "*", "units"): ENTITIES}}
