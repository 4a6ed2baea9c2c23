"""The form of a game's declared node types, in which a designer says what each stub does."""

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from behaviours.custom.declared import DECLARATIONS, StubSettings, read_declarations
from runtime.project.own_code import built_in_nodes
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Editor, Form, Row
from studio.panels.context import Context

_SUMMARY = "The game's own node types, which it lists here. In Skulk's world each runs as a stub, like this."


def declarations_form(context: Context, file: str, place: Place) -> Form:
    workspace, rows = context.workspace, list[Row]()
    project = workspace.project
    for name, declared in read_declarations(workspace.document(file) or {}, file, Report()).nodes.items():
        stub, own = Fields(workspace, file, ("stubs", name)), list[Row]()
        if name in project.code.nodes:
            note = "the project's Python runs"
        elif project.catalog.get(name) is built_in_nodes().get(name):
            note = "Skulk's own runs"
        elif declared.kind == "service":
            note = "does nothing"
        else:
            timed = ("result",) if stub.own.get("result") == "running" else ("result", "seconds")
            note, own = "", list(stub.rows(StubSettings, timed if declared.kind == "task" else ("answer",)))
        title = f"{name}: {note}" if note else name
        rows += [Row(("nodes", name), title, Editor("heading"), tip=declared.doc), *own]
    return Form(asset_name(file), DECLARATIONS.icon, "accent", _SUMMARY, rows)
