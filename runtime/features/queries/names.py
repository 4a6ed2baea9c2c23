"""What the expressions of queries name."""

from behaviours.assets.files import Document
from behaviours.expressions.parsing import renamed
from runtime.features.queries.assets import QUERY
from runtime.features.queries.document import keys_in
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.naming import Naming, Reach, Text
from runtime.project.project import Project


class QueryNaming(Naming):
    """What the expressions of queries name."""

    expressions = {QUERY.folder: (("tests", "*", "expression"),)}

    def follow_key(self, project: Project, old: str, new: str, reach: Reach) -> dict[str, Document]:
        changes: dict[str, Document] = {}
        for file in (file for file in project.documents if QUERY.holds(file) and (file, ()) in reach):
            for place, key in keys_in(project.documents[file]):
                if key == old and place[-1] == "expression":
                    source = project.documents[file]["tests"][place[1]]["expression"]
                    text = Text(file, place, source)
                    changes |= with_texts_replaced(project.edited(changes), [text], renamed(source, old, new))
        return changes
