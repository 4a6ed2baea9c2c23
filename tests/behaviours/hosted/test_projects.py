"""Loading a designer's project for a game, and running it there."""

import json
import random

import pytest
from py_trees.common import Status

from behaviours import (
    Actor,
    BadInput,
    Game,
    GameRunner,
    Task,
    declare_nodes,
    expression_function,
    host_of,
    load_project,
    load_tree,
)
from behaviours.expressions.functions import FUNCTIONS
from behaviours.trees.catalog import body_nodes
from examples.night_watch.__main__ import PRACTICE
from runtime import World, open_project
from runtime.debugging.reading import read_recording
from runtime.debugging.recorded import RecordedSnapshot
from tests.support.games import Plain, game_of, started, written
from tests.support.machines import machine, to
from tests.support.trees import key, node, part, tree
from tests.support.worlds import KEYS, REST, SIGHT, once, project, results, walker

THIEF = {"id": "thief", "at": [9, 4], "tree": None, "team": "thieves"}
WATCHER = {"at": [4, 4], "sight": SIGHT}


class Still:
    def position(self, id):
        return 0, 0

    def facing(self, id):
        return 0


def errors_of(folder, game, **supplied):
    with pytest.raises(BadInput) as caught:
        load_project(folder, game, **supplied).level()
    return [str(problem) for problem in caught.value.problems]


def at_frame(recording, frame):
    return RecordedSnapshot(recording).go_to(recording.start_of(frame))


def folder_of(tmp_path, *agents, **more):
    return written(tmp_path, project(agents or [{"at": [2, 2]}], **more).documents)


def test_each_thing_that_a_game_lacks_is_named_with_its_file_and_node():
    errors = errors_of(PRACTICE, Still)
    assert {
        'archetypes/guard.json: evidence: nothing will fill the keys of "evidence"; '
        "if your game sees to it, name it in `own_fields`",
        "archetypes/guard.json: sight: it needs Still to have line_is_clear(start, end)",
        "trees/spin.json: root.children[0]: TurnTo needs Still to have turn(id, facing)",
        "trees/search.json: root.children[0].params.script: nearest_floor() needs Still to have nearest_floor(id, point)",
    } <= set(errors)


def test_a_method_that_is_only_inherited_from_the_interface_is_lacking(tmp_path):
    class Lazy(Game):
        position = Still.position

    assert "project.json: a project needs Lazy to have facing(id)" in errors_of(folder_of(tmp_path), Lazy)


NODES = {
    "CanSee": [{"target": "thief"}, {"target": "thief", "by": "shot"}, {"target": "thief", "by": "sight"}],
    "Flee": [{"threat": [3, 4]}],
    "HasPath": [{"target": "thief", "at_most": 20}],
    "HoldFocus": [{"on": "target"}],
    "KeepDistance": [{"target": "thief", "distance": 2}],
    "MoveDirectly": [{"goal": "thief"}],
    "MoveTo": [{"goal": "thief"}, {"goal": "thief", "near_enough_to": "shoot", "within": 9}],
    "NextWaypoint": [{"into": "goal"}],
    "InCone": [{"target": "thief"}],
    "IsNear": [{"target": "thief", "within": 2}],
    "TellTeam": [{"about": "thief"}],
    "TrackDistance": [{"to": "target", "into": "x"}],
    "TurnTo": [{"target": 90}],
    "Wander": [{}, {"anywhere": True}],
}
GIVEN = {"actor": "target", "place": "target", "number": "1", "text": "'x'"}


def uses():
    for name, cls in body_nodes().items():
        for params in NODES.get(name, [{}]):
            where = {"condition": "on", "service": "services"}.get(cls.kind)
            yield (
                node("Wait", seconds=1, **{where: [part(name, **params)]}) if where else node(name, **params)
            )
    for name, function in FUNCTIONS.items():
        if function.needs == "world":
            call = f"{name}({', '.join(GIVEN[kind] for kind in function.takes)})"
            yield node("Assign", script=f"stop = {call} == {call}")


class Whole(Plain):
    def shot_is_clear(self, start, end):
        return True

    def any_floor(self, id, luck):
        return 2, 2

    def health(self, id):
        return 50

    def light(self):
        return 0.5


def test_what_loading_asks_for_is_all_that_any_node_or_function_then_calls(tmp_path):
    agent = {"at": [4, 4], "patrol": "beat", "keys": {"target": "thief"}}
    patrols = {"beat": {"points": [{"at": [4, 4], "facing": 90}, [6, 6]]}}
    for root in uses():
        folder = folder_of(tmp_path, agent, THIEF, root=root, patrols=patrols)
        try:
            load_project(folder, Still)
            asked = ""
        except BadInput as error:
            asked = str(error)
        methods = {
            name: getattr(Whole, name) for name in dir(Game) if f" {name}(" in asked.partition("have")[2]
        }
        least = type(
            "Least", (), methods | {name: vars(Plain)[name] for name in ("__init__", "position", "facing")}
        )
        runner, _ = started(folder, least)
        runner.on_problem = lambda problem, root=root: pytest.fail(f"{root}: {problem}")
        runner.step(30)


def test_a_node_or_function_is_an_error_until_the_game_supplies_it(tmp_path):
    class Attack(Task):
        def update(self):
            host_of(self).append(self.mind.body.at)
            return Status.SUCCESS

    @expression_function
    def cunning(who: Actor) -> float:
        return {"thief": 7}[who]

    root = once(node("Sequence", node("Assign", script="x = cunning(target)"), node("Attack")))
    folder = folder_of(tmp_path, THIEF, root=root)
    first, second = errors_of(folder, Plain)
    assert first.startswith("trees/main.json: root.") and 'unknown function "cunning"' in first
    assert 'unknown node type "Attack"' in second and "a class of that name in `nodes`" in second
    runner, game = started(folder, nodes=[Attack], functions=[cunning])
    game.at["late"], game.faces["late"], blows = (3, 3), 0, []
    with runner.record(tmp_path / "run.skulkrec"):
        agent = runner.spawn("late", "a", blows, keys={"target": "thief"})
        runner.step(2)
    assert (agent.keys["x"], blows) == (7, [(3, 3)])
    assert at_frame(read_recording(tmp_path / "run.skulkrec"), 1).agents["late"].keys["x"] == 7
    declare_nodes(folder, [Attack], [cunning])
    assert "cunning" in open_project(folder).functions
    World(open_project(folder)).step()


@pytest.mark.parametrize("call", ["distance(self, target)", "facing(self)", "x(target)"])
def test_a_lone_tree_that_asks_about_bodies_is_refused(tmp_path, call):
    path = written(tmp_path, {"t.json": tree(node("Assign", script=f"x = {call}"), KEYS)}) / "t.json"
    with pytest.raises(BadInput, match=rf"params.script: {call.partition('(')[0]}\(\) asks about bodies"):
        load_tree(path)
    written(tmp_path, {"t.json": tree(node("Assign", script="x = distance(goal, (1, 1))"), KEYS)})
    assert load_tree(path).warnings == []


def test_a_level_has_the_ids_and_patrols_that_skulks_world_gives_it(tmp_path):
    folder = folder_of(
        tmp_path,
        {"at": [2, 2], "id": ""},
        things=[{"at": [5, 5], "kind": "marker"}],
        zones=[{"id": "hall", "at": [1, 1], "size": [3, 3]}],
        patrols={"beat": {"mode": "ping-pong", "points": [[2, 2], [3, 3]]}},
        root=node("Assign", script="stop = in_zone(self, 'hall'); x = distance(self, 'marker #1')"),
    )
    world, (runner, _) = World(open_project(folder)), started(folder)
    world.step()
    runner.step()
    assert load_project(folder, Plain).level().patrols == world.level.patrols
    assert dict(runner.agents["a #1"].keys) == world.agents["a #1"].keys
    assert runner.agents["a #1"].keys["stop"]


def test_mistakes_in_adding_agents_are_refused_and_change_nothing(tmp_path):
    runner, game = game_of(tmp_path, WATCHER)
    before = runner.save()
    game.at["new"], game.faces["new"] = (3, 3), 0
    with pytest.raises(ValueError, match='no position and facing for "ghost"'):
        runner.spawn("ghost", "a")
    with pytest.raises(ValueError, match='something called "a0" already'):
        runner.spawn("a0", "a")
    with pytest.raises(BadInput, match='unknown archetype "b"'):
        runner.spawn("new", "b")
    with pytest.raises(BadInput, match='unknown patrol "beat"'):
        runner.spawn("new", "a", patrol="beat")
    with pytest.raises(BadInput, match="speed: expected a number"):
        runner.spawn("new", "a", speed="fast")
    assert runner.save() == before


def test_a_fault_in_the_games_method_is_reported_and_the_rest_run_on(tmp_path):
    runner, game = game_of(tmp_path, walker((2, 2), (5, 2)), walker((2, 5), (5, 5)))
    problems = []
    runner.on_problem = problems.append
    game.at["a0"] = float("nan"), 2
    runner.step(59)
    assert 'the game\'s position("a0"): ValueError: it gave (nan, 2)' in problems[0].message
    assert len(problems) == 1 and results(runner, agent="a1") == [("a1", "success", None)]


def test_the_game_can_hide_hurt_and_weaken_an_agent(tmp_path):
    class Shadowy(Whole):
        shade = 0.5

        def visibility(self, id):
            return self.shade

    watcher = WATCHER | {"damage": {"writes": {"hurt_from": "goal"}}, "suspicion": {"rise": 1}}
    runner, game = game_of(tmp_path, watcher, THIEF, game_type=Shadowy, root=REST)
    keys = runner.agents["a0"].keys
    runner.step(5)
    assert (keys["target"], keys["self.health"]) == (None, 50)
    game.shade = 0.8
    runner.step(30)
    assert keys["target"] == "thief" and runner.suspicion("a0") == (pytest.approx(0.4), "suspicious")
    runner.hurt("a0", 5, by="thief")
    assert keys["goal"] == (9, 4) and runner.suspicion("a0")[1] == "alert"


def test_an_edit_of_an_archetype_reaches_those_that_run_and_those_to_come(tmp_path):
    def edit(**fields):
        return runner.apply(
            {"type": "EditAssets", "documents": {"archetypes/a.json": {"tree": "main"} | fields}}
        )

    runner, game = game_of(tmp_path, {"at": [4, 4]}, THIEF, root=REST)
    keys = runner.agents["a0"].keys
    assert edit(sight=SIGHT, suspicion={}) == ""
    game.at["late"], game.faces["late"] = (5, 4), 0
    late = runner.spawn("late", "a")
    runner.step(10)
    assert keys["target"] == late.keys["target"] == "thief"
    saved = runner.save()
    assert "needs Plain to have is_crouching(id)" in edit(sight=SIGHT | {"far_sees_crouching": False})
    assert edit(suspicion={}) == ""
    runner.step()
    assert keys["target"] is None
    runner.restore(saved)
    runner.step(5)
    assert runner.cones("a0") == [] and keys["target"] is None


def stir(runner, game, frame):
    dice = random.Random(frame // 45)
    game.at["scout"] = tuple(game.yard.nearest_floor((dice.uniform(1, 25), dice.uniform(1, 24)), 0.3))
    if frame % 200 == 150:
        runner.noise(game.at["scout"], 12, by="scout")
    runner.step()
    return {own: (dict(agent.keys), game.at[own], agent.running) for own, agent in runner.agents.items()}


@pytest.fixture
def alert_practice(tmp_path):
    """The example, with the senses that keep state of their own."""
    documents = dict(open_project("practice").documents)
    more = {"evidence": None, "suspicion": {}, "memory": {"seconds": 2}, "prediction": {}, "touch": {}}
    documents["archetypes/guard.json"] = documents["archetypes/guard.json"] | more
    return written(tmp_path / "project", documents)


def test_a_saved_state_goes_on_as_the_run_did_in_the_same_runner_or_a_new_one(alert_practice):
    runner, game = started(alert_practice)
    saves, run = {}, []
    for frame in range(700):
        if frame % 130 == 5:
            saves[frame] = json.dumps((runner.save(), game.at, game.faces), allow_nan=False)
        run.append(stir(runner, game, frame))
    assert {"saw", "heard", "mood", "forgot"} <= {event.kind for event in runner.events()}
    for first, saved in saves.items():
        state, at, game.faces = json.loads(saved)
        game.at = {own: tuple(point) for own, point in at.items()}
        if first % 260 == 5:
            runner = GameRunner(load_project(alert_practice, Plain), game)
        else:
            runner.despawn("west")
        runner.restore(state)
        assert json.loads(json.dumps(runner.save())) == state
        assert [stir(runner, game, frame) for frame in range(first, 700)[:120]] == run[first : first + 120]


def test_a_recording_has_the_keys_bodies_cones_and_paths_of_each_frame(alert_practice, tmp_path):
    runner, game = started(alert_practice)
    with runner.record(tmp_path / "run.skulkrec"):
        run = [(stir(runner, game, frame), runner.path("north")) for frame in range(200)]
    recording = read_recording(tmp_path / "run.skulkrec")
    for frame in (1, 59, 150, 198):
        past, (agents, path) = at_frame(recording, frame + 1), run[frame]
        for own, (keys, at, _) in agents.items():
            assert past.agents[own].keys == keys and past.agents[own].at == pytest.approx(at, abs=1e-4)
        groups = past.reported.groups
        assert "scout" in past.entities and groups["gate", "cones"][0].range == 8.5
        assert [list(route.points) for route in groups.get(("north", "path"), ())] == ([path] if path else [])


def test_why_traces_a_change_of_state_back_through_suspicion_to_the_sighting(tmp_path, skulk):
    hunt = node("MoveTo", id="Hunt", name="Hunt", goal=key("last_seen"))
    root = machine(node("Wait", id="Idle", seconds=99, on=[to("Hunt", when="mood == 'alert'")]), hunt)
    keys = KEYS | {"mood": {"type": "enum", "values": ["calm", "wary", "alert"]}}
    watcher = WATCHER | {"suspicion": {"rise": 2, "writes": {"state": "mood"}}}
    runner, game = game_of(tmp_path, watcher, THIEF, extra={"trees/main.json": tree(root, keys)})
    with runner.record(tmp_path / "run.skulkrec"):
        runner.step(100)
    out = skulk("explain", tmp_path / "run.skulkrec", "--agent", "a0")[1]
    assert game.at["a0"][0] > 5
    assert "a0's suspicion set mood to alert" in out and "a0 saw thief, 5.0 m away" in out


def test_a_saved_change_to_an_archetype_is_reloaded(tmp_path):
    loaded = load_project(folder_of(tmp_path, walker((2, 2), (17, 2))), Plain)
    runner = GameRunner(loaded, game := Plain(loaded.level()), reload=True)
    runner.add_level(loaded.level())
    written(tmp_path, {"archetypes/a.json": {"tree": "main", "speed": 6}})
    runner.step(60)
    assert game.at["a0"] == pytest.approx((8, 2))


def test_a_projects_own_node_gets_the_same_answers_in_a_game_as_in_skulks_world(tmp_path):
    def answers(body):
        around = body.surroundings
        return (
            body.keys,
            [around.has_line_of_sight(one) for one in ("a1", (4, -5), "nobody", None)],
            around.has_line_of_sight("a1", start=(4, -5)),
            [around.path_to(one) for one in ("a1", None)],
            [[one.id for one in found] for found in (around.agents_near(6), around.agents_near(1, (9, 4)))],
        )

    folder = folder_of(tmp_path, {"at": [4, 4]}, {"at": [9, 4]}, {"at": [6, 7]}, {"at": [17, 9]})
    (runner, _), world = started(folder), World(open_project(folder))
    runner.step()
    world.step()
    assert answers(runner.agents["a0"]._mind.body) == answers(world.agents["a0"])
    assert answers(world.agents["a0"])[-1] == [["a2", "a1"], ["a1"]]


def test_the_agents_of_a_level_can_be_given_hosts(tmp_path):
    class Greet(Task):
        def update(self):
            host_of(self).append(self.mind.id)
            return Status.SUCCESS

    loaded = load_project(folder_of(tmp_path, root=node("Greet")), Plain, nodes=[Greet])
    runner = GameRunner(loaded, Plain(loaded.level()))
    runner.add_level(loaded.level(), hosts={"a0": (host := [])})
    runner.step()
    assert host == ["a0"]
