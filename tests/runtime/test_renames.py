"""After a rename the game does what it did, or `skulk check` has an error."""

import json
import os
import random

import pytest

from runtime import World, open_project
from runtime.lint.checking import check_project
from runtime.names.asset_renaming import follow_row
from runtime.names.key_renaming import rename_key
from runtime.scenarios.lint import check_with_scenarios
from studio.documents import assets
from studio.documents.changes import with_value
from tests.support.renames import conduct, renames
from tests.support.trees import key, node

TREE, AGENT, QUERY = "trees/walker.json", "archetypes/walker.json", "queries/near.json"
_WIDE = "SKULK_SEEDS" in os.environ


def errors(project):
    return [str(problem) for problem in check_with_scenarios(project) if problem.severity == "error"]


@pytest.mark.parametrize("example", ["practice", "duel", "relics", "arena", "courtyard", "dungeon"])
def test_a_rename_in_an_example_leaves_nothing_to_put_right(example):
    project = open_project(example)
    every = sorted(renames(project).items())
    for title, rename in every if _WIDE else random.Random(0).sample(every, 8):
        try:
            renamed = project.edited(rename())
        except ValueError as refusal:
            assert "by that name" in str(refusal), title
        else:
            is_the_rules_own = "stats.csv" in title or title.endswith("row attack")
            assert not check_with_scenarios(renamed) or (is_the_rules_own and errors(renamed)), title


@pytest.mark.parametrize(
    ("example", "scenario", "titles"),
    [
        ("courtyard", "rock", ["abilities/rock.json"]),
        ("courtyard", "cover", ["queries/cover.json", "trees/take_cover.json key threat"]),
        ("dungeon", "keeper", [f"tables/spells.csv row {name}" for name in ("quake", "slam", "enrage")]),
        ("dungeon", "keeper", ["tables/statuses.csv row enraged", "tables/stats.csv row strength"]),
        ("arena", "better_weapon", ["tables/weapons.csv row bit_gun"]),
    ],
)
def test_a_scenario_runs_the_same_after_a_rename(example, scenario, titles):
    renamed = project = open_project(example)
    for title in titles:
        renamed = renamed.edited(renames(renamed)[title]())
    assert not check_with_scenarios(renamed)
    assert conduct(renamed, [scenario]) == conduct(project, [scenario])


def rows_renamed(project, table, old, new, alone=False):
    file = f"tables/{table}.csv"
    row = next(at for at, row in enumerate(project.documents[file]["rows"]) if row[0] == old)
    by_hand = {file: with_value(project.documents[file], ("rows", row, 0), new)}
    return project.edited(by_hand if alone else follow_row(project, file, row, 0, new))


def test_a_row_takes_its_ranks_and_its_place_in_lists_with_it():
    project = rows_renamed(open_project("dungeon"), "spells", "fireball", "flame")
    project = rows_renamed(project, "stats", "strength", "might")
    text = json.dumps(
        [project.documents[f"tables/{name}.csv"] for name in ("spells", "affixes", "talent_trees")]
    )
    assert '["fireball"' not in text and "strength" not in text and "might 0.6, constitution" in text
    assert project.library.document("abilities", "flame 2") and not check_with_scenarios(project)


def test_renaming_a_copy_of_a_row_leaves_what_names_the_original():
    project, file = open_project("arena"), "tables/weapons.csv"
    rows = project.documents[file]["rows"]
    project = project.edited({file: project.documents[file] | {"rows": [*rows[:2], *rows[1:]]}})
    assert follow_row(project, file, 1, 0, "mine") == follow_row(project, file, 2, 0, "mine") == {}


@pytest.mark.parametrize(
    ("example", "table", "old", "where"),
    [
        ("dungeon", "spells", "quake", "trees/keeper_phases.json"),
        ("dungeon", "spells", "mend", "archetypes/shaman.json: keys.healing"),
        ("dungeon", "statuses", "enraged", "trees/keeper_phases.json"),
        ("arena", "weapons", "bit_gun", "scenarios/better_weapon.json"),
    ],
)
def test_a_row_that_is_renamed_in_a_spreadsheet_is_an_error_wherever_it_is_named(example, table, old, where):
    project = rows_renamed(open_project(example), table, old, "other", alone=True)
    # Mending the first errors that are reported must not hide the rest.
    mended = {
        file: json.loads(json.dumps(one).replace(f'"{old}"', '"other"'))
        | {own: one[own] for own in one.keys() & {"keys"}}
        for file, one in project.documents.items()
        if file.startswith(("archetypes/", "tables/"))
    }
    assert any(error.startswith(where) and old in error for error in errors(project.edited(mended)))


def asking(keys, first=None, starts=None, **more):
    """The blank project, whose walker runs the query in the key `which`."""
    keys = {
        "home": {"type": "point", "default": [5, 5]},
        "spot": {"type": "point"},
        "which": {"type": "asset"},
    } | keys
    children = [first or node("Wait", seconds=0), node("RunQuery", query=key("which"), into="spot")]
    query = {"generator": {"type": "ring", "around": key("home"), "radius": 1}, "pick": "near_best"}
    tree = {"keys": keys, "root": {"type": "Sequence", "children": children}}
    return open_project("blank").edited(
        {TREE: tree, QUERY: query, AGENT: {"tree": "walker", "keys": starts or {}}, **more}
    )


def spot(project):
    world = World(project, "room")
    world.step(5)
    return world.agents["walker"].keys["spot"]


@pytest.mark.parametrize(
    "way",
    [
        {"keys": {"which": {"type": "asset", "default": "near"}}},
        {"keys": {}, "starts": {"which": "near"}},
        {"keys": {}, "first": node("SetKey", key="which", value="near")},
        {"keys": {}, "first": node("Assign", script="which = time() < 9 ? 'near' : none")},
        {
            "keys": {"all": {"type": "list", "of": "asset", "default": ["near"]}},
            "first": node("Assign", script="which = all[0]"),
        },
    ],
)
def test_a_query_that_comes_from_a_key_follows_renames_and_is_checked(way):
    project = asking(**way)
    assert not errors(project) and spot(project)
    for changes in (assets.renamed(project, QUERY, "close"), rename_key(project, TREE, "home", "base")):
        assert not errors(project.edited(changes)) and spot(project.edited(changes)) == spot(project)
    by_hand = {QUERY: None, "queries/close.json": project.documents[QUERY]}
    assert 'unknown query "near"' in errors(project.edited(by_hand))[0]
    by_hand = {TREE: rename_key(project, TREE, "home", "base")[TREE]}
    assert 'unknown key "home"' in errors(project.edited(by_hand))[0]


def test_a_text_of_another_kind_is_neither_renamed_nor_an_error():
    other = {
        "keys": {
            "which": {"type": "string", "default": "near"},
            "tune": {"type": "asset", "default": "a.wav"},
        },
        "root": node("SetKey", key="which", value="far"),
    }
    project = asking(
        {}, starts={"which": "near"}, **{"trees/other.json": other, "abilities/near.json": {"damage": 1}}
    )
    assert not errors(project)
    assert set(assets.renamed(project, QUERY, "close")) == {QUERY, "queries/close.json", AGENT}
    assert len(assets.renamed(project, "abilities/near.json", "close")) == 2


def test_the_start_level_stays_the_same_when_it_was_only_the_first_by_name():
    project = open_project("blank")
    project = project.edited({"project.json": {}, "levels/yard.json": project.documents["levels/room.json"]})
    assert project.edited(assets.renamed(project, "levels/room.json", "zoo")).level_name() == "zoo"


def test_a_key_that_number_of_asks_for_is_followed():
    changes = rename_key(open_project("courtyard"), "blackboards/guard.json", "suspicion", "doubt")
    assert "number_of(seen, 'doubt')" in json.dumps(changes["trees/unit.json"])


def with_python(starter, name, setup, update, base="Behaviour", inputs="{}"):
    (starter / "nodes").mkdir()
    (starter / "nodes/own.py").write_text(
        f"""from py_trees.behaviour import Behaviour
from py_trees.common import Access, Status
from py_trees.ports import BehaviourWithPorts, PortInformation
class Count({base}):
    INPUT_PORTS = {inputs}
    OUTPUT_PORTS = {{"ammo": PortInformation(data_type=int)}} if {base != "Behaviour" and inputs == "{}"} else {{}}
    def setup(self):
        {setup}
    def update(self):
        {update}
        return Status.SUCCESS
"""
    )
    tree = {"keys": {name: {"type": "int"}}, "root": {"type": "Count"}}
    level = {"tiles": ["..", ".."], "agents": [{"id": "a", "at": [1, 1], "tree": "own"}]}
    return open_project(starter, trust=True).edited({"trees/own.json": tree, "levels/own.json": level})


_CLIENT = "self.board = self.attach_blackboard_client()"


@pytest.mark.parametrize(
    ("setup", "update"),
    [
        (f"{_CLIENT}; self.board.register_key('am' + 'mo', Access.WRITE)", "pass"),
        (
            f"{_CLIENT}; self.board.register_key('stock', Access.WRITE, remap_to='/ammo')",
            "self.board.stock = 1",
        ),
        (_CLIENT, "self.board.ammo += 1"),
        (_CLIENT, "self.board.set('/ammo', len(self.board.name))"),
        ("pass", f"{_CLIENT}; self.board.register_key(key='stock', remap_to='ammo'); self.board.stock = 1"),
    ],
)
def test_a_key_that_a_py_trees_client_uses_is_an_error_once_it_is_renamed(starter, setup, update):
    project = with_python(starter, "ammo", setup, update)
    assert not errors(project)
    [error] = errors(project.edited(rename_key(project, "trees/own.json", "ammo", "rounds")))
    assert error.startswith("trees/own.json: root") and 'Count uses an unknown key "ammo"' in error


def test_a_key_that_python_reaches_through_a_namespace_cannot_be_renamed(starter):
    setup = "self.board = self.attach_blackboard_client(namespace='squad')"
    project = with_python(starter, "squad.ammo", setup, "self.board.ammo = 1")
    with pytest.raises(ValueError, match="Count uses /squad/ammo"):
        rename_key(project, "trees/own.json", "squad.ammo", "rounds")


def test_a_port_that_went_by_its_own_name_is_given_the_renamed_key(starter):
    project = with_python(starter, "ammo", "pass", "self._set_output('ammo', 7)", "BehaviourWithPorts")
    world = World(project.edited(rename_key(project, "trees/own.json", "ammo", "rounds")), "own")
    world.step(1)
    assert world.agents["a"].keys["rounds"] == 7


_SQUAD = "self.board = self.attach_blackboard_client(namespace='squad'); self.board.register_key('ammo', "


@pytest.mark.parametrize(
    ("old", "python"),
    [
        ("squad.ammo", (f"{_SQUAD}Access.WRITE)", "self.board.ammo = 1")),
        ("squad.ammo", (f"{_SQUAD}Access.READ)", "self.board.exists('ammo')")),
        ("ammo", ("pass", "self._set_output('ammo', 7)", "BehaviourWithPorts")),
        ("ammo", ("pass", "pass", "BehaviourWithPorts", "{'ammo': PortInformation(int)}")),
    ],
)
def test_a_key_that_python_has_lost_to_a_rename_by_hand_fails_the_check_but_still_runs(starter, old, python):
    project = with_python(starter, old, *python)
    assert not errors(project)
    tree = project.documents["trees/own.json"]
    project = project.edited({"trees/own.json": tree | {"keys": {"rounds": tree["keys"][old]}}})
    [error] = errors(project)
    assert error.startswith("trees/own.json: root") and f'"{old}"' in error
    assert [problem.severity for problem in check_project(project) if old in problem.message] == ["warning"]


def test_a_port_that_falls_back_on_its_default_beside_a_value_that_nothing_reads_is_an_error(starter):
    port = "{'ammo': PortInformation(int, default_value=1)}"
    project = with_python(starter, "other", "pass", "pass", "BehaviourWithPorts", port)
    assert not errors(project)
    tree = {"keys": {"rounds": {"type": "int", "default": 6}}, "root": {"type": "Count"}}
    [error] = errors(project.edited({"trees/own.json": tree}))
    assert 'port "ammo"' in error and 'key "rounds"' in error


@pytest.mark.parametrize(
    "python", [(f"{_SQUAD}Access.WRITE)", "self.board.ammo = 1"), ("pass", "pass", "BehaviourWithPorts")]
)
def test_python_may_keep_a_value_of_its_own_or_leave_an_output_unwired(starter, python):
    tree = {"keys": {"pace": {"type": "int", "default": 2}}, "root": {"type": "Count"}}
    assert not errors(with_python(starter, "other", *python).edited({"trees/own.json": tree}))


@pytest.mark.parametrize(
    ("hearing", "test"),
    [
        ({"kinds": ["coin", "footsteps"]}, node("Wait", seconds=1)),
        ({}, node("Wait", seconds=1) | {"decorators": [node("Check", condition="sound == 'coin'")]}),
        (
            {},
            node("Wait", seconds=1) | {"decorators": [node("KeyTest", key="sound", test="==", value="coin")]},
        ),
    ],
)
def test_listening_for_a_noise_that_nothing_makes_is_an_error(hearing, test):
    tree = {"keys": {"sound": {"type": "string"}}, "root": test}
    agent = {"tree": "walker", "hearing": hearing | {"writes": {"kind": "sound"}}}
    project = open_project("blank").edited({TREE: tree, AGENT: agent, "abilities/coin.json": {"noise": 5}})
    assert not errors(project)
    assert not errors(project.edited(assets.renamed(project, "abilities/coin.json", "coins")))
    project = project.edited({"abilities/coin.json": None, "abilities/coins.json": {"noise": 5}})
    [error] = errors(project)
    assert '"coin"; did you mean "coins"?' in error
    assert not errors(project.edited({"trees/busker.json": {"root": node("MakeNoise", noise_kind="coin")}}))


def test_a_subtrees_private_key_is_followed_where_it_is_named_by_its_address():
    keys = {"turns": {"type": "int"}, "foe": {"type": "actor"}}
    owl = {"tree": "owl", "keys": {"look/turns": 3}, "sight": {"writes": {"target": "look/foe"}}}
    project = open_project("blank").edited(
        {
            "trees/look.json": {"keys": keys, "root": node("Wait", seconds=1)},
            "trees/owl.json": {"root": {"type": "RunSubtree", "id": "look", "params": {"tree": "look"}}},
            "archetypes/owl.json": owl,
        }
    )
    assert errors(project) == []
    for old, new in (("turns", "glances"), ("foe", "prey")):
        project = project.edited(rename_key(project, "trees/look.json", old, new))
    assert errors(project) == []
    assert project.documents["archetypes/owl.json"]["keys"] == {"look/glances": 3}
    assert project.documents["archetypes/owl.json"]["sight"]["writes"] == {"target": "look/prey"}
