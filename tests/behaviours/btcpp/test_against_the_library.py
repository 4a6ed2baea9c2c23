"""Traces and exports, checked by BehaviorTree.CPP itself."""

import os
import random

import pytest

from behaviours.assets.library import Library
from behaviours.btcpp.markup import MarkupReader, markup_text
from behaviours.btcpp.xml_export import export_xml
from behaviours.trees.catalog import worldless_nodes
from behaviours.trees.document import walk
from levels import examples
from runtime import open_project
from tests.support.btcpp import Brought, RandomFile, file_of, run_here, run_there, shape
from tests.support.random_trees import OWN_NODES, RichTreeMaker, TreeMaker, random_value
from tests.support.trees import compiled, node, tree, when

bt = pytest.importorskip("behaviortreepy")

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 100)))
TASKS = {"Long": (6, ["success"]), "Short": (2, ["success", "failure"]), "Quick": (0, ["success"])}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_tree_gives_the_librarys_trace_and_exports_as_it_was(seed, tmp_path):
    case = RandomFile(seed)
    brought = Brought(tmp_path, case.text)
    assert shape(brought.export()) == shape(case.text)
    here = run_here(brought.with_tasks(case.tasks).plan(), case.FRAMES, case.writes)
    assert here == run_there(bt, case.text, case.tasks, case.FRAMES, case.writes)


@pytest.mark.parametrize("seed", SEEDS[::5])
def test_an_export_means_the_same_without_the_memory_of_how_it_was_written(seed, tmp_path):
    case = RandomFile(seed)
    brought = Brought(tmp_path, case.text)
    brought.forget_spelling()
    traces = (
        run_there(bt, text, case.tasks, case.FRAMES, case.writes) for text in (case.text, brought.export())
    )
    assert next(traces) == next(traces)


def sub(body):
    return f'<BehaviorTree ID="Sub">{body}</BehaviorTree>'


COUNTS = sub('<Sequence><Script code="n := 7"/><Quick/></Sequence>')
SEVEN = '<Short _skipIf="n != 7"/>'
CASES = {
    "a precondition is not tested again": ('<Precondition if="a" else="FAILURE"><Long/></Precondition>', ""),
    "a subtree's keys are its own": (f'<Sequence><SubTree ID="Sub"/>{SEVEN}</Sequence>', COUNTS),
    "unless remapped": (f'<Sequence><SubTree ID="Sub" n="{{n}}"/>{SEVEN}</Sequence>', COUNTS),
    "by the same name": (f'<Sequence><SubTree ID="Sub" n="{{=}}"/>{SEVEN}</Sequence>', COUNTS),
    "or automatically": (f'<Sequence><SubTree ID="Sub" _autoremap="true"/>{SEVEN}</Sequence>', COUNTS),
    "but not with an underscore": (
        '<Sequence><Script code="_n := 0"/><SubTree ID="Sub" _autoremap="true"/><Short _skipIf="_n == 7"/></Sequence>',
        COUNTS.replace("n :=", "_n :="),
    ),
    "a model gives a default": (
        '<SubTree ID="Sub"/>',
        sub('<Repeat num_cycles="{times}"><Short/></Repeat>')
        + '<TreeNodesModel><SubTree ID="Sub"><input_port name="times" default="1"/></SubTree></TreeNodesModel>',
    ),
    "the last tree of a name prevails": ('<SubTree ID="Sub"/>', sub("<Long/>") + sub("<Short/>")),
    "text is set and compared": (
        """<Sequence><SetBlackboard output_key="s" value="go"/><Short _while="s == 'go'"/></Sequence>""",
        "",
    ),
    "an update is noticed once": (
        '<Sequence><SkipUnlessUpdated entry="u"><Quick/></SkipUnlessUpdated><Short/></Sequence>',
        "",
    ),
    "or asked about": ('<Fallback><WasEntryUpdated entry="u"/><Short/></Fallback>', ""),
    "or waited for": ('<WaitValueUpdate entry="u"><Short/></WaitValueUpdate>', ""),
}


@pytest.mark.parametrize("case", CASES)
def test_what_random_trees_leave_out(case, tmp_path):
    text = file_of(*CASES[case])
    plan = Brought(tmp_path, text).with_tasks(TASKS).plan()
    writes = {0: {"a": True, "n": 0}, 2: {"a": False}, 4: {"u": "x"}, 9: {"a": True, "u": "y"}}
    known = {frame: {key: one[key] for key in one if key in plan.keys} for frame, one in writes.items()}
    here = run_here(plan, 15, known)
    assert here and here == run_there(bt, text, TASKS, 15, writes)


def load(text):
    """Loads and ticks it, with a stand-in for each model. The bindings cannot give those ports."""
    root = MarkupReader(text, "").read().children[0]
    models = {model.attributes["ID"]: model for model in root.children[-1].children}
    factory = bt.BehaviorTreeFactory()
    for own, model in models.items():
        if model.tag != "Control":
            register = getattr(factory, f"register_simple_{model.tag.lower()}")
            register(own, lambda *_: bt.NodeStatus.SUCCESS)
    for element in root.walk():
        if model := models.get(element.tag):
            ports = {port.attributes["name"] for port in model.children}
            assert element.attributes.keys() <= ports | {"name"}
            element.attributes = {}
            if model.tag == "Control":  # Nor can they add one of these.
                element.tag = "Sequence"
    return factory.create_tree_from_text(markup_text(root)[0])


@pytest.mark.parametrize("example", examples.example_names())
def test_every_tree_of_an_example_loads_and_ticks_in_the_library(example):
    project = open_project(example)
    assert project.library.names("trees")
    for name in project.library.names("trees"):
        loaded = load(export_xml(project.library, project.catalog, name)[0])
        assert loaded.tick_exactly_once() != bt.NodeStatus.IDLE
        loaded.halt_tree()


@pytest.mark.parametrize("seed", SEEDS[::5])
def test_any_tree_made_here_loads_in_the_library_and_comes_back(seed, tmp_path):
    trees = RichTreeMaker(random.Random(seed)).trees()
    library = Library({f"trees/{name}.json": document for name, document in trees.items()})
    catalog = worldless_nodes() | {cls.__name__: cls for cls in OWN_NODES}
    assert load(export_xml(library, catalog, "main")[0]).root_node()
    for format in (3, 4):
        text = export_xml(library, catalog, "main", format)[0]
        assert shape(Brought(tmp_path, text).export()) == shape(text)


def task(name, **more):
    frames, results = TASKS[name]
    return node("Placeholder", name=name, stands_for=name, seconds=frames / 60, results=results, **more)


@pytest.mark.parametrize(
    "root",
    [
        node("Selector", task("Long", on=[when("a", "self")]), task("Short", on=[node("Invert")])),
        node("Sequence", task("Long", on=[when("a")]), node("SetKey", key="x", value=1), task("Short")),
        node(
            "Sequence",
            node("Assign", script="x += 0.5"),
            task("Short", on=[node("Check", condition="x > 1 or not a")]),
        ),
        node("SimpleParallel", task("Long"), task("Short")),
        node("Parallel", task("Short"), task("Long"), successes=1, failures=5),
        task("Short", on=[node("Loop", until="never")]),
    ],
)
def test_an_export_that_reports_no_difference_has_none(root):
    text, notes = export_xml(Library({"trees/main.json": tree(root)}), worldless_nodes(), "main")
    writes = {1: {"a": True}, 4: {"a": False}, 12: {"a": True}}
    assert not notes
    assert run_here(compiled(root), 30, writes) == run_there(bt, text, TASKS, 30, writes)


def made_here(seed):
    """Random trees of what an export can say, with their tasks and the writes to make."""
    rng, tasks = random.Random(seed), {}
    trees = TreeMaker(rng).trees()
    while sum(part["type"] == "Stub" for _, part in walk(trees["main"])) < 3:
        trees = TreeMaker(rng).trees()
    for document in trees.values():
        for _, part in list(walk(document)):
            part.pop("services", None)
            if part["type"] == "SimpleParallel":
                part["params"]["finish"] = "immediate"
            if part["type"] == "SetKey" and document is trees["sub"] and part["params"]["key"] == "n":
                part["params"]["key"] = "m"  # A use may give it n, which the library sets only once.
            kept = ("KeyTest", "Invert", "ForceSuccess", "ForceFailure")
            if "decorators" in part:
                part["decorators"] = [one for one in part["decorators"] if one["type"] in kept]
            if part["type"] == "KeyTest":
                part["params"] |= {"notify": "result", "abort": rng.choice(["none", "self"])}
            if part["type"] in ("Stub", "Wait"):
                name = f"T{len(tasks)}"
                tasks[name] = rng.randrange(4), rng.choices(["success", "failure"], k=2)
                params = {"stands_for": name, "seconds": tasks[name][0] / 60, "results": tasks[name][1]}
                part |= {"type": "Placeholder", "name": name, "params": params}
    # The root's result shows in which of these follows it, even if it starts no task.
    tasks |= {name: TASKS[name] for name in ("Quick", "Short")}
    trees["main"]["root"] = node(
        "Selector", node("Sequence", trees["main"]["root"], task("Quick")), task("Short")
    )
    writes = {
        frame: {name: random_value(rng, name) for name in rng.sample("abcnm", 3)} for frame in range(1, 40)
    }
    return trees, tasks, writes


def test_every_random_tree_made_here_runs_the_same_there():
    idle = 0
    for seed in SEEDS:
        trees, tasks, writes = made_here(seed)
        library = Library({f"trees/{name}.json": document for name, document in trees.items()})
        text, notes = export_xml(library, worldless_nodes(), "main")
        assert all("only once" in note.message for note in notes if note.place), seed
        here = run_here(compiled(trees["main"], sub=trees["sub"]), 40, writes)
        assert here == run_there(bt, text, tasks, 40, writes), seed
        idle += not any(" start T" in line for line in here)
    assert idle <= len(SEEDS) // 5, "too many trees start no task of their own, and compare only a result"
