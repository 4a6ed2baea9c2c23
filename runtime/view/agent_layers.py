"""The layers of entities themselves, and of their labels."""

from collections.abc import Sequence

from runtime.snapshots.entities import AgentView, EntityView
from runtime.view import figures
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.characters import LARGER, draw_character, lift_of
from runtime.view.layer import FIGURES, LABELS, Layer
from runtime.view.lettering import font_of
from runtime.view.particles import draw_ring
from runtime.view.things import draw_thing
from runtime.view.viewport import MOST_FIGURES, Viewport

_MOST_SMALL_LABELS = 8  # With more than this in a view from afar, only the chosen one is labelled.


class FlatFigures(Layer):
    """The layer of all that is seen from above: things, and agents as characters, tokens or dots."""

    order = FIGURES

    def paint(self, view: Viewport) -> None:
        painter, camera, appearance = view.painter, view.camera, view.appearance
        if not view.flat and not len(view.upright) and len(view.rows) > MOST_FIGURES:
            figures.draw_crowd(painter, view.world, view.rows, camera, appearance.teams)
        is_fine = view.is_few and camera.scale >= SMALL_SCALE and "plain" not in view.switches
        for entity in _lowest_first(view.flat, camera):
            if not isinstance(entity, AgentView):
                draw_thing(view, entity)
                continue
            colour = "white" if entity.id in appearance.flashing else appearance.teams[entity.team]
            if is_fine:
                draw_character(painter, entity, camera, colour, view.colours, appearance)
            else:
                figures.draw_token(painter, entity, camera, colour, view.colours)


class Sprites(Layer):
    """The layer of the agents that stand upright."""

    order = FIGURES + 50

    def paint(self, view: Viewport) -> None:
        if len(view.upright):
            view.sprites.draw(
                view.painter, view.appearance, view.upright, view.camera, view.appearance.flashing
            )


class Labels(Layer):
    """The layer of entities' names, and of the ring round the chosen agent."""

    order = LABELS

    def paint(self, view: Viewport) -> None:
        painter, camera, chosen = view.painter, view.camera, view.chosen
        if chosen:
            ring = figures.pixel_radius(chosen, camera) * LARGER + 4
            draw_ring(painter, camera.to_screen(chosen.at), ring, view.colours.text, 1.5)
        if "labels" not in view.switches and "tasks" not in view.switches:
            return
        painter.setFont(font_of(11))
        is_cramped = camera.scale < SMALL_SCALE and len(view.rows) > _MOST_SMALL_LABELS
        taken = [*view.keep_clear, *(figures.box_of(agent, camera) for agent in view.agents)]
        for entity in view.detailed:
            if camera.visible.contains(*entity.at) and (entity is chosen or not is_cramped):
                figures.draw_label(painter, entity, camera, view.colours, taken, "tasks" in view.switches)


def _lowest_first(entities: Sequence[EntityView], camera: Camera) -> list[EntityView]:
    """Those whose picture may reach into the view."""
    seen = camera.visible

    def reaches_in(entity: EntityView) -> bool:
        edge = 4 * entity.radius
        return seen.adjusted(-edge, -edge, edge, edge).contains(*entity.at)

    return sorted(filter(reaches_in, entities), key=_height_in_picture)


def _height_in_picture(entity: EntityView) -> float:
    """Things lie under the fallen, and they under those who stand, jump or fly."""
    if not isinstance(entity, AgentView):
        return -2
    return -1 if entity.pose == "knocked_down" else lift_of(entity)
