"""What the hero wears, and its stats."""

import math
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from runtime.features.rpg.character import SLOTS, TOP_LEVEL, experience_for
from runtime.features.rpg.item_commands import Equip, Unequip
from runtime.features.rpg.player.sheets import icons, wording
from runtime.features.rpg.player.sheets.cards import RULE, Card, TipLine, heading
from runtime.features.rpg.player.sheets.panel import FAINT, HEAD, PAD, WELL, Action, Hotspot, Panel
from runtime.features.rpg.player.sheets.stat_families import families
from runtime.features.rpg.stats import Stats
from runtime.features.rpg.view.colours import QUALITY_COLOURS
from runtime.player.drawing.panels import CENTRE, DIM, LINE, RIGHT, TEXT, WARM, draw_panel, write
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon

_DOLL = (
    ("shoulders", "helmet", "amulet"),
    ("back", "armour", "relic"),
    ("weapon", "gloves", "off hand"),
    ("ring 1", "legs", "ring 2"),
    ("", "boots", ""),
    ("flask 1", "flask 2", "flask 3"),
)
_LEFT, _SIDE, _ACROSS, _DOWN = 232, 54, 76, 78  # The first is the width of the left half.


class _Row(NamedTuple):
    """One line of the list of stats: a stat or a heading."""

    words: str
    stat: str = ""  # A heading has none.


class Equipment(Panel):
    """The panel that shows what the hero wears, and its stats."""

    TITLE, ICON, WIDTH = "Equipment", "shield-account", 520
    HINT = "Drag an item here to wear it · right-click to take it off"
    LIST, ROW = QRectF(PAD + _LEFT + 16, HEAD + 6, WIDTH - 2 * PAD - _LEFT - 16, 546), 21

    def watched(self) -> tuple[object, ...]:
        one = self.rpg.character
        return self._stats(), one.equipped, one.name, one.level, one.experience, one.hardcore

    def list_rows(self) -> int:
        return len(self._rows())

    def draw(self, painter: QPainter) -> None:
        self._draw_who(painter)
        doll = QRectF(PAD, HEAD + 72, _LEFT, 482)
        draw_panel(painter, doll, WELL, WELL, 255)
        for row, slots in enumerate(_DOLL):
            for column, slot in enumerate(slots):
                if slot:
                    corner = doll.topLeft() + QPointF(13 + column * _ACROSS, 12 + row * _DOWN)
                    self._draw_slot(painter, QRectF(corner.x(), corner.y(), _SIDE, _SIDE), slot)
        stats = self._stats()
        for box, (words, stat) in self.in_view(self._rows()):
            if not stat:
                write(painter, box.adjusted(4, 2, 0, 0), words.upper(), 10, WARM, bold=True)
                painter.fillRect(QRectF(box.left(), box.bottom() - 1, box.width(), 1), QColor(LINE))
                continue
            if self.add(f"stat {stat}", Hotspot(box, partial(self._stat_cards, stat))):
                painter.fillRect(box, QColor(WELL))
            write(painter, box.adjusted(4, 0, -56, 0), words, 12, DIM)
            amount = wording.stat_amount(self.rpg.rules, stat, stats[stat])
            write(painter, box.adjusted(0, 0, -4, 0), amount, 12, TEXT, RIGHT, True)

    def _stats(self) -> Stats:
        """With health and mana as they are on the HUD."""
        if (hero := self.rpg.hero) is None:
            return Stats()
        mana = math.ceil(self.rpg.world.bodies["max_mana"][hero.row])
        return Stats(self.rpg.sheet_of(hero.id).stats, health=math.ceil(hero.max_health), mana=mana)

    def _rows(self) -> list[_Row]:
        rules, stats, rows = self.rpg.rules, self._stats(), []
        for family, names in families(rules).items():
            shown = (name for name in names if stats[name] or rules.stats[name].feeds)
            if had := [_Row(wording.stat_title(rules, name), name) for name in shown]:
                rows += [_Row(family), *had]
        return rows

    def _draw_who(self, painter: QPainter) -> None:
        one, line = self.rpg.character, QRectF(PAD, HEAD + 2, _LEFT, 24)
        write(painter, line, one.name, 18, "white", bold=True)
        line.translate(0, 23)
        difficulty = f"{one.difficulty} · hardcore" if one.hardcore else one.difficulty
        write(painter, line, f"Level {one.level} · {difficulty}", 12, DIM)
        bar, need = QRectF(PAD, line.bottom() + 4, _LEFT, 6), experience_for(one.level)
        painter.fillRect(bar, QColor(LINE))
        share = one.experience / need if one.level < TOP_LEVEL else 1
        painter.fillRect(QRectF(bar.left(), bar.top(), bar.width() * min(1, share), 6), QColor(WARM))
        if one.level < TOP_LEVEL:
            card = [TipLine(f"{one.experience:,.0f} of {need:,.0f} experience for the next level")]
            self.add("experience", Hotspot(bar.adjusted(0, -6, 0, 6), lambda: [card]))

    def _draw_slot(self, painter: QPainter, box: QRectF, slot: str) -> None:
        rules, item = self.rpg.rules, self.rpg.character.equipped.get(slot)
        spot = Hotspot(box, taking=partial(self._taking, slot))
        if item:
            spot.tip = lambda: [wording.item_card(rules, item)]
            spot.right_click = spot.double_click = partial(self.link.send, Unequip(self.link.hero(), slot))
        is_hovered = self.add(f"slot {slot}", spot)
        draw_panel(painter, box, "white" if is_hovered and item else LINE, alpha=255)
        if item:
            icons.draw_item(painter, box, rules, item)
            write(
                painter, QRectF(box.left(), box.bottom() - 14, _SIDE - 4, 13), str(item.level), 9, TEXT, RIGHT
            )
        else:
            draw_icon(painter, box.center(), 28, icons.TYPE_ICONS[SLOTS[slot]], tinted(FAINT, 110))
        under = QRectF(box.left() - 10, box.bottom() + 1, _SIDE + 20, 15)
        write(painter, under, slot.capitalize(), 10, DIM if item else FAINT, CENTRE)

    def _taking(self, slot: str, own: int) -> Action | None:
        fits = any(item.id == own and item.type == SLOTS[slot] for item in self.rpg.inventory)
        return partial(self.link.send, Equip(self.link.hero(), own, slot)) if fits else None

    def _stat_cards(self, stat: str) -> list[Card]:
        rules, row = self.rpg.rules, self.rpg.rules.stats[stat]
        lines = [
            TipLine(
                f"{wording.stat_amount(rules, stat, amount)} from {item.title}",
                QUALITY_COLOURS[item.quality],
            )
            for item in self.rpg.character.equipped.values()
            if (amount := item.innate.get(stat, 0) + item.stats.get(stat, 0))
        ]
        if row.feeds:
            given = {fed: rate * self._stats()[stat] for fed, rate in row.feeds.items()}
            lines += [TipLine("It gives you", DIM, 11), *wording.bonuses(rules, given)]
        if row.most is not None:
            lines.append(
                TipLine(
                    f"Gear and talents give at most {wording.stat_amount(rules, stat, row.most)}", DIM, 11
                )
            )
        return [[heading(wording.stat_title(rules, stat), TEXT), RULE, *lines]] if lines else []
