"""The arena with chosen bots in it, and what is counted of their rounds."""

import json
import math
from collections import Counter
from pathlib import Path

from runtime import World, open_project

LEVEL = "levels/arena.json"
STILL = 0.2  # Metres a second.
_PLAIN_TREE = Path(__file__).with_name("plain_bot_tree.json")
# The yardstick: it sees, stops and fires. It hears nothing, and its paths go round everything.
_PLAIN = {
    "extends": "fighter",
    "tree": "plain",
    "speed": 3.8,
    "turn_rate": 330,
    "sight": {"range": 15, "lose_range": 18, "half_angle": 50, "writes": {"seen": "foe"}},
}


def arena(generator=None, **match):
    project = open_project("arena")
    level = project.documents[LEVEL]
    changed = {"generator": level["generator"] | (generator or {}), "match": level["match"] | match}
    plain = {"archetypes/plain.json": _PLAIN, "trees/plain.json": json.loads(_PLAIN_TREE.read_text())}
    return project.edited({LEVEL: level | changed} | plain)


def face_off(first, second, seed, generator=None):
    """The archetype that wins a round between one of each, or "" for a draw.

    The match makes the map, and draws each one's aim error. They change places with each seed.
    """
    project = arena(generator, bots=2, rounds=1, tie_break=False)
    level = World(project, seed=seed).level
    kinds = {own: (first, second)[(index + seed) % 2] for index, own in enumerate(level.agents)}
    agents = [
        {"id": own, "at": one.placement.at, "facing": one.placement.facing, "archetype": kinds[own]}
        | one.overrides
        for own, one in level.agents.items()
    ]
    things = [
        {"id": own, "kind": "pickup", "at": one.at, "ability": one.ability, "rounds": one.rounds}
        for own, one in level.things.items()
    ]
    staged = {name: level.baked[name] for name in ("tiles", "terrain")} | {"agents": agents, "things": things}
    world = World(project.edited({LEVEL: json.loads(json.dumps(staged))}), seed=seed)
    while len(left := {kinds[own] for own in world.agents}) > 1 and world.frame < 60 * level.match.seconds:
        world.step(10)
    return left.pop() if len(left) == 1 else ""


def tally(project, seed):
    """Counts of what happens in a whole match."""
    world, counts = World(project, seed=seed), Counter(matches=1)
    while not world.outcome:
        mark = world.log.end
        world.step()
        for event in world.log.since(mark):
            if event.kind == "used" and (agent := world.agents.get(event.agent)):
                speed = math.hypot(*agent.surroundings.velocity_of(agent.id))
                counts.update(shots=1, still=speed < STILL)
            elif event.kind == "leap":
                counts[event.subject] += 1
            elif event.kind == "died":
                counts.update(deaths=1, own_deaths=event.subject == event.agent)
            elif event.kind == "gave_up" and event.detail == "it is stuck":
                counts["stuck"] += 1
    winners = world.game_state.winners
    counts.update(rounds=len(winners), drawn_rounds=winners.count(""), frames=world.frame)
    counts.update(no_winner=world.outcome == "drawn")
    return counts
