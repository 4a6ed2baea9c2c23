"""The layers of entities themselves."""

from runtime.snapshots.entities import AgentView, EntityView
from runtime.view.camera import SMALL_SCALE
from runtime.view.characters import draw_character, lift_of
from runtime.view.crowds import Crowd
from runtime.view.layer import FIGURES, Layer
from runtime.view.things import draw_thing
from runtime.view.tokens import Tokens
from runtime.view.viewport import Viewport


class FlatFigures(Layer):
    """The layer of all that is seen from above: things, and agents as characters, tokens or dots."""

    order = FIGURES

    def __init__(self) -> None:
        self._crowd, self._tokens = Crowd(), Tokens()

    def paint(self, view: Viewport) -> None:
        painter, camera, appearance = view.painter, view.camera, view.appearance
        if len(view.lying):
            view.sprites.draw(painter, appearance, view.lying, camera, ())
        if len(view.dots):
            self._crowd.draw(view)
        is_fine = view.is_few and camera.scale >= SMALL_SCALE and "plain" not in view.switches
        if view.shows_names and not is_fine:
            self._crowd.add_key(view)
        things, agents = _lowest_first(view)
        for thing in things:
            draw_thing(view, thing)
        if not is_fine:
            self._tokens.draw(view, agents)
            return
        for agent in agents:
            colour = agent.spec.archetype.colour or appearance.teams[agent.team]
            colour = "white" if agent.id in appearance.flashing else colour
            draw_character(painter, agent, camera, colour, view.colours, appearance)


class Sprites(Layer):
    """The layer of the agents that stand upright."""

    order = FIGURES + 50

    def paint(self, view: Viewport) -> None:
        if len(view.upright):
            view.sprites.draw(
                view.painter, view.appearance, view.upright, view.camera, view.appearance.flashing
            )


def _lowest_first(view: Viewport) -> tuple[list[EntityView], list[AgentView]]:
    """The things, and then the agents, whose pictures may reach into the view."""
    camera, cells = view.camera, view.world.bodies.cells
    across, down = camera.width / camera.scale / 2, camera.height / camera.scale / 2
    x, y, radii, heights, hovers, reeling = (
        cells[name] for name in ("x", "y", "radius", "z", "hovers", "reeling")
    )
    things, agents, is_level = [], [], True
    for entity in view.flat:
        row = entity.row
        edge = 4 * radii[row]
        if abs(x[row] - camera.x) > across + edge or abs(y[row] - camera.y) > down + edge:
            continue
        if isinstance(entity, AgentView):
            agents.append(entity)
            is_level = is_level and not (heights[row] or hovers[row] or reeling[row])
        else:
            things.append(entity)
    return things, agents if is_level else sorted(agents, key=_height_in_picture)


def _height_in_picture(agent: AgentView) -> float:
    """The fallen lie under those who stand, jump or fly."""
    return -1 if agent.pose == "knocked_down" else lift_of(agent)
