"""A scripted run of each example, and the hashes of its state and events.

After a change that is meant to alter behaviour, run `python -m tests.support.pinned` to pin them again.
"""

import hashlib
import json
from pathlib import Path

from runtime import GoTo, MakeNoise, Teleport, Use, World, open_project
from runtime.features.combat.weapons import usable_by

FILE = Path(__file__).parents[1] / "runtime" / "pinned_runs.json"
TURNS = {
    "arena": 60,
    "courtyard": 60,
    "crowd": 6,
    "duel": 60,
    "dungeon": 40,
    "manor": 40,
    "practice": 60,
    "relics": 60,
}


def provoke(world, player, turn):
    """Sets the player down by one enemy after another, to make noise and use whatever it has."""
    foes = [agent for agent in world.agents.values() if player.is_hostile_to(agent.id)]
    if player.id not in world.agents or not foes:
        return
    x, y = map(round, foes[turn // 6 % len(foes)].at)
    if turn % 6 == 0:
        world.send(Teleport(player.id, (x + 3, y + 1)))
        world.send(MakeNoise((x, y + 2), 12))
    world.send(GoTo(player.id, (x + turn % 3, y - 1)))
    if usable_by(player):
        world.send(Use(player.id, usable_by(player)[turn % len(usable_by(player))], (x, y)))


def start(example):
    world = World(open_project(example), "caves" if example == "dungeon" else None, seed=1)
    return world, max(world.agents.values(), key=lambda agent: agent.spec.archetype.player)


def hashes(example):
    (world, player), events = start(example), hashlib.blake2b(digest_size=16)
    for turn in range(TURNS[example]):
        mark = world.log.end
        provoke(world, player, turn)
        world.step(30)
        events.update(repr(list(world.log.since(mark))).encode())
    return {"state": world.state_hash(), "events": events.hexdigest()}


if __name__ == "__main__":
    FILE.write_text(json.dumps({example: hashes(example) for example in TURNS}, indent=2) + "\n")
