"""A project's own expression functions, decorators, and generators and tests; and asking the world."""

import json

import pytest

from behaviours import NodeError
from runtime import SetTiles, World, open_project
from runtime.features.things.offers import offers_to
from runtime.lint.checking import check_project
from runtime.player.storage.identity import game_folder
from runtime.player.storage.saves import Saves
from tests.support.extending import add_code, add_examples, comes_back_the_same, edit, world_in
from tests.support.trees import node, stub, tree
from tests.support.worlds import room

KEYS = {"goal": {"type": "point"}, "n": {"type": "int"}, "x": {"type": "float"}}


def running(starter, root):
    edit(starter, "trees/errand.json", **tree(root, KEYS))
    return world_in(starter)


def results(world, address):
    events = world.events("thief")
    return [(one.frame, one.kind) for one in events if one.subject == address and one.kind != "start"]


def test_a_function_that_asks_the_world_is_tested_again_with_no_key_changing(starter):
    add_examples(starter, "mud")
    check = node("Check", condition="in_mud(self)", abort="both")
    world = running(starter, node("Selector", stub("wade", on=[check]), stub("walk")))
    world.step(5)
    assert world.agents["thief"].task == "walk"
    world.send(SetTiles(((21, 1, ","),)))
    world.step(15)
    assert world.agents["thief"].task == "wade"


def test_a_function_is_type_checked_and_needs_trust(starter):
    add_examples(starter, "mud")
    edit(starter, "trees/errand.json", **tree(stub("wade", on=[node("Check", condition="in_mud(n)")]), KEYS))
    assert "expected a point or an actor" in check_project(open_project(starter, trust=True))[0].message
    assert "until it is trusted" in check_project(open_project(starter))[0].message


def test_a_function_that_needs_no_world_runs_in_a_tree_alone(starter, skulk):
    add_code(starter, "@expression_function\ndef twice(n: float) -> float: return 2 * n")
    root = node("Selector", stub("right", on=[node("Check", condition="twice(2) == 4")]), stub("wrong"))
    edit(starter, "trees/errand.json", **tree(root, KEYS))
    status, said, _ = skulk("trace", starter / "trees/errand.json", "--trust", "--frames", "1")
    assert status == 0 and "right" in said and "wrong" not in said


@pytest.mark.parametrize(
    ("body", "said"), [("1 / 0", "line 5: .*ZeroDivision"), ("'six'", 'a number, got "six"')]
)
def test_a_fault_in_a_function_is_placed(starter, body, said):
    add_code(starter, f"@expression_function\ndef six() -> float: return {body}")
    world = running(starter, node("Assign", script="x = six()"))
    with pytest.raises(NodeError, match=said):
        world.step()
    assert world.frame == 1


def test_each_kind_of_decorator_runs_and_is_saved(starter):
    add_code(
        starter,
        """
        class Flip(Modifier):
            def modify(self, result):
                return Status.SUCCESS if result is Status.FAILURE else Status.FAILURE
        class Thrice(Repeater):
            def begin(self): self.passes = 0
            def again(self, result):
                self.passes += 1
                return self.passes < 3
        class Brief(Limit):
            began: int = state(0)
            def begin(self): self.began = self.frame
            def deadline(self): return self.began + 5
        class Counting(Scope):
            count: Key = key_param(doc="", types=("int",), writes=True)
            def begin(self): self.count.set(self.count.value + 1)
            def end(self): self.count.set(self.count.value + 10)
        """,
    )
    first = stub("first", 2, on=[node("Thrice"), node("Counting", count="n")])
    world = running(
        starter, node("Sequence", first, stub("second", on=[node("Brief"), node("Flip")]), stub("last"))
    )
    world.step(4)
    assert world.agents["thief"].keys["n"] == 1 and comes_back_the_same(world, 20)
    assert [frame for frame, kind in results(world, "first") if kind == "success"] == [2, 5, 8]
    assert results(world, "second") == [(13, "abort")]
    assert (world.agents["thief"].task, world.agents["thief"].keys["n"]) == ("last", 11)


def test_a_repeater_with_its_own_end_starts_afresh_after_an_abort(starter):
    add_code(
        starter, "class Always(Repeater):\n    def again(self, result): return True\n    def end(self): pass"
    )
    limited = node("Sequence", stub("pass", 2, on=[node("Always")]), on=[node("TimeLimit", seconds=2 / 60)])
    world = running(starter, limited)
    world.step(3)
    assert not any(part.get("between_passes") for part in world.agents["thief"].mind.save_parts().values())


def test_a_decorator_that_gives_no_result_is_a_fault(starter):
    add_code(starter, "class Lazy(Modifier):\n    def modify(self, result): pass")
    with pytest.raises(NodeError, match=r"modify returned None, not Status\.SUCCESS or Status\.FAILURE"):
        running(starter, stub("any", 0, on=[node("Lazy")])).step()


def asking(starter, generator, *tests):
    edit(starter, "queries/spot.json", format=1, generator=generator, tests=list(tests))
    return running(starter, node("Sequence", node("RunQuery", query="spot", into="goal"), stub("rest")))


def test_the_manuals_generator_and_tests_pick_a_point(starter):
    add_examples(starter, "steps")
    level = json.loads((starter / "levels/yard.json").read_text())
    level["agents"] = [
        {"id": "thief", "archetype": "runner", "at": [20.5, 4.5]},
        {"id": "loiterer", "at": [22.5, 2.5]},
    ]
    edit(starter, "levels/yard.json", agents=level["agents"])
    crowding = {"type": "Crowding", "purpose": "score", "within": 1}
    world = asking(starter, {"type": "Corners", "radius": 2}, {"type": "OnTile", "tile": "mud"}, crowding)
    world.send(SetTiles(((22, 2, ","), (22, 6, ","))))
    world.step()
    assert world.agents["thief"].keys["goal"] == (22.5, 6.5)


@pytest.mark.parametrize(
    ("points", "value", "said"),
    [
        ("[middle]", "1 / 0", "line 7: .*in Odd: ZeroDivision"),
        ("[1]", "1", "in Some: ValueError: expected a point"),
    ],
)
def test_a_fault_in_a_generator_or_a_test_is_placed(starter, points, value, said):
    add_code(
        starter,
        f"""
        class Some(Generator):
            def points(self, asker, middle): return {points}
        class Odd(Measured):
            def value(self, asker, point): return {value}
        """,
    )
    with pytest.raises(NodeError, match=said):
        asking(starter, {"type": "Some"}, {"type": "Odd"}).step()


def test_a_generator_that_never_ends_is_stopped_at_the_limit(starter):
    add_code(
        starter,
        "class Endless(Generator):\n    def points(self, asker, middle):\n        while True: yield middle",
    )
    world = asking(starter, {"type": "Endless"})
    world.step()
    assert "past the limit of 10,000" in next(
        one.detail for one in world.events("thief") if one.kind == "failure"
    )


def test_an_agents_surroundings_answer_for_points_and_entities(starter):
    world = world_in(starter)
    around = world.agents["thief"].surroundings
    assert around.has_line_of_sight("north") and not around.has_line_of_sight([21, 11])
    assert around.has_line_of_sight((21, 11), start=(21, 9)) and not around.has_line_of_sight("nobody")
    path = around.path_to((21, 11))
    assert (
        path[0] == (21.5, 1.5)
        and len(path) > 2
        and around.path_to((0, 0)) == around.path_to("nobody") == around.path_to(None) == []
    )
    assert (around.tile_at((0, 0)).name, around.tile_at("north").name, around.tile_at((-0.5, 2))) == (
        "wall",
        "floor",
        None,
    )
    assert around.light_at((2, 2)) == 1
    assert [[one.id for one in around.agents_near(*near)] for near in ((5,), (30,), (1, (2, 1)))] == [
        [],
        ["north"],
        ["north"],
    ]


def test_a_task_may_use_the_names_of_a_decorators_methods_for_itself(starter):
    add_code(
        starter,
        """
        class Yield(Task):
            gives_way: bool = param(True, doc="")
            def deadline(self): return 1.5
            def update(self):
                return Status.SUCCESS if self.gives_way and self.deadline() == 1.5 else Status.FAILURE
        """,
    )
    world = running(starter, node("Yield", id="yield"))
    world.step()
    assert results(world, "yield") == [(0, "success")]


def test_a_save_continues_after_a_function_and_a_generator_are_renamed(starter):
    def release(name):
        add_code(
            starter,
            f"""
            @expression_function
            def {name.lower()}() -> float: return 2
            class {name}(Generator):
                def points(self, asker, middle): return [middle]
            """,
        )
        edit(starter, "queries/spot.json", format=1, generator={"type": name})
        steps = node("Assign", script=f"x += {name.lower()}()"), node("RunQuery", query="spot", into="goal")
        return running(starter, node("Sequence", *steps, stub("rest", 5)))

    old = release("Old")
    old.step(3)
    saves = Saves(game_folder(old.project))
    saves.write(old)
    world = saves.resume(release("New").project, saves.latest)
    world.step(5)
    assert (world.frame, world.agents["thief"].keys["x"]) == (8, 4)


@pytest.mark.parametrize("asker", ["mission", "use", "sight"])
def test_a_function_that_raises_outside_a_tree_is_a_fault_too(starter, asker):
    add_code(starter, "@expression_function\ndef risk() -> float:\n    return 1 / 0")
    tests = dict.fromkeys(("mission", "use", "sight"), "1") | {asker: "risk()"}
    edit(starter, "things/stone.json", format=1, uses={"kick": {"when": f"{tests['use']} > 0"}})
    player = {"id": "me", "archetype": "runner", "at": [3, 3], "player": True, "tree": None, "team": "mine"}
    watcher = {
        "id": "it",
        "archetype": "runner",
        "at": [1.5, 3],
        "keys": {"goal": [1.5, 3]},
        "sight": {"choose": tests["sight"]},
    }
    missions = [{"id": "care", "kind": "avoid", "fails_when": f"{tests['mission']} > 1"}]
    stone = {"id": "stone", "type": "stone", "at": [3.5, 3]}
    edit(
        starter,
        "levels/yard.json",
        format=1,
        tiles=room(),
        agents=[player, watcher],
        things=[stone],
        missions=missions,
    )
    world = World(open_project(starter, trust=True), "yard")
    offers_to(world.agents["me"])  # As the prompt does, between frames.
    assert not world.engine.faults
    world.send({"type": "UseThing", "agent": "me"})
    with pytest.raises(NodeError, match=r"mine.py.*line 6.*in risk\(\): ZeroDivisionError"):
        world.step(30)
