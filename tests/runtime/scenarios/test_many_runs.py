import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest

from behaviours.assets.problems import BadInput
from runtime import open_project
from runtime.scenarios import reports
from runtime.scenarios.knobs import knobs_of
from runtime.scenarios.series import Rate, Series
from runtime.scenarios.sweeps import Sweep, parse_sweep, swept
from tests.support.scenarios import (
    FILE,
    GUARD,
    SCOUT,
    STEPS_OUT,
    VANISHES,
    expect,
    fact,
    finished,
    practice,
    project_with,
    runs,
    scenario,
)
from tests.support.trees import node, tree
from tests.support.worlds import room

SAFE, CHASES = expect("never", fact("dead")), expect("eventually", runs("chase"))
RANGE = "archetypes/guard:sight.range"


@pytest.mark.parametrize(
    ("count", "of", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_the_interval_is_wilsons(count, of, interval):
    assert Rate(count, of).interval == pytest.approx(interval, abs=1e-4)


def test_a_rate_is_never_rounded_to_all_or_none():
    assert [str(Rate(count, 1000))[:4] for count in (1, 999, 1000)] == ["1% (", "99% ", "100%"]


def test_a_sweep_finds_the_range_from_which_a_guard_sees():
    series = finished(project_with(scenario(CHASES)), seeds=2, sweep=parse_sweep(f"{RANGE}=2:8:2"))
    assert {group.value: tuple(group.passed) for group in series.groups.values()} == {
        2: (0, 2),
        4: (0, 2),
        6: (2, 2),
        8: (2, 2),
    }
    assert [len(group.detections) for group in series.groups.values()] == [0, 0, 2, 2]
    assert len({result.state_hash for result in series.groups["it", 6].results}) == 2


@pytest.mark.parametrize(
    "name",
    [
        "archetypes/lookout:speed",
        "archetypes/lookout:sight.interval",
        "trees/guard:rest.seconds",
        "blackboards/guard:keys.patience",
    ],
)
def test_numbers_of_each_kind_can_be_swept(name):
    assert knobs_of(swept(practice(), name, 7.0))[name].value == 7 != knobs_of(practice())[name].value


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("6:14:2", "expected NAME="),
        (f"{RANGE}=6:14", "FROM:TO:STEP"),
        (f"{RANGE}=nan", "FROM:TO:STEP"),
        (f"{RANGE}=6:14:0", "a step above 0"),
        (f"{RANGE}=0:1e300:1e-300", "limit of 200 values"),
        ("archetypes/guard:sight.rang=1", f'did you mean "{RANGE}"'),
    ],
)
def test_a_bad_sweep_is_refused(text, said):
    with pytest.raises(BadInput, match=said):
        Series(project_with(scenario(SAFE)), sweep=parse_sweep(text))


def test_a_value_out_of_range_and_too_many_runs_are_refused_before_any_run():
    project = project_with(scenario(SAFE))
    assert "sight.range" in str(Series(project, sweep=Sweep(RANGE, (-1.0, 5.0))).broken["it"][0])
    with pytest.raises(BadInput, match="limit of 1,000,000"):
        Series(project, seeds=10**12)


def heat_of(document, **files):
    return finished(project_with(document, **files), seeds=2, maps=True).groups["it", None].heat


def tiles(grid):
    return {(column, row): grid[row, column] for row, column in np.argwhere(grid).tolist()}


def test_the_maps_show_where_agents_went_were_spotted_and_died():
    heat = heat_of(
        scenario(SAFE, inputs=[STEPS_OUT, VANISHES, {"time": 2.5, "type": "Kill", "agent": "scout"}])
    )
    assert tiles(heat.mean("spotted")) == {(7, 4): 1} and tiles(heat.mean("died")) == {(19, 1): 1}
    assert heat.mean("went")[4, 19] == 1 and heat.mean("went").sum() == pytest.approx(3 + 2.5)
    assert not heat.mean("stuck").any()


def test_the_map_shows_where_an_agent_got_stuck():
    walker = {"id": "guard", "tree": "walk", "at": [2.5, 4.5], "speed": 0.01}
    walk = {"trees/walk.json": tree(node("MoveTo", goal=[15, 4.5]), {})}
    assert tiles(heat_of(scenario(SAFE, agents=[walker], inputs=[], seconds=8), **walk).mean("stuck")) == {
        (2, 4): 1
    }


def test_the_unwatched_map_shows_the_holes_in_a_watch():
    inputs = [
        {"type": "SetTiles", "tiles": [[12, 4, "#"]]},
        {"time": 1, "type": "Aim", "agent": "guard", "degrees": 180},
    ]
    guard = GUARD | {"at": [10.5, 4.5], "turn_rate": 100_000}
    waits = heat_of(scenario(SAFE, agents=[guard, SCOUT | {"sight": {}, "facing": 180}], inputs=inputs)).mean(
        "unwatched"
    )
    ahead, behind, past_the_wall, aside, seen_by_the_player = (
        waits[row, column] for column, row in ((11, 4), (8, 4), (14, 4), (10, 1), (18, 4))
    )
    assert (ahead, behind) == pytest.approx((2, 1), abs=0.11)
    assert past_the_wall == aside == seen_by_the_player == 3


def test_the_unwatched_map_counts_a_tile_that_is_too_dark_to_see_as_unwatched():
    guards = [GUARD | {"at": [10.5, y], "sight": {"half_angle": 5}} for y in (2.5, 5.5)]
    guards[1] |= {"id": "cat", "sees_in_dark": 1}
    level = {"format": 1, "tiles": room(22, 8), "agents": [*guards, SCOUT], "lighting": {"ambient": 0}}
    files = {"levels/dark.json": level}
    waits = heat_of(scenario(SAFE, level="dark", seconds=3), **files).mean("unwatched")
    assert waits[2, 11] < 0.2 and waits[2, 16] == 3 and waits[5, 16] < 0.2


def test_reports_keep_names_as_text():
    agent = "@a;=1\x1b<&"
    document = scenario(
        expect("eventually", fact("dead", agent)), agents=[GUARD | {"id": agent}], inputs=[], seconds=0.2
    )
    names = ["+1", "-2", "=cmd()", "@x"]
    project = practice().edited({f"scenarios/{name}.json": document for name in names} | {FILE: scenario()})
    series = finished(project, maps=True)
    rows = list(csv.DictReader(io.StringIO(reports.runs_csv(series).decode("utf-8-sig"))))
    assert [row["scenario"] for row in rows] == [*(f"'{name}" for name in names), "it"]
    assert rows[0]["expected"] == "eventually: @a;'=1\\x1b<& is dead" and rows[0]["failed_at"] == "0.183"
    assert rows[-1]["result"] == "error"
    assert reports.maps_csv(series).decode().splitlines()[1].startswith("'+1,,1,1,")
    root = ElementTree.fromstring(reports.junit_xml(series))
    assert [root.get(count) for count in ("tests", "failures", "errors")] == ["5", "4", "1"]
    assert "@a;=1\\x1b<& is dead" in root.find("testsuite/testcase/failure").text


def test_a_weapon_in_a_table_can_be_swept():
    project = swept(open_project("arena"), "abilities/bit_gun:range", 1.125)
    assert project.library.document("abilities", "bit_gun")["range"] == 1.125


def test_a_match_has_its_own_outcomes_and_fighters_and_no_maps():
    later = expect("never", fact("dead", "bot 2 r3"))
    kills = [{"time": 0.1, "type": "Kill", "agent": f"bot {number}"} for number in range(2, 6)]
    won = scenario(
        expect("eventually", {"type": "outcome", "outcome": "won by bot 1"}),
        level="arena",
        seconds=0.2,
        inputs=kills,
    )
    arena = open_project("arena")
    level = arena.documents["levels/arena.json"]
    short = {"levels/arena.json": level | {"match": level["match"] | {"rounds": 1}}}
    group = finished(arena.edited({FILE: won, **short}), names=["it"], maps=True).groups["it", None]
    assert (group.passed, group.won, group.heat) == ((1, 1), (1, 1), None)
    assert not Series(arena.edited({FILE: scenario(later, level="arena")}), ["it"]).broken
    changed = scenario(later, level="arena", agents=[{"id": "bot 1", "speed": 1}])
    assert "placed by a generator or a match" in str(
        Series(arena.edited({FILE: changed}), ["it"]).broken["it"][0]
    )
