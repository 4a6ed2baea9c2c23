"""The headless commands."""

import json
import subprocess
import sys

import pytest

from tests.behaviours.test_conformance import CASES
from tests.support.trees import key, node, stub, tree
from tests.support.worlds import STARTER


def test_run_prints_one_object_with_the_promised_fields(skulk):
    status, out, err = skulk("run", STARTER, "--json", "--seconds", "10")
    result = json.loads(out)
    assert (status, err, result["frames"], result["outcome"]) == (0, "", 600, None)
    assert int(result["state_hash"], 16)
    assert 0 < result["step_ms"]["median"] <= result["step_ms"]["p99"]
    north = result["agents"]["north"]
    assert (north["health"], north["keys"]["patience"], len(north["at"])) == (100, 2, 2)
    assert 10 < north["walked"] <= 25


def test_run_tells_why_a_task_last_failed(skulk, starter):
    (starter / "levels/yard.json").write_text(
        (STARTER / "levels/yard.json").read_text().replace("21.5, 11.5", "0, 0")
    )
    assert (
        "cannot be reached"
        in json.loads(skulk("run", starter, "--json")[1])["agents"]["thief"]["last_failure"]
    )
    assert "thief" in skulk("run", starter)[1]


@pytest.mark.parametrize(
    "flags", [["--seconds", "-1"], ["--seconds", "nan"], ["--level", "yrad"], ["--seed", "x"]]
)
def test_run_refuses_bad_flags(skulk, flags):
    status, out, err = skulk("run", STARTER, *flags)
    assert (status, out) == (2, "")
    assert flags[0] in err or 'did you mean "yard"' in err


def test_trace_prints_the_trace_and_nothing_else(skulk, tmp_path):
    case = CASES[7]
    (tmp_path / "a tree.json").write_text(json.dumps(case["tree"]))
    flags = [word for setting in case["set"] for word in ("--set", setting)]
    assert skulk("trace", tmp_path / "a tree.json", "--frames", case["frames"], *flags) == (
        0,
        "\n".join([*case["trace"], ""]),
        "",
    )


def test_trace_finds_subtrees_beside_the_file_and_ignores_other_files(skulk, tmp_path):
    (tmp_path / "main.json").write_text(json.dumps(tree(node("RunSubtree", tree="sub"), colour="red")))
    (tmp_path / "sub.json").write_text(json.dumps(tree(node("Stub", name="in", seconds=key("x")))))
    (tmp_path / "junk.json").write_text("{")
    status, out, err = skulk("trace", tmp_path / "main.json", "--frames", 1, "--set", "0:x=-1")
    assert (status, out) == (0, "0 start in\n0 failure in\n")
    assert 'unknown field "colour"' in err
    assert "in fails: seconds comes from the key x, and -1 is negative" in err


def test_trace_runs_a_projects_tree_and_its_world_tasks_fail(skulk):
    status, out, err = skulk("trace", STARTER / "trees/sentry.json")
    assert (status, out, err) == (0, "", "frame 0: NextWaypoint fails: it needs a world to act on\n")


@pytest.mark.parametrize(
    "setting, cause",
    [
        ("a=true", "expected FRAME:KEY=JSON"),
        ("1:z=1", 'unknown key "z"'),
        ("1:a=yes", "is not JSON"),
        ("1:n=true", "whole"),
    ],
)
def test_trace_refuses_a_bad_setting(skulk, tmp_path, setting, cause):
    (tmp_path / "t.json").write_text(json.dumps(tree(stub("s"))))
    status, out, err = skulk("trace", tmp_path / "t.json", "--set", setting)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("flags", [[], ["--from", "practice"]])
def test_a_new_project_checks_clean_and_runs(skulk, tmp_path, flags):
    folder = tmp_path / "née" / "my game"
    assert skulk("new", folder, *flags)[0] == 0
    assert json.loads((folder / "project.json").read_text())["name"] == "my game"
    assert skulk("check", folder) == (0, "0 errors, 0 warnings\n", "")
    assert (
        max(agent["walked"] for agent in json.loads(skulk("run", folder, "--json")[1])["agents"].values()) > 5
    )


def test_new_never_overwrites(skulk, starter):
    status, _, err = skulk("new", starter)
    assert status == 2
    assert "not empty" in err
    assert (starter / "project.json").read_bytes() == (STARTER / "project.json").read_bytes()


def test_check_gives_0_for_warnings_1_for_errors_and_2_for_unreadable_files(skulk, starter):
    level = starter / "levels/yard.json"
    level.write_text(level.read_text().replace("[12.5, 6.5]", "[6.5, 4.5]"))
    status, out, _ = skulk("check", starter)
    assert status == 0
    assert "patrols.round.points[2]: the waypoint is in a wall tile" in out
    level.write_text(level.read_text().replace('"runner"', '"walker"'))
    assert skulk("check", starter)[0] == 1
    level.write_text("")
    assert skulk("check", starter)[0] == 2


def test_the_tree_schema_comes_from_the_declarations(skulk):
    nodes = json.loads(skulk("schema", "tree")[1])["$defs"]["children"]["oneOf"]
    (wait,) = (one["properties"]["params"] for one in nodes if one["properties"]["type"]["const"] == "Wait")
    assert wait["required"] == ["seconds"]
    assert {"type": "number", "minimum": 0} in wait["properties"]["seconds"]["anyOf"]
    assert "tiles" in json.loads(skulk("schema", "level")[1])["$defs"]["LevelFile"]["properties"]


@pytest.mark.parametrize(
    "arguments, unwanted",
    [
        (["run", "blank"], "PySide6"),
        (["trace", str(STARTER / "trees/errand.json")], "numba"),
        (["check", "courtyard"], "numba"),
        (["--help"], "py_trees"),
    ],
)
def test_a_headless_command_imports_no_more_than_it_needs(arguments, unwanted):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "studio", *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert "typer" in done.stderr
    assert unwanted not in done.stderr
