"""What is said of a query that is wrong, and what follows a rename."""

import random

import pytest

from runtime import World
from runtime.features.queries.document import generator_types, point_test_types
from runtime.lint.checking import check_project
from runtime.names.key_renaming import rename_key
from runtime.names.references import key_mentions
from runtime.project.schemas import schema_of
from tests.support.damage import damaged
from tests.support.queries import ask, asking, query, take_cover
from tests.support.trees import key
from tests.support.worlds import once

FAR = {"type": "distance"}


@pytest.mark.parametrize(
    ("document", "severity", "expected"),
    [
        ({"tests": []}, "error", 'the field "generator" is missing'),
        (query("rign"), "error", 'generator.type: unknown generator "rign"; did you mean "ring"?'),
        (query("ring", {}), "error", 'tests[0]: the field "type" is missing'),
        (query("ring", FAR | {"to": "goal"}), "error", '(for a key, write {"key": "goal"})'),
        (query("ring", FAR | {"to": None}), "error", "tests[0].to: expected"),
        (query("ring", FAR | {"max": "far"}), "error", "tests[0].max: expected a number"),
        (query("ring", FAR | {"max": float("nan")}), "error", "tests[0].max: expected a number"),
        (query("ring", FAR | {"min": 5, "max": 2}), "error", "tests[0].min: 5 is above the max of 2"),
        (query("ring", FAR | {"curve": [[1, 0], [0, 1]]}), "error", "tests[0].curve: each point's input"),
        (query("ring", *[FAR] * 33), "error", "tests: there are 33, past the limit of 32"),
        (query({"type": "grid", "radius": 256, "spacing": 0.1}), "error", "past the limit of 10,000"),
        (query({"type": "donut", "inner": 7}), "error", "generator.inner: 7 m must be less than the radius"),
        (query("ring", FAR | {"to": key("gaol")}), "error", 'trees/main.json runs it: unknown key "gaol"'),
        (query("ring", FAR | {"to": key("x")}), "error", 'a point or actor key, but "x" is of type float'),
        (query("ring", FAR | {"wieght": 2}), "warning", 'unknown field "wieght"; did you mean "weight"?'),
        (query("ring"), "warning", "pick: with no tests every point is the best"),
        (query("ring", FAR | {"purpose": "filter"}), "warning", "has no min or max, so it does nothing"),
        (query("ring", FAR | {"curve": [[0, 0], [9, 1]]}), "warning", "the scale runs only from 0 to 1"),
        (query("ring", {"type": "unclaimed"}), "warning", 'no tree has a team Claim of the group "cover"'),
    ],
)
def test_a_mistake_is_named_with_its_place(document, severity, expected):
    (problem,) = [one for one in check_project(asking(document)) if one.file == "queries/spot.json"]
    assert expected in str(problem) and problem.severity == severity


def test_a_damaged_query_is_refused_or_runs():
    for seed in range(300):
        project = asking(damaged(take_cover(), random.Random(seed)))
        if not any(problem.severity == "error" for problem in check_project(project)):
            World(project).step()


def test_a_good_query_has_no_problems_but_cannot_fill_an_actor_key_with_a_point():
    assert check_project(asking(take_cover())) == []
    (problem,) = check_project(asking(take_cover(), root=once(ask("target"))))
    assert problem.message == 'the query spot gives points, but "target" is of type actor'


def test_a_key_that_a_query_reads_and_nothing_writes_is_pointed_out():
    (problem,) = check_project(asking(take_cover("target")))
    assert problem.message == "it reads target, which nothing writes and which has no default"


def test_renaming_a_key_reaches_the_queries_that_its_trees_run():
    project = asking(take_cover(), extra={"queries/other.json": take_cover()})
    changes = rename_key(project, "trees/main.json", "last_seen", "danger")
    assert changes["queries/spot.json"] == take_cover("danger") and "queries/other.json" not in changes
    uses = [(one.file, one.place) for one in key_mentions(project, "trees/main.json", "last_seen")]
    assert ("queries/spot.json", ("tests", 1, "to")) in uses


def test_the_schema_has_every_generator_and_test():
    types = {*generator_types().values(), *point_test_types().values()}
    assert {kind.__name__ for kind in types} <= schema_of("query")["$defs"].keys()
