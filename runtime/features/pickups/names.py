"""Where a pickup names an ability."""

from runtime.names.naming import Naming


class PickupNaming(Naming):
    """What a pickup's fields name."""

    fields = {"levels": {("things", "*", "ability"): "abilities"}}
