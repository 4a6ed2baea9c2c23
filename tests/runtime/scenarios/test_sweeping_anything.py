"""Any number of any asset or setting can be swept."""

import pytest

from runtime import open_project
from runtime.scenarios.knobs import knobs_of
from runtime.scenarios.sweeps import Sweep, swept
from tests.support.queries import ask, query
from tests.support.scenarios import all_results, expect, fact, finished
from tests.support.searches import guard, searched
from tests.support.things import thing
from tests.support.worlds import once, room

NEAR, FAR = ({"type": "distance", "to": {"key": "last_seen"}, "prefer": way} for way in ("less", "more"))
PICKS_NEAR = expect("eventually", fact("key", "a0", key="goal", test="==", value=[10.5, 5.5]))
PROJECT = searched(
    [guard((7.5, 5.5)) | {"keys": {"last_seen": [15.5, 5.5]}, "speed": 2}],
    once(ask()),
    [thing("pew", (2.5, 2.5))],
    room(),
    {
        "queries/spot.json": query({"type": "ring", "radius": 3, "count": 4}, NEAR, FAR),
        "things/pew.json": {"extends": "bench", "keys": {"wear": {"type": "int", "default": 1}}},
        "blackboards/all.json": {"keys": {"nerve": {"type": "float"}}},
        "tables/prices.csv": {"delimiter": ";", "rows": [["name", "cost"], ["ale", "1,5"], ["ale", "2"]]},
        "scenarios/it.json": {"format": 1, "level": "here", "seconds": 0.1, "expect": [PICKS_NEAR]},
    },
    daylight={},
)


@pytest.mark.parametrize(
    "name",
    [
        "queries/spot:generator.radius",
        "queries/spot:tests.1.max",
        "queries/search:tests.apart.curve.1.0",
        "things/pew:uses.sit.slots.1.facing",
        "things/pew:keys.wear.default",
        "levels/here:daylight.night_sight",
        "levels/here:agents.a0.speed",
        "blackboards/all:keys.nerve",
        "tables/prices:ale 2.cost",
        "scenarios/it:seconds",
    ],
)
def test_a_sweep_changes_that_number_and_no_other(name):
    before, after = (
        {own: one.value for own, one in knobs_of(project).items()}
        for project in (PROJECT, swept(PROJECT, name, 0.75))
    )
    assert after == before | {name: 0.75} != before


def test_sweeping_a_weight_changes_what_the_query_picks():
    series = finished(PROJECT, sweep=Sweep("queries/spot:tests.1.weight", (0.5, 2.0)))
    assert [one.verdict for one in all_results(series)] == ["passed", "failed"]


def test_the_settings_of_a_rule_can_be_swept(starter):
    (starter / "nodes").mkdir()
    rule = 'from behaviours import param\nfrom runtime import Rule\nclass Curfew(Rule):\n    "Ends the day."\n    hour: float = param(9.0, doc="When.")\n'
    (starter / "nodes/curfew.py").write_text(rule)
    project = open_project(starter, trust=True)
    project = project.edited({"project.json": project.documents["project.json"] | {"curfew": {}}})
    assert swept(project, "project:curfew.hour", 11.0).documents["project.json"]["curfew"] == {"hour": 11}
