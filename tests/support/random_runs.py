"""Several agents with random trees, and random writes to their keys."""

import os
import random

from behaviours.engine.engine import Engine
from behaviours.trace.alone import trace_line
from tests.support.random_trees import KEYS, OWN_NODES, RichTreeMaker, TreeMaker, random_value
from tests.support.reference import ReferenceWorld
from tests.support.trees import compiled

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 150)))
FRAMES = 150
AGENTS = {"ann": "red", "bob": "blue", "cat": "red", "dan": "blue"}


def plan_of(trees):
    return compiled(trees["main"], extra_nodes=OWN_NODES, slots={"filled": "sub"}, sub=trees["sub"])


class Case:
    def __init__(self, seed, maker=RichTreeMaker):
        rng = random.Random(seed)
        self.trees = {agent: maker(rng).trees() for agent in AGENTS}
        self.plans = {agent: plan_of(trees) for agent, trees in self.trees.items()}
        self.writes = {}
        for _ in range(25):
            name = rng.choice(list(KEYS))
            write = (rng.choice(list(AGENTS)), name, random_value(rng, name))
            if maker is not TreeMaker and rng.random() < 0.4:
                write = (write[0], *rng.choice([("hit", 1), ("call", True)]))
            self.writes.setdefault(rng.randrange(FRAMES), []).append(write)

    def engine(self, every_frame=False):
        engine = Engine(every_frame=every_frame, retesting=every_frame)
        for agent, team in AGENTS.items():
            engine.add(agent, self.plans[agent], team)
        return engine

    def run(self, engine, until=FRAMES):
        minds = {mind.id: mind for mind in engine.minds.values()}
        passes = 0
        while engine.frame < until:
            for agent, name, value in self.writes.get(engine.frame, ()):
                engine.log.turn_to(agent)
                minds[agent].keys[name].set(value)
            engine.step()
            passes += engine.passes
        return passes

    def trace(self, engine):
        lines = ((event.agent, trace_line(event, self.plans[event.agent])) for event in engine.log.since())
        return [line for line in lines if line[1]]

    def reference_trace(self):
        world = ReferenceWorld()
        cells = {agent: world.add(agent, team, self.trees[agent]) for agent, team in AGENTS.items()}
        for frame in range(FRAMES):
            for agent, name, value in self.writes.get(frame, ()):
                cells[agent][name][0] = value
            world.step()
        return [(agent, f"{frame} {event} {name}") for frame, agent, event, name in world.trace]
