"""Scoring by a list, by concealment and by an expression."""

import pytest

from runtime import World
from runtime.features.queries.findings import Findings
from runtime.lint.checking import check_project
from runtime.names.finding import texts_naming
from runtime.names.key_renaming import rename_key
from tests.support.queries import ask, asking, query
from tests.support.trees import key, tree
from tests.support.worlds import KEYS, once, room

RING = {"type": "ring", "radius": 3, "count": 4}  # East, south, west and north of (7.5, 5.5).
LISTS = {"been": {"type": "list", "of": "point"}, "who": {"type": "list", "of": "actor"}}


def asked(document, *others, into="goal", tiles=None, **keys):
    main = {"trees/main.json": tree(once(ask(into)), KEYS | LISTS)}
    return asking(document, {"at": [7.5, 5.5], "keys": keys}, *others, tiles=tiles or room(), extra=main)


def findings(project):
    world = World(project)
    world.step()
    return Findings.unpacked(next(one for one in world.events("a0") if one.kind == "query").detail)


def expression(source, **more):
    return {"type": "expression", "expression": source, **more}


def test_distance_to_a_list_is_to_the_nearest_of_all_its_points_or_actors():
    def away(name):
        return query(RING, {"type": "distance", "to": key(name), "prefer": "more"})

    been = [[7.5, 5.5]] * 40 + [[10.5, 5.5], [7.5, 8.5], [7.5, 2.5]]
    assert findings(asked(away("been"), been=been)).values.tolist() == [[0, 0, 3, 0]]
    assert findings(asked(away("who"), {"at": [10.5, 5.5], "tree": None}, who=["a1"])).winner == 2
    assert findings(asked(away("been"))).kept.all()


def test_walls_and_bushes_conceal_from_a_context_and_in_general():
    tiles = room()
    tiles[5] = "#....%......#......#"

    def values(**fields):
        document = query(RING, {"type": "concealment", **fields})
        return (
            findings(asked(document, tiles=tiles, last_seen=[8.5, 5.5], goal=[15.5, 5.5])).values[0].tolist()
        )

    assert values(**{"from": key("last_seen")}) == [0, 0, 1, 0]
    assert values(**{"from": key("last_seen"), "crouching": False}) == [0, 0, 0, 0]
    assert values(**{"from": key("goal"), "crouching": False}) == [1, 0, 1, 0]
    east, south, west, _ = values(radius=1.9)
    assert south == 0 and 0 < east < west < 1


def test_an_expression_scores_and_filters_points_by_the_agents_keys():
    found = findings(asked(query(RING, expression("x - x(candidate)", purpose="both", min=-2)), x=7.5))
    assert found.values.tolist() == [[-3, 0, 3, 0]] and found.kept.tolist() == [False, True, True, True]
    assert "x - x(candidate) 1.00" in found.verdict() and found.winner == 2


def test_an_expression_gets_entities_as_actors_and_none_never_passes():
    others = [
        {"at": [x, 5.5], "health": health, "tree": None} for x, health in ((8.5, 90), (9.5, 30), (10.5, 5))
    ]
    test = expression("health(candidate) > 10 ? health(candidate) : none", purpose="both", prefer="less")
    found = findings(asked(query("entities", test), *others, into="target"))
    assert (found.ids[found.winner], found.value_words(0, 2)) == ("a2", "none")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x(candidate) +", "column 15"),
        ("distance(candidate, gaol)", 'unknown key "gaol"'),
        ("health(candidate)", "expected an actor"),
        ("x", "tells no point from another"),
    ],
)
def test_lint_places_a_fault_in_the_expression(source, words):
    problems = check_project(asked(query(RING, expression(source))))
    assert any(words in one.message and one.place == ("tests", 0, "expression") for one in problems)


def test_renames_reach_into_an_expression():
    project = asked(query(RING, expression("in_zone(candidate, 'yard') ? x : x(candidate)"), expression("x")))
    tests = rename_key(project, "trees/main.json", "x", "far")["queries/spot.json"]["tests"]
    assert [one["expression"] for one in tests] == ["in_zone(candidate, 'yard') ? far : x(candidate)", "far"]
    assert [one.file for one in texts_naming(project, "zones", "yard")] == ["queries/spot.json"]
