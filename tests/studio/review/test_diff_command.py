import json
import shutil

import pytest
from markdown_it import MarkdownIt

from behaviours.assets.files import read_document
from runtime import open_project
from runtime.names.key_renaming import rename_key
from runtime.scenarios.running import world_of
from runtime.scenarios.staging import stage_of
from studio.documents.changes import with_value
from studio.review.reports import code
from tests.support.repositories import commit, git, start_repository, write_files
from tests.support.scenarios import GUARD, expect, fact, folder_with, runs, scenario
from tests.support.trees import node, tree

TREE = "trees/guard.json"
ABORT = ("root", "children", 0, "decorators", 0, "params", "abort")
LIVES = expect("never", fact("dead"))
ODD = "<b>@ada</b> `x` | a\\|b [c](d) *e* #1\n# f"


def set_field(folder, file, place, value):
    write_files(folder, {file: with_value(read_document(folder / file, file), place, value)})


@pytest.fixture
def game(tmp_path, monkeypatch):
    """The current folder, which is a project in a subfolder of a repository."""
    chases = scenario(expect("eventually", runs("chase")), seconds=2.5)
    folder = folder_with(
        tmp_path / "repo", chases=chases, alone=scenario(LIVES, agents=[GUARD], inputs=[], seconds=1)
    )
    start_repository(folder.parent)
    monkeypatch.chdir(folder)
    return folder


def test_by_default_the_working_folder_is_compared_with_the_last_commit(skulk, game, monkeypatch):
    short = git(game, "rev-parse", "--short", "HEAD")
    (game / TREE).write_text(json.dumps(json.loads((game / TREE).read_text()), indent=7), newline="\r\n")
    assert skulk("diff") == (0, f"No changes from HEAD ({short}) to the working folder\n", "")
    set_field(game, TREE, ABORT, "self")
    write_files(game, {"nodes/own.py": "raise SystemExit", ".gitignore": "build", "build/a.png": b"a"})
    monkeypatch.chdir(game / "trees")
    assert skulk("diff") == (
        1,
        "nodes/own.py\n  + added Python\n\ntrees/guard.json\n  ~ Chase: abort mode both → self\n\n"
        f"2 changes in 2 files from HEAD ({short}) to the working folder\n",
        "",
    )


def test_revisions_ranges_and_folders_can_be_compared(skulk, game, tmp_path, monkeypatch):
    def changes(*arguments):
        return [one["text"] for one in json.loads(skulk("diff", "--json", *arguments)[1])["changes"]]

    copy = shutil.copytree(game, tmp_path / "copy")
    git(game, "checkout", "-qb", "topic")
    set_field(game, TREE, ABORT, "self")
    commit(game)
    git(game, "checkout", "-q", "main")
    write_files(game, {"trees/spin.json": None})
    commit(game)
    abort = "Chase: abort mode both → self"
    assert changes("main", "topic") == changes("main..topic") == [abort, "added tree"]
    assert changes("main...topic") == [abort]
    monkeypatch.chdir(tmp_path)
    assert changes(copy, game) == changes("HEAD~1", "--project", game) == ["removed tree"]
    assert changes(game) == []


def test_json_has_the_place_and_both_values(skulk, game):
    set_field(game, TREE, ABORT, "self")
    [change] = json.loads(skulk("diff", "--json")[1])["changes"]
    assert change == {
        "file": TREE,
        "kind": "changed",
        "text": "Chase: abort mode both → self",
        "place": list(ABORT[:-2]),
        "node": "sees",
        "before": "both",
        "after": "self",
    }


def test_trouble_gives_2_and_says_what_it_is(skulk, game, tmp_path):
    assert skulk("diff", "nope")[::2] == (2, f'error: {game}: git knows no revision "nope"\n')
    assert "no such folder" in skulk("diff", "../nowhere", ".")[2]
    assert "--project" in skulk("diff", "HEAD", "HEAD", "--project", game.parent)[2]
    assert skulk("diff", "--seeds", 2)[0] == 2
    write_files(game, {TREE: "{"})
    status, said, _ = skulk("diff")
    assert status == 2
    assert "cannot be read, so it is not compared: line 1, column 2" in said


def rendered(text):
    return MarkdownIt().enable("table").render(text)


def test_users_text_stays_text_in_markdown(skulk, game):
    set_field(game, TREE, ("root", "name"), ODD)
    page = rendered(skulk("diff", "--markdown")[1])
    assert (
        "<li><code>&lt;b&gt;@ada&lt;/b&gt; `x` | a\\|b [c](d) *e* #1\\n# f: renamed from Guard</code></li>"
        in page
    )
    cells = rendered(f"| a | b |\n| - | - |\n| {code(ODD, in_table=True)} | last |")
    assert cells.count("<code>") == 1
    assert "</code></td>\n<td>last</td>" in cells


def test_behaviour_says_which_result_moved_and_where_the_run_first_differs(skulk, game):
    before = stage_of(open_project(game), "chases")
    set_field(game, "archetypes/guard.json", ("sight", "range"), 1)
    status, said, _ = skulk("diff", "--behaviour", "--seeds", 2)
    assert status == 1
    assert "Behaviour differs in 1 of 2 scenarios" in said
    assert "| `chases` | 2 of 2 pass" in said
    assert "**0 of 2 pass**" in said
    assert "**Now fails:** expected `eventually: guard runs Chase`" in said
    alone, chases = json.loads(skulk("diff", "--behaviour", "--json")[1])["scenarios"]
    assert (alone["runs"][0]["result_moved"], alone["runs"][0]["first_difference"]) == (False, None)
    found = chases["runs"][0]["first_difference"]
    world = world_of(before, 0)
    while "guard" not in world.agents or world.agents["guard"].keys["target"] is None:
        world.step()
    assert (found["frame"], found["agent"]) == (world.frame - 1, "guard")
    assert found["before"] != found["after"]
    assert f"Before: `{found['before']}`" in said


def test_a_rename_or_a_new_seed_in_the_file_is_no_change_of_behaviour(skulk, game):
    write_files(game, rename_key(open_project(game), "blackboards/watchful.json", "target", "foe"))
    set_field(game, "scenarios/chases.json", ("seed",), 9)
    git(game, "mv", "scenarios/chases.json", "scenarios/hunts.json")
    status, said, _ = skulk("diff", "--behaviour", "--json")
    assert status == 0
    assert [(one["name"], one["runs"][0]["seed"]) for one in json.loads(said)["scenarios"]] == [
        ("alone", 0),
        ("hunts", 9),
    ]


def test_a_faster_walk_differs_in_place_though_no_event_does(skulk, game):
    set_field(game, "archetypes/guard.json", ("speed",), 0.5)
    said = skulk("diff", "--behaviour", "--scenario", "chases")[1]
    assert "`guard`, `its place`" in said
    assert "the same results by another course" in said


def test_a_scenario_that_can_no_longer_run_gives_2_and_one_that_is_new_gives_1(skulk, game):
    write_files(game, {"scenarios/new.json": scenario(LIVES, seconds=0.1, inputs=[])})
    status, said, _ = skulk("diff", "--behaviour", "--scenario", "new")
    assert (status, "| `new` | does not exist | passes" in said) == (1, True)
    write_files(game, {TREE: None})
    status, said, _ = skulk("diff", "--behaviour", "--scenario", "alone")
    assert (status, "| `alone` | passes | **cannot be run** |" in said) == (2, True)


NODE = """
import sys
from pathlib import Path
from py_trees.common import Status
from behaviours import Task
sys.path.insert(0, str(Path(__file__).parents[1] / "lib"))
import verdicts
Path({mark!r}).touch()

class Decide(Task):
    "Does as the library says."
    def update(self):
        return Status.SUCCESS if verdicts.GOOD else Status.FAILURE
"""


def test_python_runs_only_if_trusted_and_each_revision_runs_its_own(skulk, game, tmp_path):
    mark = tmp_path / "ran"
    files = {"nodes/own.py": NODE.format(mark=str(mark)), "lib/verdicts.py": "GOOD = True"}
    own = tree(node("Decide", id="decide"), {}, blackboard="guard")
    write_files(game, files | {TREE: own})
    set_field(game, "project.json", ("include",), ["lib"])
    commit(game)
    write_files(game, {"lib/verdicts.py": "GOOD = False"})
    status, _, warned = skulk("diff", "--behaviour", "--scenario", "alone")
    assert (status, "--trust" in warned, mark.exists()) == (2, True, False)
    status, said, _ = skulk("diff", "--behaviour", "--scenario", "alone", "--trust")
    assert status == 1, said
    assert "Before: `Decide succeeds`" in said
    assert "After: `Decide fails" in said
