"""Lets a choice of keys make one, so that the designer need not leave the form to declare it."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import Any

from PySide6.QtWidgets import QApplication, QInputDialog, QLineEdit

from behaviours.assets.problems import quoted
from behaviours.keys.declarations import name_fault
from behaviours.keys.types import ValueType
from studio.documents.tree_keys import keys_of
from studio.documents.workspace import Workspace
from studio.inspector.rows import Editor, Row

_NEW = "/"  # Starts the value of each such option. No key's name can.
_USUAL_NAMES = {"actor": "target", "point": "spot", "bool": "flag", "trigger": "signal", "list": "items"}


def offering_new_key(
    row: Row, workspace: Workspace, tree: str, kinds: Sequence[ValueType], name: str = "", default: Any = None
) -> Row:
    """`tree` is the file that will declare it. Declaring and choosing it are one undo step.

    `name` is what the dialog suggests; without one, that goes by the type.
    """
    choose = row.commit
    if choose is None or tree not in workspace.project.documents:
        return row
    offered = {_NEW + kind.name: kind for kind in kinds}

    def commit(chosen: Any) -> None:
        if not isinstance(chosen, str) or chosen not in offered:
            choose(chosen)
            return
        kind, taken = offered[chosen], keys_of(workspace.project, tree)
        stem = name or _USUAL_NAMES.get(kind.name, "value")
        free = next(
            one for one in chain([stem], (f"{stem}_{number}" for number in count(2))) if one not in taken
        )
        if not (new := ask_name(f"New {kind.name} key", "Name:", free)):
            return
        check_new_name(new, taken)
        if declaration := _declaration(kind):
            workspace.history.beginMacro(f"Add key {new}")
            workspace.set_value(
                "", tree, ("keys", new), declaration | ({} if default is None else {"default": default})
            )
            choose(new)
            workspace.history.endMacro()

    options = (*row.editor.options, *((f"New {kind.name} key…", value) for value, kind in offered.items()))
    return replace(row, editor=replace(row.editor, options=options), commit=commit)


def without_new_key(editor: Editor) -> Editor:
    return replace(editor, options=tuple(one for one in editor.options if not str(one[1]).startswith(_NEW)))


def check_new_name(name: str, taken: Container[str]) -> None:
    """Raises `ValueError`, saying why no new key can be called that."""
    if fault := name_fault(name):
        raise ValueError(fault)
    if name in taken:
        raise ValueError(f"There is a key called {quoted(name)} already.")


def ask_name(title: str, prompt: str, suggested: str = "") -> str:
    text, accepted = QInputDialog.getText(
        QApplication.activeWindow(), title, prompt, QLineEdit.EchoMode.Normal, suggested
    )
    return text.strip() if accepted else ""


def _declaration(kind: ValueType) -> dict[str, Any] | None:
    """Where an enum's values are not known it asks for them, and gives None if it gets none."""
    fields: dict[str, Any] = {"type": kind.name}
    if kind.name == "list":
        fields["of"] = kind.of.name if kind.of else "point"
    if "enum" in fields.values():
        values = (kind.of or kind).values
        values = values or Editor("words").parse(ask_name("New enum key", "Its values, with commas between:"))
        fields["values"] = list(dict.fromkeys(values))
    return fields if fields.get("values", True) else None
