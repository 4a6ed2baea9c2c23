import copy

import pytest

from runtime import EditAssets, World, WriteKey, open_project
from runtime.names.key_renaming import rename_key
from tests.support.worlds import STARTER, run_until

LEVEL, TREE, SENTRY = "levels/yard.json", "trees/sentry.json", "archetypes/sentry.json"


@pytest.fixture
def world():
    """The sentry is half-way to its second waypoint, and the thief is far off."""
    running = World(open_project(STARTER))
    edit(running, LEVEL, lambda level: level["agents"][1].update(at=[21.5, 11.5]))
    running.step(120)
    return running


def edit(world, file, change):
    document = copy.deepcopy(world.project.documents[file])
    change(document)
    world.send(EditAssets({file: document}))
    world.apply_commands()


def kinds(world, since):
    return [event.kind for event in world.log.since(since, "north")]


def test_an_unaffected_move_goes_on_through_a_tree_edit(world):
    mark, before = world.log.end, world.agents["north"].at
    edit(world, TREE, lambda tree: tree["root"]["children"][2]["children"][2]["params"].update(seconds=3))
    world.step(30)
    assert kinds(world, mark) == ["edit"]
    assert world.agents["north"].at[0] == pytest.approx(before[0] + 1.25)


def test_a_changed_move_is_aborted_and_started_again(world):
    mark, before = world.log.end, world.agents["north"].at
    edit(world, TREE, lambda tree: tree["root"]["children"][2]["children"][1]["params"].update(pace=2))
    world.step(30)
    assert kinds(world, mark) == ["edit", "abort", "start", "success", "start", "path"]
    assert world.agents["north"].at[0] == pytest.approx(before[0] + 2.5)


def test_a_guard_heads_for_its_waypoint_when_that_is_dragged(world):
    edit(world, LEVEL, lambda level: level["patrols"]["round"]["points"].__setitem__(1, [2.5, 7.5]))
    run_until(world, lambda: world.agents["north"].at[1] > 7.2, seconds=5)
    assert world.agents["north"].at[0] < 3


def test_a_wider_cone_sees_at_once(world):
    edit(world, LEVEL, lambda level: level["agents"][1].update(at=[1.5, 2.5], keys={"goal": [1.5, 2.5]}))
    world.step(7)
    assert world.agents["north"].keys["target"] is None
    edit(world, SENTRY, lambda sentry: sentry["sight"].update(half_angle=180))
    world.step(7)
    assert world.agents["north"].keys["target"] == "thief"


def test_an_edit_with_errors_leaves_the_last_good_revision_running(world):
    before = world.project
    edit(world, TREE, lambda tree: tree["root"].update(type="Selecter"))
    (rejection,) = (event for event in world.events() if event.kind == "reject")
    assert 'trees/sentry.json: root.type: unknown node type "Selecter"' in rejection.detail
    assert world.project is before


def test_a_new_default_reaches_a_key_unless_it_has_been_written(world):
    edit(world, TREE, lambda tree: tree["keys"]["patience"].update(default=5))
    assert world.agents["north"].keys["patience"] == 5
    world.send(WriteKey("north", "patience", 1))
    edit(world, TREE, lambda tree: tree["keys"]["patience"].update(default=7))
    assert world.agents["north"].keys["patience"] == 1


def test_placed_agents_come_and_go_with_the_level(world):
    edit(world, LEVEL, lambda level: level["agents"][1].update(id="burglar"))
    assert list(world.agents) == ["north", "burglar"]


def test_taking_away_the_tree_stops_the_body(world):
    edit(world, SENTRY, lambda sentry: sentry.update(tree=None))
    before = world.agents["north"].at
    world.step(10)
    assert world.agents["north"].at == before


def test_a_renamed_key_keeps_its_value_and_so_does_undoing_that():
    world = World(project := open_project("practice"))
    world.send(WriteKey("north", "patience", 7))
    renamed = rename_key(project, "blackboards/guard.json", "patience", "calm")
    world.send(EditAssets(renamed), 5)
    world.send(EditAssets({file: project.documents[file] for file in renamed}), 10)
    world.step(6)
    assert world.agents["north"].keys["calm"] == 7
    world.step(6)
    assert world.agents["north"].keys["patience"] == 7


def test_a_renamed_tree_goes_on_running():
    world = World(project := open_project("practice"))
    world.step(100)
    guard = project.documents["archetypes/guard.json"] | {"tree": "watch"}
    tree = project.documents["trees/guard.json"]
    world.send(
        EditAssets({"trees/guard.json": None, "trees/watch.json": tree, "archetypes/guard.json": guard})
    )
    world.step()
    assert world.agents["north"].mind.plan.name == "watch"
    assert [event.kind for event in world.events("north") if event.frame == 100] == ["edit"]
