"""The inspector's own forms: those of the project, trees, blackboards, archetypes and levels."""

from collections.abc import Callable
from functools import partial

from behaviours.assets.kinds import BLACKBOARD, TREE
from behaviours.assets.problems import Place
from behaviours.custom.declared import DECLARATIONS
from runtime.project import settings
from runtime.project.asset_kinds import ARCHETYPE, LEVEL, STAMP
from studio.documents.changes import value_at
from studio.documents.selection import SEVERAL
from studio.inspector.agent_forms import archetype_form, placement_form
from studio.inspector.art_forms import art_form
from studio.inspector.declarations import AssetForm, first_steps
from studio.inspector.declarations_form import declarations_form
from studio.inspector.key_forms import keys_form
from studio.inspector.level_forms import ground_form, level_form, placed_form, waypoint_form
from studio.inspector.level_part_forms import several_form, stamp_form, tile_form
from studio.inspector.project_form import project_form
from studio.inspector.rows import Form
from studio.panels.context import Context

_Make = Callable[[Context, str, Place], Form | None]


def _listed(field: str, make: _Make, steps: int) -> AssetForm:
    """The form of one of the things that a level lists, which an edit or an undo can take away."""

    def if_there(context: Context, file: str, place: Place) -> Form | None:
        is_there = len(place) == steps and value_at(context.workspace.document(file), place) is not None
        return make(context, file, place) if is_there else None

    return AssetForm(LEVEL.folder, if_there, field, first_steps(steps))


_PARTS = {
    "agents": _listed("agents", placement_form, 2),
    "things": _listed("things", placed_form, 2),
    "zones": _listed("zones", placed_form, 2),
    "patrols": _listed("patrols", waypoint_form, 4),
}


def _part_form(context: Context, file: str, place: Place) -> Form | None:
    return _PARTS[str(place[0])].make(context, file, place)


CORE_FORMS = (
    AssetForm(settings.FILE, project_form),
    AssetForm(TREE.folder, keys_form),
    AssetForm(BLACKBOARD.folder, keys_form),
    AssetForm(DECLARATIONS.folder, declarations_form, shows_problem=lambda problem, subject: True),
    AssetForm(ARCHETYPE.folder, archetype_form),
    AssetForm(LEVEL.folder, level_form),
    AssetForm(LEVEL.folder, ground_form, "terrain"),
    *_PARTS.values(),
    AssetForm(LEVEL.folder, partial(several_form, _part_form), str(SEVERAL[0])),
    AssetForm(LEVEL.folder, tile_form, "legend", first_steps(2)),
    AssetForm(LEVEL.folder, art_form, "art", first_steps(3), lambda problem, own: problem[:3] == own),
    AssetForm(STAMP.folder, stamp_form, shows_problem=lambda problem, subject: True),
)
