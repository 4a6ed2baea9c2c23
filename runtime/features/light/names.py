"""Where a torch names a key."""

from runtime.names.naming import Naming


class LightNaming(Naming):
    """The key that a torch follows, which reads as an expression of one name."""

    agent_expressions = (("carried_light", "key"),)
