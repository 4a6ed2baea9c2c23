"""The switch for the query editor's layer of the world view."""

from studio.world_editor.plugin import Switch, WorldPlugin


class QueriesPlugin(WorldPlugin):
    """The queries' part of the world view."""

    switches = (Switch("queries", 110),)
