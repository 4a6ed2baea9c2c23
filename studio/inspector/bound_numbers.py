"""The row of a sense's number, which can be taken from a key."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from behaviours.engine.declaring import bound_key
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import NUMBERS, ValueType
from studio.documents.changes import ABSENT
from studio.documents.workspace import Workspace
from studio.inspector.new_key import offering_new_key
from studio.inspector.rows import Button, Row, choice
from studio.look.widgets import no_mnemonic


def bindable(row: Row, workspace: Workspace, tree: str, keys: Mapping[str, KeySpec], default: Any) -> Row:
    """`tree` is the file that has those keys. A key that it makes starts at the number that the row had."""
    put, bound = row.commit, bound_key(row.value)
    if put is None or row.editor.kind not in ("number", "whole") or not (tree or bound):
        return row
    numbers = [name for name, spec in keys.items() if spec.type.name in NUMBERS and not spec.is_trigger]
    start = row.value if bound is None else keys[bound].default if bound in numbers else default
    picker = replace(row, editor=choice(numbers), value=bound, commit=lambda name: put({"key": name}))
    kind = ValueType("int" if row.editor.kind == "whole" else "float")
    name = "_".join(str(step).replace(" ", "_") for step in row.place[-2:])
    picker = offering_new_key(picker, workspace, tree, [kind], name, start)
    if bound is None:
        return replace(row, editor=replace(row.editor, binds=True), bind=partial(_offer, picker))

    def unbind() -> None:
        try:
            put(row.editor.parse(str(start)))
        except ValueError:
            put(ABSENT)

    button = Button("key-variant", "Give it a value instead", unbind, lit=True)
    return replace(picker, tone=row.tone or "accent", button=button)


def _offer(picker: Row) -> None:
    menu = QMenu(window := QApplication.activeWindow())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def choose(value: str) -> None:
        assert picker.commit is not None
        try:
            picker.commit(value)
        except ValueError as error:
            QMessageBox(
                QMessageBox.Icon.Warning,
                "No key was made",
                str(error),
                parent=window,
                textFormat=Qt.TextFormat.PlainText,
            ).exec()

    for text, value in picker.editor.options:
        menu.addAction(no_mnemonic(text), partial(choose, value))
    menu.popup(QCursor.pos())
