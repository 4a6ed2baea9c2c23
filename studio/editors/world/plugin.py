"""What a feature adds to the world view. It declares one in `studio/features/NAME/world_view.py`."""

from collections.abc import Callable, Container, Iterable
from typing import ClassVar, NamedTuple

from PySide6.QtWidgets import QMenu

from behaviours.keys.types import Point
from runtime.snapshots.entities import AgentView
from runtime.view.viewport import Viewport
from runtime.world.command import Command
from studio.editors.world.gestures.handles import Handle
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context


class Switch(NamedTuple):
    """An overlay that the user can turn on and off. Layers know it by its name."""

    name: str
    order: int
    is_on: bool = True  # At first.
    has_button: bool = False  # Above the world. The rest are in the menu beside those.
    keys: tuple[str, ...] = ()  # Its shortcuts.
    reads_pointer: bool = False  # The view is painted again whenever the pointer moves.
    of_levels: bool = True  # It changes the picture of a level,
    of_programs: bool = False  # and of what another program reports.


class Poke(NamedTuple):
    """A command that can be sent to any agent, from its context menu or the Debug menu."""

    verb: str
    command: Callable[[str], Command]  # For the agent of that id.


class WorldPlugin:
    """The base of a feature's switches, tools, marks and handles in the world view."""

    order: ClassVar[int] = 50  # Where several answer, the lowest comes first.
    switches: ClassVar[tuple[Switch, ...]] = ()
    tools: ClassVar[tuple[Tool, ...]] = ()  # They poke the run. One replaces the studio's of the same title.
    measuring_tools: ClassVar[tuple[Tool, ...]] = ()  # They follow the ruler.
    pokes: ClassVar[tuple[Poke, ...]] = ()
    draggable: ClassVar[str] = ""  # What its handles are called in the hint under the world.

    def __init__(self, context: Context) -> None:
        self.context = context

    def paint(self, view: Viewport) -> None:
        """Over the scene, and under the handles."""

    def handles(self, switches: Container[str]) -> Iterable[Handle]:
        return ()

    def fill_menu(self, menu: QMenu, agent: AgentView) -> None:
        """Adds to the top of an agent's context menu."""

    def orders_at(self, at: Point, player: AgentView) -> Iterable[tuple[str, Command]]:
        """What a right-click there offers a player's agent to do, each with its title."""
        return ()

    def way_to_play(self, agent: AgentView) -> str:
        """What the Play tool would let the user do with a player's agent, as in "play as hero"."""
        return ""
