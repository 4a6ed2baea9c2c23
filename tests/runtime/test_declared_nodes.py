"""A game's own node types, declared to a designer's project."""

import json
import shutil
from pathlib import Path

import pytest

from behaviours import BadInput, Task, declare_nodes, expression_function, param
from runtime import World, open_project
from runtime.debugging.reading import read_recording
from runtime.lint.checking import check_project
from runtime.packing.choosing import contents_of_game
from runtime.project.own_code import built_in_nodes
from tests.support.declared import NODES, Bark, project_for_a_game
from tests.support.trees import node, part, tree
from tests.support.worlds import REST

FILE = "declarations/game.json"


@pytest.fixture
def folder(tmp_path):
    return project_for_a_game(tmp_path / "game")


def with_stubs(folder, **stubs):
    project = open_project(folder)
    return project.edited({FILE: project.documents[FILE] | {"stubs": stubs}})


def results(project, frames=200):
    world = World(project)
    world.step(frames)
    return [
        (one.frame, one.kind) for one in world.events("dog") if one.subject == "bark" and one.kind != "start"
    ]


def test_a_declared_type_has_the_parameters_of_its_class_and_the_file_has_no_code(folder):
    project = open_project(folder)
    assert not check_project(project) and not project.code.awaits_trust
    assert (
        "raise" not in (folder / FILE).read_text() and FILE in contents_of_game(project, ["yard"]).documents
    )
    for name, own in Bark.params.items():
        declared = project.catalog["Bark"].params[name]
        assert (declared.types, declared.default, declared.role, declared.doc) == (
            own.types,
            own.default,
            own.role,
            own.doc,
        )


def test_stubs_run_in_skulks_world_as_the_designer_sets_them(folder):
    assert results(open_project(folder), 100) == [(60, "success")]
    assert results(with_stubs(folder, Bark={"seconds": 2, "result": "failure"})) == [(120, "failure")]
    assert results(with_stubs(folder, Bark={"result": "running"})) == []
    assert results(with_stubs(folder, IsAwake={"answer": False})) == []


def test_a_run_with_stubs_is_recorded_explained_and_verified(skulk, folder, tmp_path):
    path = tmp_path / "run.skulkrec"
    assert skulk("run", folder, "--seconds", "2.5", "--record", path)[0] == 0
    assert "Running Bark" in skulk("explain", path, "--agent", "dog")[1]
    assert skulk("replay", path, "--verify")[0] == 0 and FILE in read_recording(path).header.documents


def test_declaring_again_keeps_the_designers_stubs_and_writes_only_a_change(folder):
    path = folder / FILE
    path.write_text(json.dumps(json.loads(path.read_text()) | {"stubs": {"Bark": {"seconds": 3}}}))
    before = path.read_text()
    declare_nodes(folder, reversed(NODES))
    assert path.read_text() == before
    declare_nodes(folder, [Bark])
    assert json.loads(path.read_text())["stubs"] == {"Bark": {"seconds": 3}}
    assert 'unknown node type "IsAwake"' in str(check_project(open_project(folder))[0]).replace(
        "decorator", "node type"
    )
    path.write_text("{ half")
    for project, cause in ((folder, "game.json"), (folder / "trees", "project's folder")):
        with pytest.raises(BadInput, match=cause):
            declare_nodes(project, NODES)
    assert path.read_text() == "{ half"


def test_skulks_own_node_runs_if_it_takes_the_same_parameters(folder):
    class Wait(Task):
        seconds: float = param(doc="How long.")

    class MoveTo(Task):
        room: str = param(doc="Where.")

    declare_nodes(folder, [*NODES, Wait, MoveTo])
    catalog = open_project(folder).catalog
    assert catalog["Wait"] is built_in_nodes()["Wait"] and list(catalog["MoveTo"].params) == ["room"]


@pytest.mark.parametrize(
    "fields, cause",
    [
        ({"kind": "composite"}, 'unknown kind "composite"'),
        ({"params": 3}, "params"),
        ({"params": [{"doc": "x"}]}, "has no name"),
        ({"params": [{"name": "a", "role": "tree"}]}, "cannot have the role"),
        ({"params": [{"name": "a", "types": [{"name": "vector"}]}]}, 'unknown type "vector"'),
        ({"params": [{"name": "a", "like": "b"}]}, 'unknown parameter "b"'),
    ],
)
def test_a_bad_declaration_is_an_error_at_its_place_and_the_others_still_work(folder, fields, cause):
    project = open_project(folder)
    nodes = project.documents[FILE]["nodes"]
    project = project.edited({FILE: {"format": 1, "nodes": nodes | {"Odd": nodes["Bark"] | fields}}})
    (problem,) = check_project(project)
    assert (problem.file, problem.place[:2]) == (FILE, ("nodes", "Odd")) and cause in str(problem)
    assert results(project, 100) == [(60, "success")]


def test_a_declaration_cannot_set_the_engines_attributes(folder):
    project = open_project(folder)
    nodes = project.documents[FILE]["nodes"]
    odd = [{"name": "mind", "default": 1}, {"name": "x", "attribute": "update", "default": 1}]
    bark = nodes["Bark"] | {"params": [*nodes["Bark"]["params"], *odd]}
    assert results(project.edited({FILE: {"nodes": nodes | {"Bark": bark}}}), 100) == [(60, "success")]


def test_the_stored_sample_runs(folder):
    shutil.copy(Path(__file__).parents[1] / "samples" / "declarations-1.json", folder / FILE)
    assert results(open_project(folder)) == [(120, "failure")]


@expression_function
def hunger(agent) -> float:
    """How hungry it is."""
    raise AssertionError("the game's code has run")


def asking(folder, condition):
    declare_nodes(folder, NODES, [hunger])
    bark = node("Bark", id="bark", on=[part("Check", condition=condition)])
    return open_project(folder).edited({"trees/dog.json": tree(node("Selector", bark, REST), {})})


def test_a_declared_function_gives_none_in_skulks_world(folder):
    project = asking(folder, "hunger() == none")
    assert not check_project(project) and results(project, 100) == [(60, "success")]
    assert (60, "success") not in results(asking(folder, "hunger() > 0.5"))


@pytest.mark.parametrize("call", ["hunger(1) > 0", "hunger() == 'very'", "hungr() > 0"])
def test_a_call_of_a_declared_function_is_checked(folder, call):
    assert [one.file for one in check_project(asking(folder, call)) if one.severity == "error"] == [
        "trees/dog.json"
    ]


@pytest.mark.parametrize(
    "damage", [{"gives": "colour"}, {"takes": ["list"]}, {"takes": 3}, {"needs": "cake"}]
)
def test_a_damaged_declaration_of_a_function_is_an_error_at_its_place(folder, damage):
    project = asking(folder, "true")
    document = project.documents[FILE]
    damaged = document | {"functions": {"hunger": document["functions"]["hunger"] | damage}}
    errors = [(one.file, one.place[:2]) for one in check_project(project.edited({FILE: damaged}))]
    assert (FILE, ("functions", "hunger")) in errors


def test_a_function_that_the_game_no_longer_declares_leaves_the_file(folder):
    asking(folder, "true")
    assert "functions" not in json.loads(declare_nodes(folder, NODES).read_text())
