"""Short ways to make a small project and run it."""

from pathlib import Path

from runtime import World
from runtime.project.project import Project
from tests.support.trees import key, node, tree

SAMPLES = Path(__file__).parents[1] / "samples"
STARTER = SAMPLES / "starter"
CORPUS = Path(__file__).parents[3] / "shared" / "corpus"

KEYS = {
    "goal": {"type": "point"},
    "target": {"type": "actor"},
    "last_seen": {"type": "point"},
    "stop": {"type": "bool"},
    "x": {"type": "float"},
}
REST = node("Wait", id="rest", seconds=3600)
SIGHT = {
    "range": 8,
    "lose_range": 10,
    "half_angle": 45,
    "interval": 0,
    "writes": {"seen": "target", "last_seen": "last_seen"},
}


def room(columns=20, rows=12):
    return ["#" * columns, *["#" + "." * (columns - 2) + "#"] * (rows - 2), "#" * columns]


def once(task):
    """A tree that does one thing, and then rests whatever the result."""
    return node("Sequence", node("Sequence", task, id="try", on=[node("ForceSuccess")]), REST, id="top")


def errand(**params):
    return once(node("MoveTo", id="go", **{"goal": key("goal")} | params))


def project(agents, tiles=None, root=None, settings=None, extra=None, **level):
    """Every agent has the archetype "a", which runs `root`; by default, an errand to the key `goal`."""
    placed = [{"id": f"a{index}", "archetype": "a"} | agent for index, agent in enumerate(agents)]
    return Project(
        {
            "project.json": settings or {},
            "trees/main.json": tree(root or errand(), KEYS),
            "archetypes/a.json": {"tree": "main", "radius": 0.3, "speed": 3},
            "levels/here.json": {"tiles": tiles or room(), "agents": placed, **level},
            **(extra or {}),
        }
    )


def world_of(*agents, **more):
    return World(project(agents, **more))


def walker(at, goal, **more):
    return {"at": list(at), "keys": {"goal": list(goal)}, **more}


def results(world, address="go", agent=None):
    """(agent, kind, reason) for each end of one node."""
    ends = (
        e for e in world.events(agent) if e.subject == address and e.kind in ("success", "failure", "abort")
    )
    return [(event.agent, event.kind, event.detail) for event in ends]


def run_until(world, done, seconds=30):
    for _ in range(seconds * 60):
        if done():
            return
        world.step()
    raise AssertionError(f"not within {seconds} s")


def resting(world):
    return all(agent.mind.parts["rest"].outcome == "running" for agent in world.agents.values() if agent.mind)
