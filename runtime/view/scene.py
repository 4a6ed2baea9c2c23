"""Draws a whole world. The studio and the player both use this."""

from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from runtime.features.combat.view.effects import Effects
from runtime.features.combat.view.shaking import shaken
from runtime.features.combat.view.shards import draw_rubble
from runtime.features.combat.view.swings import draw_warning
from runtime.features.doors.view.doors import draw_doors
from runtime.features.missions.view.goals import draw_beams, draw_mission_zones
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.traits import RpgTraits
from runtime.features.rpg.view import loot
from runtime.features.rpg.view.horde import UPRIGHT_FROM, Horde, draw_fallen, is_upright
from runtime.features.rpg.view.spells import SpellEffects
from runtime.features.senses.view.cones import draw_cone
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view import figures
from runtime.view.badges import draw_badges
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.characters import LARGER, draw_character, draw_corpse, lift_of
from runtime.view.colours import WorldColours
from runtime.view.daylight import draw_darkness
from runtime.view.lettering import font_of
from runtime.view.particles import draw_ring
from runtime.view.patrol_routes import PatrolRoutes
from runtime.view.routes import draw_path, draw_patrol, draw_zone
from runtime.view.terrain import TerrainView
from runtime.view.things import draw_thing

OVERLAYS = ("cones", "paths", "patrols", "labels")
# With more bodies than this in view, only the chosen one gets overlays; with more than that, they are dots.
_MOST_WITH_OVERLAYS = 40
_MOST_FIGURES = 150
_MOST_SMALL_LABELS = 8  # With more than this in a view from afar, only the chosen one is labelled.


class Scene:
    """The renderer of a whole world, with the caches that last between frames."""

    def __init__(self) -> None:
        self.terrain = TerrainView()
        self._horde = Horde()
        self._routes = PatrolRoutes()
        self._teams: dict[str | None, str] = {}
        self._teams_for: tuple[object, ...] = ()

    def paint(
        self,
        painter: QPainter,
        world: Snapshot,
        camera: Camera,
        colours: WorldColours,
        overlays: Collection[str] = (),
        chosen: AgentView | None = None,
        keep_clear: Collection[QRectF] = (),
        on_ground: Callable[[QPainter], None] | None = None,
        on_terrain: Callable[[QPainter], None] | None = None,
    ) -> None:
        """Labels keep off `keep_clear` where they can. `on_ground` draws what belongs under the figures.

        Among the overlays, "shake" lets blows jolt the view, and "action" makes cones and noises fainter.
        "plain" draws figures as tokens, and no dust. "unmarked" leaves out the markers.
        """
        camera = shaken(camera, world) if "shake" in overlays else camera
        self.terrain.paint(painter, world.grid, camera, colours)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._teams_for != (
            current := (world.loaded, {one.team for one in world.agents.values()}, colours)
        ):
            self._teams_for, self._teams = current, figures.team_colours(world, colours)
        rows = _rows_in_view(world, camera)
        effects = (SpellEffects if RpgTraits.find(world) else Effects)(painter, world, camera, colours)
        entities = [world.entities[world.ids[row]] for row in rows] if len(rows) <= _MOST_FIGURES else []
        is_few = len(rows) <= _MOST_WITH_OVERLAYS
        detailed = entities if is_few else [chosen] if chosen else []
        agents = [entity for entity in detailed if isinstance(entity, AgentView)]
        draw_darkness(painter, world, agents, camera)
        if on_terrain:  # Under cones and routes too.
            on_terrain(painter)
        draw_mission_zones(painter, world, camera, colours)
        draw_doors(painter, world, camera, colours, "patrols" not in overlays)
        self._draw_corpses(painter, world, camera, colours)
        for agent in agents if "cones" in overlays else ():
            # A player sees for itself, and the cones of an RPG's packs would hide the floor.
            if agent is chosen or not (agent.spec.archetype.player or RpgTraits.find(world)):
                draw_cone(painter, agent, camera, colours, agent is chosen, "action" in overlays)
        self._draw_routes(painter, world, camera, colours, overlays, agents, chosen)
        if "noises" in overlays:
            effects.draw_noises("action" in overlays)
        if "plain" not in overlays:
            effects.draw_dust()
        upright = np.zeros(0, np.int64)
        if camera.scale >= UPRIGHT_FROM and (RpgTraits.find(world) or entities):
            upright, flat = self._horde.split(world, rows, camera, self._teams)
            entities = [world.entities[world.ids[row]] for row in flat]
        if isinstance(effects, SpellEffects):
            effects.draw_warnings()
        for agent in () if RpgTraits.find(world) else agents:
            draw_warning(painter, agent, camera, colours)
        if on_ground:
            on_ground(painter)
        if not entities and not len(upright) and len(rows) > _MOST_FIGURES:
            figures.draw_crowd(painter, world, rows, camera, self._teams)
        is_fine = is_few and camera.scale >= SMALL_SCALE and "plain" not in overlays
        flinching = effects.flinching
        for entity in _lowest_first(entities, camera):
            if isinstance(entity, AgentView):
                colour = "white" if entity.id in flinching else self._teams[entity.team]
                (draw_character if is_fine else figures.draw_token)(painter, entity, camera, colour, colours)
            else:
                draw_thing(painter, entity, camera, colours, "unmarked" not in overlays)
        if RpgState.of(world.game_state).drops:
            loot.draw_drops(painter, world, camera)
        if len(upright):
            self._horde.draw(painter, world, upright, camera, flinching)
        if has_plates := bool(RpgTraits.find(world) and len(upright)):
            self._horde.draw_plates(painter, world, upright, camera)
        if RpgState.of(world.game_state).drops:
            loot.draw_labels(painter, world, camera)
        if chosen:
            ring = figures.pixel_radius(chosen, camera) * LARGER + 4
            draw_ring(painter, camera.to_screen(chosen.at), ring, colours.text, 1.5)
        painter.setFont(font_of(11))
        if "labels" in overlays or "tasks" in overlays:
            is_cramped = camera.scale < SMALL_SCALE and len(rows) > _MOST_SMALL_LABELS
            taken = [*keep_clear, *(figures.box_of(agent, camera) for agent in agents)]
            for entity in detailed:
                if camera.visible.contains(*entity.at) and (entity is chosen or not is_cramped):
                    figures.draw_label(painter, entity, camera, colours, taken, "tasks" in overlays)
        for agent in agents:
            if not (has_plates and is_upright(world, agent.spec.archetype)):
                draw_badges(painter, agent, camera, colours)
        draw_beams(painter, world, camera)
        effects.draw_action()
        if has_plates and len(rows) > _MOST_WITH_OVERLAYS:  # Once more, so that no crowd hides the hero.
            self._horde.draw(painter, world, self._horde.heroes_in(upright), camera)
        if "sweeps" in overlays:
            effects.draw_sweeps()
        painter.setFont(font_of(11))

    def _draw_corpses(
        self, painter: QPainter, world: Snapshot, camera: Camera, colours: WorldColours
    ) -> None:
        if world.changed_tiles and camera.scale >= UPRIGHT_FROM:
            draw_rubble(painter, world, camera, colours)
        rows = (world.bodies.rows["fallen"] & _near_view(world, camera, 2)).nonzero()[0].tolist()
        for row in draw_fallen(painter, world, rows, camera, self._teams)[-_MOST_WITH_OVERLAYS:]:
            spec = world.loaded.specs.get(world.ids[row])
            colour = self._teams[spec.archetype.team] if spec else colours.wall
            draw_corpse(painter, world, row, camera, colour)

    def _draw_routes(
        self,
        painter: QPainter,
        world: Snapshot,
        camera: Camera,
        colours: WorldColours,
        overlays: Collection[str],
        agents: list[AgentView],
        chosen: AgentView | None,
    ) -> None:
        """Those of a marked agent are shown whatever the overlays."""
        painter.setFont(font_of(11))
        marked = list(map(world.agent_in, _marked_rows(world)[:_MOST_WITH_OVERLAYS]))
        strong = [
            agent.placement.patrol for agent in (*marked, chosen if "patrols" in overlays else None) if agent
        ]
        for zone in world.level.zones.values() if "patrols" in overlays else ():
            draw_zone(painter, zone, camera, colours)
        others = shown_patrols(world, chosen) if "patrols" in overlays else []
        for name in dict.fromkeys(filter(None, (*others, *strong))):
            patrol, legs = world.level.patrols[name], self._routes.legs(world, name)
            draw_patrol(painter, patrol, legs, world.grid, camera, colours, name in strong)
        for agent in dict.fromkeys((*marked, *(agents if "paths" in overlays else ()))):
            draw_path(painter, agent, camera, colours, agent is chosen or agent in marked)


def shown_patrols(world: Snapshot, chosen: AgentView | None) -> list[str]:
    """All of them if they are few, and else only the chosen agent's."""
    if len(world.level.patrols) <= _MOST_WITH_OVERLAYS:
        return list(world.level.patrols)
    return [chosen.placement.patrol] if chosen and chosen.placement.patrol else []


def _lowest_first(entities: Sequence[EntityView], camera: Camera) -> Iterator[EntityView]:
    """Those whose picture may reach into the view."""
    seen = camera.visible
    for entity in sorted(entities, key=_height_in_picture):
        edge = 4 * entity.radius
        if seen.adjusted(-edge, -edge, edge, edge).contains(*entity.at):
            yield entity


def _height_in_picture(entity: EntityView) -> float:
    """Things lie under the fallen, and they under those who stand, jump or fly."""
    if not isinstance(entity, AgentView):
        return -2
    return -1 if entity.pose == "knocked_down" else lift_of(entity)


def _rows_in_view(world: Snapshot, camera: Camera) -> list[int]:
    """Those whose body or cone may reach into the view."""
    bodies = world.bodies.rows
    near = _near_view(world, camera, bodies["sight_range"] + bodies["radius"])
    rows: list[int] = (bodies["present"] & near).nonzero()[0].tolist()
    return rows


def _marked_rows(world: Snapshot) -> list[int]:
    bodies = world.bodies.rows
    rows: list[int] = (bodies["present"] & (bodies["marked_until"] > world.frame)).nonzero()[0].tolist()
    return rows


def _near_view(world: Snapshot, camera: Camera, reach: float | NDArray[np.float64]) -> NDArray[np.bool_]:
    bodies, seen = world.bodies.rows, camera.visible
    near_x = abs(bodies["x"] - camera.x) < seen.width() / 2 + reach
    near: NDArray[np.bool_] = near_x & (abs(bodies["y"] - camera.y) < seen.height() / 2 + reach)
    return near
