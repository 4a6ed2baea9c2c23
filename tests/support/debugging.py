"""Reading and clicking the debugger's panels."""

from PySide6.QtGui import QTextCursor

from studio.debugger.timeline.painting import marks_in_view
from studio.debugger.timeline.rows import RowId


def marks_of(timeline, agent):
    row, top = timeline.tops[RowId(agent)]
    return marks_in_view(timeline.lanes[agent], row, timeline.scale, top)


def frame(studio):
    return studio.session.run.moment.frame


def banner(studio):
    return studio.window.run_bar.banner.text()


def click_text(studio, text):
    why = studio.window.why
    studio.why()
    why.moveCursor(QTextCursor.MoveOperation.Start)
    assert why.find(text)
    cursor = why.textCursor()
    cursor.setPosition(cursor.selectionStart() + 2)
    why.setTextCursor(cursor)
    studio.click(why.viewport(), why.cursorRect().center())
