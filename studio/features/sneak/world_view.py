"""Sneaking's tool in the world view."""

from studio.editors.world.plugin import WorldPlugin
from studio.features.sneak.picking import SNEAK_TOOL


class SneakPlugin(WorldPlugin):
    """The plugin that adds the tool. The routes are drawn by the panel's layer."""

    measuring_tools = (SNEAK_TOOL,)
