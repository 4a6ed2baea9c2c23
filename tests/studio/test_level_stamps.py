"""Copying, placing, turning and deleting parts of a level, and stamps as files."""

import json
import random
from pathlib import Path

import msgspec
import numpy as np
import pytest

from behaviours.assets.problems import Report
from levels.art.cells import Cell
from levels.art.regions import paint_cells
from runtime import World, open_project
from runtime.names.key_renaming import rename_key
from runtime.packing.choosing import contents_of_game
from runtime.project.media import MediaFile
from runtime.scenarios.lint import check_with_scenarios
from runtime.snapshots.entities import StandInAgent
from runtime.world.commands import EditAssets
from studio.documents import assets
from studio.documents.level_ids import id_renamed
from studio.documents.level_motion import LEFT, MIRROR, RIGHT, UPSIDE_DOWN, Motion, Turn, aligned, distributed
from studio.documents.level_parts import Area, Parts, all_places
from studio.documents.level_stamps import LevelEdit, stamp_box
from studio.documents.stamp_text import read_stamp_text, stamp_text
from studio.editors.world.editing.measuring import measure
from tests.support.damage import damaged
from tests.support.ids import new_one
from tests.support.rooms import GLASS, LEVELS, VAULT, YARD, with_rooms

SAMPLE = json.loads((Path(__file__).parents[1] / "samples" / "stamp-1.json").read_text(encoding="utf-8"))
STAMP = "stamps/vault.json"
WAYPOINTS = [("patrols", "round", "points", index) for index in (0, 1)]
ROOM = Parts(
    (("agents", 0), ("things", 0), ("zones", 0), ("zones", 1), *WAYPOINTS), Area(2, 2, np.ones((9, 8), bool))
)
TURNS = [Turn(quarters, is_mirrored) for quarters in range(4) for is_mirrored in (False, True)]


@pytest.fixture(scope="module")
def project():
    return with_rooms()


def editing(project, level, closed=()):
    project = project.edited({YARD: level})
    return LevelEdit(project, project.level("yard", Report()), closed)


def placed(project, stamp, level=LEVELS[YARD], to=(10, 3), turn=TURNS[0], closed=()):
    edit = editing(project, level, closed)
    return edit.placed(stamp, Motion(stamp_box(stamp), to, turn))[0], "\n".join(edit.notes)


def test_a_copy_of_the_room_is_the_sample(project):
    assert editing(project, LEVELS[VAULT]).copied(ROOM) == SAMPLE


@pytest.mark.parametrize("turn", TURNS)
def test_a_room_works_whichever_way_it_is_laid(project, turn):
    level, _ = placed(project, SAMPLE, turn=turn)
    world = World(project.edited({YARD: level}), "yard")
    zones, idol = world.level.zones, new_one(world.entities, "idol_2")
    guard, door = world.agents[new_one(world.agents, "guard_2")], zones[new_one(zones, "door")]
    patrol = world.level.patrols[new_one(world.level.patrols, "round_2")]
    assert door.opened_by == (new_one(zones, "plate_2"),) and len(door.solid_tiles(world.grid)) == 1
    assert guard.keys["target"] == idol
    assert np.hypot(*np.subtract(guard.keys["last_seen"], world.entities[idol].at)) == 2
    ahead = np.add(guard.at, 4 * np.array([np.cos(angle := np.radians(guard.facing)), np.sin(angle)]))
    assert world.grid.blocker(*ahead) == "in a crate tile"
    assert patrol.points[0].facing == guard.facing
    outside, nearest = patrol.points[1].at, 99
    for _ in range(50):
        world.step(10)
        nearest = min(nearest, np.hypot(*np.subtract(guard.at, outside)))
    assert nearest < 0.5


def test_a_clashing_character_is_exchanged_once_and_the_levels_own_is_kept(project):
    level, notes = placed(project, SAMPLE)
    assert level["legend"] == LEVELS[YARD]["legend"] | {"a": GLASS}
    assert level["tiles"][3][10:18] == "####aa##" and "glass is written “a”" in notes
    assert placed(project, SAMPLE, level)[0]["legend"] == level["legend"]


def test_a_built_in_kind_that_the_level_has_changed_is_brought_as_it_was(project):
    level, _ = placed(project, SAMPLE, LEVELS[YARD] | {"legend": {"=": {"name": "rug"}, "k": GLASS}})
    assert level["legend"][level["tiles"][5][16]]["name"] == "crate"


def test_references_that_lead_nowhere_are_dropped_and_told_and_others_are_kept(project):
    stamp = {name: value for name, value in SAMPLE.items() if name not in ("things", "patrols")}
    level, notes = placed(project, stamp, {"tiles": ["." * 30] * 20})
    assert "patrol" not in level["agents"][0] and level["agents"][0]["keys"]["target"] is None
    assert "unlocked_by" not in level["zones"][0]
    assert all(name in notes for name in ('"round"', '"idol"', '"lever"'))
    again, notes = placed(project, stamp, LEVELS[VAULT], (10, 2))
    assert (again["agents"][2]["patrol"], again["zones"][3]["unlocked_by"]) == ("round", ["lever"])


def test_an_id_that_an_archetype_holds_follows_the_copy(project):
    walker = project.documents["archetypes/walker.json"] | {"keys": {"target": "idol"}}
    stamp = SAMPLE | {"agents": [{"id": "guard", "archetype": "walker", "at": [4.5, 4.5]}]}
    level, _ = placed(project.edited({"archetypes/walker.json": walker}), stamp)
    assert level["agents"][1]["keys"] == {"target": level["things"][-1]["id"]} != {"target": "idol"}


def test_what_a_stamp_builds_over_is_moved_or_told(project):
    level, notes = placed(project, {"size": [3, 1], "tiles": ["###"]}, to=(2, 15))
    assert level["agents"][0]["at"] == [1.5, 15.5]
    assert "guard would start in a wall" in notes and "idol now lies in a wall" in notes


def test_a_level_grows_to_hold_a_stamp(project):
    level, notes = placed(project, SAMPLE, {"tiles": ["....."] * 4}, (0, 0))
    assert level["tiles"][5] == "###+####" and len(level["tiles"]) == 9 and "grew to 8 × 9" in notes


def test_another_project_gets_the_assets_that_it_lacks_and_keeps_its_own(project):
    text, other = stamp_text(project, SAMPLE), open_project("practice")
    stamp, brought = read_stamp_text(other, text)
    assert stamp == SAMPLE and set(brought) == {"archetypes/walker.json", "trees/walker.json"}
    assert read_stamp_text(other.edited({"archetypes/walker.json": {"speed": 9}}), text)[1] == {}
    level, notes = placed(other, SAMPLE, {"tiles": ["." * 30] * 20})
    assert "archetype" not in level["agents"][0] and "plain agent" in notes


def test_pictures_go_to_another_project_but_never_outside_it(project):
    things = [{"at": [3, 3], "look": look} for look in ("art/pot.png", "../pot.png")]
    text = stamp_text(project.edited({"art/pot.png": MediaFile(b"pot")}), SAMPLE | {"things": things})
    copied = json.loads(text)
    copied["media"] |= {"../pot.png": "cG90", "art/unused.png": "cG90"}
    brought = read_stamp_text(project, json.dumps(copied))[1]
    assert {path: file.read() for path, file in brought.items()} == {"art/pot.png": b"pot"}


def test_a_stamp_of_a_later_format_is_refused_as_such(project):
    with pytest.raises(ValueError, match="format"):
        read_stamp_text(project, json.dumps(SAMPLE | {"format": 2}))


def test_the_clipboard_cannot_name_a_file_outside_the_assets(project):
    strays = {
        file: {"a": 1} for file in ("../x.json", "archetypes/../../x.json", "nodes/x.py", "project.json")
    }
    stamp = {"size": [1, 1], "agents": [{"archetype": "../../x", "at": [0, 0]}], "assets": strays}
    assert read_stamp_text(project, json.dumps(stamp))[1] == {}


def test_a_damaged_stamp_is_refused_or_placed_and_raises_nothing_else(project):
    outcomes = set()
    for seed in range(150):
        damaged(document := json.loads(json.dumps(SAMPLE)), random.Random(seed))
        try:
            placed(project, read_stamp_text(project, json.dumps(document))[0])
            outcomes.add("placed")
        except ValueError:
            outcomes.add("refused")
    assert outcomes == {"placed", "refused"}


@pytest.mark.parametrize(
    "turns", [[RIGHT] * 4, [RIGHT, LEFT], [MIRROR] * 2, [UPSIDE_DOWN, MIRROR, LEFT, LEFT]]
)
def test_turning_all_the_way_round_brings_a_room_back(project, turns):
    level, parts = LEVELS[VAULT], ROOM
    for turn in turns:
        edit = editing(project, level)
        level, parts = edit.moved(parts, edit.turning(parts, turn))
    assert level == LEVELS[VAULT]


def test_an_uneven_area_takes_and_covers_only_its_own_tiles(project):
    corner = Area(2, 2, np.array([[True, True], [True, False]]))
    stamp = editing(project, LEVELS[VAULT]).copied(Parts((), corner))
    level, _ = placed(project, stamp, {"tiles": ["~~~"] * 3}, (1, 1), RIGHT)
    assert level["tiles"] == ["~~~", "~##", "~~#"]


def test_ground_and_pictures_travel_and_a_locked_layer_stays(project):
    art = {"tilesets": {"a": {"picture": "art/a.png"}}}
    level = LEVELS[VAULT] | {"art": art, "terrain": {"ground": ["r" * 20] * 14}}
    for name in ("floor", "roof"):
        level = paint_cells(level, name, {(2, 2): Cell.parse("a7")})
    stamp = editing(project, level, {"picture layer roof"}).copied(ROOM)
    pasted, _ = placed(project, stamp, LEVELS[YARD] | {"terrain": {"clear": ["x" * 26] * 18}}, turn=MIRROR)
    (layer,) = project.edited({YARD: pasted}).level("yard", Report()).art.layers
    assert (layer.fields.name, np.argwhere(layer.codes).tolist()) == ("floor", [[3, 17]])
    assert pasted["terrain"]["ground"][3] == "g" * 10 + "r" * 8 + "g" * 8


def test_deleting_takes_away_what_named_it(project):
    edit = editing(project, LEVELS[VAULT])
    level = edit.removed(Parts((("things", 0), ("zones", 1), *WAYPOINTS)))
    assert len(edit.notes) == 3
    assert not [
        one for one in check_with_scenarios(project.edited({VAULT: level})) if one.severity == "error"
    ]


def test_moving_a_room_while_its_door_is_open_leaves_no_hole_in_the_wall(project):
    world = World(project, "vault")
    while not world.changed_tiles and world.frame < 600:
        world.step(1)
    assert world.changed_tiles == {(5, 7): "."}
    edit = editing(project, LEVELS[VAULT])
    world.send(EditAssets({VAULT: edit.moved(ROOM, edit.shift(edit.box_of(ROOM), 1, 0))[0]}))
    world.step(20)
    assert world.grid.solid[7, 5]


def test_aligning_uses_edges_and_distributing_spaces_middles():
    level = {"things": [{"at": [1, 1]}, {"at": [2, 5]}], "zones": [{"id": "z", "at": [6, 2], "size": [4, 2]}]}
    places = list(all_places(level))

    def xs(level):
        return [one["at"][0] for one in (*level["things"], *level["zones"])]

    assert [xs(aligned(level, places, 0, share)) for share in (0, 0.5, 1)] == [
        [1] * 3,
        [5.5, 5.5, 3.5],
        [10, 10, 6],
    ]
    assert xs(distributed(level, places, 0)) == [1, 4.5, 6]


def test_renames_follow_into_a_stamp_but_a_levels_ids_do_not(project):
    project = project.edited({STAMP: SAMPLE, YARD: None})
    assert (
        assets.renamed(project, "archetypes/walker.json", "sentry")[STAMP]["agents"][0]["archetype"]
        == "sentry"
    )
    assert (
        "quarry" in rename_key(project, "trees/walker.json", "target", "quarry")[STAMP]["agents"][0]["keys"]
    )
    assert STAMP not in id_renamed(project, VAULT, ("things", 0), "relic")


def test_a_stamp_is_checked_and_is_no_part_of_a_game(project):
    def problems(**fields):
        found = check_with_scenarios(project.edited({STAMP: SAMPLE | fields}))
        return [(one.severity, one.place) for one in found if one.file == STAMP]

    assert problems() == []
    assert problems(legend={}) == [("error", ("tiles", 0))]
    assert problems(size=[3, 9])[0] == ("error", ("tiles",))
    assert problems(agents=[{"archetype": "ghost", "at": [3, 3]}]) == [
        ("warning", ("agents", 0, "archetype"))
    ]
    assert STAMP not in contents_of_game(project.edited({STAMP: SAMPLE}), ["vault"]).documents


def test_the_ruler_gives_the_time_that_the_walk_through_a_door_and_snow_then_takes(project):
    terrain = {"ground": ["g" * 20] * 8 + ["s" * 20] * 6, "clear": ["x" * 20] * 14}
    level = LEVELS[VAULT] | {"terrain": terrain, "patrols": {"round": {"points": [[12.5, 10.5]]}}}
    world = World(project.edited({VAULT: level}), "vault")
    guard = world.agents["guard"]
    walk = measure(guard, guard.at, (12.5, 10.5))
    assert walk.straight == 10 and walk.metres > 11 and walk.seconds > 1.2 * walk.metres / 2
    while np.hypot(*np.subtract(guard.at, (12.5, 10.5))) > 0.3 and world.frame < 1200:
        world.step(1)
    last_step = measure(guard, guard.at, (12.5, 10.5)).seconds
    assert world.frame / 60 + last_step == pytest.approx(walk.seconds, rel=0.03)
    wide = type(guard.spec.archetype)(radius=0.9)
    assert measure(
        StandInAgent(world, msgspec.structs.replace(guard.spec, archetype=wide)), (4.5, 4.5), (12.5, 10.5)
    ).failure
