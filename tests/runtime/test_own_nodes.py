"""Node types in a project's `nodes` folder."""

import json
import subprocess
import sys
import textwrap

import pytest

from behaviours import NodeError
from behaviours.custom import guarding
from runtime import World, open_project
from runtime.lint.checking import check_project
from tests.support.trees import key, node, stub, tree

HEAD = "import py_trees, time\nfrom py_trees.common import Status\nfrom py_trees.ports import *\nfrom behaviours import *\n"
KEYS = {"goal": {"type": "point"}, "n": {"type": "int"}, "x": {"type": "float"}, "total": {"type": "float"}}


@pytest.fixture
def with_nodes(starter):
    """Gives the starter's runner this code and tree, and places two of it. The code starts at line 5."""

    def write(code, root):
        (starter / "nodes").mkdir(exist_ok=True)
        (starter / "nodes/mine.py").write_text(
            HEAD + textwrap.dedent(code).lstrip(), "utf-8-sig", newline="\r\n"
        )
        (starter / "trees/errand.json").write_text(json.dumps(tree(root, KEYS)))
        level = json.loads((starter / "levels/yard.json").read_text())
        level["agents"] = [
            {"id": f"r{x}", "archetype": "runner", "at": [x + 0.5, 1.5], "keys": {"x": x}} for x in (1, 2)
        ]
        (starter / "levels/yard.json").write_text(json.dumps(level))
        return starter

    return write


def values(world, name):
    return [agent.keys[name] for agent in world.agents.values()]


OURS = """
    class Add(Task):
        "Adds up."
        step: float = param(doc="What to add.", minimum=0)
        into: Key = key_param(doc="", writes=True)
        declared: float = state(0.0)
        history = []

        def update(self):
            print("noise")
            self.declared += self.step
            self.history.append((self.frame, {self.step}))
            self.count = getattr(self, "count", 0) + 1
            self.into.set(self.declared + len(self.history) + self.count)
            return Status.RUNNING
"""
PLAIN = """
    class Add(py_trees.behaviour.Behaviour):
        history = []

        def __init__(self, name, status: float | None = 1, seen=[]):
            super().__init__(name)
            self.board = self.attach_blackboard_client()
            self.board.register_key("x", py_trees.common.Access.READ)
            self.sum, self.extra, self.seen = 0, status, seen

        def update(self):
            self.sum += self.board.x + self.extra
            self.history.append(1)
            self.seen.append(1)
            self.board.total = self.sum + max(len(self.history), len(self.seen))
            return Status.RUNNING
"""
PORTS = """
    class Add(BehaviourWithPorts):
        INPUT_PORTS = {"step": PortInformation(float), "name": PortInformation(int, default_value=2)}
        OUTPUT_PORTS = {"into": PortInformation(float)}

        def update(self):
            self._set_output("into", self.get_last_output("into") + self.get_input("step") + self.get_input("name"))
            return Status.RUNNING
"""


@pytest.mark.parametrize(
    "code, params",
    [(OURS, {"step": key("x"), "into": "total"}), (PLAIN, {}), (PORTS, {"step": key("x"), "into": "total"})],
    ids=["ours", "plain", "ports"],
)
def test_each_agent_has_its_own_state_and_it_rewinds(with_nodes, skulk, code, params):
    folder = with_nodes(code, node("Add", **params))
    project = open_project(folder, trust=True)
    assert check_project(project) == []
    world, fresh = World(project), World(project)
    start = world.save()
    world.step(10)
    assert values(world, "total") == [30, 40]
    fresh.restore(json.loads(json.dumps(world.save())))
    fresh.step(10)
    world.restore(start)
    world.step(20)
    assert values(fresh, "total") == values(world, "total") == [60, 80]
    assert fresh.state_hash() == world.state_hash()
    assert (
        json.loads(skulk("run", folder, "--trust", "--json", "--seconds", 1)[1])["agents"]["r1"]["keys"][
            "total"
        ]
        == 180
    )
    assert not list(folder.rglob("__pycache__"))


def test_what_a_node_prints_stays_out_of_the_result(with_nodes, skulk):
    folder = with_nodes(OURS, node("Add", step=1, into="total"))
    assert skulk("trace", folder / "trees/errand.json", "--trust", "--frames", 1) == (0, "", "noise\n")
    assert json.loads(skulk("run", folder, "--trust", "--json")[1])["frames"] == 600


def test_nothing_runs_until_the_project_is_trusted(with_nodes, skulk, tmp_path):
    folder = with_nodes(f"open({str(tmp_path / 'ran')!r}, 'w').close()", node("Add"))
    for command in (["run", folder], ["check", folder], ["trace", folder / "trees/errand.json"]):
        status, out, err = skulk(*command)
        assert status in (1, 2)
        assert "pass --trust" in out + err
    assert not (tmp_path / "ran").exists()


def test_conditions_services_and_helper_modules_work(with_nodes):
    code = """
        from .shared import LIMIT
        class Small(Condition):
            of: float = param(doc="")
            def check(self):
                return self.of < LIMIT
        class Mark(Service):
            into: Key = key_param(doc="", writes=True)
            def on_enter(self): self.into.set(1)
            def run(self): self.into.set(self.into.value * 2)
            def on_exit(self): self.into.set(-self.into.value)
    """
    work = stub("work", 3, on=[node("Small", of=key("x"))], services=[node("Mark", interval=0, into="n")])
    folder = with_nodes(code, node("Sequence", work, stub("rest")))
    (folder / "nodes/shared.py").write_text("LIMIT = 2")
    world = World(open_project(folder, trust=True))
    world.step(9)
    assert values(world, "n") == [-16, 0]


@pytest.mark.parametrize("base", ["Task", "py_trees.behaviour.Behaviour"])
@pytest.mark.parametrize("callback", ["initialise", "update"])
def test_an_exception_names_the_agent_the_node_and_the_line(with_nodes, skulk, base, callback):
    code = f"class Trip({base}):\n    def update(self): return Status.SUCCESS\n    def {callback}(self):\n        return 1 / 0\n"
    folder = with_nodes(code, node("Selector", node("Trip", id="t", name="Stumble"), stub("next")))
    status, out, err = skulk("run", folder, "--trust")
    assert (status, out) == (2, "")
    assert (
        err.splitlines()[0]
        == f'error: nodes/mine.py: line 8: agent "r1", node "Stumble" (t), in {callback}: ZeroDivisionError: division by zero'
    )
    world = World(open_project(folder, trust=True))
    with pytest.raises(NodeError):
        world.step()
    world.step(5)
    assert world.agents["r2"].branch == "next", "the node failed, and the frame was completed"


@pytest.mark.parametrize("line", ["while True: pass", "time.sleep(600)"])
def test_an_update_that_does_not_return_is_stopped_and_reported(with_nodes, skulk, monkeypatch, line):
    monkeypatch.setattr(guarding, "PATIENCE", 0.2)
    code = f"class Hang(Task):\n    def update(self):\n        try:\n            {line}\n        except Exception: pass\n"
    status, _, err = skulk("run", with_nodes(code, node("Hang")), "--trust")
    assert status == 2
    assert 'line 8: agent "r1", node "Hang" (root), in update: it ran for more than 0.2 s' in err


@pytest.mark.parametrize(
    "code, problem",
    [
        (
            "class Add(Task):\n    def __init__(self, name): pass\n    def update(self): pass",
            "cannot have __init__",
        ),
        (
            "class Add(Task):\n    def updte(self): pass",
            "class Add: it is passed over: it has no update method",
        ),
        ("class Add(Task:\n", "nodes/mine.py:5:1: error: SyntaxError"),
        ("\nimport none_such", "nodes/mine.py:5:1: error: ModuleNotFoundError"),
        (
            "class Add(Task):\n    size = param(1, doc='')",
            "mine.py:5:1: error: TypeError: Add.size needs a type annotation",
        ),
        (
            "class Wait(Task):\n    def update(self): pass",
            "class Wait: there is a node type called Wait already",
        ),
        (
            "class Both(py_trees.composites.Sequence): pass",
            "nodes/mine.py:5:1: warning: class Both: it is passed over",
        ),
    ],
)
def test_code_that_cannot_be_loaded_is_reported_at_its_line(with_nodes, skulk, code, problem):
    assert problem in skulk("check", with_nodes(code, stub("s")), "--trust")[1]


def test_an_attribute_that_cannot_be_saved_is_a_warning(with_nodes, skulk):
    code = """
        class Odd(py_trees.behaviour.Behaviour):
            def __init__(self, name):
                super().__init__(name)
                self.early = object()
            def update(self):
                self.late = iter([])
                return Status.RUNNING
    """
    folder = with_nodes(code, node("Odd"))
    assert (
        "nodes/mine.py:1:1: warning: Odd.early holds a value of type object, which cannot be saved"
        in skulk("check", folder, "--trust")[1]
    )
    status, _, err = skulk("run", folder, "--trust")
    assert (status, err.count("Odd.early"), err.count("Odd.late")) == (0, 1, 1)


def test_a_python_breakpoint_in_a_node_can_wait_longer_than_the_guard_does(with_nodes):
    code = """
        class Stop(Task):
            def update(self):
                if self.frame == 3 and self.mind.id == "r2":
                    breakpoint()
                return Status.RUNNING
    """
    impatient = "from behaviours.custom import guarding; guarding.PATIENCE = 0.05; from studio.cli.app import main; main()"
    command = [sys.executable, "-c", impatient, "run", with_nodes(code, node("Stop")), "--trust", "--json"]
    typed = 'p ("x is", self.mind.keys["x"].value)\n!time.sleep(0.4)\ncontinue\n'
    done = subprocess.run(command, input=typed, capture_output=True, text=True)
    assert "('x is', 2.0)" in done.stderr and done.returncode == 0
    assert json.loads(done.stdout)["agents"]["r2"]["running"] == ["Stop"]


NAMESAKE = """
    class NAME(Task):
        hours: int = param(doc="How long.")
        into: Key = key_param(doc="", writes=True)
        def update(self):
            self.into.set(self.hours)
            return Status.SUCCESS
"""


@pytest.mark.parametrize(
    ("name", "tag"),
    [("Sleep", "SkulkSleep"), ("Repeat", "SkulkRepeat"), ("Switch", "Switch"), ("Transition", "Transition")],
)
def test_an_own_node_takes_the_name_of_a_new_one_or_one_that_is_there_for_imports(
    with_nodes, skulk, tmp_path, name, tag
):
    folder = with_nodes(NAMESAKE.replace("NAME", name), {"type": name, "params": {"hours": 8, "into": "n"}})
    world = World(open_project(folder, trust=True))
    world.step()
    assert values(world, "n") == [8, 8]
    assert f"{name} here is the built-in node (the project's own Python is not" in skulk("check", folder)[1]
    assert skulk("export-tree", folder, "errand", "-o", tmp_path / "out.xml", "--trust")[0] == 0
    assert f'<{tag} hours="8" into="{{n}}"' in (tmp_path / "out.xml").read_text()


def test_a_tree_that_needs_the_hidden_built_in_says_so(with_nodes, skulk):
    root = {"type": "Timeout", "params": {"msec": 5}, "children": [stub("s")]}
    status, out, _ = skulk("check", with_nodes(NAMESAKE.replace("NAME", "Timeout"), root), "--trust")
    assert status == 1
    assert "root.type: Timeout here is your own class, which hides the built-in Timeout; rename it" in out


SUMMONING = """
from runtime import Kill, Possess, Spawn, WriteKey

class Summon(Task):
    def update(self):
        me = self.mind.body
        me.world.send(WriteKey(me.id, "n", me.keys["n"] + 1))
        me.world.send(Kill("nobody"))
        if me.keys["n"] == 1:
            me.world.send(Spawn({"at": [5, 5]}), self.frame + 100)
            me.world.send(Possess(me.id), self.frame + 150)
        return Status.SUCCESS
"""


def test_a_command_from_a_node_is_carried_out_once_and_is_saved(with_nodes):
    root = node("Sequence", node("Summon"), node("Wait", seconds=0.5))
    project = open_project(with_nodes(SUMMONING, root), trust=True)
    world, restored = World(project), World(project)
    world.step(2)
    assert values(world, "n") == [1, 1]
    assert [event.subject for event in world.events() if event.kind == "reject"] == ["Kill"] * 2
    world.step(60)
    restored.restore(json.loads(json.dumps(world.save())))
    for one in (world, restored):
        one.step(200)
    assert len(world.agents) == 4 and world.agents["r1"].is_possessed
    assert restored.state_hash() == world.state_hash()


def test_a_run_whose_nodes_send_commands_verifies(with_nodes, skulk, tmp_path):
    folder = with_nodes(SUMMONING, node("Sequence", node("Summon"), node("Wait", seconds=0.5)))
    assert skulk("run", folder, "--trust", "--seconds", 5, "--record", tmp_path / "run")[0] == 0
    assert skulk("replay", tmp_path / "run", "--verify", "--trust")[0] == 0
