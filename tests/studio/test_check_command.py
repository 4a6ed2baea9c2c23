"""`skulk check` for editors and CI."""

import json
import re

import pytest

from behaviours.assets.files import document_bytes, parse_document
from behaviours.assets.ids import new_id
from behaviours.assets.positions import Positions
from behaviours.assets.problems import unknown
from runtime import open_project
from runtime.project.creating import new_project
from runtime.project.project import Project
from runtime.scenarios.lint import check_with_scenarios
from studio.documents.fixes import fixes_for

TREE = """{"format": 1, "keys": {"hurt": {"type": "bool", "default": true}},
 "root": {"type": "Wait", "params": {"seconds": 1}, "decorators": [
   {"type": "Check", "params": {"condition": "hurt", "abrot": "both"}}]}}
"""
OWN = """from behaviours import PolledCondition, Service, Task, param
print("loading")
class Nap(Task):
    icon = "slep"
    depth: int = param(1, doc="How deep.")
    def update(self): pass
class Tired(PolledCondition):
    depth: int = param(1, doc="How deep.")
    def check(self): return True
class Snore(Service):
    depth: int = param(1, doc="How deep.")
    def run(self): pass
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    """Writes files to the project "game", in the working folder."""
    monkeypatch.chdir(tmp_path)
    new_project(tmp_path / "game", "blank")

    def write(file, content):
        (path := tmp_path / "game" / file).parent.mkdir(exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")

    return write


def test_a_misspelt_parameter_fails_the_check_at_its_line_and_the_game_still_runs(skulk, game):
    game("trees/walker.json", TREE)
    game("archetypes/walker.json", {"tree": "walker"})
    status, out, _ = skulk("check", "game")
    assert status == 1 and out.splitlines()[0] == (
        "game/trees/walker.json:3:54: error: root.decorators[0].params.abrot: "
        'unknown Check parameter "abrot"; did you mean "abort"?'
    )
    assert skulk("run", "game", "--seconds", "0")[0] == 0


def test_a_projects_own_types_and_icons_are_checked_as_strictly(skulk, game):
    game("nodes/own.py", OWN)
    bark = {"kind": "task", "doc": "", "label": "", "icon": "dgo", "params": []}
    game("declarations/game.json", {"nodes": {"Bark": bark}})
    nap, tired, snore, bark = (
        {"type": one, "params": {"dpeth": 2}} for one in ("Nap", "Tired", "Snore", "Bark")
    )
    root = {"type": "Sequence", "children": [nap, bark], "decorators": [tired], "services": [snore]}
    game("trees/own.json", {"root": root})
    game("abilities/hit.json", {"icon": "swrod"})
    game("tables/items.csv", "name,icon\nbread,bred-slice\n")
    status, out, _ = skulk("check", "game", "--trust", "--json")
    errors = {
        one["message"].partition(";")[0]: one
        for one in json.loads(out)["problems"]
        if one["severity"] == "error"
    }
    assert status == 1 and errors.keys() >= {
        *(f'unknown {one} parameter "dpeth"' for one in ("Nap", "Tired", "Snore", "Bark")),
        *(f'unknown icon "{one}"' for one in ("slep", "dgo", "swrod", "bred-slice")),
    }
    found = [errors[f'unknown icon "{one}"'] for one in ("slep", "bred-slice")]
    assert [(one["path"], one["line"], one["column"]) for one in found] == [
        ("game/nodes/own.py", 4, 1),
        ("game/tables/items.csv", 2, 7),
    ]
    page = skulk("nodes", "--project", "game", "--trust")[1]
    schema = skulk("schema", "tree", "--project", "game", "--trust")[1]
    assert all(f"### {one}\n" in page and f'"{one}"' in schema for one in ("Nap", "Snore", "Bark", "Wait"))
    assert skulk("nodes", "--project", "game")[:2] == (2, "")


def test_only_a_strict_check_fails_on_a_warning(skulk, game):
    assert skulk("check", "game", "--strict")[:2] == (0, "0 errors, 0 warnings\n")
    game("archetypes/a,b.json", {"100%\n::error::": 1})
    assert skulk("check", "game")[0] == 0
    status, out, _ = skulk("check", "game", "--strict", "--github")
    first, totals = out.splitlines()
    assert (status, totals) == (1, "0 errors, 1 warning")
    assert first.startswith("::warning file=game/archetypes/a%2Cb.json,line=1,col=2::100%25%0A::error::")


@pytest.mark.parametrize("file", ["project.json", "trees/walker.json"])
def test_a_file_that_cannot_be_read_is_reported_as_json_too(skulk, game, file):
    game(file, '{\n  "format": 1,\n  oops\n}')
    status, out, _ = skulk("check", "game", "--json")
    first = json.loads(out)["problems"][0]
    assert (status, first["path"], first["line"], first["column"]) == (2, f"game/{file}", 3, 3)


def test_every_problem_is_listed(skulk, game):
    waits = [{"type": "Wait", "params": {"seconds": 1, f"x{number}": 0}} for number in range(60)]
    game("trees/long.json", json.dumps({"root": {"type": "Sequence", "children": waits}}, indent=1))
    assert len(set(re.findall(r"long.json:(\d+):", skulk("check", "game")[1]))) == 60


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_positions_hold_however_a_file_is_saved(encoding, end):
    text = '{"a\\"[": "é}", "l": [[], {},\n\t-1e3, {"\\u0062": null}]}'.replace("\n", end)
    positions = Positions(text.encode(encoding), "a.json")
    places = ("l",), ("l", 2), ("l", 3, "b"), ("l", 3, "missing", 0)
    assert list(map(positions.of, places)) == [(1, 16), (2, 2), (2, 9), (2, 8)]
    table = Positions(
        'name;note;x\n"a;""b";"two\nlines";7\n\nc;;8'.replace("\n", end).encode(encoding), "t.csv"
    )
    assert [table.of(("rows", *cell)) for cell in ((1, 1), (1, 2), (3,), (3, 2))] == [
        (2, 9),
        (3, 8),
        (5, 1),
        (5, 4),
    ]


def test_the_nearest_name_is_found_among_thousands():
    known = [*(f"key_{number}" for number in range(3000)), dog := new_id("dog")]
    for typed, meant in (("kye_1234", "key_1234"), ("KEY_7", "key_7"), ("ky_2021", "key_2021"), ("dog", dog)):
        assert unknown("key", typed, known).endswith(f'did you mean "{meant}"?')
    assert unknown("key", "zzz", known) == 'unknown key "zzz"'


def test_any_file_can_name_its_schema_and_is_saved_as_it_was():
    project = open_project("courtyard")
    named = {
        file: {"$schema": "../s.json", "format": 1} | document
        for file, document in project.documents.items()
        if file.endswith(".json")
    }
    assert check_with_scenarios(project.edited(named)) == check_with_scenarios(project)
    for file, document in named.items():
        assert list(parse_document(document_bytes(document, file), file).items()) == list(document.items())


def test_a_misspelt_parameter_can_be_corrected_or_deleted_with_one_click():
    project = Project({"trees/a.json": json.loads(TREE)})
    (problem,) = (one for one in check_with_scenarios(project) if one.file == "trees/a.json")
    mended = {
        fix.title: fix.changes()["trees/a.json"]["root"]["decorators"][0]["params"]
        for fix in fixes_for(project, problem)
    }
    assert mended == {
        'Change it to "abort"': {"condition": "hurt", "abort": "both"},
        "Delete the parameter": {"condition": "hurt"},
    }
