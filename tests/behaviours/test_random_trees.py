"""Properties of several agents with random trees, shared keys and polled conditions."""

import json
import os
import random

import pytest

from behaviours.engine.editing import change_tree
from behaviours.engine.engine import Engine
from behaviours.engine.node import RUNNING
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
            if maker is RichTreeMaker and rng.random() < 0.4:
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

    def reference_trace(self):
        world = ReferenceWorld()
        cells = {agent: world.add(agent, team, self.trees[agent]) for agent, team in AGENTS.items()}
        for frame in range(FRAMES):
            for agent, name, value in self.writes.get(frame, ()):
                cells[agent][name][0] = value
            world.step()
        return [(agent, f"{frame} {event} {name}") for frame, agent, event, name in world.trace]


@pytest.mark.parametrize("maker", [TreeMaker, RichTreeMaker])
@pytest.mark.parametrize("seed", SEEDS)
def test_agents_woken_by_events_do_what_agents_visited_every_frame_do(seed, maker):
    case = Case(seed, maker)
    woken, polled = case.engine(), case.engine(every_frame=True)
    case.run(woken)
    assert case.run(polled) == FRAMES * len(AGENTS)
    events = list(woken.log.since())
    assert events == list(polled.log.since())
    lines = [(event.agent, trace_line(event, case.plans[event.agent])) for event in events]
    assert maker is RichTreeMaker or [line for line in lines if line[1]] == case.reference_trace()


def test_those_agents_do_sleep():
    cases = [Case(seed) for seed in range(20)]
    assert sum(case.run(case.engine()) for case in cases) < 0.6 * len(cases) * FRAMES * len(AGENTS)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_state_restored_from_json_has_the_same_future(seed):
    case = Case(seed)
    straight, restored = case.engine(), case.engine()
    case.run(straight, until=seed * 7 % FRAMES)
    saved = json.loads(json.dumps(straight.save()))
    case.run(restored, until=seed * 11 % FRAMES)
    restored.load(saved)
    assert case.run(restored) == case.run(straight)
    assert list(restored.log.since(saved["events"])) == list(straight.log.since(saved["events"]))
    assert json.dumps(restored.save()) == json.dumps(straight.save())


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_swapping_in_the_same_tree_changes_nothing(seed):
    case = Case(seed)
    straight, edited = case.engine(), case.engine()
    case.run(straight)
    for frame in range(5, FRAMES, 17):
        case.run(edited, until=frame)
        for mind in edited.minds.values():
            change_tree(mind, plan_of(case.trees[mind.id]))
    case.run(edited)

    def traced(engine):
        lines = ((e.agent, trace_line(e, case.plans[e.agent])) for e in engine.log.since())
        return [line for line in lines if line[1]]

    assert traced(edited) == traced(straight)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_any_edit_leaves_a_tree_that_runs_the_same_woken_or_polled(seed):
    case, rng = Case(seed), random.Random(-seed)
    engines = case.engine(), case.engine(every_frame=True)
    for frame in range(5, FRAMES, 23):
        plans = {agent: plan_of(RichTreeMaker(rng).trees()) for agent in AGENTS}
        for engine in engines:
            case.run(engine, until=frame)
            for mind in engine.minds.values():
                change_tree(mind, plans[mind.id])
                running = {part for part in mind.parts.values() if getattr(part, "status", None) is RUNNING}
                assert running == set(mind.running())
    assert list(engines[0].log.since()) == list(engines[1].log.since())
    shared = {
        key for mind in engines[0].minds.values() for key in mind.keys.values() if key.spec.scope != "agent"
    }
    for mind in list(engines[0].minds.values()):
        engines[0].remove(mind)
    assert not any(key._holds or (key.spec.label.startswith("claim") and key.value) for key in shared), (
        "all is let go"
    )
