"""Missions in play: which are open, how far along each is, and what finishing one does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from levels.missions import Mission

if TYPE_CHECKING:
    from runtime.world.world import World

State = Literal["locked", "open", "done"]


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
        return self.mission.title or self.mission.id

    @property
    def text(self) -> str:
        return self.mission.text


def quest_log(world: World) -> list[Quest]:
    """Every mission, in the level's order."""
    return [_quest(world, mission) for mission in world.level.missions.values()]


def state_of(world: World, mission: Mission) -> State:
    done = world.game_state.done
    return "done" if mission.id in done else "open" if all(own in done for own in mission.after) else "locked"


def all_done(world: World) -> bool:
    """Whether no mission that the game needs is left."""
    return all(one.optional or own in world.game_state.done for own, one in world.level.missions.items())


def follow(world: World) -> None:
    for mission in [one for one in world.level.missions.values() if state_of(world, one) == "open"]:
        have, need = _count(world, mission)
        is_met = have >= need and _is_attended(world, mission)
        working = world.game_state.working
        if is_met and world.frame - working.get(mission.id, world.frame) >= _stay(mission):
            _finish(world, mission)
        elif is_met != (mission.id in working):
            _note_work(world, mission, is_met)


def carry(world: World, item: str, count: int) -> None:
    """A count below 0 takes them away."""
    items = world.game_state.items | {item: world.game_state.items.get(item, 0) + count}
    world.update_state(items={name: left for name, left in sorted(items.items()) if left})


def _finish(world: World, mission: Mission) -> None:
    if mission.kind in ("craft", "deliver") and mission.item:
        carry(world, mission.item, -mission.count)
    if mission.kind == "craft" and mission.makes:
        carry(world, mission.makes, 1)
    _note_work(world, mission, False)
    lit = world.game_state.lit + ((mission.lights,) if mission.lights else ())
    world.update_state(done=(*world.game_state.done, mission.id), lit=lit)
    event = world.show("mission", mission.id, "done", None)
    for other in world.level.missions.values():
        if mission.id in other.after and state_of(world, other) == "open":
            world.show("mission", other.id, "open", event)


def _note_work(world: World, mission: Mission, is_working: bool) -> None:
    others = {own: since for own, since in world.game_state.working.items() if own != mission.id}
    world.update_state(working=others | ({mission.id: world.frame} if is_working else {}))


def _stay(mission: Mission) -> int:
    return frames(mission.seconds) if mission.kind in ("craft", "deliver", "reach") else 0


def _count(world: World, mission: Mission) -> tuple[int, int]:
    if mission.kind == "defeat":
        left = _enemies(world, mission)
        placed = (own for own, spec in world.loaded.specs.items() if spec.archetype.team == mission.team)
        need = len({*mission.targets, *placed, *left})
        return need - len(left), need
    if mission.kind == "reach":
        return 0, 0
    return min(world.game_state.items.get(mission.item, 0), mission.count), mission.count


def _enemies(world: World, mission: Mission) -> list[str]:
    targets = set(mission.targets)
    return [own for own, one in world.agents.items() if own in targets or one.team == mission.team]


def _is_attended(world: World, mission: Mission) -> bool:
    if mission.kind in ("collect", "defeat") or (mission.kind == "craft" and mission.zone is None):
        return True
    zone = world.level.zones.get(mission.zone or "")
    players = (agent for agent in world.agents.values() if agent.spec.archetype.player)
    return zone is not None and any(zone.holds(*player.at) for player in players)


def _quest(world: World, mission: Mission) -> Quest:
    state, (have, need) = state_of(world, mission), _count(world, mission)
    if state != "open":
        return Quest(mission, state, need if state == "done" else have, need, (), 0.0)
    places: list[Point] = []
    if mission.kind == "defeat":
        places = [world.agents[own].at for own in _enemies(world, mission)]
    elif have < need:
        lying = (own for own, thing in world.level.things.items() if thing.item == mission.item)
        places = [world.entities[own].at for own in lying if own in world.entities]
    elif zone := world.level.zones.get(mission.zone or ""):
        places = [(zone.at[0] + zone.size[0] / 2, zone.at[1] + zone.size[1] / 2)]
    stayed = (world.frame - world.game_state.working.get(mission.id, world.frame)) / max(1, _stay(mission))
    return Quest(mission, state, have, need, tuple(places), min(1.0, stayed))
