"""The talent trees, side by side."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient

from runtime.features.rpg import talents
from runtime.features.rpg.commands import Learn
from runtime.features.rpg.player.sheets import wording
from runtime.features.rpg.player.sheets.cards import Card
from runtime.features.rpg.player.sheets.panel import FAINT, FOOT, HEAD, HEIGHT, PAD, WELL, Hotspot, Panel
from runtime.features.rpg.player.sheets.talent_cards import talent_cards, tree_card
from runtime.features.rpg.rules import title_of
from runtime.player.drawing.panels import BACK, CENTRE, DIM, GOOD, LINE, RIGHT, TEXT, WARM, draw_panel, write
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon

_ABREAST, _TIERS, _TIER, _GAP = 3, 5, 86, 10
_KINDS = ("active", "passive", "augment", "sustained")


class TalentTrees(Panel):
    """The panel in which the hero's talent points are spent."""

    TITLE, ICON, WIDTH = "Talents", "file-tree", 1290
    HINT = "Click to spend a point · right-click to take one back · choose each augment's spell in Skills"
    _first = 0  # The tree at the left.

    def watched(self) -> tuple[object, ...]:
        character = self.rpg.character
        return character.talents, character.level, character.augments

    def draw(self, painter: QPainter) -> None:
        trees, left = list(self.rpg.rules.talent_trees), talents.points_left(self.rpg.character)
        words = f"{left or 'No'} point{'s' * (left != 1)} to spend"
        write(painter, QRectF(140, 0, 170, HEAD), words, 13, GOOD if left else DIM, bold=bool(left))
        for index, kind in enumerate(_KINDS):
            painter.setPen(QPen(QColor(DIM), 1.3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPath(outline_of(kind, QPointF(self.WIDTH - 430 + 94 * index, HEAD / 2), 7))
            write(painter, QRectF(self.WIDTH - 416 + 94 * index, 0, 74, HEAD), kind.capitalize(), 11, DIM)
        self._first = max(0, min(self._first, len(trees) - _ABREAST))
        for step, text in ((-1, "←"), (1, "→")):
            if 0 <= self._first + step <= len(trees) - _ABREAST:
                self.button(
                    painter, text, QRectF(370 + 20 * step, 10, 34, 24), text, partial(self._turn, step)
                )
        shown = trees[self._first : self._first + _ABREAST]
        pitch = (self.WIDTH - 2 * PAD + _GAP) / max(1, len(shown))
        for index, tree in enumerate(shown):
            self._draw_tree(
                painter, QRectF(PAD + index * pitch, HEAD + 2, pitch - _GAP, HEIGHT - HEAD - FOOT - 4), tree
            )

    def _turn(self, step: int) -> None:
        self._first += step

    def _draw_tree(self, painter: QPainter, box: QRectF, name: str) -> None:
        rules, character = self.rpg.rules, self.rpg.character
        tree, points = rules.talent_trees[name], talents.points_by_tree(rules, character.talents)[name]
        draw_panel(painter, box, LINE, WELL, 255)
        glow = QLinearGradient(box.topLeft(), box.bottomLeft())
        glow.setColorAt(0, tinted(tree.colour, 52))
        glow.setColorAt(0.45, tinted(tree.colour, 6))
        painter.setBrush(glow)
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 6, 6)
        draw_icon(painter, box.center(), 230, tree.icon, tinted(tree.colour, 9))
        head = QRectF(box.left() + 48, box.top() + 7, box.width() - 60, 22)
        draw_icon(painter, box.topLeft() + QPointF(26, 26), 30, tree.icon, tree.colour)
        write(painter, head.adjusted(0, 0, -30, 0), title_of(name, tree), 16, tree.colour, bold=True)
        write(painter, head, str(points), 16, TEXT if points else FAINT, RIGHT, True)
        write(painter, head.translated(0, 19), tree.description, 11, DIM)
        places, members = (
            dict[str, QRectF](),
            {own: ranks[0] for own, ranks in rules.talents.items() if ranks[0].tree == name},
        )
        for tier in range(1, _TIERS + 1):
            row = QRectF(box.left() + 12, box.top() + 54 + (tier - 1) * _TIER, box.width() - 24, _TIER)
            need = talents.TIER_STEP * (tier - 1)
            have = talents.points_by_tree(rules, character.talents, tier)[name]
            self._draw_gate(painter, row, have, need, tree.colour)
            owns = [own for own, talent in members.items() if talent.tier == tier]
            for index, own in enumerate(owns):
                width = (row.width() - 32) / len(owns)
                places[own] = QRectF(row.left() + 32 + index * width, row.top() + 4, width, _TIER - 6)
        for own, place in places.items():
            self._draw_talent(painter, place, own, tree.colour)
        foot = QRectF(box.left() + 12, box.top() + 54 + _TIERS * _TIER, box.width() - 24, 70)
        self.add(f"tree {name}", Hotspot(foot, lambda: [tree_card(rules, name)]))
        painter.fillRect(QRectF(foot.left(), foot.top(), foot.width(), 1), tinted(tree.colour, 110))
        line = QRectF(foot.left(), foot.top() + 4, foot.width(), 16)
        write(painter, line, "TREE BONUS", 10, tree.colour, bold=True)
        write(painter, line, f"{points} × level {character.level}", 11, DIM, RIGHT)
        for index, (stat, rate) in enumerate(list(tree.rates.items())[:3], 1):
            words = wording.bonus(rules, stat, rate * points * character.level)
            write(painter, line.translated(0, 15 * index + 1), words, 11, wording.MAGIC if points else FAINT)

    def _draw_gate(self, painter: QPainter, row: QRectF, have: int, need: int, colour: str) -> None:
        painter.fillRect(QRectF(row.left(), row.top(), row.width(), 1), tinted(LINE, 130))
        middle = QPointF(row.left() + 15, row.center().y())
        words = QRectF(row.left() - 6, middle.y(), 42, 16)
        if have < need:
            draw_icon(painter, middle - QPointF(0, 10), 15, "lock", FAINT)
            write(painter, words, f"{have}/{need}", 10, DIM, CENTRE)
        else:
            numeral = ("I", "II", "III", "IV", "V")[need // talents.TIER_STEP]
            write(painter, words.translated(0, -12), numeral, 13, colour, CENTRE, True)

    def _draw_talent(self, painter: QPainter, box: QRectF, name: str, colour: str) -> None:
        rules, character = self.rpg.rules, self.rpg.character
        ranks, rank = rules.talents[name], character.talents.get(name, 0)
        is_open = not talents.points_lacking(rules, character.talents, name)
        spot = Hotspot(
            box, partial(self._cards, name), partial(self._learn, name), partial(self._learn, name, True)
        )
        is_hovered, middle = self.add(f"talent {name}", spot), QPointF(box.center().x(), box.top() + 27)
        radius = min(21, box.width() / 2.6)
        shape, fill = outline_of(ranks[0].kind, middle, radius), QRadialGradient(middle, radius * 1.3)
        fill.setColorAt(0, tinted(colour, 30 if rank else 0))
        edge, ink, glow = LINE, QColor(FAINT), 0
        if rank:
            edge, ink, glow = colour, QColor(colour).lighter(125), 130
        elif is_open:
            edge, ink, glow = FAINT, tinted(colour, 170), 26
        fill.setColorAt(1, tinted(colour, glow))
        can_spend = not talents.why_not_spend(rules, character, name)
        if is_hovered or can_spend:
            edge = "white" if is_hovered else GOOD
        painter.fillPath(shape, QColor(BACK))
        painter.setPen(QPen(QColor(edge), 1.8 if rank or can_spend else 1.2))
        painter.setBrush(fill)
        painter.drawPath(shape)
        draw_icon(painter, middle, radius * 1.15, ranks[0].icon, ink)
        pitch = min(13, (box.width() - 8) / len(ranks))
        painter.setPen(Qt.PenStyle.NoPen)
        for index in range(len(ranks)):
            painter.setBrush(QColor(WARM if index < rank else LINE))
            left = middle.x() + (index - len(ranks) / 2) * pitch + 1
            painter.drawRoundedRect(QRectF(left, box.top() + 57, pitch - 2, 4), 2, 2)
        title = QRectF(box.left(), box.top() + 63, box.width(), 16)
        write(painter, title, title_of(name, ranks[0]), 11, TEXT if is_open else DIM, CENTRE)

    def _cards(self, name: str) -> list[Card]:
        return talent_cards(self.rpg.rules, self.rpg.character, name)

    def _learn(self, name: str, refund: bool = False) -> None:
        rules, why_not = self.rpg.rules, talents.why_not_refund if refund else talents.why_not_spend
        if reason := why_not(rules, self.rpg.character, name):
            title = title_of(name, rules.talents[name][0])
            self.refusal = f"Cannot {'refund' if refund else 'learn'} {title}: {reason}."
        else:
            self.link.send(Learn(self.link.hero(), name, refund))


def outline_of(kind: str, middle: QPointF, radius: float) -> QPainterPath:
    """A square, a circle, a diamond or a hexagon."""
    path, reach = QPainterPath(), QPointF(radius, radius)
    if kind == "active":
        path.addRoundedRect(QRectF(middle - reach, middle + reach), radius / 5, radius / 5)
    elif kind == "passive":
        path.addEllipse(middle, radius, radius)
    else:
        sides, out = (4, 1.25) if kind == "augment" else (6, 1.15)
        turns = (math.tau * index / sides for index in range(sides))
        path.addPolygon(
            QPolygonF([middle + QPointF(math.sin(turn), math.cos(turn)) * radius * out for turn in turns])
        )
        path.closeSubpath()
    return path
