"""The form of a picture, a sheet or a sound: a preview, and where it is used."""

import posixpath
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtWidgets import QVBoxLayout

from behaviours.assets.wording import counted
from runtime.lint.media import NOUNS, fault_of_file
from runtime.project.media import kind_of
from studio.documents.assets import where
from studio.documents.media_edits import uses_of
from studio.documents.workspace import Workspace
from studio.inspector.fields import CompoundField
from studio.inspector.rows import Button, Editor, Form, Row
from studio.look.theme import Look
from studio.media.preview import MediaPreview
from studio.media.thumbnails import ICONS, facts_about
from studio.panels.context import Context

_MOST_USES = 40


@dataclass(frozen=True)
class _Maker:
    """The maker of the preview. All are equal, so that the form keeps its widgets."""

    workspace: Workspace = field(compare=False)

    def __call__(self, editor: Editor, look: Look) -> CompoundField:
        return _PreviewField(self.workspace, look)


class _PreviewField(CompoundField):
    """A row whose value is the path of the file to preview."""

    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._workspace, self.preview = workspace, MediaPreview(look)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 6, 0)
        layout.addWidget(self.preview)

    def show_value(self, value: Any) -> None:
        self.preview.show_file(self._workspace.project, value)


def media_form(context: Context, path: str) -> Form:
    project, kind = context.workspace.project, kind_of(path)
    fault, uses = fault_of_file(project, path), uses_of(project, path)
    rows = [Row(("preview",), "", Editor("compound", widget=_Maker(context.workspace)), path)]
    heading = f"Used in {counted(len(uses), 'place')}" if uses else "No field uses it"
    rows.append(Row(("uses",), heading, Editor("heading")))
    for index, mention in enumerate(uses[:_MOST_USES]):
        place = where(project, mention)
        go = Button("arrow-right", f"Go to {place}", partial(context.go_to, mention.file, mention.place))
        rows.append(Row(("uses", index), place, Editor("button"), tone="dim", button=go))
    summary = fault or f"{NOUNS[kind].capitalize()} · {facts_about(project, path)}\n{path}"
    icon, role = ("alert-circle", "failure") if fault else (ICONS[kind], "accent")
    return Form(posixpath.basename(path), icon, role, summary, rows)
