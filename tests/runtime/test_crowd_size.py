"""What a crowd keeps in memory, and the work that its agents are spared."""

import json
import sys
import tracemalloc

import pytest

from behaviours.engine.compact import compact
from behaviours.nodes.decorators.key_test import KeyTest
from runtime import World
from runtime.world.commands import EditAssets
from tests.support.crowds import crowd
from tests.support.trees import node

LEVEL = "levels/caverns.json"


@pytest.mark.parametrize("count", [0, 1, 12, 28, 29, 60])
def test_a_compact_dict_is_equal_in_the_same_order_and_shares_no_values(count):
    items = {f"root.{count - index}": index for index in range(count)}
    first, second = compact(dict(items)), compact(dict(items))
    assert list(first.items()) == list(items.items())
    first |= dict.fromkeys(first) | {"another": 1}
    assert list(second.items()) == list(compact(dict(items)).items()) == list(items.items())


def test_a_compact_dict_is_smaller():
    items = dict.fromkeys("abcdefghijkl")
    assert sys.getsizeof(compact(items)) < 0.6 * sys.getsizeof(items)


def test_a_generated_crowd_keeps_no_document_of_its_agents_and_still_bakes_whole():
    project = crowd(40)
    world = World(project)
    assert not world.level.baked.keys() & {"agents", "patrols"}
    baked = World(project.edited({LEVEL: world.level.wholly_baked()}))
    assert not baked.level.is_generated and baked.level.wholly_baked() is baked.level.document
    for one in (world, baked):
        one.step(30)
    assert len(baked.agents) == 40 and baked.bodies.save() == world.bodies.save()


def test_a_branch_that_a_key_has_shut_is_not_tested_again_for_the_sake_of_its_cooldown(monkeypatch):
    tests, check = [], KeyTest.check
    monkeypatch.setattr(KeyTest, "check", lambda self: tests.append(self) or check(self))
    world = World(crowd(1))
    world.step(2)
    [agent] = world.agents.values()
    tests.clear()
    agent.mind.wake()
    world.step()
    assert world.engine.passes == 1 and not tests
    agent.mind.keys["target"].set(agent.id)
    world.step()
    assert tests and agent.branch == "Chase"


def healths(world):
    return [agent.mind.keys["self.health"] for agent in world.agents.values()]


def test_agents_share_a_self_key_that_their_tree_does_not_read_until_one_is_written():
    world = World(crowd(3))
    assert len(set(healths(world))) == 1
    with pytest.raises(TypeError, match="common to many agents"):
        healths(world)[0].set(1.0)
    whole = world.save()
    world.agent_in(1).fill("self.health", 40.0, None)
    hurt = world.save()
    for state, expected in ((hurt, [100, 40, 100]), (whole, [100] * 3)):
        for restored in (world, World(crowd(3))):
            restored.restore(json.loads(json.dumps(state)))
            assert [key.value for key in healths(restored)] == expected
            assert healths(restored)[0] is healths(restored)[2]


def test_a_tree_that_is_edited_to_read_a_shared_self_key_wakes_only_the_agent_whose_key_changes():
    world = World(crowd(3))
    rest = node("Wait", seconds=9) | {"name": "Rest"}
    rest["decorators"] = [node("Check", condition="self.health < 50", abort="lower_priority")]
    tree = world.project.documents["trees/sentry.json"]
    edited = tree | {"root": node("Selector", rest, node("Wait", seconds=9))}
    world.send(EditAssets({"trees/sentry.json": edited}))
    world.step(2)
    world.agent_in(1).fill("self.health", 40.0, None)
    world.step()
    assert [agent.branch for agent in world.agents.values()] == ["Wait", "Rest", "Wait"]
    assert world.engine.passes == 1


def test_each_sentry_of_a_crowd_adds_under_eight_kilobytes_of_objects():
    def objects_of(count):
        project = crowd(count)
        World(project)  # The level and the tree are then loaded.
        tracemalloc.start()
        try:
            world = World(project)
            of_python = tracemalloc.take_snapshot().filter_traces([tracemalloc.DomainFilter(True, 0)])
        finally:
            tracemalloc.stop()
        assert len(world.agents) == count
        return sum(trace.size for trace in of_python.traces)

    assert (objects_of(140) - objects_of(40)) / 100 < 8 * 1024
