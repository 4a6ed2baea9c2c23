"""Chooses the form that a subject has, and the revision that it is of."""

from dataclasses import replace

from behaviours.assets.files import Document
from behaviours.trees.document import part_ids
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from studio.documents.changes import value_at
from studio.documents.earlier_workspace import EarlierWorkspace
from studio.documents.selection import Subject
from studio.documents.workspace import Workspace
from studio.inspector.declarations import AssetForms
from studio.inspector.look_rows import with_look_button
from studio.inspector.media_forms import media_form
from studio.inspector.node_form import node_form, nodes_form
from studio.inspector.rows import Form
from studio.panels.context import Context

_MOST_AT_ONCE = 100

_TOO_MANY = Form(
    "Many selected", "select-group", "accent", f"Select up to {_MOST_AT_ONCE} to edit them together."
)

NOTHING = Form(
    "Nothing selected", "cursor-default-outline", "dim", "Click a node, an agent, a waypoint or an asset."
)


def earlier_revision(context: Context, subject: Subject | None) -> Project | None:
    """Unless the node, or the thing in a level, is the same today: that can be edited as ever."""
    if subject is None or not (subject.part or (subject.place and LEVEL.holds(subject.file))):
        return None
    if (then := context.earlier([subject.file])) is None:
        return None
    old, new = then.documents[subject.file], context.workspace.document(subject.file)
    return then if _settings_of(subject, old) != _settings_of(subject, new) else None


def form_of(context: Context, forms: AssetForms, subject: Subject | None, earlier: Project | None) -> Form:
    if earlier:
        context = replace(context, workspace=EarlierWorkspace(earlier))
    workspace = context.workspace
    if subject and subject.file in workspace.project.media.files:
        return media_form(context, subject.file)
    if subject is None or subject.file not in workspace.project.documents:
        return NOTHING
    if subject.part:
        return _parts_form(workspace, subject)
    declared = forms.find(subject.file, subject.place)
    form = declared.make(context, subject.file, subject.place) if declared else None
    return with_look_button(context, form) if form else NOTHING


def _settings_of(subject: Subject, document: Document) -> object:
    """What its form shows. A node's has nothing of the parts beneath it."""
    if not subject.part:
        return value_at(document, subject.place[:2])
    ids = part_ids(document).items()
    parts = ((own, value_at(document, place)) for place, own in ids if own in subject.parts)
    return {own: [part.get(field) for field in ("type", "params", "name", "comment")] for own, part in parts}


def _parts_form(workspace: Workspace, subject: Subject) -> Form:
    file, parts = subject.file, set(subject.parts)
    found = [place for place, own in part_ids(workspace.document(file)).items() if own in parts]
    if len(found) > 1:
        return nodes_form(workspace, file, found) if len(found) <= _MOST_AT_ONCE else _TOO_MANY
    return node_form(workspace, file, found[0]) if found else NOTHING
