"""Where expressions name a mission, and what the expressions of missions name."""

from contextlib import suppress

from behaviours.assets.files import Document
from behaviours.expressions.parsing import renamed
from behaviours.expressions.tokens import ExpressionError
from levels.missions import CONDITIONS
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.naming import Naming, Reach, Text, values_at
from runtime.names.references import is_world_key
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from runtime.scenarios.names import item_fields

_PATHS = tuple(("missions", "*", field) for field in CONDITIONS)


class MissionNaming(Naming):
    """What the missions' functions and conditions name."""

    fields = {"scenarios": item_fields(mission="missions")}
    functions = dict.fromkeys(("mission_done", "mission_failed", "zone_holder", "zone_progress"), "missions")
    expressions = {LEVEL.folder: _PATHS}

    def follow_key(self, project: Project, old: str, new: str, reach: Reach) -> dict[str, Document]:
        changes: dict[str, Document] = {}
        for file in filter(LEVEL.holds, project.documents) if is_world_key(project, new, reach) else ():
            for place, source in (one for path in _PATHS for one in values_at(project.documents[file], path)):
                with suppress(ExpressionError):
                    if isinstance(source, str) and (after := renamed(source, old, new)) != source:
                        changes |= with_texts_replaced(
                            project.edited(changes), [Text(file, place, source)], after
                        )
        return changes
