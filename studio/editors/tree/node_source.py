"""Finds a node type's Python, and opens it at its line."""

import ast
import inspect
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QProcess, Qt
from PySide6.QtGui import QFontDatabase, QShowEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTextEdit, QWidget

from behaviours.custom.sources import node_files
from runtime.project.own_code import built_in_nodes
from studio.documents.workspace import Workspace
from studio.look.theme import Look
from studio.look.widgets import column, label, strip

# Editors that have a window of their own, and how each is told the line.
_EDITORS = {
    **dict.fromkeys(("code", "code-insiders", "codium", "cursor"), ("--goto", "{file}:{line}")),
    **dict.fromkeys(("subl", "zed"), ("{file}:{line}",)),
    **dict.fromkeys(("pycharm", "pycharm64", "kate"), ("--line", "{line}", "{file}")),
    **dict.fromkeys(("gedit", "geany", "gvim", "mvim", "emacs", "emacsclient"), ("+{line}", "{file}")),
    "notepad++": ("-n{line}", "{file}"),
}
_USUAL = ("code", "codium", "cursor", "pycharm", "subl", "zed")  # Looked for when none is named.


class NodeSource(NamedTuple):
    """Where a node type is defined. It has no `path` if it may only be read."""

    name: str
    text: bytes
    line: int
    path: Path | None


def source_of(workspace: Workspace, type_name: str) -> NodeSource | None:
    """It runs no code, so it finds the nodes of a project that is not trusted, or of a recording, too."""
    code, folder = workspace.project.code, workspace.project.folder
    for file in node_files(code.sources):
        if line := _line_of(code.sources[file], type_name):
            # An editor's extensions may run what they find in a project.
            is_editable = folder and code.is_loaded and not workspace.is_example
            return NodeSource(
                file, code.sources[file], line, folder / file if folder and is_editable else None
            )
    if cls := built_in_nodes().get(type_name):
        with suppress(OSError):
            path = Path(inspect.getfile(cls))
            text = path.read_bytes()
            return NodeSource(path.name, text, _line_of(text, cls.__name__) or 1, path)
    return None


def open_source(source: NodeSource, parent: QWidget, look: Look) -> None:
    """In the user's editor, or else in a window of the studio's.

    It is never handed to the desktop, which on Windows would run it.
    """
    if source.path and (command := editor_command(source.path, source.line)):
        process = QProcess()
        process.setProgram(command[0])
        process.setArguments(command[1:])
        if process.startDetached():
            return
    SourceViewer(source, parent, look).show()


def editor_command(path: Path, line: int) -> list[str]:
    """Empty if no editor is known. One that needs a terminal is passed over, unless SKULK_EDITOR names it."""
    chosen, *named = (
        QProcess.splitCommand(os.environ.get(name, "")) for name in ("SKULK_EDITOR", "VISUAL", "EDITOR")
    )
    for words in filter(None, (chosen, *named, *([name] for name in _USUAL))):
        known, program = _EDITORS.get(Path(words[0]).stem.lower()), shutil.which(words[0])
        if program and (known or words is chosen):
            rest = () if any("{file}" in word for word in words) else known or ("{file}",)
            given = (word.replace("{line}", str(line)) for word in (*words[1:], *rest))
            return [program, *(word.replace("{file}", str(path)) for word in given)]
    return []


def _line_of(text: bytes, name: str) -> int | None:
    with suppress(SyntaxError, ValueError, RecursionError):
        classes = (one for one in ast.walk(ast.parse(text)) if isinstance(one, ast.ClassDef))
        return next((one.lineno for one in classes if one.name == name), None)
    return None


class SourceViewer(QDialog):
    """A window that shows a node type's Python, read-only, with its line marked."""

    def __init__(self, source: NodeSource, parent: QWidget, look: Look) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{source.name}, line {source.line}")
        self.page = QPlainTextEdit(source.text.decode(errors="replace"), readOnly=True)
        self.page.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.page.setStyleSheet(f'font-family: "{family}", monospace')
        cursor = QTextCursor(self.page.document().findBlockByNumber(source.line - 1))
        self.page.setTextCursor(cursor)
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format.setBackground(look.colour("picked"))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.page.setExtraSelections([mark])
        advice = "To open it in your editor, name that in the environment variable SKULK_EDITOR."
        if source.path is None:
            advice = "To edit it, trust the project, and save a copy if it is an example or a recording."
        remark = label(f"{source.path or source.name}, line {source.line}. {advice}", "dim", wrap=True)
        remark.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        column(self, self.page, strip(remark)).setStretch(0, 1)
        self.resize(920, 580)

    def showEvent(self, event: QShowEvent) -> None:
        self.page.verticalScrollBar().setValue(self.page.textCursor().blockNumber() - 2)
