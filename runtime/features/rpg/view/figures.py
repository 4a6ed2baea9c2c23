"""The figures of an RPG, which show each monster's rank and the hero's gear."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import astuple
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.features.combat.view.appearance import CombatAppearance
from runtime.features.rpg.archetype_fields import CreatureField
from runtime.features.rpg.character import Character
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.traits import RpgTraits
from runtime.features.rpg.view.colours import MARKS
from runtime.project.archetypes import Archetype
from runtime.snapshots.entities import EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.appearance import Teams, Wholes
from runtime.view.colours import DARK, tinted
from runtime.view.creature_art import LOOKS
from runtime.view.own_art import art_named, is_own
from runtime.view.recent_events import RecentEvents
from runtime.view.sketch import BONE, GOLD, Sketch, Stance
from runtime.view.sprites import Figure

_GRANDER = {"elite": 1.25, "boss": 1.6}
_BONES = Figure("skeleton", BONE, "", 0.3)


class RankedFigure(Figure, frozen=True):
    """An upright figure with the ring of its rank. An elite is larger, and a boss is crowned too."""

    mark: str = ""  # One of `MARKS`.

    @property
    def is_grand(self) -> bool:
        return self.mark in _GRANDER

    @property
    def grandeur(self) -> float:
        return _GRANDER.get(self.mark, 1.0)

    @property
    def height(self) -> float:
        return super().height + (0.6 * self.size if self.mark == "boss" and not self.art else 0)

    @property
    def ring(self) -> str:
        return MARKS.get(self.mark, self.colour if self.art else "")

    @property
    def can_be_tinted(self) -> bool:
        return self.mark != "hero"

    def draw_standing(self, painter: QPainter, stance: Stance) -> None:
        if ring := self.ring:
            painter.setPen(QPen(QColor(ring), 0.13))
            painter.setBrush(tinted(ring, 60))
            painter.drawEllipse(QPointF(0, -0.05), 1.5, 0.62)
        super().draw_standing(painter, stance)
        if self.mark == "boss":
            painter.translate(0.35 * stance.blow, -stance.bob)
            _draw_crown(Sketch(painter), -LOOKS[self.look].height)


class RpgAppearance(CombatAppearance):
    """The appearance of an RPG's agents, who all stand upright. In other games it adds only their rank."""

    def __init__(self, world: Snapshot, teams: Teams, events: RecentEvents) -> None:
        super().__init__(world, teams, events)
        self._rpg = RpgTraits.find(world)

    @property
    def has_upright_crowds(self) -> bool:
        return self._rpg is not None

    @property
    def figures_key(self) -> object:
        hero = RpgState.of(self.world.game_state).hero
        return hero and (hero.look, hero.colour, hero.equipped.get("weapon"))

    def is_upright(self, kind: Archetype) -> bool:
        return kind.look != "drone" if self._rpg else super().is_upright(kind)

    def figure(self, kind: Archetype) -> RankedFigure:
        return figure_of(self.world, kind, self.teams)

    def figure_for(self, entity: EntityView) -> RankedFigure | None:
        figure = super().figure_for(entity)
        return RankedFigure(*astuple(figure)) if figure else None

    def tints(self, rows: Wholes) -> tuple[Sequence[str], Wholes | int]:
        """The colour of each one's last harmful status."""
        if self._rpg is None:
            return super().tints(rows)
        statuses = self._rpg.rules.statuses.values()
        harmful = sum(1 << index for index, status in enumerate(statuses) if status.harmful)
        return [status.colour for status in statuses], np.frexp(
            self.world.bodies["statuses"][rows] & harmful
        )[1]

    def has_own_badges(self, kind: Archetype) -> bool:
        return self._rpg is not None and self.is_upright(kind)

    def remains(self) -> Figure | None:
        return _BONES if self._rpg else None


def hero_figure(kind: Archetype, character: Character) -> RankedFigure:
    look, held = character.look or kind.look, character.equipped.get("weapon")
    colour = character.colour or kind.colour or DARK.player
    weapon = (held.weapon_class or "sword") if held else ""
    return RankedFigure(look if look in LOOKS else "person", colour, weapon, kind.radius * 1.15, mark="hero")


def figure_of(world: Snapshot, kind: Archetype, teams: Teams) -> RankedFigure:
    """Of one that is drawn as a sprite."""
    art = art_named(world.project, kind.look) if is_own(kind.look) else None
    if kind.player and (hero := RpgState.of(world.game_state).hero):
        return RankedFigure(kind.look, "", "", kind.radius, art, "hero") if art else hero_figure(kind, hero)
    rarity = creature.rarity if (creature := CreatureField.of(kind).creature) else "normal"
    colour = teams.get(kind.team, DARK.alarmed)
    mark = "friend" if (rpg := RpgTraits.find(world)) and rpg.hero and kind.team == rpg.hero.team else rarity
    if art:
        return RankedFigure(kind.look, "" if rpg else colour, "", kind.radius, art, mark)
    person = CreatureField.of(kind).townsperson
    weapon = person.holds.removeprefix("nothing") if person else LOOKS[kind.look].weapon
    return RankedFigure(kind.look, kind.colour or colour, weapon, kind.radius, mark=mark)


def _draw_crown(pen: Sketch, top: float) -> None:
    pen.painter.translate(0.4, top + 0.15)
    pen.shape(GOLD, -0.5, 0, -0.65, -0.7, -0.25, -0.35, 0, -0.85, 0.25, -0.35, 0.65, -0.7, 0.5, 0)
    pen.spot("#d0342f", 0, -0.2, 0.1)
