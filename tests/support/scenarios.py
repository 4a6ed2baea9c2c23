"""Short ways to write a scenario for `practice`, and to run it."""

import json
import shutil
from functools import cache

from levels import examples
from runtime import open_project
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series

FILE = "scenarios/it.json"
GUARD = {"id": "guard", "archetype": "guard", "at": [2.5, 4.5]}
SCOUT = {"id": "scout", "archetype": "scout", "at": [19.5, 4.5]}
STEPS_OUT = {"time": 1, "type": "Teleport", "agent": "scout", "point": [7.5, 4.5]}
VANISHES = {"time": 2, "type": "Teleport", "agent": "scout", "point": [19.5, 1.5]}


@cache
def practice():
    return open_project("practice")


def runs(node, tree="guard", agent="guard", **more):
    return {"type": "node", "agent": agent, "tree": tree, "node": node, **more}


def fact(type_, agent="guard", **fields):
    return {"type": type_, "agent": agent, **fields}


def expect(when, *facts, **more):
    return {"when": when, **more, "that": list(facts)}


def scenario(*expectations, **fields):
    """By default a scout steps out in front of a guard at 1 s, and is gone again at 2 s."""
    usual = {"room": [20, 8], "seconds": 3, "agents": [GUARD, SCOUT], "inputs": [STEPS_OUT, VANISHES]}
    return {"format": 1, **({} if "level" in fields else usual), **fields, "expect": list(expectations)}


def project_with(document, **files):
    return practice().edited({FILE: document, **files})


def finished(project, **options):
    series = Series(project, **options)
    for result in run_here(series):
        series.add(result)
    return series


def all_results(series):
    return [result for group in series.groups.values() for result in group.results]


def result_of(*expectations, **fields):
    series = finished(project_with(scenario(*expectations, **fields)))
    assert series.broken == {}
    return all_results(series)[0]


def folder_with(tmp_path, **scenarios):
    folder = shutil.copytree(examples.FOLDER / "practice", tmp_path / "mon projét")
    (folder / "scenarios").mkdir()
    for name, document in scenarios.items():
        (folder / "scenarios" / f"{name}.json").write_text(json.dumps(document))
    return folder
