"""The layers of entities themselves."""

from collections.abc import Sequence

from runtime.snapshots.entities import AgentView, EntityView
from runtime.view import figures
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.characters import draw_character, lift_of
from runtime.view.crowds import Crowd
from runtime.view.layer import FIGURES, Layer
from runtime.view.things import draw_thing
from runtime.view.viewport import Viewport


class FlatFigures(Layer):
    """The layer of all that is seen from above: things, and agents as characters, tokens or dots."""

    order = FIGURES

    def __init__(self) -> None:
        self._crowd = Crowd()

    def paint(self, view: Viewport) -> None:
        painter, camera, appearance = view.painter, view.camera, view.appearance
        if len(view.lying):
            view.sprites.draw(painter, appearance, view.lying, camera, ())
        if len(view.dots):
            self._crowd.draw(view)
        is_fine = view.is_few and camera.scale >= SMALL_SCALE and "plain" not in view.switches
        if view.shows_names and not is_fine:
            self._crowd.add_key(view)
        for entity in _lowest_first(view.flat, camera):
            if not isinstance(entity, AgentView):
                draw_thing(view, entity)
                continue
            own = entity.spec.archetype.colour if is_fine else None  # A token has that in its middle.
            colour = own or appearance.teams[entity.team]
            colour = "white" if entity.id in appearance.flashing else colour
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


def _lowest_first(entities: Sequence[EntityView], camera: Camera) -> list[EntityView]:
    """Those whose picture may reach into the view."""
    across, down = camera.width / camera.scale / 2, camera.height / camera.scale / 2

    def reaches_in(entity: EntityView) -> bool:
        (x, y), edge = entity.at, 4 * entity.radius
        return abs(x - camera.x) <= across + edge and abs(y - camera.y) <= down + edge

    return sorted(filter(reaches_in, entities), key=_height_in_picture)


def _height_in_picture(entity: EntityView) -> float:
    """Things lie under the fallen, and they under those who stand, jump or fly."""
    if not isinstance(entity, AgentView):
        return -2
    return -1 if entity.pose == "knocked_down" else lift_of(entity)
