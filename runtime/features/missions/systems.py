"""Finishes missions, and judges the game."""

from collections.abc import Iterable

from behaviours.assets.problems import Report
from behaviours.engine.clock import frames
from behaviours.keys.declarations import KeySpec
from behaviours.keys.values import Key
from levels.document import Objective, Thing
from levels.missions import CONTESTS, Mission
from runtime.features.missions import contests
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.loading import holds_for, plans_of, read_conditions, world_keys
from runtime.features.missions.progress import (
    all_done,
    count_for,
    frames_to_stay,
    is_attended,
    is_needed,
    state_of,
)
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.world.feature import Feature, system
from runtime.world.world import World

_EVERY = 0.1  # Seconds.


class Missions(Feature):
    """The feature that follows a level's missions and its objective."""

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return bool(loaded.level.objective or loaded.level.missions)

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._kept: set[Key] = set()

    def adopt(self) -> None:
        world = self.world
        self._conditions = read_conditions(world.project, world.level, plans_of(world.loaded), Report())
        self._scope = (
            world_keys(world.project, world.level, plans_of(world.loaded)) if self._conditions else {}
        )
        self.drop()
        read = {name for condition in self._conditions.values() for name in condition.reads}
        self._kept = keep_keys(world, (spec for name, spec in self._scope.items() if name in read))

    def drop(self) -> None:
        self.world.engine.kept -= self._kept

    def _holds(self, mission: Mission, field: str) -> bool:
        if (condition := self._conditions.get((mission.id, field))) is None:
            return False
        player = next((agent for agent in self.world.agents.values() if agent.spec.archetype.player), None)
        return player is not None and holds_for(player, condition, self._scope)

    def _fail_broken(self) -> None:
        world = self.world
        for mission in world.level.missions.values() if world.outcome is None else ():
            if (
                mission.fails_when
                and state_of(world, mission) == "open"
                and self._holds(mission, "fails_when")
            ):
                _fail(world, mission)

    @system("rules", order=90, every=_EVERY)
    def follow(self) -> None:
        world = self.world
        self._fail_broken()
        for mission in [one for one in world.level.missions.values() if state_of(world, one) == "open"]:
            if mission.kind in CONTESTS:
                _follow_contest(world, mission)
                continue
            have, need = count_for(world, mission)
            is_met = have >= need and is_attended(world, mission)
            if mission.kind in ("condition", "avoid"):
                is_met = self._holds(mission, "done_when")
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
        level = world.level
        objective, missions = level.objective or Objective(), level.missions
        asks = objective.defeat or any(map(is_needed, missions.values()))
        is_won = asks and not (objective.defeat and _is_in_play(world, objective.defeat)) and all_done(world)
        if is_won:
            self._fail_broken()  # The winning blow may have broken one since they were last looked at.
        failed = MissionState.of(world.game_state).failed if missions else ()
        has_failed = failed and any(not missions[own].optional for own in failed if own in missions)
        if has_failed or (objective.survive and not _survives(world, objective.survive)):
            world.end("lost")
        elif is_won:
            for mission in missions.values():
                if mission.kind == "avoid" and state_of(world, mission) == "open":
                    _finish(world, mission)
            world.end("won")


def _is_in_play(world: World, team: str) -> bool:
    for agent in world.agents.values():  # noqa: SIM110  It runs in every frame, and a generator costs more.
        if agent.team == team:
            return True
    return False


def _survives(world: World, team: str) -> bool:
    """One who is out of play and will come back, such as the stunned, counts."""
    return _is_in_play(world, team) or any(
        one.out_of_play and one.out_of_play.will_return and one.spec.archetype.team == team
        for one in world.out_of_play.values()
    )


def keep_keys(world: World, specs: Iterable[KeySpec]) -> set[Key]:
    """World keys, which then outlast the agents whose trees declare them."""
    keys = {world.engine.shared_key(spec, "") for spec in specs}
    world.engine.kept |= keys
    return keys


def take_loot(world: World, thing: Thing) -> None:
    """A player has taken a thing, or from it. Its worth counts once."""
    looted = MissionState.of(world.game_state).looted
    if thing.worth and thing.id not in looted:
        world.update_state(looted=(*looted, thing.id))
        world.show("loot_taken", thing.id, thing.worth, None)


def carry(world: World, item: str, count: int) -> None:
    """A count below 0 takes them away."""
    carried = MissionState.of(world.game_state).items
    items = carried | {item: carried.get(item, 0) + count}
    world.update_state(items={name: left for name, left in sorted(items.items()) if left})


def _follow_contest(world: World, mission: Mission) -> None:
    if world.outcome is not None:
        return
    old, (players, enemies) = contests.contest_of(world, mission.id), contests.sides_in(world, mission)
    new = contests.advanced(old, mission, contests.holder_among(players, enemies), frames(_EVERY))
    if new != old:
        world.update_state(contests=(MissionState.of(world.game_state).contests or {}) | {mission.id: new})
    if new.holder != old.holder:
        world.show("zone_holder", mission.id, contests.in_words(players, enemies), None)
    if contests.is_lost(new, mission):
        _fail(world, mission)
    elif contests.is_won(world, new, mission):
        _finish(world, mission)


def _fail(world: World, mission: Mission) -> None:
    _note_work(world, mission, False)
    world.update_state(failed=(*MissionState.of(world.game_state).failed, mission.id))
    world.show("mission", mission.id, "failed", None)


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
