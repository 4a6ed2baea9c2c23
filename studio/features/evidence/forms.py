"""The rows for reactions to evidence, and for what can be amiss with a kind of thing or a placed one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec

from behaviours.assets.library import asset_name
from behaviours.assets.problems import quoted
from behaviours.keys.declarations import name_fault
from behaviours.senses.suspicion_settings import Suspicion
from runtime.features.evidence.archetype_fields import ANY_KIND, KINDS, Evidence, Reaction
from runtime.features.evidence.loading import kinds_of_evidence
from runtime.features.evidence.thing_fields import Amiss
from runtime.features.things.assets import THING
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.finding import texts_naming
from runtime.names.naming import as_object
from runtime.project.asset_kinds import ARCHETYPE, LEVEL
from runtime.scenarios.edits import renamed_in_edits_too
from studio.documents.changes import ABSENT
from studio.documents.workspace import Workspace
from studio.features.things.forms import keys_in, whole_kind
from studio.inspector.agent_forms import sense_rows, starting_settings
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields, summary_of_struct
from studio.inspector.entries import entry_names, entry_rows
from studio.inspector.node_form import code_editor
from studio.inspector.rows import Editor, Row, choice, list_of
from studio.panels.context import Context

_OWN_TEST = "own"
_OVERRIDES = (
    ("unless placed so", None),
    ("even as placed", True),
    ("never", False),
    ("by its own test", _OWN_TEST),
)


def _sense_rows(context: Context, fields: Fields, usual: list[Row]) -> Iterator[Row]:
    project = fields.workspace.project
    if project.senses["evidence"] is not Evidence:  # The project has its own of that name.
        yield from usual
        return
    kinds = choice(kinds_of_evidence(project))
    rows = sense_rows(fields, "evidence", editors={"kinds": list_of(kinds)})
    yield from rows
    if len(rows) == 1:
        return
    reactions, levels = fields.inside("evidence").inside("reactions"), tuple[str, ...]()
    with suppress(msgspec.ValidationError):  # The form says what is wrong.
        levels = msgspec.convert(starting_settings(fields, "suspicion"), Suspicion).written_choices()
    offered = (*kinds.options, ("any other kind", ANY_KIND))
    free = tuple(one for one in offered if one[1] not in entry_names(reactions))
    picker, tip = Editor("choice", options=free, prompt="Choose a kind…"), summary_of_struct(Reaction)
    add = partial(reactions.set, value={})
    yield Row(reactions.place, "Add a reaction to", picker, None, add, tip, field="reactions")
    for kind in entry_names(reactions):
        title = "Any other evidence" if kind == ANY_KIND else f"Evidence: {kind}"
        yield from entry_rows(reactions, kind, title, Reaction, None, {"up_to": choice(levels[1:], True)})


def _kind_rows(context: Context, fields: Fields, usual: list[Row]) -> Iterator[Row]:
    project, ways = fields.workspace.project, fields.inside("amiss")
    kind = whole_kind(project, asset_name(fields.file))
    editors = {
        "when": code_editor(project, keys_in(kind), "condition"),
        "put_right": list_of(choice(as_object(kind.get("uses")))),
    }

    def add(name: str) -> None:
        if name:
            if fault := name_fault(name) or ("It has one of that name." if name in entry_names(ways) else ""):
                raise ValueError(fault)
            ways.set(name, {})

    yield Row(ways.place, "Evidence", Editor("heading"), tip=summary_of_struct(Amiss), field="amiss")
    tip = "Type a name for the kind of evidence, such as window_broken, and press Enter."
    yield Row((*ways.place, ""), "New way to be amiss", Editor("text"), "", add, tip, field="new amiss")
    for name in entry_names(ways):
        rename = partial(_rename, fields.workspace, name)
        yield from entry_rows(ways, name, f"Amiss: {name}", Amiss, rename, editors, binds=False)


def _rename(workspace: Workspace, old: str, new: str) -> None:
    """A kind of evidence is the same wherever it is named."""
    if fault := name_fault(new):
        raise ValueError(fault)
    if new in kinds_of_evidence(workspace.project):
        raise ValueError(f"There is a kind of evidence called {quoted(new)} already.")
    changes = renamed_in_edits_too(
        workspace.project, lambda one: with_texts_replaced(one, texts_naming(one, KINDS, old), new)
    )
    workspace.edit(f"Rename evidence {old}", changes)


def _placed_rows(context: Context, fields: Fields, usual: list[Row]) -> Iterator[Row]:
    project, name, own = fields.workspace.project, fields.own.get("type"), fields.inside("amiss")
    if not isinstance(name, str) or not project.library.has(THING.folder, name):
        return
    kind = whole_kind(project, name)
    ways = {way: one for way, one in as_object(kind.get("amiss")).items() if isinstance(one, dict)}

    def choose(way: str, value: object) -> None:
        test = as_object(ways.get(way)).get("when") or "false"
        own.set(way, ABSENT if value is None else test if value == _OWN_TEST else value)

    if ways or own.own:
        yield Row(own.place, "Amiss", Editor("heading"), tip="When it is evidence.", field="amiss")
    for way in ways | own.own:
        fields_of_way, value = as_object(ways.get(way)), own.own.get(way)
        when = "it has gone" if fields_of_way.get("gone") else fields_of_way.get("when")
        tip = f"Its kind says that this is when {when}." if when else "Its kind does not have this."
        row = replace(own.row(way, Editor("choice", options=_OVERRIDES), None, tip), label=way)
        shown = _OWN_TEST if isinstance(value, str) else value
        yield replace(row, value=shown, commit=partial(choose, way), field=f"amiss.{way}")
        if isinstance(value, str):
            test = own.row(
                way, code_editor(project, keys_in(kind), "condition"), "", "A test of its keys.", False
            )
            yield replace(test, label="When", field=f"amiss.{way}.when")


ROWS = (
    FieldRows(ARCHETYPE.folder, "evidence", _sense_rows, after="suspicion"),
    FieldRows(THING.folder, "amiss", _kind_rows, after="uses"),
    FieldRows(f"{LEVEL.folder}/things", "amiss", _placed_rows, after="look"),
)
