"""The switch for the query editor's layer of the world view."""

from studio.editors.world.plugin import Switch, WorldPlugin


class QueriesPlugin(WorldPlugin):
    """The queries' part of the world view."""

    switches = (Switch("queries", 110),)
