"""The graph: a tree as cards and wires, at the level of detail that its zoom has room for."""

import math

from PySide6.QtCore import QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QTransform

from studio.editors.tree.cards import Card, CardLine, Strips
from studio.editors.tree.fitting import EVERY_NODE, LARGE, Fitter, Level, levels_of, zoom_to_fit
from studio.editors.tree.items import CardItem, placed_strips
from studio.editors.tree.layout import FULL, Format, Layout
from studio.editors.tree.lettering import LEAST_ZOOM
from studio.editors.tree.navigation import neighbour
from studio.editors.tree.shown_tree import ShownTree
from studio.editors.tree.view import distance_into
from studio.editors.tree.zooming_view import MARGIN, MOST_FITTED_ZOOM, ZoomingView
from studio.look.theme import Look

_BEYOND_VIEW = 40  # Room for a card's ring and badges, and for a wire's trunk.
_BY_BOUNDS = Qt.ItemSelectionMode.IntersectsItemBoundingRect  # A wire's exact shape is slow to work out.


class TreeCanvas(ZoomingView):
    """The view that shows a behaviour tree as cards and wires.

    Its text is never scaled down far. Zooming out past that lays the tree out again with smaller cards.
    """

    def __init__(self, tree: ShownTree, look: Look) -> None:
        super().__init__(tree, look)
        self.arrangement = ""  # The one that the user chose, if any.
        self.format = Format()
        self.cards: dict[str, Card] = {}  # Those that are not left out, in reading order.
        self.nodes: dict[str, CardItem] = {}  # Theirs. A large tree has items only near the view.
        self._is_whole = False  # Whether all of it was asked for, even if that leaves nodes out.
        self._moved: set[Card] = set()
        self._lit: set[str] = set()  # The keys of the running cards.
        tree.rebuilt.connect(self._on_rebuilt)
        tree.marked.connect(self._light_up)
        self.moved.connect(self._follow_view)

    @property
    def layout_key(self) -> object:
        return self.format

    def boxes(self) -> list[QRectF]:
        return [card.box for card in self.cards.values()]

    def arrange(self, arrangement: str) -> None:
        self.arrangement = arrangement
        self._on_rebuilt(afresh=True)

    def fit(self) -> None:
        self.fitted = self._is_whole = True
        self._refit(recentre=True)
        self._is_whole = self.format.depth < math.inf  # Or else an edit could hide what it adds.

    def zoom(self, factor: float, about: QPoint | None = None) -> None:
        """The point at `about`, or the card nearest to it if the cards change, stays where it is."""
        about = self.viewport().rect().center() if about is None else about
        fixed, zoom = self.mapToScene(about), self.scale_now * factor
        levels, level = levels_of(self.tree.tops), Level(self.format.detail, self.format.depth)
        at = levels.index(level) if level in levels else len(EVERY_NODE) - 1
        is_small_enough = at >= len(EVERY_NODE) - 1 and zoom_to_fit(self.bounds, self._room) >= LEAST_ZOOM
        if self.cards and zoom < LEAST_ZOOM - 0.02 and at + 1 < len(levels) and not is_small_enough:
            self._step_to(levels[at + 1], about, 1.0)
        elif self.cards and zoom > level.detail.most_zoom + 0.02 and at > 0:
            self._step_to(levels[at - 1], about, 1.0)
        else:
            self._set_scale(zoom)
            self.pan(about - self.mapFromScene(fixed))

    def reveal(self, card: Card) -> None:
        """It zooms in on a card that is left out."""
        if (holder := _shown_for(card)) is not card:
            self._step_to(EVERY_NODE[-1], self.mapFromScene(holder.box.center()), self.scale_now)
        super().reveal(card)

    def free_place(self) -> tuple[float, float]:
        """For a new draft."""
        return self.draft_position(self.bounds.topRight() + QPointF(40, 60))

    def box_of(self, card: Card) -> QRectF:
        return _shown_for(card).box

    def strips_of(self, card: Card) -> Strips:
        if _shown_for(card) is not card:
            return []
        return placed_strips(card, self.format.detail)

    def cards_in(self, area: QRectF) -> list[Card]:
        return [card for card in self.cards.values() if area.intersects(card.box)]

    def is_listed(self, card: Card) -> bool:
        return card.parent is not None and card.parent.stacked

    def neighbour(self, line: CardLine, key: int) -> CardLine:
        return neighbour(self.tree.cards[line.key], line, key, self.tree.tops)

    def port_at(self, position: QPoint) -> CardLine | None:
        point, reach = self.mapToScene(position), (7 if self.format.detail is FULL else 5) / self.scale_now
        for item in self._items_in(QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)):
            if (port := item.port) is not None and (port - point).manhattanLength() <= reach:
                return item.card.node
        return None

    def draft_position(self, point: QPointF) -> tuple[float, float]:
        across, down = self.format.detail.shrink
        return point.x() / across, point.y() / down

    def _on_rebuilt(self, afresh: bool) -> None:
        if afresh:
            self.fitted, self._is_whole = True, False
        if self.fitted:
            self._refit(recentre=afresh)
        else:
            self._use(self.format)
            self.moved.emit()
        self._show_selection()

    def _refit(self, recentre: bool) -> None:
        """A tree that is too large opens on its root, with every node named, until all of it is asked for."""
        was, tops = self.format, self.tree.tops
        self._use(self._fitter().best(levels_of(tops) if self._is_whole else EVERY_NODE))
        zoom = zoom_to_fit(self.bounds, self._room)
        is_new = recentre or self.format != was
        if tops and (is_new or zoom >= LEAST_ZOOM):
            self._set_scale(min(zoom, MOST_FITTED_ZOOM))
            selected = [self.tree.cards[line.key] for line in self.selected()[:1]]
            self._centre_near(self.box_of((selected or tops)[0]).center())
        self.moved.emit()
        if is_new:
            self.rearranged.emit()

    def _step_to(self, level: Level, about: QPoint, zoom: float) -> None:
        point = QRectF(self.mapToScene(about), QSizeF())
        anchor = min(self.cards.values(), key=lambda card: distance_into(card.box, point).manhattanLength())
        self._use(self._fitter().best([level]))
        whole = zoom_to_fit(self.bounds, self._room)
        self._set_scale(min(zoom, whole) if whole >= LEAST_ZOOM else zoom)
        self.pan(about - self.mapFromScene(self.box_of(anchor).center()))
        if whole >= LEAST_ZOOM:
            self.pan(self.scroll_to_show(self.bounds, MARGIN))

    def _set_scale(self, zoom: float) -> None:
        zoom = min(max(zoom, LEAST_ZOOM), self.format.detail.most_zoom)
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def _fitter(self) -> Fitter:
        return Fitter(self.tree.tops, self._lay_out, self._room, self.arrangement)

    def _lay_out(self, form: Format) -> QRectF:
        return Layout(form, self._moved).place(self.tree.tops, self.tree.draft_positions)

    def _use(self, form: Format) -> None:
        """Lays the cards out. Their items follow when the view has `moved`."""
        self.format = form
        self._set_bounds(self._lay_out(form))
        self.cards = self.tree.nodes
        if form.depth < len(self.cards):
            shown = {card for top in self.tree.tops for card in top.branch(uncut=True)}
            self.cards = {key: card for key, card in self.cards.items() if card in shown}

    def _follow_view(self) -> None:
        self._lit = self._running()
        self._place_items()
        self._mark_items()

    def _place_items(self) -> None:
        """Brings them into line with the cards. A lit wire is drawn whole, so it may cross the view."""
        scene, old, moved, self._moved = self.scene(), self.nodes, self._moved, set()
        cards, detail, lit = self.cards, self.format.detail, self._lit
        if len(cards) > LARGE:
            near = self.seen.adjusted(-_BEYOND_VIEW, -_BEYOND_VIEW, _BEYOND_VIEW, _BEYOND_VIEW)
            edges = near.left(), near.top(), near.right(), near.bottom()
            cards = {key: card for key, card in cards.items() if key in lit or card.reaches(*edges)}
        self.nodes = {}
        for key, card in cards.items():
            if (item := old.pop(key, None)) is None:
                item = CardItem(card, self._look, detail)
                scene.addItem(item)
                scene.addItem(item.wire)
            elif card in moved or item.card is not card:
                item.show_card(card, detail)
            self.nodes[key] = item
        self._remove(old)

    def _remove(self, items: dict[str, CardItem]) -> None:
        for item in items.values():
            self.scene().removeItem(item.wire)
            self.scene().removeItem(item)
        items.clear()

    def _restyle(self) -> None:
        self._remove(self.nodes)
        self._use(self.format)
        self.moved.emit()

    def _items_in(self, area: QRectF) -> list[CardItem]:
        return [item for item in self.scene().items(area, _BY_BOUNDS) if isinstance(item, CardItem)]

    def _running(self) -> set[str]:
        return {card.node.key for leaf in self.tree.running() for card in leaf.path()}

    def _light_up(self) -> None:
        self._lit = self._running()
        if any(key in self.cards and key not in self.nodes for key in self._lit):
            self._place_items()
        self._mark_items()

    def _mark_items(self) -> None:
        for item in self.nodes.values():
            item.show_marks(self.tree.marks(item.card, bool(item.card.cut)))


def _shown_for(card: Card) -> Card:
    """Itself, or the card above it that stands for it."""
    return next((one for one in card.path() if one.cut), card)
