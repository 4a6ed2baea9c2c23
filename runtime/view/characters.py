"""Draws an agent in its pose, seen from above. Its looks come from its archetype."""

import math
from collections.abc import Callable, Collection, Hashable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.snapshots.entities import AgentView
from runtime.view import figure_art as art
from runtime.view.appearance import Appearance
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.figure_art import SKIN, SPAN, Outfit
from runtime.view.figures import pixel_radius
from runtime.view.gestures import Gesture, gesture_of
from runtime.view.particles import draw_glow
from runtime.view.poses import Posture, at_angle, walking_posture
from runtime.view.stamps import picture

LARGER = 1.3  # Than its body, so that it can be made out.
CONCEALED = 0.72  # The opacity of one that crouches in a bush.
_LIFT = 0.75  # Metres up the screen for each metre off the ground.
_HOVER = 0.45  # Metres.


def lift_of(agent: AgentView) -> float:
    """How many metres up the screen it is drawn from its shadow."""
    if not agent.spec.archetype.hovers:
        return _LIFT * agent.height
    return _LIFT * (agent.height + _HOVER + 0.07 * math.sin(agent.world.frame / 16 + agent.row))


def is_concealed(agent: AgentView) -> bool:
    """Whether it crouches in a bush."""
    grid, (x, y) = agent.world.grid, agent.at
    return agent.gait == "crouch" and grid.holds(x, y) and bool(grid.screening[int(y), int(x)])


def draw_character(
    painter: QPainter,
    agent: AgentView,
    camera: Camera,
    colour: str,
    colours: WorldColours,
    appearance: Appearance,
) -> None:
    look, pose, at = agent.spec.archetype.look, agent.pose, camera.to_screen(agent.at)
    size = pixel_radius(agent, camera) * LARGER * (0.86 if agent.gait == "crouch" else 1)
    outfit = appearance.outfit(agent, colour)
    draw_glow(painter, at, size * 1.7, "black", 170)
    painter.save()
    painter.translate(at - QPointF(0, lift_of(agent) * camera.scale))
    painter.rotate(agent.facing)
    painter.scale(*[size * (1 + 0.16 * min(2.0, agent.height))] * 2)
    painter.setOpacity(CONCEALED if is_concealed(agent) else 1)
    risen = appearance.risen(agent) if pose == "rising" else 0.0
    held = appearance.held_poses.get(agent.id, ("", 0))[0]
    if look == "drone":
        _draw_drone(painter, agent, size, outfit, appearance.charge(agent))
    elif pose in ("knocked_down", "rising") and risen < 0.6:
        painter.scale(1 - 0.7 * risen, 1)  # It sits up.
        put_part(painter, size, art.draw_lying, outfit, False)
    elif held == "sleep":
        put_part(painter, size, art.draw_resting, outfit, held)
    elif held == "sit":
        put_part(painter, size, art.draw_seated_legs, outfit)
        put_part(painter, size, art.draw_trunk, outfit._replace(barrel=0.0), "walk")
    elif gesture := gesture_of(agent, appearance):
        _draw_gesture(painter, agent, size, outfit._replace(barrel=0.0), gesture)
    else:
        posture = appearance.posture(agent, size / camera.scale)
        _draw_standing(painter, agent, size, outfit, posture, appearance.limbs(agent))
    painter.restore()
    if agent.is_staggered:
        draw_stars(painter, at - QPointF(0, size * 0.9), size, agent.world.frame, colours)


def _draw_standing(
    painter: QPainter, agent: AgentView, size: float, outfit: Outfit, posture: Posture, limbs: Collection[str]
) -> None:
    painter.rotate(posture.heading)
    legwear = Outfit(outfit.colour, "", outfit.is_knight)
    put_part(painter, size, art.draw_legs, legwear, posture.stride, posture.kick is not None)
    painter.rotate(-posture.heading)
    is_scrambling = agent.pose in ("stagger", "mantle")
    if limbs or is_scrambling or not outfit.barrel:
        has_shield = outfit.is_knight or "shield" in limbs
        art.draw_limbs(painter, outfit, posture, has_shield, bool(limbs or is_scrambling or agent.height))
    painter.translate(posture.lean, 0)
    painter.rotate(posture.twist)
    put_part(painter, size, art.draw_trunk, outfit, "crouch" if agent.pose == "rising" else agent.gait)


def _draw_gesture(painter: QPainter, agent: AgentView, size: float, outfit: Outfit, gesture: Gesture) -> None:
    """Its legs go on walking, if it walks."""
    posture, legs = gesture.posture, walking_posture(agent)
    painter.scale(gesture.size, gesture.size)
    put_part(painter, size, art.draw_legs, Outfit(outfit.colour, "", outfit.is_knight), legs.stride, False)
    if gesture.under:
        gesture.under(painter, outfit, posture)
    art.draw_limbs(painter, outfit, posture, False, True)
    painter.save()
    painter.translate(posture.lean, 0)
    painter.rotate(posture.twist)
    put_part(painter, size, art.draw_trunk, outfit, "crouch" if gesture.is_low else agent.gait)
    painter.restore()
    if gesture.over:
        gesture.over(painter, outfit, posture)


def _draw_drone(
    painter: QPainter, agent: AgentView, size: float, outfit: Outfit, charge: float | None
) -> None:
    frame, colour = agent.world.frame, outfit.colour
    if agent.is_staggered:
        painter.rotate(25 * math.sin(frame / 3))
    put_part(painter, size, art.draw_drone, colour, frame // 2 % 3, outfit.gear)
    if charge is not None:
        painter.setPen(Qt.PenStyle.NoPen)
        for share, tint in ((1.0, tinted(colour, 130)), (0.5, QColor("white"))):
            painter.setBrush(tint)
            painter.drawEllipse(QPointF(1.4, 0), *[share * (0.2 + 0.5 * charge)] * 2)


def draw_stars(painter: QPainter, at: QPointF, size: float, frame: int, colours: WorldColours) -> None:
    painter.setPen(QPen(QColor(colours.ink), 0.8))
    painter.setBrush(QColor(colours.fire))
    for star in range(3):
        x, y = at_angle(7 * frame + 120 * star, size)
        points = (at_angle(45 * point, size * (0.12 if point % 2 else 0.32)) for point in range(8))
        painter.drawPolygon([at + QPointF(x, y * 0.4) + QPointF(*point) for point in points])


def put_part(painter: QPainter, size: float, draw: Callable[..., None], *facts: Hashable) -> None:
    """From a picture that is finer than the screen, so that it stays sharp when it is turned."""
    side = min(256, round(2 * SPAN * size * 1.5 * painter.device().devicePixelRatioF()))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(QRectF(-SPAN, -SPAN, 2 * SPAN, 2 * SPAN), picture(draw, side, side, 1.0, *facts))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def draw_bust(painter: QPainter, box: QRectF, armoured: bool, hat: str, colours: WorldColours) -> None:
    """Its head and shoulders from the front, for a portrait."""
    coat = QColor(colours.player)
    painter.save()
    painter.setClipRect(box)
    painter.translate(box.topLeft())
    painter.scale(box.width(), box.height())
    painter.setPen(QPen(QColor(colours.ink), 0.03))
    painter.setBrush(coat)
    painter.drawRoundedRect(QRectF(0.1, 0.68, 0.8, 0.6), 0.24, 0.24)
    if armoured:
        painter.setBrush(coat.darker(150))
        for x in (0.19, 0.81):
            painter.drawEllipse(QPointF(x, 0.8), 0.14, 0.11)
    painter.setBrush(QColor(SKIN))
    painter.drawEllipse(QPointF(0.5, 0.47), 0.21, 0.25)
    painter.setBrush(coat.darker(170))
    painter.drawChord(QRectF(0.28, 0.3, 0.44, 0.45), 184 * 16, 172 * 16)
    painter.setBrush(QColor(hat))
    painter.drawChord(QRectF(0.25, 0.12, 0.5, 0.5), 0, 180 * 16)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.ink))
    for x in (0.42, 0.58):
        painter.drawEllipse(QPointF(x, 0.455), 0.03, 0.03)
    painter.restore()
