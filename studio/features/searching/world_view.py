"""The switch for the map of a search."""

from studio.editors.world.plugin import Switch, WorldPlugin


class SearchingPlugin(WorldPlugin):
    """Searching's part of the world view."""

    switches = (Switch("searches", 108),)
