import copy

import pytest

from behaviours.assets.problems import Report
from behaviours.trees.document import walk
from levels.examples import example_names
from runtime import open_project
from runtime.project.loading import load_level
from runtime.scenarios.lint import check_with_scenarios
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series
from tests.support.scenarios import all_results, finished

GAMES = [name for name in example_names() if name not in ("blank", "crowd", "practice")]
# Each game's tree, a branch to remove, a condition whose abort mode to change, and one to invert.
BREAKS = {
    "arena": ("bot", "attack", "sees", "empty"),
    "courtyard": ("guard", "suspicious", "heard", "is_rock"),
    "duel": ("knight", "counter", "sees", "room"),
    "dungeon": ("monster", "flee", "sees", "afraid"),
    "manor": ("on_duty", "walk_abreast", "is_amiss", "has_partner"),
    "relics": ("drone", "pursue", "alarmed", "had_sight"),
}


def remove_branch(parts, own):
    holder = next(part for part in parts.values() if parts[own] in part.get("children", ()))
    holder["children"].remove(parts[own])


def change_abort_mode(parts, own):
    assert parts[own]["params"].pop("abort") != "none"


def invert_condition(parts, own):
    params = parts[own]["params"]
    if "test" in params:
        params["test"] = {"set": "unset", "==": "!="}[params["test"]]
    elif "condition" in params:
        params["condition"] = f"not ({params['condition']})"
    else:
        params["want"] = not params.get("want", True)


def without_what_has_gone(series):
    changes = {}
    for problem in (problem for problems in series.broken.values() for problem in reversed(problems)):
        expect = changes.setdefault(problem.file, copy.deepcopy(series.project.documents[problem.file]))[
            "expect"
        ]
        del expect[problem.place[1]]["that"][problem.place[3]]
        expect[:] = [one for one in expect if one["that"]]
    return series.project.edited(changes)


@pytest.mark.parametrize("game", GAMES)
def test_a_games_scenarios_pass_and_reach_nine_in_ten_of_its_enemies_nodes(game):
    project = open_project(game)
    series = finished(project)
    assert check_with_scenarios(project) == []
    assert [str(failure) for result in all_results(series) for failure in result.failures] == []
    assert series.passed == (len(series.names),) * 2
    loaded_levels = (load_level(project, level, Report()) for level in project.library.names("levels"))
    enemies = [
        spec
        for loaded in loaded_levels
        for spec in loaded.specs.values()
        if spec.plan and not spec.archetype.player
    ]
    trees = [tree for tree in series.coverage() if any(tree.file in spec.plan.sources for spec in enemies)]
    assert sum(tree.ran for tree in trees) >= 0.9 * sum(tree.nodes for tree in trees) > 0


@pytest.mark.parametrize(
    "game, name, seed",
    [
        ("dungeon", "coward", 12),  # It would choose to bite,
        ("dungeon", "lose_sight", 16),  # and so would this one.
        ("dungeon", "keeper", 7),  # A critical hit.
        ("dungeon", "keeper", 40),  # It fails to save against burning twice.
        ("arena", "better_weapon", 14),  # It starts with a gun in sight.
    ],
)
def test_a_scenario_does_not_depend_on_luck(game, name, seed):
    assert finished(open_project(game), names=[name], first_seed=seed).passed == (1, 1)


@pytest.mark.parametrize("way", range(3), ids=["branch removed", "abort mode changed", "condition inverted"])
@pytest.mark.parametrize("game", GAMES)
def test_breaking_a_games_tree_fails_its_scenarios(game, way):
    """By what the agents do, and not only because a scenario names a node that has gone."""
    project, (name, *ids) = open_project(game), BREAKS[game]
    tree = copy.deepcopy(project.documents[file := f"trees/{name}.json"])
    (remove_branch, change_abort_mode, invert_condition)[way](
        {part["id"]: part for _, part in walk(tree)}, ids[way]
    )
    series = Series(project.edited({file: tree}))
    if series.broken:
        series = Series(without_what_has_gone(series), names=list(series.broken))
    assert any(result.failures for result in run_here(series))


def test_a_typo_in_a_tree_is_one_error_and_not_one_for_each_mention_in_a_scenario():
    project, file = open_project("courtyard"), "trees/guard.json"
    tree = project.documents[file]
    broken = project.edited({file: tree | {"root": tree["root"] | {"type": "Selecter"}}})
    assert [one.file for one in check_with_scenarios(broken) if one.severity == "error"] == [file]


@pytest.mark.parametrize("name", ["no_dithering", "no_endless_jam"])
def test_the_crowds_scenarios_pass(name):
    (result,) = all_results(finished(open_project("crowd"), names=[name]))
    assert result.verdict == "passed"
