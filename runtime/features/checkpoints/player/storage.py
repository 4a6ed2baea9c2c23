"""Says which checkpoints the players are at."""

from behaviours.assets.ids import label_of
from behaviours.assets.wording import titled
from runtime.features.missions.game_fields import MissionState
from runtime.player.storage.hooks import SaveHooks
from runtime.world.world import World


class CheckpointSaves(SaveHooks):
    """The checkpoints that a player stands in, and those that are missions and are done."""

    def checkpoints(self, world: World) -> dict[str, str]:
        level, done = world.level, MissionState.of(world.game_state).done
        reached = {
            f"mission {own}": mission.title or titled(label_of(own))
            for own, mission in level.missions.items()
            if mission.checkpoint and own in done
        }
        if zones := [zone for zone in level.zones.values() if zone.checkpoint]:
            places = [agent.at for agent in world.agents.values() if agent.spec.archetype.player]
            entered = (zone for zone in zones if any(zone.holds(*at) for at in places))
            reached |= {f"zone {zone.id}": titled(label_of(zone.id)) for zone in entered}
        return reached
