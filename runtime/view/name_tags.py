"""The layer that names entities."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from behaviours.assets.ids import label_of
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.characters import LARGER
from runtime.view.figures import pixel_radius
from runtime.view.labels import Priority
from runtime.view.layer import LABELS, Layer
from runtime.view.picking import draw_ring_round, pictured_at
from runtime.view.placing import Box
from runtime.view.viewport import MOST_FIGURES, Viewport

_MOST_SMALL_LABELS = 8  # With more than this in a view from afar, only the chosen one is labelled.
_POINTING = 8  # Pixels by which the pointer may miss a body.
_RING = 4  # Pixels between the chosen agent and its ring.
_UPRIGHT_HEIGHT = 3.5  # Radii above its body's middle.


class Names(Layer):
    """The layer of entities' names, and of the ring round the chosen agent."""

    order = LABELS

    def paint(self, view: Viewport) -> None:
        camera, chosen, labels = view.camera, view.chosen, view.labels
        if chosen:
            ring = pixel_radius(chosen, camera) * LARGER + _RING
            draw_ring_round(view.painter, chosen, camera, ring, view.colours.text, 1.5)
        if len(view.rows) <= MOST_FIGURES:
            labels.avoid(partial(figure_boxes, view))
        if not view.shows_names:
            return
        pointed = entity_at(view.world, camera, labels.pointer)
        is_cramped = camera.scale < SMALL_SCALE and len(view.rows) > _MOST_SMALL_LABELS
        pointed = pointed if pointed and pointed.row in view.rows else None  # It may be hidden.
        usual = (*view.detailed, *(view.out_of_play if view.is_few else ()))
        named = dict.fromkeys(filter(None, (*(() if is_cramped else usual), chosen, pointed)))
        in_view = [entity for entity in named if camera.visible.contains(*entity.at)]
        labels.hidden += max(0, len(view.rows_near(view.roster.present, 0)) - len(in_view))
        for entity in in_view:
            text = name = label_of(entity.id)
            priority = Priority.PLACE
            if isinstance(entity, AgentView):
                text = " · ".join(filter(None, (text, activity_of(entity, "tasks" in view.switches))))
                priority = Priority.WATCHED if entity is chosen else Priority.NAME
            box = view.extent_of(entity)
            below = box.bottom() if box else pixel_radius(entity, camera) * LARGER
            labels.caption(
                camera.to_screen(entity.at),
                text,
                priority=Priority.POINTED if entity is pointed else priority,
                gap=below + (_RING if entity is chosen else 0),
                short=name if text != name else "",
            )


def entity_at(world: Snapshot, camera: Camera, pixel: QPointF | None) -> EntityView | None:
    if pixel is None or not world.entities:
        return None
    if pictured := pictured_at(world, camera.to_world(pixel), 1 / camera.scale):
        return pictured[0]
    (x, y), bodies = camera.to_world(pixel), world.bodies.rows
    gaps = np.where(bodies["present"], np.hypot(bodies["x"] - x, bodies["y"] - y) - bodies["radius"], np.inf)
    row = int(gaps.argmin())
    return world.entities.get(world.ids[row]) if gaps[row] * camera.scale <= _POINTING else None


def figure_boxes(view: Viewport) -> Iterable[Box]:
    world, has_art = view.world, bool(view.sprites.figures)
    upright, lying = (set(view.upright.tolist()), set(view.lying.tolist())) if has_art else ((), ())
    for row, (x, y, radius) in view.spots.items():
        if row in lying:
            continue
        if has_art and (box := view.extent_of(world.entities[world.ids[row]])):
            yield x + box.left(), y + box.top(), x + box.right(), y + box.bottom()
        else:
            side = radius * LARGER
            yield x - side, y - (radius * _UPRIGHT_HEIGHT if row in upright else side), x + side, y + side


def activity_of(agent: AgentView, with_task: bool) -> str:
    if agent.out_of_play:
        return agent.out_of_play.state
    if agent.is_possessed:
        return "possessed"
    names = (agent.branch, agent.task) if with_task else (agent.branch,)
    return " › ".join(dict.fromkeys(filter(None, names)))
