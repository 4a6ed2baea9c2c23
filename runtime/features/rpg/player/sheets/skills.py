"""The skills that the hero knows, to be dragged to the action bar, and the augments to put on them."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPen

from runtime.features.combat.abilities import Ability
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import augments, talents
from runtime.features.rpg.augments import Augments
from runtime.features.rpg.character import FLASKS
from runtime.features.rpg.commands import SetAugment, SetBar, Sustain
from runtime.features.rpg.player.sheets import augment_cards, icons, wording
from runtime.features.rpg.player.sheets.cards import Card
from runtime.features.rpg.player.sheets.dragging import Dragged
from runtime.features.rpg.player.sheets.panel import FAINT, FOOT, HEAD, HEIGHT, PAD, WELL, Hotspot, Panel
from runtime.features.rpg.player.sheets.talent_cards import rank_lines, talent_card
from runtime.features.rpg.player.sheets.talent_trees import outline_of
from runtime.features.rpg.rows import Talent
from runtime.features.rpg.rules import title_of
from runtime.player.drawing.panels import (
    BAD,
    CENTRE,
    DIM,
    GOOD,
    LINE,
    RAISED,
    RIGHT,
    TEXT,
    WARM,
    draw_panel,
    width_of,
    write,
    write_wrapped,
)
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon

_AUGMENTS = QRectF(500, HEAD + 6, 246, HEIGHT - HEAD - FOOT - 18)
_AUGMENTS_ON_A_PAGE, _AUGMENT_ROW = 12, 43
_NO_SPELL = "it takes no augments"


class Skills(Panel):
    """The panel that lists the hero's skills and augments.

    While an augment is chosen or pointed at, each skill says whether it suits, and a click puts it there.
    """

    TITLE, ICON, WIDTH = "Skills", "book-open-variant", 760
    HINT = (
        "Drag a skill to the action bar · click an augment and then a skill · right-click to take either off"
    )
    LIST, ROW = QRectF(PAD, HEAD + 6, _AUGMENTS.left() - 2 * PAD, HEIGHT - HEAD - FOOT - 18), 54
    _chosen, _page = "", 0

    def watched(self) -> tuple[object, ...]:
        character = self.rpg.character
        return self._known(), character.bar, character.sustained, character.talents, character.augments

    def list_rows(self) -> int:
        return len(self._known())

    def hideEvent(self, event: QHideEvent) -> None:
        self._chosen = ""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """An augment can also be pulled onto a skill."""
        pulled, under = self._pulled(), self._key_at(event.position() / self.zoom)
        super().mouseReleaseEvent(event)
        if pulled and under.startswith("skill "):
            self._act(partial(self._put, pulled, under.removeprefix("skill ")))

    def draw(self, painter: QPainter) -> None:
        rules, character, known = self.rpg.rules, self.rpg.character, self._known()
        learned, held = augments.learned(rules, character), augments.placed(rules, character)
        pointed = self._draw_augments(painter, learned, held)
        offered = next((name for name in (self._pulled(), self._chosen, pointed) if name in learned), "")
        reasons = augments.reasons_against(rules, character, offered) if offered else {}
        for row, name in self.in_view(list(known)):
            reason = reasons.get(name, _NO_SPELL) if offered else None
            self._draw_skill(painter, row, name, known[name], held.get(name, {}), reason)
        if len(known) < 2:
            words, box = "Spend points on talents to learn more.", self.LIST.adjusted(0, 0, 0, -260)
            write(painter, box, words, 12, DIM, CENTRE)

    def _known(self) -> dict[str, Ability]:
        hero = self.rpg.hero
        known = abilities_of(hero.spec) if hero else {}
        return {name: one for name, one in known.items() if name not in FLASKS and one.aim != "passive"}

    def _sustained(self, name: str) -> Talent | None:
        talent = talents.learned(self.rpg.rules, self.rpg.character).get(name)
        return talent if talent and talent.kind == "sustained" else None

    def _pulled(self) -> str:
        key = self._pressed[0] if self._pressed else ""
        return key.removeprefix("augment ") if key.startswith("augment ") else ""

    def _draw_augments(self, painter: QPainter, learned: Augments, held: dict[str, Augments]) -> str:
        """Returns the one that is pointed at, or ""."""
        rules, character, pointed = self.rpg.rules, self.rpg.character, ""
        head = QRectF(_AUGMENTS.left(), _AUGMENTS.top(), _AUGMENTS.width(), 24)
        write(painter, head, "AUGMENTS", 11, WARM, bold=True)
        painter.fillRect(QRectF(head.left() - PAD / 2, head.top(), 1, _AUGMENTS.height()), QColor(LINE))
        if not learned:
            words = "The diamonds among the talents. Each goes on any spell that it suits, from any tree."
            write_wrapped(painter, _AUGMENTS.adjusted(0, 30, 0, 0), words, 12, DIM)
        pages = -(-len(learned) // _AUGMENTS_ON_A_PAGE) or 1
        self._page %= pages
        if pages > 1:
            words = f"Page {self._page + 1} of {pages}"
            self.button(painter, "page", head.adjusted(140, 0, 0, 0), words, self._turn_page)
        places = {name: own for own, each in held.items() for name in each}
        for index, name in enumerate(list(learned)[self._page * _AUGMENTS_ON_A_PAGE :][:_AUGMENTS_ON_A_PAGE]):
            box = QRectF(
                head.left(), head.bottom() + 4 + index * _AUGMENT_ROW, head.width(), _AUGMENT_ROW - 4
            )
            spot = Hotspot(box, partial(self._augment_cards, name), partial(self._choose, name))
            spot.right_click = partial(self._put, name, "")
            if is_hovered := self.add(f"augment {name}", spot):
                pointed = name
            fill = RAISED if is_hovered else WELL
            draw_panel(painter, box, WARM if name in (self._chosen, self._pulled()) else fill, fill, 255)
            self._draw_gem(painter, QPointF(box.left() + 22, box.center().y()), 12, learned[name])
            line = QRectF(box.left() + 44, box.top() + 2, box.width() - 50, 18)
            write(painter, line, title_of(name, learned[name]), 12, TEXT, bold=True)
            where, colour = "On no spell", BAD
            if name == self._chosen:
                where, colour = "Now click a skill", WARM
            elif name in places:
                where, colour = f"On {augment_cards.spell_title(rules, character, places[name])}", DIM
            write(painter, line.translated(0, 16), where, 11, colour)
        return pointed

    def _draw_gem(self, painter: QPainter, middle: QPointF, radius: float, talent: Talent) -> None:
        colour = self.rpg.rules.talent_trees[talent.tree].colour
        painter.setPen(QPen(QColor(colour), 1.2))
        painter.setBrush(tinted(colour, 50))
        painter.drawPath(outline_of("augment", middle, radius))
        draw_icon(painter, middle, radius * 1.25, talent.icon, colour)

    def _draw_skill(
        self, painter: QPainter, row: QRectF, name: str, ability: Ability, held: Augments, reason: str | None
    ) -> None:
        """`reason` is why the augment on offer does not suit it, or "", or None with none on offer."""
        rules, character, talent = self.rpg.rules, self.rpg.character, self._sustained(name)
        box, is_on = row.adjusted(0, 0, 0, -4), name in character.sustained
        colour = rules.talent_trees[talent.tree].colour if talent else icons.ability_colour(ability)
        spot = Hotspot(box, partial(self._cards, name, ability, held), right_click=partial(self._place, name))
        if self._chosen:
            spot.click = partial(self._put, self._chosen, name)
        spot.dragged = Dragged(name, ability.icon, colour)
        fill = RAISED if self.add(f"skill {name}", spot) else WELL
        is_lit = is_on if reason is None else not reason
        draw_panel(painter, box, GOOD if is_lit else fill, fill, 255)
        icons.draw_tile(
            painter, QRectF(box.left() + 5, box.top() + 5, 40, 40), ability.icon, FAINT if reason else colour
        )
        upper = QRectF(box.left() + 54, box.top() + 6, box.width() - 100, 20)
        title = title_of(name, ability)
        write(painter, upper.adjusted(0, 0, -250, 0), title, 13, DIM if reason else TEXT, bold=True)
        for index, one in enumerate(held.values()):
            left = upper.left() + min(width_of(title, 13) * 1.15, upper.width() - 250) + 16 + 23 * index
            self._draw_gem(painter, QPointF(left, upper.center().y()), 8.5, one)
        if talent:
            words = f"Sustained: reserves {wording.figure(talent.reserves)}% of {talent.resource}"
            switch = QRectF(upper.right() - 46, box.top() + 13, 46, 24)
            toggle = partial(self.link.send, Sustain(self.link.hero(), name))
            self.button(
                painter, f"switch {name}", switch, "On" if is_on else "Off", toggle, GOOD if is_on else DIM
            )
        else:
            words = " · ".join(wording.effects_of(rules, ability) + wording.added_effects(rules, held))
            write(painter, upper, wording.costs_of(ability), 11, wording.MAGIC, RIGHT)
        if reason:
            words = f"Does not suit: {reason}"
        write(painter, upper.translated(0, 19), words, 11, BAD if reason else DIM)
        if name in character.bar:
            key = QRectF(box.right() - 34, box.top() + 13, 24, 24)
            draw_panel(painter, key, LINE, RAISED, 255)
            write(painter, key, str((character.bar.index(name) + 1) % 10), 12, WARM, CENTRE, True)

    def _cards(self, name: str, ability: Ability, held: Augments) -> list[Card]:
        rules, character = self.rpg.rules, self.rpg.character
        card = wording.ability_card(rules, name, ability, held)
        if self._sustained(name):
            return [[*card[:3], *rank_lines(rules, name, character.talents[name])]]
        return [card]

    def _augment_cards(self, name: str) -> list[Card]:
        return [talent_card(self.rpg.rules, self.rpg.character, name)]

    def _turn_page(self) -> None:
        self._page += 1

    def _choose(self, name: str) -> None:
        self._chosen = "" if name == self._chosen else name

    def _put(self, name: str, own: str) -> None:
        rules, character = self.rpg.rules, self.rpg.character
        if own and own not in augments.spells_known(rules, character):
            self.refusal = f"{title_of(own, self._known()[own])} takes no augments."
            return
        try:
            augments.moved(rules, character, name, own)
        except ValueError as error:
            self.refusal = f"{error}."
        else:
            self._chosen = ""
            self.link.send(SetAugment(self.link.hero(), name, own))

    def _place(self, name: str) -> None:
        bar = self.rpg.character.bar
        if name in bar:
            self.link.send(SetBar(self.link.hero(), bar.index(name), ""))
        elif "" in bar:
            self.link.send(SetBar(self.link.hero(), bar.index(""), name))
        else:
            self.refusal = "The action bar is full. Drag it onto a slot."
