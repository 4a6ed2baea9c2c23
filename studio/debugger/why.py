"""Why the watched agent is doing what it is. Each sentence links to its frame, node and place."""

import html
import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from behaviours.assets.ids import label_of
from behaviours.engine.pausing import give_way
from behaviours.trace.trace import Moment
from runtime.debugging.outline import own_id
from runtime.debugging.why.explaining import explain
from runtime.debugging.why.lines import Line, Section
from studio.debugger.refreshing import Refresher
from studio.documents.changes import value_at
from studio.look.widgets import Choice
from studio.panels.context import Context

_DEEPEST = 4  # The panel is narrow, so a longer chain is not indented further.
_BACK = "back"
_GAP = 4  # Round the list of sections.
_UNBROKEN = re.compile(r"\d[\d.,]* (?:m/s|ms|m|s)\b|\bframe \d[\d,]*|\(-?[\d.]+, -?[\d.]+\)")


class WhyPanel(QTextBrowser):
    """The panel that explains, in linked sentences, what the watched agent is doing."""

    def __init__(self, context: Context) -> None:
        super().__init__(openLinks=False)
        self._context = context
        self.sections: list[Section] = []
        self.lines: list[Line] = []
        self._html = ""
        self._asking: tuple[str | None, str, str] = (None, "", "")  # An agent, a node and an entity.
        self._trail: list[tuple[Moment, str | None]] = []  # Where each link was followed from.
        self._arrived: Moment | None = None
        self.document().setDocumentMargin(9)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        refresher = Refresher(self, context, self.refresh, 250, quiet=750, gives_way=True)
        selection = context.selection
        for signal in (selection.subject_changed, selection.asked_changed, context.analysis.mistakes_changed):
            signal.connect(refresher.soon)
        self.anchorClicked.connect(self._follow)
        self._kept = ""  # The title of the section that is kept in view from frame to frame.
        self.contents = Choice()
        self.contents.setParent(self)
        self.contents.setPlaceholderText("Go to an answer")
        self.contents.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.contents.hide()
        self.contents.textActivated.connect(self._keep)
        self.verticalScrollBar().actionTriggered.connect(lambda: self._keep(""))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.contents.setGeometry(
            _GAP, _GAP, self.viewport().width() - 2 * _GAP, self.contents.sizeHint().height()
        )

    def refresh(self) -> None:
        context, run, agent = self._context, self._context.session.run, self._context.selection.agent
        if (
            asking := (agent, self._address(), self._selected_thing() or context.selection.asked_about)
        ) != self._asking:
            self._asking, self._kept = asking, ""  # A new question is answered at the top.
        if run is None or run.moment != self._arrived:
            self._trail = []
        sections = []  # The old ones stay until these are whole, since the window may have turns meanwhile.
        if run and agent:
            sections = explain(run.event_index, agent, run.moment, *asking[1:], context.analysis.mistakes)
        give_way()
        if self._asking != asking:  # Another question has been answered in one of those.
            return
        self.sections = sections
        self.lines = [line for section in self.sections for line in section.lines]
        if (page := self._page()) != self._html:
            self._html, place = page, self.verticalScrollBar().value()
            self.setHtml(page)
            self.verticalScrollBar().setValue(place if context.session.playing or self._kept else 0)
            self._list_sections()

    def _list_sections(self) -> None:
        titles = list(dict.fromkeys(map(_short, self.sections)))
        self.contents.setVisible(bool(titles))
        self.setViewportMargins(0, self.contents.sizeHint().height() + _GAP if titles else 0, 0, 0)
        self.contents.offer(titles, self._kept)
        self._keep(self._kept)

    def _keep(self, title: str) -> None:
        self._kept = title
        if not self.contents.view().isVisible():
            self.contents.setCurrentIndex(self.contents.findText(title))
        if title in (titles := list(map(_short, self.sections))):
            self.scrollToAnchor(f"section{titles.index(title)}")

    def _selected_thing(self) -> str:
        """Its id, if it is a usable one."""
        subject = self._context.selection.subject
        if subject is None or len(subject.place) != 2 or subject.place[0] != "things":
            return ""
        thing = value_at(self._context.workspace.document(subject.file), subject.place)
        return str(thing.get("id", "")) if isinstance(thing, dict) and thing.get("type") else ""

    def _address(self) -> str:
        """Of the selected node in the agent's own tree, unless a step or a link has selected it."""
        selection, snapshot = self._context.selection, self._context.tree_snapshot
        subject = selection.subject
        if snapshot is None or subject is None or not subject.part or subject is selection.shown:
            return ""
        uses = [
            address
            for address, part in snapshot.plan.parts.items()
            if part.file == subject.file and own_id(address) == subject.part
        ]
        running = (address for address in uses if snapshot.is_running(snapshot.plan.parts[address]))
        return next(running, selection.address if selection.address in uses else next(iter(uses), ""))

    def _page(self) -> str:
        theme, blocks, number = self._context.look.theme, [], 0
        if self._trail:
            back = f"‹ Back to frame {self._trail[-1][0].frame:,}"  # noqa: RUF001
            blocks.append(f'<p style="margin:0 0 6px">{_link(_BACK, back, theme.accent)}</p>')
        if not self.sections:
            advice = "Click an agent to ask why it does what it does, and a node to ask why that is idle."
            return f'<p style="color:{theme.dim}">{advice}</p>'
        for index, section in enumerate(self.sections):
            colour = theme.running if section.title == "Warning" else theme.text
            style = f"margin:{9 * bool(index)}px 0 2px; color:{colour}; font-weight:600"
            blocks.append(f'<p style="{style}"><a name="section{index}">{_escaped(section.title)}</a></p>')
            for line in section.lines:
                colour = theme.running if line.is_mistake else theme.text if line.depth == 0 else theme.dim
                text = _link(str(number), line.text, colour)
                if line.event:
                    text = f"{_link(str(number), f'frame {line.event.frame:,}', theme.accent)} {text}"
                elif not (line.part or line.place):
                    text = f'<span style="color:{colour}">{_escaped(line.text)}</span>'
                blocks.append(f'<p style="margin:0 0 2px {9 * min(line.depth, _DEEPEST)}px">{text}</p>')
                number += 1
        return "".join(blocks)

    def _follow(self, url: QUrl) -> None:
        context, run = self._context, self._context.session.run
        if run is None:
            return
        self._keep("")
        if url.toString() == _BACK:
            moment, agent = self._trail.pop()
            context.selection.watch(agent)
            context.selection.inspect(None)
            context.session.seek(moment)
        else:
            line = self.lines[int(url.toString())]
            if line.event:
                self._trail.append((run.moment, context.selection.agent))
                context.go_to_event(line.event)
            if line.part:
                context.show_part(line.part)
            context.selection.point_at(line.place)
        self._arrived = run.moment


def _short(section: Section) -> str:
    return label_of(section.title).removesuffix(", because")


def _link(target: str, text: str, colour: str) -> str:
    return f'<a href="{target}" style="color:{colour}; text-decoration:none">{_escaped(text)}</a>'


def _escaped(text: str) -> str:
    """Qt would break a line between a number and its unit, or inside a point."""
    return _UNBROKEN.sub(r'<span style="white-space:pre">\g<0></span>', html.escape(label_of(text)))
