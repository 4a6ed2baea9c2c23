"""Draws the dead, and what is left of broken tiles."""

from PySide6.QtGui import QPainter

from behaviours.assets.problems import Report
from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.combat.view.appearance import CombatAppearance
from runtime.features.combat.view.cues import cue_of_death
from runtime.features.combat.view.shards import draw_rubble
from runtime.project.archetypes import Archetype
from runtime.project.asset_kinds import ARCHETYPE
from runtime.project.loading import SpecBuilder
from runtime.snapshots.snapshot import Snapshot
from runtime.view import figure_art as art
from runtime.view.camera import Camera
from runtime.view.characters import LARGER, put_part
from runtime.view.figure_art import Outfit
from runtime.view.layer import GROUND, Layer
from runtime.view.own_art import OwnArt, is_own
from runtime.view.own_figures import draw_own
from runtime.view.sprites import DEAD, SHADE, Figure, put, sprite_of, stepped_scale
from runtime.view.upright import UPRIGHT_FROM
from runtime.view.viewport import MOST_DETAILED, Viewport

_MOST_DEAD = 80


class Corpses(Layer):
    """The layer of rubble and of the dead."""

    order = GROUND + 30

    def paint(self, view: Viewport) -> None:
        painter, world, camera, appearance = view.painter, view.world, view.camera, view.appearance
        if world.changed_tiles and camera.scale >= UPRIGHT_FROM:
            draw_rubble(painter, world, camera, view.colours)
        if view.roster.is_whole or not (fallen := world.bodies.rows["fallen"]).any():
            return
        fallen = fallen & ~view.roster.present  # A feature that keeps a body draws it.
        ratio, scale = view.ratio, stepped_scale(camera.scale)
        figures, flat = {id(None): appearance.remains()}, []  # By the archetype's identity.
        for row in view.rows_near(fallen, 2)[-_MOST_DEAD:].tolist():
            kind = archetype_of(world, world.ids[row])
            if kind and id(kind) not in figures:
                figures[id(kind)] = appearance.figure(kind) if appearance.is_upright(kind) else None
            if (figure := figures[id(kind)]) and figure.art:
                draw_own_corpse(view, row, figure, figure.art)
            elif figure:
                sprite = sprite_of(figure, scale, ratio, DEAD, bool(row % 2), "")
                put(painter, camera.to_screen(world.bodies.position(row)), sprite)
            else:
                colour = kind and (kind.colour or appearance.teams.get(kind.team))
                flat.append((row, colour or view.colours.wall))
        for row, colour in flat[-MOST_DETAILED:]:
            _draw_corpse(painter, world, row, camera, colour)


def archetype_of(world: Snapshot, own_id: str) -> Archetype | None:
    """Only its id is left of one that was spawned, which by default begins with its archetype's name."""
    if spec := world.loaded.specs.get(own_id):
        return spec.archetype
    project, (name, number_sign, _) = world.project, own_id.partition("~")[0].partition("#")

    def work_out(report: Report) -> Archetype | None:
        builder = SpecBuilder(project, report)
        spec = builder.combine(layers) if (layers := builder.layers(name, "", ())) else None
        return spec.archetype if spec else None

    kind = project.derived((Corpses, name), work_out, ARCHETYPE.holds, Report())
    return kind if kind and (number_sign or is_own(kind.look)) else None  # The summoned leave plain remains.


def draw_own_corpse(view: Viewport, row: int, figure: Figure, own: OwnArt) -> None:
    world, camera, facing = view.world, view.camera, view.world.bodies["facing"].item(row)
    assert isinstance(view.appearance, CombatAppearance)
    cue = cue_of_death(
        own.sheet, facing, view.appearance.since_wound(world.ids[row]), world.frame / FRAMES_A_SECOND
    )
    at, tint = camera.to_screen(world.bodies.position(row)), "" if own.can_lie else SHADE
    draw_own(view.painter, figure, cue, facing, at, camera.scale, tint)


def _draw_corpse(painter: QPainter, world: Snapshot, row: int, camera: Camera, colour: str) -> None:
    kind = archetype_of(world, world.ids[row])
    look = kind.look if kind else "person"
    size = max(3.0, (kind.radius if kind else 0.3) * camera.scale * LARGER)
    painter.save()
    painter.translate(camera.to_screen(world.bodies.position(row)))
    painter.scale(size, size)
    painter.rotate(world.bodies["facing"].item(row) + 25)
    if look == "drone":
        put_part(painter, size, art.draw_drone, colour, None)
    else:
        put_part(painter, size, art.draw_lying, Outfit(colour, "", look == "knight"), True)
    painter.restore()
