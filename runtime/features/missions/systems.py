"""Finishes missions, and judges the game."""

from levels.document import Objective
from levels.missions import Mission
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.progress import all_done, count_for, frames_to_stay, is_attended, state_of
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.world.feature import Feature, system
from runtime.world.world import World


class Missions(Feature):
    """The feature that follows a level's missions and its objective."""

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return bool(loaded.level.objective or loaded.level.missions)

    @system("rules", order=90, every=0.1)
    def follow(self) -> None:
        world = self.world
        for mission in [one for one in world.level.missions.values() if state_of(world, one) == "open"]:
            have, need = count_for(world, mission)
            is_met = have >= need and is_attended(world, mission)
            working = MissionState.of(world.game_state).working
            if is_met and world.frame - working.get(mission.id, world.frame) >= frames_to_stay(mission):
                _finish(world, mission)
            elif is_met != (mission.id in working):
                _note_work(world, mission, is_met)

    @system("rules", order=100)
    def judge(self) -> None:
        """It is won once all that the level asks is done. If it is also lost in that frame, it is lost."""
        world = self.world
        if world.outcome is not None:
            return
        objective = world.level.objective or Objective()
        teams = {agent.team for agent in world.agents.values()}
        asks = objective.defeat or any(not mission.optional for mission in world.level.missions.values())
        if objective.survive and objective.survive not in teams:
            world.end("lost")
        elif asks and not (objective.defeat and objective.defeat in teams) and all_done(world):
            world.end("won")


def carry(world: World, item: str, count: int) -> None:
    """A count below 0 takes them away."""
    carried = MissionState.of(world.game_state).items
    items = carried | {item: carried.get(item, 0) + count}
    world.update_state(items={name: left for name, left in sorted(items.items()) if left})


def _finish(world: World, mission: Mission) -> None:
    if mission.kind in ("craft", "deliver") and mission.item:
        carry(world, mission.item, -mission.count)
    if mission.kind == "craft" and mission.makes:
        carry(world, mission.makes, 1)
    _note_work(world, mission, False)
    state = MissionState.of(world.game_state)
    lit = (*state.lit, mission.lights) if mission.lights else state.lit
    world.update_state(done=(*state.done, mission.id), lit=lit)
    event = world.show("mission", mission.id, "done", None)
    for other in world.level.missions.values():
        if mission.id in other.after and state_of(world, other) == "open":
            world.show("mission", other.id, "open", event)


def _note_work(world: World, mission: Mission, is_working: bool) -> None:
    working = MissionState.of(world.game_state).working
    others = {own: since for own, since in working.items() if own != mission.id}
    world.update_state(working=others | ({mission.id: world.frame} if is_working else {}))


FEATURES = (Missions,)
