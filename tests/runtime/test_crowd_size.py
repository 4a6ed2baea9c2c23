"""What a crowd keeps in memory, and the work that its agents are spared."""

import sys

import pytest

from behaviours.engine.compact import compact
from behaviours.nodes.decorators.key_test import KeyTest
from runtime import World
from tests.support.crowds import crowd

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
