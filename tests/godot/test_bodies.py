"""The nodes that need a body, in the yard of the demos."""

import math
import re
import shutil

import pytest

from runtime.godot.bodies import FUNCTIONS
from runtime.godot.contents import ADDON
from runtime.godot.exporting import export_to_godot
from runtime.godot.needs import body_types
from runtime.project.folder import open_project
from tests.support.godot import needs_godot
from tests.support.godot_project import SAMPLES
from tests.support.godot_scenes import demo_with, play, play_with_errors, write_design
from tests.support.trees import key, node, stub, tree

KEYS = {
    "done": {"type": "bool"},
    "failed": {"type": "bool"},
    "who": {"type": "actor", "default": "post"},
    "spot": {"type": "point"},
    "gap": {"type": "float"},
    "seen": {"type": "actor"},
    "guess": {"type": "point"},
    "answers": {"type": "list", "of": "string"},
}
WHO, POST, BEHIND_THE_TOWER = key("who"), (17, 7.5), [13, 3]
ASKED = {
    "near": node("IsNear", target=WHO, within=2.1),
    "nearer": node("IsNear", target=WHO, within=1.9),
    "ahead": node("InCone", target=WHO),
    "faced": node("InCone", target=WHO, whose="its"),
    "path": node("HasPath", target=[2, 2]),
    "short_path": node("HasPath", target=[2, 2], at_most=17.9),
    "path_out": node("HasPath", target=[30, 2]),
    "line": node("CanSee", target=WHO),
    "shot": node("CanSee", target=BEHIND_THE_TOWER, by="shot"),
    "sight": node("CanSee", target=WHO, by="sight"),
    "functions": node(
        "Check",
        condition="has_tag(who, 'wood') and health(who) == 40 and health_share(who) == 1 and not has_patrol() "
        "and velocity(who) == (0, 0) and distance(predict(who, 1), who) == 0 and number_of(self, 'gap') == 0 "
        "and can_reach((2, 2)) and not clear_line(self, (13, 3)) and x(nearest_floor((30, 2))) < 22 "
        "and distance(self.home, (19, 7.5)) < 0.01 and self.health == self.max_health",
    ),
}
QUESTIONS = (
    node("Assign", script=f"answers = append(answers, '{name}')", on=[node("ForceSuccess"), condition])
    for name, condition in ASKED.items()
)
WATCHING = [node("HoldFocus", on=[]) | {"params": {"on": "who"}}, node("TrackDistance", to="who", into="gap")]
# Each has where it starts, and what it does.
CASES = {
    "asker": ((19, 7.5), node("Sequence", *QUESTIONS)),
    "rounder": ((4, 5.5), node("MoveTo", goal=[11, 5.5])),
    "shut_in": ((1.5, 1.5), node("MoveTo", goal=[-5, 1.5])),
    "settler": ((2.5, 5), node("MoveTo", goal=[-5, 5], partial=True)),
    "east": ((5, 12), node("MoveTo", goal=[9, 12])),
    "west": ((9, 12), node("MoveTo", goal=[5, 12])),
    "rammer": ((12, 11), node("MoveDirectly", goal=[16, 11])),
    "charger": ((2, 11.5), node("MoveDirectly", goal=[2, 12.5])),
    "scanner": ((8, 9), node("LookAround", pause=0.1)),
    "coward": ((17, 8.5), node("Flee", threat=WHO, distance=3)),
    "escort": ((11, 8), node("KeepDistance", target=WHO, distance=3)),
    "idler": ((12, 2), node("Wander", radius=1, on=[node("Loop")])),
    "rover": ((7, 2), node("Wander", anywhere=True)),
    "sentry": ((20, 10.5), node("WalkPatrol", patrol="Beat")),
    "watcher": ((16, 1.5), node("MoveTo", goal=[18, 1.5], services=WATCHING)),
    "dozer": ((20.5, 1.2), node("Wait", seconds=1)),
    "swivel": ((2, 8), stub("stand")),
}


def design():
    sight = {"range": 3, "writes": {"seen": "seen"}}
    documents = {"archetypes/post": {"team": "posts", "health": 40, "tags": ["wood"]}}
    documents["levels/room"] = {"tiles": ["###", "#.#", "###"], "patrols": {"Beat": {"points": [[1.5, 1.5]]}}}
    for name, (_, task) in CASES.items():
        ending = node("Sequence", task, node("SetKey", key="done", value=True))
        root = node("Selector", ending, node("SetKey", key="failed", value=True))
        documents[f"trees/{name}"] = tree(node("Sequence", root, stub("rest", 6000)), KEYS)
        documents[f"archetypes/{name}"] = {"tree": name, "sight": sight}
    documents["archetypes/swivel"]["sight"] = sight | {"sweep": 40, "sweep_seconds": 1, "sweep_pause": 0.2}
    documents["archetypes/asker"]["prediction"] = {"writes": {"predicted_at": "guess"}}
    documents["trees/gunner"] = tree(node("Reload", id="load", ability="gun"))
    documents |= {"archetypes/gunner": {"tree": "gunner", "abilities": ["gun"]}, "abilities/gun": {}}
    return documents


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bodies")
    return demo_with(write_design(folder / "design", design()), folder / "game")


def yard(scene, *names):
    bodies = [{"id": name, "archetype": name, "at": CASES[name][0], "facing": 180} for name in names]
    post = {"id": "post", "archetype": "post", "at": POST, "facing": 90}
    return {"scene": scene, "without": ["Hud", "Guard", "Lookout", "Scout"], "bodies": [post, *bodies]}


@pytest.fixture(scope="module", params=["yard_2d.tscn", "yard_3d.tscn"])
def lives(game, request):
    frames = play(game, **yard(request.param, *CASES), frames=420, every=3)
    return {name: [frame[name] for frame in frames] for name in CASES}


def ends_at(life, place, within):
    return life[-1]["done"] and math.dist(life[-1]["at"], place) <= within


@needs_godot
class TestNodes:
    def test_conditions_and_functions_answer_from_the_scene(self, lives):
        assert lives["asker"][-1]["answers"] == ["near", "ahead", "path", "line", "sight", "functions"]

    def test_a_move_goes_round_a_wall(self, lives):
        assert ends_at(lives["rounder"], (11, 5.5), 0.25)
        assert max(abs(one["at"][1] - 5.5) for one in lives["rounder"]) > 1.7

    def test_a_move_to_a_place_out_of_reach_fails_unless_it_settles_for_the_nearest(self, lives):
        assert lives["shut_in"][2]["failed"] and lives["shut_in"][-1]["at"] == [1.5, 1.5]
        assert ends_at(lives["settler"], (1.1, 5), 0.2)

    def test_two_who_meet_head_on_pass_each_other(self, lives):
        assert ends_at(lives["east"], (9, 12), 0.25) and ends_at(lives["west"], (5, 12), 0.25)

    def test_a_direct_move_fails_at_a_wall(self, lives):
        assert ends_at(lives["charger"], (2, 12.5), 0.251)
        assert lives["rammer"][-1]["failed"] and 13.6 < lives["rammer"][-1]["at"][0] < 13.8

    def test_looking_around_and_swivelling_turn_to_each_side(self, lives):
        for name, sides in (("scanner", [120, 240]), ("swivel", [140, 220])):
            angles = [one["facing"] for one in lives[name]]
            assert [min(angles), max(angles)] == pytest.approx(sides, abs=0.01)
        assert lives["scanner"][-1]["done"] and lives["scanner"][-1]["facing"] == pytest.approx(180, abs=0.01)

    def test_one_flees_and_one_keeps_its_distance(self, lives):
        assert lives["coward"][-1]["done"] and math.dist(lives["coward"][-1]["at"], POST) > 3.6
        assert math.dist(lives["escort"][-1]["at"], POST) == pytest.approx(3, abs=0.3)

    def test_wandering_keeps_within_its_radius_if_it_has_one(self, lives):
        assert 0.4 < max(math.dist(one["at"], (12, 2)) for one in lives["idler"]) < 1.05
        assert math.dist(lives["rover"][-1]["at"], (7, 2)) > 1 and not lives["rover"][-1]["failed"]

    def test_a_named_patrol_is_walked_from_its_nearest_point_with_its_waits(self, lives):
        at_first, at_second = (
            [n for n, one in enumerate(lives["sentry"]) if math.dist(one["at"], point) <= 0.25]
            for point in ((19, 11.5), (19, 2.5))
        )
        assert at_first[0] < at_second[0] and len(at_second) >= 20

    def test_services_face_and_measure_what_a_key_holds(self, lives):
        last = [one for one in lives["watcher"] if not one["done"]][-1]
        assert last["facing"] == pytest.approx(96, abs=2) and last["gap"] == pytest.approx(6, abs=0.11)


@needs_godot
def test_one_that_is_lost_is_predicted_and_one_that_is_freed_is_let_go_of(game):
    cues = {2: [["run", "post", 0, 2]], 20: [["put", "post", 11, 2]], 40: [["despawn", "post"]]}
    frames = play(game, **yard("yard_2d.tscn", "asker", "escort"), frames=43, cues=cues)
    assert frames[39]["asker"]["guess"] == pytest.approx([17, 9.5]) and not frames[39]["escort"]["failed"]
    assert frames[-1]["escort"]["who"] is None and frames[-1]["escort"]["failed"]


@needs_godot
def test_a_restored_world_goes_on_with_the_moves_and_patrols_that_were_under_way(game):
    scene, names = yard("yard_2d.tscn", "rounder", "sentry", "asker"), ("rounder", "sentry", "asker")
    first = play(game, **scene, frames=200, cues={50: [["save", "res://state.bin"]]})
    poses = [["put", id, *first[49][id]["at"]] for id in names]
    poses += [["face", id, first[49][id]["facing"]] for id in names]
    shutil.copy(SAMPLES / "godot-world-1.bin", game)
    for file in ("state.bin", "godot-world-1.bin"):
        second = play(game, **scene, frames=200, cues={1: [*poses, ["restore", f"res://{file}"]]})
        assert len(second) == 151
        for id in names:
            assert second[-1][id]["at"] == pytest.approx(first[-1][id]["at"], abs=1e-3)
    _, errors = play_with_errors(game, **scene, frames=2, cues={1: [["restore", "res://play.json"]]})
    assert "it is not a state that a SkulkWorld saved" in errors


@needs_godot
@pytest.mark.parametrize("scene", ["yard_2d.tscn", "yard_3d.tscn"])
def test_a_disabled_agent_neither_moves_nor_thinks_and_goes_on_when_enabled(game, scene):
    cues = {10: [["enable", "east", False]], 160: [["enable", "east", True]]}
    cues[10].append(["enable", "dozer", False])
    cues[300] = [["enable", "dozer", True]]
    frames = play(game, **yard(scene, "east", "dozer"), frames=330, cues=cues)
    life = [frame["east"] for frame in frames]
    assert [frame["dozer"]["done"] for frame in frames].index(True) == 300
    assert life[10]["at"] == life[159]["at"] != life[0]["at"] and ends_at(life, (9, 12), 0.25)


@needs_godot
def test_health_that_the_game_set_before_an_agent_joined_is_kept(game):
    scene = yard("yard_2d.tscn", "east")
    scene["bodies"][1]["health"] = 5
    east = play(game, **scene, frames=2)[-1]["east"]
    assert (east["self.health"], east["self.max_health"]) == (5, 100)


@needs_godot
def test_an_agent_that_is_given_another_archetype_starts_afresh_as_that(game):
    cues = {5: [["assign", "post", "archetype", "swivel"]], 10: [["assign", "post", "archetype", "post"]]}
    frames = play(game, **yard("yard_2d.tscn"), frames=15, cues=cues, shows_tags=True)
    assert [frames[n]["post"]["tags"] for n in (4, 9, 14)] == [["wood"], [], ["wood"]]
    assert frames[9]["post"]["self.health"] == 100 and "self.health" not in frames[14]["post"]


@needs_godot
def test_each_mistake_in_a_scene_is_one_error_that_names_the_tree(game):
    scene, cues = yard("yard_2d.tscn", "east", "sentry"), {1: [["write", "east", "done", "yes"]]}
    scene["without"].append("Beat")
    scene["bodies"].append({"id": "gunner", "archetype": "gunner", "at": [2, 2]})
    _, errors = play_with_errors(game, **scene, frames=3, cues=cues)
    script, patrol, write = re.findall("^ERROR: Skulk: (.*)", errors, re.M)
    assert re.search(r"/gunner/Agent: .* trees/gunner.json: Reload \(load\): .* no script", script)
    assert re.fullmatch(r"trees/sentry.json: Walk ?Patrol \(.*\): there is no patrol called Beat", patrol)
    assert write.startswith("trees/east.json: the key done of east cannot be set")


def test_the_report_names_each_setting_that_the_addon_does_not_act_on(tmp_path):
    fields = {"tree": "look", "jump_height": 1, "sight": {"range": key("gap"), "choose": "self.ammo"}}
    fields["look"] = "imp"
    check = node("Check", condition="light() > 0 and facing(self) > 0")
    documents = {"trees/look": tree(node("LookAround", on=[check]), KEYS), "archetypes/owl": fields}
    project = open_project(str(write_design(tmp_path / "design", documents)), False)
    assert [need.title for need in export_to_godot(project, tmp_path / "game").needs.to_supply] == [
        "function light",
        "key self.ammo",
        "setting jump_height",
    ]


def test_the_report_takes_for_granted_only_what_the_addon_has():
    def named_in(file):
        return set(re.findall(r'^\t+"(\w+)":', (ADDON / "bodies" / file).read_text(), re.MULTILINE))

    assert named_in("functions.gd") == set(FUNCTIONS) and named_in("catalog.gd") == body_types()
