"""What a level lays down: doors that open while someone stands somewhere, and how the game ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from levels.document import Objective, Zone
from runtime.world import live_edits, missions
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.world.world import World


def work_doors(world: World) -> None:
    """A door does not close on anyone."""
    zones = world.level.zones
    for door in (zone for zone in zones.values() if zone.is_door):
        holders = _agents_in(world, [zones[own] for own in door.opened_by if own in zones])
        is_alone = door.latches_when_alone and any(
            sum(other.team == holder.team for other in world.agents.values()) == 1 for holder in holders
        )
        if door.id not in world.unlocked and (
            is_alone or _agents_in(world, [zones[own] for own in door.unlocked_by if own in zones])
        ):
            world.update_state(unlocked=(*world.unlocked, door.id))
        tiles, was_open = door.solid_tiles(world.level.grid), is_open(world, door)
        opens = bool(
            door.id in world.unlocked or holders or (was_open and _agents_in(world, [door], touching=True))
        )
        if tiles and opens != was_open:
            others = {place: tile for place, tile in world.changed_tiles.items() if place not in tiles}
            world.show("door", door.id, opens, None)
            world.lay_tiles(others | dict.fromkeys(tiles if opens else (), "."))
            if door.id in world.unlocked:
                live_edits.settle_on_new_ground(world)
            else:
                world.movement.door_moved(tiles, opens)


def is_open(world: World, door: Zone) -> bool:
    return not door.solid_tiles(world.grid)


def judge(world: World) -> None:
    """It is won once all that the level asks is done. If it is also lost in that frame, it is lost."""
    if world.outcome is not None:
        return
    objective, teams = world.level.objective or Objective(), {agent.team for agent in world.agents.values()}
    asks = objective.defeat or any(not mission.optional for mission in world.level.missions.values())
    if objective.survive and objective.survive not in teams:
        end(world, "lost")
    elif asks and not (objective.defeat and objective.defeat in teams) and missions.all_done(world):
        end(world, "won")


def end(world: World, outcome: str) -> None:
    world.update_state(outcome=outcome)
    world.show("outcome", outcome, None, None)


def _agents_in(world: World, zones: list[Zone], touching: bool = False) -> list[Agent]:
    bodies, inside = world.bodies.rows, np.zeros(len(world.bodies), bool)
    edge = bodies["radius"] * touching
    for zone in zones:
        (x, y), (width, height) = zone.at, zone.size
        across = (bodies["x"] + edge >= x) & (bodies["x"] - edge < x + width)
        inside |= across & (bodies["y"] + edge >= y) & (bodies["y"] - edge < y + height)
    return [
        world.agent_in(row) for row in (bodies["present"] & bodies["collides"] & inside).nonzero()[0].tolist()
    ]
