"""An install from which the RPG's folder has been deleted."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from runtime import World, open_project
from tests.support.extending import edit

ROOT = Path(__file__).parents[3]
SCRIPT = """
import json, sys
from behaviours import BadInput
from levels.examples import example_names
from runtime import World, open_project
from runtime.scenarios.lint import check_with_scenarios

found = {name: list(map(str, check_with_scenarios(open_project(name)))) for name in example_names()}
try:
    World(open_project(sys.argv[1]))
except BadInput as error:
    print(json.dumps({"problems": found, "refusal": str(error)}))
"""
MISSING = 'project.json: rpg: the project uses the feature "rpg", which this install of Skulk does not have'


@pytest.fixture(scope="module")
def without_rpg(tmp_path_factory):
    install = tmp_path_factory.mktemp("install")
    for package in ("behaviours", "levels", "runtime"):
        shutil.copytree(ROOT / package, install / package, ignore=shutil.ignore_patterns("rpg"))
    game = shutil.copytree(ROOT / "levels/examples/blank", install / "game")
    edit(game, "project.json", rpg={})
    environment = os.environ | {"PYTHONPATH": str(install)}
    command = [sys.executable, "-c", SCRIPT, str(game)]
    return json.loads(subprocess.check_output(command, cwd=install, env=environment))


def test_only_the_dungeon_has_problems_and_the_first_names_the_missing_feature(without_rpg):
    problems = {name: found for name, found in without_rpg["problems"].items() if found}
    assert list(problems) == ["dungeon"] and problems["dungeon"][0].startswith(MISSING)


def test_a_game_that_only_switches_it_on_does_not_run_without_its_rules(without_rpg):
    assert without_rpg["refusal"].startswith(MISSING)


def test_a_users_own_field_in_the_settings_is_not_taken_for_a_feature(starter):
    edit(starter, "project.json", notes={"by": "Ann"})
    assert World(open_project(starter)).agents
