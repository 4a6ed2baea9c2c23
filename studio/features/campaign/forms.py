"""The rows of a level's form that say what the player reads, and where a win leads."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from levels.document import LevelFile
from runtime.project.asset_kinds import LEVEL
from studio.inspector.code_field import CodeField
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Editor, Row
from studio.look.theme import Look
from studio.panels.context import Context


class ProseField(CodeField):
    """The text box for some paragraphs. Enter breaks the line, and leaving it commits."""

    def __init__(self, editor: Editor, look: Look) -> None:
        super().__init__(editor, look)
        self.setObjectName("prose")
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 6 + 14)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_break = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        (QPlainTextEdit if is_break else CodeField).keyPressEvent(self, event)


def _story_rows(context: Context, level: Fields, usual: list[Row]) -> Iterator[Row]:
    tip = "What the player reads, and where a win leads."
    yield Row(("story",), "From level to level", Editor("heading"), tip=tip, field="story")
    prose = dict.fromkeys(("briefing", "epilogue"), Editor("code", widget=ProseField))
    yield from level.rows(LevelFile, ["title", "briefing", "epilogue", "next_level", "leaves_behind"], prose)


ROWS = (FieldRows(LEVEL.folder, "story", _story_rows, after="daylight"),)
