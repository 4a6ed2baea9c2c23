"""The minimap: what is known of a floor, with the monsters near the hero, the loot and the stairs."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from runtime.features.rpg import quests, townsfolk
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.player.fog import Fog
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.view.colours import MARKS, QUALITY_COLOURS
from runtime.features.rpg.view.town import QUEST_MARKS
from runtime.player.drawing import panels
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.lettering import draw_icon

_NEAR = 18.0  # Metres within which monsters are shown,
_LAST_FEW = 12  # unless no more than this are left.
_ROCK, _FLOOR, _BREAKABLE = 0x0A0C10, 0x566074, 0x9A7A4A


def draw_map(painter: QPainter, box: QRectF, rpg: Rpg, fog: Fog, _moment: int) -> None:
    world, grid, bodies = rpg.world, rpg.world.grid, rpg.world.bodies.rows
    panels.draw_panel(painter, box)
    scale = min((box.width() - 10) / grid.columns, (box.height() - 10) / grid.rows)
    camera = Camera(round(box.width()), round(box.height()), grid.columns / 2, grid.rows / 2, scale)
    pixels = np.where(grid.strength > 0, _BREAKABLE, np.where(grid.solid, _ROCK, _FLOOR)).astype(np.uint32)
    pixels |= (255 * fog.known).astype(np.uint32) << 24
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scale < 3)
    painter.drawImage(
        camera.transform.mapRect(QRectF(0, 0, grid.columns, grid.rows)),
        QImage(pixels.data, grid.columns, grid.rows, QImage.Format.Format_ARGB32),
    )
    if (hero := rpg.hero) is None:
        return
    for drop in RpgState.of(world.game_state).drops:
        at = camera.to_screen(drop.at)
        painter.fillRect(QRectF(at.x() - 1, at.y() - 1, 2, 2), QColor(QUALITY_COLOURS[drop.item.quality]))
    foes = bodies["present"] & bodies["collides"] & (bodies["side"] != bodies["side"][hero.row])
    people = [world.agents[own] for own in rpg.townsfolk if own in world.agents]
    foes[[person.row for person in people]] = False
    if foes.sum() > _LAST_FEW:
        foes &= np.hypot(bodies["x"] - hero.at[0], bodies["y"] - hero.at[1]) < _NEAR
    origin = camera.to_screen((0, 0))
    painter.setPen(QPen(QColor(DARK.alarmed), 2.5, c=Qt.PenCapStyle.SquareCap))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if foes.any():
        painter.drawPointsNp(bodies["x"][foes] * scale + origin.x(), bodies["y"][foes] * scale + origin.y())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for thing in (thing for thing in world.level.things.values() if "stairs" in thing.tags):
        _mark(painter, camera.to_screen(thing.at), "stairs", panels.WARM)
    for own in (own for own, sheet in rpg.sheets.items() if sheet.creature.rarity == "boss"):
        _mark(painter, camera.to_screen(world.agents[own].at) + QPointF(0, 8), "skull", MARKS["boss"])
    for stash in townsfolk.stashes(world) if rpg.town else ():
        _mark(painter, camera.to_screen(stash.at), "treasure-chest", MARKS["friend"])
    for person in people:
        news = quests.news_of(rpg.town, rpg.character, person.spec) if rpg.town else ""
        _mark(painter, camera.to_screen(person.at), *QUEST_MARKS.get(news, ("account", MARKS["friend"])))
    painter.setPen(QPen(QColor(DARK.ink), 1.5))
    painter.setBrush(QColor("white"))
    painter.drawEllipse(camera.to_screen(hero.at), 3.5, 3.5)


def _mark(painter: QPainter, at: QPointF, icon: str, colour: str) -> None:
    draw_icon(painter, at + QPointF(1, 1), 14, icon, DARK.ink)
    draw_icon(painter, at, 14, icon, colour)
