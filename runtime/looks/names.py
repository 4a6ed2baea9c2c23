"""Where a project's files name a look."""

from runtime.looks.assets import LOOK
from runtime.names.naming import Naming
from runtime.project.asset_kinds import LEVEL


class LookNaming(Naming):
    """The `look` of an agent and of a thing."""

    agent_fields = {("look",): LOOK.folder}
    fields = {LEVEL.folder: {("things", "*", "look"): LOOK.folder}}
