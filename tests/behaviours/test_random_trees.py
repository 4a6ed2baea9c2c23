"""Properties of several agents with random trees, shared keys and polled conditions."""

import json
import random

import pytest

from behaviours.engine.editing import change_tree
from behaviours.engine.node import RUNNING
from tests.support.random_machines import BareMachineMaker, MachineMaker, RichMachineMaker
from tests.support.random_runs import AGENTS, FRAMES, SEEDS, Case, plan_of
from tests.support.random_trees import RichTreeMaker, TreeMaker

STRIDES = {BareMachineMaker: 3, MachineMaker: 12, RichMachineMaker: 12}


def cases(step, trees=(RichTreeMaker,), machines=(RichMachineMaker,)):
    """Every `step`th seed, and fewer for machines, whose trees are bigger."""
    chosen = [(seed, maker) for maker in trees for seed in SEEDS[::step]]
    chosen += [(seed, maker) for maker in machines for seed in SEEDS[:: step * STRIDES[maker]]]
    return pytest.mark.parametrize(("seed", "maker"), chosen)


@cases(1, (TreeMaker, RichTreeMaker), (BareMachineMaker, MachineMaker, RichMachineMaker))
def test_agents_woken_by_events_do_what_agents_visited_every_frame_do(seed, maker):
    case = Case(seed, maker)
    woken, polled = case.engine(), case.engine(every_frame=True)
    case.run(woken)
    assert case.run(polled) == FRAMES * len(AGENTS)
    assert list(woken.log.since()) == list(polled.log.since())
    assert issubclass(maker, RichTreeMaker) or case.trace(woken) == case.reference_trace()


def test_those_agents_do_sleep():
    cases = [Case(seed) for seed in range(20)]
    assert sum(case.run(case.engine()) for case in cases) < 0.6 * len(cases) * FRAMES * len(AGENTS)


@cases(2)
def test_state_restored_from_json_has_the_same_future(seed, maker):
    case = Case(seed, maker)
    straight, restored = case.engine(), case.engine()
    case.run(straight, until=seed * 7 % FRAMES)
    saved = json.loads(json.dumps(straight.save()))
    case.run(restored, until=seed * 11 % FRAMES)
    restored.load(saved)
    assert case.run(restored) == case.run(straight)
    assert list(restored.log.since(saved["events"])) == list(straight.log.since(saved["events"]))
    assert json.dumps(restored.save()) == json.dumps(straight.save())


@cases(3)
def test_swapping_in_the_same_tree_changes_nothing(seed, maker):
    case = Case(seed, maker)
    straight, edited = case.engine(), case.engine()
    case.run(straight)
    for frame in range(5, FRAMES, 17):
        case.run(edited, until=frame)
        for mind in edited.minds.values():
            change_tree(mind, plan_of(case.trees[mind.id]))
    case.run(edited)
    assert case.trace(edited) == case.trace(straight)


@cases(2)
def test_any_edit_leaves_a_tree_that_runs_the_same_woken_or_polled(seed, maker):
    case, rng = Case(seed, maker), random.Random(-seed)
    engines = case.engine(), case.engine(every_frame=True)
    for frame in range(5, FRAMES, 23):
        case.trees = {agent: maker(rng).edited(trees) for agent, trees in case.trees.items()}
        plans = {agent: plan_of(trees) for agent, trees in case.trees.items()}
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
    assert not any(key.holds or (key.spec.label.startswith("claim") and key.value) for key in shared), (
        "all is let go"
    )
