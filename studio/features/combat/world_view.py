"""Combat in the world view."""

from behaviours.assets.ids import label_of
from runtime.features.combat.commands import Kill
from runtime.features.combat.weapons import abilities_of
from runtime.snapshots.entities import AgentView
from studio.editors.world.plugin import Poke, Switch, WorldPlugin


class CombatPlugin(WorldPlugin):
    """Combat's part of the world view."""

    switches = (Switch("sweeps", 90),)
    pokes = (Poke("Kill", Kill),)

    def way_to_play(self, agent: AgentView) -> str:
        return f"play as {label_of(agent.id)}" if abilities_of(agent.spec) else ""
