"""A card for each unit, with its health, its ammunition and what it is doing."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from behaviours.assets.ids import label_of
from behaviours.projects.specs import AgentSpec
from runtime.features.combat.player.driver import title_of
from runtime.features.combat.player.vitals import rounds_of, state_of
from runtime.features.combat.traits import act_of
from runtime.features.combat.view.weapons import is_armoured
from runtime.features.combat.weapons import abilities_of, ammo_of
from runtime.features.orders.archetype_fields import Unit
from runtime.features.orders.giving import holds_fire, moves_of
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, DIM, GOOD, LINE, RAISED, RIGHT, TEXT, WARM, write
from runtime.player.drawing.zooming import stamp
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.appearance import hat_colour
from runtime.view.badges import health_colour
from runtime.view.characters import draw_bust
from runtime.view.colours import DARK
from runtime.view.lettering import draw_icon
from runtime.view.own_art import OwnArt, art_of
from runtime.view.own_sprites import draw_fitted

_ROOMY_FROM = 50  # Pixels high.


class _Card(NamedTuple):
    """What one unit's portrait shows."""

    name: str
    is_selected: bool
    state: tuple[str, str]
    health: float | None = None  # As a share; None once it has fallen.
    rounds: str = ""
    is_empty: bool = False
    icons: tuple[tuple[str, str], ...] = ()
    is_armoured: bool = False
    hat: str = ""
    art: OwnArt | None = None


def draw_portrait(painter: QPainter, box: QRectF, own: str, unit: AgentView | None, selected: bool) -> None:
    card = _Card(label_of(own), selected, _state_of(unit))
    if unit:
        card = card._replace(
            health=min(1.0, unit.health / (unit.spec.archetype.health or 1)),
            rounds=rounds_of(unit),
            is_empty=not ammo_of(unit),
            icons=tuple(_icons(unit)),
            is_armoured=is_armoured(unit.spec),
            hat=hat_colour(unit),
            art=art_of(unit),
        )
    stamp(painter, box, _draw_card, card)


def _draw_card(painter: QPainter, box: QRectF, card: _Card) -> None:
    is_roomy, (state, tone) = box.height() >= _ROOMY_FROM, card.state
    panels.draw_panel(painter, box, *((GOOD, "#182a24") if card.is_selected else (LINE, panels.BACK)))
    text = box.adjusted(5, 1, -5, 0)
    if is_roomy:
        face = QRectF(6, 6, box.height() - 12, box.height() - 12)
        text = QRectF(face.right() + 8, 5, box.right() - face.right() - 16, 0)
        painter.fillRect(face, QColor(RAISED))
        if card.health is None:
            draw_icon(painter, face.center(), face.width() * 0.7, "skull", LINE)
        elif card.art:
            draw_fitted(painter, card.art, face.adjusted(2, 2, -2, 0), card.art.bust)
        else:
            draw_bust(painter, face, card.is_armoured, card.hat, DARK)
    text.setHeight(17)
    rounds, pixels = card.rounds if box.width() >= 90 else "", 11 if is_roomy else 9
    name = text.adjusted(0, 0, -panels.width_of(rounds, pixels), 0)
    if is_roomy and rounds:  # Beside a health bar, bare numbers would be taken for health.
        name.adjust(0, 0, -14, 0)
        draw_icon(painter, QPointF(name.right() + 7, name.center().y()), 13, "ammunition", DIM)
    colour = BAD if tone == BAD else TEXT
    write(
        painter,
        name,
        card.name,
        13 if is_roomy else 10,
        DIM if card.health is None else colour,
        bold=is_roomy,
    )
    write(painter, text, rounds, pixels, BAD if card.is_empty else DIM, RIGHT)
    bar = QRectF(text.left(), text.bottom() + (3 if is_roomy else 1), text.width(), 6 if is_roomy else 4)
    painter.fillRect(bar, QColor(LINE))
    if card.health:
        bar.setWidth(bar.width() * card.health)
        painter.fillRect(bar, QColor(health_colour(card.health, DARK)))
    if is_roomy:
        row = text.translated(0, 30)
        write(painter, row.adjusted(0, 0, -16 * len(card.icons), 0), state, 11, tone)
        for index, (icon, colour) in enumerate(card.icons):
            draw_icon(painter, QPointF(row.right() - 6 - 16 * index, row.center().y()), 14, icon, colour)


def portrait_tip(world: Snapshot, own: str, spec: AgentSpec) -> list[tuple[str, str]]:
    unit = world.agents.get(own)
    lines = [(label_of(own), TEXT), _state_of(unit)]
    if unit is None:
        return lines
    lines.append((f"Health {unit.health:.0f} of {spec.archetype.health:g}", DIM))
    for name, ability in abilities_of(spec).items():
        if ability.aim == "passive" or ability.is_weapon:
            lines.append((f"{title_of(name, ability)}: {ability.description}".removesuffix(": "), DIM))
    return lines


def _state_of(unit: AgentView | None) -> tuple[str, str]:
    """Unless it is seen or hidden, what it is doing. A tree's names are not for players."""
    state = state_of(unit)
    if unit is None or state[1] != DIM:
        return state
    orders, act, abilities = Unit.of(unit.spec.archetype).orders, act_of(unit), abilities_of(unit.spec)
    keys = (orders.writes.ability, orders.writes.attack) if orders else (None, None)
    ordered, target = (key and unit.value_of(key) for key in keys)
    if act and act.is_reload:
        return "Reloading", DIM
    if ordered in abilities:
        return title_of(ordered, abilities[ordered]), DIM
    if target or (act and act.ability in abilities and abilities[act.ability].is_weapon):
        return "Attacking", DIM
    return "Moving" if moves_of(unit) else "Ready", DIM


def _icons(unit: AgentView) -> list[tuple[str, str]]:
    passives = [(one.icon, DIM) for one in abilities_of(unit.spec).values() if one.aim == "passive"]
    gait = {"crouch": [("arrow-collapse-down", WARM)], "sprint": [("run-fast", WARM)]}.get(unit.gait, [])
    holding = [("hand-back-left", WARM)] if holds_fire(unit) else []
    return [*passives[:2], *gait, *holding]
