"""The forms of an archetype and of a placed agent."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from behaviours.assets.wording import titled
from behaviours.keys.declarations import KeySpec
from behaviours.projects.archetypes import merged
from behaviours.projects.placements import Placement
from behaviours.projects.specs import slot_names
from behaviours.senses.bindings import bindings_in, number_at, unbound, with_number
from behaviours.senses.declaring import writes_of
from behaviours.trees.compiler import declared_keys
from runtime.names.finding import agents_in
from runtime.names.naming import as_object
from runtime.project.asset_kinds import ARCHETYPE
from runtime.project.project import Project
from studio.documents.changes import value_at, with_value
from studio.documents.inheriting import whole_asset
from studio.documents.workspace import Workspace
from studio.inspector.declarations import with_features_rows
from studio.inspector.document_fields import Fields, optional_structs, summary_of_struct, switch_row
from studio.inspector.names import value_editor
from studio.inspector.preview import Preview
from studio.inspector.rows import Editor, Form, Row, choice
from studio.panels.context import Context

_FOREMOST = ("team", "tree", "player", "speed", "health")
_SLOTS = "The subtree that runs in each Slot node of its tree."
_KEYS = "What each key of its tree holds at the start."


def archetype_form(context: Context, file: str, place: Place) -> Form:
    workspace = context.workspace
    fields = Fields(workspace, file, (), _inherited(workspace, workspace.document(file).get("extends")))
    if not (fields.inherited | fields.own).get("tree"):
        fields = replace(fields, keys=_keys_of_heirs(workspace.project, file))
    rows = [*fields.rows(workspace.project.archetype_file, ["extends"]), *_agent_rows(context, fields)]
    summary = "An archetype. Dim values are inherited or defaults."
    return Form(asset_name(file), "account", "accent", summary, rows, starts_folded=True)


def placement_form(context: Context, file: str, place: Place, beneath: Document | None = None) -> Form:
    """`beneath` is a level's placement that this one changes."""
    own = Fields(context.workspace, file, place, beneath or {})
    archetype = _inherited(context.workspace, (own.inherited | own.own).get("archetype"))
    fields = replace(own, inherited=merged(archetype, own.inherited))
    rows = [
        replace(row, button=None)
        for row in own.rows(Placement, ["id", "archetype", "patrol", "at", "facing", "mounted"])
    ]
    rows += _agent_rows(context, fields)
    summary = "A placed agent. A change here overrides its archetype."
    return Form(str(own.own.get("id", "agent")), "account", "failure", summary, rows, starts_folded=True)


def sense_rows(
    fields: Fields, name: str, preview: type[Preview] | None = None, editors: Mapping[str, Editor] = {}
) -> list[Row]:
    """A sense's switch and, while that is on, its settings and the keys that it fills."""
    project, place = fields.workspace.project, (*fields.place, name)
    own, sense = merged(fields.inherited, fields.own).get(name), project.senses[name]
    title = (
        sense.title if isinstance(sense.title, str) else ""
    )  # A project's may have a setting of that name.
    is_on, title = isinstance(own, dict), title or titled(name)
    toggle = partial(fields.set, name, None if is_on else {})
    rows = [switch_row(place, title, is_on, toggle, summary_of_struct(sense))]
    if not is_on:
        return rows
    settings = replace(fields.inside(name), binds=True)
    if preview:
        rows.append(
            Row(
                (*place, "preview"),
                "Preview",
                Editor("preview", preview=preview),
                starting_settings(fields, name),
                partial(_set_numbers, settings),
            )
        )
    rows += settings.rows(sense, editors=editors)
    for row in settings.inside("writes").rows(writes_of(sense)):
        row = replace(row, label=f"{row.label} → key", field=f"writes.{row.field}")
        if fields.tree or fields.keys:
            rows.append(row if row.tone else replace(row, tone="accent"))
        else:
            rows += settings.inside("writes").without_effect(row, "It has no tree, and so no keys.", None)
    return rows


def starting_settings(fields: Fields, name: str) -> Document:
    """A sense's fields, with the value that its key starts with in place of each binding."""
    whole, struct = merged(fields.inherited, fields.own), fields.workspace.project.archetype_type
    plain = unbound(whole, struct)
    for one in bindings_in(whole, struct):
        start = as_object(whole.get("keys")).get(
            one.key, key.default if (key := fields.keys.get(one.key)) else None
        )
        plain = with_number(plain, one.path, one.usable(start, number_at(plain, one.path)))
    return as_object(plain.get(name))


def _inherited(workspace: Workspace, archetype: object) -> Document:
    fields = whole_asset(workspace.project, ARCHETYPE.folder, archetype)
    return {name: value for name, value in fields.items() if name != "extends"}


def _keys_of_heirs(project: Project, file: str) -> dict[str, KeySpec]:
    """The keys in the trees of the archetypes and agents that inherit from an archetype."""
    agents = (agent for pair in project.documents.items() for _, agent in agents_in(*pair))
    heirs = {(str(one.get("extends") or one.get("archetype")), str(one.get("tree") or "")) for one in agents}
    keys: dict[str, KeySpec] = {}
    for parent, own_tree in sorted(heirs):
        if file in dict(project.library.lineage(ARCHETYPE.folder, parent, "", (), Report())):
            tree = own_tree or whole_asset(project, ARCHETYPE.folder, parent).get("tree")
            if isinstance(tree, str):
                keys |= declared_keys(project.library, tree)
    return keys


def _agent_rows(context: Context, fields: Fields) -> list[Row]:
    project, whole = fields.workspace.project, merged(fields.inherited, fields.own)
    if isinstance(tree := whole.get("tree"), str):
        fields = replace(
            fields, keys=declared_keys(project.library, tree), tree=project.library.file("trees", tree)
        )
    elif ARCHETYPE.holds(fields.file) and (trees := _trees_of_heirs(project, asset_name(fields.file))):
        keys = {name: spec for one in trees for name, spec in declared_keys(project.library, one).items()}
        fields = replace(fields, keys=keys, tree=project.library.file("trees", trees[0]))
    plain = fields.by_field(project.archetype_type)
    usual = {name: plain.pop(name) for name in _FOREMOST}
    usual |= plain | {name: sense_rows(fields, name) for name in project.senses}
    for name, struct in optional_structs(project.archetype_type).items():
        if name not in usual:
            usual[name] = fields.section(name, struct)
    usual["slots"] = list(_slot_rows(fields, tree, whole.get("slots")))
    usual["keys"] = list(_key_rows(fields))
    return with_features_rows(ARCHETYPE.folder, context, fields, usual)


def _trees_of_heirs(project: Project, base: str) -> list[str]:
    """Those of the archetypes that extend one with no tree, whose keys are the ones that it can fill."""
    library, file, trees = project.library, project.library.file(ARCHETYPE.folder, base), set[str]()
    for name in library.names(ARCHETYPE.folder):
        if file in dict(library.lineage(ARCHETYPE.folder, name, "", (), Report())):
            tree = whole_asset(project, ARCHETYPE.folder, name).get("tree")
            trees |= {tree} if isinstance(tree, str) else set()
    return sorted(trees)


def _slot_rows(fields: Fields, tree: object, slots: object) -> Iterator[Row]:
    project = fields.workspace.project
    filled = slots if isinstance(slots, dict) else {}
    fillers = tuple((slot, name) for slot, name in sorted(filled.items()) if name and isinstance(name, str))
    plan = project.plan(tree, Report(), slots=fillers) if isinstance(tree, str) else None
    names = dict.fromkeys((*slot_names(plan), *filled) if plan else filled)
    if names:
        yield Row((*fields.place, "slots"), "Subtree slots", Editor("heading"), tip=_SLOTS, field="slots")
    editor = choice((name for name in project.library.names("trees") if name != tree), nullable=True)
    for name in names:
        yield replace(
            fields.inside("slots").row(name, editor, None, "The tree that fills this slot."), label=name
        )


def _key_rows(fields: Fields) -> Iterator[Row]:
    if fields.keys or fields.inside("keys").own:
        yield Row((*fields.place, "keys"), "Starting values", Editor("heading"), tip=_KEYS, field="keys")
    for name, spec in fields.keys.items():
        if not spec.is_trigger:
            editor = value_editor(fields.workspace.project, fields.file, name, spec.type)
            yield replace(fields.inside("keys").row(name, editor, spec.default, _KEYS), label=name)
    for name in (name for name in fields.inside("keys").own if name not in fields.keys):
        row = replace(fields.inside("keys").row(name, Editor("json"), None), label=name)
        yield from fields.inside("keys").without_effect(row, "Its tree has no key of this name.")


def _set_numbers(settings: Fields, numbers: Mapping[Place, float]) -> None:
    """In one step. Raises `ValueError` if a key sets any of them."""
    document, whole = settings.workspace.document(settings.file), merged(settings.inherited, settings.own)
    for place, number in numbers.items():
        if isinstance(value_at(whole, place), dict):
            raise ValueError("A key sets that number.")
        document = with_value(document, (*settings.place, *place), number)
    settings.workspace.edit(f"Change {settings.place[-1]}", {settings.file: document})
