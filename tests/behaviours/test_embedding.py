"""Trees in someone else's loop."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from behaviours import BadInput, PolledCondition, Runner, Task, host_of, load_tree
from tests.support.trees import node, stub, tree

ROOT = Path(__file__).parents[2]
KEYS = {"alarm": {"type": "bool", "scope": "team"}, "n": {"type": "int"}}


class Work(Task):
    def initialise(self):
        host_of(self).append("start")

    def update(self):
        return Status.RUNNING

    def terminate(self, new_status):
        host_of(self).append("stop")


class HasRoom(PolledCondition):
    def check(self):
        return len(host_of(self)) < 3


class Count(Behaviour):
    def initialise(self):
        self.keys = self.attach_blackboard_client()

    def update(self):
        self.keys.n += 1
        return Status.SUCCESS


class Divide(Task):
    def update(self):
        return 1 / 0


@pytest.fixture
def load(tmp_path):
    def run(root, **others):
        for name, one in {"main": root, **others}.items():
            (tmp_path / f"{name}.json").write_text(json.dumps(tree(one, KEYS)))
        return load_tree(str(tmp_path / "main.json"), [Work, HasRoom, Count, Divide])

    return run


def test_the_example_runs_with_no_qt_numba_or_world():
    code = """import runpy, sys
runpy.run_path("docs/own_loop/game.py", run_name="__main__")
print({"PySide6", "numba", "numpy", "levels", "runtime", "studio"} & sys.modules.keys())"""
    out = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stdout
    assert out.splitlines() == [
        "2.0 s: All's well.",
        "3.0 s: Halt!",
        "The sentry is at (2.0, 3.0), in Sentry > Challenge > Wait.",
        "set()",
    ]


def test_a_key_written_from_outside_aborts_the_tasks_of_the_whole_team(load):
    test = {"type": "KeyTest", "params": {"key": "alarm", "abort": "both"}}
    hide = node("Wait", seconds=9) | {"name": "Hide", "decorators": [test]}
    guard = load(node("Selector", hide, node("RunSubtree", tree="job")), job=node("Work"))
    runner, hosts = Runner(), {"a": [], "b": [], "c": []}
    a, b, c = (
        runner.add(own, guard, host, team="blue" if own == "c" else "red") for own, host in hosts.items()
    )
    runner.step(3)
    a.keys["alarm"] = True
    runner.step()
    assert hosts == {"a": ["start", "stop"], "b": ["start", "stop"], "c": ["start"]}
    assert (b.running, b.status, dict(b.keys)["alarm"]) == (["Selector", "Hide"], Status.RUNNING, True)
    assert [(one.frame, one.agent) for one in runner.events() if one.kind == "write"] == [(3, "a")]
    runner.remove(c)
    runner.step()
    assert hosts["c"] == ["start", "stop"]
    with pytest.raises(ValueError, match="not in this runner"):
        runner.remove(c)


def test_conditions_and_plain_behaviours_are_your_own_too(load):
    runner, host = Runner(), []
    agent = runner.add("a", load(node("Count") | {"decorators": [{"type": "HasRoom"}]}), host)
    runner.step(2)
    assert (agent.keys["n"], agent.status) == (2, Status.SUCCESS)
    host += [1, 2, 3]
    runner.step(60)
    assert (agent.keys["n"], agent.status) == (2, Status.FAILURE)


def test_the_status_is_the_roots_after_its_decorators(load):
    runner = Runner()
    agent = runner.add("a", load(stub("a", 0) | {"decorators": [{"type": "Invert"}]}))
    runner.step()
    assert agent.status == Status.FAILURE


def test_the_game_can_give_an_agents_own_values(load):
    hurt = {"type": "Check", "params": {"condition": "self.health < 10", "abort": "both"}}
    runner = Runner()
    agent = runner.add(
        "a", load(node("Selector", node("Work") | {"decorators": [hurt]}, node("Wait", seconds=9))), []
    )
    for health, task in ((50, "Wait"), (5, "Work")):
        agent.keys["self.health"] = health
        runner.step()
        assert agent.running[-1] == task


@pytest.mark.parametrize("rate", [24, 60, 144])
def test_a_loop_of_any_pace_keeps_time(rate):
    runner = Runner()
    for _ in range(10 * rate):
        runner.advance(1 / rate)
    assert runner.frame == 600


def test_a_placeholder_that_is_named_like_your_class_says_that_it_is_not_yours(tmp_path):
    class Say(Task):
        def update(self):
            return Status.SUCCESS

    path = tmp_path / "talk.json"
    path.write_text(json.dumps(tree({"type": "Placeholder", "params": {"stands_for": "Say"}})))
    assert load_tree(path).warnings == []
    assert 'make its type "Say"' in load_tree(path, [Say]).warnings[0].message


def test_mistakes_say_what_is_wrong(load, tmp_path):
    with pytest.raises(BadInput, match=r"main\.json: root.*MoveTo.*`nodes`"):
        load(node("MoveTo"))
    with pytest.raises(BadInput, match="does not exist"):
        load_tree(tmp_path / "gone.json")
    with pytest.raises(TypeError, match="expected the class of a task"):
        load_tree(tmp_path / "main.json", [Count("made already")])
    runner, broken = Runner(), load(node("Divide"))
    agent = runner.add("a", broken)
    with pytest.raises(ValueError, match="already"):
        runner.add("a", broken)
    with pytest.raises(KeyError, match='did you mean "alarm"'):
        agent.keys["alram"] = True
    with pytest.raises(ValueError, match='the key "n"'):
        agent.keys["n"] = "many"
