"""What many assets share is worked out once, and what is kept through an edit is never stale."""

import random

from behaviours.assets.problems import Report
from behaviours.keys import declarations
from behaviours.projects.specs import BaseSpecBuilder
from runtime import open_project
from runtime.lint.checking import check_project
from runtime.names import finding
from runtime.names.asset_renaming import follow_name
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.loading import load_level
from runtime.project.project import Project
from studio.documents.changes import with_value
from tests.support.trees import node

LEVEL, GUARD, TREE = "levels/practice.json", "archetypes/guard.json", "trees/guard.json"


def changed(project, file, place, value):
    return project.edited({file: with_value(project.documents.get(file, {}), place, value)})


def calls_of(monkeypatch, owner, name):
    calls, function = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or function(*given))
    return calls


def test_a_blackboard_is_read_once_for_all_the_subtrees_that_share_it(monkeypatch):
    files = {f"trees/t{n}.json": {"blackboard": "shared", "root": node("Wait", seconds=1)} for n in range(20)}
    uses = [node("RunSubtree", tree=f"t{n}") for n in range(20)]
    files["trees/main.json"] = {"blackboard": "shared", "root": node("Sequence", *uses)}
    files["blackboards/shared.json"] = {"keys": {f"k{n}": {"type": "int"} for n in range(30)}}
    keys_read = calls_of(monkeypatch, declarations, "_key_spec")
    assert Project(files).plan("main", Report()) and len(keys_read) == 30


def test_an_edit_works_out_again_only_the_agents_and_names_that_it_bears_on(monkeypatch):
    project = open_project("practice")
    before = load_level(project, "practice", Report()).specs
    finding.names_in(project)
    combined, searched = (
        calls_of(monkeypatch, BaseSpecBuilder, "combine"),
        calls_of(monkeypatch, finding, "_found_in"),
    )
    moved = changed(project, LEVEL, ("agents", 0, "facing"), 45)
    assert load_level(moved, "practice", Report()).specs == before and not combined
    finding.names_in(moved)
    assert [file for file, _ in searched] == [LEVEL]

    after = load_level(changed(moved, TREE, ("root", "name"), "Other"), "practice", Report()).specs
    assert after["north"].plan.root.name == "Other" and after["scout"] is before["scout"]


def test_after_any_edits_a_project_is_as_it_would_be_if_it_were_opened_afresh():
    edits = [
        (GUARD, ("speed",), (1, 3, "fast")),
        (GUARD, ("colur",), ("red",)),
        (GUARD, ("abilities",), ([], ["poke"])),
        (GUARD, ("keys",), ({}, {"target": "scout"}, {"target": "nobody"}, {"mood": "spin"})),
        ("abilities/poke.json", ("damage",), (1, 2, "much")),
        (LEVEL, ("agents", 3, "id"), ("scout", "spy")),
        (LEVEL, ("agents", 0, "sight"), ({"range": 3}, {"rnage": 3})),
        (TREE, ("root", "name"), ("One", 2)),
        ("trees/spin.json", ("blackboard",), (None, "guard", "none")),
        ("blackboards/guard.json", ("keys", "mood"), ({"type": "asset"}, {"type": "int"})),
        ("blackboards/watchful.json", ("keys", "target", "type"), ("actor", "int")),
    ]

    def facts(project):
        loaded = load_level(project, "practice", report := Report())
        specs = loaded and {own: (one.archetype, one.keys, one.assets) for own, one in loaded.specs.items()}
        return specs, report.problems, check_project(project), finding.names_in(project)

    for seed in range(3):
        dice, start = random.Random(seed), open_project("practice")
        for _ in range(12):
            file, place, values = dice.choice(edits)
            kept = facts(project := changed(start, file, place, dice.choice(values)))
            finding._READINGS.clear()
            assert kept == facts(Project(project.documents))
            start = project if kept[0] else start


def test_a_rename_copies_only_what_it_changes():
    project = open_project("practice")
    old, new = project.documents[LEVEL], follow_name(project, "archetypes", "scout", "spy")[LEVEL]
    assert (old["agents"][3]["archetype"], new["agents"][3]["archetype"]) == ("scout", "spy")
    assert new["tiles"] is old["tiles"] and new["agents"][0] is old["agents"][0]


def test_all_files_of_a_kind_have_one_struct_since_what_follows_from_it_is_kept_by_its_class():
    project = open_project("practice")
    assert all(kind.struct(project) is kind.struct(project) for kind in ASSET_KINDS.values() if kind.struct)
