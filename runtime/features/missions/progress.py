"""Missions in play: which are open, and how far along each is."""

from __future__ import annotations

from typing import Literal, NamedTuple

from behaviours.assets.ids import label_of
from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from levels.level import Level
from levels.missions import CONTESTS, ONLY_FOR, Mission
from runtime.features.missions.contests import contest_of, shares_of
from runtime.features.missions.game_fields import MissionState
from runtime.snapshots.snapshot import Snapshot

State = Literal["locked", "open", "done", "failed"]


class Quest(NamedTuple):
    """A line of the quest log."""

    mission: Mission
    state: State
    have: int  # Items carried or enemies defeated, out of `need`. Both are 0 where nothing is counted.
    need: int
    places: tuple[Point, ...]  # Where to go next for it.
    stayed: float  # From 0 to 1: the share of its `seconds` that a player has stayed.

    @property
    def title(self) -> str:
        return self.mission.title or label_of(self.mission.id)

    @property
    def text(self) -> str:
        return self.mission.text


def quest_log(world: Snapshot) -> list[Quest]:
    """Every mission, in the level's order."""
    return [_quest(world, mission) for mission in world.level.missions.values()]


def state_of(world: Snapshot, mission: Mission) -> State:
    done = MissionState.of(world.game_state).done
    if mission.id in done:
        return "done"
    if mission.id in MissionState.of(world.game_state).failed:
        return "failed"
    return "open" if all(own in done for own in mission.after) else "locked"


def all_done(world: Snapshot) -> bool:
    """Whether no mission that the game needs is left."""
    done = MissionState.of(world.game_state).done
    return all(own in done for own, one in world.level.missions.items() if is_needed(one))


def is_needed(mission: Mission) -> bool:
    """Whether the game waits for it. One that is only to be avoided is done by the win."""
    return not mission.optional and mission.kind != "avoid"


def loot_taken(world: Snapshot) -> int:
    things = world.level.things
    return sum(things[own].worth for own in MissionState.of(world.game_state).looted if own in things)


def loot_in(level: Level) -> int:
    return sum(thing.worth for thing in level.things.values())


def frames_to_stay(mission: Mission) -> int:
    return frames(mission.seconds) if mission.kind in ("craft", "deliver", "reach") else 0


def count_for(world: Snapshot, mission: Mission) -> tuple[int, int]:
    if mission.kind == "defeat":
        left = _enemies(world, mission)
        placed = (own for own, spec in world.loaded.specs.items() if spec.archetype.team == mission.team)
        need = len({*mission.targets, *placed, *left})
        return need - len(left), need
    if mission.kind == "loot":
        return min(loot_taken(world), mission.count), mission.count
    if mission.kind in ("reach", "condition", "avoid", *CONTESTS):
        return 0, 0
    return min(MissionState.of(world.game_state).items.get(mission.item, 0), mission.count), mission.count


def _enemies(world: Snapshot, mission: Mission) -> list[str]:
    targets = set(mission.targets)
    return [own for own, one in world.agents.items() if own in targets or one.team == mission.team]


def is_attended(world: Snapshot, mission: Mission) -> bool:
    if mission.kind not in ONLY_FOR["zone"] or (mission.kind == "craft" and mission.zone is None):
        return True
    zone = world.level.zones.get(mission.zone or "")
    players = (agent for agent in world.agents.values() if agent.spec.archetype.player)
    return zone is not None and any(zone.holds(*player.at) for player in players)


def _quest(world: Snapshot, mission: Mission) -> Quest:
    state, (have, need) = state_of(world, mission), count_for(world, mission)
    if state != "open":
        return Quest(mission, state, need if state == "done" else have, need, (), 0.0)
    places: list[Point] = []
    if mission.kind == "defeat":
        places = [world.agents[own].at for own in _enemies(world, mission)]
    elif mission.kind in ("loot", "condition", "avoid"):
        places = []  # Finding the loot is the game.
    elif have < need:
        lying = (own for own, thing in world.level.things.items() if thing.item == mission.item)
        kept = (own for traits in world.features for own in traits.sources_of(mission.item))
        places = [world.entities[own].at for own in (*lying, *kept) if own in world.entities]
    elif zone := world.level.zones.get(mission.zone or ""):
        places = [(zone.at[0] + zone.size[0] / 2, zone.at[1] + zone.size[1] / 2)]
    if mission.kind in CONTESTS:
        return Quest(
            mission, state, 0, 0, tuple(places), shares_of(contest_of(world, mission.id), mission)[0]
        )
    since = MissionState.of(world.game_state).working.get(mission.id, world.frame)
    stayed = (world.frame - since) / max(1, frames_to_stay(mission))
    return Quest(mission, state, have, need, tuple(places), min(1.0, stayed))
