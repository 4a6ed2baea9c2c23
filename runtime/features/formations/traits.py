"""Whether a level has formations, in the present and the past."""

import msgspec

from behaviours.assets.kinds import TREE
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.traits import Traits


class FormationTraits(Traits):
    """The sign that a snapshot may have followers, without which no viewer looks for any."""

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        """Any tree counts, since its agent may be spawned. Searching its text is quicker than walking it."""
        trees = (document for file, document in project.documents.items() if TREE.holds(file))
        return any(b'"HoldFormation"' in msgspec.json.encode(tree) for tree in trees)


TRAITS = (FormationTraits,)
