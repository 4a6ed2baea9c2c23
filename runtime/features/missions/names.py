"""Where expressions name a mission."""

from runtime.names.naming import Naming


class MissionNaming(Naming):
    """What the missions' function names."""

    functions = {"mission_done": "missions"}
