"""What the HUD shows of how alert the other agents are."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter

from behaviours.senses.perceiving import senses_of
from runtime.features.senses.columns import ALERT, IDLE, SUSPICIOUS
from runtime.features.senses.perceiving import level_of
from runtime.features.senses.traits import SenseTraits
from runtime.kernels.bodies import NOBODY
from runtime.player.hud.minimap import draw_dots
from runtime.player.hud.part import HudPart, NamedAlarm
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.colours import DARK

_CROWD = 200  # Any more get small dots, or they would hide the map.


class Alertness(HudPart):
    """The minimap's dots for agents that are not the player's, and the level of alarm."""

    def alarm_among(self, world: Snapshot, agents: Sequence[AgentView]) -> int:
        # One with no suspicion to build up is alert as soon as it sees.
        seen = world.bodies["seen"][[agent.row for agent in agents if not senses_of(agent).suspicion]]
        if (seen != NOBODY).any():
            return ALERT
        return int(world.bodies["alertness"][[agent.row for agent in agents]].max(initial=IDLE))

    def named_alarm(self, world: Snapshot, team: str | None) -> NamedAlarm | None:
        if not SenseTraits.of(world).has_named_levels:
            return None
        agents = world.agents.values()
        players = {agent.team for agent in agents if agent.spec.archetype.player}
        asked = (agent for agent in agents if (agent.team == team if team else agent.team not in players))
        named = (agent for agent in asked if (meter := senses_of(agent).suspicion) and meter.levels)
        highest = max(
            filter(None, map(level_of, named)), key=lambda level: (level.mood, level.at), default=None
        )
        return highest and NamedAlarm(highest.mood, highest.name, highest.colour if highest.at else None)

    def paint_on_map(self, painter: QPainter, world: Snapshot, camera: Camera) -> None:
        bodies = world.bodies.rows
        others = bodies["present"] & bodies["collides"]
        others[[unit.row for unit in self.player.selection.units]] = False
        shrink, pulse = 3 if others.sum() > _CROWD else 1, 3 * (world.frame // 15 % 2)
        looks = ((IDLE, DARK.alarmed, 4), (SUSPICIOUS, DARK.chosen, 6), (ALERT, DARK.alarmed, 6 + pulse))
        for alertness, colour, size in looks:
            draw_dots(
                painter, world, camera, others & (bodies["alertness"] == alertness), colour, size // shrink
            )
