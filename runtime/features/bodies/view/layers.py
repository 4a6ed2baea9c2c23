"""Draws bodies where they lie, and on their carriers' shoulders."""

from PySide6.QtCore import QPointF

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.bodies.game_fields import Body
from runtime.features.bodies.state import bodies_of, loads_of
from runtime.features.bodies.traits import BodyTraits
from runtime.features.combat.view.corpses import draw_own_corpse
from runtime.looks.sheet import Cue
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view import figure_art as art
from runtime.view.characters import LARGER, draw_stars, lift_of, put_part
from runtime.view.figures import pixel_radius
from runtime.view.layer import FIGURES, Layer
from runtime.view.own_figures import draw_own
from runtime.view.sprites import DEAD, SHADE, STILL, Figure, put, sprite_of, stepped_scale
from runtime.view.viewport import MOST_FIGURES, Viewport

_SHOULDER = 0.62  # Of an upright carrier's height.


class LyingBodies(Layer):
    """The layer of the bodies that lie in the open, over usable things and under all who stand."""

    order = FIGURES - 3
    part = "agents"

    def is_wanted(self, world: Snapshot) -> bool:
        return BodyTraits.find(world) is not None

    def paint(self, view: Viewport) -> None:
        bodies, carried = bodies_of(view.world), set(loads_of(view.world).values())
        for agent in view.out_of_play[-4 * MOST_FIGURES :]:
            if not ((body := bodies[agent.id]).hidden_in or agent.id in carried):
                at = view.camera.to_screen(agent.at)
                _draw(view, agent, body, at, "dead" if body.is_dead else "unconscious")
                if not body.is_dead:
                    size = pixel_radius(agent, view.camera) * LARGER
                    draw_stars(view.painter, at - QPointF(0, size), size, view.world.frame // 3, view.colours)


class CarriedBodies(LyingBodies):
    """The layer of the bodies that are carried, over their carriers."""

    order = FIGURES + 55

    def paint(self, view: Viewport) -> None:
        world, bodies = view.world, bodies_of(view.world)
        for own, load in loads_of(world).items():
            if load in bodies and view.near.contains(*(carrier := world.agents[own]).at):
                figure = view.appearance.figure_for(carrier)
                lift = lift_of(carrier) + (_SHOULDER * figure.height if figure else 0)
                at = view.camera.to_screen(carrier.at) - QPointF(0, lift * view.camera.scale)
                _draw(view, world.out_of_play[load], bodies[load], at, "carried")


def _draw(view: Viewport, agent: AgentView, body: Body, at: QPointF, pose: str) -> None:
    if figure := view.appearance.figure_for(agent):
        return _draw_upright(view, agent, body, at, pose, figure)
    painter, kind = view.painter, agent.spec.archetype
    colour = view.appearance.teams.get(kind.team, view.colours.wall)
    size = pixel_radius(agent, view.camera) * LARGER
    painter.save()
    painter.translate(at)
    painter.scale(size, size)
    painter.rotate(agent.facing + (0 if pose == "carried" else 25))
    if kind.look == "drone":
        put_part(painter, size, art.draw_drone, colour, None if body.is_dead else 0)
    elif pose == "dead":
        put_part(painter, size, art.draw_lying, view.appearance.outfit(agent, colour), True)
    else:
        outfit = view.appearance.outfit(agent, art.lifeless(colour).name() if body.is_dead else colour)
        put_part(painter, size, art.draw_resting, outfit, pose)
    return painter.restore()


def _draw_upright(
    view: Viewport, agent: AgentView, body: Body, at: QPointF, pose: str, figure: Figure
) -> None:
    painter, scale, tint = view.painter, view.camera.scale, SHADE if body.is_dead else ""
    if figure.art and pose == "dead":
        draw_own_corpse(view, agent.row, figure, figure.art)
    elif figure.art:
        seconds = (view.world.frame - body.since) / FRAMES_A_SECOND
        cue = Cue(pose, seconds, plays_once=not figure.art.sheet.own_name(pose))
        draw_own(painter, figure, cue, agent.facing, at, scale, tint)
    elif pose == "dead":
        put(painter, at, sprite_of(figure, stepped_scale(scale), view.ratio, DEAD, bool(agent.row % 2), ""))
    else:
        # A beast rolls on to its back, and whatever stands tall topples.
        painter.save()
        painter.translate(at)
        painter.rotate(180 if figure.look == "beast" else 0 if figure.look == "slime" else -90)
        middle = QPointF(0, 0.4 * figure.height * scale)
        put(painter, middle, sprite_of(figure, stepped_scale(scale), view.ratio, STILL, False, tint))
        painter.restore()
