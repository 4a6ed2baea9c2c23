"""The skills that the hero knows, to be dragged to the action bar."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from runtime.features.combat.abilities import Ability
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import talents
from runtime.features.rpg.character import FLASKS
from runtime.features.rpg.commands import SetBar, Sustain
from runtime.features.rpg.player.sheets import icons, wording
from runtime.features.rpg.player.sheets.cards import Card, TipLine
from runtime.features.rpg.player.sheets.dragging import Dragged
from runtime.features.rpg.player.sheets.panel import FOOT, HEAD, HEIGHT, PAD, WELL, Hotspot, Panel
from runtime.features.rpg.player.sheets.talent_cards import rank_lines
from runtime.features.rpg.rows import Talent
from runtime.features.rpg.rules import title_of
from runtime.player.drawing.panels import (
    CENTRE,
    DIM,
    GOOD,
    LINE,
    RAISED,
    RIGHT,
    TEXT,
    WARM,
    draw_panel,
    write,
)


class Skills(Panel):
    """The panel that lists the hero's skills."""

    TITLE, ICON, WIDTH = "Skills", "book-open-variant", 440
    HINT = "Drag a skill to the action bar, or right-click to add or remove it"
    LIST, ROW = QRectF(PAD, HEAD + 6, WIDTH - 2 * PAD, HEIGHT - HEAD - FOOT - 18), 54

    def watched(self) -> tuple[object, ...]:
        character = self.rpg.character
        return self._known(), character.bar, character.sustained, character.talents

    def list_rows(self) -> int:
        return len(self._known())

    def draw(self, painter: QPainter) -> None:
        known = self._known()
        for row, name in self.in_view(list(known)):
            self._draw_skill(painter, row, name, known[name])
        if len(known) < 2:
            words = "Spend points on talents to learn more."
            write(painter, QRectF(0, HEAD + 2 * self.ROW, self.WIDTH, self.ROW), words, 12, DIM, CENTRE)

    def _known(self) -> dict[str, Ability]:
        hero = self.rpg.hero
        known = abilities_of(hero.spec) if hero else {}
        return {name: one for name, one in known.items() if name not in FLASKS and one.aim != "passive"}

    def _sustained(self, name: str) -> Talent | None:
        talent = talents.learned(self.rpg.rules, self.rpg.character).get(name)
        return talent if talent and talent.kind == "sustained" else None

    def _draw_skill(self, painter: QPainter, row: QRectF, name: str, ability: Ability) -> None:
        rules, character, talent = self.rpg.rules, self.rpg.character, self._sustained(name)
        box, is_on = row.adjusted(0, 0, 0, -4), name in character.sustained
        colour = rules.talent_trees[talent.tree].colour if talent else icons.ability_colour(ability)
        spot = Hotspot(box, partial(self._cards, name, ability), right_click=partial(self._place, name))
        spot.dragged = Dragged(name, ability.icon, colour)
        fill = RAISED if self.add(f"skill {name}", spot) else WELL
        draw_panel(painter, box, GOOD if is_on else fill, fill, 255)
        icons.draw_tile(painter, QRectF(box.left() + 5, box.top() + 5, 40, 40), ability.icon, colour)
        upper = QRectF(box.left() + 54, box.top() + 6, box.width() - 100, 20)
        write(painter, upper.adjusted(0, 0, -150, 0), title_of(name, ability), 13, TEXT, bold=True)
        if talent:
            words = f"Sustained: reserves {wording.figure(talent.reserves)}% of {talent.resource}"
            switch = QRectF(upper.right() - 46, box.top() + 13, 46, 24)
            toggle = partial(self.link.send, Sustain(self.link.hero(), name))
            self.button(
                painter, f"switch {name}", switch, "On" if is_on else "Off", toggle, GOOD if is_on else DIM
            )
        else:
            words = " · ".join(wording.effects_of(rules, ability))
            write(painter, upper, wording.costs_of(ability), 11, wording.MAGIC, RIGHT)
        write(painter, upper.translated(0, 19), words, 11, DIM)
        if name in character.bar:
            key = QRectF(box.right() - 34, box.top() + 13, 24, 24)
            draw_panel(painter, key, LINE, RAISED, 255)
            write(painter, key, str((character.bar.index(name) + 1) % 10), 12, WARM, CENTRE, True)

    def _cards(self, name: str, ability: Ability) -> list[Card]:
        rules, character = self.rpg.rules, self.rpg.character
        card = wording.ability_card(rules, name, ability)
        if self._sustained(name):
            return [[*card[:3], *rank_lines(rules, name, character.talents[name])]]
        known = talents.learned(rules, character).items()
        augments = [title_of(own, one) for own, one in known if one.kind == "augment" and one.spell == name]
        return [card + [TipLine(f"Augmented by {title}", WARM) for title in augments]]

    def _place(self, name: str) -> None:
        bar = self.rpg.character.bar
        if name in bar:
            self.link.send(SetBar(self.link.hero(), bar.index(name), ""))
        elif "" in bar:
            self.link.send(SetBar(self.link.hero(), bar.index(""), name))
        else:
            self.refusal = "The action bar is full. Drag it onto a slot."
