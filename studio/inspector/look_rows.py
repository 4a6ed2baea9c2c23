"""The way to a look's editor from whatever is drawn with it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from behaviours.assets.annotations import PICTURES, SHEETS
from behaviours.assets.library import composed
from runtime.looks.assets import LOOK
from runtime.project.media import kind_of
from studio.documents.look_edits import new_look
from studio.documents.selection import Subject
from studio.inspector.rows import Button, Editor, Form
from studio.panels.context import Context

_TIP = "Give it a size and an anchor, or cut it into frames for poses and directions"


def with_look_button(context: Context, form: Form) -> Form:
    """Under the Look row, if that names art of the project's own."""
    rows = form.rows
    index = next(
        (
            index
            for index, row in enumerate(rows)
            if row.place[-1:] == ("look",) and "params" not in row.place
        ),
        None,
    )
    if index is None or not can_set_up(context, look := rows[index].value):
        return form
    row = rows[index]
    button = Button(LOOK.icon, _TIP, partial(set_up, context, look, row.commit))
    title = "Set up this picture" if kind_of(look) else "Edit this look"
    added = replace(row, place=(*row.place, "set up"), label=title, editor=Editor("button"), button=button)
    return replace(form, rows=[*rows[: index + 1], added, *rows[index + 1 :]])


def can_set_up(context: Context, look: object) -> bool:
    project = context.workspace.project
    if not isinstance(look, str):
        return False
    is_file = kind_of(look) in (PICTURES, SHEETS) and project.media.get(look) is not None
    return is_file or project.library.has(LOOK.folder, composed(look))


def set_up(context: Context, look: str, give: Callable[[str], None] | None) -> None:
    """Opens a look. For a picture it first makes one, and can `give` its name to a field in that step."""
    workspace, library = context.workspace, context.workspace.project.library
    if kind_of(look):
        look, document = new_look(workspace.project, look)
        workspace.history.beginMacro("Set up look")
        try:
            workspace.edit("New look", {library.file(LOOK.folder, look): document})
            if give:
                give(look)
        finally:
            workspace.history.endMacro()
    context.selection.inspect(Subject(library.file(LOOK.folder, look)))
