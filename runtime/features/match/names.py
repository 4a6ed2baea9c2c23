"""Where a match names archetypes, and where scenarios name its fighters' keys."""

import re
from collections.abc import Iterator

from runtime.names.naming import Mention, Naming, Reach, as_object
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO, level_file_of
from runtime.scenarios.mentions import items_in

_FIGHTER = re.compile(r"(player|bot) \d+( r\d+)?")


class MatchNaming(Naming):
    """What a match's fields name."""

    fields = {
        "levels": {
            ("match", "player"): "archetypes",
            ("match", "bot"): "archetypes",
            ("match", "skills"): "archetypes",
        }
    }
    known = {"tags": ("spawn", "weapon")}

    def key_mentions(self, project: Project, key: str, reach: Reach) -> Iterator[Mention]:
        for file in filter(SCENARIO.holds, project.documents):
            scenario = project.documents[file]
            match = as_object(project.documents.get(level_file_of(project, scenario), {}).get("match"))
            for place, item in items_in(scenario):
                if item.get("key") == key and (fighter := _FIGHTER.fullmatch(str(item.get("agent")))):
                    archetype = match.get(fighter[1])
                    if (
                        isinstance(archetype, str)
                        and (project.library.file("archetypes", archetype), ()) in reach
                    ):
                        yield Mention(file, (*place, "key"), writes=place[0] != "expect")
