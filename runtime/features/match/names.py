"""Where a match names archetypes."""

from runtime.names.naming import Naming


class MatchNaming(Naming):
    """What a match's fields name."""

    fields = {"levels": {("match", "player"): "archetypes", ("match", "bot"): "archetypes"}}
    known = {"tags": ("spawn", "weapon")}
