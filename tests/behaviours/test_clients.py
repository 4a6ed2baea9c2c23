"""A py_trees behaviour's blackboard client does here what it does in py_trees."""

import json
import types
from pathlib import Path

import pytest
from py_trees.behaviour import Behaviour
from py_trees.blackboard import Blackboard
from py_trees.common import Access, Status
from py_trees.ports import BehaviourWithPorts, PortInformation

from behaviours import NodeError, Runner, load_tree
from behaviours.assets.library import Library
from behaviours.assets.problems import Report
from behaviours.custom.plain import adapted
from behaviours.custom.wrapping import wrapped
from behaviours.engine.engine import Engine
from behaviours.trees.catalog import worldless_nodes
from behaviours.trees.compiler import compile_tree
from tests.support.trees import node, tree

READ, WRITE, EXCLUSIVE = Access.READ, Access.WRITE, Access.EXCLUSIVE_WRITE
START = {"health": 5, "stock": 50, "arrows": 10, "squad.size": 3}
KEYS = {name: {"type": "int", "default": value} for name, value in START.items()}


def stop_at(problem):
    raise NodeError(problem)


@pytest.fixture
def start(tmp_path):
    def run(*classes, more=(), **params):
        root = node("Sequence", *(node(cls.__name__, **params) for cls in classes), *more)
        (tmp_path / "main.json").write_text(json.dumps(tree(root, KEYS)))
        runner, loaded = Runner(), load_tree(tmp_path / "main.json", classes)
        runner.on_problem = stop_at
        return runner, runner.add("a", loaded), runner.add("b", loaded)

    yield run
    Blackboard.clear()


def client(owner, namespace=None, **keys):
    made = owner.attach_blackboard_client(namespace=namespace)
    for name, access in keys.items():
        made.register_key(name, access)
    return made


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except (KeyError, AttributeError, TypeError) as error:
        return type(error)


def namespaces(owner):
    mine, theirs, root = (
        client(owner, "mine", health=WRITE),
        client(owner, "/theirs", health=WRITE),
        client(owner, health=READ),
    )
    before = mine.exists("health"), outcome(mine.get, "health")
    mine.health, theirs.health = 80, 30
    root.register_key("mine/health", READ)
    theirs.register_key("/health", READ)
    return (
        before,
        mine.health,
        theirs.health,
        root.health,
        root.mine.health,
        theirs.get("/health"),
        outcome(mine.get, "stock"),
    )


def declared_namespace(owner):
    squad = client(owner, "squad", size=WRITE)
    squad.size += 1
    return squad.size, squad.absolute_name("size"), squad.namespace


def remapping(owner):
    board, root = client(owner, "bag"), client(owner, stock=READ, arrows=READ)
    board.register_key("stock", WRITE, remap_to="/arrows")
    board.stock -= 1
    return root.stock, root.arrows, board.remappings


def access(owner):
    board = client(owner, stock=READ, arrows=WRITE)
    registered = [board.is_registered(name, kind) for name in START for kind in (None, *Access)]
    return (
        outcome(board.set, "stock", 1),
        board.stock,
        registered,
        board.read,
        outcome(board.register_key, "x", "r"),
    )


def unsetting(owner):
    seen = []
    for board in client(owner, stock=WRITE), client(owner, "bag", stock=WRITE):
        board.register_key("stock", WRITE, required=True)
        board.stock = 4
        seen += [board.set("stock", 7, overwrite=False), board.verify_required_keys_exist()]
        seen += [
            board.unset("stock"),
            board.unset("stock"),
            board.exists("stock"),
            outcome(board.get, "stock"),
        ]
        seen += [
            outcome(board.verify_required_keys_exist),
            board.set("stock", 0, overwrite=False),
            board.stock,
        ]
    return seen


def attributes(owner):
    board = client(owner, "body", pose=WRITE)
    board.pose = types.SimpleNamespace(x=1)
    return (
        board.set("pose.x", 2),
        board.get("pose.x"),
        board.exists("pose.x"),
        board.exists("pose.y"),
        hasattr(board, "no"),
    )


def unregistering(owner):
    one, other = client(owner, "bag", coins=WRITE, gems=WRITE), client(owner, "bag", coins=READ)
    one.coins = one.gems = 2
    one.unregister_all_keys()
    other.register_key("gems", READ)
    return other.coins, other.exists("gems"), one.is_registered("coins"), outcome(one.get, "coins")


@pytest.mark.parametrize(
    "use", [namespaces, declared_namespace, remapping, access, unsetting, attributes, unregistering]
)
def test_each_agents_client_answers_as_the_stock_one_does(start, use):
    seen = []

    class Use(Behaviour):
        def update(self):
            seen.append(use(self))
            return Status.RUNNING

    runner, *_ = start(Use)
    runner.step()
    assert Blackboard.storage == {}
    Blackboard.storage.update({"/" + name.replace(".", "/"): value for name, value in START.items()})
    Use("Use").tick_once()
    assert seen[0] == seen[1] == seen[2]


class Fill(Behaviour):
    def setup(self):
        self.bag = client(self, "bag", coins=WRITE)
        self.bag.coins = 0

    def update(self):
        self.bag.coins += 10
        return Status.SUCCESS


class Spend(Behaviour):
    def initialise(self):
        self.bag = client(self, "bag", coins=WRITE)
        self.bag.register_key("spent", WRITE, remap_to="/squad/size")

    def update(self):
        self.bag.coins -= 1
        self.bag.spent = self.bag.coins
        return Status.RUNNING


def test_a_namespace_is_shared_by_an_agents_nodes_and_is_saved_with_the_remappings():
    here = Path(__file__)
    own = {cls.__name__: wrapped(adapted(cls), here.parent, here) for cls in (Fill, Spend)}
    library = Library({"trees/main.json": tree(node("Sequence", node("Fill"), node("Spend")), KEYS)})
    plan = compile_tree(library, "main", worldless_nodes() | own, Report())

    def after(frames, engine):
        for _ in range(frames):
            engine.step()
        return [mind.keys["squad.size"].value for mind in engine.minds.values()]

    running, fresh = Engine(), Engine()
    for engine in running, fresh:
        engine.add("a", plan)
        engine.add("b", plan)
    assert after(3, running) == [7, 7]
    saved = json.dumps(running.save())
    assert after(4, running) == [3, 3]
    for engine in running, fresh:
        engine.load(json.loads(saved))
        assert json.dumps(engine.save()) == saved
        assert after(2, engine) == [5, 5]


@pytest.mark.parametrize("rival", ["client", "node"])
def test_an_exclusive_writer_with_a_rival_is_a_fault(start, rival):
    class Shares(Behaviour):
        def update(self):
            client(self, stock=WRITE if rival == "client" else READ)
            return Status.SUCCESS

    class Owns(Behaviour):
        def update(self):
            client(self, stock=EXCLUSIVE)
            return Status.RUNNING

    runner, *_ = start(Shares, Owns, more=[node("SetKey", key="stock", value=1)] if rival == "node" else [])
    with pytest.raises(NodeError, match=r"AttributeError.*both write /stock"):
        runner.step()


def test_a_remapping_to_a_key_that_the_tree_lacks_is_a_fault(start):
    class Lost(Behaviour):
        def update(self):
            board = client(self)
            board.register_key("stock", WRITE, remap_to="/arows")
            board.stock = 1

    with pytest.raises(NodeError, match=r"KeyError.*arows.*arrows"):
        start(Lost)[0].step()


def test_ports_take_their_own_remappings_and_an_output_starts_at_its_default(start):
    class Add(BehaviourWithPorts):
        INPUT_PORTS = {name: PortInformation(int) for name in ("a", "b", "health")}  # noqa: RUF012
        OUTPUT_PORTS = {"sum": PortInformation(int, default_value=100)}  # noqa: RUF012

        def __init__(self, name):
            super().__init__(name)
            self.setup_ports({"a": "/arrows", "b": "__const_2", "sum": "stock"})

        def update(self):
            self._set_output("sum", self.get_last_output("sum") + sum(map(self.get_input, self.INPUT_PORTS)))
            return Status.RUNNING

    runner, a, _ = start(Add)
    runner.step()
    assert a.keys["stock"] == 117
    with pytest.raises(NodeError, match="the tree gives the port b, but setup_ports remaps it"):
        start(Add, b=3)
