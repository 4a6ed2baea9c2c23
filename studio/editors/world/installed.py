"""The world view's switches, tools and pokes: its own, and those of the features that are installed."""

from runtime.plugins.discovery import classes_of
from runtime.view.level_art import PLAIN_TILES
from studio.editors.world.plugin import Switch, WorldPlugin
from studio.editors.world.tools.patrol_tool import PatrolTool
from studio.editors.world.tools.picking_tools import Eyedropper, Wand
from studio.editors.world.tools.placing_tools import AgentTool, ThingTool, ZoneTool
from studio.editors.world.tools.poking_tools import CarryTool, SpawnTool
from studio.editors.world.tools.ruler import Ruler
from studio.editors.world.tools.stamp_tools import PasteTool, StampTool
from studio.editors.world.tools.tile_tools import Brush, Eraser, Fill, LineTool, RectangleTool

PLUGINS = sorted(classes_of("world_view", WorldPlugin, "studio.features"), key=lambda plugin: plugin.order)

_SWITCHES = (
    Switch("paths", 20, has_button=True, of_programs=True),
    Switch("patrols", 30, has_button=True),
    Switch("labels", 40, has_button=True, of_programs=True),
    Switch("shapes", 55, of_levels=False, of_programs=True),
    Switch("tasks", 60, is_on=False, of_programs=True),
    Switch("walk grid", 70, is_on=False),
    Switch(PLAIN_TILES, 75, is_on=False, keys=("Ctrl+Shift+T",)),
    Switch("ghosts", 100),
)
SWITCHES = sorted(
    (*_SWITCHES, *(one for plugin in PLUGINS for one in plugin.switches)), key=lambda one: one.order
)

EYEDROPPER, PASTE = Eyedropper(), PasteTool()  # The second has no button: Paste takes it up.
TOOLS = (
    Brush(),
    LineTool(),
    RectangleTool(),
    Fill(),
    Eraser(),
    AgentTool(),
    PatrolTool(),
    ThingTool(),
    ZoneTool(),
    StampTool(),
    Wand(),
    EYEDROPPER,
    Ruler(),
    *(tool for plugin in PLUGINS for tool in plugin.measuring_tools),
)
_POKING = (CarryTool(), SpawnTool(), *(tool for plugin in PLUGINS for tool in plugin.tools))
POKING_TOOLS = sorted({tool.title: tool for tool in _POKING}.values(), key=lambda tool: tool.title)

POKES = [poke for plugin in PLUGINS for poke in plugin.pokes]
