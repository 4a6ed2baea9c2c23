"""Shows one page of the manual."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from studio.help.pages import Anchors, file_of, followed
from studio.look.theme import Look

_Markdown = QTextDocument.MarkdownFeature
_MARGIN, _WIDEST = 14, 900  # Longer lines are hard to read.
_HEADING_SIZES = {1: 1.7, 2: 1.35, 3: 1.15}


class PageView(QTextBrowser):
    """A page of Markdown in the theme's colours, with pictures that fit its width."""

    def __init__(self, look: Look) -> None:
        super().__init__(openLinks=False)
        self._look = look
        self.page = ""
        self._markdown = ""
        self._headings: dict[str, int] = {}  # Where each starts, by its anchor and by its very words.
        self._top = 0  # The place in the text that is kept at the top when the width changes.
        self._refit = QTimer(self, singleShot=True, interval=0)
        self._refit.timeout.connect(self._render)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setUndoRedoEnabled(False)
        self.verticalScrollBar().actionTriggered.connect(self._note_top, Qt.ConnectionType.QueuedConnection)
        look.changed.connect(self._render)

    @property
    def top(self) -> int:
        """The place in the text that has been gone or scrolled to."""
        return self._top

    def show_page(self, page: str, markdown: str, place: str | int) -> None:
        """`place` is a heading, or an earlier `top`."""
        if (page, markdown) != (self.page, self._markdown):
            self.page, self._markdown, self._top = page, markdown, 0
            self._render()
        self._top = place if isinstance(place, int) else self._headings.get(place, 0)
        self.setExtraSelections([])
        self._scroll()

    def mark(self, words: list[str]) -> None:
        """Highlights the words, and scrolls on if the first of them is below the view."""
        marks = []
        for word in words:
            cursor = QTextCursor(self.document())
            while not (cursor := self.document().find(word, cursor)).isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(self._look.colour("running"))
                mark.format.setForeground(self._look.colour("panel"))
                marks.append(mark)
        self.setExtraSelections(marks)
        below = (mark.cursor for mark in marks if mark.cursor.selectionStart() >= self._top)
        first = min(below, key=QTextCursor.position, default=None)
        if first and self.cursorRect(first).bottom() > self.viewport().height():
            self._top = first.block().position()
            self._scroll()

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Qt's own scaling of a picture drops pixels, which leaves a screenshot's text unreadable."""
        path = file_of(followed(self.page, QUrl(name).toString()))
        image, ratio = QImage(str(path or "")), self.devicePixelRatio()
        if image.isNull():
            image = QImage(1, 1, QImage.Format.Format_ARGB32)  # With none, Qt would look for the file itself.
            image.fill(0)
        width = max(1, min(image.width(), self.viewport().width() - 2 * self._side - 4))
        image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._refit.start()

    @property
    def _side(self) -> int:
        return max(_MARGIN, (self.viewport().width() - _WIDEST) // 2)

    def _note_top(self) -> None:
        self._top = self.cursorForPosition(self.viewport().rect().topLeft()).position()

    def _scroll(self) -> None:
        document = self.document()
        document.size()  # It lays out all of the page, and so gives the scroll bar its range.
        cursor, bar = QTextCursor(document), self.verticalScrollBar()
        cursor.setPosition(min(self._top, document.characterCount() - 1))
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - 8 if self._top else 0)

    def _render(self) -> None:
        if not self.page:
            return
        document, anchors = self.document(), Anchors()
        words = {mark.cursor.selectedText().lower() for mark in self.extraSelections()}
        document.clear()  # Of its pictures too.
        document.setMarkdown(self._markdown, _Markdown.MarkdownDialectGitHub | _Markdown.MarkdownNoHTML)
        editing = QTextCursor(document)
        editing.beginEditBlock()
        self._headings = {}
        for block in _blocks(document):
            if level := block.blockFormat().headingLevel():
                self._headings[anchors.of(block.text())] = block.position()
                if level == 3:  # A node's entry, whose name may also be a section's.
                    self._headings.setdefault(block.text(), block.position())
            self._style_block(block)
        root = document.rootFrame()
        for table in root.childFrames():
            if isinstance(table, QTextTable):
                self._style_table(table)
        frame = root.frameFormat()
        frame.setMargin(_MARGIN)
        frame.setLeftMargin(self._side)
        frame.setRightMargin(self._side)
        root.setFrameFormat(frame)
        editing.endEditBlock()
        self._scroll()
        self.mark(sorted(words))

    def _style_block(self, block: QTextBlock) -> None:
        cursor, form, size = QTextCursor(block), block.blockFormat(), self.font().pointSizeF()
        level, is_code = form.headingLevel(), form.hasProperty(QTextFormat.Property.BlockCodeFence)
        if level:
            form.setTopMargin(20 if block.position() else 0)
            form.setBottomMargin(6)
        elif is_code:
            form.setBackground(self._look.colour("deep"))
            form.setNonBreakableLines(False)
        elif not cursor.currentTable():
            form.setBottomMargin(4 if block.textList() else 8)
        cursor.setBlockFormat(form)
        for run in block.textFormats():
            style = QTextCharFormat(run.format)
            if level:
                style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
                style.setFontPointSize(size * _HEADING_SIZES.get(level, 1))
                style.setFontWeight(QFont.Weight.DemiBold)
            elif is_code or style.fontFixedPitch():
                style.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
                style.setFontPointSize(size * 0.95)
                style.setForeground(self._look.colour("text" if is_code else "service"))
            if style.isAnchor():
                style.setForeground(self._look.colour("accent"))
            cursor.setPosition(block.position() + run.start)
            cursor.setPosition(block.position() + run.start + run.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(style)

    def _style_table(self, table: QTextTable) -> None:
        form = table.format()
        form.setBorder(1)
        form.setBorderCollapse(True)
        form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        form.setBorderBrush(self._look.colour("line"))
        form.setCellPadding(5)
        form.setTopMargin(4)
        form.setBottomMargin(10)
        table.setFormat(form)
        for column in range(table.columns()):
            heading = table.cellAt(0, column).format()
            heading.setBackground(self._look.colour("deep"))
            table.cellAt(0, column).setFormat(heading)


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))
