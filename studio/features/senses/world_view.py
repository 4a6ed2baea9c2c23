"""The senses in the world view: their marks and handles, and the tool that makes a noise."""

from collections.abc import Container, Iterator

from PySide6.QtWidgets import QMenu

from behaviours.keys.types import Point
from runtime.features.senses.commands import MakeNoise
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.viewport import Viewport
from studio.editors.world.gestures.handles import Handle
from studio.editors.world.plugin import Switch, WorldPlugin
from studio.editors.world.tools.pokes import rounded
from studio.editors.world.tools.poking_tools import CommandDrag
from studio.editors.world.tools.tool import Tool
from studio.features.senses.handles import cone_handles, reach_handles
from studio.features.senses.marks import draw_cone_guide, draw_senses
from studio.look.widgets import no_mnemonic
from studio.panels.context import Context


class NoiseTool(Tool):
    """The tool that makes a noise in the running world."""

    title, icon, key = "Make a noise", "bullhorn", "N"
    hint = "Click to make a noise that carries as far as chosen."

    def options(self, world: Snapshot) -> dict[str, str]:
        return {f"{metres} m": str(metres) for metres in (8, 3, 5, 15, 30)}

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> CommandDrag:
        context.session.send(MakeNoise(rounded(at), float(option)))
        return CommandDrag(context, lambda to: None)


class SensesPlugin(WorldPlugin):
    """The senses' part of the world view, which is all about the watched agent."""

    switches = (
        Switch("cones", 10, has_button=True, of_programs=True),
        Switch("senses", 50),
        Switch("noises", 80),
    )
    tools = (NoiseTool(),)
    draggable = "cones"

    def paint(self, view: Viewport) -> None:
        run, agent = self.context.session.run, view.chosen
        if run and agent and "senses" in view.switches:
            draw_senses(view, run, agent)
        if agent and "cones" in view.switches:
            draw_cone_guide(view.painter, agent, view.camera, view.colours)

    def handles(self, switches: Container[str]) -> Iterator[Handle]:
        agent = self.context.agent
        if agent and "senses" in switches:
            yield from (handle for handle in reach_handles(agent) if not handle.is_bound)
        if agent and "cones" in switches:
            yield from cone_handles(agent)

    def fill_menu(self, menu: QMenu, agent: AgentView) -> None:
        watched, own = self.context.agent, agent.id
        if watched and watched.id != own:
            menu.addAction(
                no_mnemonic(f"Can {watched.id} see {own}?"), lambda: self.context.selection.ask_about(own)
            )
