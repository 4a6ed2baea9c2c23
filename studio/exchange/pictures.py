"""A tree or a state machine as SVG or PNG, painted by the editor's own cards."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from typing import ClassVar

from PySide6.QtCore import QBuffer, QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem

from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Problem, unknown
from behaviours.trees.document import part_ids, walk
from runtime.project.project import Project
from studio.documents.changes import value_at
from studio.documents.machines import is_machine
from studio.documents.tree_edits import place_of
from studio.editors.machine.diagram import Diagram
from studio.editors.machine.drawing import Drawing, places_for
from studio.editors.machine.items import Items
from studio.editors.tree.cards import WIDTH, cards_of
from studio.editors.tree.items import CardItem
from studio.editors.tree.layout import Format, Layout
from studio.editors.tree.lettering import PagePainter
from studio.look.theme import THEMES, Look, glyph

_MARGIN = 24
_SHARPNESS = 2.0  # Pixels for each of the editor's, while there is room.
_FAINTEST = 0.6  # Below this the text cannot be read.
_MOST_PIXELS = 50_000_000
_LONGEST_SIDE = 32_000
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Ink(Look):
    """A theme that leaves the windows alone. Its icons are outlines, since a reader lacks their font."""

    def use(self, name: str) -> None:
        self.theme = THEMES[name]

    def draw_icon(self, painter: QPainter, box: QRect, name: str, role: str) -> None:
        character, font = glyph(name, box.height())
        outline = QPainterPath()
        outline.addText(QPointF(), font, character)
        outline.translate(QRectF(box).center() - outline.boundingRect().center())
        painter.fillPath(outline, self.colour(role))


class Picture:
    """The base class of the pictures that are exported as SVG or PNG."""

    description: ClassVar[str]

    def __init__(self, file: str, theme: str, bounds: QRectF) -> None:
        self._file, self._ink, self._bounds = file, _Ink(theme), bounds
        self.width, self.height = (
            math.ceil(side) + 2 * _MARGIN for side in (bounds.width(), bounds.height())
        )

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def _paint_ground(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(QRectF(0, 0, self.width, self.height), self._ink.colour("deep"))
        painter.translate(QPointF(_MARGIN, _MARGIN) - self._bounds.topLeft())

    def svg(self) -> bytes:
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setViewBox(QRect(0, 0, self.width, self.height))
        generator.setTitle(asset_name(self._file))
        generator.setDescription(self.description)
        with PagePainter(generator) as painter:
            self.paint(painter)
        text = bytes(buffer.data().data()).decode()
        text = text.replace("<svg", f'<svg width="{self.width}" height="{self.height}"', 1)
        text = re.sub(r"<g [^>]*>\s*</g>\s*", "", text)  # Qt opens a group for each change of pen.
        text = re.sub(r'font-family="([^"]*)"', r"""font-family="'\1', sans-serif" """, text)
        return _NOT_IN_XML.sub("\ufffd", text).encode()

    def png(self) -> bytes:
        width, height = self.width, self.height
        scale = min(_SHARPNESS, math.sqrt(_MOST_PIXELS / width / height), _LONGEST_SIDE / max(width, height))
        if scale < _FAINTEST:
            limit = f"{_LONGEST_SIDE:,} pixels a side and {_MOST_PIXELS:,} in all"
            cause = f"a PNG that could be read would pass the limit of {limit}; export it as SVG"
            raise BadInput(Problem(self._file, (), cause))
        buffer = QBuffer()
        image = QImage(round(width * scale), round(height * scale), QImage.Format.Format_RGB32)
        image.fill(self._ink.colour("deep"))
        with PagePainter(image) as painter:
            painter.scale(scale, scale)
            self.paint(painter)
        QImageWriter(buffer, b"png").write(image)
        return bytes(buffer.data().data())


class TreePicture(Picture):
    """A picture of one tree, for export as SVG or PNG.

    `opened` and `slot_trees` are as for `cards_of`. Drafts are left out.
    """

    description = "A behaviour tree"

    def __init__(
        self,
        project: Project,
        file: str,
        theme: str,
        compact: bool = True,
        opened: Collection[str] = (),
        slot_trees: Mapping[str, str] | None = None,
    ) -> None:
        tops = cards_of(project, file, opened, None, slot_trees)
        if not tops or tops[0].node.place != ("root",):
            raise BadInput(Problem(file, ("root",), "the tree has no root, so there is nothing to draw"))
        self._root = tops[0]
        Layout(Format(arrangement="columns" if compact else "rows")).place([self._root])
        super().__init__(file, theme, QRectF(0, 0, *self._root.extent))
        self.middle = _MARGIN + self._root.x + WIDTH / 2  # Of the root.

    def paint(self, painter: QPainter) -> None:
        self._paint_ground(painter)
        cards = self._root.branch()
        if painter.hasClipping():
            near = painter.clipBoundingRect().adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
            edges = near.left(), near.top(), near.right(), near.bottom()
            cards = [card for card in cards if card.reaches(*edges)]
        items = [CardItem(card, self._ink) for card in cards]
        for item in items:
            painter.strokePath(item.wire.path().translated(item.pos()), item.wire.pen())
        _paint_items(painter, items)


class MachinePicture(Picture):
    """A picture of one state machine's graph. `places` has those of its states that the file does not."""

    description = "A state machine"

    def __init__(
        self,
        project: Project,
        file: str,
        theme: str,
        machine: str,
        places: Mapping[str, complex] | None = None,
    ) -> None:
        tree = project.documents[file]
        place = place_of(tree, machine)
        if place is None or not is_machine(value_at(tree, place)):
            known = [part_ids(tree)[at] for at, part in walk(tree) if is_machine(part)]
            raise BadInput(Problem(file, (), unknown("state machine", machine, known)))
        diagram = Diagram(cards_of(project, file, top=place)[0], tree, project.catalog)
        if not diagram.states:
            raise BadInput(Problem(file, place, "the machine has no states, so there is nothing to draw"))
        used = {end for link in diagram.links for end in link}
        diagram.terminals = {own: one for own, one in diagram.terminals.items() if own in used}
        self._drawing = Drawing(diagram, places_for(diagram, places or {}))
        super().__init__(file, theme, self._drawing.bounds)

    def paint(self, painter: QPainter) -> None:
        self._paint_ground(painter)
        _paint_items(painter, Items(self._drawing, self._ink).all())


def _paint_items(painter: QPainter, items: Iterable[QGraphicsRectItem]) -> None:
    option = QStyleOptionGraphicsItem()
    for item in items:
        painter.save()
        painter.translate(item.pos())
        item.paint(painter, option)
        painter.restore()
