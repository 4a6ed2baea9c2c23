"""Where orders name an ability."""

from runtime.names.naming import Naming


class OrderNaming(Naming):
    """What the keys that orders fill name."""

    sense_keys = {("orders", "writes", "ability"): "abilities"}
